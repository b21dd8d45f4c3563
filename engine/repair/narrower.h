// The work behind `add_narrowings`. A line that must not match is taken as a rule: it shows a
// character, a length, a number or a branch that the regex should never have allowed. The rule is
// put where the line uses that.
#pragma once

#include <array>

#include "engine/repair/moves.h"

namespace inferex::repair {

namespace narrowing {
constexpr float bare_dot = 2;
constexpr float anchors = 3.5F;
constexpr float separators_between = 3.2F;
constexpr float mark = 3.6F;
constexpr float leading = 3.8F;
constexpr float qualifier = 3.2F;
constexpr float calendar = 3;
constexpr float listed_word = 3.5F;
constexpr float kind = 4.4F;
constexpr float count = 4.4F;
constexpr float required = 4.6F;
constexpr float part = 5;
constexpr float condition = 6.5F;
constexpr float one_character = 8;
constexpr float less_usual = 0.8F;
/// For a rule that no example bears out.
constexpr float unsupported = 2.2F;
constexpr std::size_t most_lines_followed = 2;
constexpr std::size_t most_takes = 4;
constexpr std::size_t shortest_forbidden_word = 3;
inline constexpr auto round_counts =
    std::to_array<std::uint32_t>({8, 10, 16, 20, 30, 32, 40, 50, 64, 100, 128, 255});
}  // namespace narrowing

class Narrower {
 public:
  Narrower(Moves& moves, Alignment& line, std::span<Alignment> examples, std::size_t wrong_lines)
      : moves_(moves),
        spell_(moves.spell),
        line_(line),
        examples_(examples),
        wrong_lines_(wrong_lines) {}

  void run();

 private:
  // narrow.cpp
  [[nodiscard]] float support() const { return examples_.empty() ? narrowing::unsupported : 0; }
  [[nodiscard]] std::vector<std::u32string_view> values_of(const Site& site) const;
  void narrow_from(const Row& row, std::size_t first);
  void pair_brackets(const Site& opener);
  void narrow_optional(const Site& site, std::u32string_view text);
  void narrow_count(const Item& item, std::uint32_t size);

  // narrow_classes.cpp
  void narrow_class(const Site& site, std::u32string_view text);
  void narrow_ends(const Item& item, std::u32string_view text);

  Moves& moves_;
  const Spelling& spell_;
  Alignment& line_;
  std::span<Alignment> examples_;
  std::size_t wrong_lines_;
  /// What the examples have at the item that is being looked at.
  std::vector<std::u32string_view> values_;
  CharSet used_;
};

}  // namespace inferex::repair
