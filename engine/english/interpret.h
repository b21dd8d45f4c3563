// Turns a description into regexes. A CCG parser reads the words as a run of statements, and a
// reading is the regex that they add up to. Without samples, a description is used whole or
// refused. With samples, whatever was understood is evidence that ranks and refines their regexes.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/catalogue.h"
#include "engine/regex/regex.h"

namespace inferex::english {

struct Model;

struct Guess {
  Regex regex;
  /// In nats.
  double cost = 0;
  double probability = 0;
  /// Set if the whole regex spells one format of the catalogue.
  const formats::Format* format = nullptr;
};

using Lines = std::span<const std::u32string>;

/// The regexes for samples alone, best first. Each matches every sample and no negative.
using SampleModel =
    std::function<std::vector<Guess>(Lines samples, Lines negatives, std::size_t top)>;

struct Query {
  std::string_view description;
  /// A few lines each: the work grows with them. Answers to questions come last.
  Lines samples;
  Lines negatives;
  std::size_t top = 5;
  std::stop_token stop;
  /// May be left empty.
  SampleModel guess;
};

struct Answer {
  /// Best first. Each matches every sample and no negative. Some may turn out to mean the same, so
  /// there can be more than `top`. Empty if the description is refused; a note then says why.
  std::vector<Guess> readings;
  std::vector<std::string> notes;
  /// The description asks for a piece of a line. Each reading still describes whole lines: it has
  /// `.*` at each end that is left open, and may have an unnamed capture around the value.
  bool is_search = false;
};

/// The files in model/, read on first use.
[[nodiscard]] const Model& shipped_model();

/// A model that is given, as by the trainer, parses every description as a sentence.
/// Throws LimitError or Cancelled.
[[nodiscard]] Answer interpret(const Query& query, const Model* model = nullptr);

}  // namespace inferex::english
