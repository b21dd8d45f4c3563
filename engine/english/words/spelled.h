// What the spelling of a piece of text says about it. Case and classes are ASCII.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inferex::english {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
/// Any byte of a character beyond ASCII counts.
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c) || (c & 0x80) != 0; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

inline bool consists_of(std::string_view text, bool (*is_member)(char)) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_member);
}

[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] std::string to_upper(std::string_view text);

/// The runs of letters, the runs of digits, and each other character.
[[nodiscard]] std::vector<std::string_view> runs_of(std::string_view text);
std::string_view take_run(std::string_view& text);

/// Curly quotes, long dashes and odd spaces become the ones on a keyboard.
[[nodiscard]] std::string with_plain_punctuation(std::string_view text);
/// Where the quotation that `text` opens is closed, or `npos`.
[[nodiscard]] std::size_t closing_quote(std::string_view text);
[[nodiscard]] std::string_view plural_ending(std::string_view noun);

/// "twelve" gives 12.
[[nodiscard]] std::optional<int> number_named(std::string_view word);
/// "65,535" gives "65535".
[[nodiscard]] std::optional<std::string> without_thousands_commas(std::string_view text);
/// As in `a-f` and `A-Za-z0-9_`.
[[nodiscard]] bool is_character_ranges(std::string_view text);
/// As in `YYYY-MM-DD` and `###-####`.
[[nodiscard]] bool is_mask(std::string_view text);

struct MaskPiece {
  std::string_view text;
  /// Otherwise it is literal.
  bool stands_in = false;
};
[[nodiscard]] std::vector<MaskPiece> mask_pieces(std::string_view mask);

}  // namespace inferex::english
