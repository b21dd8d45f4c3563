// What explaining, testing and converting a typed regex give, as text and as JSON. The command line
// and the server share it.
#pragma once

#include <cstddef>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/convert/convert.h"
#include "engine/explain/overview.h"
#include "engine/explain/trial.h"
#include "server/host/languages.h"

namespace inferex::server {

/// Throws InputError for a letter that is no flag.
[[nodiscard]] source::Source read_regex(std::string_view pattern, Dialect dialect,
                                        std::string_view flags);

/// The span's text on one line, shortened.
[[nodiscard]] std::string shown_text(const source::Source& source, source::Span span);

/// The regex, and under it a line that marks the span.
[[nodiscard]] std::string pointing_at(std::u32string_view regex, source::Span span);

/// "looks like an ISO date", or empty.
[[nodiscard]] std::string format_phrase(const Overview& overview);

/// `Try "a" 50 times, then "!".`, or empty.
[[nodiscard]] std::string input_phrase(const RegexProblem& problem);

[[nodiscard]] std::string overview_text(const source::Source& source, const Overview& overview);
[[nodiscard]] nlohmann::json overview_json(const Overview& overview);
/// The same shape, for a regex that cannot be read.
[[nodiscard]] nlohmann::json overview_json(const source::SyntaxError& error);

/// A few lines: the verdict and the line, and under them its groups or where it stops.
[[nodiscard]] std::string outcome_text(const source::Source& source, std::string_view label,
                                       std::string_view line, const Outcome& outcome);
[[nodiscard]] nlohmann::json outcome_json(const source::Source& source, std::string_view line,
                                          const Outcome& outcome);
/// "2 of 3 lines match"
[[nodiscard]] std::string matches_phrase(std::size_t matched, std::size_t lines);

struct Converted {
  Fidelity fidelity = Fidelity::exact;
  /// Both are empty if there are obstacles.
  std::string regex;
  std::string literal;
  std::vector<std::string> notes;
  std::vector<Obstacle> obstacles;
};

inline constexpr std::string_view plain_scope = "the same on lines of ASCII text";

/// The exact conversion, and then the plain one if that exists and is another. Throws InputError if
/// the regex's own engine refuses it.
[[nodiscard]] std::vector<Converted> conversions_of(const source::Source& source, Host host);
[[nodiscard]] nlohmann::json converted_json(const Converted& converted);

/// Indented, and in ASCII alone.
[[nodiscard]] std::string json_text(const nlohmann::json& json);

}  // namespace inferex::server
