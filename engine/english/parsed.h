// A description once it is parsed: what it may mean, and how much of it each parse accounts for.
#pragma once

#include <string>
#include <vector>

#include "engine/english/ccg/chart.h"
#include "engine/english/meaning/denote.h"

namespace inferex::english {

/// One thing that a description may mean.
struct Reading {
  TermId term = Terms::none;
  Regex regex;
  /// In nats, above the best parse.
  double cost = 0;
  /// The parse that it comes from, perhaps after repairs.
  const Derivation* parse = nullptr;
  double repairs = 0;
};

/// The parses that have a regex, best first. The first with each tree gets the chance of them all.
[[nodiscard]] std::vector<Reading> readings_of(const Chart& chart, Denoter& denoter);

/// Whether there is a parse, and it asks for a piece of a line.
[[nodiscard]] bool is_search(const Derivation* parse, const Terms& terms);

struct Parsed {
  Parsed(std::string_view description, const Model& model, const std::stop_token& stop = {});

  const Model& model;
  Sentence sentence;
  Chart chart;
  Denoter denoter;
  std::vector<Reading> readings;
};

class Coverage {
 public:
  Coverage(const Chart& chart, const Derivation& parse, const Regex& regex);

  /// Whether every word that matters is used.
  [[nodiscard]] bool is_whole() const { return faults.empty() && is_enough_; }
  /// And none is guessed at. In a comment, formats, names and unquoted text are for the note
  /// reader to place.
  [[nodiscard]] bool is_sure() const {
    return is_whole() && (chart_.sentence().style != Style::comment ||
                          (!has_format_ && labels.empty() && literals.empty()));
  }
  /// The share of those words that is used.
  [[nodiscard]] double share() const {
    return used_ / (used_ + static_cast<double>(faults.size() + labels.size()) + 1);
  }
  /// They name the words that were ignored, respelled, or taken as a name or as literal text.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// Names the words at fault.
  [[nodiscard]] std::string refusal() const;
  /// The description without them, or nothing if little would be left.
  [[nodiscard]] std::string rewording() const;

  /// The positions of the words that were ignored or guessed at, and of those taken some other way.
  std::vector<std::size_t> faults, labels, literals, respelled;

 private:
  [[nodiscard]] std::string_view word(std::size_t position) const;
  [[nodiscard]] std::string listed(const std::vector<std::size_t>& positions) const;
  void weigh_word(std::size_t position, const Regex& regex);

  const Chart& chart_;
  std::vector<const Entry*> entries_;
  double used_ = 0;
  bool is_enough_ = false, has_format_ = false;
};

}  // namespace inferex::english
