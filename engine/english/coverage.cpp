#include "engine/english/coverage.h"

#include <algorithm>

#include "engine/text/excerpt.h"

namespace inferex::english {
namespace {

/// A word that is this cheap to skip carries no meaning.
constexpr float filler_prior = -1;
/// A word that is this dear to skip, such as a number or "not", changes the meaning.
constexpr float vital_prior = -4;
constexpr std::size_t most_words_named = 8;
/// For a word that may well change the meaning; any other that is ignored counts 1.
constexpr double grave_doubt = 2.5;

constexpr double share_for_aside = 0.3;
/// Understanding has to outweigh doubt by this much.
constexpr double least_ratio = 1.4;
/// Any sentence has words such as "or" and "not", so unquoted text alone needs more.
constexpr double least_ratio_for_literals = 2.5;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool ends_clause(const Token& token) {
  return token.word == "-" ? token.placeholder == placeholder::symbol
                           : token.placeholder == placeholder::pause &&
                                 is_among(token.word, {".", ":", "?", "!"});
}

// Any word can be taken literally, but that is a guess unless its neighbours call for it. After an
// article it is rather the name of something that the lexicon lacks.
double doubt_in_literal(const Chart& chart, std::size_t position) {
  const std::vector<Token>& tokens = chart.sentence().tokens;
  const auto word_at = [&](std::size_t i) {
    return i < tokens.size() ? std::string_view(tokens[i].word) : std::string_view();
  };
  const std::string_view before = position > 0 ? word_at(position - 1) : "";
  if (is_among(before, {"a", "an"}) || chart.skip_prior(position) <= vital_prior)
    return grave_doubt;
  const bool is_called_for =
      is_among(before, {"or", ",", "with", "by", "then", "contain", "contains", "containing", "has",
                        "includes", "substring", "text", "prefix"}) ||
      is_among(word_at(position + 1), {"or", ",", "followed", "then"});
  return is_called_for ? 0 : 1;
}

// Whether any statement says what the text is made of, so that a topic does not stand in.
bool has_body(const Terms& terms, const Derivation& parse) {
  const std::vector<TermId> statements = terms.operands(Op::then, parse.term);
  return std::any_of(statements.begin(), statements.end(), [&](TermId statement) {
    const Op op = terms[statement].op;
    return op == Op::item || op == Op::lead || op == Op::allow;
  });
}

// "Zip" names its format alone, so a parse may leave out the noun after it.
std::size_t end_of_name(const std::vector<Token>& tokens, const Derivation& format) {
  const bool goes_on = format.end < tokens.size() &&
                       is_among(tokens[format.end].word,
                                {"code", "codes", "number", "numbers", "address", "string"});
  return format.end + (goes_on ? 1 : 0);
}

// Every date "contains an optional X", and every date is "other than a year".
bool changes_nothing(const std::vector<Token>& tokens, const Entry* link, std::size_t position) {
  if (link == nullptr) return false;
  const Category category = link->meaning->category;
  if (tokens[position].word == "without") return category == Category("U\\U/U");
  const auto next =
      std::find_if(tokens.begin() + static_cast<std::ptrdiff_t>(position) + 1, tokens.end(),
                   [](const Token& token) { return !is_among(token.word, {"a", "an"}); });
  return category == Category("P/R") && next != tokens.end() && next->word == "optional";
}

void add_once(std::vector<std::string>& words, std::string word) {
  if (std::find(words.begin(), words.end(), word) == words.end()) words.push_back(std::move(word));
}

std::string listed(const std::vector<std::string>& words) {
  std::string list;
  for (std::size_t i = 0; i < std::min(words.size(), most_words_named); ++i) {
    list += (i > 0 ? ", " : "") + words[i];
  }
  if (words.size() <= most_words_named) return list;
  return list + " and " + counted(words.size() - most_words_named, "other");
}

}  // namespace

Coverage::Coverage(const Chart& chart, const Derivation& parse) {
  const std::vector<Token>& tokens = chart.sentence().tokens;
  std::vector<const Entry*> entries(tokens.size());
  for_each_step(parse, [&](const Derivation& step) {
    if (step.step != Step::lexical) return;
    std::fill(entries.begin() + step.begin, entries.begin() + step.end, step.head);
  });
  for (std::size_t begin = 0, end = 0; end++ < tokens.size();) {
    if (end < tokens.size() && !ends_clause(tokens[end - 1])) continue;
    weigh_clause(chart, std::span(entries).subspan(begin, end - begin), begin);
    begin = end;
  }
  weigh_formats(chart, parse, entries);
}

// In "a date with X", X changes the format in a way that only the lexicon can know. Any other
// reading drops the format for X, or guesses where X goes.
void Coverage::weigh_formats(const Chart& chart, const Derivation& parse,
                             std::span<const Entry* const> entries) {
  const std::vector<Token>& tokens = chart.sentence().tokens;
  const bool drops_topics = has_body(chart.terms(), parse);
  for_each_step(parse, [&](const Derivation& step) {
    const bool takes_format = step.step == Step::silent && step.argument->category == Category("F");
    if (!takes_format) return;
    const std::size_t end = end_of_name(tokens, step);
    if (end == tokens.size()) return;
    const std::string_view link = tokens[end].word;
    loses_subject_ = loses_subject_ || changes_nothing(tokens, entries[end], end);
    if (chart.terms()[step.term].op == Op::topic) {
      const bool adds = is_among(link, {"with", "without", "plus", "followed", "then"}) ||
                        tokens[end].placeholder == placeholder::code;
      if (drops_topics && adds) lose_format(chart, step);
    } else if (link == "with") {
      const Entry* entry = entries[end];
      const Category category = entry == nullptr ? Category() : entry->meaning->category;
      if (category == Category("M\\U/U")) loses_subject_ = true;
      if (entry == nullptr || category == Category("B\\R/R")) {
        add_once(reread_, R"("with" as "followed by")");
      }
    }
  });
}

// A count may spell the format out, as in "a year with 2 digits".
void Coverage::lose_format(const Chart& chart, const Derivation& format) {
  const std::vector<Token>& tokens = chart.sentence().tokens;
  const std::size_t end = end_of_name(tokens, format);
  std::size_t next = end + 1;
  while (next < tokens.size() && chart.skip_prior(next) >= filler_prior) ++next;
  const std::string_view kind = next < tokens.size() ? tokens[next].placeholder : "";
  if (kind == placeholder::mask) return;
  loses_subject_ = loses_subject_ || kind != placeholder::number;
  for (std::size_t i = format.begin; i < end; ++i) {
    add_once(ignored_, excerpt(tokens[i].text));
  }
}

// A clause that is ignored whole, such as a label or a greeting, raises less doubt than a word that
// is ignored next to others that are used.
void Coverage::weigh_clause(const Chart& chart, std::span<const Entry* const> entries,
                            std::size_t begin) {
  const bool is_aside = std::count(entries.begin(), entries.end(), nullptr) == std::ssize(entries);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const float prior = chart.skip_prior(begin + i);
    if (entries[i] != nullptr) {
      understand(chart, begin + i, *entries[i]);
    } else if (prior < filler_prior) {
      add_once(ignored_, excerpt(chart.sentence().tokens[begin + i].text));
      doubt_ += (prior <= vital_prior ? grave_doubt : 1) * (is_aside ? share_for_aside : 1);
    }
  }
}

