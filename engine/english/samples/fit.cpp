#include "engine/english/samples/fit.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/automata/terms.h"
#include "engine/text/excerpt.h"

namespace inferex::english {
namespace {

struct Walk {
  bool matches = false;
  /// How many characters were read before no match was possible.
  std::size_t reached = 0;
  double surprise = 0;
};

class Walker {
 public:
  explicit Walker(const Regex& regex) : start_{terms_.add(regex)} {}

  Walk walk(std::u32string_view line) {
    Walk walk;
    automata::State state = start_;
    for (const char32_t c : line) {
      walk.surprise += std::log(choices_at(state));
      state = terms_.step(state, c).target;
      if (state.term == automata::Terms::nothing) return walk;
      if (terms_.size() > most_terms) return walk;
      ++walk.reached;
    }
    walk.surprise += std::log(choices_at(state));
    walk.matches = terms_.accepts(state);
    return walk;
  }

 private:
  static constexpr std::size_t most_terms = 500'000;

  [[nodiscard]] int choices_at(automata::State state) const {
    const automata::AsciiMask live = terms_.live_ascii(state);
    return std::max(
        1, std::popcount(live.low) + std::popcount(live.high) + (terms_.accepts(state) ? 1 : 0));
  }

  automata::Terms terms_{automata::Universe::lines};
  automata::State start_;
};

// Whether the line is the sample with one word, number or mark changed.
bool is_variation(std::u32string_view line, std::u32string_view sample) {
  const auto start = std::ranges::mismatch(line, sample).in1 - line.begin();
  line.remove_prefix(start);
  sample.remove_prefix(start);
  while (!line.empty() && !sample.empty() && line.back() == sample.back()) {
    line.remove_suffix(1);
    sample.remove_suffix(1);
  }
  const CharSet changed = CharSet::of(sample);
  return sample.size() < 2 || chars::digit().includes(changed) || chars::letter().includes(changed);
}

}  // namespace

Query before_answers(Query query) {
  // A user gives a few lines of each kind before any question is asked.
  constexpr std::size_t samples_given = 3, negatives_given = 2;
  const Lines all = query.samples;
  const auto given = [&](Lines lines, std::size_t count) {
    const auto is_answer = [&](const std::u32string& line) {
      return std::ranges::any_of(lines.data() == all.data() ? all.first(count) : all,
                                 [&](const auto& sample) { return is_variation(line, sample); });
    };
    while (count < lines.size() && !is_answer(lines[count])) ++count;
    return lines.first(std::min(count, lines.size()));
  };
  query.samples = given(query.samples, samples_given);
  query.negatives = given(query.negatives, negatives_given);
  return query;
}

Fit fit_of(const Regex& regex, const Query& query, double worst) {
  Walker walker(regex);
  Fit fit;
  for (const std::u32string& sample : query.samples) {
    if (fit.misfit > worst) return fit;
    const Walk walk = walker.walk(sample);
    fit.work += walk.reached + 1;
    fit.surprise += walk.surprise / static_cast<double>(query.samples.size() * (sample.size() + 1));
    if (walk.matches) continue;
    fit.matches_samples = false;
    const double progress =
        static_cast<double>(walk.reached) / static_cast<double>(sample.size() + 1);
    fit.misfit += (2 - progress) / static_cast<double>(query.samples.size());
  }
  for (const std::u32string& negative : query.negatives) {
    if (fit.misfit > worst) return fit;
    const Walk walk = walker.walk(negative);
    fit.work += walk.reached + 1;
    if (!walk.matches) continue;
    fit.matched.push_back(negative);
    fit.misfit += 0.5 / static_cast<double>(query.negatives.size());
  }
  return fit;
}

Regex excluding(const Regex& regex, const Fit& fit) {
  std::vector<Regex> excluded(fit.matched.size());
  std::ranges::transform(fit.matched, excluded.begin(), Regex::literal);
  return excluded.empty() ? regex : Regex::both({regex, Regex::negation(Regex::either(excluded))});
}

std::optional<std::string> disagreement(const Regex& regex, const Query& query) {
  Walker walker(regex);
  for (const std::u32string& sample : query.samples) {
    const Walk walk = walker.walk(sample);
    if (walk.matches) continue;
    const std::string start = "The description disagrees with the sample " + excerpt(sample);
    if (walk.reached == sample.size()) return start + " at its end";
    return start + " at character " + with_commas(walk.reached + 1) + " (" +
           excerpt(sample.substr(walk.reached, 1)) + ")";
  }
  for (const std::u32string& negative : query.negatives) {
    if (walker.walk(negative).matches) {
      return "The description allows " + excerpt(negative) + ", which must not match";
    }
  }
  return std::nullopt;
}

}  // namespace inferex::english
