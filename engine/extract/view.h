// Lines laid end to end, with the kind of each byte. A mirrored view has them backwards, so that
// one piece of code reads both the left and the right of a value.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::extraction {

using Offset = std::uint32_t;
inline constexpr Offset nowhere = ~Offset{0};

struct Span {
  Offset start = 0;
  Offset end = 0;

  [[nodiscard]] Offset size() const { return end - start; }
  auto operator<=>(const Span&) const = default;
};

/// A set of kinds. The edge of a line has none.
using Kinds = std::uint8_t;

namespace kind {
inline constexpr Kinds digit = 1;
inline constexpr Kinds upper = 2;
inline constexpr Kinds lower = 4;
/// A letter past ASCII, or its accent, in a script that puts spaces between words.
inline constexpr Kinds foreign = 8;
inline constexpr Kinds underscore = 16;
inline constexpr Kinds space = 32;
inline constexpr Kinds punctuation = 64;
/// A letter of Chinese, Japanese or Thai, where a word may end anywhere.
inline constexpr Kinds unspaced = 128;

inline constexpr Kinds letter = upper | lower | foreign;
inline constexpr Kinds word = letter | digit | underscore;
inline constexpr Kinds visible = word | punctuation | unspaced;
inline constexpr Kinds any = visible | space;
}  // namespace kind

[[nodiscard]] Kinds kind_of(char32_t c);

struct View {
  /// An edge stands before and after each line.
  explicit View(std::span<const std::string_view> lines);
  [[nodiscard]] View mirrored() const;

  /// False past the ends.
  [[nodiscard]] bool is(Offset at, Kinds wanted) const {
    return at < kinds.size() && (kinds[at] & wanted) != 0;
  }
  [[nodiscard]] bool is_edge(Offset at) const { return !is(at, kind::any); }
  [[nodiscard]] bool is_one_of(Offset at, std::string_view ascii) const {
    return !is_edge(at) && ascii.find(text[at]) != std::string_view::npos;
  }
  /// Whether the offset lies between two characters of one word.
  [[nodiscard]] bool cuts_word(Offset at) const {
    return is(at, kind::word) && is(at - 1, kind::word);
  }
  /// The end of the run of these kinds.
  [[nodiscard]] Offset skip(Offset at, Kinds wanted) const {
    while ((kinds[at] & wanted) != 0) ++at;
    return at;
  }
  [[nodiscard]] Offset after_character(Offset at) const;
  /// The end of the word or the single character that starts there.
  [[nodiscard]] Offset after_token(Offset at) const;
  [[nodiscard]] Offset line_start(Offset at) const;
  /// The same place in the opposite view.
  [[nodiscard]] Offset opposite(Offset at) const { return static_cast<Offset>(text.size()) - at; }
  [[nodiscard]] std::string_view slice(Span span) const {
    return std::string_view(text).substr(span.start, span.size());
  }
  /// Bytes of this view, as the characters that they are in the document.
  [[nodiscard]] std::u32string characters(std::string_view bytes) const;
  /// Parts in the order of this view, as a regex in the order of the document.
  [[nodiscard]] Regex sequence(std::vector<Regex> parts) const;

  std::string text;
  std::vector<Kinds> kinds;
  bool is_mirrored = false;
};

}  // namespace inferex::extraction
