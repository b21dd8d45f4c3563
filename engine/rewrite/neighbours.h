// The rest of the document is the evidence for how far an edit goes. In a table, an edit is meant
// for every row. Elsewhere it is meant for some lines, and the pattern must tell them from the
// others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rewrite/rewrite.h"

namespace inferex::rewriting {

/// A small, varied sample of the lines besides the edited ones.
class Neighbours {
 public:
  struct Line {
    std::string_view text;
    /// To the nearest edited line, from 0 to 1.
    float likeness = 0;
  };

  /// What a substitution does to them.
  struct Verdict {
    float cost = 0;
    /// Equal for substitutions that give the same lines.
    std::uint64_t effect = 0;
  };

  Neighbours(std::span<const LinePair> pairs, std::span<const std::string_view> document);

  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  /// 1 where the lines are rows of one kind, as the edited ones are; 0 in code and prose.
  [[nodiscard]] float uniformity() const { return uniformity_; }
  /// The first figure in code and prose, the second in a table.
  [[nodiscard]] float blend(float usual, float in_table) const {
    return usual + uniformity_ * (in_table - usual);
  }
  /// The brackets and quotes that enclose a comma somewhere, in pairs.
  [[nodiscard]] const std::string& brackets() const { return brackets_; }
  /// What parts the columns, if nearly all lines have as many of it as the edited ones.
  [[nodiscard]] std::string_view delimiter() const { return delimiter_; }
  /// Engines disagree on whether `\w` takes a combining mark.
  [[nodiscard]] bool has_combining_marks() const { return has_combining_marks_; }

  /// The cost of changing only `count` lines, whose likenesses add up to `likeness`.
  [[nodiscard]] float cost_of_reach(std::size_t count, float likeness) const;

  /// Includes `cost_of_reach`. `risk` is paid for changing lines unlike the edited ones.
  [[nodiscard]] Verdict judge(const Substitution& substitution, float risk) const;

 private:
  void choose(std::span<const std::string_view> document);
  [[nodiscard]] float likeness_of(std::string_view line) const;
  void find_delimiter();
  void note_marks(std::string_view line);

  std::span<const LinePair> pairs_;
  std::vector<Line> lines_;
  float total_likeness_ = 0;
  float uniformity_ = 0;
  std::string brackets_;
  std::string_view delimiter_;
  bool has_combining_marks_ = false;
};

}  // namespace inferex::rewriting
