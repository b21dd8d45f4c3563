// Wider counts, and parts that become optional.
#include "engine/repair/widener.h"

namespace inferex::repair {

void Widener::mend_run(const Site& site) {
  const Item& item = site.items()[0];
  const auto price = [&](std::u32string_view text, std::size_t) {
    return Alignment::fault_of_run(item, text);
  };
  for (const Take& take : takes(site, price)) {
    const bool has_members =
        std::ranges::all_of(take.text, [&](char32_t c) { return item.atom->members.contains(c); });
    const bool fits = take.text.size() >= item.counts.min && take.text.size() <= item.counts.max;
    moves_.rest = take.rest + (has_members || fits ? 0 : widening::usual_count);
    if (!has_members) {
      widen_class(moves_, site, take.text);
    } else if (!take.text.empty()) {
      recount(site, static_cast<std::uint32_t>(take.text.size()));
    }
  }
}

void Widener::mend_turns(const Site& site) {
  const Item& item = site.items()[0];
  const std::span rest = line_.rest(*site.row, site.end);
  std::vector<std::size_t> ends = starts_;
  const std::uint32_t last = item.counts.max == Regex::unbounded
                                 ? item.counts.min
                                 : add_counts(item.counts.max, widening::most_extra_turns);
  for (std::uint32_t turns = 1; turns <= last && turns <= text_.size(); ++turns) {
    ends = line_.ends(item, ends);
    if (ends.empty()) break;
    if (turns >= item.counts.min && turns <= item.counts.max) continue;
    moves_.rest = rest[std::ranges::min(ends, {}, [&](std::size_t end) { return rest[end]; })];
    if (helps(moves_.rest, widening::usual_count)) recount(site, turns);
  }
}

/// A count that is a little out is stretched, and one that is far out is opened.
void Widener::recount(const Site& site, std::uint32_t count) {
  using namespace widening;
  const Item& item = site.items()[0];
  const auto [least, most] = item.counts;
  const bool is_part_of_number =
      is_digits(item) && (cut_at(*site.row, site.first) == 2 || cut_at(*site.row, site.end) == 2);
  const bool is_in_range = is_digits(item) && !item.atom->members.includes(chars::digit());
  const bool is_doubled_character =
      item.is_character() && !item.is_counted() && item.atom->character != ' ';
  const float extra = (is_doubled_character || is_in_range ? 2 * odd_cut : 0) +
                      (is_part_of_number ? odd_cut / 2 : 0) +
                      (item.shape == Shape::group && most == 1 ? odd_cut : 0);
  const auto offer = [&](Bounds counts, float price) {
    moves_.add_with_twins(site, item.span, spell_.counted(item, counts), price + extra);
  };
  const std::string atom = moves_.outline.text_of(item.atom->span);
  const bool is_hex = item.atom->members.intersects(chars::letter()) &&
                      !item.atom->members.intersects(CharSet::of(U"gG"));
  if (least == most && item.shape == Shape::characters && count > 1) {
    // Years and colours come at half their length, and hashes at another.
    if (2 * count == least && least <= longest_halved) {
      moves_.add(item.span,
                 spell_.group(atom + spell_.count({count, count})) + spell_.count({1, 2}),
                 usual_count + (is_hex ? -odd_cut : odd_cut / 3));
    } else if (is_hex && (count > least + 1 || count + 1 < least)) {
      moves_.add_branch(site, atom + spell_.count({count, count}), 0);
    }
  }
  if (count < least) {
    const bool is_far = 2 * count <= least && least > 4;
    offer({count, most}, is_far && count > 1 ? other_count : usual_count);
    if (count > 1) offer({1, most}, is_far ? usual_count : other_count);
    return;
  }
  const bool varies = std::ranges::any_of(moves_.excesses, [&](const auto& excess) {
    return excess.first != count && excess.second == item.span.start;
  });
  moves_.excesses.emplace_back(count, item.span.start);
  const bool is_far =
      count > most + (least == most && most > 1 ? 2 : 1) || (most == 1 && !is_digits(item));
  // Lines that pass a limit by various amounts show that there is none. Nobody writes `{2,}` for
  // decimals.
  const bool is_fraction = site.first > 0 &&
                           site.row->items[site.first - 1].atom->character == '.' &&
                           is_digits(item) && least == 2;
  if (is_fraction && (varies || is_far)) offer({1, Regex::unbounded}, usual_count - (odd_cut / 2));
  if (varies) offer({least, Regex::unbounded}, usual_count - (odd_cut / 3));
  offer({least, count}, is_far ? other_count : usual_count);
  offer({least, Regex::unbounded}, is_far                      ? usual_count
                                   : least == most && most > 1 ? rare_count
                                                               : other_count);
}

/// Whether the mark is all that tells two numbers apart, or is part of a sign such as `://`.
bool Widener::holds_fields_apart(const Site& mark) const {
  if (mark.first == 0 || mark.end == mark.row->items.size()) return false;
  const Item& a = mark.row->items[mark.first - 1];
  const Item& b = mark.row->items[mark.end];
  const auto varies = [](const Item& item) { return item.counts.min != item.counts.max; };
  const auto is_sign = [](const Item& item) {
    return item.is_character() && is_separator(item) && !item.is_counted() &&
           item.atom->character != ' ';
  };
  return (is_digits(a) && is_digits(b) && varies(a) && varies(b)) ||
         (a.captures && b.captures &&
          (mark.items()[0].atom->character == ' ' || takes_words(a, false))) ||
         (is_sign(mark.items()[0]) && (is_sign(a) || is_sign(b)));
}

bool Widener::takes_anything(const Row& row, std::size_t index) const {
  if (index >= row.items.size()) return false;
  const Item& item = row.items[index];
  if (item.shape == Shape::group) return takes_anything(moves_.outline.rows[item.branches[0]], 0);
  return item.shape == Shape::characters && item.counts.max == Regex::unbounded &&
         item.atom->members.contains(' ') && item.atom->members.contains('a');
}

void Widener::skip(const Site& site) {
  using namespace widening;
  const std::span items = site.items();
  const std::span rest = line_.rest(*site.row, site.end);
  if (std::ranges::all_of(items, [](const Item& item) { return item.counts.min == 0; })) return;
  moves_.rest = rest[std::ranges::min(starts_, {}, [&](std::size_t start) { return rest[start]; })];
  if (!helps(moves_.rest, optional_mark)) return;
  const Item& item = items[0];
  const bool is_leading_zero =
      item.is_character() && item.atom->character == '0' && cut_at(*site.row, site.first) == 0;
  // In a search, an optional part at either end is as good as gone.
  const bool is_loose_end = site.row->siblings == moves_.outline.branches &&
                            ((line_.fit() == Fit::anywhere && site.first == 0) ||
                             (line_.fit() != Fit::whole && site.end == site.row->items.size()));
  const float cuts =
      (is_loose_end ? loose_end : 0) +
      (odd_cut * static_cast<float>(cut_at(*site.row, site.first) + cut_at(*site.row, site.end)) /
       2);
  if (items.size() == 1 && item.counts.min == 1) {
    const float price = is_leading_zero ? optional_mark
                        : is_separator(item)
                            ? optional_mark + (holds_fields_apart(site) ? 2 * odd_cut : 0) +
                                  (is_loose_end ? loose_end / 2 : 0)
                            : optional_part + cuts + (item.counts.max > 1 ? odd_cut : 0);
    return moves_.add_with_twins(site, item.span, spell_.counted(item, {0, item.counts.max}),
                                 price);
  }
  // A field goes with the separator on one side of it. Without either it leaves a gap, and with
  // both it joins its neighbours.
  const bool is_inside = site.first > 0 && site.end < site.row->items.size() &&
                         site.row->items[site.first - 1].takes_text() &&
                         site.row->items[site.end].takes_text();
  const bool is_lopsided = is_separator(item) != is_separator(items.back());
  const bool is_swallowed = items.size() > 2 && takes_anything(*site.row, site.end);
  const float price = optional_part + cuts + (is_swallowed ? swallowed : 0) +
                      (bypassed_capture * site.further_captures()) +
                      (is_inside && !is_lopsided ? odd_cut / 2 : 0) +
                      (each_optional_item * static_cast<float>(items.size()));
  moves_.add(site.span(), spell_.group(moves_.text_of(site)) + spell_.count({0, 1}), price);
}

}  // namespace inferex::repair
