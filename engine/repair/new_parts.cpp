// New optional parts, lists and branches.
#include <functional>

#include "engine/repair/widener.h"

namespace inferex::repair {
namespace {

/// As in `,234,567`.
bool are_thousands(std::u32string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i % 4 == 0 ? text[i] != ',' : kind_of(text[i]) != CharacterKind::digit) return false;
  }
  return text.size() % 4 == 0;
}

/// Whether the text could be one more of the list: it starts as one of them does, and is one token
/// unless one of them is not.
bool is_like_words(const Outline& outline, std::span<const std::size_t> list,
                   std::u32string_view text) {
  const auto is_one_token = [](std::u32string_view word) {
    return std::ranges::adjacent_find(word, std::not_fn(continues_token)) == word.end();
  };
  bool starts_alike = false;
  const auto has_bracket = [](std::u32string_view word) {
    return word.find_first_of(U"([{<") != std::u32string_view::npos;
  };
  bool fits_tokens = is_one_token(text);
  for (const std::size_t row : list) {
    std::u32string word;
    for (const Item& item : outline.rows[row].items) word += item.atom->character;
    starts_alike = starts_alike || word.empty() || kind_of(word[0]) == kind_of(text[0]) ||
                   continues_token(word[0], text[0]);
    fits_tokens = fits_tokens || (!is_one_token(word) && has_bracket(word) == has_bracket(text));
  }
  // A unit may be a mark, as `%` is beside `px`.
  return fits_tokens && (starts_alike || text == U"%");
}

/// Where each word is listed in small letters and in capitals, so is a new one.
std::string other_cases(const Moves& moves, std::span<const std::size_t> list,
                        std::u32string_view text) {
  const auto flipped = [](std::u32string word) {
    for (char32_t& c : word) c ^= chars::letter().contains(c) ? 'a' ^ 'A' : 0;
    return word;
  };
  std::vector<std::u32string> words;
  words.reserve(list.size());
  for (const std::size_t row : list)
    words.emplace_back(moves.outline.source.text_of(moves.outline.rows[row].span));
  const bool has_pairs = std::ranges::all_of(words, [&](const std::u32string& word) {
    return flipped(word) != word && std::ranges::count(words, flipped(word)) > 0;
  });
  return has_pairs ? moves.spell.bar() + moves.spell.literal(flipped(std::u32string(text))) : "";
}

}  // namespace

float Widener::price_of_cuts(std::u32string_view text, std::size_t start) const {
  const auto price_at = [&](std::size_t at) {
    return !splits_token(at) ? 0
           : kind_of(text_[at]) == CharacterKind::digit || text.size() == 1
               ? widening::odd_cut
               : widening::accidental_word;
  };
  return price_at(start) + price_at(start + text.size());
}

float Widener::price_of_text(std::u32string_view text, std::size_t start) const {
  float price = widening::insertion + price_of_cuts(text, start);
  for (std::size_t i = 1; i < text.size() && price < 2 * widening::insertion; ++i)
    price += continues_token(text[i - 1], text[i]) ? 0 : widening::each_optional_item;
  return text.empty() ? 0 : price;
}

/// Whether the item's first part, or its last, takes any word.
bool Widener::takes_words(const Item& item, bool at_start) const {
  if (item.shape != Shape::group)
    return item.shape == Shape::characters && item.counts.max > 2 && !item.is_character() &&
           item.atom->members.intersects(chars::letter());
  return std::ranges::any_of(item.branches, [&](std::size_t branch) {
    const std::vector<Item>& items = moves_.outline.rows[branch].items;
    return !items.empty() && takes_words(at_start ? items.front() : items.back(), at_start);
  });
}

bool Widener::borders_words(const Site& site) const {
  const std::vector<Item>& items = site.row->items;
  return (site.first > 0 && takes_words(items[site.first - 1], false)) ||
         (site.end < items.size() && takes_words(items[site.end], true));
}

