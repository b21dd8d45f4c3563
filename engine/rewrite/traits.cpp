#include "engine/rewrite/traits.h"

#include <algorithm>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {

std::size_t columns_before(std::string_view text, std::string_view delimiter) {
  if (delimiter.empty()) return 0;
  std::size_t count = 0;
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '"') is_quoted = !is_quoted;
    if (c == delimiter.front() && !is_quoted) ++count;
  }
  return count;
}

void Traits::add(std::string_view line, std::string_view delimiter, const Match& match,
                 std::string_view replacement) {
  const auto [begin, end] = match.whole;
  const std::string_view old = match.whole.in(line);
  if (matches++ == 0) starts_line = is_blank_text(line.substr(0, begin));
  ends_line = end == line.size();
  const auto is_whole = [&](Match::Span span) {
    const auto splits = [&](std::size_t at) {
      return is_word(sort_at(line, at)) && cut_at(line, at) == Cut::inside;
    };
    return !splits(span.begin) && !splits(span.end);
  };
  const auto note_columns = [&](Match::Span span) {
    if (delimiter.empty()) return;
    for (const std::size_t at : {span.begin, span.end}) {
      const std::string_view before = line.substr(0, at);
      const bool is_border = at == 0 || at == line.size() || before.ends_with(delimiter) ||
                             line.substr(at).starts_with(delimiter);
      columns = mixed_in(columns, 2 * columns_before(before, delimiter) + (is_border ? 1 : 0));
    }
  };
  if (match.group_count > 0) note_columns(match.whole);
  keeps_words_whole &= is_whole(match.whole);
  keeps_match_paired &= is_balanced(old);
  for (std::size_t i = 0; i < match.group_count; ++i) {
    keeps_words_whole &= is_whole(match.groups[i]);
    note_columns(match.groups[i]);
    const std::string_view value = match.groups[i].in(line);
    if (value.find_first_not_of("0123456789.-") != std::string_view::npos) numbers &= ~(1U << i);
    keeps_brackets_paired &= is_balanced(value);
  }
  const auto is_digit = [&](std::size_t a, std::size_t b) {
    return sort_before(line, a) == Sort::digit || sort_at(line, b) == Sort::digit;
  };
  lies_between_digits &= is_digit(begin, begin) && is_digit(end, end);
  // `self.size` needs no second `self.`
  if (replacement.size() > old.size()) {
    const std::size_t from = end - std::min(end, replacement.size());
    is_needed &= line.substr(from, begin + replacement.size() - from).find(replacement) ==
                 std::string_view::npos;
    const std::size_t at = common_prefix(old, replacement);
    const std::string_view added = replacement.substr(at, replacement.size() - old.size());
    adds_something_new &=
        !line.substr(0, begin + at).ends_with(added) && !line.substr(begin + at).starts_with(added);
  }
}

float oddness(const Traits& line, std::span<const Traits> edited, float uniformity,
              bool names_a_word) {
  const auto breaks = [&](bool Traits::* trait) {
    return !(line.*trait) && std::ranges::all_of(edited, trait);
  };
  if (breaks(&Traits::keeps_words_whole) || breaks(&Traits::keeps_brackets_paired) ||
      breaks(&Traits::keeps_match_paired) || breaks(&Traits::is_needed) ||
      breaks(&Traits::adds_something_new) || breaks(&Traits::lies_between_digits)) {
    return 1;
  }
  unsigned numbers = ~0U;
  for (const Traits& traits : edited) numbers &= traits.numbers;
  // In a table, a number may well have a letter, as `4a` does.
  constexpr float in_table = 0.3F;
  if ((numbers & ~line.numbers) != 0 && !names_a_word) return uniformity > 0.75F ? in_table : 1;
  const bool once = std::ranges::all_of(edited, [](const Traits& of) { return of.matches == 1; });
  const bool moves = breaks(&Traits::starts_line) || breaks(&Traits::ends_line) ||
                     (once && (line.matches > 1 || line.columns != edited.front().columns));
  // An edit of a whole line is meant for whole lines, table or not.
  const bool is_whole = std::ranges::all_of(edited, &Traits::starts_line) &&
                        std::ranges::all_of(edited, &Traits::ends_line);
  return !moves ? 0 : is_whole && !names_a_word ? 1 : std::max(2 * uniformity - 1, 0.0F);
}

}  // namespace inferex::rewriting
