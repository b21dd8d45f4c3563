// What the code around a string says of it: whether it is a pattern, and how it will be run.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/host/lexed.h"
#include "server/host/regex_at.h"
#include "server/host/regex_look.h"

namespace inferex::server {

struct Usage {
  /// How much like a regex the text must look.
  Look needs = Look::regex;
  Use use = Use::search;
  std::string flags;
  /// If it is not the language's own.
  std::optional<Dialect> dialect;
  std::string_view obstacle;
  /// The string is a script for sed or awk, with the pattern between delimiters.
  bool is_script = false;
  /// The variable that gets the regex, if any.
  std::string_view variable;
};

/// `value` is the literal, or all of those that are joined. Nothing if it is surely no regex.
[[nodiscard]] std::optional<Usage> usage_of(const Lexed& lexed, Span value, LiteralStyle language);

/// How the code runs the regex in this variable, if it always does so in one way.
[[nodiscard]] Use use_of_variable(std::string_view code, std::string_view name,
                                  LiteralStyle language);

}  // namespace inferex::server
