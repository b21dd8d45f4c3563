#include "engine/synthesis/full/full_space.h"

#include "engine/synthesis/full/cuts.h"
#include "engine/synthesis/full/known_formats.h"
#include "engine/synthesis/full/literals.h"
#include "engine/synthesis/full/nested.h"
#include "engine/synthesis/full/runs.h"

namespace inferex::full {
namespace {

Position shared_length(Values rest) {
  // Looking further would make a long constant line quadratic.
  constexpr Position furthest = 160;
  Position shared = std::min(rest[0].size, furthest);
  for (const Value& other : rest.subspan(1)) {
    const char32_t* const end = other.chars + std::min(shared, other.size);
    shared =
        static_cast<Position>(std::mismatch(other.chars, end, rest[0].chars).first - other.chars);
  }
  return shared;
}

}  // namespace

FullSpace::FullSpace(Workspace& workspace, Values values, unsigned depth, Atoms forbidden)
    : workspace_(workspace),
      values_(values),
      depth_(depth),
      forbidden_(forbidden),
      rest_(values.size()),
      target_(values.size()) {
  goal_.reserve(values.size());
  std::size_t tail_count = 0;
  for (const Value& value : values) tail_count += goal_.emplace_back(value.size) + 1;
  tails_.resize(tail_count);
  Tail* tails = tails_.data();
  for (const Value& value : values) {
    for (Position at = value.size; at-- > 0;) {
      const bool ends_gap =
          any_of(value.atoms[at], atom::blank) && !any_of(value.at(at + 1), atom::blank);
      tails[at] = {tails[at + 1].atoms | value.atoms[at], tails[at + 1].gaps + (ends_gap ? 1 : 0)};
    }
    tails += value.size + 1;
  }
}

double FullSpace::estimate(Positions node) const {
  // Low for most text: a node is dropped only if others got further for about as little.
  constexpr double cost_per_char = 0.1;
  std::size_t left = 0;
  for (std::size_t i = 0; i < node.size(); ++i) left += goal_[i] - node[i];
  return cost_per_char * workspace_.value_weight() * static_cast<double>(left);
}

Frontier FullSpace::frontier_at(NodeId node, const Lattice& lattice) {
  Frontier frontier{.workspace = workspace_,
                    .rest = rest_,
                    .depth = depth_,
                    .forbidden = forbidden_,
                    .at_start = node == Lattice::start,
                    .in_every_rest = atom::all};
  const Positions positions = lattice.positions(node);
  const Tail* tails = tails_.data();
  const std::uint32_t gaps = tails[positions[0]].gaps;
  frontier.alignment = gaps == 0 ? Alignment::last_field : Alignment::equal;
  for (std::size_t i = 0; i < values_.size(); tails += values_[i++].size + 1) {
    rest_[i] = values_[i].from(positions[i]);
    frontier.first_atoms |= rest_[i].at(0);
    frontier.in_every_rest &= tails[positions[i]].atoms;
    if (tails[positions[i]].gaps != gaps) frontier.alignment = Alignment::ragged;
  }
  frontier.shared = shared_length(rest_);
  return frontier;
}

NodeId FullSpace::node_after(Values taken, Lattice& lattice) {
  for (std::size_t i = 0; i < taken.size(); ++i) {
    target_[i] = static_cast<Position>(taken[i].chars - values_[i].chars) + taken[i].size;
  }
  return lattice.node_at(target_);
}

void FullSpace::expand(NodeId from, Lattice& lattice) {
  const Frontier frontier = frontier_at(from, lattice);
  const auto describe = [&](Values taken, auto offer) {
    const Column column(taken);
    workspace_.spend(column.char_count() + 100);
    offer(Offers(frontier, column, lattice, from, node_after(taken, lattice)));
  };
  if (frontier.shared > 0) {
    const Position length = literal_length(frontier);
    std::vector<Value> taken(rest_);
    for (Value& value : taken) value.size = length;
    describe(taken, offer_literal);
  }
  find_known_formats(frontier, [&](const KnownFormat& format, Values taken) {
    describe(taken, [&](const Offers& offers) { offer_known_format(offers, format); });
  });
  const Cuts cuts(frontier);
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    describe(cuts[i], [](const Offers& offers) {
      if (!offers.column.constant()) {
        offer_choice(offers);
      } else if (offers.column.optional()) {
        offer_literal(offers);
      }
      offer_runs(offers);
      offer_nested(offers);
    });
  }
}

}  // namespace inferex::full
