// Runs a regex over many short lines at once. Each place in them is one bit, so a class or a count
// takes a few machine words' work. The trainer spends most of its time here.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::train_costs {

class Lanes {
 public:
  using Places = std::vector<std::uint64_t>;

  /// Each line is of one of two kinds, which are counted apart.
  void add(std::u32string_view line, bool kind);

  [[nodiscard]] const Places& starts() const { return starts_; }
  /// Where a match from one of the places can end. With `&` or `~`, a line must have one place.
  [[nodiscard]] Places after(const Regex& regex, Places places);
  /// How many lines of the kind have a place at their end.
  [[nodiscard]] std::size_t count_ended(const Places& places, bool kind) const;
  /// Adds every later place in the same line, up to its end.
  [[nodiscard]] Places at_ends(Places places) const;

 private:
  template <typename Holds>
  const Places& mask_of(std::uint64_t key, Holds holds);
  const Places& mask_of(const Regex& set);
  [[nodiscard]] Places after_repeat(const Regex& repeat, Places places);

  std::u32string text_;
  Places starts_;
  std::array<Places, 2> ends_;
  Places inside_;
  tsl::robin_map<std::uint64_t, Places> masks_;
};

}  // namespace inferex::train_costs
