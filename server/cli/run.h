#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <vector>

#include "engine/fields/request.h"
#include "server/cli/output.h"

namespace inferex::server {

struct Flags {
  std::optional<std::string> samples_path;
  std::optional<std::string> negatives_path;
  std::optional<std::string> description;
  std::optional<std::string> dialect;
  std::optional<std::string> literal;
  std::string grammar = "full";
  std::string search = "auto";
  std::optional<std::size_t> top;
  std::size_t beam = 0;
  bool no_anchors = false;
  bool values = false;
  bool named_groups = false;
  bool fields = false;
  /// `--rename`, `--pin` and `--free`, in the order given.
  std::vector<FieldEdit> field_edits;
  std::optional<std::string> log_parser;
  bool every_line = false;
  bool exactly = false;
  bool ask = false;
  bool explain = false;
  bool json = false;
};

/// Reads the samples, and prints the regexes on standard output and the rest on standard error.
[[nodiscard]] ExitStatus run_command_line(const Flags& flags);

}  // namespace inferex::server
