#include "engine/english/notes/note.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/english/model_text.h"
#include "engine/english/notes/parser.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

/// Longer text is prose.
constexpr std::size_t longest_note = 300;
/// A parse that costs this much more than one that makes sense is not offered beside it.
constexpr float rival_gap = 1;
/// When the cheapest parse makes no sense, a much dearer one that does is mostly an accident.
constexpr float widest_fallback = 1.6F;
constexpr double doubt_per_cost = 0.25;

void gather_words(Op op, TermId id, const Terms& terms, std::string& list) {
  if (id == Terms::none) return;
  const Term term = terms[id];
  if (term.op != op) {
    gather_words(op, term.first, terms, list);
    return gather_words(op, term.second, terms, list);
  }
  for (const TermId word : terms.operands(Op::cat, term.first)) {
    if (terms[word].op == Op::text)
      list += (list.empty() ? "" : ", ") + excerpt(terms.string_of(word));
  }
}

std::vector<std::string> notes_on(TermId facts, const Terms& terms) {
  std::string names, literals;
  gather_words(Op::label, facts, terms, names);
  gather_words(Op::guessed, facts, terms, literals);
  std::vector<std::string> notes;
  if (!names.empty()) notes.push_back("Taken as a name, with no effect: " + names + ".");
  if (!literals.empty()) notes.push_back("Taken as literal text: " + literals + ".");
  return notes;
}

}  // namespace

std::vector<NoteReading> read_note(const Query& query) {
  static const Rules rules(notes_text);
  if (query.description.size() > longest_note) return {};
  const Scanner scanner(query.description);
  Terms terms;
  Denoter denoter(terms);
  NoteParser parser(rules, scanner, terms);
  std::vector<NoteReading> readings;
  TermId samples = Terms::none;
  for (const std::u32string& sample : query.samples)
    samples =
        terms.make(Op::pair, terms.make(Op::example, terms.text(encode_utf8(sample))), samples);
  float best = 0, least = std::numeric_limits<float>::max();
  const auto& parses = parser.phrases(rules.index_of("Note"), 0);
  if (parser.is_spent()) return {};
  for (const auto& [end, term, cost] : parses) {
    throw_if_cancelled(query.stop);
    if (end != scanner.text().size()) continue;
    least = std::min(least, cost);
    if (cost > (readings.empty() ? least + widest_fallback : best + rival_gap)) break;
    std::optional<NoteReading> reading = reading_of(terms.make(Op::pair, term, samples), denoter,
                                                    query.samples.empty() ? query.guess : nullptr);
    if (!reading || std::ranges::count(readings, reading->regex, &NoteReading::regex) > 0) continue;
    if (readings.empty()) {
      best = cost;
      reading->probability *= std::exp(-doubt_per_cost * (cost - least));
    } else {
      if (reading->is_search != readings[0].is_search) continue;
      reading->probability = (1 - readings[0].probability) * std::exp(best - cost) /
                             static_cast<double>(2 << readings.size());
    }
    reading->notes = notes_on(term, terms);
    readings.push_back(std::move(*reading));
  }
  return readings;
}

}  // namespace inferex::english
