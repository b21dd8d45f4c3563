// Lays a line against a regex that may not match it, as a spelling checker lays two words side by
// side. For each gap between items it knows where in the line a faultless start can bring it, and
// what faults the rest would cost from each place. An edit helps if it bridges the two.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/repair/outline.h"
#include "engine/repair/repair.h"

namespace inferex::repair {

inline constexpr float unreachable = 1e6F;

/// Counts the steps of one request, so that the same request always stops at the same point.
class Budget {
 public:
  struct Spent {};

  explicit Budget(std::size_t steps) : left_(steps) {}
  /// Throws Spent or Cancelled.
  void spend(std::size_t steps);
  [[nodiscard]] std::size_t left() const { return left_; }

 private:
  std::size_t left_;
};

enum class CharacterKind : std::uint8_t { digit, small, capital, space, mark, other };
[[nodiscard]] CharacterKind kind_of(char32_t c);
[[nodiscard]] bool is_mark_or_space(char32_t c);
/// Whether both are of one number or one word.
[[nodiscard]] bool continues_token(char32_t before, char32_t c);

/// What is counted.
enum class Measure : std::uint8_t {
  faults,
  /// No faults are allowed, and all else is free.
  match,
  /// No faults are allowed, and each choice costs what it would in a random walk of the regex.
  surprise,
};

class Alignment {
 public:
  /// It refers to the outline and the line. Throws what the budget throws.
  Alignment(const Outline& outline, std::u32string_view line, Fit fit, Measure measure,
            Budget& budget);

  /// Of the whole line. With faults, 0 means that it matches.
  [[nodiscard]] float cost() const { return cost_; }
  [[nodiscard]] std::u32string_view line() const { return line_; }
  [[nodiscard]] Fit fit() const { return fit_; }
  /// From the gap before the row's item `index`, at each place in the line, to the end.
  [[nodiscard]] std::span<const float> rest(const Row& row, std::size_t index) const;

  /// What it costs, besides the move, to let the line pass by these items. A long line that has
  /// room for all of the regex most likely holds their text, which some other part would then
  /// swallow.
  [[nodiscard]] float price_of_bypassing(std::span<const Item> items) const;

  /// Must come before the two below.
  void find_starts();
  /// The places that a faultless start can reach at that gap.
  [[nodiscard]] std::vector<std::size_t> starts(const Row& row, std::size_t index) const;
  /// Where one more faultless turn of a group, or a faultless site, can end.
  [[nodiscard]] std::vector<std::size_t> ends(const Item& group, std::span<const std::size_t> from);
  [[nodiscard]] std::vector<std::size_t> ends(const Site& site, std::size_t from);

  /// What a class's fault costs if it takes the text with its count. 0 if it does so now.
  [[nodiscard]] static float fault_of_run(const Item& item, std::u32string_view text);

 private:
  /// What setting up a row of costs takes, in steps.
  static constexpr std::size_t overhead = 24;

  using Costs = std::vector<float>;
  using Places = std::vector<std::uint8_t>;

  Costs back(std::span<const std::size_t> branches, const Costs& after, bool records);
  Costs back(const Row& row, Costs after, bool records);
  Costs back(const Item& item, const Costs& after, bool records);
  Costs back_run(const Item& item, const Costs& after);
  Costs back_group(const Item& item, const Costs& after, bool records);
  void allow_text(Costs& costs, const Costs& after, float opening) const;
  const Costs& lookahead(const Item& item, bool records);
  [[nodiscard]] bool holds(const Node& anchor, std::size_t at) const;

  Places forward(std::span<const std::size_t> branches, const Places& before, bool records);
  Places forward(const Item& item, const Places& before, bool records);

  const Outline& outline_;
  std::u32string_view line_;
  Fit fit_;
  Measure measure_;
  Budget& budget_;
  std::size_t width_;
  float cost_ = 0;
  /// One move mends a fault in every turn of a group, so each turn pays a share.
  float share_ = 1;
  /// For each gap, a row of `width_`.
  Costs rests_;
  Places starts_;
  /// With faults, where the next character is of the same word, number or quoted text.
  Places goes_on_;
  /// The cost of a lookahead's body at each place, by its first row.
  std::vector<Costs> lookaheads_;
};

}  // namespace inferex::repair
