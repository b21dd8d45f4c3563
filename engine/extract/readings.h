// Every combination of a left context, a value pattern and a right context, run on the sample.
// The parts are run once each, and only their results are combined.
#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/dialects/dialect.h"
#include "engine/extract/scanner.h"

namespace inferex::extraction {

/// Indices of a rule's parts. Context 0 is none.
struct Recipe {
  std::size_t left = 0;
  std::size_t value = 0;
  std::size_t right = 0;
  /// Into `filters_for`, if the rule needs one to spare an unmark.
  std::optional<std::size_t> filter;
};

/// For each basis or none on the left, the same on the right, and each sort of value.
inline constexpr std::size_t rule_kinds = 2 * (basis::bits + 1) + ValuePattern::sorts;

/// The values that one or more rules find in the sample. They include every mark.
struct Reading {
  std::vector<SpanId> values;
  /// The cheapest of those rules.
  Recipe recipe;
  float cost = 0;
  /// That rule counts from the start of the line, and has no word to go by.
  bool is_positional = false;
  /// The sum of exp(-cost) over them all: values that many rules agree on are no accident.
  float mass = 0;
  /// The cost of the cheapest rule of each kind.
  std::array<float, rule_kinds> cheapest{};
};

class Readings {
 public:
  /// Only rules that the dialect can say.
  Readings(const Sample& sample, Dialect dialect);

  [[nodiscard]] Rule rule_of(const Recipe& recipe) const;
  [[nodiscard]] const std::vector<Span>& spans() const { return ground_.spans; }

  /// The sites of the plainest left context that has a word, if any does.
  [[nodiscard]] std::span<const Span> key_sites() const;

  std::vector<Reading> all;
  /// What the plainest shape finds with no context, if the marks have one of their own.
  std::vector<SpanId> shaped;

 private:
  /// A right context, and the reading that it gives.
  using Outcome = std::vector<std::pair<std::size_t, std::size_t>>;

  void try_value(std::size_t value);
  [[nodiscard]] Rights promising_rights(Scanner& scanner, std::span<const Span> sites,
                                        const Recipe& recipe);
  [[nodiscard]] Outcome combine(const Scanner& scanner, Rights rights);
  [[nodiscard]] std::size_t add_reading(const Scanner& scanner, std::size_t right);
  [[nodiscard]] float cost_of(const Recipe& recipe) const;
  void credit(Reading& reading, const Recipe& recipe) const;

  const Sample& sample_;
  Dialect dialect_;
  std::vector<Context> lefts_;
  std::vector<Context> rights_;
  std::vector<ValuePattern> values_;
  Ground ground_;
  /// Of the marks.
  bool is_enclosed_ = true;
  bool has_spaces_ = false;
  /// By the hash of their values.
  tsl::robin_map<std::uint64_t, std::size_t> reading_ids_;
};

}  // namespace inferex::extraction
