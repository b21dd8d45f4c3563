// The rest of the document is the evidence for how far an edit goes. In a table, an edit is meant
// for every row. Elsewhere it is meant for some lines, and the pattern must tell them from the
// others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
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
    /// It holds a word that was edited.
    bool has_word = false;
    /// What it became when the user passed over it, if they did.
    std::optional<std::string_view> passed;
    bool is_passed_as_changed = false;
    /// The answer before a refusal left it alone.
    bool was_spared = false;
  };

  /// Some of the lines, summed up.
  struct Tally {
    std::size_t count = 0;
    float likeness = 0;
    std::size_t with_word = 0;
    std::size_t passed_as_changed = 0;

    void add(const Line& line) {
      ++count;
      likeness += line.likeness;
      with_word += line.has_word ? 1 : 0;
      passed_as_changed += line.is_passed_as_changed ? 1 : 0;
    }
  };

  /// What a substitution does to them.
  struct Verdict {
    float cost = 0;
    /// Equal for substitutions that give the same lines.
    std::uint64_t effect = 0;
  };

  /// `earlier` is the answer to all pairs but the last, if the last corrects it.
  Neighbours(std::span<const LinePair> pairs, std::span<const std::string_view> document,
             const Substitution* earlier = nullptr, bool allows_parts = false);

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
  /// The pairs are not lines of the document, so their ends need not be those of a line.
  [[nodiscard]] bool has_parts() const { return has_parts_; }
  /// Engines disagree on whether `\w` takes a combining mark.
  [[nodiscard]] bool has_combining_marks() const { return has_combining_marks_; }

  /// The cost of changing only these lines. `faults` are further lines that come out unlike they
  /// were passed.
  [[nodiscard]] float cost_of_reach(const Tally& changed, std::size_t faults = 0) const;

  /// Includes `cost_of_reach`. `risk` is paid for changing lines unlike the edited ones.
  [[nodiscard]] Verdict judge(const Substitution& substitution, float risk) const;

 private:
  void choose(std::span<const std::string_view> document, const Substitution* earlier);
  [[nodiscard]] float likeness_of(std::string_view line) const;
  void find_delimiter();
  void note_marks(std::string_view line);

  std::span<const LinePair> pairs_;
  std::vector<Line> lines_;
  std::deque<std::string> passed_texts_;
  float passed_cost_ = 0;
  Tally all_;
  float uniformity_ = 0;
  std::string brackets_;
  std::string_view delimiter_;
  bool has_parts_ = false;
  bool has_combining_marks_ = false;
};

}  // namespace inferex::rewriting
