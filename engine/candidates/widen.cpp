#include "engine/candidates/widen.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "engine/candidates/comparison.h"
#include "engine/candidates/parts.h"
#include "engine/candidates/skeleton.h"
#include "engine/regex/properties.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t alignment_budget = 2'000'000;
/// A regex this long has no skeleton that is worth the time.
constexpr std::size_t max_tokens = 1'000;

constexpr std::size_t similar_sample_size = 200;
constexpr std::size_t max_changes_in_similar_line = 2;
constexpr std::size_t max_widened_slots = 4;
/// A line is unrelated when more than this share of it is strange to the regex.
constexpr double max_strange_share = 0.4;

constexpr std::size_t max_stretch_rounds = 10;
constexpr std::size_t lines_per_stretch_round = 64;
constexpr std::size_t max_changes_in_example = 3;
constexpr std::size_t max_formats = 4;

/// How a line aligns with the format that suits it best.
struct Fit {
  std::size_t format = 0;
  Alignment alignment;

  [[nodiscard]] auto merit() const {
    return std::tuple(alignment.complete, alignment.complete ? 0 : alignment.depth,
                      -static_cast<int>(alignment.changes.size()));
  }
};

/// The skeletons of a hypothesis's formats.
class Skeletons {
 public:
  Skeletons(const Hypothesis& hypothesis, Slack slack) : original_(hypothesis), slack_(slack) {
    for (const Format& format : formats_of(hypothesis)) add(format);
  }

  void add(const Format& format) { skeletons_.emplace_back(format, slack_); }
  Skeleton& operator[](std::size_t format) { return skeletons_[format]; }
  [[nodiscard]] std::size_t size() const { return skeletons_.size(); }
  [[nodiscard]] bool out_of_budget() const { return budget_ == 0; }

  Fit fit(std::string_view line, std::size_t max_changes) {
    Fit best;
    for (std::size_t format = 0; format < skeletons_.size(); ++format) {
      Fit fit{format, skeletons_[format].align(line, max_changes, budget_)};
      if (format == 0 || fit.merit() > best.merit()) best = std::move(fit);
    }
    return best;
  }

  void apply(const Fit& fit) {
    for (const Change& change : fit.alignment.changes) skeletons_[fit.format].apply(change);
  }

  [[nodiscard]] Regex outline() const {
    std::vector<Regex> outlines;
    outlines.reserve(skeletons_.size());
    for (const Skeleton& skeleton : skeletons_) outlines.push_back(skeleton.outline());
    return Regex::either(std::move(outlines));
  }

  /// Without the formats that another has swallowed.
  [[nodiscard]] Hypothesis hypothesis() const {
    Hypothesis result{.cost = original_.cost, .probability = original_.probability};
    std::vector<Format> formats;
    for (const Skeleton& skeleton : skeletons_) {
      Format format = skeleton.format();
      const Regex regex = joined(format);
      const auto swallows = [&](const Format& kept) {
        return surely_includes(joined(kept), regex);
      };
      if (std::any_of(formats.begin(), formats.end(), swallows)) continue;
      std::erase_if(formats,
                    [&](const Format& kept) { return surely_includes(regex, joined(kept)); });
      formats.push_back(std::move(format));
    }
    std::vector<Regex> branches;
    branches.reserve(formats.size());
    for (const Format& format : formats) branches.push_back(joined(format));
    result.shape = template_for(formats);
    result.regex = Regex::either(std::move(branches));
    return result;
  }

 private:
  const Hypothesis& original_;
  Slack slack_;
  std::vector<Skeleton> skeletons_;
  std::size_t budget_ = alignment_budget;
};

bool has_skeleton(const Hypothesis& hypothesis) {
  if (is_boolean(hypothesis.regex)) return false;
  std::size_t tokens = 0;
  for (const Format& format : formats_of(hypothesis)) tokens += tokens_of(joined(format)).size();
  return tokens <= max_tokens;
}

std::vector<std::string_view> near_lines_in(Lines context, const Regex& regex, const Regex& outline,
                                            const std::stop_token& stop) {
  Matcher exact(regex);
  Matcher near(outline);
  std::vector<std::string_view> lines;
  for (const std::string_view line : context) {
    throw_if_cancelled(stop);
    if (!exact.matches(line) && near.matches(line)) lines.push_back(line);
  }
  return lines;
}

using SlotId = std::pair<std::size_t, std::size_t>;

std::set<SlotId> slots_changed_by(const Fit& fit) {
  std::set<SlotId> slots;
  for (const Change& change : fit.alignment.changes) slots.emplace(fit.format, change.slot);
  return slots;
}

/// A sample of the near lines, sorted into the similar and the unrelated.
struct Neighbours {
  /// Those that need the commonest changes come first.
  std::vector<Fit> similar;
  std::vector<std::string_view> unrelated;
};

