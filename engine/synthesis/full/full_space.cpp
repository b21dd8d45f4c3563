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

bool is_among_hex(const Value& rest) {
  constexpr Atoms hex_letters = atom::lower_hex | atom::upper_hex;
  constexpr Atoms joined = atom::alnum | atom::of(":-");
  constexpr std::ptrdiff_t furthest = 16;
  if (rest.before() != atom::none && rest.chars[-1] == U'x' && rest.chars[-2] == U'0') return true;
  if (rest.before() == atom::of("#"))
    return rest.run_end(atom::digit) < rest.run_end(atom::digit | hex_letters);
  const Atoms* first = rest.atoms;
  while (rest.atoms - first < furthest && any_of(first[-1], joined)) --first;
  Atoms seen = atom::none;
  Atoms after_digit = atom::none;
  for (const Atoms* one = first; one - rest.atoms < furthest && any_of(*one, joined); ++one) {
    if (any_of(seen, atom::digit)) after_digit |= *one;
    seen |= *one;
  }
  return any_of(after_digit, hex_letters) && within(seen & atom::letter, hex_letters);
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
      tails[at] = {
          tails[at + 1].atoms | value.atoms[at], tails[at + 1].gaps + (ends_gap ? 1 : 0),
          tails[at + 1].prose_chars +
              (any_of(value.atoms[at], atom::lower | atom::space | atom::foreign) ? 1 : 0)};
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
                    .tolerance = depth_ == 0 ? workspace_.tolerance() : workspace_.tolerance() / 2,
                    .at_start = node == Lattice::start,
                    .in_every_rest = atom::all};
  const Positions positions = lattice.positions(node);
  const Tail* tails = tails_.data();
  const std::uint32_t gaps = tails[positions[0]].gaps;
  bool ragged = false;
  Tail sum;
  for (std::size_t i = 0; i < values_.size(); tails += values_[i++].size + 1) {
    rest_[i] = values_[i].from(positions[i]);
    frontier.first_atoms |= rest_[i].at(0);
    frontier.in_every_rest &= tails[positions[i]].atoms;
    ragged |= tails[positions[i]].gaps != gaps;
    sum.gaps += tails[positions[i]].gaps;
    sum.prose_chars += tails[positions[i]].prose_chars;
  }
  const bool prose =
      sum.gaps >= 2 * rest_.size() && 10 * sum.prose_chars >= 7 * total_length(rest_);
  frontier.alignment = ragged     ? (prose ? Alignment::ragged_prose : Alignment::ragged)
                       : prose    ? Alignment::equal_prose
                       : gaps > 0 ? Alignment::equal
                                  : Alignment::last_field;
  frontier.shared = shared_length(rest_);
  const auto follows_alike = [&](const Value& rest) { return rest.before() == rest_[0].before(); };
  const auto ends_token = [](const Value& rest) {
    return !any_of(rest.at(0), kind_of(rest.before()));
  };
  const auto follows_text = [](const Value& rest) {
    return any_of(rest.before(), atom::alnum) || !any_of(rest.at(0), atom::alnum);
  };
  frontier.in_step = (all_of(rest_, follows_alike) || all_of(rest_, follows_text)) &&
                     (workspace_.is_fine() || all_of(rest_, ends_token));
  frontier.among_hex = any_of(frontier.first_atoms, atom::alnum) &&
                       std::any_of(rest_.begin(), rest_.end(), is_among_hex);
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
  const bool trusts_formats = !workspace_.is_fine();
  const auto describe = [&](Values taken, auto offer) {
    const Column column(taken);
    workspace_.spend(column.char_count() + 100);
    if (trusts_formats && column.boundary == Boundary::inside_hash) return;
    offer(Offers(frontier, column, lattice, from, node_after(taken, lattice)));
  };
  if (workspace_.out_of_budget()) {
    // What has been found so far stands, and one class takes the rest.
    describe(rest_, offer_runs);
    return;
  }
  Position certain_length = 0;
  bool has_prefix = false;
  const std::vector<FoundFormat> formats = find_known_formats(frontier);
  for (const auto& [format, taken] : formats) {
    if (trusts_formats && is_certain(*format, taken))
      certain_length = std::max(certain_length, total_length(taken));
    has_prefix |= format->trust == KnownFormat::prefix;
  }
  for (const FoundFormat& found : formats) {
    const Position length = total_length(found.taken);
    const bool is_rival = found.format->trust >= KnownFormat::certain;
    if (length < certain_length + (is_rival ? 0 : 1)) continue;
    describe(found.taken, [&](const Offers& offers) { offer_known_format(offers, *found.format); });
  }
  taken_ = rest_;
  if (frontier.shared > 0 && certain_length == 0) {
    const Position length = literal_length(frontier);
    for (Value& value : taken_) value.size = length;
    describe(taken_, offer_literal);
  }
  const Cuts cuts(frontier, certain_length);
  for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
    for (std::size_t i = 0; i < taken_.size(); ++i) taken_[i].size = cuts[cut][i];
    describe(taken_, [&](const Offers& offers) {
      if (has_prefix && within(offers.column.atoms, atom::alnum)) return;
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
