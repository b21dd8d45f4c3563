// Narrower classes, and rules about how a run starts and ends.
#include <algorithm>

#include "engine/repair/narrower.h"

namespace inferex::repair {
namespace {

const CharSet& ascii_marks() {
  static const CharSet marks = CharSet::range(' ', '~') - chars::letter() - chars::digit();
  return marks;
}

/// Whether the mark joins words wherever it stands, as in a name or an address.
bool is_ordinary(std::u32string_view text, char32_t mark) {
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && !ascii_marks().contains(text[at]);
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == mark && !(is_word(at - 1) && is_word(at + 1))) return false;
  }
  return mark == '.' || mark == '-' || mark == '_' || mark == '/';
}

}  // namespace

void Narrower::narrow_class(const Site& site, std::u32string_view text) {
  using namespace narrowing;
  const Item& item = site.items()[0];
  const CharSet& members = item.atom->members;
  const CharSet odd = CharSet::of(text) - used_;
  const auto remove = [&](const CharSet& removed, float price) {
    moves_.add_with_twins(site, item.atom->span, spell_.without(*item.atom, removed), price);
  };
  const bool is_broad = item.atom->negated || item.atom->named == source::Named::any;
  if (is_broad && !item.atom->negated && !item.is_counted() && text != U".")
    moves_.add_with_twins(site, item.span, spell_.literal(U"."), bare_dot);
  const float unseen = values_.empty() ? unsupported : 0;
  // That several lines share a common mark is no sign that it is their fault.
  const float doubt = unsupported * (values_.empty() ? static_cast<float>(wrong_lines_) : 1);
  const bool has_holes = (members & chars::upper()).ranges().size() > 1 ||
                         (members & chars::lower()).ranges().size() > 1;
  for (const CharSet::Range range : odd.ranges()) {
    for (char32_t c = range.first; c <= range.last; ++c) {
      const bool is_mark = is_mark_or_space(c);
      const bool is_at_bound =
          item.counts.max == 1 && is_digits(item) && (c == '0' || !members.contains(c + 1));
      if (!is_mark && !is_at_bound && !has_holes && item.counts.max > 1) continue;
      // A mark that was listed on purpose is more likely wrong only where it stands.
      const bool is_misplaced = !is_broad && text.size() > 1 &&
                                (text.front() == c || text.back() == c ||
                                 text.find(std::u32string(2, c)) != std::u32string_view::npos);
      // One that follows the run is more likely meant to end it.
      const bool ends_run = is_broad && site.end < site.row->items.size() &&
                            site.row->items[site.end].atom->members == CharSet::of(c);
      remove(CharSet::of(c),
             is_mark ? mark + (is_separator(item) ? less_usual : 0) +
                           (is_misplaced || (is_ordinary(text, c) && !ends_run) ? doubt : 0)
             : is_at_bound ? kind + (c == '0' ? 0 : unsupported)
             : has_holes   ? condition
                           : one_character);
    }
  }
  // `[A-z]` and `[+-=]` take marks that nobody meant.
  if (!is_broad && odd.intersects(ascii_marks()) && members.intersects(chars::letter()) &&
      (!values_.empty() || members.includes(CharSet::range('[', '`'))))
    remove(
        (members & ascii_marks()) - used_,
        mark + ((members & ascii_marks()) == CharSet::range('[', '`') ? -less_usual : less_usual));
  for (const CharSet* group :
       {&chars::lower(), &chars::upper(), &chars::digit(), &chars::letter()}) {
    if (!odd.intersects(*group) || used_.intersects(*group)) continue;
    // One word says nothing against small letters, unless they stand among capitals.
    const bool is_among_capitals =
        group == &chars::lower() && std::ranges::count(text, CharacterKind::capital, kind_of) > 1;
    if (values_.empty() && (is_broad || (group->includes(chars::lower()) && !is_among_capitals)))
      continue;
    remove(*group, kind + unseen + (is_broad ? unsupported : 0) +
                       (group == &chars::letter() ? -less_usual / 2 : 0));
  }
  if (!chars::ascii().includes(odd) && chars::ascii().includes(used_) && !is_broad)
    moves_.add_with_twins(site, item.atom->span, spell_.set(members & chars::ascii()), mark);
  if (values_.empty() || !chars::ascii().includes(used_)) return;
  CharSet kinds = used_;
  for (const CharSet* group : {&chars::lower(), &chars::upper(), &chars::digit()}) {
    if (used_.intersects(*group)) kinds = kinds | *group;
  }
  if (!kinds.includes(odd))
    moves_.add(item.atom->span, spell_.set(kinds & members),
               kind + less_usual + (values_.size() > 2 ? 0 : unsupported));
}

/// Rules about a run's first and last character, and about what stands between its words.
void Narrower::narrow_ends(const Item& item, std::u32string_view text) {
  using namespace narrowing;
  const CharSet& members = item.atom->members;
  const auto [least, most] = item.counts;
  const std::string others = spell_.counted(
      item, {least - std::min(least, 1U), most == Regex::unbounded ? most : most - 1});
  const auto offer = [&](const std::string& run, float price) {
    moves_.add(item.span, least == 0 ? spell_.group(run) + spell_.count({0, 1}) : run, price);
  };
  const auto starts_none = [&](const CharSet& set) {
    return std::ranges::none_of(values_, [&](std::u32string_view value) {
      return !value.empty() && set.contains(value[0]);
    });
  };
  if (is_digits(item) && text[0] == '0' && members.includes(chars::digit())) {
    const std::string run = spell_.set(CharSet::range('1', '9')) + others;
    const bool keeps_zero = least <= 1 && text.size() > 1;
    // In a date or a time, numbers are padded. And 0 alone is seldom what was wrong.
    const bool is_padded = least == 2 && most == 2 && line_.line().size() > text.size();
    offer(run, leading + (keeps_zero ? less_usual : 0) +
                   (is_padded || (text.size() == 1 && line_.line().size() > 1) ? unsupported : 0));
    if (keeps_zero)
      offer(least == 0 ? '0' + spell_.bar() + run : spell_.group('0' + spell_.bar() + run),
            leading);
  }
  const CharSet marks = members & ascii_marks();
  if (is_digits(item) || is_separator(item)) return;
  for (const CharSet& first :
       {marks.contains(text[0]) ? marks : chars::digit() | marks, chars::lower()}) {
    const bool is_telling = first.contains(text[0]) && starts_none(first) &&
                            (first != chars::lower() || !values_.empty());
    const auto head = is_telling ? spell_.without(*item.atom, first & members) : std::nullopt;
    if (head && marks.size() < chars::digit().size()) offer(*head + others, leading);
  }
  const auto word = marks.empty() || marks.size() >= chars::digit().size()
                        ? std::nullopt
                        : spell_.without(*item.atom, marks);
  if (!word) return;
  if (marks.contains(text.back())) offer(others + *word, leading);
  const bool is_doubled = std::ranges::adjacent_find(text, [&](char32_t a, char32_t b) {
                            return marks.contains(a) && marks.contains(b);
                          }) != text.end();
  if (most == Regex::unbounded && least <= 1 &&
      (is_doubled || marks.contains(text[0]) || marks.contains(text.back()))) {
    const std::string run = *word + spell_.count({1, most});
    offer(run + spell_.group(spell_.set(marks) + run) + '*',
          separators_between + (is_doubled ? 0 : less_usual));
  }
}

}  // namespace inferex::repair
