// A regex that is wrong is mostly wrong in one small way: a count, a class, a separator, a case.
// Such edits mend a regex that misses a sample or takes a negative. Those that still fit everything
// are its likeliest rivals, and so what a question should ask about.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/english/interpret.h"
#include "engine/english/words/sentence.h"

namespace inferex::english {

struct Edit {
  /// What it gives.
  Regex regex;
  /// Such as "one more" or "either case". Each kind has a fitted weight.
  std::string_view kind;
  /// Whether it leaves other parts that look the same as they were.
  bool singles_out = false;
};

/// The numbers in a description that could be counts.
[[nodiscard]] std::vector<std::uint32_t> counts_in(const Sentence& sentence);

/// The regexes one edit away that match every sample and no negative.
[[nodiscard]] std::vector<Edit> neighbours_of(const Regex& regex, const Query& query,
                                              std::span<const std::uint32_t> counts);
/// A few edits, after the last of which it matches every sample and no negative; or none.
[[nodiscard]] std::vector<Edit> mending_of(const Regex& regex, const Query& query,
                                           std::span<const std::uint32_t> counts,
                                           const std::function<double(const Edit&)>& likelihood);

}  // namespace inferex::english
