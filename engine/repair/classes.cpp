// Wider classes, and words in other cases.
#include <algorithm>
#include <array>

#include "engine/dialects/syntax.h"
#include "engine/repair/moves.h"

namespace inferex::repair {
namespace {

namespace class_price {
constexpr float other_case = 2.8F;
constexpr float every_class = -0.4F;
/// More of a kind that it has some of, such as another separator.
constexpr float kindred = 3.2F;
constexpr float less_usual = 0.8F;
constexpr float word_mark = 3.7F;
constexpr float new_kind = 4.2F;
/// A mark among digits, say.
constexpr float foreign = 6;
constexpr float each_further_kind = 1.2F;
constexpr float anything = 6.5F;
constexpr float abbreviations = 2.2F;
}  // namespace class_price

constexpr char32_t case_bit = 'a' ^ 'A';

constexpr auto alphabets = std::to_array<std::array<CharSet::Range, 3>>({
    {{{U'À', U'Ö'}, {U'Ø', U'ö'}, {U'ø', U'ž'}}},
    {{{U'Ά', U'Ά'}, {U'Έ', U'Ώ'}, {U'Α', U'ώ'}}},
    {{{U'Ё', U'Ё'}, {U'А', U'я'}, {U'ё', U'ё'}}},
    {{{U'ぁ', U'ゖ'}, {U'ァ', U'ー'}, {U'一', U'龥'}}},
    {{{U'가', U'힣'}, {U'가', U'힣'}, {U'가', U'힣'}}},
});

/// The ASCII letters whose other case is among the members, and that are not.
CharSet missing_case(const CharSet& members) {
  std::vector<CharSet::Range> ranges;
  const CharSet letters = members & chars::letter();
  for (const CharSet::Range range : letters.ranges())
    ranges.push_back({range.first ^ case_bit, range.last ^ case_bit});
  return CharSet::of_ranges(std::move(ranges)) - members;
}

/// The same members and those between them and the new ones.
CharSet stretched(const CharSet& members, const CharSet& lacking, const CharSet& kind) {
  CharSet fresh = lacking & kind;
  if (fresh.empty() || !members.intersects(kind)) return fresh;
  const CharSet all = (members & kind) | fresh;
  const bool fills_hole = (members & kind).ranges().size() > 1;
  return fills_hole ? fresh : CharSet::range(all.ranges().front().first, all.ranges().back().last);
}

/// Whether the class holds marks of one use, such as signs, and the new ones are not of that use.
bool changes_family(const CharSet& members, const CharSet& marks) {
  // The separators of a path.
  if (members == CharSet::of('\\')) return marks != CharSet::of('/');
  if (members == CharSet::of('/')) return !CharSet::of(U"\\-. ").includes(marks);
  bool has_family = false;
  for (const std::u32string_view family : {U"+-", U"$", U"\"'`", U"([{<", U")]}>", U"=:"}) {
    const CharSet kin = CharSet::of(family);
    // A dash or a colon alone may as well be a separator.
    if (!kin.includes(members) || members == CharSet::of('-') || members == CharSet::of(':'))
      continue;
    if (kin.includes(marks)) return false;
    has_family = true;
  }
  return has_family;
}

/// Whether one of the marks stands between two captures. A field that took it could take its
/// neighbour.
bool parts_captures(const Outline& outline, const CharSet& marks) {
  return std::ranges::any_of(outline.rows, [&](const Row& row) {
    for (std::size_t i = 1; i + 1 < row.items.size(); ++i) {
      // A space beside even one is how the line is divided.
      const int captures = int{row.items[i - 1].captures} + int{row.items[i + 1].captures};
      if (captures > (row.items[i].atom->character == ' ' ? 0 : 1) && is_separator(row.items[i]) &&
          row.items[i].atom->members.intersects(marks))
        return true;
    }
    return false;
  });
}

void widen_every_case(Moves& moves) {
  std::vector<Splice> splices;
  for (const Row& row : moves.outline.rows) {
    for (const Item& item : row.items) {
      if (item.atom->kind != source::Kind::bracket || item.atom->negated || row.is_in_lookahead)
        continue;
      const CharSet missing = missing_case(item.atom->members);
      if (missing.empty()) continue;
      if (auto text = moves.spell.with(*item.atom, missing))
        splices.push_back({item.atom->span, std::move(*text)});
    }
  }
  if (splices.size() > 1)
    moves.add(std::move(splices), class_price::other_case + class_price::every_class);
}

/// The word of a row that holds only characters.
std::optional<std::u32string> word_of(std::span<const Item> items) {
  std::u32string word;
  for (const Item& item : items) {
    if (!item.is_character() || item.is_counted()) return std::nullopt;
    word += item.atom->character;
  }
  return word;
}

std::u32string in_case(std::u32string_view word, bool first_is_capital, bool rest_are_capitals) {
  std::u32string out(word);
  for (std::size_t i = 0; i < out.size(); ++i) {
    if (!chars::letter().contains(out[i])) continue;
    out[i] =
        (i == 0 ? first_is_capital : rest_are_capitals) ? out[i] & ~case_bit : out[i] | case_bit;
  }
  return out;
}

/// A class of both cases for the first `letters` of each row.
std::vector<Splice> in_both_cases(const Moves& moves, std::span<const Site> words,
                                  std::size_t letters) {
  std::vector<Splice> splices;
  for (const Site& word : words) {
    Splice splice{word.span(), ""};
    for (const Item& item : word.items()) {
      const bool is_changed =
          &item < word.items().data() + std::min(letters, word.items().size()) && is_letters(item);
      splice.text += is_changed
                         ? moves.spell.set(item.atom->members | missing_case(item.atom->members))
                         : moves.outline.text_of(item.span);
    }
    splices.push_back(std::move(splice));
  }
  return splices;
}

/// What holds for the case of one word in a list holds for the others, whatever else they are made
/// of.
void widen_case_of_list(Moves& moves, const Row& row, bool is_initial) {
  if (row.siblings.size() < 2 || row.siblings == moves.outline.branches) return;
  std::vector<Site> initials;
  for (const std::size_t sibling : row.siblings) {
    const Row& other = moves.outline.rows[sibling];
    if (!other.items.empty() && other.items[0].is_character() && !other.items[0].is_counted() &&
        is_letters(other.items[0]))
      initials.push_back({&other, 0, 1});
  }
  if (initials.size() < 2) return;
  const Span span{moves.outline.rows[row.siblings.front()].span.start,
                  moves.outline.rows[row.siblings.back()].span.end};
  moves.add(span, moves.spell.caseless(moves.outline.text_of(span)),
            class_price::other_case + class_price::less_usual);
  if (is_initial)
    moves.add(in_both_cases(moves, initials, 1), class_price::other_case + class_price::less_usual);
}

/// If the text is how one word starts, lets each be cut as short: `Jan(?:uary)?`.
void abbreviate(Moves& moves, std::span<const Site> words, std::u32string_view text) {
  const auto is_cut = [&](const Site& word) {
    return word.items().size() > text.size() && word_of(word.items())->starts_with(text);
  };
  if (text.size() < 2 || !chars::letter().includes(CharSet::of(text)) ||
      std::ranges::none_of(words, is_cut))
    return;
  std::vector<Splice> splices;
  for (const Site& word : words) {
    if (word.items().size() <= text.size()) continue;
    const Site rest{word.row, word.first + text.size(), word.end};
    const std::string letters = moves.text_of(rest);
    splices.push_back(
        {rest.span(), (rest.items().size() > 1 ? moves.spell.group(letters) : letters) +
                          moves.spell.count({0, 1})});
  }
  moves.add(std::move(splices), class_price::abbreviations);
}

}  // namespace

CharSet alphabet_of(char32_t letter) {
  for (const auto& ranges : alphabets) {
    CharSet alphabet = CharSet::of_ranges({ranges.begin(), ranges.end()});
    if (alphabet.contains(letter)) return alphabet;
  }
  // Most other scripts lie within one block of this size.
  constexpr char32_t block = 0x7F;
  return CharSet::range(letter & ~block, letter | block) &
         (chars::unicode_letter() | chars::unicode_mark());
}

void widen_class(Moves& moves, const Site& site, std::u32string_view text) {
  using namespace class_price;
  const Item& item = site.items()[0];
  const CharSet& members = item.atom->members;
  const CharSet lacking = CharSet::of(text) - members;
  const auto offer = [&](const CharSet& added, float price) {
    moves.add_with_twins(site, item.atom->span, moves.spell.with(*item.atom, added), price);
  };
  if (item.atom->negated) {
    // The text has a quote of its own, behind a backslash.
    const std::size_t at = text.find(lacking.ranges()[0].first);
    const auto plain = at > 0 && text[at - 1] == '\\'
                           ? moves.spell.without(*item.atom, CharSet::of('\\'))
                           : std::nullopt;
    if (plain)
      moves.add(item.atom->span, moves.spell.group(*plain + moves.spell.bar() + "\\\\."),
                other_case);
    // Or it is doubled, as in SQL and CSV.
    const bool is_doubled = lacking.size() == 1 && CharSet::of(U"\"'").includes(lacking) &&
                            text.substr(at + 1).starts_with(text[at]);
    if (is_doubled)
      moves.add(item.atom->span,
                moves.spell.group(moves.outline.text_of(item.atom->span) + moves.spell.bar() +
                                  moves.spell.literal(text.substr(at, 2))),
                other_case);
    return offer(lacking, kindred + (plain || is_doubled ? less_usual : 0));
  }
  // `(?=.*[A-Z])` with small letters too would be another rule, not a wider one.
  if (site.row->is_in_lookahead && item.counts.max == 1 && !is_separator(item)) return;
  const bool is_in_word =
      item.is_character() && is_letters(item) &&
      ((site.first > 0 && site.row->items[site.first - 1].is_character() &&
        is_letters(site.row->items[site.first - 1])) ||
       (site.end < site.row->items.size() && site.row->items[site.end].is_character() &&
        is_letters(site.row->items[site.end])));
  if (const CharSet missing = missing_case(members); missing.intersects(lacking)) {
    if (!missing.includes(lacking)) moves.rest += kindred;
    const bool is_listed = item.is_character() && site.row->siblings.size() > 1;
    offer(missing, other_case + (!is_in_word ? 0 : is_listed ? kindred : less_usual));
    if (item.is_character()) {
      widen_case_of_list(moves, *site.row, site.first == 0 && is_in_word);
    } else {
      widen_every_case(moves);
    }
    if (missing.includes(lacking)) return;
    moves.rest -= kindred;
  }
  const CharSet marks = lacking & (chars::ascii() - chars::letter() - chars::digit());
  CharSet whole = marks;
  CharSet near = marks;
  std::vector<float> prices;
  const bool has_letters = members.intersects(chars::letter());
  const bool has_digits = members.intersects(chars::digit());
  const bool has_marks =
      members.intersects(CharSet::range(' ', '~') - (has_letters ? chars::word() : chars::digit()));
  for (const CharSet* kind : {&chars::digit(), &chars::lower(), &chars::upper()}) {
    if (!lacking.intersects(*kind)) continue;
    const bool is_hex =
        has_digits && !has_letters && CharSet::of(U"abcdefABCDEF").includes(lacking & *kind);
    whole = whole | *kind;
    near = near | (is_hex                      ? CharSet::of(U"abcdefABCDEF") & *kind
                   : members.intersects(*kind) ? stretched(members, lacking, *kind)
                                               : *kind);
    prices.push_back(members.intersects(*kind)                         ? kindred
                     : (has_letters || is_hex) && !item.is_character() ? new_kind
                                                                       : foreign);
    // A number and its unit would run into each other.
    const std::size_t other = has_letters ? site.first - 1 : site.end;
    if (has_letters != has_digits && other < site.row->items.size() && !members.intersects(*kind) &&
        kind->intersects(site.row->items[other].atom->members) &&
        (has_letters ? site.row->items[other] : item).counts.max == Regex::unbounded)
      prices.back() += kindred;
  }
  const bool is_password = has_digits && std::ranges::any_of(site.row->items, [](const Item& each) {
                             return each.shape == Shape::ahead;
                           });
  // Words take hyphens and the like, but numbers seldom take marks.
  const bool joins_words =
      has_letters && item.counts.max > 1 && (CharSet::of(U"-_.' ").includes(marks) || is_password);
  // A class that took the mark beside it would run into its neighbour.
  const auto is_taken = [&](std::size_t at) {
    return at < site.row->items.size() && site.row->items[at].is_character() &&
           marks.contains(site.row->items[at].atom->character);
  };
  const bool is_bound = item.counts.max > 1 && (is_taken(site.first - 1) || is_taken(site.end));
  const float mark =
      (has_marks     ? kindred + (changes_family(members, marks) ? 2 * less_usual : 0)
       : joins_words ? word_mark
                     : foreign) +
      (is_bound ? less_usual : 0) +
      (has_marks && has_letters && marks.intersects(CharSet::of(U":=,;")) ? 2 * less_usual : 0) +
      (item.counts.max > 1 && parts_captures(moves.outline, marks) ? kindred : 0);
  prices.insert(prices.end(), marks.size(), mark);
  // In `1\d|2[0-8]`, a wider digit would most likely end the range in the wrong place.
  const bool is_in_range =
      is_part_of_range(moves.outline, *site.row) && site.row->items.size() > 1 &&
      !(site.first == 0 ? lacking == CharSet::of('0')
                        : site.end == site.row->items.size() && lacking.contains('0'));
  const CharSet others = lacking - chars::ascii();
  for (const char32_t c : text) {
    if (!others.contains(c) || whole.contains(c)) continue;
    const bool is_letter = kind_of(c) == CharacterKind::other;
    whole = whole | (is_letter && has_letters ? alphabet_of(c) : CharSet::of(c));
    prices.push_back(is_letter ? has_letters ? kindred : foreign : mark);
  }
  near = near | others;
  const float price =
      std::ranges::max(prices) + (each_further_kind * static_cast<float>(prices.size() - 1)) +
      (is_in_word || (is_in_range && lacking.intersects(chars::digit())) ? foreign - kindred : 0);
  // One character was chosen with care. A range of digits stays one.
  const bool is_careful = others.empty() && (item.is_character() ||
                                             (is_digits(item) && chars::digit().includes(lacking)));
  if (item.is_character() && !is_digits(item)) near = lacking;
  offer(whole, price + (is_careful && near != whole ? less_usual : 0));
  if (near != whole) offer(near, price + (is_careful ? 0 : less_usual));
  if (item.is_character() && near != lacking) offer(lacking, price + less_usual);
  if (!others.empty() && has_letters && !item.is_character() &&
      (chars::unicode_letter() | members).includes(lacking)) {
    const source::Source& source = moves.outline.source;
    const bool has_properties = printing::syntax_of(source.dialect).properties &&
                                (source.dialect != Dialect::javascript || source.flags.unicode);
    const CharSet rest = (members & chars::ascii()) - chars::letter();
    std::string list = rest.empty() ? "" : moves.spell.with(*item.atom, {}).value_or("");
    if (has_properties && members.includes(chars::letter()) && rest.empty())
      moves.add_with_twins(site, item.atom->span, "\\p{L}", price - less_usual);
    if (has_properties && list.starts_with('[') && !list.starts_with("[]") &&
        !list.starts_with("[-"))
      moves.add_with_twins(site, item.atom->span, list.insert(1, "\\p{L}"), price - less_usual);
  }
  if (item.counts.max > 1 && prices.size() > 1) {
    const bool has_space = CharSet::of(text).intersects(chars::space()) || members.contains(' ');
    const bool has_escapes = moves.outline.source.dialect != Dialect::ere;
    moves.add(item.atom->span,
              has_space     ? "."
              : has_escapes ? "\\S"
                            : "[^[:space:]]",
              anything + (has_letters ? 0 : new_kind) +
                  (each_further_kind * static_cast<float>(std::ranges::count(text, ' '))));
  }
}

void widen_case(Moves& moves, const Site& site, std::u32string_view text) {
  using namespace class_price;
  const std::span items = site.items();
  std::vector<Site> words{site};
  const bool is_group = items.size() == 1 && items[0].shape == Shape::group;
  if (is_group || site.is_whole_row()) {
    words.clear();
    for (const std::size_t branch : is_group ? items[0].branches : site.row->siblings) {
      const Row& row = moves.outline.rows[branch];
      words.push_back({&row, 0, row.items.size()});
    }
  }
  const bool are_all_words = std::erase_if(words, [](const Site& word) {
                               return word.items().empty() || !word_of(word.items());
                             }) == 0;
  if (words.size() > 1) abbreviate(moves, words, text);
  const std::u32string small = in_case(text, false, false);
  const auto same = std::ranges::find_if(words, [&](const Site& word) {
    return in_case(*word_of(word.items()), false, false) == small;
  });
  if (same == words.end() || word_of(same->items()) == text) return;
  // Short words are written letter by letter, as in `[Aa][Mm]`.
  constexpr std::size_t few_letters = 6;
  const Span span{words.front().span().start, words.back().span().end};
  // The other branches would stay as they are.
  const float base =
      other_case + (words.size() == 1 && site.row->siblings.size() > 1 ? 2 * less_usual : 0);
  const bool is_short = span.size() <= few_letters;
  const auto caseless = moves.spell.caseless(moves.outline.text_of(span));
  if (are_all_words)
    moves.add(
        is_group && items[0].atom->is_group(source::Group::plain) ? items[0].atom->span : span,
        caseless, base + (is_short ? less_usual : -every_class));
  moves.add(in_both_cases(moves, words, span.size()),
            base + (is_short ? less_usual / 2 : 2 * less_usual));
  if (word_of(same->items()).value_or(U" ").substr(1) == text.substr(1))
    moves.add(in_both_cases(moves, words, 1), base);
  for (const auto& [first, rest] : {std::pair(false, false), {true, true}, {true, false}}) {
    if (in_case(text, first, rest) != text) continue;
    // Words in two cases and a third are words in any case.
    const bool has_cases = std::ranges::count_if(words, [&](const Site& word) {
                             return in_case(*word_of(word.items()), false, false) == small;
                           }) > 1;
    if (has_cases) return;
    std::string more;
    for (const Site& word : words) {
      const std::u32string other = in_case(word_of(word.items()).value_or(U""), first, rest);
      if (std::ranges::any_of(words,
                              [&](const Site& each) { return word_of(each.items()) == other; }))
        continue;
      more += (more.empty() ? "" : moves.spell.bar()) + moves.spell.literal(other);
    }
    return moves.add_branch(site, more, base - (less_usual / 2));
  }
}

}  // namespace inferex::repair
