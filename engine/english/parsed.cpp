#include "engine/english/parsed.h"

#include <algorithm>
#include <cmath>

#include "engine/english/ccg/symbol.h"
#include "engine/regex/offsets.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

/// A word that is this cheap to skip carries no meaning.
constexpr float filler_prior = -1;
/// A word that is this dear to skip, such as a number or "not", changes the meaning.
constexpr float vital_prior = -4;
constexpr std::size_t most_words_named = 8;
/// A longer description is not repeated as a wording that works.
constexpr std::size_t longest_rewording = 16;

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_piece(words, " ") == word) return true;
  }
  return false;
}

// The beams narrow as a description grows, which keeps the work about level.
ParseOptions options_for(std::size_t tokens, const std::stop_token& stop) {
  constexpr std::size_t parses_times_tokens = 1500, beam_times_tokens = 450, narrowest = 3;
  ParseOptions options{.stop = stop};
  options.n_best = std::clamp(parses_times_tokens / (tokens + 1), narrowest, options.n_best);
  options.beam = std::clamp(beam_times_tokens / (tokens + 1), narrowest, options.beam);
  return options;
}

bool is_noun(const Entry* entry) {
  return entry != nullptr && is_among(entry->meaning->category_name.text, "U W F Y M U/U W/W");
}

}  // namespace

std::vector<Reading> readings_of(const Chart& chart, Denoter& denoter) {
  std::vector<Reading> readings;
  for (const Derivation& parse : chart.parses()) {
    Regex regex = denoter.regex_of(parse.term);
    if (regex.kind() == Regex::Kind::nothing) continue;
    const double cost = chart.parses()[0].score - parse.score;
    const auto twin = std::ranges::find(readings, regex, &Reading::regex);
    if (twin != readings.end()) twin->cost -= std::log1p(std::exp(twin->cost - cost));
    readings.push_back({parse.term, std::move(regex), cost, &parse});
  }
  std::ranges::stable_sort(readings, {}, &Reading::cost);
  return readings;
}

bool is_search(const Derivation* parse, const Terms& terms) {
  return parse != nullptr &&
         std::ranges::any_of(terms.operands(Op::then, parse->term),
                             [&](TermId id) { return terms[id].op == Op::seek; });
}

Parsed::Parsed(std::string_view description, const Model& model, const std::stop_token& stop)
    : model(model),
      sentence(read_sentence(description, model.lexicon)),
      chart(sentence, model, options_for(sentence.tokens.size(), stop)),
      denoter(chart.terms()),
      readings(readings_of(chart, denoter)) {}

Coverage::Coverage(const Chart& chart, const Derivation& parse, const Regex& regex)
    : chart_(chart), entries_(chart.sentence().tokens.size()) {
  std::vector<const Derivation*> names;
  for_each_step(parse, [&](const Derivation& step) {
    if (step.step == Step::lexical)
      std::fill(entries_.begin() + step.begin, entries_.begin() + step.end, step.head);
    has_format_ = has_format_ || step.category == Category("F");
    if (step.step != Step::statement) return;
    const Op op = chart.terms()[step.argument->term].op;
    if (op == Op::label) names.push_back(step.argument);
    is_enough_ = is_enough_ || (op != Op::none && op != Op::label);
  });
  // Any comment has some text in it, so unquoted text alone describes nothing.
  is_enough_ = (is_enough_ && std::ranges::any_of(entries_, [](const Entry* entry) {
                  return entry != nullptr && (entry->meaning->category != Category("T") ||
                                              entry->phrase.text == placeholder::quoted);
                }));
  for (std::size_t position = 0; position < entries_.size(); ++position)
    weigh_word(position, regex);
  for (const Derivation* name : names) {
    for (std::size_t i = name->begin; i < name->end; ++i) {
      if (chart.skip_prior(i) >= filler_prior && name->end > name->begin + 1) continue;
      (chart.skip_prior(i) <= vital_prior ? faults : labels).push_back(i);
    }
  }
  std::ranges::sort(faults);
}

std::string_view Coverage::word(std::size_t position) const {
  return position < entries_.size() ? std::string_view(chart_.sentence().tokens[position].word)
                                    : "$";
}

