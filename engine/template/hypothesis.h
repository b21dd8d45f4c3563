// What the searches take and give. `infer` verifies, compares and prints their hypotheses.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/regex/regex.h"
#include "engine/template/template.h"

namespace inferex {

enum class Search { automatic, beam, astar, vsa };

struct Problem {
  /// Sorted. Of a long selection, only a small core.
  std::vector<std::u32string> examples;
  std::vector<std::u32string> negatives;
  std::size_t top = 5;
  Search search = Search::automatic;
  /// 0 leaves the beam size to the grammar.
  std::size_t beam = 0;
  std::stop_token stop;
};

struct Hypothesis {
  Regex regex;
  /// The same language taken apart. If a search leaves it empty, `template_of` can fill it.
  Template shape;
  double cost = 0;  ///< nats
  double probability = 0;
  /// To be printed as a search: see `PrintOptions::search`.
  bool is_search = false;
};

struct Hypotheses {
  /// Best first. There may be more than `top`, as spares for those that turn out to be equal.
  std::vector<Hypothesis> ranked;
  bool optimal = false;
  std::vector<std::string> notes;
};

}  // namespace inferex
