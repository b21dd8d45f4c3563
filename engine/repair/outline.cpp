#include "engine/repair/outline.h"

#include <algorithm>
#include <utility>

#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

bool holds_only(const Item& item, const CharSet& allowed) {
  if (item.shape != Shape::characters || !item.atom->members.intersects(allowed)) return false;
  static const CharSet printable = CharSet::range(' ', '~');
  return !item.atom->members.intersects(printable - allowed);
}

}  // namespace

Span Site::span() const {
  if (first < end) return {row->items[first].span.start, row->items[end - 1].span.end};
  const std::uint32_t at = first > 0            ? row->items[first - 1].span.end
                           : row->items.empty() ? row->span.start
                                                : row->items[0].span.start;
  return {at, at};
}

bool Site::captures() const { return std::ranges::any_of(items(), &Item::captures); }

float Site::further_captures() const {
  return std::max(0.0F, static_cast<float>(std::ranges::count_if(items(), &Item::captures)) - 1);
}

Outline::Outline(source::Source read)
    : source(std::move(read)), captured_(source.group_names.size() + 1) {
  branches = add_branches(source.root, {});
  least_width = source::width(source.root).min;
  cased_classes = std::max<std::size_t>(cased_classes, 1);
}

std::string Outline::text_of(Span span) const { return encode_utf8(source.text_of(span)); }

std::vector<std::size_t> Outline::add_branches(const Node& body, const Row& outer) {
  using source::Kind;
  std::vector<std::size_t> added;
  for (const Node& branch : body.kind == Kind::alternation ? body.children : std::span(&body, 1)) {
    Row row{.span = branch.span,
            .is_negated = outer.is_negated,
            .is_in_lookahead = outer.is_in_lookahead};
    for (const Node& node : branch.kind == Kind::sequence ? branch.children : std::span(&branch, 1))
      row.items.push_back(item_of(node, row));
    row.first_gap = std::exchange(gap_count, gap_count + row.items.size() + 1);
    added.push_back(rows.size());
    rows.push_back(std::move(row));
  }
  for (const std::size_t index : added) rows[index].siblings = added;
  return added;
}

Item Outline::item_of(const Node& node, const Row& outer) {
  using source::Group;
  using source::Kind;
  Item item{.span = node.span, .atom = &node};
  if (node.kind == Kind::repeat) {
    item = {.span = node.span, .atom = &node.body(), .counts = node.counts, .greed = node.greed};
  }
  const Node& atom = *item.atom;
  item.least_width = source::width(node).min;
  if (atom.is_class()) {
    if (atom.kind == Kind::bracket &&
        atom.members.intersects(chars::lower()) != atom.members.intersects(chars::upper()))
      ++cased_classes;
    is_exact = is_exact && item.greed != source::Greed::possessive;
    item.takes_anything = item.counts.max == Regex::unbounded && atom.members.contains(' ') &&
                          atom.members.contains('a');
    return item;
  }
  source::walk(atom, [&](const Node& each) { item.captures |= each.is_group(Group::capture); });
  Row inner{.is_negated = outer.is_negated != atom.is_group(Group::not_ahead),
            .is_in_lookahead = outer.is_in_lookahead || atom.is_lookaround()};
  const bool is_plain = atom.is_group(Group::plain) || atom.is_group(Group::capture) ||
                        atom.is_group(Group::reset) || atom.kind == Kind::repeat;
  const bool looks_ahead = atom.is_group(Group::ahead) || atom.is_group(Group::not_ahead);
  if (is_plain || looks_ahead || atom.is_group(Group::atomic)) {
    item.shape = !looks_ahead                 ? Shape::group
                 : atom.group == Group::ahead ? Shape::ahead
                                              : Shape::not_ahead;
    item.branches = add_branches(atom.kind == Kind::repeat ? atom : atom.body(), inner);
    const std::vector<Item>& first = rows[item.branches[0]].items;
    item.takes_anything = !looks_ahead && !first.empty() && first[0].takes_anything;
    if (atom.is_group(Group::capture) && atom.number < captured_.size())
      captured_[atom.number] = item.branches;
  } else if (atom.kind == Kind::anchor) {
    item.shape = Shape::anchor;
  } else if (atom.kind == Kind::reference && atom.number < captured_.size() &&
             !captured_[atom.number].empty()) {
    item.shape = Shape::reference;
    item.branches = captured_[atom.number];
  } else {
    const bool is_silent =
        atom.is_lookaround() || atom.kind == Kind::mode ||
        (atom.kind == Kind::special && atom.special >= source::Special::match_start);
    item.shape = is_silent ? Shape::silent : Shape::opaque;
  }
  is_exact = is_exact && item.greed != source::Greed::possessive &&
             (is_plain || looks_ahead || atom.kind == Kind::anchor || atom.kind == Kind::mode);
  return item;
}

Site body_of(const Row& row) {
  const auto is_edge = [&](std::size_t index) {
    const Node& atom = *row.items[index].atom;
    return atom.kind == source::Kind::anchor && atom.anchor < source::Anchor::boundary;
  };
  Site body{&row, 0, row.items.size()};
  while (body.first < body.end &&
         (is_edge(body.first) || row.items[body.first].atom->kind == source::Kind::mode))
    ++body.first;
  while (body.first < body.end && is_edge(body.end - 1)) --body.end;
  return body;
}

bool is_digits(const Item& item) { return holds_only(item, chars::digit()); }

bool is_letters(const Item& item) { return holds_only(item, chars::letter()); }

char32_t closer_of(char32_t opener) {
  const std::size_t kind = std::u32string_view(U"([{<\"'").find(opener);
  return kind != std::u32string_view::npos ? U")]}>\"'"[kind] : 0;
}

bool is_part_of_range(const Outline& outline, const Row& row) {
  const auto is_bounded_number = [&](std::size_t index) {
    const std::vector<Item>& items = outline.rows[index].items;
    return items.size() > 1 && std::ranges::all_of(items, [](const Item& item) {
             return is_digits(item) && item.counts.max != Regex::unbounded;
           });
  };
  return row.siblings.size() > 1 && std::ranges::all_of(row.items, is_digits) &&
         std::ranges::any_of(row.siblings, is_bounded_number);
}

bool is_separator(const Item& item) {
  static const CharSet separators = chars::ascii() - chars::letter() - chars::digit();
  return holds_only(item, separators);
}

}  // namespace inferex::repair
