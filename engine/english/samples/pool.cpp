#include "engine/english/samples/pool.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/notes/note.h"
#include "engine/english/samples/edits.h"
#include "engine/english/samples/fit.h"
#include "engine/english/samples/refine.h"
#include "engine/english/samples/traits.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/offsets.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;
using Views = std::vector<std::u32string_view>;

/// Work is in characters read. Repairs get theirs by the share of the description that was parsed.
constexpr double most_repair_work = 100'000;
constexpr std::size_t most_work = 80'000;
/// A clue scores at most this much less, in nats, than its words could.
constexpr float clue_slack = 2;
constexpr std::size_t guesses_asked = 8;
constexpr std::size_t most_clues = 14;
constexpr std::ptrdiff_t guesses_grafted = 2;
/// Of the proposals that miss a sample or match a negative, so many are mended.
constexpr std::size_t most_mended = 4;
constexpr double worst_misfit_mended = 1, misfit_penalty = 3, widest_gap_mended = 2;

struct Flawed {
  Regex regex;
  std::map<std::string, double> features;
  std::string source;
  double score;
};

class Pool {
 public:
  Pool(Parsed& parsed, const Query& query)
      : parsed_(parsed),
        terms_(parsed.chart.terms()),
        answered_(query),
        counts_(counts_in(parsed.sentence)) {
    learn_from(before_answers(query));
  }

  std::vector<Proposal> fill() && {
    add_readings();
    if (samples_.empty()) return std::move(proposals_);
    add_notes();
    changes_ = clues("V", 2);
    for (const TermId clue : clues("P", 2)) {
      if (terms_[clue].op != Op::negation && Varied(terms_[clue].first, terms_).format != nullptr)
        continue;
      const Regex condition = parsed_.denoter.regex_of(clue);
      if (fits(condition))
        (terms_[clue].op == Op::allow ? alphabets_ : conditions_).push_back(condition);
    }
    for (const TermId clue : clues("R", 2)) {
      add_pieces(clue, parsed_.denoter, pieces_);
      const Regex phrase = parsed_.denoter.regex_of(clue);
      if (phrase.kind() != Kind::repeat && fits(phrase)) add_refined({phrase}, "phrase", 0);
    }
    for (const std::string_view category : {"M", "U"})
      std::ranges::for_each(clues(category),
                            [&](TermId clue) { add_pieces(clue, parsed_.denoter, pieces_); });
    for (const TermId clue : changes_) {
      if (terms_[clue].op == Op::range) add_pieces(clue, parsed_.denoter, pieces_);
    }
    add_guesses();
    add_formats();
    add_alphabets();
    if (best_refuted_ > best_unrefuted_) {
      learn_from(answered_);
      is_relearning_ = true;
      work_ /= 2;
      add_notes();
      add_guesses();
      add_formats();
    }
    is_relearning_ = false;
    learn_from(before_answers(answered_));
    add_mended();
    for (Proposal& each : proposals_) each.score = score_of(each, parsed_.model, "rank");
    add_neighbours();
    return std::move(proposals_);
  }

 private:
  void learn_from(const Query& query) {
    query_ = query;
    samples_.assign(query.samples.begin(), query.samples.end());
    negatives_.assign(query.negatives.begin(), query.negatives.end());
  }

  void add_notes() {
    const std::vector<NoteReading> whole = read_note(query_).readings;
    for (const NoteReading& reading : whole) {
      add({reading.regex, {}, reading.format, nullptr, reading.notes}, "note",
          -std::log(reading.probability));
    }
    if (!whole.empty()) return;
    for (const NoteReading& reading : read_notes_within(query_)) {
      add({reading.regex, {{"share noted", reading.share}}, reading.format}, "partial note",
          -std::log(reading.probability));
    }
  }

  // The longest phrases of a category that use all their words, in the order of the sentence.
  [[nodiscard]] std::vector<TermId> clues(std::string_view category, std::size_t meanings = 1,
                                          float slack = clue_slack) const {
    std::vector<TermId> found = parsed_.chart.phrases(Category(category), slack, meanings);
    found.resize(std::min(found.size(), 2 * most_clues));
    return found;
  }

  [[nodiscard]] bool mentions(std::string_view stem) const {
    return std::ranges::any_of(parsed_.sentence.tokens,
                               [&](const Token& token) { return token.word.starts_with(stem); });
  }

