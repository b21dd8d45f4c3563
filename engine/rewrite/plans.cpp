#include "engine/rewrite/plans.h"

#include <algorithm>
#include <optional>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

constexpr std::size_t most_aligned_edits = 4;
/// Of each edit, and of them all.
constexpr std::size_t most_alignments = 24;
constexpr std::size_t most_plans = 32;
/// For one equation.
constexpr int most_steps = 1'500;
constexpr std::size_t most_ways = 24;
/// The replaced part may take in so many tokens that the line and its result share at each end.
constexpr std::size_t most_shared_tokens = 6;

Borders borders_of(const Alignment& alignment) {
  Borders borders{alignment.begin};
  for (const Alignment::Segment& segment : alignment.segments) {
    if (segment.is_kept) borders.insert(borders.end(), {segment.begin, segment.end});
  }
  borders.push_back(alignment.end);
  return borders;
}

class Equation {
 public:
  /// With `widens`, text may be dropped where the alignment drops none.
  Equation(const Alignment& alignment, const Borders& own, const LinePair& pair, bool widens)
      : alignment_(alignment),
        own_(own),
        pair_(pair),
        widens_(widens),
        values_(own.size() / 2 - 1),
        borders_(own.size()) {
    std::size_t kept = 0;
    for (const Alignment::Segment& segment : alignment.segments)
      slots_.push_back(segment.is_kept ? kept++ : 0);
    const auto [line, result] = pair;
    const std::size_t prefix = common_prefix(line, result);
    const std::size_t suffix = common_suffix(line, result);
    const auto shorter_than = [&](std::size_t most, bool at_start) {
      std::vector<std::size_t> sizes{most};
      for (std::size_t size = most; size-- > 0;) {
        const std::size_t at = at_start ? size : pair_.before.size() - size;
        const bool is_cut = cut_at(pair_.before, at) != Cut::inside || size + 1 == most;
        if (size == 0 ||
            (sizes.size() <= most_shared_tokens && is_cut && !is_continuation(pair_.before[at])))
          sizes.push_back(size);
      }
      return sizes;
    };
    const std::vector<std::size_t> tails = shorter_than(suffix, false);
    for (const std::size_t begin : shorter_than(prefix, true)) {
      for (const std::size_t tail : tails) {
        if (begin + tail > std::min(line.size(), result.size())) continue;
        borders_.front() = begin;
        borders_.back() = line.size() - tail;
        spell(0, slice(result, begin, result.size() - tail));
      }
    }
    std::ranges::stable_sort(ways, {}, [this](const Borders& way) { return flaws_of(way); });
  }

  [[nodiscard]] bool is_unsettled() const { return steps_left_ < 0 || ways.size() >= most_ways; }

  /// Cuts within words, empty copies, and dropped text where the alignment has none.
  [[nodiscard]] std::size_t flaws_of(const Borders& way) const {
    std::size_t flaws = 0;
    for (std::size_t i = 0; i < way.size(); ++i) {
      flaws += cut_at(pair_.before, way[i]) == Cut::inside ? 2 : 0;
      if (i > 0 && (way[i] == way[i - 1]) != (own_[i] == own_[i - 1])) flaws += i % 2 == 0 ? 4 : 1;
    }
    return flaws;
  }

  std::vector<Borders> ways;

 private:
  // NOLINTBEGIN(misc-no-recursion): the outputs and the segments bound the depth.
  /// Tries each way in which the outputs from `index` on give `rest`.
  void spell(std::size_t index, std::string_view rest) {
    const auto& outputs = alignment_.outputs;
    if (--steps_left_ < 0) return;
    if (index == outputs.size()) return rest.empty() ? place(0) : void();
    const std::optional<std::size_t> segment = outputs[index].segment;
    const std::optional<std::string_view> known =
        segment ? values_[slots_[*segment]] : outputs[index].text;
    if (known || !segment) {
      const std::string_view text = known.value_or("");
      if (rest.starts_with(text)) spell(index + 1, rest.substr(text.size()));
      return;
    }
    const std::string_view part = slice(pair_.before, borders_.front(), borders_.back());
    const bool is_last = index + 1 == outputs.size();
    for (std::size_t size = is_last ? rest.size() : 0; size <= rest.size();
         size = next_character(rest, size)) {
      if (!is_last && !rest.substr(size).starts_with(outputs[index + 1].text)) continue;
      if (!holds(part, rest.substr(0, size))) break;
      values_[slots_[*segment]] = rest.substr(0, size);
      spell(index + 1, rest.substr(size));
    }
    values_[slots_[*segment]].reset();
  }

  /// Tries each place in the line for the values from `slot` on.
  void place(std::size_t slot) {
    if (--steps_left_ < 0 || ways.size() == most_ways) return;
    const std::size_t from = borders_[2 * slot];
    const bool has_gap = widens_ || own_[2 * slot] < own_[2 * slot + 1];
    if (slot == values_.size()) {
      if (has_gap || from == borders_.back()) ways.push_back(borders_);
      return;
    }
    const std::string_view value = values_[slot].value_or("");
    const std::string_view line = pair_.before.substr(0, borders_.back());
    for (auto at = line.find(value, from); at != line.npos && (has_gap || at == from);
         at = line.find(value, at + 1)) {
      if (value.empty() && at > from && cut_at(line, at) != Cut::clean) continue;
      borders_[2 * slot + 1] = at;
      borders_[2 * slot + 2] = at + value.size();
      place(slot + 1);
    }
  }
  // NOLINTEND(misc-no-recursion)

