#include "engine/rewrite/traits.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

/// Brackets that are open at once, beyond which the innermost are not told apart.
constexpr std::size_t most_depth = 8;

char symbol_at(std::string_view text, std::size_t at) {
  const Sort sort = sort_at(text, at);
  return is_letter(sort) || sort == Sort::underscore ? 'a'
         : sort == Sort::digit                       ? '0'
         : sort == Sort::none                        ? '\n'
         : is_ascii(text[at])                        ? text[at]
                                                     : '\x7F';
}

std::uint64_t hashed(std::uint64_t value) { return mixed_in(1, value) | 1U; }

/// All numbers are alike.
std::uint64_t hash_of_word(std::string_view word) {
  return sort_at(word, 0) == Sort::digit ? 1 : std::hash<std::string_view>()(word) | 1U;
}

std::uint64_t first_symbol(std::string_view text) {
  return hashed(sort_at(text, 0) == Sort::upper ? 'A' : symbol_at(text, 0));
}

/// What one pass over a text tells.
struct Outline {
  std::uint64_t shape = 1;
  std::uint64_t with_lengths = 1;
  std::uint64_t symbols = 0;
  /// Sums, so that one text's may be taken from another's.
  std::uint64_t words = 0;
  std::uint64_t marks = 0;
  std::uint64_t token_count = 0;
  std::uint64_t balance = 0;

  explicit Outline(std::string_view text) {
    char last = 0;
    std::uint64_t word = 0;
    for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
      const char symbol = symbol_at(text, at);
      const bool is_mark = symbol != 'a' && symbol != '0' && symbol != ' ';
      if (symbol != last || is_mark) {
        shape = mixed_in(shape, symbol);
        symbols |= std::uint64_t{1} << mixed_in(0, symbol) % 64;
        words += std::exchange(word, 0);
        token_count += symbol == 'a' || symbol == '0' ? 1 : 0;
      }
      if (symbol != last || symbol == '0') with_lengths = mixed_in(with_lengths, symbol);
      if (symbol == 'a') word = mixed_in(word, static_cast<unsigned char>(text[at]) | ' ');
      last = symbol;
      if (!is_mark) continue;
      marks += hashed(symbol);
      if (is_one_of(symbol, "([{")) balance += 2;
      if (is_one_of(symbol, ")]}")) balance -= 2;
      if (symbol == '"' || symbol == '\'') balance ^= 1U;
    }
    words += word;
  }
};

bool is_clean(std::string_view text, std::size_t at) {
  return !is_word(sort_at(text, at)) || !is_word(sort_before(text, at));
}

std::size_t indentation_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

}  // namespace

Core::Core(const LinePair& pair) {
  const auto [line, result] = pair;
  const std::size_t shorter = std::min(line.size(), result.size());
  const std::size_t prefix = common_prefix(line, result);
  const std::size_t suffix = common_suffix(line, result);
  const auto starts_well = [&](std::size_t at) {
    return is_clean(pair.before, at) && is_clean(pair.after, at);
  };
  const auto ends_well = [&](std::size_t size) {
    return is_clean(pair.before, pair.before.size() - size) &&
           is_clean(pair.after, pair.after.size() - size);
  };
  // Text that is only added or removed may lie in several places.
  for (begin = prefix; begin > 0 && !starts_well(begin);) begin = previous_character(line, begin);
  std::size_t tail = std::min(suffix, shorter - begin);
  while (tail > 0 && (is_continuation(line[line.size() - tail]) || !ends_well(tail))) --tail;
  end = line.size() - tail;
  old_text = slice(line, begin, end);
  new_text = slice(result, begin, result.size() - tail);

  const std::size_t left = start_of(line, begin, false);
  const std::size_t right = end_of(line, end, false);
  left_word = slice(line, start_of(line, left, true), left);
  right_word = slice(line, right, end_of(line, right, true));
  constexpr std::string_view around_token = " \t,;|";
  token = slice(line, line.substr(0, begin).find_last_of(around_token) + 1,
                std::min(line.find_first_of(around_token, end), line.size()));

  std::array<std::size_t, most_depth> brackets{};
  std::size_t depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < begin && !is_in_comment; ++at) {
    const char c = line[at];
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '`' || (c == '\'' && !is_word(sort_before(line, at)))) {
      quote = c;
    } else if (c == '(' && depth < most_depth) {
      brackets[depth++] = at;
    } else if (c == ')' && depth > 0) {
      --depth;
    } else if (at == 0 || line[at - 1] == ' ') {
      is_in_comment = line.substr(at).starts_with("# ") || line.substr(at).starts_with("//");
    }
  }
  is_in_string = quote != 0;
  if (depth > 0)
    callee = slice(line, start_of(line, brackets[depth - 1], true), brackets[depth - 1]);
}