  bool fits(const Regex& regex, std::span<const std::u32string> lines) {
    throw_if_cancelled(query_.stop);
    if (work_ > most_work || regex.kind() == Kind::nothing) return false;
    if (is_boolean(regex) || regex.holds(Kind::boundary)) {
      const Fit fit = fit_of(regex, {.samples = lines}, 0);
      work_ += fit.work;
      return fit.matches_samples;
    }
    return std::ranges::all_of(lines, [&](const std::u32string& line) {
      work_ += line.size() + 1;
      return matches_whole(regex, line);
    });
  }
  bool fits(const Regex& regex) { return fits(regex, query_.samples); }

  void add(Proposal proposal, const std::string& source, double cost) {
    proposal.regex = unmarked(proposal.regex);
    if (proposal.regex.kind() == Kind::nothing) return;
    const auto fit_to = [&](const Query& lines) {
      Fit fit = fit_of(proposal.regex, lines, std::numeric_limits<double>::max());
      work_ += fit.work;
      return fit;
    };
    const Fit learned = fit_to(query_);
    if (learned.misfit > worst_misfit_mended) return;
    const bool has_answers = query_.samples.size() + query_.negatives.size() <
                             answered_.samples.size() + answered_.negatives.size();
    const Fit fit = has_answers ? fit_to(answered_) : learned;
    const bool seeks = is_search(proposal.parse, terms_);
    const Regex as_built = proposal.regex;
    if (!seeks && learned.matches_samples) proposal.regex = normal_form(proposal.regex);
    auto& features = proposal.features;
    features[source] = 1;
    features[source + " cost"] = cost;
    if (is_relearning_) features["relearned"] = 1;
    if (!samples_.empty()) {
      features["surprise"] = learned.surprise;
      set_traits(proposal.regex, parsed_.sentence, features);
      const double score = score_of(proposal, parsed_.model, "rank");
      double& best = fit.misfit > 0 ? best_refuted_ : best_unrefuted_;
      if (learned.misfit == 0) best = std::max(best, score);
      if (fit.misfit > 0 && !seeks)
        flawed_.push_back({as_built, features, source, score - misfit_penalty * fit.misfit});
    }
    if (!fit.matches_samples) return;
    if (!fit.matched.empty()) {
      proposal.regex = excluding(proposal.regex, fit);
      features["excludes"] = 1;
      features["share excluded"] =
          static_cast<double>(fit.matched.size()) / static_cast<double>(answered_.negatives.size());
    }
    const auto twin = std::ranges::find(proposals_, proposal.regex, &Proposal::regex);
    if (twin == proposals_.end()) return proposals_.push_back(std::move(proposal));
    if (twin->format == nullptr) twin->format = proposal.format;
    if (proposal.notes) twin->notes = proposal.notes;
    if (!twin->features.contains(source) && !features.contains("refined") &&
        !features.contains("mended") && !is_relearning_)
      twin->features.merge(features);
  }

  static void note_edit(const Edit& edit, std::string_view purpose, Proposal& proposal) {
    proposal.features["edit " + std::string(edit.kind)] += 1;
    proposal.features[std::string(purpose)] += 1;
    if (edit.singles_out) proposal.features["edit singles out"] += 1;
  }

  void add_mended() {
    std::vector<Flawed> all = std::exchange(flawed_, {});
    std::ranges::stable_sort(all, std::greater(), &Flawed::score);
    const auto likelihood = [&](const Edit& edit) {
      Proposal alone;
      note_edit(edit, "mended", alone);
      return score_of(alone, parsed_.model, "rank");
    };
    std::set<std::size_t> tried;
    for (auto& [regex, features, source, score] : all) {
      if (tried.size() == most_mended || score < best_unrefuted_ - widest_gap_mended) break;
      if (!tried.insert(regex.hash()).second) continue;
      const std::vector<Edit> steps = mending_of(regex, answered_, counts_, likelihood);
      if (steps.empty()) continue;
      Proposal proposal{steps.back().regex, features};
      const bool is_for_answers = fit_of(regex, query_, 0).misfit == 0;
      for (const Edit& step : steps)
        note_edit(step, is_for_answers ? "mended for answers" : "mended", proposal);
      add(std::move(proposal), source, features[source + " cost"]);
    }
  }

