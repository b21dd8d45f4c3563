// Each subcommand lists its flags as data, so that only main.cpp compiles the flag parser.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/cli/output.h"

namespace inferex::server {

struct Parameter {
  /// "-n,--negatives", or "FILE" for an argument given by its place.
  const char* names;
  /// A switch, a text, a text that may be given several times, or a positive number.
  std::variant<bool*, std::optional<std::string>*, std::vector<std::string>*,
               std::optional<std::size_t>*>
      target;
  const char* help;
  const char* value_name = "";
  bool required = false;
};

struct Subcommand {
  const char* name;
  const char* about;
  /// Examples and exit statuses.
  const char* footer;
  std::vector<Parameter> options;
  /// Owns what the options point to. What it throws is printed as a note.
  std::function<ExitStatus()> run;
};

[[nodiscard]] Subcommand explain_subcommand();
[[nodiscard]] Subcommand test_subcommand();
[[nodiscard]] Subcommand convert_subcommand();
[[nodiscard]] Subcommand formats_subcommand();
[[nodiscard]] Subcommand repair_subcommand();
[[nodiscard]] Subcommand extract_subcommand();

}  // namespace inferex::server