float Widener::price_of_place(const Site& gap, const Take& take) const {
  const std::span items(gap.row->items);
  // More of what a neighbour takes is a matter of that one's count.
  const auto takes_it = [&](std::size_t at) {
    return at < items.size() && items[at].shape == Shape::characters && !items[at].is_character() &&
           items[at].atom->members.includes(CharSet::of(take.text));
  };
  if (takes_it(gap.first - 1) || takes_it(gap.first)) return 2 * widening::odd_cut;
  // The next field would take the text that is there, and must not be handed other text.
  const Site next{gap.row, gap.first, std::min(gap.first + 2, items.size())};
  if (next.items().size() == 2 && (next.captures() || is_separator(next.items()[0])) &&
      std::ranges::all_of(next.items(), &Item::least_width) &&
      std::ranges::none_of(next.items(), &Item::takes_anything) &&
      !line_.ends(next, start_of(take)).empty())
    return widening::accidental_word;
  // What starts or ends the line belongs outside the parts that may be empty, but a `/?` stays
  // last.
  const auto is_field = [](const Item& item) {
    return item.takes_text() && (!is_separator(item) || item.counts.min > 0);
  };
  const bool follows_last_mark = gap.first > 0 && is_separator(items[gap.first - 1]) &&
                                 items[gap.first - 1].counts.min == 0 &&
                                 std::ranges::none_of(items.subspan(gap.first), &Item::takes_text);
  if ((start_of(take) == 0 && std::ranges::any_of(items.first(gap.first), &Item::takes_text)) ||
      (start_of(take) + take.text.size() == text_.size() &&
       (follows_last_mark || std::ranges::any_of(items.subspan(gap.first), is_field)))) {
    return widening::odd_cut / 2;
  }
  const std::size_t bracket = take.text.size() == 1
                                  ? std::u32string_view(U")]}>").find(take.text[0])
                                  : std::u32string::npos;
  const bool closes_optional =
      bracket != std::u32string::npos &&
      moves_.outline.source.text.find({U"([{<"[bracket], U'?'}) < gap.span().start;
  return closes_optional ? -widening::insertion : 0;
}

float Widener::price_of_manner(const Site& site, const Take& take, const Generalised& way) const {
  if (way.has_word && borders_words(site)) return widening::accidental_word;
  const std::size_t end = start_of(take) + take.text.size();
  // A search can stop at any text, but a field ends where its word does.
  const bool is_loose_end =
      line_.fit() != Fit::whole && std::ranges::max(line_.rest(*site.row, site.end)) == 0;
  if (is_loose_end && end < text_.size() && !is_mark_or_space(text_[end]))
    return 2 * widening::accidental_word;
  // A fraction belongs to the number before it, not to what follows.
  const std::size_t fraction = take.text.find_first_not_of(U"0123456789", 1);
  if ((!site.items().empty() || (fraction < take.text.size() &&
                                 (take.text[fraction] == '+' || take.text[fraction] == '-'))) &&
      take.text.size() > 1 && take.text[0] == '.' && start_of(take) > 0 &&
      kind_of(take.text[1]) == CharacterKind::digit &&
      kind_of(text_[start_of(take) - 1]) == CharacterKind::digit)
    return widening::accidental_word;
  const bool is_quoted = take.text[0] == '"' && take.text.find('"', 1) + 1 == take.text.size();
  // Any value may come in quotes.
  if (is_quoted && site.items().size() == 1) return -2 * widening::odd_cut;
  // Text on both sides of one of the regex's own separators is two fields.
  const auto is_inside = [&](const Item& item) {
    return item.is_character() && is_separator(item) && item.atom->character != '"' &&
           take.text.find(item.atom->character, 1) != std::u32string_view::npos && !is_quoted;
  };
  const bool is_more = site.items().empty() && is_mark_or_space(take.text[0]);
  const float fields =
      !is_more && std::ranges::any_of(site.row->items, is_inside) ? 2 * widening::odd_cut : 0;
  // Only the end of the line, or constant text, can tell where "anything" ends.
  const bool is_closed = end == text_.size() || (site.end < site.row->items.size() &&
                                                 site.row->items[site.end].is_character());
  return fields + (way.text.ends_with(".*") && (!is_closed || site.items().size() > 1)
                       ? widening::accidental_word
                       : 0);
}

void Widener::insert(const Site& gap) {
  const std::vector<Item>& items = gap.row->items;
  const bool is_outside_anchors =
      (gap.first < items.size() && !items[gap.first].takes_text() &&
       std::ranges::none_of(std::span(items).first(gap.first), &Item::takes_text)) ||
      (gap.first == items.size() && !items.empty() && items.back().shape == Shape::anchor);
  if (is_outside_anchors || gap.row->is_in_lookahead) return;
  // At the edge of a group it would be captured, or be only for one branch.
  const bool is_at_edge =
      (gap.first == 0 || gap.first == items.size()) && gap.row->siblings != moves_.outline.branches;
  const float place =
      widening::odd_cut * (is_at_edge ? 0.3F : static_cast<float>(cut_at(*gap.row, gap.first)) / 4);
  const auto price = [&](std::u32string_view text, std::size_t start) {
    return price_of_text(text, start);
  };
  for (const Take& take : takes(gap, price)) {
    moves_.rest = take.rest;
    const float base = widening::insertion + place + price_of_cuts(take.text, start_of(take)) +
                       price_of_place(gap, take);
    for (const Generalised& way : generalise(moves_, take.text)) {
      moves_.add(gap.span(), way.optional, base + way.price + price_of_manner(gap, take, way));
    }
    if (gap.first > 0) continue_list(gap, take);
    fill_brackets(gap, take);
  }
}