  // They fit every line, and are so many that they keep the surprise of the best.
  void add_neighbours() {
    if (proposals_.empty()) return;
    const Proposal best = std::ranges::max(proposals_, {}, &Proposal::score);
    if (is_search(best.parse, terms_)) return;
    for (const Edit& edit : neighbours_of(best.regex, answered_, counts_)) {
      if (std::ranges::count(proposals_, edit.regex, &Proposal::regex) > 0) continue;
      Proposal& next = proposals_.emplace_back(edit.regex, best.features);
      note_edit(edit, "neighbour", next);
      set_traits(next.regex, parsed_.sentence, next.features);
    }
  }

  // Adds the proposal as it is, with the stated conditions that it lacks, and in either case.
  void add_refined(const Proposal& base, const std::string& source, double cost) {
    add(base, source, cost);
    const auto add_as = [&](const Regex& regex, const std::string& way, double amount) {
      Proposal refined{regex, base.features};
      refined.features["refined"] = 1;
      refined.features[way] = amount;
      if (regex != base.regex && work_ < most_work) add(std::move(refined), source, cost);
    };
    // "Letters" are of either case, whichever the samples happen to show.
    const bool ignores_case = std::ranges::count(changes_, terms_.make(Op::caseless)) > 0;
    const bool names_case = mentions("upper") || mentions("lower") || mentions("capital");
    if (ignores_case ||
        (!names_case && (base.format != nullptr || mentions("letter") || mentions("alpha")))) {
      add_as(in_case(base.regex, Case::either), ignores_case ? "caseless as stated" : "caseless",
             1);
    }
    std::vector<Regex> all{unmarked(base.regex)}, needed = all;
    for (const Regex& condition : conditions_) {
      if (work_ > most_work || !narrows(condition, Regex::both(all))) continue;
      work_ += work_per_comparison;
      const auto matched = [&](const std::vector<Regex>& parts) {
        return fit_of(Regex::both(parts), query_, 1).matched.size();
      };
      const std::size_t before = matched(needed);
      needed.push_back(condition);
      const bool is_idle = matched(needed) == before;
      if (is_idle) needed.pop_back();
      // Prose is full of "not" before some word, which no sample has either.
      const bool bars_word = condition.kind() == Kind::negation && condition.holds(Kind::literal) &&
                             length_bounds(condition.body()).min > 2;
      if (!is_idle || !bars_word) all.push_back(condition);
    }
    add_as(Regex::both(needed), "needed conditions", 1);
    add_as(Regex::both(all), "idle conditions", std::log1p(all.size() - needed.size()));
  }

  void add_readings() {
    const auto add_reading = [&](const Reading& reading) {
      const Coverage coverage(parsed_.chart, *reading.parse, reading.regex);
      Proposal proposal{reading.regex, {}, sole_format(reading.term, terms_), reading.parse};
      if (samples_.empty()) {
        if (!coverage.is_sure() || reading.cost > dearest_reading || !can_match(reading.regex))
          return;
        proposal.features = {
            {"alone with label", std::log1p(coverage.labels.size())},
            {"alone with literal", !coverage.literals.empty()},
            {"alone with format", proposal.format != nullptr},
            {"alone words", std::log(parsed_.sentence.tokens.size())},
            {"alone statements", std::log(terms_.operands(Op::then, reading.term).size())},
            {"alone pieces", std::log(factors_of(reading.regex).size())},
            {"alone conditions", is_boolean(reading.regex)},
            {"alone unpooled cost", parsed_.chart.parses()[0].score - reading.parse->score},
            {"alone ease",
             reading.parse->score / static_cast<double>(parsed_.sentence.tokens.size())}};
        return add(std::move(proposal), "alone", reading.cost);
      }
      proposal.features = {{"share parsed", coverage.share()},
                           {"parsed words", std::log(parsed_.sentence.tokens.size())},
                           {"parsed whole", coverage.is_whole()},
                           {"parsed literals", std::log1p(coverage.literals.size())},
                           {"repaired", reading.repairs > 0},
                           {"repairs", reading.repairs}};
      add(std::move(proposal), "parse", reading.cost - reading.repairs);
    };
    if (parsed_.readings.empty()) return;
    if (samples_.empty()) return void(std::ranges::for_each(parsed_.readings, add_reading));
    const Reading& best = parsed_.readings.front();
    const double share = Coverage(parsed_.chart, *best.parse, best.regex).share();
    add_reading(best);
    std::ranges::for_each(
        reconcile(parsed_, query_,
                  static_cast<std::size_t>(most_repair_work * std::pow(share, 4)) + most_work / 20),
        add_reading);
  }

