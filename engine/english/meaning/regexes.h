// The regexes that English is about, built in the shape in which a person would write them.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/regex/properties.h"

namespace inferex::english {

enum class Case : std::uint8_t { upper, lower, either };

[[nodiscard]] const CharSet& alphanumeric();
[[nodiscard]] const Regex& any_character();
[[nodiscard]] const Regex& anything();
[[nodiscard]] Regex around(const Regex& sought);
/// With `\b` at each end that is a word's.
[[nodiscard]] Regex as_word(const Regex& regex);

/// Single characters become one class.
[[nodiscard]] Regex one_of(const std::vector<Regex>& alternatives);
[[nodiscard]] Regex all_of(std::vector<Regex> conditions);
[[nodiscard]] Regex without(const Regex& regex, const Regex& excluded);
[[nodiscard]] Regex in_case(const Regex& regex, Case wanted);

/// Takes the marks out of the classes of each named part, since they end it.
[[nodiscard]] Regex fenced(const Regex& regex, const CharSet& marks);
/// Takes from each class the characters that are not allowed.
[[nodiscard]] Regex restricted(const Regex& regex, const CharSet& allowed);
/// Whether it is only a class or two, repeated, as a user name is.
[[nodiscard]] bool is_run(const Regex& regex);
[[nodiscard]] Regex run_of(const CharSet& members);

/// `part`, so many times, with the separator in between.
[[nodiscard]] Regex separated(const Regex& part, const Regex& separator, Bounds count);
/// The lines in which `sought` occurs so many times.
[[nodiscard]] Regex occurrences(const Regex& sought, Bounds count);

/// Both are true if the answer is too hard to find.
[[nodiscard]] bool can_match(const Regex& regex);
[[nodiscard]] bool narrows(const Regex& condition, const Regex& regex);
/// "A URL that starts with http" is just a URL.
[[nodiscard]] Regex without_idle_conditions(const Regex& regex);

}  // namespace inferex::english
