#include "engine/rewrite/characters.h"

#include <utf8proc.h>

#include <algorithm>

#include "engine/text/utf8.h"

namespace inferex::rewriting {

Sort sort_past_ascii(std::string_view text) {
  // Kana and the CJK ideographs lie between these.
  constexpr char32_t first_unspaced = 0x3040;
  constexpr char32_t last_unspaced = 0x9FFF;
  const char32_t c = take_character(text);
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(c))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
      return Sort::upper;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_NO:
      return c >= first_unspaced && c <= last_unspaced ? Sort::ideograph : Sort::lower;
    default:
      return Sort::mark;
  }
}

Cut cut_at(std::string_view text, std::size_t at) {
  const Sort left = sort_before(text, at);
  const Sort right = sort_at(text, at);
  if (left == Sort::space && right == Sort::space) return Cut::inside;
  if (left == Sort::mark && right == Sort::mark) {
    constexpr std::string_view operators = "=<>!&|+-";
    const auto is_operator = [&](char c) { return operators.find(c) != std::string_view::npos; };
    return is_operator(text[at - 1]) && is_operator(text[at]) ? Cut::hump : Cut::clean;
  }
  if (!is_word(left) || !is_word(right)) return Cut::clean;
  if (left == Sort::upper && right == Sort::lower) return Cut::inside;
  if (left != right || left == Sort::ideograph || left == Sort::underscore) return Cut::hump;
  // `HTTP|Server`
  const bool starts_word =
      right == Sort::upper && sort_at(text, next_character(text, at)) == Sort::lower;
  return starts_word ? Cut::hump : Cut::inside;
}

bool has_alphanumeric(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
    if (is_alphanumeric(sort_at(text, at))) return true;
  }
  return false;
}

bool has_whole(std::string_view text, std::string_view word) {
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (cut_at(text, at) == Cut::clean && cut_at(text, at + word.size()) == Cut::clean) return true;
  }
  return false;
}

bool is_balanced(std::string_view text) {
  int depth = 0;
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && --depth < 0) return false;
  }
  return depth == 0 && !is_quoted;
}

std::size_t common_prefix(std::string_view a, std::string_view b) {
  auto size = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  while (size > 0 && size < a.size() && is_continuation(a[size])) --size;
  return size;
}

std::size_t common_suffix(std::string_view a, std::string_view b) {
  auto size = static_cast<std::size_t>(
      std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  while (size > 0 && is_continuation(a[a.size() - size])) --size;
  return size;
}

void append_in_case(std::string& out, std::string_view text, Substitution::Case letter_case) {
  if (letter_case == Substitution::Case::kept) return void(out += text);
  const auto change =
      letter_case == Substitution::Case::upper ? utf8proc_toupper : utf8proc_tolower;
  while (!text.empty()) {
    const auto c = static_cast<utf8proc_int32_t>(take_character(text));
    append_utf8(out, static_cast<char32_t>(change(c)));
  }
}

}  // namespace inferex::rewriting
