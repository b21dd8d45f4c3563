#include <algorithm>
#include <iterator>
#include <numeric>

#include "engine/model/grammar/cuts.h"
#include "engine/model/grammar/grammar.h"

namespace inferex::model {
namespace {

/// The rows of a table pass their separators together, and a cell that some leave empty is optional
/// as a whole.
bool stays_in_one_column(const Samples& samples, Values rest, Positions cut) {
  if (samples.cell_separator == atom::none) return true;
  const auto is_empty_cell = [&](const Value& line) {
    return within(line.before() | line.atoms[0], samples.cell_separator);
  };
  const auto takes_cell = [&, line = 0](const Value& value) mutable {
    return cut[line++] >= samples.cell_end(value);
  };
  if (std::ranges::any_of(rest, is_empty_cell) && !all_of(rest, takes_cell)) return false;
  const Position passed = samples.cell_ends_in(rest[0].first(cut[0]));
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (samples.cell_ends_in(rest[i].first(cut[i])) != passed) return false;
  }
  return true;
}

/// Where every line goes on with blanks, they all pass them in one step.
bool splits_a_gap(const Samples& samples, Values rest, Positions cut) {
  const auto blanks_in = [](const Value& line) { return line.run_end(atom::blank); };
  if (!samples.have_padding || samples.cell_separator == atom::tab || !all_of(rest, blanks_in))
    return false;
  return !std::ranges::equal(cut, rest, std::greater_equal(), {}, blanks_in);
}

}  // namespace

Space::Space(Workspace& workspace, Values values, unsigned depth, Atoms forbidden)
    : workspace_(workspace), frontiers_(workspace, values, depth, forbidden), goal_(values.size()) {
  for (std::size_t i = 0; i < values.size(); ++i) goal_[i] = values[i].size;
}

void Space::add_edges(const Offers& offers, NodeId from, Lattice& lattice) {
  if (offers.offered().empty()) return;
  target_.clear();
  for (const Position start : lattice.positions(from))
    target_.push_back(start + offers.column.values[target_.size()].size);
  const NodeId to = lattice.node_at(target_);
  costs_.resize(lattice.node_count(), std::numeric_limits<float>::infinity());
  for (const FactorId id : offers.offered()) {
    const float cost = workspace_.factor(id).cost;
    if (offers.is_worthwhile(cost)) lattice.add_edge(from, {to, id, cost});
    costs_[to] = std::min(costs_[to], costs_[from] + cost);
  }
  auto beyond = cheapest_beyond_.lower_bound(lattice.consumed(to));
  if (is_exact(workspace_.problem.search) ||
      (beyond != cheapest_beyond_.end() && beyond->second <= costs_[to]))
    return;
  beyond = cheapest_beyond_.insert_or_assign(lattice.consumed(to), costs_[to]).first;
  while (beyond != cheapest_beyond_.begin() && std::prev(beyond)->second >= costs_[to])
    cheapest_beyond_.erase(std::prev(beyond));
}

/// A cell that only some rows quote, or that holds a doubled quote, has one reading.
bool Space::add_quoted_cell(const Frontier& frontier, NodeId from, Lattice& lattice) {
  const Samples& samples = workspace_.samples;
  const Atoms quote = atom::of("\"");
  if (samples.cell_separator == atom::none || !any_of(frontier.first_atoms, quote)) return false;
  std::vector<Position> lengths;
  bool is_plainly_quoted = true;
  for (const Value& rest : frontier.rest) {
    const Value cell = rest.first(lengths.emplace_back(samples.cell_end(rest)));
    Position end = 0;
    while (cell.at(end) == quote) end = cell.run_end(~quote, end + 1) + 1;
    if (!within(rest.before(), samples.cell_separator) || (end != 0 && end != cell.size))
      return false;
    is_plainly_quoted &= end != 0 && cell.run_end(~quote, 1) + 1 == end;
  }
  if (is_plainly_quoted) return false;
  Offers offers(workspace_, frontier.column(lengths));
  offers.offer(Run{atom::all & ~(quote | samples.cell_separator), Run::Members::cell});
  add_edges(offers, from, lattice);
  return true;
}

void Space::expand(NodeId from, Lattice& lattice) {
  const Frontier frontier = frontiers_.at(lattice.positions(from));
  if (add_quoted_cell(frontier, from, lattice)) return;
  Cuts cuts(frontier);
  std::vector<Sighting> sightings;
  const bool has_budget = !workspace_.out_of_budget();
  if (has_budget) {
    cuts.add_fields();
    sightings = sight_formats(frontier);
  } else {
    // What has been found so far stands, and one class takes the rest.
    cuts.add([](const Value& rest) { return rest.size; });
  }
  const std::size_t field_cuts = cuts.size();
  const Position text = has_budget ? text_length(frontier) : 0;
  cuts.add([&](const Value&) { return text; });
  for (const Sighting& sighting : sightings) {
    cuts.add([&, line = 0](const Value&) mutable { return sighting.lengths[line++]; });
  }

  // Longest first: a format that takes much for little spares pricing its pieces.
  std::vector<std::pair<std::size_t, std::size_t>> by_length(cuts.size());
  for (std::size_t i = 0; i < cuts.size(); ++i)
    by_length[i] = {std::accumulate(cuts[i].begin(), cuts[i].end(), std::size_t{0}), i};
  std::ranges::sort(by_length, std::greater());
  for (const auto& [length, index] : by_length) {
    // The beam would drop a node that others have passed for much less.
    const auto rival = cheapest_beyond_.lower_bound(lattice.consumed(from) + length);
    const float ceiling = rival == cheapest_beyond_.end()
                              ? std::numeric_limits<float>::infinity()
                              : rival->second - costs_[from] + workspace_.margin();
    if (ceiling < 0) continue;
    const Positions cut = cuts[index];
    if (!stays_in_one_column(workspace_.samples, frontier.rest, cut) ||
        splits_a_gap(workspace_.samples, frontier.rest, cut))
      continue;
    const Column& column = frontier.column(cut);
    if (column.boundary == Boundary::inside_hash && !workspace_.is_fine() && index < field_cuts &&
        !column.constant())
      continue;
    Offers offers(workspace_, column);
    offers.set_ceiling(ceiling);
    const std::vector<Known> fitting = formats_fitting(sightings, frontier.rest, cut);
    const bool is_text = column.constant() && (column.optional() || column.longest == text);
    if (is_text && !is_part_of_a_date(column, fitting) && !is_accident(column, workspace_.samples))
      offers.offer(Text{});

    if (index < field_cuts) {
      offer_runs(offers, (column.longest == 1 || !is_a_keyword(fitting)) &&
                             !is_gap(column, workspace_.samples));
      offer_choice(offers);
    }
    offer_formats(offers, fitting);
    if (index < field_cuts) offer_nested(offers, frontier.in_step);
    add_edges(offers, from, lattice);
  }
}

}  // namespace inferex::model
