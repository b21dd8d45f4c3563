#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inferex::english {

class Lexicon;

/// "A date like 12/31/2024", cut in two.
struct Exemplified {
  std::string_view subject;
  /// Sorted.
  std::vector<std::u32string> examples;
};

/// Only for a description that ends with its examples, each of which has a digit.
[[nodiscard]] std::optional<Exemplified> split_examples(std::string_view description,
                                                        const Lexicon& lexicon);

}  // namespace inferex::english
