#pragma once

#include <string>
#include <vector>

#include "engine/english/ccg/chart.h"

namespace inferex::english {

/// How much of a description a parse accounts for.
class Coverage {
 public:
  Coverage(const Chart& chart, const Derivation& parse);

  /// Whether the parse can be trusted: it does not leave out more than it takes in.
  [[nodiscard]] bool is_enough() const;
  [[nodiscard]] bool ignores_more_than(const Coverage& other) const {
    return doubt_ > other.doubt_;
  }

  /// They name the words that were ignored or respelled.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// For a description that was not understood; it has no full stop.
  [[nodiscard]] std::string refusal() const;

 private:
  void ignore(const Token& token, float skip_prior, bool is_label);
  void understand(const Token& token, float skip_prior, const Entry& entry);

  std::vector<std::string> ignored_;
  std::vector<std::string> respelled_;
  double understood_ = 0;
  double doubt_ = 0;
};

}  // namespace inferex::english
