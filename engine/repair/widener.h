// The work behind `add_widenings`. It visits each gap that a line can reach without a fault, and
// finds the text that the items from there would have to take.
#pragma once

#include <algorithm>
#include <functional>

#include "engine/repair/moves.h"

namespace inferex::repair {

namespace widening {
constexpr float usual_count = 3;
constexpr float other_count = 3.8F;
constexpr float rare_count = 5.5F;
constexpr float optional_mark = 2.6F;
constexpr float optional_part = 3.3F;
constexpr float each_optional_item = 0.15F;
/// For each end of a part that is not where one field meets another.
constexpr float odd_cut = 1.5F;
constexpr float loose_end = 4;
/// The part is not missing from the line: a `.*` beside it has swallowed its text.
constexpr float swallowed = 7;
/// For each group after the first that a line would leave empty.
constexpr float bypassed_capture = 1.5F;
constexpr float split = 3.2F;
constexpr float each_further_split = 0.6F;
constexpr std::size_t shortest_split = 4;
constexpr float insertion = 3.2F;
constexpr float list = 4;
/// Beside a part that takes any word, one word is only an example.
constexpr float accidental_word = 4;
constexpr float branch = 3.6F;
constexpr float placeholder = 3;
constexpr float word_in_list = 3;
constexpr float dropped_rule = 5;
constexpr float dropped_assertion = 6;
constexpr float regrouping = 2.5F;
/// A fault is followed up only if the whole line could then cost at most this much more than the
/// best.
constexpr float slack = 3;
constexpr float slack_for_each_nat = 0.2F;
constexpr std::size_t most_takes = 3;
constexpr std::ptrdiff_t most_starts = 12;
constexpr std::uint32_t long_year = 4;
constexpr std::uint32_t longest_halved = 6;
constexpr std::size_t most_listed_letters = 6;
constexpr std::size_t longest_site = 24;
/// How far past its count a group is tried.
constexpr std::uint32_t most_extra_turns = 8;
}  // namespace widening

/// Text that a site would have to take.
struct Take {
  std::u32string_view text;
  float rest = 0;
  float estimate = 0;
};

class Widener {
 public:
  Widener(Moves& moves, Alignment& line)
      : moves_(moves), spell_(moves.spell), line_(line), text_(line.line()) {}

  void run();

 private:
  /// The few best texts for the site. `price` is given each with its start, and returns 0 to pass.
  template <class Price>
  std::vector<Take> takes(const Site& site, Price price) const {
    const std::span rest = line_.rest(*site.row, site.end);
    std::vector<Take> best;
    for (std::size_t end = starts_.front(); end < rest.size(); ++end) {
      if (!helps(rest[end], widening::optional_mark)) continue;
      // Where a run before it could end anywhere, the nearest starts tell the most.
      const auto nearest = std::ranges::upper_bound(starts_, end);
      for (auto start = nearest;
           start != starts_.begin() && nearest - start < widening::most_starts;) {
        --start;
        const std::u32string_view text = text_.substr(*start, end - *start);
        const float cost = price(text, *start);
        if (cost > 0 && helps(rest[end], cost)) best.push_back({text, rest[end], rest[end] + cost});
      }
    }
    std::ranges::stable_sort(best, {}, &Take::estimate);
    if (best.size() > widening::most_takes) best.resize(widening::most_takes);
    return best;
  }

  // widen.cpp
  [[nodiscard]] bool helps(float rest, float price) const;
  [[nodiscard]] bool splits_token(std::size_t at) const;
  [[nodiscard]] std::size_t start_of(const Take& take) const;
  [[nodiscard]] std::size_t best_start(const Site& site) const;
  void mend_from(const Row& row, std::size_t first);
  [[nodiscard]] static int cut_at(const Row& row, std::size_t gap);
  void drop_assertion(const Site& site);
  void drop_forbidden(const Row& row);
  void regroup(const Row& row);

  // counts.cpp
  void mend_run(const Site& site);
  void split_run(const Site& site);
  [[nodiscard]] std::string optional_separator(char32_t mark) const;
  void mend_turns(const Site& site);
  void recount(const Site& site, std::uint32_t count);
  [[nodiscard]] static bool is_point(const Site& mark);
  [[nodiscard]] bool holds_fields_apart(const Site& mark) const;
  [[nodiscard]] bool is_swallowed(const Site& site) const;
  void skip(const Site& site);

  // numerals.cpp
  struct Numeral;
  /// Calls `offer` for the best whole tokens that the site would have to take, and that pass the
  /// test.
  template <class Test>
  void where_taken(const Site& site, Test test, const std::function<void(const Take&)>& offer);
  void mend_numeral(const Row& row, std::size_t first);
  void allow_zeros(const Site& integer);
  void allow_ungrouped(const Site& integer);
  void allow_power_of_ten(const Numeral& numeral);
  void allow_exponent(const Numeral& numeral);
  void allow_bare_point(const Numeral& numeral);
  void free_constant(const Row& row, std::size_t first);

  // new_parts.cpp
  [[nodiscard]] float price_of_cuts(std::u32string_view text, std::size_t start) const;
  [[nodiscard]] float price_of_text(std::u32string_view text, std::size_t start) const;
  [[nodiscard]] bool takes_words(const Item& item, bool at_start) const;
  [[nodiscard]] bool borders_words(const Site& site) const;
  [[nodiscard]] float price_of_place(const Site& gap, const Take& take) const;
  [[nodiscard]] float price_of_manner(const Site& site, const Take& take,
                                      const Generalised& way) const;
  void insert(const Site& gap);
  void fill_brackets(const Site& gap, const Take& take);
  void repeat_row(const Row& row);
  void continue_list(const Site& gap, const Take& take);
  [[nodiscard]] bool is_word_list(std::span<const std::size_t> branches) const;
  void branch(const Site& site);
  void fill_placeholder(const Site& site);
  void copy_branch(const Site& group, const Take& take);

  Moves& moves_;
  const Spelling& spell_;
  Alignment& line_;
  std::u32string_view text_;
  /// Where the line can be, with no fault, at the gap that is being looked at.
  std::vector<std::size_t> starts_;
};

}  // namespace inferex::repair
