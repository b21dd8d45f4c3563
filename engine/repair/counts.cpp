// Wider counts, and parts that become optional.
#include <ranges>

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

/// In the manner of the regex's other separators, if one takes the mark.
std::string Widener::optional_separator(char32_t mark) const {
  for (const Row& row : moves_.outline.rows) {
    for (const Item& item : row.items) {
      if (is_separator(item) && !item.atom->negated && item.atom->members.contains(mark))
        return spell_.counted(item, {0, 1});
    }
  }
  return spell_.literal(std::u32string(1, mark)) + spell_.count({0, 1});
}

/// `\d{6}` for `123 456` is two runs with a separator between them.
void Widener::split_run(const Site& site) {
  using namespace widening;
  const Item& item = site.items()[0];
  if (item.shape != Shape::characters || item.counts.min < shortest_split ||
      item.counts.max == Regex::unbounded)
    return;
  const auto is_member = [&](char32_t c) { return item.atom->members.contains(c); };
  const auto price = [&](std::u32string_view text, std::size_t) {
    const auto members = static_cast<std::size_t>(std::ranges::count_if(text, is_member));
    if (members < item.counts.min || members > item.counts.max || members == text.size())
      return 0.0F;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool is_between = i > 0 && i + 1 < text.size() && is_member(text[i + 1]);
      if (!is_member(text[i]) && !(is_between && is_mark_or_space(text[i]))) return 0.0F;
    }
    return split + (each_further_split * static_cast<float>(text.size() - members - 1));
  };
  for (const Take& take : takes(site, price)) {
    // The later runs have the lengths that are seen, and the first has what is left.
    Bounds left = item.counts;
    std::string later;
    std::uint32_t size = 0;
    for (const char32_t c : take.text | std::views::reverse) {
      if (is_member(c)) {
        ++size;
        continue;
      }
      later.insert(0, optional_separator(c) + spell_.counted(item, {size, size}));
      left = {std::max(left.min, size + 1) - size, left.max - size};
      size = 0;
    }
    moves_.rest = take.rest;
    moves_.add(item.span, spell_.counted(item, left) + later, take.estimate - take.rest);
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
  const bool is_in_range = is_digits(item) && (!item.atom->members.includes(chars::digit()) ||
                                               is_part_of_range(moves_.outline, *site.row));
  // A lone `.` was most likely meant as a full stop.
  const bool is_doubled_character =
      !item.is_counted() &&
      (item.is_character() ? item.atom->character != ' ' : item.atom->named == source::Named::any);
  const float extra =
      (is_doubled_character || is_in_range ? (is_separator(item) ? 1.0F : 2.0F) * odd_cut : 0) +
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
                 usual_count + (is_hex                                  ? -odd_cut
                                : least == long_year && is_digits(item) ? -odd_cut / 3
                                                                        : odd_cut / 3));
    } else if (is_hex && least > 1 && (count > least + 1 || count + 1 < least)) {
      moves_.add_branch(site, atom + spell_.count({count, count}), 0);
    } else if (least > 1 && (count > least + 1 || count + 1 < least)) {
      // Two lengths may be two formats, as postcodes and card numbers are.
      const std::uint32_t shorter = std::min(count, least);
      const std::uint32_t more = std::max(count, least) - shorter;
      moves_.add(item.span,
                 atom + spell_.count({shorter, shorter}) +
                     spell_.group(atom + spell_.count({more, more})) + spell_.count({0, 1}),
                 other_count + extra);
    }
  }
  const bool is_fraction = is_digits(item) && least > 1 && site.first > 0 &&
                           is_point({site.row, site.first - 1, site.first});
  if (count < least) {
    if (is_fraction) offer({1, most}, usual_count - (odd_cut / 3));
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
  // Nobody writes `{2,}` or `{2,3}` for decimals.
  if (is_fraction)
    offer({1, varies || is_far ? Regex::unbounded : count}, usual_count - (odd_cut / 2));
  // Lines that pass a limit by various amounts show that there is none.
  if (varies) offer({least, Regex::unbounded}, usual_count - (odd_cut / 3));
  offer({least, count}, is_far ? other_count : usual_count);
  offer({least, Regex::unbounded}, is_far                      ? usual_count
                                   : least == most && most > 1 ? rare_count
                                                               : other_count);
}

/// Whether the mark is that of a fraction: digits follow it to the end of the number, and it is the
/// only one.
bool Widener::is_point(const Site& mark) {
  const std::span items(mark.row->items);
  const Item& item = items[mark.first];
  const auto is_alike = [&](const Item& other) {
    return other.atom->members == item.atom->members;
  };
  return is_separator(item) && item.atom->members.contains('.') &&
         CharSet::of(U".,").includes(item.atom->members) && mark.end < items.size() &&
         is_digits(items[mark.end]) && std::ranges::count_if(items, is_alike) == 1 &&
         (mark.end + 1 == items.size() || !is_digits(items[mark.end + 1]));
}

