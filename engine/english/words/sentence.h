// From text to tokens, and what can be found among them before parsing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace inferex::english {

class Lexicon;

inline constexpr auto npos = std::string_view::npos;

/// What a phrase of the lexicon can write in place of a token.
namespace placeholder {
inline constexpr std::string_view word = "<word>";    ///< one that is not in the lexicon
inline constexpr std::string_view known = "<known>";  ///< one that is
inline constexpr std::string_view number = "<number>";
inline constexpr std::string_view quoted = "<quoted>";
inline constexpr std::string_view letter = "<letter>";  ///< v
inline constexpr std::string_view plural = "<plural>";  ///< 7s, x's
inline constexpr std::string_view code = "<code>";      ///< .txt, ID, 0x
inline constexpr std::string_view symbol = "<symbol>";  ///< #
inline constexpr std::string_view pause = "<pause>";    ///< the punctuation of the sentence
inline constexpr std::string_view set = "<set>";        ///< a-f, [a-z_]
inline constexpr std::string_view mask = "<mask>";      ///< YYYY-MM-DD
}  // namespace placeholder

struct Token {
  /// In lower case, and respelled if it was a typo. For quoted text, its placeholder.
  std::string word;
  std::string_view placeholder;
  /// What the placeholder stands for: the text as typed, or the digits of "three".
  std::string text;
  bool respelled = false;
};

/// The same words mean different things in "lines with 3 digits" and "a dash and 3 digits".
enum class Style : std::uint8_t { comment, line_search, prose };
inline constexpr std::size_t style_count = 3;

struct Sentence {
  std::vector<Token> tokens;
  Style style = Style::comment;
};

/// The lexicon settles what is a typo, and whether `digits.then` is two words or a literal.
/// Throws LimitError.
[[nodiscard]] Sentence read_sentence(std::string_view text, const Lexicon& lexicon);

[[nodiscard]] std::vector<Token> tokenize(std::string_view text, const Lexicon& lexicon);

/// A name or a modifier from the catalogue. Phrases are compared as bags of words, so "postcode in
/// Britain" is "a UK postcode", and "dashes optional" is "optional hyphens".
struct Name {
  std::uint32_t begin, end;
  std::string_view placeholder;
  /// The id of a format, or a modifier as the catalogue spells it.
  std::string_view value;
};

[[nodiscard]] std::vector<Name> names_in(const std::vector<Token>& tokens);
[[nodiscard]] bool is_in_a_name(std::string_view word);
/// A few formats whose names share the most with the sentence.
[[nodiscard]] std::vector<std::string> nearest_names(const std::vector<Token>& tokens);

}  // namespace inferex::english
