#include "engine/repair/moves.h"

#include <algorithm>
#include <map>
#include <utility>

namespace inferex::repair {
namespace {

/// People who change one of several like parts most often change them all.
constexpr float price_of_twins = -0.6F;
/// But fields that are typed alike, such as `\w+`, seldom hold the same thing.
constexpr float price_of_twin_fields = 1.2F;
/// Nor do all the spaces of a long line.
constexpr std::size_t most_like_spaces = 3;
constexpr float price_of_new_group = 2;
constexpr float usual_fault = 3.2F;
/// Shorter groups, such as `(\d{1,2})`, are alike by chance.
constexpr std::size_t shortest_copied_group = 14;

bool is_zero_at_start(const Site& site) {
  return site.first == 0 && site.items()[0].is_character() &&
         site.items()[0].atom->character == '0';
}

enum class Neighbour { none, letter, other_character, field };

Neighbour neighbour_at(const Row& row, std::size_t index) {
  if (index >= row.items.size() || !row.items[index].takes_text()) return Neighbour::none;
  const Item& item = row.items[index];
  if (!item.is_character() || item.is_counted()) return Neighbour::field;
  return is_letters(item) ? Neighbour::letter : Neighbour::other_character;
}

/// Marks are alike if they stand between fields, or in the same place in the branches of a list.
/// The rest belong to constant text, where each is on its own.
bool are_placed_alike(const Site& site, const Row& row, std::size_t index) {
  const Neighbour before = neighbour_at(row, index - 1);
  const Neighbour after = neighbour_at(row, index + 1);
  const bool has_same_neighbours = before == neighbour_at(*site.row, site.first - 1) &&
                                   after == neighbour_at(*site.row, site.end);
  if (is_zero_at_start(site)) return has_same_neighbours && index == 0;
  if (!row.items[index].is_character()) return true;
  const auto parts_fields = [](Neighbour a, Neighbour b) {
    return a != Neighbour::letter && b != Neighbour::letter &&
           (a == Neighbour::field || b == Neighbour::field) && a != Neighbour::other_character &&
           b != Neighbour::other_character;
  };
  return (parts_fields(before, after) && parts_fields(neighbour_at(*site.row, site.first - 1),
                                                      neighbour_at(*site.row, site.end))) ||
         (has_same_neighbours && &row != site.row && row.siblings == site.row->siblings) ||
         (&row == site.row && index == site.first);
}

}  // namespace

void Moves::add(Span span, std::optional<std::string> text, float price) {
  if (text) add({{span, std::move(*text)}}, price);
}

void Moves::add(std::vector<Splice> splices, float price) {
  if (splices.empty()) return;
  // Each further splice may mend another fault.
  const float left = std::max(0.0F, rest - (usual_fault * static_cast<float>(splices.size() - 1)));
  list.push_back({std::move(splices), price, left, narrows});
}

void Moves::add_with_twins(const Site& site, Span span, const std::optional<std::string>& text,
                           float price) {
  if (!text) return;
  add(span, text, price);
  const Item& item = site.items()[0];
  const bool is_boundary =
      item.shape == Shape::anchor && item.atom->anchor == source::Anchor::boundary;
  if ((item.shape != Shape::characters && !is_boundary) || site.row->is_in_lookahead) return;

  // The digits of one field say nothing of another's, nor one letter of a word of the same letter
  // elsewhere.
  if (!is_zero_at_start(site) && (is_digits(item) || (item.is_character() && !is_separator(item))))
    return;
  add_for_all_like(site, span, *text, price);
}

void Moves::add_for_all_like(const Site& site, Span span, const std::string& text, float price) {
  const Item& item = site.items()[0];
  const bool is_boundary = item.shape == Shape::anchor;
  std::vector<Splice> splices;
  for (const Row& row : outline.rows) {
    for (std::size_t i = 0; i < row.items.size() && !row.is_in_lookahead; ++i) {
      const Item& other = row.items[i];
      if (other.shape != item.shape || (is_boundary && (i == 0 || i + 1 == row.items.size())))
        continue;
      const Span part = span == item.span ? other.span : other.atom->span;
      if (are_placed_alike(site, row, i) &&
          outline.source.text_of(part) == outline.source.text_of(span))
        splices.push_back({part, text});
    }
  }

  const bool is_field =
      !narrows && (item.atom->character == ' '
                       ? splices.size() > most_like_spaces
                       : item.counts.max > 1 && !is_separator(item) && !is_digits(item));
  if (splices.size() > 1)
    add(std::move(splices), price + (is_field ? price_of_twin_fields : price_of_twins));
}

void Moves::add_for_copied_groups() {
  std::map<std::u32string_view, std::vector<Span>> groups;
  for (const Row& row : outline.rows) {
    for (const Item& item : row.items) {
      if (item.shape != Shape::group || item.atom->kind != source::Kind::group) continue;
      const Span body = item.atom->body().span;
      if (body.size() >= shortest_copied_group)
        groups[outline.source.text_of(body)].push_back(body);
    }
  }
  std::erase_if(groups, [](const auto& group) { return group.second.size() == 1; });
  if (groups.empty()) return;
  const std::vector<Move> known = list;
  for (const Move& move : known) {
    const Span span = move.splices[0].span;
    for (const auto& [text, copies] : groups) {
      const auto home = std::ranges::find_if(
          copies, [&](Span copy) { return copy.start <= span.start && span.end <= copy.end; });
      if (home == copies.end() || move.splices.size() > 1) continue;
      std::vector<Splice> splices;
      splices.reserve(copies.size());
      for (const Span copy : copies)
        splices.push_back(
            {{span.start - home->start + copy.start, span.end - home->start + copy.start},
             move.splices[0].text});
      rest = move.rest;
      add(std::move(splices), move.price + price_of_twins);
    }
  }
}

void Moves::add_branch(const Site& site, const std::string& branch, float price) {
  const std::span items = site.items();
  std::span<const std::size_t> rows;
  if (items.size() == 1 && items[0].shape == Shape::group && items[0].counts.max == 1 &&
      items[0].atom->kind == source::Kind::group) {
    rows = items[0].branches;
  } else if (site.is_whole_row()) {
    rows = site.row->siblings;
  }
  if (rows.empty()) {
    return add(site.span(), spell.group(text_of(site) + spell.bar() + branch),
               price + price_of_new_group);
  }
  const Row& last = outline.rows[rows.back()];
  const Span span = Site{&last, 0, last.items.size()}.span();
  add({span.end, span.end}, spell.bar() + branch,
      price + (rows.size() > 1 ? 0 : price_of_new_group / 2));
}

void Moves::drop_branch(const Row& row, float price) {
  if (row.siblings.size() < 2 || Site{&row, 0, row.items.size()}.captures()) return;
  const auto index = std::ranges::find(row.siblings, &row - outline.rows.data());
  add(index == row.siblings.begin() ? Span{row.span.start, outline.rows[index[1]].span.start}
                                    : Span{outline.rows[index[-1]].span.end, row.span.end},
      "", price);
}

}  // namespace inferex::repair
