#include "engine/model/nested.h"

#include <bit>
#include <optional>
#include <set>

#include "engine/model/clusters.h"
#include "engine/model/full_space.h"
#include "engine/model/literals.h"
#include "engine/model/structure.h"
#include "engine/search/beam.h"

namespace inferex::full {
namespace {

constexpr unsigned deepest = 2;
constexpr Position longest_loose_list = 80;
constexpr Atoms list_separators = atom::blank | atom::of(",;|/\\.:&>+-_");

std::span<const Path> solve_part(const Offers& offers, Values values,
                                 Atoms forbidden = atom::none) {
  const Frontier& frontier = offers.frontier;
  return solve_nested(frontier.workspace, values, frontier.depth + 1,
                      frontier.forbidden | forbidden);
}

/// Adds the price of what a nested factor holds, and returns the atoms that it can match.
Atoms add_contents(Price& price, const Offers& offers, const Path& path, bool in_list = false) {
  Atoms reach = atom::none;
  for (const FactorId id : path.factors) {
    const Factor& factor = offers.frontier.workspace.factor(id);
    price.add_sum(factor.cost, factor.terms);
    if (factor.optional) price.add({Table::nested_optionals, in_list});
    reach |= factor.reach;
  }
  return reach;
}

/// A nested search is costly, and pointless if the factor is dear before it holds anything.
bool is_hopeless(const Offers& offers, const Price& base) {
  return base.total() > offers.frontier.workspace.tolerance() + 3;
}

void offer_groups(const Offers& offers) {
  const Column& column = offers.column;
  // Units run into each other, which would be dear for any other factor.
  const Price base = column.is_optional_unit()
                         ? offers.frontier.workspace.new_price().add({Table::optional_unit})
                         : offers.base_price();
  if (is_hopeless(offers, base)) return;
  for (const Path& body : solve_part(offers, column.present_values())) {
    // A lone literal or class is offered as an optional factor already.
    if (body.factors.size() == 1 &&
        is_simple(offers.frontier.workspace.factor(body.factors[0]).shape)) {
      continue;
    }
    Price price = base;
    const Atoms reach = add_contents(price, offers, body);
    price.add({Table::group, token_at(column.first_present(), 0), column.share()})
        .add({Table::group_size, body.factors.size() - 1});
    offers.add(Group{{body.factors}}, reach, price);
  }
}

bool starts_differ(const Partition& partition) {
  Atoms taken = atom::none;
  for (const std::vector<Value>& values : partition.groups) {
    Atoms starts = atom::none;
    for (const Value& value : values) starts |= kind_of(value.at(0));
    if (any_of(starts, taken)) return false;
    taken |= starts;
  }
  return true;
}

void offer_alternation(const Offers& offers, const Partition& partition) {
  const Column& column = offers.column;
  const auto lone = std::count_if(partition.groups.begin(), partition.groups.end(),
                                  [](const auto& values) { return values.size() == 1; });
  constexpr float most_likeness = 0.45F;
  if ((lone > 1 && partition.groups.size() > 2) || partition.likeness > most_likeness) return;
  const bool whole_lines = offers.takes_all();
  // Inside a line, text that merely varies is no alternation of formats.
  if (!whole_lines && !starts_differ(partition) && (lone > 0 || !offers.ends_search())) return;
  Price base = offers.base_price();
  add_lost_structure(base, offers, Lump::alternation);
  base.add({Table::alternation, partition.groups.size() - 2, lone, whole_lines})
      .add({Table::alternation_by_contrast, (partition.contrast - 0.2F) * 10, whole_lines})
      .add({Table::alternation_by_likeness, partition.likeness * 10, starts_differ(partition)})
      .add({Table::alternation_by_content, column.content});
  if (is_hopeless(offers, base)) return;
  std::vector<std::span<const Path>> branches;
  int untidy = 0;
  for (const std::vector<Value>& values : partition.groups) {
    if (branches.emplace_back(solve_part(offers, values)).empty()) return;
    const Shapes shapes = Column(values).shapes;
    base.add({Table::alternation_branch, shapes, values.size() - 1});
    untidy += shapes > Shapes::same_punctuation ? 1 : 0;
  }
  base.add({Table::alternation_by_fit, untidy, lone, (partition.contrast - 0.2F) * 5});
  // The best of every branch, then each runner-up of one branch with the best of the others.
  for (std::size_t varied = 0; varied < branches.size(); ++varied) {
    for (std::size_t rank = varied == 0 ? 0 : 1; rank < branches[varied].size(); ++rank) {
      Price price = base;
      Group group;
      Atoms reach = atom::none;
      for (std::size_t i = 0; i < branches.size(); ++i) {
        const Path& path = branches[i][i == varied ? rank : 0];
        reach |= add_contents(price, offers, path);
        group.branches.push_back(path.factors);
      }
      offers.add(std::move(group), reach, price);
    }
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
  if ((fewest == most && most < 3) || !all_of(items->values, is_balanced)) return;
  const Column item_column(items->values);
  // Items with nothing in common, such as the words of a sentence, make free text and not a list.
  const bool needs_likeness = mark == atom::space || offers.column.longest > longest_loose_list;
  if (needs_likeness && item_column.shapes == Shapes::many) return;
  if (mark == atom::space && item_column.content == Content::name &&
      item_column.shapes == Shapes::two) {
    return;
  }
  Price base = offers.base_price();
  add_lost_structure(base, offers, Lump::list);
  base.add({Table::list_by_separator, neighbour_of(mark), items->separator_leads,
            items->separator.size() > 1})
      .add({Table::list_by_item, neighbour_of(mark), item_column.content});
  if (is_hopeless(offers, base)) return;
  // Items that cannot hold the separator keep the repeat unambiguous, and so safe to backtrack on.
  for (const Path& item : solve_part(offers, items->values, mark)) {
    const auto offer = [&](int form, std::size_t min, std::size_t max) {
      Price price = base;
      const Atoms reach = add_contents(price, offers, item, true) | offers.column.atoms;
      price.add({Table::list_by_variety, items->counts.size() - 1, item.factors.size() - 1})
          .add({Table::list_by_items, fewest - 1, most - 2, form});
      offers.add(List{item.factors, items->separator, items->separator_leads,
                      static_cast<std::uint32_t>(min), static_cast<std::uint32_t>(max)},
                 reach, price);
    };
    const std::size_t unseparated = items->separator_leads ? 0 : 1;
    // With no separator required, items of anything but the separator would match almost any text.
    const bool is_any_text =
        item.factors.size() == 1 &&
        any_of(offers.frontier.workspace.factor(item.factors[0]).reach, atom::symbol);
    if (!items->separator_leads && !is_any_text) offer(0, 0, Regex::unbounded);
    if (fewest > unseparated) offer(1, 1, Regex::unbounded);
    if (fewest == most && most >= 4 && !is_any_text) {
      offer(2, most - unseparated, most - unseparated);
    }
  }
}

/// In `a, b` the comma separates, not the space; in `a-b/c` the slash, not the dash.
Atoms stronger_than(Atoms mark) {
  if (mark == atom::space) return atom::of(",;|>&");
  if (mark == atom::of("/")) return atom::blank;
  if (mark == atom::of(">")) return atom::of("<-=");
  return any_of(mark, atom::of("-_.:")) ? atom::blank | atom::of(",;|/\\&") : atom::none;
}

void offer_lists(const Offers& offers) {
  const Column& column = offers.column;
  constexpr int most_marks = 7;
  if (std::popcount(column.atoms & ~atom::alnum) > most_marks) return;
  // Text that shares words has more structure than a list would show.
  if (any_of(column.atoms, atom::blank) && shared_words(column) > 1) return;
  // The text must not go on with more of the same list.
  const Atoms marks = column.atoms & list_separators & ~(column.next_atoms & ~atom::blank);
  for_each_atom(marks, [&](Atoms mark) {
    if (!any_of(column.atoms, stronger_than(mark))) offer_list(offers, mark);
  });
}

void offer_alternations(const Offers& offers) {
  const Frontier& frontier = offers.frontier;
  const Column& column = offers.column;
  const bool diverges = frontier.shared == 0 && column.agreement == Agreement::same_separator &&
                        !any_of(column.values[0].before(), atom::alnum) &&
                        (offers.ends_search() || !any_of(column.atoms, atom::blank));
  const bool spans_cells =
      any_of(column.atoms, frontier.workspace.record_separators() & atom::of(",;|\t"));
  const bool may_differ = offers.takes_all() || (diverges && !spans_cells);
  if (frontier.depth > 0 || !may_differ || shared_words(column) > 1) {
    return;
  }
  frontier.workspace.spend(column.char_count() + 20 * column.present * column.present);
  for (const Partition& partition : split_by_format(column.values)) {
    offer_alternation(offers, partition);
  }
}

}  // namespace

void offer_nested(const Offers& offers) {
  const Frontier& frontier = offers.frontier;
  const Column& column = offers.column;
  if (frontier.depth >= deepest || !frontier.workspace.can_afford_nesting()) return;
  if (column.is_optional_unit()) {
    offer_groups(offers);
    return;
  }
  const bool ends_in_step = column.agreement <= Agreement::separators || offers.ends_search();
  if (!frontier.in_step || !ends_in_step || column.shapes == Shapes::one_token ||
      !(offers.takes_all() || all_of(column.values, is_balanced))) {
    return;
  }
  if (column.optional()) {
    const bool is_literal = column.constant() && !any_of(column.atoms, atom::digit);
    if (column.longest > 1 && !is_literal && column.boundary <= Boundary::letter_digit) {
      offer_groups(offers);
    }
  } else if (!column.uniform()) {
    offer_lists(offers);
    offer_alternations(offers);
  } else if (offers.takes_all() && !column.constant() && column.longest <= longest_loose_list) {
    offer_lists(offers);
  }
}

std::span<const Path> solve_nested(Workspace& workspace, Values values, unsigned depth,
                                   Atoms forbidden) {
  std::vector<std::uint64_t> key{forbidden};
  for (const Value& value : values) {
    const auto offset = static_cast<std::uint64_t>(value.chars - workspace.examples()[0].chars);
    key.push_back(offset << 32U | value.size);
  }
  const auto [entry, added] = workspace.solved().try_emplace(std::move(key));
  if (!added) return entry->second;
  FullSpace space(workspace, values, depth, forbidden);
  const double margin = workspace.tolerance() - 1;
  const Exploration found = beam_search(
      space, {.width = 2, .margin = margin, .max_edges = 4000, .stop = workspace.problem().stop});
  entry->second = best_paths(found.lattice, space, {.count = depth == 1 ? 3U : 2U});
  return entry->second;
}

}  // namespace inferex::full
