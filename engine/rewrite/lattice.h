// The ways to match a line under one alignment. A node is a place in the line, and an edge is an
// atom that takes the text between two places. A pattern is a path that crosses the edited part;
// whatever it takes on either side of that is context.
#pragma once

#include <tsl/robin_map.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rewrite/neighbours.h"
#include "engine/rewrite/plans.h"

namespace inferex::rewriting {

/// The variant of an atom's features.
enum Role : std::uint8_t { context_role, kept_role, dropped_role };

struct Edge {
  using Kind = Substitution::Atom::Kind;

  /// An edge that starts or ends a pattern takes nothing. It has an assertion's kind, or is empty
  /// text.
  Kind kind = Kind::text;
  /// A lookaround may refuse several texts, which line breaks part.
  std::string_view text;
  /// An index into the classes.
  std::uint16_t members = 0;
  /// For `again`, where its text first stands in the line.
  std::uint16_t count = 0;
  bool is_open = false;
  bool is_lazy = false;
  /// Its class is all characters but a few.
  bool is_wide = false;
  /// It names a word, or a choice of them.
  bool is_word = false;
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  /// Of the features on its bill.
  std::uint8_t variant = 0;
  Bill bill;
  float cost = 0;
  /// With the least cost from its end to the end of a pattern.
  float outlook = 0;
};

/// What the lattices of one search share.
class Vocabulary {
 public:
  /// The indexes of `\w` and `.`. Class 0 has no members.
  static constexpr std::uint16_t word_class = 1;
  static constexpr std::uint16_t any_class = 2;

  Vocabulary(const Neighbours& neighbours, std::span<const LinePair> edits, Abilities abilities,
             const Weights& weights);

  /// The class's index, which is the same each time.
  std::uint16_t index_of(SimpleClass::Base base, std::string_view listed = {},
                         bool negated = false);
  const SimpleClass& operator[](std::uint16_t index) const { return *classes_[index]; }
  /// A view that lasts as long as the search.
  std::string_view kept(std::string text) { return texts_.emplace_back(std::move(text)); }

  const Neighbours& neighbours;
  /// The edits among its pairs.
  std::span<const LinePair> edits;
  Abilities abilities;
  ByFeature prices;

 private:
  std::vector<std::unique_ptr<SimpleClass>> classes_;
  tsl::robin_map<std::uint64_t, std::uint16_t> class_indexes_;
  std::deque<std::string> texts_;
};

class Lattice {
 public:
  /// Nodes that are no places in the line.
  static constexpr std::uint16_t start = 0xFFFE;
  static constexpr std::uint16_t finish = 0xFFFF;

  using Path = std::span<const Edge* const>;

  Lattice(const Plan& plan, Vocabulary& vocabulary);

  [[nodiscard]] const Alignment& alignment() const { return alignment_; }
  [[nodiscard]] std::size_t size() const { return edges_.size(); }
  /// By their outlook, best first.
  [[nodiscard]] std::span<const Edge* const> edges_from(std::uint16_t node) const {
    return exits_[node == start ? exits_.size() - 1 : node];
  }
  /// Charges for `next` following `last`; false if it may not.
  [[nodiscard]] bool link(const Edge& last, const Edge& next, Account& account) const;
  /// Charges for what only the whole of a path shows.
  void charge_for_whole(Path path, Account& account) const;
  /// Nothing if engines would disagree on it, or it needs too many groups.
  [[nodiscard]] std::optional<Substitution> substitution_of(Path path) const;

 private:
  void charge_for_end(const Edge& end, const Edge& inner, std::size_t at, Account& account) const;

  const Alignment& alignment_;
  const Vocabulary& vocabulary_;
  std::vector<Edge> edges_;
  /// The edges by their node, and each node's share of them.
  std::vector<const Edge*> ranked_;
  std::vector<std::span<const Edge*>> exits_;
};

}  // namespace inferex::rewriting
