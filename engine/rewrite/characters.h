// Sorts of characters in UTF-8 text, and how cleanly a line can be cut between two of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/dialects/substitution.h"

namespace inferex::rewriting {

/// Those before `underscore` are alphanumeric. `lower` takes in the letters that have no case, and
/// `ideograph` those of the scripts that put no spaces between words.
enum class Sort : std::uint8_t { lower, upper, ideograph, digit, underscore, space, mark, none };

enum class Cut : std::uint8_t {
  clean,   ///< Between tokens
  hump,    ///< Between the parts of a name or an operator: `get|Name`, `utf|8`, `=|=`
  inside,  ///< Within a run of letters, digits or spaces
};

[[nodiscard]] constexpr bool is_alphanumeric(Sort sort) { return sort < Sort::underscore; }
[[nodiscard]] constexpr bool is_word(Sort sort) { return sort <= Sort::underscore; }
[[nodiscard]] constexpr bool is_letter(Sort sort) { return sort < Sort::digit; }

[[nodiscard]] constexpr bool is_ascii(char byte) { return (byte & 0x80) == 0; }
[[nodiscard]] constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

[[nodiscard]] constexpr std::size_t next_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && is_continuation(text[at]);) ++at;
  return at;
}

[[nodiscard]] constexpr std::size_t previous_character(std::string_view text, std::size_t at) {
  for (--at; at > 0 && is_continuation(text[at]);) --at;
  return at;
}

[[nodiscard]] constexpr std::string_view character_at(std::string_view text, std::size_t at) {
  return at < text.size() ? text.substr(at, next_character(text, at) - at) : std::string_view();
}

[[nodiscard]] Sort sort_past_ascii(std::string_view text);

/// `none` at the end of the text.
[[nodiscard]] inline Sort sort_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) return Sort::none;
  const char c = text[at];
  if (c >= 'a' && c <= 'z') return Sort::lower;
  if (c >= 'A' && c <= 'Z') return Sort::upper;
  if (c >= '0' && c <= '9') return Sort::digit;
  if (c == ' ' || c == '\t') return Sort::space;
  if (c == '_') return Sort::underscore;
  return is_ascii(c) ? Sort::mark : sort_past_ascii(text.substr(at));
}

[[nodiscard]] inline Sort sort_before(std::string_view text, std::size_t at) {
  return at == 0 ? Sort::none : sort_at(text, previous_character(text, at));
}

[[nodiscard]] Cut cut_at(std::string_view text, std::size_t at);

/// Whether the class takes the character that starts at `at`.
[[nodiscard]] inline bool takes(const SimpleClass& members, std::string_view text, std::size_t at,
                                bool wide_words = true) {
  if (is_ascii(text[at])) return members.ascii[static_cast<unsigned char>(text[at])];
  const bool is_named =
      members.base == SimpleClass::Base::word && wide_words && is_word(sort_at(text, at));
  return (is_named || members.listed.find(character_at(text, at)) != std::string::npos) !=
         members.negated;
}

/// Where the run of members that starts at `at` ends.
[[nodiscard]] inline std::size_t end_of_run(const SimpleClass& members, std::string_view text,
                                            std::size_t at, bool wide_words = true) {
  while (at < text.size() && takes(members, text, at, wide_words)) at = next_character(text, at);
  return at;
}

[[nodiscard]] inline bool is_blank_text(std::string_view line) {
  return line.find_first_not_of(" \t") == std::string_view::npos;
}

/// Whether it holds for any of the parts between the separators, which are tried in order.
template <class Test>
bool any_part(std::string_view text, char separator, Test test) {
  for (std::size_t at = 0; (at = text.find(separator)) != text.npos; text.remove_prefix(at + 1)) {
    if (test(text.substr(0, at))) return true;
  }
  return test(text);
}

/// Where the run of word characters, or else of others, that touches `at` starts or ends.
[[nodiscard]] inline std::size_t start_of(std::string_view text, std::size_t at, bool word) {
  while (at > 0 && is_word(sort_before(text, at)) == word) at = previous_character(text, at);
  return at;
}

[[nodiscard]] inline std::size_t end_of(std::string_view text, std::size_t at, bool word) {
  while (at < text.size() && is_word(sort_at(text, at)) == word) at = next_character(text, at);
  return at;
}

[[nodiscard]] constexpr std::string_view slice(std::string_view text, std::size_t from,
                                               std::size_t to) {
  return text.substr(from, to - from);
}

[[nodiscard]] constexpr bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

[[nodiscard]] constexpr bool is_one_of(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

/// One step of a quick hash.
[[nodiscard]] constexpr std::uint64_t mixed_in(std::uint64_t hash, std::uint64_t value) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  hash = (hash ^ value) * golden_ratio;
  return hash ^ hash >> 32U;
}

[[nodiscard]] bool has_alphanumeric(std::string_view text);

/// Whether `word` is in the text, and no part of a longer one.
[[nodiscard]] bool has_whole(std::string_view text, std::string_view word);

/// Whether its brackets and double quotes pair.
[[nodiscard]] bool is_balanced(std::string_view text);

[[nodiscard]] std::size_t common_prefix(std::string_view a, std::string_view b);
[[nodiscard]] std::size_t common_suffix(std::string_view a, std::string_view b);

void append_in_case(std::string& out, std::string_view text, Substitution::Case letter_case);

}  // namespace inferex::rewriting
