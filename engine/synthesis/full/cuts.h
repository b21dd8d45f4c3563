#pragma once

#include <vector>

#include "engine/synthesis/full/frontier.h"

namespace inferex::full {

/// The few ways in which one factor may advance all the lines together. A full version space has
/// an edge for every combination of lengths; these keep the search linear in the number of lines.
class Cuts {
 public:
  explicit Cuts(const Frontier& frontier);

  [[nodiscard]] std::size_t size() const { return values_.size() / rest_.size(); }
  /// What the cut takes from each line; some of it may be empty.
  [[nodiscard]] Values operator[](std::size_t index) const {
    return Values(values_).subspan(index * rest_.size(), rest_.size());
  }

 private:
  template <typename Length>
  void add(Length length_in);

  void add_runs();
  void add_parts_of_runs();
  void add_optional_leads();
  void add_optional_units();
  void add_up_to_separators();
  void add_free_text();
  void add_up_to_shared_word();
  [[nodiscard]] bool may_start_free_text() const;

  const Frontier& frontier_;
  Values rest_;
  std::vector<Value> values_;
};

}  // namespace inferex::full
