// The grammar's shapes, read back from a regex.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/columns/value.h"
#include "engine/regex/regex.h"

namespace inferex::model {

/// `[a-z0-9]{2,5}`, or with a first character of its own, `[a-z][a-z0-9]{1,4}`. The counts include
/// it.
struct ClassRun {
  CharSet lead;
  CharSet members;
  std::uint32_t min = 1;
  std::uint32_t max = 1;

  [[nodiscard]] Regex regex() const;
};

[[nodiscard]] std::optional<ClassRun> as_class_run(const Regex& regex);

/// `item(?:,item)*`, or with a leading separator, `(?:/item)+`. The counts are of the repeat.
struct Separated {
  Regex item;
  Regex separator;
  bool separator_leads = false;
  std::uint32_t min = 0;
  std::uint32_t max = 0;

  [[nodiscard]] Regex regex() const;
};

[[nodiscard]] std::optional<Separated> as_separated(const Regex& regex);

/// For each factor, what it takes from each value. Nothing unless they match every value.
[[nodiscard]] std::optional<std::vector<std::vector<Value>>> columns_of(
    std::span<const Regex> factors, Values values);

}  // namespace inferex::model
