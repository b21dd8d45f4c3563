// Factors that hold other factors.
#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "engine/model/columns/clusters.h"
#include "engine/model/grammar/grammar.h"

namespace inferex::model {
namespace {

constexpr unsigned deepest = 2;
/// Longer text is a list only if its items are alike.
constexpr Position longest_loose_list = 80;
constexpr Atoms list_separators = atom::blank | atom::of(",;|/\\.:&>+-_");
/// Text with more kinds of mark is no list.
constexpr int most_marks_in_list = 8;
/// With this many items in every value, the count is written rather than each item.
constexpr std::uint32_t fewest_counted = 4;
/// Groups that are more alike than this are one format that varies.
constexpr float most_likeness = 0.45F;
constexpr std::size_t work_per_pair = 20;

std::span<const Path> solve_part(const Offers& offers, Values values,
                                 Atoms forbidden = atom::none) {
  const Setting& setting = offers.column.setting;
  return solve_nested(offers.workspace, values, setting.depth + 1, setting.forbidden | forbidden);
}

/// A nested search is costly, and pointless if the factor is dear before it holds anything.
bool is_hopeless(Offers& offers, const Shape& empty) {
  constexpr float usual_contents = 1.5;
  const float cost = offers.price(empty) + usual_contents;
  return !offers.is_worthwhile(cost) || cost > offers.workspace.tolerance() + usual_contents;
}

void offer_groups(Offers& offers) {
  if (is_hopeless(offers, Group{{{}}})) return;
  for (const Path& body : solve_part(offers, offers.column.present_values())) {
    const Shape& first = offers.workspace.factor(body.factors[0]).shape;
    // A lone constant, choice or run is offered as an optional factor already.
    const bool is_simple = std::holds_alternative<Text>(first) ||
                           std::holds_alternative<Choice>(first) ||
                           std::holds_alternative<Run>(first);
    if (body.factors.size() > 1 || !is_simple) offers.offer(Group{{body.factors}});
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

void offer_alternation(Offers& offers, const Partition& partition) {
  const Column& column = offers.column;
  Group group = alternation_of(partition);
  if ((group.lone > 1 && partition.groups.size() > 2) || partition.likeness > most_likeness) return;
  // A row of a table stands apart from the others only as their header.
  const auto is_lone_row = [&](const std::vector<Value>& values) {
    return values.size() == 1 && offers.workspace.samples.cell_ends_in(values[0]) > 1 &&
           any_of(values[0].all_atoms(), atom::digit);
  };
  if (std::ranges::any_of(partition.groups, is_lone_row)) return;
  // Beside a dash that stands for "none", one value is a field and no second format.
  const auto is_dash = [](const std::vector<Value>& values) {
    return all_of(values, [](const Value& value) { return value.text() == U"-"; });
  };
  const auto is_lone_word = [](const std::vector<Value>& values) {
    return values.size() == 1 && within(values[0].all_atoms(), atom::letter);
  };
  if (std::ranges::any_of(partition.groups, is_dash) &&
      std::ranges::any_of(partition.groups, is_lone_word))
    return;
  // Inside a line, text that merely varies is no alternation of formats.
  const bool is_telling = column.takes_all() || starts_differ(partition) ||
                          (group.lone == 0 && column.setting.ends_search);
  if (!is_telling || is_hopeless(offers, group)) return;
  std::vector<std::span<const Path>> branches;
  for (const std::vector<Value>& values : partition.groups) {
    if (branches.emplace_back(solve_part(offers, values)).empty()) return;
  }
  // The best of every branch, then each runner-up of one branch with the best of the others.
  for (std::size_t varied = 0; varied < branches.size(); ++varied) {
    for (std::size_t rank = varied == 0 ? 0 : 1; rank < branches[varied].size(); ++rank) {
      for (std::size_t i = 0; i < branches.size(); ++i) {
        group.branches[i] = branches[i][i == varied ? rank : 0].factors;
      }
      offers.offer(group);
    }
  }
}

/// The values by how they start, if that makes two or three groups: a number or a quoted string.
std::optional<Partition> split_by_start(Values values) {
  std::map<Atoms, std::vector<Value>> by_start;
  for (const Value& value : values) by_start[kind_of(value.atoms[0])].push_back(value);
  if (by_start.size() < 2 || by_start.size() > 3) return std::nullopt;
  std::vector<std::vector<Value>> groups;
  groups.reserve(by_start.size());
  for (auto& [start, group] : by_start) groups.push_back(std::move(group));
  return measure(groups);
}

void offer_alternations(Offers& offers) {
  const Column& column = offers.column;
  const Value& model = column.values[0];
  const bool diverges =
      !all_of(column.values,
              [&](const Value& value) { return value.chars[0] == model.chars[0]; }) &&
      column.agreement == Agreement::same_separator && !any_of(model.before(), atom::alnum);
  const bool spans_cells =
      any_of(column.atoms, offers.workspace.samples.record_separators & atom::of(",;|\t"));
  const bool may_differ = column.takes_all() || (diverges && !spans_cells);
  const bool is_branch =
      column.setting.depth > 0 && column.takes_all() && column.setting.forbidden == atom::none;
  if (is_branch || !may_differ || column.shared_words() > 1 || column.present > most_clustered)
    return;
  offers.workspace.spend(column.char_count() + work_per_pair * column.present * column.present);
  const std::optional<Partition> by_start = split_by_start(column.values);
  if (by_start) offer_alternation(offers, *by_start);
  if (column.setting.depth > 0 ||
      (!column.setting.ends_search && any_of(column.atoms, atom::blank)))
    return;
  for (const Partition& partition : split_by_format(column.values)) {
    if (!by_start || partition.contrast != by_start->contrast) offer_alternation(offers, partition);
  }
}

/// The first separator in the values, with the spaces round it.
std::u32string_view separator_at(Values values, Atoms mark) {
  const Atoms padding = any_of(mark, atom::blank) ? atom::none : atom::space;
  const Value& holder = *std::ranges::find_if(
      values, [&](const Value& value) { return value.run_end(~mark) < value.size; });
  const Position at = holder.run_end(~mark);
  return holder.first(holder.run_end(padding, holder.run_end(mark, at)))
      .from(holder.run_start(padding, at))
      .text();
}

void offer_list(Offers& offers, Atoms mark) {
  const Column& column = offers.column;
  List list{.separator = separator_at(column.values, mark)};
  list.separator_leads = column.values[0].text().starts_with(list.separator);
  const std::vector<Value> items = items_of(column.values, list);
  const auto is_item = [&](const Value& item) {
    return is_balanced(item) && !any_of(item.all_atoms(), mark);
  };
  const bool is_pair = list.fewest == 2 && list.most == 2 && offers.workspace.samples.are_long;
  const bool is_decimal =
      list.most == 2 && mark == atom::of(".") && list.content == Content::digits;
  if (items.empty() || list.most == 1 || is_pair || is_decimal || !all_of(items, is_item)) return;
  // Items with nothing in common, such as the words of a sentence, make free text and not a list.
  const bool needs_likeness = mark == atom::space || column.longest > longest_loose_list;
  if ((needs_likeness && list.layout == Layout::many) || is_hopeless(offers, list)) return;
  // Items that cannot hold the separator keep the repeat unambiguous, and so safe to backtrack on.
  for (const Path& item : solve_part(offers, items, mark)) {
    list.item = item.factors;
    const auto offer = [&](std::uint32_t min, std::uint32_t max) {
      list.min = min;
      list.max = max;
      offers.offer(list);
    };
    const std::uint32_t unseparated = list.separator_leads ? 0 : 1;
    // With no separator required, items of anything but the separator would match almost any text.
    const Run* run = std::get_if<Run>(&offers.workspace.factor(item.factors[0]).shape);
    const bool is_any_text = item.factors.size() == 1 && run != nullptr && run->negated();
    if (!list.separator_leads && !is_any_text) offer(0, Regex::unbounded);
    if (list.fewest > unseparated) offer(1, Regex::unbounded);
    if (list.fewest == list.most && list.most >= fewest_counted && !is_any_text) {
      offer(list.most - unseparated, list.most - unseparated);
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

void offer_lists(Offers& offers) {
  const Column& column = offers.column;
  if (std::popcount(column.atoms & ~atom::alnum) > most_marks_in_list) return;
  // Text that shares words has more structure than a list would show.
  if (any_of(column.atoms, atom::blank) && column.shared_words() > 1) return;
  // The text must not go on with more of the same list, unless a list can end in any item.
  const Atoms marks = column.atoms & list_separators & ~(column.next_atoms & ~atom::of(" \t./"));
  for_each_atom(marks, [&](Atoms mark) {
    if (!any_of(column.atoms, stronger_than(mark))) offer_list(offers, mark);
  });
}

}  // namespace

Group alternation_of(const Partition& partition) {
  Group group{std::vector<Sequence>(partition.groups.size()), partition.contrast,
              partition.likeness};
  for (const std::vector<Value>& values : partition.groups) {
    group.lone += values.size() == 1 ? 1 : 0;
    group.untidy += Column(values).layout > Layout::same_punctuation ? 1 : 0;
  }
  return group;
}

std::vector<Value> items_of(Values values, List& list) {
  std::vector<Value> items;
  const auto gap = static_cast<Position>(list.separator.size());
  list.fewest = Regex::unbounded;
  for (Value rest : values) {
    if (rest.text().starts_with(list.separator) != list.separator_leads) return {};
    if (list.separator_leads) rest = rest.from(gap);
    std::uint32_t count = 1;
    for (;; ++count) {
      const auto end =
          static_cast<Position>(std::min<std::size_t>(rest.text().find(list.separator), rest.size));
      if (end == 0) return {};
      items.push_back(rest.first(end));
      if (end == rest.size) break;
      rest = rest.from(end + gap);
    }
    list.fewest = std::min(list.fewest, count);
    list.most = std::max(list.most, count);
  }
  const Column column(items);
  list.content = column.content;
  list.layout = column.layout;
  return items;
}

void offer_nested(Offers& offers, bool in_step) {
  const Column& column = offers.column;
  if (column.setting.depth >= deepest || !offers.workspace.can_afford_nesting()) return;
  if (column.is_optional_unit()) return offer_groups(offers);
  const bool ends_in_step = column.agreement <= Agreement::separators || column.setting.ends_search;
  if (column.optional()) {
    const bool is_text =
        column.constant() && !any_of(column.atoms, atom::digit) && column.present > 1;
    const bool ends_at_a_mark =
        column.boundary <= Boundary::joint &&
        !any_of(column.first_present().atoms[column.first_present().size - 1], atom::alnum);
    if (in_step && (ends_in_step || ends_at_a_mark) && !is_text &&
        column.layout != Layout::one_token && column.boundary <= Boundary::letter_digit &&
        all_of(column.values, is_balanced)) {
      offer_groups(offers);
    }
    return;
  }
  if (!in_step || !ends_in_step || column.layout == Layout::one_token || column.constant() ||
      !(column.takes_all() || all_of(column.values, is_balanced))) {
    return;
  }
  if (!column.uniform() || !offers.workspace.samples.are_long || column.takes_all())
    offer_lists(offers);
  if (!column.uniform()) offer_alternations(offers);
}

std::span<const Path> solve_nested(Workspace& workspace, Values values, unsigned depth,
                                   Atoms forbidden) {
  std::vector<std::uint64_t> key{forbidden};
  for (const Value& value : values)
    key.push_back(std::uint64_t{workspace.samples.offset_of(value)} << 32U | value.size);
  const auto [entry, added] = workspace.solved.try_emplace(std::move(key));
  if (!added) return entry->second;
  constexpr std::size_t width = 2;
  constexpr std::size_t max_edges = 4'000;
  const std::size_t kept = (depth == 1 ? 4 : 2) + static_cast<std::size_t>(workspace.slack / 2);
  Space space(workspace, values, depth, forbidden);
  const Exploration found =
      beam_search(space, {width, workspace.margin() - 1, max_edges, workspace.problem.stop});
  entry->second = best_paths(found.lattice, space, {.count = kept});
  return entry->second;
}

}  // namespace inferex::model
