// Costs in nats, as sums of fitted weights. tables.inc lists the tables and weights.inc their
// cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/traits.h"

namespace inferex::full {

template <unsigned Size>
struct Upto {
  static constexpr unsigned count = Size;
};
using Width = Upto<width_buckets>;
/// 0 where all lines end; else 1 more than the characters with which they all go on, up to 4.
using Sequel = Upto<6>;
using FormatIndex = Upto<80>;

enum class Table : std::uint8_t {
#define TABLE(name, ...) name,
#include "engine/model/tables.inc"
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
#include "engine/model/tables.inc"
#undef TABLE
  };
  for (std::size_t i = 1; i < layouts.size(); ++i) layouts[i].offset = layouts[i - 1].end();
  return layouts;
}();

inline constexpr std::size_t cell_count = table_layouts.back().end();

/// One weight. An index past the end of its axis stands for the last one.
struct Cell {
  template <typename A = int, typename B = int, typename C = int>
  [[gnu::always_inline]] constexpr Cell(Table table, A a = {}, B b = {}, C c = {}) {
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

/// For the trainer, the terms of every price, as a tree in which sums share their parts.
class Ledger {
 public:
  using Entry = std::uint32_t;
  static constexpr Entry no_terms = 0;

  Entry append(Entry sum, Term term);
  Entry append_all(Entry sum, Entry more);
  void collect(Entry sum, std::vector<Term>& terms) const;

 private:
  struct Link {
    Entry previous;
    Entry more;  // no_terms if this link adds a term instead
    Term term;
  };
  std::vector<Link> links_{Link{}};
};

/// A sum of weights. With a ledger, it remembers its terms.
class Price {
 public:
  Price() = default;
  Price(const float* weights, Ledger* ledger) : weights_(weights), ledger_(ledger) {}

  [[gnu::always_inline]] Price& add(Cell cell, float times = 1) {
    return add_term({cell.index, times});
  }
  [[gnu::always_inline]] Price& add_term(Term term) {
    total_ += weights_[term.cell] * term.times;
    if (ledger_ != nullptr) last_ = ledger_->append(last_, term);
    return *this;
  }
  Price& add_sum(float total, Ledger::Entry terms) {
    total_ += total;
    if (ledger_ != nullptr) last_ = ledger_->append_all(last_, terms);
    return *this;
  }
  Price& add_price(const Price& other) { return add_sum(other.total_, other.last_); }

  [[nodiscard]] float total() const { return total_; }
  [[nodiscard]] Ledger::Entry terms() const { return last_; }

 private:
  const float* weights_ = nullptr;
  Ledger* ledger_ = nullptr;
  float total_ = 0;
  Ledger::Entry last_ = Ledger::no_terms;
};

}  // namespace inferex::full