void Matches::add(std::string_view line, const Match& match, std::string_view replacement) {
  ++count;
  const auto [begin, end] = match.whole;
  const std::string_view old = match.whole.in(line);
  const auto is_whole = [&](Match::Span span) {
    const auto splits = [&](std::size_t at) {
      return is_word(sort_at(line, at)) && cut_at(line, at) == Cut::inside;
    };
    return !splits(span.begin) && !splits(span.end);
  };
  const auto note_edges = [&](Match::Span span, std::size_t index) {
    const auto is_in_token = [&](std::size_t at) {
      return at < line.size() && (is_word(sort_at(line, at)) ||
                                  (is_one_of(line[at], ".-") && is_word(sort_before(line, at)) &&
                                   is_word(sort_at(line, at + 1))));
    };
    const auto tears = [&](std::size_t at) {
      return at > 0 && is_in_token(at) && is_in_token(previous_character(line, at));
    };
    whole_edges &= ~(((tears(span.begin) ? 1U : 0U) | (tears(span.end) ? 2U : 0U)) << 2 * index);
  };
  note_edges(match.whole, 0);
  keep_words_whole &= is_whole(match.whole);
  are_paired &= is_balanced(old);
  for (std::size_t i = 0; i < match.group_count; ++i) {
    keep_words_whole &= is_whole(match.groups[i]);
    note_edges(match.groups[i], i + 1);
    const std::string_view value = match.groups[i].in(line);
    const auto is_numeral = [](char c) { return c >= '-' && c <= '9' && c != '/'; };
    if (!std::ranges::all_of(value, is_numeral)) numbers &= ~(1U << i);
    if (value.empty() || is_one_of(' ', value)) tokens &= ~(1U << i);
    have_paired_groups &= is_balanced(value);
  }
  // `self.size` needs no second `self.`
  if (replacement.size() <= old.size()) return;
  const std::size_t from = end - std::min(end, replacement.size());
  const std::size_t at = common_prefix(old, replacement);
  const std::string_view added = replacement.substr(at, replacement.size() - old.size());
  are_needed &= !holds(slice(line, from, begin + replacement.size()), replacement) &&
                !line.substr(0, begin + at).ends_with(added) &&
                !line.substr(begin + at).starts_with(added);
}