void Coverage::weigh_word(std::size_t position, const Regex& regex) {
  const Token& token = chart_.sentence().tokens[position];
  const Entry* const entry = entries_[position];
  const bool matters = chart_.skip_prior(position) < filler_prior;
  if (entry == nullptr) {
    const bool is_bullet =
        position == 0 && is_among(token.word, "# // -- - * /*") && entries_.size() > 2;
    // A value that the regex matches is only an example.
    const bool is_example = token.placeholder == placeholder::code && !is_boolean(regex) &&
                            !characters_used(regex).contains('~') &&
                            matches_whole(regex, decode_utf8(token.text));
    if (matters && !is_bullet && !is_example) faults.push_back(position);
    return;
  }
  if (entry->meaning->category_name.text.starts_with('L')) return;
  if (token.respelled && entry->phrase.text.find(token.word) != std::string::npos)
    respelled.push_back(position);
  if (entry->phrase.text != placeholder::word && entry->phrase.text != placeholder::known) {
    used_ += matters ? 1 : 0;
    return;
  }
  // Any word can be taken literally, but that is a guess unless its neighbours call for it. After
  // an article it is rather the name of something that the lexicon lacks.
  const bool is_called_for =
      is_among(word(position - 1),
               "or , / | ( : and nor with in by then contain contains containing has include "
               "includes including not no without except but than either substring text string "
               "prefix suffix word exactly optional") ||
      is_among(word(position + 1), "or , / | followed then prefix suffix file files");
  const bool is_guess = !is_called_for || is_among(token.word, "a an the and of with") ||
                        is_among(word(position - 1), "a an") ||
                        (position + 1 < entries_.size() && is_noun(entries_[position + 1]) &&
                         chart_.sentence().tokens[position + 1].placeholder == placeholder::known &&
                         !is_among(word(position + 1), "or and nor") &&
                         !is_among(word(position + 1), "a file files")) ||
                        chart_.skip_prior(position) <= vital_prior;
  (is_guess ? faults : literals).push_back(position);
}

std::string Coverage::listed(const std::vector<std::size_t>& positions) const {
  std::string list;
  const std::size_t count = std::min(positions.size(), most_words_named);
  for (std::size_t i = 0; i < count; ++i) {
    const Token& token = chart_.sentence().tokens[positions[i]];
    list += (i > 0 ? ", " : "") + excerpt(token.text);
    if (&positions == &respelled) list += " as " + excerpt(token.word);
  }
  return count == positions.size() ? list
                                   : list + " and " + counted(positions.size() - count, "other");
}

std::vector<std::string> Coverage::notes() const {
  std::vector<std::string> notes;
  if (!faults.empty()) notes.push_back("Ignored in the description: " + listed(faults) + ".");
  if (!labels.empty()) notes.push_back("Taken as a name, with no effect: " + listed(labels) + ".");
  if (!literals.empty()) notes.push_back("Taken as literal text: " + listed(literals) + ".");
  if (!respelled.empty()) notes.push_back("Read " + listed(respelled) + ".");
  return notes;
}

std::string Coverage::refusal() const {
  std::vector<std::size_t> at = faults;
  for (const auto* others : {&labels, &literals}) {
    if (at.empty()) at = *others;
  }
  return "The description was not understood" + (at.empty() ? "" : " at " + listed(at)) + ".";
}

std::string Coverage::rewording() const {
  const std::vector<Token>& tokens = chart_.sentence().tokens;
  // Without a word such as "replace" or "not", the rest means something else.
  const bool loses_sense = std::ranges::any_of(
      faults, [&](std::size_t i) { return chart_.skip_prior(i) <= vital_prior; });
  if (faults.empty() || loses_sense || used_ < 1 || tokens.size() > longest_rewording) return {};
  std::string rest;
  // Words that only led up to one at fault go with it.
  for (std::size_t i = tokens.size(), kept = i; i-- > 0;) {
    if (std::ranges::count(faults, i) > 0 || (entries_[i] == nullptr && kept != i + 1) ||
        (entries_[i] == nullptr && rest.empty()))
      continue;
    const std::string text = tokens[i].placeholder == placeholder::quoted
                                 ? '\'' + tokens[i].text + '\''
                                 : tokens[i].text;
    rest.insert(0, text + (rest.empty() || is_among(word(kept), ", . : ; )") ? "" : " "));
    kept = i;
  }
  return rest;
}

}  // namespace inferex::english
