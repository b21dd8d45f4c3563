#include "engine/english/interpret.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/ccg/symbol.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/model_text.h"
#include "engine/english/notes/note.h"
#include "engine/english/samples/fit.h"
#include "engine/english/samples/pool.h"
#include "engine/english/words/sentence.h"
#include "engine/english/words/spelled.h"
#include "engine/text/excerpt.h"

namespace inferex::english {
namespace {

/// With samples, a description that is parsed less than this is not said to disagree with them.
constexpr double least_share_to_disagree = 0.6;
/// Without samples, a reading that is likelier wrong than right is not given.
constexpr double least_trust = 0.5;
/// The sentence parser is much less reliable on the comments that the note reader gives up on.
constexpr double least_trust_in_comment = 0.6, discount_in_comment = 0.65;
constexpr std::string_view loosely_read =
    "The description was only read loosely, so check the regex.";
constexpr std::string_view rests_on_samples =
    "The description was not understood whole, so the regex rests on the samples.";
/// A reading within this many nats of the best parse is one that the writer may well have meant.
constexpr double ambiguity = 2;
/// Some readings will turn out to mean the same, or to be beyond the dialect.
constexpr std::size_t spare_readings = 3;

// The first's probability is fitted by itself, as all may be wrong, or several right. The others
// share what it leaves.
std::vector<Guess> ranked(std::vector<Proposal>& proposals, const Model& model, std::size_t top) {
  for (Proposal& proposal : proposals) proposal.score = score_of(proposal, model, "rank");
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::score);
  const double best = proposals.front().score;
  double total = 0;
  for (const Proposal& proposal : proposals) total += std::exp(proposal.score - best);
  proposals.front().features["rivals"] = std::log(total);
  const double first = 1 / (1 + std::exp(-score_of(proposals.front(), model, "trust")));
  std::vector<Guess> guesses;
  for (const Proposal& each :
       std::span(proposals).first(std::min(proposals.size(), top + spare_readings))) {
    const double probability =
        guesses.empty() ? first : std::min(first, 1 - first) * std::exp(each.score - best) / total;
    guesses.push_back(
        {without_idle_conditions(each.regex), -std::log(probability), probability, each.format});
  }
  return guesses;
}

// Only a wording that has been tried is offered.
Answer refusal(const Parsed& parsed, const Coverage& coverage) {
  Answer answer{.notes = {coverage.refusal()}};
  std::vector<std::string> wordings = nearest_names(parsed.sentence.tokens);
  if (const std::string rest = coverage.rewording(); !rest.empty()) {
    Parsed again(rest, parsed.model);
    if (!read_note({rest}).readings.empty() || !proposals_for(again, {}).empty())
      wordings.insert(wordings.begin(), rest);
  }
  std::string list;
  for (const std::string& wording : wordings) list += (list.empty() ? "" : "; ") + excerpt(wording);
  if (!list.empty()) answer.notes.push_back("The nearest that is understood: " + list + ".");
  return answer;
}

Answer without_readings(Parsed& parsed) {
  const Derivation& best = parsed.chart.parses().front();
  const Regex regex = parsed.denoter.regex_of(best.term);
  const Coverage coverage(parsed.chart, best, regex);
  if (!coverage.is_whole() || regex.kind() == Regex::Kind::nothing || can_match(regex))
    return refusal(parsed, coverage);
  return {.notes = {"The description was not understood: as it was read, its conditions contradict "
                    "each other."}};
}

bool says_nothing(const Parsed& parsed) {
  const Derivation& best = parsed.chart.parses().front();
  return Coverage(parsed.chart, best, Regex::nothing()).share() == 0 &&
         parsed.chart.phrases(Category("F"), dearest_reading, 1).empty();
}

Answer answer_to(Parsed& parsed, const Query& query) {
  if (!query.samples.empty() && query.guess && says_nothing(parsed) &&
      read_note(query).readings.empty()) {
    return {query.guess(query.samples, query.negatives, query.top),
            {std::string(rests_on_samples)}};
  }
  std::vector<Proposal> proposals = proposals_for(parsed, query);
  if (proposals.empty()) return without_readings(parsed);
  const Terms& terms = parsed.chart.terms();
  Answer answer{ranked(proposals, parsed.model, query.top)};
  const Proposal first = proposals.front();
  if (query.samples.empty() && answer.readings.front().probability < least_trust)
    return without_readings(parsed);
  answer.is_search = is_search(first.parse, terms) && !is_boolean(first.regex);
  if (std::erase_if(proposals, [&](const Proposal& each) {
        return is_search(each.parse, terms) != is_search(first.parse, terms);
      }) > 0) {
    answer.readings = ranked(proposals, parsed.model, query.top);
  }
  if (first.notes) {
    answer.notes = *first.notes;
    return answer;
  }
  const Reading* const likeliest = parsed.readings.empty() ? nullptr : parsed.readings.data();
  const Derivation& parse = first.parse != nullptr ? *first.parse
                            : likeliest != nullptr ? *likeliest->parse
                                                   : parsed.chart.parses().front();
  const Coverage coverage(parsed.chart, parse, first.regex);
  if (first.parse != nullptr) answer.notes = coverage.notes();
  if (query.samples.empty()) return answer;
  const bool is_understood = likeliest != nullptr && likeliest->cost < ambiguity &&
                             (coverage.is_whole() || coverage.share() >= least_share_to_disagree);
  const bool follows_words = first.parse != nullptr && first.features.at("repairs") == 0;
  if (!is_understood && first.parse == nullptr) {
    answer.notes.emplace_back(rests_on_samples);
  } else if (is_understood && !follows_words && first.format == nullptr) {
    if (const auto conflict = disagreement(likeliest->regex, query))
      answer.notes.insert(answer.notes.begin(), *conflict + "; the regex follows the samples.");
  }
  return answer;
}

Answer answer_from(const std::vector<NoteReading>& readings, const Query& query) {
  Answer answer{.notes = readings[0].notes, .is_search = readings[0].is_search};
  for (const NoteReading& each : readings) {
    const Regex regex = without_idle_conditions(each.regex);
    answer.readings.push_back(
        {excluding(regex, fit_of(regex, query, std::numeric_limits<double>::max())),
         -std::log(each.probability), each.probability, each.format});
  }
  return answer;
}

// The sentence's words are spelled rightly, and so may make a note.
std::optional<Answer> respelled_answer(const Sentence& sentence, Query query) {
  std::string text(query.description), list;
  for (const Token& token : sentence.tokens) {
    const std::size_t at = token.respelled ? text.find(token.text) : text.npos;
    if (at == text.npos) continue;
    text.replace(at, token.text.size(), token.word);
    list += (list.empty() ? "" : ", ") + excerpt(token.text) + " as " + excerpt(token.word);
  }
  query.description = text;
  const Note note = list.empty() ? Note() : read_note(query);
  if (note.readings.empty()) return std::nullopt;
  Answer answer = answer_from(note.readings, query);
  answer.notes.push_back("Read " + list + ".");
  return answer;
}

Answer answer_to_no_note(Parsed& parsed, const Note& note, const Query& query) {
  if (auto respelled = respelled_answer(parsed.sentence, query)) return std::move(*respelled);
  Answer answer = answer_to(parsed, query);
  if (!answer.readings.empty() && parsed.sentence.style == Style::comment) {
    const bool is_given = answer.readings[0].probability >= least_trust_in_comment;
    for (Guess& each : answer.readings) {
      each.probability *= discount_in_comment;
      each.cost = -std::log(each.probability);
    }
    answer.notes.emplace_back(loosely_read);
    if (!is_given) answer = without_readings(parsed);
  }
  // The sentence parser may have placed every word, and still found no sense.
  if (answer.readings.empty() && answer.notes[0].find(" at ") == std::string::npos) {
    answer.notes[0] =
        note.stumbling_word.empty()
            ? "The description was not understood: its parts do not fit together."
            : "The description was not understood at " + excerpt(note.stumbling_word) + ".";
  }
  return answer;
}

// "Lines with words that end in s" are the sentence parser's, whose weights were fitted on such.
bool is_about_lines(std::string_view description) {
  return to_lower(description.substr(0, description.find(' '))) == "lines";
}

}  // namespace

const Model& shipped_model() {
  static const Model model{read_lexicon(lexicon_text), Weights(weights_text),
                           std::string(repairs_text)};
  return model;
}

Answer interpret(const Query& query, const Model* model) {
  const auto parse = [&] {
    return std::make_unique<Parsed>(query.description, model != nullptr ? *model : shipped_model(),
                                    query.stop);
  };
  if (!query.samples.empty() || model != nullptr) return answer_to(*parse(), query);
  if (is_about_lines(query.description)) {
    if (Answer answer = answer_to(*parse(), query); !answer.readings.empty()) return answer;
  }
  const Note note = read_note(query);
  if (!note.readings.empty()) return answer_from(note.readings, query);
  if (!note.obstacle.empty()) return {.notes = {note.obstacle}};
  return answer_to_no_note(*parse(), note, query);
}

}  // namespace inferex::english