Traits::Traits(const LinePair& pair, std::string_view delimiter, bool is_part) {
  const auto [line, result] = pair;
  const Core core(pair);
  const std::string_view left = line.substr(0, core.begin);
  const std::string_view right = line.substr(core.end);
  // With a space in between, or without.
  const std::size_t left_mark = left.find_last_not_of(" \t");
  const std::size_t right_mark = right.find_first_not_of(" \t");
  const bool starts = left_mark == left.npos;
  const bool ends = right_mark == right.npos;
  if (!is_part || !core.left_word.empty()) set("other_left_word"_f, hash_of_word(core.left_word));
  if (!is_part || !core.right_word.empty())
    set("other_right_word"_f, hash_of_word(core.right_word));
  if (!is_part || !starts) {
    set("other_left_mark"_f,
        starts ? 1
               : hashed(symbol_at(left, previous_character(left, left_mark + 1)) * 2 +
                        (left.ends_with(' ') ? 1 : 0)));
  }
  if (!is_part || !ends) {
    set("other_right_mark"_f,
        ends ? 1 : hashed(symbol_at(right, right_mark) * 2 + (right_mark > 0 ? 1 : 0)));
  }
  const Outline old_text(core.old_text);
  const Outline new_text(core.new_text);
  set("other_token_shape"_f, Outline(core.token).shape);
  set("other_old_text"_f, std::hash<std::string_view>()(core.old_text));
  set("other_old_shape"_f, old_text.shape);
  set("other_old_lengths"_f, old_text.with_lengths);
  set("other_old_symbols"_f, hashed(old_text.symbols));
  set("other_old_first"_f, first_symbol(core.old_text));
  set("other_new_shape"_f, new_text.shape);
  set("other_lost_words"_f, hashed(old_text.words - new_text.words));
  set("other_lost_count"_f, hashed(old_text.token_count - new_text.token_count));
  set("other_lost_marks"_f, hashed(old_text.marks - new_text.marks));
  set("other_growth"_f, hashed(result.size() - line.size()));
  set("other_balance"_f, old_text.balance == new_text.balance ? 1 : 0);
  set("other_indentation"_f, indentation_of(line) == indentation_of(result) ? 1 : 0);
  if (is_part) return;

  set("other_head"_f, hash_of_word(head_of(line)));
  set("other_callee"_f, hash_of_word(core.callee));
  set("other_zone"_f, core.is_in_comment ? 1 : core.is_in_string ? 2 : 3);
  set("other_start"_f, starts ? 1 : 0);
  set("other_end"_f, ends ? 1 : 0);
  set("other_column"_f,
      hashed(columns_before(left, delimiter) << 16U | columns_before(right, delimiter)));
  set("other_field"_f, hashed(std::ranges::count(left.substr(indentation_of(left)), ' ')));
  const Outline whole(result);
  set("other_result_shape"_f, whole.shape);
  set("other_result_symbols"_f, hashed(whole.symbols));
  const std::size_t last = result.empty() ? 0 : previous_character(result, result.size());
  set("other_result_ends"_f, first_symbol(result) + 2 * hashed(symbol_at(result, last)));
}

void Traits::take(const Matches& matches) {
  set("other_match_count"_f, matches.count == 1 ? 1 : 0);
  set("other_match_pairing"_f, matches.are_paired ? 1 : 0);
  set("other_group_pairing"_f, matches.have_paired_groups ? 1 : 0);
  set("other_group_numbers"_f, matches.numbers);
  set("other_group_spaces"_f, matches.tokens);
  set("other_word_cuts"_f, matches.keep_words_whole ? 1 : 0);
  set("other_need"_f, matches.are_needed ? 1 : 0);
}

std::uint64_t Traits::differences_from(const Traits& edit) const {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; ++i)
    bits |= std::uint64_t{edit.values_[i] != 0 && edit.values_[i] != values_[i] ? 1U : 0U} << i;
  return bits;
}

std::string shape_of(std::string_view text) {
  std::string shape;
  for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
    const char symbol = symbol_at(text, at);
    if (!shape.ends_with(symbol) || !is_one_of(symbol, "a0 ")) shape += symbol;
  }
  return shape;
}

std::string_view head_of(std::string_view line) {
  line.remove_prefix(indentation_of(line));
  return is_word(sort_at(line, 0)) ? line.substr(0, end_of(line, 0, true)) : character_at(line, 0);
}

std::string_view first_word_lost(std::string_view text, std::string_view other) {
  for (std::size_t at = end_of(text, 0, false); at < text.size(); at = end_of(text, at, false)) {
    const std::string_view word = slice(text, at, end_of(text, at, true));
    if (sort_at(word, 0) != Sort::digit && !has_whole(other, word)) return word;
    at += word.size();
  }
  return {};
}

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

}  // namespace inferex::rewriting
