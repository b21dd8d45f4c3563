// Parts such as `0[1-9]|1[0-2]` stand for a range of numbers, and people move its bounds to others
// that are well known.
#include <algorithm>
#include <array>
#include <cmath>

#include "engine/regex/numbers.h"
#include "engine/repair/moves.h"

namespace inferex::repair {
namespace {

/// For each digit of a number, the values that it may have, as bits.
using Box = std::u16string;
using Boxes = std::vector<Box>;

constexpr char16_t any_digit = 0x3FF;
constexpr std::size_t most_digits = 6;
/// Longer runs of digits are most often several numbers.
constexpr std::size_t widest_range = 4;
constexpr int round_step = 5;
constexpr std::size_t most_boxes = 200;
/// How far to look for the ends of a hole in a range.
constexpr int widest_hole = 1000;

namespace range_price {
constexpr float known_bound = 3.2F;
constexpr float later_bound = 1;
constexpr float exact_bound = 5;
constexpr float any_number = 3.6F;
/// Of equal edits, the one of a whole number reads better.
constexpr float part_of_number = 0.1F;
constexpr float hole = 3.4F;
/// When an example is the last number of the range, and the negative the next.
constexpr float shown_bound = 3;
constexpr float narrower_range = 5.2F;
/// When the marks beside it are those of a time, a date or an address.
constexpr float in_its_place = -2.6F;
}  // namespace range_price

struct KnownRange {
  int low;
  int high;
  /// Marks that stand before such a number, and after it.
  std::u32string_view before;
  std::u32string_view after;
  float rarity = 0;
  /// The numbers beside it have the same range.
  bool comes_in_rows = false;
};

constexpr auto known_ranges = std::to_array<KnownRange>({
    {1, 12, U"/-.", U"/-.:", 0.6F},
    {0, 23, U"T", U":h", 0.2F},
    {1, 31, U"/-.", U"/-.", 0.3F},
    {1, 53, U"W", U"", 1.5F},
    {0, 59, U":", U"m", 0},
    {0, 90, U"", U"°", 1.5F},
    {0, 100, U"", U"%", 0.3F},
    {0, 180, U"", U"°", 1.5F},
    {0, 255, U".", U".", 0, true},
    {1, 366, U"", U"d", 1.5F},
    {1900, 2099, U"/-.", U"/-.", 0.6F},
    {1, 65535, U":", U"", 0.5F},
});

std::optional<Boxes> boxes_of(const Outline& outline, std::span<const Item> items);

std::optional<Boxes> joined(const Boxes& heads, const Boxes& tails) {
  if (heads.size() * tails.size() > most_boxes) return std::nullopt;
  Boxes boxes;
  for (const Box& head : heads) {
    for (const Box& tail : tails) {
      if (head.size() + tail.size() > most_digits) return std::nullopt;
      boxes.push_back(head + tail);
    }
  }
  return boxes;
}

std::optional<Boxes> boxes_of_atom(const Outline& outline, const Item& item) {
  Boxes boxes;
  if (is_digits(item)) {
    char16_t digits = 0;
    for (int digit = 0; digit < 10; ++digit)
      digits |= item.atom->members.contains('0' + digit) ? 1 << digit : 0;
    return Boxes{Box(1, digits)};
  }
  if (item.shape != Shape::group) return std::nullopt;
  for (const std::size_t branch : item.branches) {
    const auto more = boxes_of(outline, outline.rows[branch].items);
    if (!more) return std::nullopt;
    boxes.insert(boxes.end(), more->begin(), more->end());
  }
  return boxes;
}

std::optional<Boxes> boxes_of(const Outline& outline, std::span<const Item> items) {
  std::optional<Boxes> boxes = Boxes{Box()};
  for (const Item& item : items) {
    const auto atom = item.counts.max <= most_digits ? boxes_of_atom(outline, item) : std::nullopt;
    if (!atom) return std::nullopt;
    Boxes all;
    for (std::uint32_t turns = 0; boxes; ++turns) {
      if (turns >= item.counts.min) all.insert(all.end(), boxes->begin(), boxes->end());
      if (turns == item.counts.max) break;
      boxes = joined(*boxes, *atom);
    }
    if (!boxes) return std::nullopt;
    boxes = std::move(all);
  }
  return boxes;
}

std::string padded(int number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

/// The numbers that a site takes.
struct Numbers {
  explicit Numbers(Boxes all) : boxes(std::move(all)) {
    std::erase(boxes, Box());
    for (const Box& box : boxes) {
      int least = 0;
      int most = 0;
      for (const unsigned digits : box) {
        least = (least * 10) + std::countr_zero(digits);
        most = (most * 10) + static_cast<int>(std::bit_width(digits)) - 1;
      }
      low = std::min(low, least);
      high = std::max(high, most);
      narrowest = std::min(narrowest, box.size());
      widest = std::max(widest, box.size());
    }
  }

  [[nodiscard]] bool takes(std::string_view digits) const {
    return std::ranges::any_of(boxes, [&](const Box& box) {
      return std::ranges::equal(box, digits, [](char16_t allowed, char digit) {
        return (allowed >> (digit - '0') & 1) != 0;
      });
    });
  }
  /// With or without zeros before it.
  [[nodiscard]] bool holds(int number) const {
    for (std::size_t width = narrowest; width <= widest; ++width) {
      if (takes(padded(number, width))) return true;
    }
    return false;
  }
  [[nodiscard]] bool is_free() const {
    return std::ranges::all_of(
        boxes, [](const Box& box) { return box.find_first_not_of(any_digit) == Box::npos; });
  }

  Boxes boxes;
  int low = std::numeric_limits<int>::max();
  int high = 0;
  std::size_t narrowest = most_digits;
  std::size_t widest = 0;
};

std::optional<int> number_of(std::u32string_view text) {
  if (text.empty() || text.size() > most_digits) return std::nullopt;
  int number = 0;
  for (const char32_t c : text) {
    if (kind_of(c) != CharacterKind::digit) return std::nullopt;
    number = (number * 10) + static_cast<int>(c - '0');
  }
  return number;
}

std::string between(const Moves& moves, int low, int high, std::size_t width) {
  const std::string last = padded(high, width);
  return moves.spell.tree(low == high ? Regex::literal(std::u32string(last.begin(), last.end()))
                                      : numbers_between(padded(low, width), last));
}

/// Puts branches in the site's place, inside its group if it is one.
void replace_numbers(Moves& moves, const Site& site, const std::string& branches, float price) {
  const bool has_bar = branches.find('|') != std::string::npos;
  const Item& item = site.items()[0];
  if (site.items().size() == 1 && item.atom->is_group(source::Group::capture) &&
      item.counts.max == 1) {
    const bool captures_more = std::ranges::any_of(item.branches, [&](std::size_t branch) {
      return std::ranges::any_of(moves.outline.rows[branch].items, &Item::captures);
    });
    if (!captures_more) moves.add(item.atom->body().span, branches, price);
  } else if (!site.captures()) {
    moves.add(site.span(), has_bar && !site.is_whole_row() ? moves.spell.group(branches) : branches,
              price);
  }
}

}  // namespace

bool takes_digits(const Outline& outline, const Item& item) {
  if (item.shape != Shape::group) return is_digits(item);
  return std::ranges::all_of(item.branches, [&](std::size_t branch) {
    return std::ranges::all_of(outline.rows[branch].items,
                               [&](const Item& each) { return takes_digits(outline, each); });
  });
}

bool widen_range(Moves& moves, const Site& site, std::u32string_view text) {
  using namespace range_price;
  auto boxes = boxes_of(moves.outline, site.items());
  const bool is_all_numbers = boxes.has_value();
  if (!boxes && site.items().size() == 1 && site.items()[0].shape == Shape::group) {
    boxes.emplace();
    for (const std::size_t branch : site.items()[0].branches) {
      const Boxes more =
          boxes_of(moves.outline, moves.outline.rows[branch].items).value_or(Boxes());
      boxes->insert(boxes->end(), more.begin(), more.end());
    }
  }
  if (!boxes) return false;
  const Numbers numbers(std::move(*boxes));
  const std::optional<int> number = number_of(text);
  if (numbers.boxes.empty() || numbers.is_free()) return false;
  // The group around it knows the whole range.
  if (!number || (site.is_whole_row() && site.row->siblings.size() > 1)) return true;
  const bool is_padded = text.size() > 1 && text[0] == '0';
  const std::size_t width = is_padded || numbers.narrowest == numbers.widest ? text.size() : 1;
  const auto add = [&](int low, int high, float price) {
    moves.add_branch(site, between(moves, low, high, width), price);
  };
  const int all_nines = static_cast<int>(std::pow(10, text.size())) - 1;
  bool has_known_bound = false;
  if (numbers.holds(*number)) {
    if (text.size() > widest_range) return true;
    // Only its zeros differ.
    const int low = is_padded || text.size() == 1 ? numbers.low : (all_nines + 1) / 10;
    add(low, std::min(numbers.high, is_padded ? all_nines / 10 : all_nines),
        known_bound + later_bound);
    return true;
  }
  if (*number > numbers.high) {
    std::vector<int> bounds;
    for (const KnownRange& range : known_ranges) {
      if (range.high >= *number && range.high <= all_nines &&
          (2 * numbers.high > range.high || *number == range.high))
        bounds.push_back(range.high);
    }
    has_known_bound = !bounds.empty();
    if (has_known_bound) add(numbers.high + 1, bounds[0], known_bound);
    if (*number < all_nines && *number < 2 * (numbers.high + 1))
      add(numbers.high + 1, *number,
          *number == numbers.high + 1 ? known_bound + (later_bound / 2) : exact_bound);
    if (text.size() > numbers.widest) add(numbers.high + 1, all_nines, exact_bound);
  } else if (*number < numbers.low) {
    if (*number > 1) add(*number, numbers.low - 1, exact_bound);
    add(text.size() > 1 && !is_padded ? (all_nines + 1) / 10 : std::min(*number, 1),
        numbers.low - 1, *number <= 1 ? known_bound : exact_bound - later_bound);
    has_known_bound = *number <= 1;
  } else {
    int low = *number;
    int high = *number;
    while (*number - low < widest_hole && !numbers.holds(low - 1)) --low;
    while (high - *number < widest_hole && !numbers.holds(high + 1)) ++high;
    if (high - low >= widest_hole) return true;
    add(low, high, hole + (text.size() > widest_range ? exact_bound : 0));
    if (low < high) add(*number, *number, hole + (2 * later_bound));
    has_known_bound = true;
  }
  if (is_all_numbers && text.size() >= numbers.narrowest && text.size() <= numbers.widest) {
    const Bounds widths{static_cast<std::uint32_t>(numbers.narrowest),
                        static_cast<std::uint32_t>(numbers.widest)};
    replace_numbers(moves, site, moves.spell.set(chars::digit()) + moves.spell.count(widths),
                    any_number + (has_known_bound ? 2 * later_bound : 0) +
                        (site.captures() || site.items().size() > 1 ? 0 : part_of_number));
  }
  return true;
}

void narrow_range(Moves& moves, const Site& site, std::u32string_view line, Span place,
                  std::span<const std::u32string_view> values) {
  using namespace range_price;
  const std::optional<int> number = number_of(line.substr(place.start, place.size()));
  if (!number) return;
  auto boxes = boxes_of(moves.outline, site.items());
  const bool is_open = !boxes && site.items().size() <= 2 &&
                       std::ranges::all_of(site.items(), is_digits) &&
                       site.items()[0].counts.min <= 1;
  if (!boxes && !is_open) return;
  const Numbers numbers(is_open ? Boxes{Box(1, any_digit), Box(most_digits, any_digit)}
                                : std::move(*boxes));
  if (numbers.boxes.empty()) return;
  const bool is_fixed = numbers.narrowest == numbers.widest;
  const bool is_known = std::ranges::count(known_ranges, numbers.high, &KnownRange::high) > 0;
  const int lowest = is_open && !site.items()[0].atom->members.contains('0') ? 1 : numbers.low;
  const bool is_round = (*number - 1) % round_step == 0 || *number % round_step == 0;
  if (*number > round_step && is_round && place.size() == line.size() &&
      std::ranges::count(values, *number - 1, number_of) > 0)
    replace_numbers(moves, site, between(moves, lowest, *number - 1, is_fixed ? place.size() : 1),
                    shown_bound);
  for (const KnownRange& range : known_ranges) {
    const std::size_t width = std::to_string(range.high).size();
    if ((*number >= range.low && *number <= range.high) || range.high > numbers.high ||
        range.low + 1 < lowest || (width != numbers.widest && !is_open))
      continue;
    std::string branches =
        between(moves, std::max(range.low, lowest), range.high, is_fixed ? width : 1);
    // A short number may still have a zero before it.
    if (!is_fixed && width == 2 && numbers.takes("01"))
      branches.insert(0, '0' + moves.spell.count({0, 1}));
    // A byte is not written with zeros before it.
    if (range.comes_in_rows && is_fixed) continue;
    // In `ABC-40`, the dash is not that of a date.
    const bool follows_word = place.start > 1 && line[place.start - 1] == '-' &&
                              kind_of(line[place.start - 2]) != CharacterKind::digit &&
                              place.end == line.size();
    const bool is_placed =
        (place.start > 0 && !follows_word &&
         range.before.find(line[place.start - 1]) != std::u32string_view::npos) ||
        (place.end < line.size() && range.after.find(line[place.end]) != std::u32string_view::npos);
    if (is_open && *number < range.low) continue;
    // People show a bound with a number that is just past it.
    const float distance =
        *number > range.high
            ? std::log(static_cast<float>(*number) / static_cast<float>(range.high)) -
                  (*number == range.high + 1
                       ? std::max(2 * later_bound, static_cast<float>(width) - 2)
                       : 0)
            : later_bound;
    const float price = narrower_range + range.rarity + distance + (is_placed ? in_its_place : 0) +
                        (is_open ? later_bound : 0) + (is_known ? 2 * later_bound : 0);
    replace_numbers(moves, site, branches, price);
    if (range.comes_in_rows && is_placed && site.items().size() == 1 && is_digits(site.items()[0]))
      moves.add_for_all_like(site, site.span(), moves.spell.choice(site, branches),
                             price - later_bound);
  }
}

}  // namespace inferex::repair
