#pragma once

#include <utility>

#include "engine/model/column.h"
#include "engine/model/workspace.h"
#include "engine/search/lattice.h"

namespace inferex::full {

/// A node of the version space, as the grammar sees it.
struct Frontier {
  Workspace& workspace;
  /// What is left of each line.
  Values rest;
  /// How deep in groups and lists this search is.
  unsigned depth = 0;
  /// What no class may hold: the separators of the lists round this search.
  Atoms forbidden = atom::none;
  /// An option that costs this much more than a rival is not worth an edge.
  float tolerance = 0;
  bool at_start = false;
  /// The lines have all just passed the same separator, or all stand at the end of a token.
  bool in_step = false;
  Atoms first_atoms = atom::none;
  Atoms in_every_rest = atom::none;
  /// The length of the text with which all lines go on, up to a cap.
  Position shared = 0;
  Alignment alignment{};
  /// In some line the current field looks hexadecimal.
  bool among_hex = false;
};

/// Takes the factors that describe one column, as edges to the node where it ends.
class Offers {
 public:
  Offers(const Frontier& frontier, const Column& column, Lattice& lattice, NodeId from, NodeId to)
      : frontier(frontier), column(column), lattice_(lattice), from_(from), to_(to) {}

  /// What every factor pays for ending where the column ends, and for being optional.
  [[nodiscard]] Price base_price(bool literal = false) const {
    Price price = frontier.workspace.new_price();
    if (!ends_search()) {
      price.add({Table::arrival, column.boundary, column.agreement, literal});
      if (column.boundary != Boundary::field)
        price.add({Table::arrival_by_sequel, column.boundary, column.sequel, literal});
      if (column.boundary != Boundary::field && !literal) {
        price.add({Table::arrival_by_content, column.boundary, column.broad(), column.evidence});
      }
    }
    if (column.optional()) {
      price.add({Table::optional_by_share, column.share(), column.broad()});
      if (column.parts_ways) price.add({Table::optional_parts_ways});
      price.add({Table::optional_by_agreement, column.agreement, column.broad()});
    }
    return price;
  }

  /// Adds the likelihood's charge for the characters that a factor leaves open.
  void add_open_chars(Price& price) const {
    const std::array counts{column.digit_count, column.letter_count, column.blank_count,
                            column.other_count};
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
      if (counts[kind] > 0) price.add({Table::open_chars, kind}, weighed(counts[kind]));
    }
  }

  [[nodiscard]] float weighed(std::uint32_t chars) const {
    return frontier.workspace.value_weight() * static_cast<float>(chars);
  }

  [[nodiscard]] bool ends_search() const { return to_ == lattice_.goal(); }
  [[nodiscard]] bool takes_all() const { return frontier.at_start && ends_search(); }

  void add(Shape shape, Atoms reach, const Price& price) const {
    const FactorId id = frontier.workspace.add(std::move(shape), column.optional(), reach, price);
    lattice_.add_edge(from_, {to_, id, price.total()});
  }

  const Frontier& frontier;
  const Column& column;

 private:
  Lattice& lattice_;
  NodeId from_;
  NodeId to_;
};

}  // namespace inferex::full