/// `1h30m` is `\d+[hm]` twice.
void Widener::repeat_row(const Row& row) {
  const Site body = body_of(row);
  const std::span items = body.items();
  if (row.siblings != moves_.outline.branches || items.size() < 2 || body.captures() ||
      !is_digits(items[0]) || items.back().least_width == 0 ||
      takes_digits(moves_.outline, items.back()))
    return;
  for (const std::size_t end : line_.starts(row, body.end)) {
    if (end == text_.size() || line_.ends({&row, body.first, body.first + 1}, end).empty())
      continue;
    moves_.rest = line_.rest(row, body.first)[end];
    return moves_.add(body.span(),
                      spell_.group(moves_.text_of(body)) + spell_.count({1, Regex::unbounded}),
                      widening::list);
  }
}

/// Brackets or quotes that were empty hold anything up to their end.
void Widener::fill_brackets(const Site& gap, const Take& take) {
  const std::span items(gap.row->items);
  if (gap.first == 0 || gap.first == items.size()) return;
  const char32_t closer = closer_of(items[gap.first - 1].atom->character);
  if (closer == 0 || items[gap.first].atom->character != closer ||
      take.text.find(closer) != std::u32string_view::npos)
    return;
  moves_.add(gap.span(), spell_.set(~CharSet::of(closer)) + '*', widening::insertion);
}

/// Text such as `,b,c` after `a` is more of the same.
void Widener::continue_list(const Site& gap, const Take& take) {
  const std::u32string_view separator(take.text.begin(),
                                      std::ranges::find_if_not(take.text, is_mark_or_space));
  if (separator.empty() || separator.size() == take.text.size()) return;
  const std::size_t end = start_of(take) + take.text.size();
  const bool is_in_number = start_of(take) > 0 &&
                            kind_of(text_[start_of(take) - 1]) == CharacterKind::digit &&
                            !splits_token(end);
  const std::string digit = spell_.set(chars::digit());
  if (is_in_number && are_thousands(take.text)) {
    return moves_.add(gap.span(), spell_.group(',' + digit + spell_.count({3, 3})) + '*',
                      widening::usual_count);
  }
  if (is_in_number && separator == U"." &&
      chars::digit().includes(CharSet::of(take.text.substr(1)))) {
    return moves_.add(
        gap.span(),
        spell_.group(spell_.literal(separator) + digit + spell_.count({1, Regex::unbounded})) +
            spell_.count({0, 1}),
        widening::other_count);
  }
  for (std::size_t first = gap.first; first > 0 && gap.first - first < widening::longest_site;) {
    --first;
    const Site member{gap.row, first, gap.first};
    if (member.captures() || !member.items()[0].takes_text()) return;
    if (cut_at(*gap.row, first) > 0 || is_separator(member.items()[0])) continue;
    std::size_t at = start_of(take);
    std::size_t turns = 0;
    for (; at < end && text_.substr(at).starts_with(separator); ++turns) {
      std::vector<std::size_t> ends = line_.ends(member, at + separator.size());
      std::erase_if(ends, [&](std::size_t each) { return each > end; });
      if (ends.empty()) break;
      at = ends.back();
    }
    // A number after a name is a port or a line, not another name.
    if (at != end || (separator == U":" && takes_words(member.items()[0], true) &&
                      kind_of(take.text.back()) == CharacterKind::digit))
      continue;
    const std::string more = spell_.group(spell_.literal(separator) + moves_.text_of(member));
    const bool is_list = turns > 1 || separator[0] == ',' || separator[0] == ';' ||
                         is_letters(member.items().back());
    moves_.add(gap.span(), more + "*", widening::list + (is_list ? 0 : widening::odd_cut));
    if (turns == 1)
      moves_.add(gap.span(), more + spell_.count({0, 1}),
                 widening::list + (is_list ? widening::odd_cut : 0));
    return;
  }
}

bool Widener::is_word_list(std::span<const std::size_t> branches) const {
  return branches.size() > 1 && std::ranges::all_of(branches, [&](std::size_t row) {
           return std::ranges::all_of(moves_.outline.rows[row].items, &Item::is_character);
         });
}

