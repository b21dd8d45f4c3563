#pragma once

#include <vector>

#include "engine/model/grammar/frontier.h"

namespace inferex::model {

/// The few ways in which one factor may advance all the lines together. A full version space has
/// an edge for every combination of lengths; these keep the search linear in the number of lines.
class Cuts {
 public:
  explicit Cuts(const Frontier& frontier) : frontier_(frontier), rest_(frontier.rest) {}

  /// Those after which any field may end.
  void add_fields();
  /// One more cut, unless it is known or takes nothing.
  template <typename Length>
  void add(Length length_in);

  [[nodiscard]] std::size_t size() const { return count_; }
  /// How much the cut takes from each line; from some, perhaps nothing.
  [[nodiscard]] Positions operator[](std::size_t index) const {
    return Positions(lengths_).subspan(index * rest_.size(), rest_.size());
  }

 private:
  /// Only if every line holds the text.
  bool add_up_to(std::u32string_view text);

  void add_runs();
  void add_parts_of_runs();
  void add_groups_of_digits();
  void add_optional_leads();
  void add_optional_units();
  void add_up_to_separators();
  void add_enclosed();
  void add_free_text();
  void add_up_to_shared_end();
  void add_up_to_shared_word();
  void add_optional_fields();
  [[nodiscard]] bool may_start_free_text() const;

  const Frontier& frontier_;
  Values rest_;
  std::vector<Position> lengths_;
  std::size_t count_ = 0;
};

template <typename Length>
void Cuts::add(Length length_in) {
  const std::size_t width = rest_.size();
  const std::size_t start = count_ * width;
  if (lengths_.size() < start + width) lengths_.resize(2 * (start + width));
  Position* const added = &lengths_[start];
  Position total = 0;
  for (std::size_t i = 0; i < width; ++i) total += added[i] = length_in(rest_[i]);
  if (total == 0) return;
  for (const Position* earlier = lengths_.data(); earlier != added; earlier += width) {
    if (std::equal(added, added + width, earlier)) return;
  }
  ++count_;
}

}  // namespace inferex::model
