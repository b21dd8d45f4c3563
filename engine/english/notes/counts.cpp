#include "engine/english/notes/counts.h"

#include <algorithm>
#include <array>

#include "engine/regex/offsets.h"
#include "engine/regex/properties.h"

namespace inferex::english {

Regex with_shown_counts(const Regex& guess, std::u32string_view example) {
  std::vector<Regex> factors(factors_of(guess).begin(), factors_of(guess).end());
  const auto taken = split(factors, example);
  for (std::size_t i = 0; taken && i < factors.size(); ++i) {
    const std::u32string_view text = (*taken)[i];
    const auto length = static_cast<std::uint32_t>(text.size());
    const bool counts = std::ranges::any_of(
        std::array<std::u32string_view, 4>{U"ABCDEFGH", U"XYZ", U"1234567890", U"abcdefgh"},
        [&](std::u32string_view series) { return series.starts_with(text); });
    if (factors[i].kind() == Regex::Kind::repeat && as_class(factors[i].body()) && length > 1 &&
        (counts || text.starts_with(U"00")))
      factors[i] = Regex::repeat(factors[i].body(), length, length);
  }
  return Regex::concat(std::move(factors));
}

Regex of_any_length(const Regex& run) {
  std::vector<Regex> factors(factors_of(run).begin(), factors_of(run).end());
  if (factors.back().kind() == Regex::Kind::repeat && factors.back().min() > 0)
    factors.back() = Regex::repeat(factors.back().body(), 1, Regex::unbounded);
  return Regex::concat(std::move(factors));
}

}  // namespace inferex::english
