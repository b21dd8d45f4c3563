// What a user may ask of a regex with named groups, and what they are shown.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace inferex {

struct FieldEdit {
  enum class Kind : std::uint8_t { rename, pin, free };

  Kind kind = Kind::rename;
  /// Its name after the edits before this one.
  std::string field;
  /// The new name, or the value to pin. Without one, a field is pinned to the values in the
  /// samples.
  std::optional<std::string> text;

  bool operator==(const FieldEdit&) const = default;
};

/// A program that takes a pattern in a syntax of its own.
enum class LogParser : std::uint8_t { none, fail2ban, grok };

struct CapturedField {
  std::string name;
  /// What its group holds, in the dialect asked for.
  std::string pattern;
  /// The first few that differ.
  std::vector<std::string> values;
};

}  // namespace inferex