  void add_guesses() {
    if (!query_.guess) return;
    const std::vector<Guess> guesses =
        query_.guess(query_.samples, query_.negatives, std::max(query_.top, guesses_asked));
    for (const Guess& guess : guesses) {
      const bool is_first = &guess == guesses.data();
      if (!is_first && work_ > 2 * most_work) break;
      Proposal proposal{guess.regex,
                        {{"first guess", is_first}, {"guess probability", guess.probability}},
                        guess.format};
      const double cost = std::log1p(&guess - guesses.data());
      is_first ? add_refined(proposal, "guess", cost) : add(proposal, "guess", cost);
      if (&guess - guesses.data() >= guesses_grafted) continue;
      proposal.regex = grafted(guess.regex, pieces_, [&](const Regex& each) { return fits(each); });
      proposal.format = nullptr;
      if (proposal.regex != guess.regex) add_refined(proposal, "graft", cost);
    }
  }

  // Makes each change that the samples bear out. A range may be written with leading zeros.
  void add_changed(Proposal proposal, std::vector<TermId> changes, const std::string& source,
                   double cost) {
    if (!source.starts_with("any-") || !proposal.features.contains("way"))
      add(proposal, source, cost);
    std::ranges::stable_sort(changes, {}, [&](TermId id) { return terms_[id].op == Op::range; });
    for (const TermId change : changes) {
      // Of two things said of one part, the first is the likelier.
      const std::string kind =
          "change " + std::string(name_of(terms_[change].op).text) +
          std::string(terms_[change].op == Op::part ? parsed_.denoter.text_of(terms_[change].first)
                                                    : "");
      if (terms_[change].op == Op::mask || terms_[change].op == Op::item ||
          proposal.features.contains(kind))
        continue;
      Regex next = changed(proposal.regex, change, parsed_.denoter);
      if (next == proposal.regex) continue;
      if (terms_[change].op == Op::range && !fits(next))
        next = with_part(next, "zeros", Regex::repeat(Regex::literal(U"0"), 0, Regex::unbounded));
      if (!fits(next)) continue;
      proposal.regex = next;
      proposal.format = nullptr;
      proposal.features[kind] = 1;
    }
    add_refined(proposal, source, cost);
  }

  [[nodiscard]] Views samples_of(const formats::Format& format) const {
    Views own;
    std::ranges::copy_if(samples_, std::back_inserter(own), [&](std::u32string_view sample) {
      return !formats::spellings(format, {&sample, 1}, {}, 1).empty();
    });
    return own;
  }

  // If a few samples are not of the format, it is spelled for the others, and mended later.
  [[nodiscard]] std::vector<formats::Spelling> spellings_of(const formats::Format& format,
                                                            std::size_t most,
                                                            const formats::Wishes& wishes) const {
    auto all = formats::spellings(format, samples_, negatives_, most, &wishes);
    const Views own = all.empty() ? samples_of(format) : Views();
    if (2 * own.size() <= samples_.size()) return all;
    return formats::spellings(format, own, negatives_, 1, &wishes);
  }

  void add_formats() {
    std::vector<TermId> stated;
    for (const TermId clue : changes_)
      std::ranges::copy(terms_.operands(Op::pair, clue), std::back_inserter(stated));
    // A date's mask gives the order of its fields.
    for (const Token& token : parsed_.sentence.tokens) {
      const std::size_t first =
          token.placeholder == placeholder::mask ? std::string_view("dmy").find(token.word[0]) : 3;
      if (first < 3)
        stated.push_back(terms_.make(
            Op::usually, terms_.text(std::array{"day first", "month first", "year first"}[first])));
    }
    std::vector<TermId> things = clues("F", 3, 2 * clue_slack);
    const std::vector<TermId> families = clues("Z", most_clues, 4 * clue_slack);
    things.insert(things.begin(), families.begin(), families.end());
    std::set<TermId> tried;
    for (const TermId clue : things) {
      Varied thing(clue, terms_);
      const bool is_family = std::ranges::count(families, clue) > 0;
      if ((!tried.insert(thing.base).second && !is_family) || work_ > most_work) continue;
      // Each way in which the lexicon varies a family has a weight of its own.
      Proposal proposal{.format = is_family ? nullptr : thing.format};
      if (is_family && !thing.changes.empty())
        proposal.features = {
            {"way", 1},
            {"way " + std::string(wishes_of(thing.changes, terms_).modifiers.back()), 1}};
      thing.changes.insert(thing.changes.end(), stated.begin(), stated.end());
      formats::Wishes wishes = wishes_of(thing.changes, terms_);
      wishes.modifiers.erase(wishes.modifiers.begin());
      if (thing.format != nullptr) {
        for (const auto& spelling : spellings_of(*thing.format, is_family ? 1 : 2, wishes)) {
          proposal.regex = spelling.regex;
          proposal.features["wishes granted"] = std::log1p(spelling.granted.count());
          proposal.features["checked"] = spelling.checked && !is_family;
          add_changed(proposal, thing.changes,
                      is_family ? std::string(thing.format->id()) : "format",
                      std::log1p(spelling.rank));
        }
      }
      if (is_family) continue;
      const bool is_mask = terms_[thing.base].op == Op::mask;
      const Regex usual = is_mask
                              ? masked(parsed_.denoter.text_of(terms_[thing.base].first), wishes)
                              : parsed_.denoter.regex_of(thing.base);
      if (fits(usual))
        add_changed({usual, {}, thing.format}, thing.changes, is_mask ? "mask" : "usual", 0);
      // People write a format in the other case, and with other separators or none.
      const Regex loose =
          in_case(changed(usual, read_term("swap(`[ ./-]`, `[ ./-]?`)", terms_), parsed_.denoter),
                  Case::either);
      if (!fits(usual) && fits(loose)) add_refined({loose}, "loosened", 0);
      add_branch(usual, thing.format);
    }
    if (branches_.size() > 1) add_refined({Regex::either(branches_)}, "union", 0);
  }

