// Numbers as programs and people write them: an integer, perhaps in groups of three, and perhaps a
// fraction. Their regexes fail in a few well-known ways, and each has its usual cure.
#include "engine/repair/widener.h"

namespace inferex::repair {
namespace {

namespace numeral_price {
constexpr float usual = 2.4F;
constexpr float less_usual = 3;
constexpr float constant = 2.6F;
}  // namespace numeral_price

bool is_number(std::u32string_view text) {
  return !text.empty() && chars::digit().includes(CharSet::of(text));
}

/// The items of a group that has one branch.
std::span<const Item> inside(const Outline& outline, const Item& item) {
  if (item.shape != Shape::group || item.branches.size() != 1) return {};
  return outline.rows[item.branches[0]].items;
}

bool is_mark_and_digits(std::span<const Item> items) {
  return items.size() > 1 && is_separator(items[0]) &&
         std::ranges::all_of(items.subspan(1), is_digits);
}

/// As in `(?:,\d{3})*`.
bool groups_thousands(const Outline& outline, const Item& item) {
  const std::span items = inside(outline, item);
  return item.counts.max > 1 && is_mark_and_digits(items) && items.back().counts == Bounds{3, 3};
}

bool is_integer_part(const Outline& outline, const Item& item) {
  if (item.shape != Shape::group) return is_digits(item);
  return groups_thousands(outline, item) ||
         std::ranges::all_of(item.branches, [&](std::size_t row) {
           return std::ranges::all_of(outline.rows[row].items, [&](const Item& each) {
             return is_integer_part(outline, each);
           });
         });
}

/// Whether no earlier part of the row takes digits, as it would in a date or a version.
bool is_first_number(const Outline& outline, const Row& row, std::size_t first) {
  return std::ranges::none_of(std::span(row.items).first(first),
                              [&](const Item& item) { return is_integer_part(outline, item); });
}

}  // namespace

struct Widener::Numeral {
  Site integer;
  /// With the fraction.
  Site whole;
  /// The point and the digits after it. Empty if it has no fraction.
  std::span<const Item> fraction;
};

template <class Test>
void Widener::where_taken(const Site& site, Test test,
                          const std::function<void(const Take&)>& offer) {
  const auto price = [&](std::u32string_view text, std::size_t start) {
    const bool is_whole = !splits_token(start) && !splits_token(start + text.size());
    return is_whole && test(text) ? numeral_price::usual : 0;
  };
  for (const Take& take : takes(site, price)) {
    moves_.rest = take.rest;
    offer(take);
  }
}

void Widener::mend_numeral(const Row& row, std::size_t first) {
  const Outline& outline = moves_.outline;
  const std::span items(row.items);
  if (first > 0 && is_integer_part(outline, items[first - 1])) return;
  Site integer{&row, first, first};
  while (integer.end < items.size() && is_integer_part(outline, items[integer.end])) ++integer.end;
  if (integer.items().empty()) return;
  Numeral numeral{integer, integer};
  const std::span later = items.subspan(integer.end);
  if (!later.empty() && later[0].counts.max == 1 && is_mark_and_digits(inside(outline, later[0]))) {
    numeral.fraction = inside(outline, later[0]);
    numeral.whole.end += 1;
  } else if (later.size() > 1 && is_mark_and_digits(later.first(2))) {
    numeral.fraction = later.first(2);
    numeral.whole.end += 2;
  }
  const std::span after = items.subspan(numeral.whole.end);
  const bool has_fraction =
      !numeral.fraction.empty() &&
      numeral.fraction[0].atom->members.intersects(CharSet::of(U".,")) &&
      is_first_number(outline, row, first) &&
      !is_mark_and_digits(after.first(std::min<std::size_t>(after.size(), 2)));
  if (!has_fraction) numeral = {integer, integer};
  allow_zeros(integer);
  allow_ungrouped(integer);
  allow_power_of_ten(numeral);
  if (has_fraction) allow_bare_point(numeral);
  if (is_first_number(outline, row, first)) allow_exponent(numeral);
}

/// `[1-9]\d*` forgets 0 itself, and may have been wrong to forbid zeros in front.
void Widener::allow_zeros(const Site& integer) {
  const std::span items = integer.items();
  if (items.size() < 2 || !is_digits(items[0]) || items[0].is_counted() || !is_digits(items[1]) ||
      items[0].atom->members != CharSet::range('1', '9') || items[1].counts.min > 0)
    return;
  const auto starts_with_zero = [](std::u32string_view text) {
    return is_number(text) && text[0] == '0';
  };
  where_taken(integer, starts_with_zero, [&](const Take& take) {
    if (take.text.size() == 1) {
      moves_.add(integer.span(),
                 spell_.choice(integer, '0' + spell_.bar() + moves_.text_of(integer)),
                 numeral_price::usual);
    } else if (items[1].counts.max == Regex::unbounded) {
      moves_.add({integer.span().start, integer.span().start}, "0*", numeral_price::usual);
    }
    moves_.add({items[0].span.start, items[1].span.end},
               spell_.counted(items[1], {1, add_counts(items[1].counts.max, 1)}),
               numeral_price::less_usual);
  });
}

/// A number has all of its thousands marks, or none.
void Widener::allow_ungrouped(const Site& integer) {
  const std::span items = integer.items();
  if (items.size() < 2 || !groups_thousands(moves_.outline, items.back())) return;
  const std::string digit = spell_.set(chars::digit());
  const std::string plain = is_digits(items[0]) && !items[0].atom->members.contains('0')
                                ? moves_.outline.text_of(items[0].atom->span) + digit + '*'
                                : digit + spell_.count({1, Regex::unbounded});
  where_taken(integer, is_number, [&](const Take&) {
    moves_.add(integer.span(),
               spell_.choice(integer, moves_.text_of(integer) + spell_.bar() + plain),
               numeral_price::usual);
  });
}

/// 100 after `\d{1,2}` is more often the end of a range than a sign of longer numbers.
void Widener::allow_power_of_ten(const Numeral& numeral) {
  std::uint32_t digits = 0;
  for (const Item& item : numeral.integer.items())
    digits =
        add_counts(digits, source::width(*item.atom).max == 1 ? item.counts.max : Regex::unbounded);
  if (digits < 2 || digits > widening::longest_halved) return;
  const std::u32string bound = U'1' + std::u32string(digits, '0');
  const auto is_bound = [&](std::u32string_view text) {
    return text.starts_with(bound) &&
           (text == bound || (!numeral.fraction.empty() &&
                              numeral.fraction[0].atom->members.contains(text[bound.size()]) &&
                              CharSet::of(text.substr(bound.size() + 1)) == CharSet::of('0')));
  };
  std::string branch = spell_.literal(bound);
  if (!numeral.fraction.empty()) {
    branch += spell_.group(moves_.outline.text_of(numeral.fraction[0].atom->span) + '0' +
                           spell_.count({1, std::max(numeral.fraction.back().counts.max, 1U)})) +
              spell_.count({0, 1});
  }
  where_taken(numeral.whole, is_bound, [&](const Take&) {
    moves_.add(numeral.whole.span(),
               spell_.choice(numeral.whole, moves_.text_of(numeral.whole) + spell_.bar() + branch),
               numeral_price::usual);
  });
}

void Widener::allow_exponent(const Numeral& numeral) {
  const std::vector<std::size_t> ends = line_.starts(*numeral.whole.row, numeral.whole.end);
  const std::span rest = line_.rest(*numeral.whole.row, numeral.whole.end);
  for (std::size_t at : ends) {
    if (at + 1 >= text_.size() || (text_[at] != 'e' && text_[at] != 'E')) continue;
    at += text_[at + 1] == '+' || text_[at + 1] == '-' ? 2 : 1;
    const std::size_t end = std::min(text_.find_first_not_of(U"0123456789", at), text_.size());
    if (end == at || (end < text_.size() && !is_mark_or_space(text_[end]))) continue;
    moves_.rest = rest[end];
    const std::uint32_t place = numeral.whole.span().end;
    moves_.add({place, place},
               spell_.group("[eE][+-]" + spell_.count({0, 1}) + spell_.set(chars::digit()) +
                            spell_.count({1, Regex::unbounded})) +
                   spell_.count({0, 1}),
               numeral_price::less_usual);
  }
}

/// `.5` and `5.` are numbers, but a point alone is not.
void Widener::allow_bare_point(const Numeral& numeral) {
  const Item& point = numeral.fraction[0];
  const std::span digits = numeral.fraction.subspan(1);
  const auto lacks_integer = [&](std::u32string_view text) {
    return !text.empty() && point.atom->members.contains(text[0]) && is_number(text.substr(1));
  };
  where_taken(numeral.whole, lacks_integer, [&](const Take&) {
    const std::string fraction =
        moves_.outline.text_of(point.atom->span) +
        moves_.outline.text_of({digits.front().span.start, digits.back().span.end});
    moves_.add(
        numeral.whole.span(),
        spell_.choice(numeral.whole, moves_.text_of(numeral.whole) + spell_.bar() + fraction),
        numeral_price::usual);
  });
  const auto lacks_fraction = [&](std::u32string_view text) {
    return !text.empty() && point.atom->members.contains(text.back()) &&
           is_number(text.substr(0, text.size() - 1));
  };
  if (digits.size() > 1 ||
      std::ranges::any_of(numeral.integer.items().first(1),
                          [](const Item& item) { return item.counts.min == 0; }))
    return;
  where_taken(numeral.whole, lacks_fraction, [&](const Take&) {
    moves_.add(digits[0].span, spell_.counted(digits[0], {0, digits[0].counts.max}),
               numeral_price::less_usual);
  });
}

/// A number that was copied from one line, such as the `1\.1` of a version, stands for any like it.
void Widener::free_constant(const Row& row, std::size_t first) {
  const std::span items(row.items);
  const auto is_digit = [&](std::size_t at) {
    return at < items.size() && items[at].is_character() && !items[at].is_counted() &&
           is_digits(items[at]);
  };
  const auto is_point = [&](std::size_t at) {
    return is_digit(at - 1) && is_digit(at + 1) && items[at].is_character() &&
           !items[at].is_counted() && items[at].atom->character == '.';
  };
  if (!is_digit(first) || is_digit(first - 1) || is_point(first - 1)) return;
  Site site{&row, first, first};
  while (is_digit(site.end) || is_point(site.end)) ++site.end;
  // Beside other digits it is a prefix, and among branches a value in a list.
  const auto is_numeric = [&](std::size_t at) {
    return at < items.size() && takes_digits(moves_.outline, items[at]);
  };
  if (site.items().size() < 2 || site.is_whole_row() || is_numeric(first - 1) ||
      is_numeric(site.end))
    return;
  const auto has_shape = [&](std::u32string_view text) {
    return std::ranges::equal(text, site.items(), [](char32_t c, const Item& item) {
      return is_digits(item) ? chars::digit().contains(c) : c == '.';
    });
  };
  std::string shape;
  for (std::size_t at = first; at < site.end; ++at) {
    const std::size_t start = at;
    while (is_digit(at)) ++at;
    const auto count = static_cast<std::uint32_t>(at - start);
    shape += spell_.set(chars::digit()) + spell_.count({count, count}) +
             (at < site.end ? spell_.literal(U".") : "");
  }
  where_taken(site, has_shape,
              [&](const Take&) { moves_.add(site.span(), shape, numeral_price::constant); });
}

}  // namespace inferex::repair