/// Whether the mark is all that tells two numbers apart, or is part of a sign such as `://`.
bool Widener::holds_fields_apart(const Site& mark) const {
  if (is_point(mark)) return true;
  if (mark.first == 0 || mark.end == mark.row->items.size()) return false;
  const Item& a = mark.row->items[mark.first - 1];
  const Item& b = mark.row->items[mark.end];
  const auto varies = [](const Item& item) { return item.counts.min != item.counts.max; };
  if (a.captures && b.captures && source::width(*a.atom).max == Regex::unbounded &&
      source::width(*b.atom).max == Regex::unbounded && splits_token(best_start(mark)))
    return true;
  const auto is_sign = [](const Item& item) {
    return item.is_character() && is_separator(item) && !item.is_counted() &&
           item.atom->character != ' ';
  };
  return (is_digits(a) && is_digits(b) && varies(a) && varies(b)) ||
         (a.captures && b.captures &&
          (mark.items()[0].atom->character == ' ' || takes_words(a, false))) ||
         (is_sign(mark.items()[0]) && (is_sign(a) || is_sign(b)));
}

/// Whether the line has the site's text further on, where a wildcard would have to swallow it.
bool Widener::is_swallowed(const Site& site) const {
  const std::span later = std::span(site.row->items).subspan(site.end);
  if (std::ranges::none_of(later, &Item::takes_anything)) return false;
  if (site.items().size() > 2 && later[0].takes_anything) return true;
  const std::span before = line_.rest(*site.row, site.first);
  const std::size_t start = best_start(site);
  return std::ranges::count(before.subspan(start), 0.0F) > 0;
}

void Widener::skip(const Site& site) {
  using namespace widening;
  const std::span items = site.items();
  if (std::ranges::all_of(items, [](const Item& item) { return item.counts.min == 0; })) return;
  const std::span rest = line_.rest(*site.row, site.end);
  moves_.rest = rest[best_start(site)];
  if (!helps(moves_.rest, optional_mark + line_.price_of_bypassing(items))) return;
  const Item& item = items[0];
  const bool is_leading_zero = is_digits(item) && item.atom->members.contains('0') &&
                               item.counts.max == 1 && cut_at(*site.row, site.first) == 0 &&
                               (item.is_character() || cut_at(*site.row, site.end) == 2);
  // In a search, an optional part at either end is as good as gone.
  const bool is_loose_end = (site.row->siblings == moves_.outline.branches &&
                             line_.fit() == Fit::anywhere && site.first == 0) ||
                            (line_.fit() != Fit::whole && site.end == site.row->items.size() &&
                             std::ranges::max(rest) == 0);
  const float cuts =
      (is_loose_end ? loose_end : 0) +
      (odd_cut * static_cast<float>(cut_at(*site.row, site.first) + cut_at(*site.row, site.end)) /
       2);
  const float swallowing = is_swallowed(site) ? swallowed : 0;
  if (items.size() == 1 && item.counts.min == 1) {
    // An empty capture is easier on the code around it than a missing one.
    const bool fills_capture =
        site.is_whole_row() && site.row->siblings != moves_.outline.branches && !is_digits(item);
    const float price = is_leading_zero ? optional_mark
                        : is_separator(item)
                            ? optional_mark + (holds_fields_apart(site) ? 2 * odd_cut : 0) +
                                  (is_loose_end ? loose_end / 2 : 0)
                            : optional_part + cuts +
                                  (item.counts.max == 1 ? 0
                                   : fills_capture      ? -each_optional_item
                                                        : odd_cut);
    const std::string text = spell_.counted(item, {0, item.counts.max});
    // That one field may be missing says nothing of the others.
    if (!is_leading_zero && !is_separator(item))
      return moves_.add(item.span, text, price + swallowing);
    return moves_.add_with_twins(site, item.span, text, price + swallowing);
  }
  // A field goes with the separator on one side of it. Without either it leaves a gap, and with
  // both it joins its neighbours.
  const bool is_inside = site.first > 0 && site.end < site.row->items.size() &&
                         site.row->items[site.first - 1].takes_text() &&
                         site.row->items[site.end].takes_text();
  const bool is_lopsided = is_separator(item) != is_separator(items.back());
  // A part that is optional already need not go with the rest.
  const bool takes_option =
      items.size() > 1 && items[0].shape == Shape::group && items[0].counts.min == 0;

  const float price =
      optional_part + cuts + swallowing + line_.price_of_bypassing(items) +
      (takes_option ? odd_cut : 0) + (bypassed_capture * site.further_captures()) +
      (is_inside && !is_lopsided ? odd_cut / 2 : 0) +
      (is_lopsided && !is_separator(item) && site.first > 0 && is_digits(item) ? odd_cut / 3 : 0) +
      (each_optional_item * static_cast<float>(items.size()));
  moves_.add(site.span(), spell_.group(moves_.text_of(site)) + spell_.count({0, 1}), price);
}

}  // namespace inferex::repair