void Coverage::understand(const Chart& chart, std::size_t position, const Entry& entry) {
  const Token& token = chart.sentence().tokens[position];
  const bool is_bare =
      entry.phrase.text == placeholder::word || entry.phrase.text == placeholder::known;
  if (token.respelled && !entry.phrase.text.ends_with(placeholder::word)) {
    add_once(reread_, excerpt(token.text) + " as " + excerpt(token.word));
  }
  const Category category = entry.meaning->category;
  const bool is_noun =
      category == Category("U") || category == Category("W") || category == Category("F");
  names_a_thing_ = names_a_thing_ || token.placeholder == placeholder::quoted ||
                   (is_noun && !entry.phrase.text.ends_with(placeholder::word));
  if (is_bare) add_once(literal_, excerpt(token.text));
  if (const double doubt = is_bare ? doubt_in_literal(chart, position) : 0; doubt > 0) {
    doubt_ += doubt;
  } else if (category == Category("T") && token.placeholder != placeholder::quoted) {
    understood_ += 0.5;
  } else {
    understood_ += chart.skip_prior(position) >= filler_prior ? 0.25 : 1;
  }
}

bool Coverage::is_enough() const {
  const double ratio = names_a_thing_ ? least_ratio : least_ratio_for_literals;
  return !loses_subject_ && understood_ >= 1 && understood_ >= ratio * doubt_;
}

std::vector<std::string> Coverage::notes() const {
  std::vector<std::string> notes;
  if (!ignored_.empty()) notes.push_back("Ignored in the description: " + listed(ignored_) + ".");
  if (!literal_.empty()) notes.push_back("Taken as literal text: " + listed(literal_) + ".");
  if (!reread_.empty()) notes.push_back("Read " + listed(reread_) + ".");
  return notes;
}

std::string Coverage::refusal() const {
  const std::string unknown = ignored_.empty() ? "" : " (ignored: " + listed(ignored_) + ")";
  return "The description was not understood" + unknown;
}

}  // namespace inferex::english