Neighbours neighbours_among(Lines near_lines, Skeletons& skeletons, const std::stop_token& stop) {
  LineSample sample(similar_sample_size);
  for (const std::string_view line : near_lines) {
    throw_if_cancelled(stop);
    sample.add(line);
  }
  Neighbours neighbours;
  std::map<std::set<SlotId>, std::size_t> demand;
  for (const std::string_view line : sample.lines()) {
    throw_if_cancelled(stop);
    Fit fit = skeletons.fit(line, max_changes_in_similar_line);
    if (!fit.alignment.complete) continue;
    std::size_t strange = 0;
    for (const Change& change : fit.alignment.changes) {
      strange += skeletons[fit.format].strangeness(change);
    }
    if (static_cast<double>(strange) > max_strange_share * static_cast<double>(line.size())) {
      neighbours.unrelated.push_back(line);
    } else {
      ++demand[slots_changed_by(fit)];
      neighbours.similar.push_back(std::move(fit));
    }
  }
  std::stable_sort(neighbours.similar.begin(), neighbours.similar.end(),
                   [&](const Fit& a, const Fit& b) {
                     return demand[slots_changed_by(a)] > demand[slots_changed_by(b)];
                   });
  return neighbours;
}

/// Applies the fit, unless that would let in a negative or an unrelated line.
bool try_to_apply(const Fit& fit, Skeletons& skeletons, const LineCheck& negatives,
                  Lines unrelated) {
  Skeleton& skeleton = skeletons[fit.format];
  std::vector<std::pair<std::size_t, Piece>> undo;
  for (const Change& change : fit.alignment.changes) {
    if (std::optional<Piece> old = skeleton.apply(change)) undo.emplace_back(change.slot, *old);
  }
  if (undo.empty()) return true;
  const Regex regex = joined(skeleton.format());
  Matcher matcher(regex);
  if (negatives.passes(regex, matcher) &&
      std::none_of(unrelated.begin(), unrelated.end(),
                   [&](std::string_view line) { return matcher.matches(line); })) {
    return true;
  }
  for (const auto& [slot, part] : undo) skeleton.replace(slot, part);
  return false;
}

void stretch_to(std::string_view line, Skeletons& skeletons) {
  const Fit fit = skeletons.fit(line, max_changes_in_example);
  if (skeletons.out_of_budget()) return;
  const bool is_stray = !fit.alignment.complete && fit.alignment.depth == 0;
  if (is_stray && skeletons.size() < max_formats) {
    skeletons.add({{Regex::literal(decode_utf8(line))}});
    return;
  }
  skeletons.apply(fit);
  if (!fit.alignment.complete) skeletons[fit.format].cut(fit.alignment.depth);
}

}  // namespace

std::optional<Widening> widen_to_similar(const Hypothesis& hypothesis, Lines context,
                                         const LineCheck& negatives, const std::stop_token& stop) {
  if (context.empty() || !has_skeleton(hypothesis)) return std::nullopt;
  Skeletons skeletons(hypothesis, Slack::word);
  std::vector<std::string_view> near_lines =
      near_lines_in(context, hypothesis.regex, skeletons.outline(), stop);
  const Neighbours neighbours = neighbours_among(near_lines, skeletons, stop);
  std::set<SlotId> widened;
  for (const Fit& fit : neighbours.similar) {
    throw_if_cancelled(stop);
    std::set<SlotId> slots = slots_changed_by(fit);
    slots.insert(widened.begin(), widened.end());
    if (slots.size() <= max_widened_slots &&
        try_to_apply(fit, skeletons, negatives, neighbours.unrelated)) {
      widened = std::move(slots);
    }
  }
  if (widened.empty()) return std::nullopt;
  Widening widening{skeletons.hypothesis(), std::move(near_lines)};
  widening.hypothesis.probability = 0;
  return widening;
}

Hypothesis stretch_over(const Hypothesis& hypothesis, LineCheck& examples,
                        const std::stop_token& stop) {
  if (!has_skeleton(hypothesis)) return hypothesis;
  Skeletons skeletons(hypothesis, Slack::token);
  Hypothesis stretched = hypothesis;
  for (std::size_t round = 0; round < max_stretch_rounds && !skeletons.out_of_budget(); ++round) {
    Matcher matcher(stretched.regex);
    const LineSample missed = examples.misses(stretched.regex, matcher);
    if (missed.empty()) break;
    for (const std::string_view line : missed.varied(lines_per_stretch_round)) {
      throw_if_cancelled(stop);
      stretch_to(line, skeletons);
    }
    stretched = skeletons.hypothesis();
  }
  return stretched;
}

}  // namespace inferex
