// A negative teaches a rule: `25:00` a range of hours, `a--b` no doubled dash, `x_test.go` a
// forbidden word. Each rule narrows the field where the negative differs from the samples, or the
// whole line, and has a price like any factor. The cheapest set of rules that rejects every
// negative wins. The last rule of all excludes just the strings themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/model/grammar/workspace.h"
#include "engine/regex/properties.h"

namespace inferex::model {

/// A path, and the rules that narrow it.
struct Reading {
  Sequence factors;
  /// For each factor, what the rules have left of it.
  std::vector<Regex> regexes;
  std::vector<Regex> conditions;
  Sequence rules;
  double cost = 0;

  [[nodiscard]] Regex regex() const;
  [[nodiscard]] bool matches(std::u32string_view line) const;
};

[[nodiscard]] Reading reading_of(Workspace& workspace, const Path& path);

/// The cheapest ways to make one of the readings reject all the problem's negatives, cheapest
/// first. There may be none, if the lines are very long or span several.
[[nodiscard]] std::vector<Reading> narrowed(Workspace& workspace, std::vector<Reading> readings,
                                            std::size_t count);

using Texts = std::vector<std::u32string_view>;

/// A longer negative is only excluded: looking for its rule would take too long.
inline constexpr std::size_t longest_narrowed = 400;

/// For each factor, what it takes from each text that they match. Nothing unless they match the
/// first.
[[nodiscard]] std::vector<Texts> split_each(std::span<const Regex> factors, const Texts& texts);

/// A field's new regex, or a condition on the line, and the rule that prices it.
struct Narrowing {
  Regex regex;
  FactorId rule;
};

/// In both, a narrowing matches all the values and rejects the first of `unwanted` or, if
/// it is a checked format, any of them.
[[nodiscard]] std::vector<Narrowing> narrow_field(Workspace& workspace, const Factor& factor,
                                                  const Regex& regex, const Texts& unwanted);
[[nodiscard]] std::vector<Narrowing> narrow_line(Workspace& workspace, const Texts& unwanted);

/// Collects the narrowings of one column that do what they are for.
class Narrowings {
 public:
  Narrowings(Workspace& workspace, const Column& column, const Texts& unwanted)
      : offers_(workspace, column), unwanted_(unwanted) {}

  void offer(const Regex& regex, Rule rule);
  std::vector<Narrowing> found;

 private:
  Offers offers_;
  const Texts& unwanted_;
};

void offer_numbers(const Regex& regex, const Column& column, const Texts& unwanted,
                   Narrowings& narrowings);

/// A range that holds the samples' numbers, or lengths, with how natural each end is.
struct Range {
  std::uint64_t low;
  std::uint64_t high;
  Rule rule;
};

/// The ranges inside `widest` that a person might mean by `seen` and the first of `unwanted`.
[[nodiscard]] std::vector<Range> ranges_between(Range seen, Range widest,
                                                std::span<const std::uint64_t> unwanted,
                                                RuleKind kind);
/// The same for the lengths of a column's values.
[[nodiscard]] std::vector<Range> length_ranges(const Column& column, Bounds widest,
                                               const Texts& unwanted, RuleKind kind);

}  // namespace inferex::model
