// Costs in nats, as sums of fitted weights. tables.inc lists the tables and weights.inc their
// cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/synthesis/full/traits.h"

namespace inferex::full {

template <unsigned Size>
struct Upto {
  static constexpr unsigned count = Size;
};
using Width = Upto<width_buckets>;
using FormatIndex = Upto<72>;

enum class Table : std::uint8_t {
#define TABLE(name, ...) name,
#include "engine/synthesis/full/tables.inc"
#undef TABLE
};

struct TableLayout {
  std::array<std::uint32_t, 3> sizes;
  std::uint32_t offset = 0;

  [[nodiscard]] constexpr std::uint32_t end() const {
    return offset + sizes[0] * sizes[1] * sizes[2];
  }
};

inline constexpr auto table_layouts = [] {
  std::array layouts{
#define TABLE(name, A, B, C) \
  TableLayout{{std::uint32_t(A::count), std::uint32_t(B::count), std::uint32_t(C::count)}},
#include "engine/synthesis/full/tables.inc"
#undef TABLE
  };
  for (std::size_t i = 1; i < layouts.size(); ++i) layouts[i].offset = layouts[i - 1].end();
  return layouts;
}();

inline constexpr std::size_t cell_count = table_layouts.back().end();

/// One weight. An index past the end of its axis stands for the last one.
struct Cell {
  template <typename A = int, typename B = int, typename C = int>
  constexpr Cell(Table table, A a = {}, B b = {}, C c = {}) {
    const TableLayout& layout = table_layouts[static_cast<std::size_t>(table)];
    const auto clamped = [&](std::size_t axis, auto value) {
      const auto wanted = static_cast<std::uint32_t>(value);
      return wanted < layout.sizes[axis] ? wanted : layout.sizes[axis] - 1;
    };
    index = layout.offset + (clamped(0, a) * layout.sizes[1] + clamped(1, b)) * layout.sizes[2] +
            clamped(2, c);
  }

  std::uint32_t index = 0;
};

/// For each scope, the shared weights plus its corrections.
using Weights = std::array<std::array<float, cell_count>, static_cast<std::size_t>(Scope::count)>;

[[nodiscard]] const Weights& fitted_weights();

struct Term {
  std::uint32_t cell;
  float times;
};

/// A sum of weights that, for the trainer, can remember its terms.
class Price {
 public:
  Price(const float* weights, bool keep_terms) : weights_(weights), keep_terms_(keep_terms) {}

  Price& add(Cell cell, float times = 1) { return add_term({cell.index, times}); }
  Price& add_term(Term term) {
    total_ += weights_[term.cell] * term.times;
    if (keep_terms_) terms_.push_back(term);
    return *this;
  }
  void add_terms(double cost, std::span<const Term> terms) {
    total_ += cost;
    terms_.insert(terms_.end(), terms.begin(), terms.end());
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }

 private:
  const float* weights_;
  double total_ = 0;
  bool keep_terms_;
  std::vector<Term> terms_;
};

}  // namespace inferex::full
