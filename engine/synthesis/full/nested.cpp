#include "engine/synthesis/full/nested.h"

#include <bit>
#include <set>

#include "engine/synthesis/full/clusters.h"
#include "engine/synthesis/full/full_space.h"
#include "engine/synthesis/full/literals.h"
#include "engine/synthesis/search/beam.h"

namespace inferex::full {
namespace {

constexpr unsigned deepest = 2;
constexpr Atoms list_separators = atom::blank | atom::of(",;|/\\.:&>+-_");

/// Solves the parts of a nested factor and sums their prices.
class Parts {
 public:
  explicit Parts(const Offers& offers) : price(offers.base_price()), frontier_(offers.frontier) {}

  std::optional<Sequence> solve(Values values, Atoms forbidden = atom::none) {
    Workspace& workspace = frontier_.workspace;
    const std::optional<Path> path =
        solve_nested(workspace, values, frontier_.depth + 1, frontier_.forbidden | forbidden);
    if (!path) return std::nullopt;
    for (const FactorId id : path->factors) {
      price.add_terms(workspace.factor(id).cost, workspace.terms(id));
      reach |= workspace.factor(id).reach;
    }
    return path->factors;
  }

  Price price;
  Atoms reach = atom::none;

 private:
  const Frontier& frontier_;
};

void offer_group(const Offers& offers) {
  const Column& column = offers.column;
  Parts parts(offers);
  std::optional<Sequence> body = parts.solve(column.present_values());
  if (!body) return;
  // A lone literal or class is offered as an optional factor already.
  const Shape& first = offers.frontier.workspace.factor(body->front()).shape;
  if (body->size() == 1 && first.index() <= Shape(Choice{}).index()) return;
  parts.price.add({Table::group, token_at(column.first_present(), 0), column.share()})
      .add({Table::group_size, body->size() - 1});
  offers.add(Group{{std::move(*body)}}, parts.reach, parts.price);
}

void offer_alternations(const Offers& offers) {
  const Column& column = offers.column;
  const bool whole_lines = offers.frontier.at_start && offers.ends_search();
  offers.frontier.workspace.spend(column.char_count() + 20 * column.present * column.present);
  for (const Partition& partition : split_by_format(column.values)) {
    const auto lone = std::count_if(partition.groups.begin(), partition.groups.end(),
                                    [](const auto& values) { return values.size() == 1; });
    if (lone > 1 && partition.groups.size() > 2) continue;
    Parts parts(offers);
    Group group;
    for (const std::vector<Value>& values : partition.groups) {
      std::optional<Sequence> branch = parts.solve(values);
      if (!branch) return;
      group.branches.push_back(std::move(*branch));
    }
    parts.price.add({Table::alternation, group.branches.size() - 2, lone, whole_lines})
        .add({Table::alternation_by_contrast, (partition.contrast - 0.2F) * 10, whole_lines})
        .add({Table::alternation_by_content, column.content});
    offers.add(std::move(group), parts.reach, parts.price);
  }
}

/// A column taken apart at one separator.
struct Items {
  std::vector<Value> values;
  std::u32string_view separator;
  bool separator_leads = false;
  std::set<std::size_t> counts;
};

/// Fails unless the separator, with its blanks, is the same throughout, and no item is empty.
std::optional<Items> split_at(Values values, Atoms mark) {
  Items items{.separator_leads = values[0].at(0) == mark};
  const Atoms padding = any_of(mark, atom::blank) ? atom::none : atom::space;
  for (const Value& value : values) {
    if ((value.at(0) == mark) != items.separator_leads) return std::nullopt;
    const std::size_t before = items.values.size();
    for (Position start = 0;;) {
      const Position at = value.run_end(~mark, start);
      const Position end = at == value.size ? at : std::max(start, value.run_start(padding, at));
      if (end > start) {
        items.values.push_back(value.first(end).from(start));
      } else if (start > 0) {
        return std::nullopt;
      }
      if (at == value.size) break;
      start = value.run_end(padding, value.run_end(mark, at));
      const std::u32string_view separator = value.first(start).from(end).text();
      if (!items.separator.empty() && items.separator != separator) return std::nullopt;
      items.separator = separator;
    }
    items.counts.insert(items.values.size() - before);
  }
  return items;
}

void offer_list(const Offers& offers, Atoms mark) {
  const std::optional<Items> items = split_at(offers.column.values, mark);
  if (!items) return;
  const std::size_t fewest = *items->counts.begin();
  const std::size_t most = *items->counts.rbegin();
  if (items->counts.size() == 1 && most < 3) return;
  Parts parts(offers);
  // Items that cannot hold the separator keep the repeat unambiguous, and so safe to backtrack on.
  const std::optional<Sequence> item = parts.solve(items->values, mark);
  if (!item) return;
  parts.price
      .add({Table::list_by_separator, neighbour_of(mark), items->separator_leads,
            items->separator.size() > 1})
      .add({Table::list_by_variety, items->counts.size() - 1, item->size() - 1});
  for (const bool needs_two : {false, true}) {
    if (needs_two && (fewest < 2 || items->separator_leads)) break;
    Price price = parts.price;
    price.add({Table::list_by_items, fewest - 1, most - 2, needs_two});
    offers.add(List{*item, items->separator, items->separator_leads, needs_two},
               parts.reach | offers.column.atoms, price);
  }
}

void offer_lists(const Offers& offers) {
  const Column& column = offers.column;
  constexpr int most_marks = 7;
  if (std::popcount(column.atoms & ~atom::alnum) > most_marks) return;
  // The text must not go on with more of the same list.
  const Atoms marks = column.atoms & list_separators & ~(column.next_atoms & ~atom::blank);
  for (Atoms left = marks; left != 0; left &= left - 1) {
    const Atoms mark = lowest(left);
    const bool is_weak = any_of(mark, atom::of("-_.:"));
    if (is_weak && any_of(column.atoms, atom::blank | atom::of(",;|/\\&"))) continue;
    offer_list(offers, mark);
  }
}

}  // namespace

void offer_nested(const Offers& offers) {
  const Frontier& frontier = offers.frontier;
  const Column& column = offers.column;
  if (frontier.depth >= deepest || !frontier.workspace.can_afford_nesting()) return;
  const bool in_step = column.agreement <= Agreement::separators || offers.ends_search();
  if (column.optional()) {
    const bool has_parts = column.shapes != Shapes::one_token && column.longest > 1;
    const bool is_fixed = column.constant() && !any_of(column.atoms, atom::digit);
    if (has_parts && !is_fixed && column.boundary <= Boundary::letter_digit) offer_group(offers);
    return;
  }
  if (!in_step || column.constant() || column.shapes == Shapes::one_token) return;
  if (!column.uniform() || offers.ends_search()) offer_lists(offers);
  const bool whole_lines = frontier.at_start && offers.ends_search();
  const bool diverges = frontier.shared == 0 && column.agreement == Agreement::same_separator &&
                        !any_of(column.values[0].before(), atom::alnum) &&
                        (offers.ends_search() || !any_of(column.atoms, atom::blank));
  if (!column.uniform() && frontier.depth == 0 && (whole_lines || diverges)) {
    offer_alternations(offers);
  }
}

std::optional<Path> solve_nested(Workspace& workspace, Values values, unsigned depth,
                                 Atoms forbidden) {
  std::vector<std::uint64_t> key{forbidden};
  for (const Value& value : values) {
    const auto offset = static_cast<std::uint64_t>(value.chars - workspace.examples()[0].chars);
    key.push_back(offset << 32U | value.size);
  }
  const auto [entry, added] = workspace.solved().try_emplace(std::move(key));
  if (!added) return entry->second;
  FullSpace space(workspace, values, depth, forbidden);
  const Exploration found = beam_search(
      space, {.width = 2, .margin = 3, .max_edges = 4000, .stop = workspace.problem().stop});
  std::vector<Path> best = best_paths(found.lattice, space, {});
  if (!best.empty() && !best[0].factors.empty()) entry->second = std::move(best[0]);
  return entry->second;
}

}  // namespace inferex::full
