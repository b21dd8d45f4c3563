#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/english/ccg/chart.h"

namespace inferex::english {

/// How much of a description a parse accounts for.
class Coverage {
 public:
  Coverage(const Chart& chart, const Derivation& parse);

  /// Whether the parse can be trusted: it takes in clearly more than it leaves out.
  [[nodiscard]] bool is_enough() const;
  [[nodiscard]] std::size_t words_ignored() const { return ignored_.size(); }

  /// They name the words that were ignored, taken literally or respelled.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// For a description that was not understood; it has no full stop.
  [[nodiscard]] std::string refusal() const;

 private:
  void weigh_clause(const Chart& chart, std::span<const Entry* const> entries, std::size_t begin);
  void understand(const Chart& chart, std::size_t position, const Entry& entry);
  void weigh_formats(const Chart& chart, const Derivation& parse,
                     std::span<const Entry* const> entries);
  void lose_format(const Chart& chart, const Derivation& format);

  std::vector<std::string> ignored_;
  std::vector<std::string> literal_;
  std::vector<std::string> reread_;
  double understood_ = 0;
  double doubt_ = 0;
  bool names_a_thing_ = false;
  bool loses_subject_ = false;
};

}  // namespace inferex::english
