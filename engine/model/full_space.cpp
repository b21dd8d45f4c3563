#include "engine/model/full_space.h"

#include "engine/model/cuts.h"
#include "engine/model/known_formats.h"
#include "engine/model/literals.h"
#include "engine/model/nested.h"
#include "engine/model/runs.h"

namespace inferex::full {
namespace {

/// Adds the edges that leave one node.
class Expansion {
 public:
  Expansion(const Frontier& frontier, Lattice& lattice, NodeId from, std::vector<Value>& taken,
            std::vector<Position>& target)
      : frontier_(frontier), lattice_(lattice), from_(from), taken_(taken), target_(target) {}

  void run() {
    if (frontier_.workspace.out_of_budget()) {
      // What has been found so far stands, and one class takes the rest.
      describe(frontier_.rest, offer_runs);
      return;
    }
    add_known_formats();
    taken_.assign(frontier_.rest.begin(), frontier_.rest.end());
    if (frontier_.shared > 0 && certain_length_ == 0) {
      const Position length = literal_length(frontier_);
      for (Value& value : taken_) value.size = length;
      describe(taken_, offer_literal);
    }
    const Cuts cuts(frontier_, certain_length_);
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
      for (std::size_t i = 0; i < taken_.size(); ++i) taken_[i].size = cuts[cut][i];
      describe(taken_, [&](const Offers& offers) { offer_fields(offers); });
    }
  }

 private:
  template <typename Offer>
  void describe(Values taken, Offer offer) {
    const Column column(taken);
    frontier_.workspace.spend(column.char_count() + 100);
    if (column.boundary == Boundary::inside_hash && !frontier_.workspace.is_fine()) return;
    const Positions start = lattice_.positions(from_);
    for (std::size_t i = 0; i < taken.size(); ++i) target_[i] = start[i] + taken[i].size;
    offer(Offers(frontier_, column, lattice_, from_, lattice_.node_at(target_)));
  }

  void add_known_formats() {
    const std::vector<FoundFormat> formats = find_known_formats(frontier_);
    for (const auto& [format, taken] : formats) {
      if (frontier_.workspace.is_fine() || !is_certain(*format, taken)) continue;
      certain_length_ = std::max(certain_length_, total_length(taken));
      has_prefix_ |= format->trust == KnownFormat::prefix;
    }
    for (const FoundFormat& found : formats) {
      const bool is_rival = found.format->trust >= KnownFormat::certain;
      if (total_length(found.taken) < certain_length_ + (is_rival ? 0 : 1)) continue;
      describe(found.taken,
               [&](const Offers& offers) { offer_known_format(offers, *found.format); });
    }
  }

  void offer_fields(const Offers& offers) const {
    const Column& column = offers.column;
    if (has_prefix_ && within(column.atoms, atom::alnum)) return;
    if (!column.constant()) {
      offer_choice(offers);
    } else if (column.optional()) {
      offer_literal(offers);
    }
    offer_runs(offers);
    if (column.char_count() > certain_length_) offer_nested(offers);
  }

  const Frontier& frontier_;
  Lattice& lattice_;
  NodeId from_;
  std::vector<Value>& taken_;
  std::vector<Position>& target_;
  /// What a format that is beyond doubt takes from all the lines; no factor may take less.
  Position certain_length_ = 0;
  bool has_prefix_ = false;
};

}  // namespace

FullSpace::FullSpace(Workspace& workspace, Values values, unsigned depth, Atoms forbidden)
    : workspace_(workspace),
      frontiers_(workspace, values, depth, forbidden),
      goal_(values.size()),
      target_(values.size()) {
  for (std::size_t i = 0; i < values.size(); ++i) goal_[i] = values[i].size;
}

double FullSpace::estimate(Positions node) const {
  // Low for most text: a node is dropped only if others got further for about as little.
  constexpr double cost_per_char = 0.1;
  std::size_t left = 0;
  for (std::size_t i = 0; i < node.size(); ++i) left += goal_[i] - node[i];
  return cost_per_char * workspace_.value_weight() * static_cast<double>(left);
}

void FullSpace::expand(NodeId from, Lattice& lattice) {
  const Frontier frontier = frontiers_.at(lattice.positions(from));
  Expansion(frontier, lattice, from, taken_, target_).run();
}

}  // namespace inferex::full
