// The rest of the document is the evidence for how far an edit goes. In a table, an edit is meant
// for every row. Elsewhere it is meant for some lines, and the pattern must tell them from the
// others.
#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rewrite/features.h"
#include "engine/rewrite/rewrite.h"

namespace inferex::rewriting {

/// An answer that the user saw, and the pair with which they corrected it.
struct Preview {
  Substitution substitution;
  std::size_t pair = 0;
};

/// A varied sample of the lines besides the edited ones.
class Neighbours {
 public:
  static constexpr std::size_t most_lines = 128;
  using Set = std::bitset<most_lines>;

  struct Line {
    std::string_view text;
    std::string shape;
    /// To the nearest edited line, from 0 to 1.
    float likeness = 0;
    /// It is blank, or a comment among code.
    bool is_aside = false;
    bool is_first = false;
    /// People mostly work from the top down. So they have passed the lines above their first edit,
    /// and those above a correction, and probably found no fault there.
    bool is_above_first_edit = false;
    /// What it had become when they passed over it.
    std::optional<std::string> passed;
    /// The last preview changed it.
    bool was_changed = false;
  };

  Neighbours(std::span<const LinePair> pairs, std::span<const std::string_view> document,
             std::span<const Preview> previews = {}, bool allows_parts = false);

  [[nodiscard]] std::span<const LinePair> pairs() const { return pairs_; }
  [[nodiscard]] std::span<const Preview> previews() const { return previews_; }
  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  [[nodiscard]] const Circumstances& circumstances() const { return circumstances_; }
  /// The brackets and quotes that enclose a comma somewhere, in pairs.
  [[nodiscard]] const std::string& brackets() const { return brackets_; }
  /// What parts the columns, if nearly all lines have as many of it as the edited ones.
  [[nodiscard]] std::string_view delimiter() const { return delimiter_; }
  /// The pairs are not lines of the document, so their ends need not be those of a line.
  [[nodiscard]] bool has_parts() const { return has_parts_; }
  /// Engines disagree on whether `\w` takes a combining mark.
  [[nodiscard]] bool has_combining_marks() const { return has_combining_marks_; }

 private:
  void describe(Line& line, std::size_t index, std::span<const std::size_t> places) const;
  [[nodiscard]] float likeness_of(std::string_view line) const;
  [[nodiscard]] float uniformity_of(std::span<const std::string_view> document) const;
  void find_delimiter();
  void note_marks(std::string_view line);

  /// What a line is made of, with all letters alike and all digits alike.
  struct Makeup {
    explicit Makeup(std::string_view line);
    std::bitset<128> symbols;
    std::size_t tokens = 0;
  };

  std::span<const LinePair> pairs_;
  std::span<const Preview> previews_;
  std::vector<Makeup> edited_;
  std::vector<Line> lines_;
  Circumstances circumstances_;
  std::string brackets_;
  std::string_view delimiter_;
  bool has_parts_ = false;
  bool has_combining_marks_ = false;
};

}  // namespace inferex::rewriting
