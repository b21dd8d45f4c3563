// Prices what a substitution does to the neighbours: the lines that it misses, though they are
// like the edited ones, and those that it changes in another way than the user did.
#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/rewrite/neighbours.h"
#include "engine/rewrite/traits.h"

namespace inferex::rewriting {

class Judge {
 public:
  using Set = Neighbours::Set;

  explicit Judge(const Neighbours& neighbours);

  /// For changing no lines but these. Fewer never cost less.
  void charge_for_misses(const Set& changed, Account& account) const;

  /// Runs it on the lines that it may match, and charges for its misses too. The result is equal
  /// for substitutions that give the same lines.
  std::uint64_t charge(const Substitution& substitution, const Set& matched, bool names_word,
                       Account& account);

  /// The lines that the user passed over as they were.
  [[nodiscard]] const Set& passed_unchanged() const { return passed_unchanged_; }

 private:
  static constexpr Feature first_miss = "missed_line"_f;

  void compare_lines(const LinePair& edit);
  void note(Feature miss, std::size_t line, bool holds);
  Traits traits_of(const LinePair& pair);
  [[nodiscard]] std::uint64_t oddities_of(std::size_t index, const Traits& traits,
                                          std::span<const Traits> edits) const;

  const Neighbours& neighbours_;
  /// For each kind of miss, the lines that it may be paid for.
  std::array<Set, rows_between(first_miss, "missed_after_word"_f)> likes_;
  /// They look as if they had been edited already.
  Set done_;
  Set passed_unchanged_;
  std::vector<LinePair> edits_;
  std::vector<Traits> edit_traits_;
  /// Of the changes that the user took back.
  std::vector<Traits> refused_;
  /// By the hash of a line and its result.
  tsl::robin_map<std::uint64_t, std::size_t> known_;
  std::vector<Traits> traits_;
  std::string out_;
};

}  // namespace inferex::rewriting
