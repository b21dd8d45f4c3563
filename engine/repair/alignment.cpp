#include "engine/repair/alignment.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/text/cancellation.h"

namespace inferex::repair {
namespace {

/// Rough prices of the moves that would mend each fault. They only steer the search.
namespace fault {
constexpr float count = 3.2F;
constexpr float other_case = 2.4F;
constexpr float kindred_character = 3.2F;
constexpr float foreign_character = 6;
/// For each character that a class lacks, or that passes its count.
constexpr float each_character = 0.15F;
constexpr float skip = 3;
/// Any line gets through that way, so it is seldom the fault.
constexpr float skip_before_wildcard = 6;
constexpr float each_skipped = 0.5F;
constexpr float skipped_capture = 1.5F;
constexpr float each_bypassed_character = 0.6F;
constexpr std::uint32_t long_line = 24;
constexpr float insertion = 3.5F;
constexpr float branch = 4;
constexpr float each_token = 1;
constexpr float assertion = 6;
constexpr std::uint32_t most_sharing_turns = 4;
}  // namespace fault

/// A random walk leaves an open repeat with about this chance at each turn.
constexpr float leaving_chance = 0.15F;
constexpr float printable_characters = 95;

bool is_letter_kind(CharacterKind kind) {
  return kind == CharacterKind::small || kind == CharacterKind::capital ||
         kind == CharacterKind::other;
}

/// What it costs a class to take on the character: less if it has others of the kind. One move
/// gives all classes the other case, so they share its price.
float price_of_taking(const Node& atom, char32_t c, std::size_t cased_classes) {
  static const CharSet marks = chars::ascii() - chars::letter() - chars::digit();
  const CharacterKind kind = kind_of(c);
  const CharSet& kin = kind == CharacterKind::digit ? chars::digit()
                       : is_letter_kind(kind)       ? chars::letter()
                                                    : marks;
  if (&kin == &chars::letter() && c <= 'z' && atom.members.contains(c ^ 0x20))
    return fault::other_case /
           static_cast<float>(atom.kind == source::Kind::bracket ? cased_classes : 1);
  if (!atom.members.intersects(kin)) return fault::foreign_character;
  // One letter of a word is seldom swapped.
  const bool is_other_letter = atom.kind == source::Kind::character && is_letter_kind(kind);
  return is_other_letter ? fault::foreign_character : fault::kindred_character;
}

float surprise_of_count(Bounds counts) {
  return counts.max == Regex::unbounded ? -std::log(leaving_chance)
                                        : std::log(static_cast<float>(counts.max - counts.min) + 1);
}

void keep_least(std::span<float> costs, std::span<const float> others, float extra = 0) {
  for (std::size_t at = 0; at < costs.size(); ++at)
    costs[at] = std::min(costs[at], others[at] + extra);
}

}  // namespace

void Budget::spend(std::size_t steps) {
  CancellationScope::poll();
  if (steps > left_) {
    left_ = 0;
    throw Spent{};
  }
  left_ -= steps;
}

CharacterKind kind_of(char32_t c) {
  using enum CharacterKind;
  if (c >= '0' && c <= '9') return digit;
  if (c >= 'a' && c <= 'z') return small;
  if (c >= 'A' && c <= 'Z') return capital;
  if (c == ' ' || c == '\t') return space;
  return c > '~' && (chars::unicode_letter().contains(c) || chars::unicode_mark().contains(c))
             ? other
             : mark;
}

bool is_mark_or_space(char32_t c) {
  return kind_of(c) == CharacterKind::mark || kind_of(c) == CharacterKind::space;
}

bool continues_token(char32_t before, char32_t c) {
  const CharacterKind a = kind_of(before);
  const CharacterKind b = kind_of(c);
  return (a == b && a != CharacterKind::mark) || (is_letter_kind(a) && is_letter_kind(b));
}

Alignment::Alignment(const Outline& outline, std::u32string_view line, Fit fit, Measure measure,
                     Budget& budget)
    : outline_(outline),
      line_(line),
      fit_(fit),
      measure_(measure),
      budget_(budget),
      width_(line.size() + 1),
      lookaheads_(outline.rows.size()) {
  budget.spend(outline.gap_count * width_);
  rests_.assign(outline.gap_count * width_, unreachable);
  bool is_quoted = false;
  for (std::size_t at = 0; measure == Measure::faults && at < line.size(); ++at) {
    is_quoted = is_quoted != (line[at] == '"');
    goes_on_.push_back(
        at + 1 < line.size() && (is_quoted || continues_token(line[at], line[at + 1])) ? 1 : 0);
  }
  // Text outside a match is as surprising as text can be.
  const float outside = measure == Measure::surprise ? std::log(printable_characters) : 0;
  Costs after(width_, unreachable);
  for (std::size_t at = fit == Fit::whole ? line.size() : 0; at < width_; ++at)
    after[at] = outside * static_cast<float>(line.size() - at);
  const Costs costs = back(outline.branches, after, true);
  cost_ = costs[0];
  for (std::size_t at = 0; fit == Fit::anywhere && at < width_; ++at)
    cost_ = std::min(cost_, costs[at] + (outside * static_cast<float>(at)));
}

std::span<const float> Alignment::rest(const Row& row, std::size_t index) const {
  return std::span(rests_).subspan((row.first_gap + index) * width_, width_);
}

float Alignment::price_of_bypassing(std::span<const Item> items) const {
  if (line_.size() < std::max(outline_.least_width, fault::long_line)) return 0;
  float width = 0;
  for (const Item& item : items) width += static_cast<float>(item.least_width);
  return fault::each_bypassed_character * width;
}

float Alignment::fault_of_run(const Item& item, std::u32string_view text) {
  float worst = 0;
  float each = 0;
  for (const char32_t c : text) {
    if (item.atom->members.contains(c)) continue;
    worst = std::max(worst, price_of_taking(*item.atom, c, 1));
    each += fault::each_character;
  }
  const bool fits = text.size() >= item.counts.min && text.size() <= item.counts.max;
  return worst + each + (fits ? 0 : fault::count);
}

Alignment::Costs Alignment::back(std::span<const std::size_t> branches, const Costs& after,
                                 bool records) {
  Costs costs = back(outline_.rows[branches[0]], after, records);
  for (const std::size_t branch : branches.subspan(1))
    keep_least(costs, back(outline_.rows[branch], after, records));
  if (measure_ == Measure::surprise) {
    for (float& cost : costs) cost += std::log(static_cast<float>(branches.size()));
  } else if (measure_ == Measure::faults && branches.size() > 1) {
    allow_text(costs, after, fault::branch);
  }
  return costs;
}

Alignment::Costs Alignment::back(const Row& row, Costs after, bool records) {
  const bool has_faults = measure_ == Measure::faults;
  // The cost from here if some items are left out, without the price of starting to do so.
  Costs skipping(has_faults ? width_ : 0, unreachable);
  float skip = fault::skip;
  for (std::size_t gap = row.items.size() + 1; gap-- > 0;) {
    budget_.spend(width_ + overhead);
    if (gap < row.items.size()) {
      const Item& item = row.items[gap];
      Costs before = back(item, after, records);
      if (has_faults && item.takes_text()) {
        const float bypassing = price_of_bypassing({&item, 1});
        for (std::size_t at = 0; at < width_; ++at) {
          skipping[at] = std::min(skipping[at], after[at]) +
                         (item.captures ? fault::skipped_capture : fault::each_skipped) + bypassing;
          before[at] = std::min(before[at], skipping[at] + (share_ * skip));
        }
      }
      after = std::move(before);
      if (item.takes_anything) skip = fault::skip_before_wildcard;
    }
    if (has_faults) allow_text(after, after, fault::insertion);
    if (records)
      keep_least(std::span(rests_).subspan((row.first_gap + gap) * width_, width_), after);
  }
  return after;
}

/// The two may be one.
void Alignment::allow_text(Costs& costs, const Costs& after, float opening) const {
  float taking = unreachable;  // From inside the text
  float next = after.back();
  for (std::size_t at = line_.size(); at-- > 0;) {
    const bool goes_on = goes_on_[at] != 0;
    // Text seldom ends inside a number or a word.
    taking = std::min(next + (goes_on ? fault::each_token : 0),
                      taking + (goes_on ? 0 : fault::each_token));
    next = after[at];
    costs[at] = std::min(costs[at], opening + fault::each_token + taking);
  }
}

Alignment::Costs Alignment::back(const Item& item, const Costs& after, bool records) {
  if (item.shape == Shape::characters) return back_run(item, after);
  if (item.shape == Shape::group) return back_group(item, after, records);
  if (item.shape == Shape::reference) return back_group(item, after, false);
  Costs costs = after;
  if (item.shape == Shape::opaque) {
    for (std::size_t at = line_.size(); at-- > 0;) costs[at] = std::min(costs[at], costs[at + 1]);
  }
  if (item.shape == Shape::opaque || item.shape == Shape::silent || item.counts.min == 0)
    return costs;
  const float failing = measure_ == Measure::faults ? fault::assertion : unreachable;
  const Costs& body = item.shape == Shape::anchor ? after : lookahead(item, records);
  for (std::size_t at = 0; at < width_; ++at) {
    if (item.shape == Shape::ahead) {
      costs[at] += std::min(body[at], failing);
    } else if (item.shape == Shape::anchor ? !holds(*item.atom, at) : body[at] == 0) {
      costs[at] += item.shape == Shape::anchor && item.atom->anchor < source::Anchor::boundary
                       ? 2 * failing
                       : failing;
    }
  }
  return costs;
}

const Alignment::Costs& Alignment::lookahead(const Item& item, bool records) {
  const std::size_t key = item.branches[0];
  if (lookaheads_[key].empty()) {
    const bool keeps_measure = measure_ == Measure::faults && item.shape == Shape::ahead;
    const Measure outer = std::exchange(measure_, keeps_measure ? measure_ : Measure::match);
    lookaheads_[key] = back(item.branches, Costs(width_, 0), records);
    measure_ = outer;
  }
  return lookaheads_[key];
}

Alignment::Costs Alignment::back_run(const Item& item, const Costs& after) {
  const auto [least, most] = item.counts;
  const bool has_faults = measure_ == Measure::faults;
  const bool is_open = most == Regex::unbounded;
  const std::size_t counted = std::min<std::size_t>(is_open ? least : most, line_.size());
  budget_.spend(width_ * (counted + 3));
  float each = 0;
  float choice = 0;
  if (measure_ == Measure::surprise) {
    static const CharSet printable = CharSet::range(' ', '~');
    each =
        item.is_character()
            ? 0
            : std::log(std::max(1.0F, static_cast<float>((item.atom->members & printable).size())));
    choice = surprise_of_count(item.counts);
  }
  const float miscount = has_faults ? share_ * fault::count : unreachable;
  // For each place: the price of its character, and the cost of going on past the counted ones,
  // with members only and with others too.
  Costs table(3 * width_);
  const std::span price = std::span(table).first(width_);
  const std::span clean = std::span(table).subspan(width_, width_);
  const std::span mixed = std::span(table).last(width_);
  clean.back() = mixed.back() = after.back();
  const float surplus = is_open ? each : fault::each_character;
  for (std::size_t at = line_.size(); at-- > 0;) {
    const bool is_member = item.atom->members.contains(line_[at]);
    price[at] = is_member ? 0
                : has_faults
                    ? share_ * price_of_taking(*item.atom, line_[at], outline_.cased_classes)
                    : unreachable;
    // An open run pays for each new token that it should not take, or it would take any line.
    const float again =
        price[at] < share_ * fault::foreign_character ? fault::each_character : fault::each_token;
    mixed[at] = std::min(after[at], mixed[at + 1] + surplus + (is_member ? 0 : again));
    clean[at] =
        std::min(after[at], surplus + (is_member ? clean[at + 1] : price[at] + mixed[at + 1]));
  }
  Costs costs(width_, unreachable);
  for (std::size_t start = 0; start < width_; ++start) {
    float best = unreachable;
    float worst = 0;
    float sum = 0;
    for (std::size_t count = 0, at = start; worst < unreachable; ++count, ++at) {
      best = std::min(best, worst + sum + after[at] + (count < least ? miscount : 0));
      if (count == counted && count >= least) {
        best = std::min(
            best, sum + (is_open ? 0 : miscount) + (worst > 0 ? worst + mixed[at] : clean[at]));
      }
      if (count == counted || at == line_.size()) break;
      worst = std::max(worst, price[at]);
      sum += price[at] > 0 ? fault::each_character : each;
    }
    costs[start] = best + choice;
  }
  return costs;
}

Alignment::Costs Alignment::back_group(const Item& item, const Costs& after, bool records) {
  const auto [least, most] = item.counts;
  if (least == 1 && most == 1) return back(item.branches, after, records);
  const bool has_faults = measure_ == Measure::faults;
  // With faults, a group that repeats may take a turn too many, and then more.
  const std::size_t most_turns = std::size_t{most} + (has_faults && most > 1 ? 2 : 0);
  Costs costs(width_, unreachable);
  Costs turn = after;
  for (std::size_t turns = 0;; ++turns) {
    const bool fits = turns >= least && turns <= most;
    if (fits || has_faults) keep_least(costs, turn, fits ? 0 : fault::count);
    if (turns == most_turns) break;
    const float outer = std::exchange(
        share_, share_ / static_cast<float>(std::clamp(least, 1U, fault::most_sharing_turns)));
    Costs earlier = back(item.branches, turn, records);
    share_ = outer;
    // Once a turn betters nothing, no later one can.
    if (turns >= least && std::ranges::equal(earlier, costs, std::greater_equal<>())) break;
    if (turns > line_.size() && earlier == turn) {
      keep_least(costs, turn);
      break;
    }
    turn = std::move(earlier);
  }
  if (measure_ == Measure::surprise) {
    for (float& cost : costs) cost += surprise_of_count(item.counts);
  }
  return costs;
}

bool Alignment::holds(const Node& anchor, std::size_t at) const {
  using enum source::Anchor;
  const bool is_before = at > 0 && anchor.members.contains(line_[at - 1]);
  const bool is_after = at < line_.size() && anchor.members.contains(line_[at]);
  switch (anchor.anchor) {
    case start:
    case search_start:
      return at == 0;
    case end:
      return at == line_.size();
    case last_break:
      return at == line_.size() || (is_after && at + 1 == line_.size());
    case line_start:
      return at == 0 || is_before;
    case line_end:
      return at == line_.size() || is_after;
    case boundary:
      return is_before != is_after;
    case not_boundary:
      return is_before == is_after;
    case word_start:
      return !is_before && is_after;
    case word_end:
      return is_before && !is_after;
  }
  return false;
}

}  // namespace inferex::repair
