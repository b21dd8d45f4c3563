#pragma once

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
  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::span<const Range> ranges() const { return ranges_; }

  CharSet operator|(const CharSet& other) const;
  CharSet operator&(const CharSet& other) const;
  CharSet operator-(const CharSet& other) const;
  CharSet operator~() const;
  auto operator<=>(const CharSet&) const = default;

 private:
  std::vector<Range> ranges_;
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
