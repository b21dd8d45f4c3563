#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/model/columns/column.h"

namespace inferex::model {

/// The samples as atoms, and what holds of them as a whole. Every Value points into it.
class Samples {
 public:
  explicit Samples(std::span<const std::u32string> lines);
  Samples(const Samples&) = delete;
  Samples& operator=(const Samples&) = delete;

  [[nodiscard]] Values values() const { return values_; }
  [[nodiscard]] std::size_t offset_of(const Value& value) const {
    return static_cast<std::size_t>(value.chars - chars_.data());
  }
  /// The innermost bracket or quote that is open where the value starts.
  [[nodiscard]] Atoms enclosure_of(const Value& value) const {
    return enclosures_[offset_of(value)];
  }

  /// How many of a table's separators the value holds. Those in quotes or brackets do not count.
  [[nodiscard]] Position cell_ends_in(const Value& value) const;
  /// How many of the column's values repeat another, in lines that are no echo.
  [[nodiscard]] std::uint32_t repeats_in(const Column& column) const {
    return column.present - column.distinct - std::min(echoes, column.present - column.distinct);
  }
  [[nodiscard]] bool is_cell(const Column& column) const {
    return cell_separator != atom::none &&
           within(column.first_present().before() | column.next_atoms, cell_separator);
  }
  /// Where the value's first cell ends.
  [[nodiscard]] Position cell_end(const Value& value) const;

  /// Lines of several fields, rather than short values. The grammar cuts them less finely.
  bool are_long = false;
  /// Some line has two blanks in a row.
  bool have_padding = false;
  /// Every line has a gap, as columns that blanks line up do.
  bool are_aligned = false;
  /// The lines have as many letters and digits, which only some of them part into groups, as in
  /// `12-34-56` and `123456`.
  bool are_regrouped = false;
  /// Every line closes the brackets and quotes that it opens.
  bool are_balanced = false;
  Atoms atoms = atom::none;
  /// Those of which every line has the same number, as the rows of a table have.
  Atoms record_separators = atom::none;
  /// What parts the cells, if the lines are the rows of a table such as a CSV file.
  Atoms cell_separator = atom::none;
  /// The lines that are another with one field changed, as the answers to questions are, in a
  /// selection that varies more. What they repeat is no evidence.
  std::uint32_t echoes = 0;
  /// What one line counts for as evidence. Neighbouring lines are far from independent, so n of
  /// them count as 1 + ln(n) / 2.
  float weight = 1;

 private:
  void append(const std::u32string& line);
  [[nodiscard]] bool ends_cell(const Value& value, Position at) const;
  [[nodiscard]] bool are_rows() const;

  std::u32string chars_;
  std::vector<Atoms> atoms_;
  std::vector<Atoms> enclosures_;
  std::vector<Value> values_;
};

}  // namespace inferex::model