  // Several formats may be named, each for some of the samples.
  void add_branch(const Regex& usual, const formats::Format* format) {
    Views own = format != nullptr ? samples_of(*format) : samples_;
    if (format == nullptr)
      std::erase_if(own, [&](auto sample) { return !matches_whole(usual, sample); });
    if (own.size() == samples_.size() || std::ranges::all_of(own, [&](auto sample) {
          return matches_whole(Regex::either(branches_), sample);
        }))
      return;
    const auto spelled = format != nullptr ? formats::spellings(*format, own, negatives_, 1)
                                           : std::vector<formats::Spelling>();
    branches_.push_back(spelled.empty() ? usual : spelled.front().regex);
  }

  // Any run of the classes that are stated, of those and the samples' own, or of anything.
  void add_alphabets() {
    CharSet stated, seen;
    for (const Regex& alphabet : alphabets_) add_refined({alphabet}, "alphabet", 0);
    for (const TermId clue : clues("U")) {
      const CharSet members = as_class(parsed_.denoter.unit_of(clue)).value_or(CharSet());
      if (!members.includes(alphanumeric()) || members.size() < chars::ascii().size())
        stated = stated | members;
    }
    for (const auto sample : samples_) seen = seen | CharSet::of(sample);
    for (const CharSet* members : {&chars::digit(), &chars::letter()})
      seen = seen.intersects(*members) ? seen | *members : seen;
    if (!stated.empty())
      add_refined({run_of(stated | seen)}, "stated classes", std::log1p((seen - stated).size()));
    if (conditions_.empty()) return;
    add_refined({run_of(seen)}, "seen classes", 0);
    add_refined({run_of(chars::dot())}, "anything", 0);
  }

  static constexpr std::size_t work_per_comparison = 1'000;

  Parsed& parsed_;
  Terms& terms_;
  const Query& answered_;
  std::vector<std::uint32_t> counts_;
  /// The lines that regexes are built from. The user's answers at first only sift them, so that an
  /// answer which agrees with the best changes nothing.
  Query query_;
  bool is_relearning_ = false;
  /// The best scores of those that fit `query_`, and that the answers refute or do not.
  double best_refuted_ = std::numeric_limits<double>::lowest(), best_unrefuted_ = best_refuted_;
  Views samples_, negatives_;
  std::vector<TermId> changes_;
  std::vector<Regex> conditions_, alphabets_, pieces_, branches_;
  std::vector<Proposal> proposals_;
  std::vector<Flawed> flawed_;
  std::size_t work_ = 0;
};

}  // namespace

double score_of(const Proposal& proposal, const Model& model, std::string_view kind) {
  double total = 0;
  for (const auto& [name, value] : proposal.features) {
    const Feature feature{Symbol(kind), Symbol(name)};
    total += value * model.weights.sum({&feature, 1}, Style::comment);
  }
  return total;
}

std::vector<Proposal> proposals_for(Parsed& parsed, const Query& query) {
  return Pool(parsed, query).fill();
}

}  // namespace inferex::english
