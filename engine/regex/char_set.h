#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace inferex {

/// A set of code points, kept as sorted, merged ranges so that equal sets compare equal.
class CharSet {
 public:
  struct Range {
    char32_t first;
    char32_t last;
    auto operator<=>(const Range&) const = default;
  };

  static constexpr char32_t last_code_point = 0x10FFFF;

  CharSet() = default;
  static CharSet of(char32_t member);
  static CharSet of(std::u32string_view members);
  static CharSet range(char32_t first, char32_t last);
  /// The ranges may overlap and come in any order.
  static CharSet of_ranges(std::vector<Range> ranges);

  [[nodiscard]] bool contains(char32_t c) const;
  [[nodiscard]] bool includes(const CharSet& other) const;
  [[nodiscard]] bool intersects(const CharSet& other) const;
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::span<const Range> ranges() const {
    return {many_.empty() ? few_.data() : many_.data(), many_.empty() ? count_ : many_.size()};
  }

  CharSet operator|(const CharSet& other) const;
  CharSet operator&(const CharSet& other) const;
  CharSet operator-(const CharSet& other) const;
  CharSet operator~() const;
  bool operator==(const CharSet& other) const;
  std::strong_ordering operator<=>(const CharSet& other) const;

 private:
  /// It must not start before the last range does.
  void append(Range range);

  /// Nearly every set fits here, which spares it the heap.
  std::array<Range, 6> few_{};
  std::size_t count_ = 0;
  /// All the ranges, once they no longer fit.
  std::vector<Range> many_;
};

/// Well-known sets, each built on first use. They are ASCII unless the name says otherwise.
namespace chars {
const CharSet& digit();
const CharSet& lower();
const CharSet& upper();
const CharSet& letter();
const CharSet& word();
/// Space, tab, line feed, vertical tab, form feed and carriage return.
const CharSet& space();
const CharSet& ascii();
/// Past U+FFFF.
const CharSet& astral();
/// What `.` stands for: every character but the line feed.
const CharSet& dot();
const CharSet& unicode_letter();
const CharSet& unicode_mark();
const CharSet& unicode_digit();
/// Digits, and the likes of `²` and `Ⅳ`.
const CharSet& unicode_number();
}  // namespace chars

}  // namespace inferex
