#include "engine/english/ccg/weights.h"

#include <charconv>

#include "engine/english/ccg/pieces.h"

namespace inferex::english {

constexpr std::size_t usual_line_bytes = 32;

Weights::Weights(std::string_view text) {
  table_.reserve(text.size() / usual_line_bytes);
  while (!text.empty()) {
    std::string_view line = take_piece(text, "\n");
    const auto name = [&] { return Symbol(take_piece(line, "\t")); };
    const Feature feature{name(), name(), name()};
    for (float& weight : table_[feature.hash()]) {
      const std::string_view digits = take_piece(line, "\t");
      int hundredths = 0;
      std::from_chars(digits.begin(), digits.end(), hundredths);
      weight = static_cast<float>(hundredths) / 100;
    }
  }
}

}  // namespace inferex::english
