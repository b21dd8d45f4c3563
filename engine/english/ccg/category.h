#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace inferex::english {

/// A CCG category whose arguments are atomic, such as `R\R/R`. An atom is one capital letter.
/// `/X` wants an X on the right and `\X` one on the left; the last written is taken first.
class Category {
 public:
  static constexpr unsigned max_arity = 3;

  constexpr Category() = default;
  constexpr explicit Category(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); i += 2) {
      const bool backward = i > 0 && text[i - 1] == '\\';
      code_ = code_ << 8 | static_cast<std::uint32_t>(text[i]) | (backward ? backward_bit : 0);
    }
  }

  [[nodiscard]] constexpr unsigned arity() const {
    return static_cast<unsigned>(std::bit_width(code_ >> 8) + 7) / 8;
  }
  [[nodiscard]] constexpr bool is_atom() const { return code_ >> 8 == 0; }
  [[nodiscard]] constexpr bool looks_left() const { return (code_ & backward_bit) != 0; }
  [[nodiscard]] constexpr Category argument() const { return Category(code_ & (backward_bit - 1)); }
  [[nodiscard]] constexpr Category result() const { return Category(code_ >> 8); }
  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }

  constexpr auto operator<=>(const Category&) const = default;

 private:
  static constexpr std::uint32_t backward_bit = 0x80;
  constexpr explicit Category(std::uint32_t code) : code_(code) {}

  std::uint32_t code_ = 0;
};

}  // namespace inferex::english
