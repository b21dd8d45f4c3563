#include "engine/english/notes/note.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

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
/// In prose, a longer stretch is preferred by this much for each character.
constexpr float worth_of_character = 0.12F;
constexpr std::size_t stretches_tried = 4, most_stretches = 16;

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

// The first is doubted by how much it costs more than the cheapest parse. Its rivals share the
// rest.
std::vector<NoteReading> ranked(std::vector<NoteReading> by_cost, float least) {
  std::vector<NoteReading> readings;
  for (NoteReading& each : by_cost) {
    if (readings.empty()) {
      each.probability *= std::exp(-doubt_per_cost * (each.cost - least));
    } else {
      const NoteReading& best = readings[0];
      if (each.is_search != best.is_search || each.cost > best.cost + rival_gap ||
          std::ranges::count(readings, each.regex, &NoteReading::regex) > 0)
        continue;
      each.probability = (1 - best.probability) * std::exp(best.cost - each.cost) /
                         static_cast<double>(2 << readings.size());
    }
    readings.push_back(std::move(each));
  }
  return readings;
}

class NoteReader {
 public:
  NoteReader(std::string_view text, const Query& query) : query_(query), scanner_(text) {}

  std::vector<NoteReading> readings() {
    const TermId samples = sample_facts();
    Denoter denoter(terms_);
    std::vector<NoteReading> all;
    float least = std::numeric_limits<float>::max(), dearest = least;
    const auto& parses = phrases("Note", 0);
    if (parser_.is_spent()) return {};
    for (const auto& [end, term, cost] : parses) {
      throw_if_cancelled(query_.stop);
      // Samples are whole lines, unless the sentence parser finds a search that they bear out.
      if (end != text().size() || (samples != Terms::none && seeks(term))) continue;
      least = std::min(least, cost);
      if (cost > (all.empty() ? least + widest_fallback : dearest)) break;
      auto reading = reading_of(terms_.make(Op::pair, term, samples), denoter, query_);
      if (!reading) continue;
      reading->cost += cost;
      reading->notes = notes_on(term, terms_);
      dearest = std::min(dearest, reading->cost + rival_gap);
      all.push_back(std::move(*reading));
    }
    std::ranges::stable_sort(all, {}, &NoteReading::cost);
    return ranked(std::move(all), least);
  }

  std::vector<NoteReading> readings_within() {
    Denoter denoter(terms_);
    std::vector<NoteReading> all;
    TermId facts = sample_facts();
    std::size_t read_to = 0, covered = 0, tries = 0;
    for (const std::size_t at : word_starts()) {
      const auto& cues = phrases("Cue", at);
      const bool starts_sentence = at == 0 || text().substr(0, at).ends_with(". ");
      const std::size_t start = cues.empty() ? at : cues.back().end;
      if ((cues.empty() && !starts_sentence) || start < read_to) continue;
      auto stretches = phrases("Stretch", start);
      std::ranges::stable_sort(stretches, {}, [&](const NoteParser::Phrase& each) {
        return each.cost - worth_of_character * static_cast<float>(each.end - start);
      });
      for (const auto& [end, term, cost] : stretches | std::views::take(stretches_tried)) {
        throw_if_cancelled(query_.stop);
        if (parser_.is_spent() || ++tries > most_stretches) return all;
        auto reading = reading_of(terms_.make(Op::pair, facts, term), denoter, query_);
        if (!reading) continue;
        facts = terms_.make(Op::pair, facts, term);
        covered += end - start;
        read_to = end;
        reading->share =
            static_cast<double>(covered) / static_cast<double>(query_.description.size());
        all.insert(all.begin(), std::move(*reading));
        break;
      }
    }
    return all;
  }

  /// With abbreviations spelled out, slips of grammar mended and idle words left out.
  std::string reworded() {
    std::string plain;
    std::size_t copied = 0;
    for (const std::size_t at : word_starts()) {
      const auto& found = phrases("Wording", at);
      if (found.empty() || at < copied) continue;
      plain += text().substr(copied, at - copied);
      copied = found.back().end;
      const TermId wording = found.back().term;
      if (wording != Terms::none) plain += terms_.string_of(wording);
      if (wording == Terms::none && text().substr(copied).starts_with(' ')) ++copied;
    }
    return plain += text().substr(copied);
  }

  std::string obstacle() {
    for (const std::size_t at : word_starts()) {
      if (const auto& found = phrases("Obstacle", at); !found.empty()) {
        return "The description was not understood at " +
               excerpt(text().substr(at, found.back().end - at)) + ". " +
               std::string(terms_.string_of(found.back().term));
      }
    }
    return {};
  }

  std::string stumbling_word() {
    const auto& starts = phrases("Note", 0);
    std::string_view rest = text().substr(starts.empty() ? 0 : starts.back().end);
    for (const std::string_view article : {" a ", " an ", " the "})
      rest.remove_prefix(rest.starts_with(article) ? article.size() : 0);
    const std::size_t begin = std::min(rest.find_first_not_of(" ,;:("), rest.size());
    return std::string(rest.substr(begin, rest.find_first_of(" ,;:)", begin) - begin));
  }

  [[nodiscard]] std::string_view text() const { return scanner_.text(); }

 private:
  static const Rules& rules() {
    static const Rules all(notes_text);
    return all;
  }

  const std::vector<NoteParser::Phrase>& phrases(std::string_view name, std::size_t at) {
    return parser_.phrases(rules().index_of(name), at);
  }

  [[nodiscard]] bool seeks(TermId facts) const {
    return std::ranges::any_of(terms_.operands(Op::pair, facts),
                               [&](TermId id) { return terms_[id].op == Op::seek; });
  }

  TermId sample_facts() {
    TermId all = Terms::none;
    for (const std::u32string& sample : query_.samples)
      all = terms_.make(Op::pair, terms_.make(Op::example, terms_.text(encode_utf8(sample))), all);
    return all;
  }

  // Outside quotes.
  [[nodiscard]] std::vector<std::size_t> word_starts() const {
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < text().size();
         at = std::min(text().find(' ', at), text().size()) + 1) {
      const auto quoted = scanner_.scan("<quoted>", at);
      if (quoted.empty() && text()[at] != ' ') starts.push_back(at + (text()[at] == '(' ? 1 : 0));
      if (!quoted.empty()) at = quoted[0].end;
    }
    return starts;
  }

  const Query& query_;
  const Scanner scanner_;
  Terms terms_;
  NoteParser parser_{rules(), scanner_, terms_};
};

}  // namespace

Note read_note(const Query& query) {
  if (query.description.size() > longest_note) return {};
  NoteReader typed(query.description, query);
  if (std::string obstacle = typed.obstacle(); !obstacle.empty())
    return {.obstacle = std::move(obstacle)};
  const std::string plain = typed.reworded();
  Note note{.readings = typed.readings(), .stumbling_word = typed.stumbling_word()};
  if (plain == typed.text()) return note;
  std::vector<NoteReading> others = NoteReader(plain, query).readings();
  if (note.readings.empty() || (!others.empty() && others[0].cost < note.readings[0].cost))
    note.readings = std::move(others);
  return note;
}

std::vector<NoteReading> read_notes_within(const Query& query) {
  const std::string_view text = query.description;
  const std::size_t end = text.size() > longest_note ? text.rfind(' ', longest_note) : text.size();
  return end == text.npos ? std::vector<NoteReading>()
                          : NoteReader(text.substr(0, end), query).readings_within();
}

}  // namespace inferex::english