  const Alignment& alignment_;
  const Borders& own_;
  const LinePair& pair_;
  bool widens_;
  /// For each kept segment, its number among those, and the text that it stands for.
  std::vector<std::size_t> slots_;
  std::vector<std::optional<std::string_view>> values_;
  Borders borders_;
  int steps_left_ = most_steps;
};

/// The same outputs for another pair, whose line has something where this one's has nothing, as
/// `415 555` has beside `415555`.
std::optional<Alignment> carried_over(const Plan& plan, const LinePair& pair) {
  const Equation equation(plan.alignment, plan.borders, pair, true);
  if (equation.ways.empty()) return std::nullopt;
  const Borders& way = equation.ways.front();
  std::vector<Stretch> stretches;
  std::size_t at = way.front();
  for (const Alignment::Output& output : plan.alignment.outputs) {
    Stretch& stretch = stretches.emplace_back(Stretch{at, output.text.size()});
    if (output.segment) {
      const auto earlier = std::span(plan.alignment.segments).first(*output.segment);
      const auto slot = std::ranges::count_if(earlier, &Alignment::Segment::is_kept);
      stretch.from = way[2 * slot + 1];
      stretch.size = way[2 * slot + 2] - stretch.from;
      if (stretch.size == 0) return std::nullopt;
    }
    at += stretch.size;
  }
  Alignment alignment = alignment_of(pair, std::move(stretches), way.front(), way.back(),
                                     plan.alignment.cost_of_stretches);
  alignment.is_whole = alignment.is_carried_over = true;
  return alignment;
}

class Planner {
 public:
  Planner(std::span<const LinePair> edits, std::size_t shown, const ByFeature& prices)
      : edits_(edits), shown_(shown), prices_(prices) {}

  std::vector<Plan> all(bool case_changes) && {
    for (std::size_t edit = 0; edit < std::min(shown_, most_aligned_edits); ++edit) {
      const std::size_t first = drafts_.size();
      for (Alignment& alignment : align(edits_[edit], edits_, case_changes))
        drafts_.push_back(draft(std::move(alignment), edit));
      keep_cheapest(drafts_, first, most_alignments);
    }
    // Settling one may add another.
    for (std::size_t settled = 0; settled < drafts_.size();) settle(drafts_[settled++]);
    keep_cheapest(plans_, 0, most_plans);
    return std::move(plans_);
  }

 private:
  [[nodiscard]] Plan draft(Alignment alignment, std::size_t edit) const {
    Account account(prices_);
    alignment.charge(account);
    Borders borders = borders_of(alignment);
    return {std::move(alignment), edit, std::move(borders), {}, {}, account.total()};
  }

  static void keep_cheapest(std::vector<Plan>& plans, std::size_t first, std::size_t most) {
    std::ranges::stable_sort(std::span(plans).subspan(first), {}, &Plan::cost);
    // A reading of part of an edit is cheap, but may explain nothing. One that only types is dear,
    // but may be the only one that does.
    std::size_t count = first;
    std::size_t parts = 0;
    for (std::size_t i = first; i < plans.size(); ++i) {
      if (!plans[i].alignment.is_whole && ++parts > most / 3) continue;
      if (count < first + most || plans[i].borders.size() == 2) std::swap(plans[count++], plans[i]);
    }
    plans.resize(count);
  }

  void settle(Plan plan) {
    plan.ways.resize(edits_.size());
    std::vector<std::size_t> may_be_freed;
    for (std::size_t i = 0; i < edits_.size() && !plan.alignment.changes_case; ++i) {
      if (i == plan.edit) continue;
      Equation equation(plan.alignment, plan.borders, edits_[i], false);
      if (equation.is_unsettled()) continue;
      const bool recurs = may_recur(plan.alignment, edits_[i]);
      if (equation.ways.empty()) carry_over(plan, i);
      if (equation.ways.empty() && !recurs) return;
      if (equation.ways.empty() && i < shown_) plan.recurrence = "recurs_in_other"_f;
      if (!equation.ways.empty() && recurs) may_be_freed.push_back(i);
      plan.ways[i] = std::move(equation.ways);
    }
    if (plan.alignment.is_whole) plan.ways[plan.edit] = {plan.borders};
    add(plan);
    if (may_be_freed.empty()) return;
    for (const std::size_t i : may_be_freed) plan.ways[i].clear();
    if (may_be_freed.front() < shown_) plan.recurrence = "recurs_in_other"_f + 1;
    add(std::move(plan));
  }

  void add(Plan plan) {
    if (plan.recurrence) plan.cost += prices_[index_of(*plan.recurrence)];
    plans_.push_back(std::move(plan));
  }

  void carry_over(const Plan& plan, std::size_t edit) {
    if (edit >= shown_ || drafts_.size() > most_aligned_edits * most_alignments) return;
    std::optional<Alignment> carried = carried_over(plan, edits_[edit]);
    if (carried && std::ranges::none_of(drafts_, [&](const Plan& other) {
          return other.alignment.is_same_as(*carried);
        })) {
      drafts_.push_back(draft(std::move(*carried), edit));
    }
  }

  std::span<const LinePair> edits_;
  std::size_t shown_;
  const ByFeature& prices_;
  std::vector<Plan> drafts_;
  std::vector<Plan> plans_;
};

}  // namespace

std::vector<Plan> plans_for(std::span<const LinePair> edits, std::size_t shown,
                            const ByFeature& prices, bool case_changes) {
  return Planner(edits, shown, prices).all(case_changes);
}

}  // namespace inferex::rewriting
