#pragma once

#include <array>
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
  explicit Weights(std::string_view text);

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
