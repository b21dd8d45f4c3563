// Regexes in plain English, read from their templates: what each field means, and how an
// alternative differs from the first candidate. A field of a known format goes by its name.
#pragma once

#include <string>
#include <vector>

#include "engine/dialects/dialect.h"
#include "engine/template/hypothesis.h"

namespace inferex {

/// One part of a regex and what it means.
struct Explanation {
  std::string pattern;
  std::string meaning;
};

[[nodiscard]] std::vector<Explanation> explain(const Hypothesis& hypothesis, Dialect dialect);

/// The names of the known formats among the fields, each once: "a UK postcode".
[[nodiscard]] std::vector<std::string> format_names(const Template& shape);

}  // namespace inferex
