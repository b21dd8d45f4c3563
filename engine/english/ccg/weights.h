#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/english/ccg/symbol.h"
#include "engine/english/words/sentence.h"

namespace inferex::english {

/// Something that holds of a step in a parse, such as ("after", a meaning, the next word).
struct Feature {
  Symbol kind;
  Symbol first;
  Symbol second;

  [[nodiscard]] std::uint64_t hash() const {
    return hash_pair(hash_pair(kind.hash, first.hash), second.hash);
  }
};

/// The parameters of the log-linear model: each feature has a weight for each style of sentence.
class Weights {
 public:
  using ByStyle = std::array<float, style_count>;

  Weights() = default;
  /// Each line has a feature's three names and its weights in hundredths, separated by tabs.
  explicit Weights(std::string_view text) {
    constexpr std::size_t usual_line_bytes = 32;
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

  [[nodiscard]] float sum(std::span<const Feature> features, Style style) const {
    float total = 0;
    for (const Feature& feature : features) {
      if (const ByStyle* weights = find_in(table_, feature.hash())) {
        total += (*weights)[static_cast<std::size_t>(style)];
      }
    }
    return total;
  }

  ByStyle& operator[](std::uint64_t feature_hash) { return table_[feature_hash]; }

 private:
  ByHash<ByStyle> table_;
};

}  // namespace inferex::english