void Widener::branch(const Site& site) {
  const std::span items = site.items();
  const bool is_words =
      std::ranges::all_of(
          items, [](const Item& item) { return item.is_character() && item.counts.max == 1; }) &&
      (items.size() == 1 || std::ranges::none_of(items, is_separator));
  const std::span<const std::size_t> list =
      items.size() == 1 && items[0].shape == Shape::group ? items[0].branches : site.row->siblings;
  const bool is_list =
      is_word_list(list) && (site.is_whole_row() || list.data() == items[0].branches.data());
  const bool is_one_class = items.size() == 1 && items[0].shape == Shape::characters;
  const float bypassing = items.size() > 1 ? line_.price_of_bypassing(items) : 0;
  const auto price = [&](std::u32string_view text, std::size_t start) {
    return text.empty() ? 0
                        : widening::branch + bypassing +
                              std::min(price_of_cuts(text, start), widening::odd_cut);
  };
  for (const Take& take : takes(site, price)) {
    moves_.rest = take.rest;
    widen_case(moves_, site, take.text);
    const bool is_range = widen_range(moves_, site, take.text);
    const float cuts = price_of_cuts(take.text, start_of(take));
    // One word, or a class such as `[ab]`, is a list that has yet to be written as one.
    const bool is_short_list =
        is_words ? is_letters(items[0])
                 : is_one_class && items[0].counts.max == 1 && is_letters(items[0]) &&
                       items[0].atom->members.size() <= widening::most_listed_letters;
    const bool is_like_others = is_list ? is_like_words(moves_.outline, list, take.text)
                                        : is_short_list && take.text.size() > 1 &&
                                              chars::letter().includes(CharSet::of(take.text));
    if (is_like_others)
      moves_.add_branch(
          site, spell_.literal(take.text) + (is_list ? other_cases(moves_, list, take.text) : ""),
          widening::word_in_list + cuts + (is_range ? widening::odd_cut : 0) +
              (widening::each_optional_item * static_cast<float>(take.text.size())));
    if (items.size() == 1 && items[0].branches.size() > 1) copy_branch(site, take);
    // A branch for a whole new shape says that the rest of the regex was of no use for the line.
    const float size =
        (widening::each_optional_item * static_cast<float>(is_words ? 0 : items.size())) +
        bypassing;
    const float base =
        widening::branch + cuts + size + (widening::bypassed_capture * site.further_captures()) +
        (is_range ? 2 * widening::odd_cut : 0) + (is_one_class ? widening::odd_cut / 2 : 0) -
        (is_words && !site.is_whole_row() ? widening::odd_cut : 0);
    for (const Generalised& way : generalise(moves_, take.text)) {
      if (!is_like_others || way.text != spell_.literal(take.text))
        moves_.add_branch(site, way.text,
                          base + way.price + price_of_manner(site, take, way) +
                              (is_list && !is_like_others ? 2 * widening::odd_cut : 0) +
                              (is_words || is_list ? widening::odd_cut / 2 : 0) +
                              (is_list && is_words ? widening::odd_cut : 0));
    }
  }
}

/// In a log, a dash between spaces is an empty field. The regex may know the field only so, or only
/// filled.
void Widener::fill_placeholder(const Site& site) {
  const auto is = [&](std::size_t at, char32_t c) {
    const std::vector<Item>& items = site.row->items;
    return at < items.size() && items[at].is_character() && items[at].atom->character == c;
  };
  if (!is(site.first - 1, ' ')) return;
  const bool is_dash = is(site.first, '-') && is(site.end, ' ');
  if (!is_dash && !takes_digits(moves_.outline, site.items()[0])) return;
  const auto price = [&](std::u32string_view text, std::size_t start) {
    const bool is_field =
        !text.empty() && text == text_.substr(start, text_.find(' ', start) - start);
    return is_field && is_dash != (text == U"-") ? widening::placeholder : 0;
  };
  for (const Take& take : takes(site, price)) {
    moves_.rest = take.rest;
    if (is_dash) {
      moves_.add(site.span(), spell_.set(~chars::space()) + spell_.count({1, Regex::unbounded}),
                 widening::placeholder);
    } else {
      moves_.add_branch(site, "-", widening::placeholder - widening::odd_cut);
    }
  }
}

/// Another group may have the very branch that this one lacks.
void Widener::copy_branch(const Site& group, const Take& take) {
  for (const Row& row : moves_.outline.rows) {
    const Site other{&row, 0, row.items.size()};
    if (row.siblings.size() < 2 || row.items.size() < 2 || other.captures() ||
        row.is_in_lookahead || std::ranges::all_of(row.items, is_digits))
      continue;
    if (std::ranges::binary_search(line_.ends(other, start_of(take)),
                                   start_of(take) + take.text.size()))
      return moves_.add_branch(group, moves_.text_of(other), widening::word_in_list);
  }
}

}  // namespace inferex::repair
