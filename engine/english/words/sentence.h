#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace inferex::english {

class Lexicon;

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

}  // namespace inferex::english
