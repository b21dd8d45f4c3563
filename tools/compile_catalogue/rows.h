// The catalogue's text files, read and checked. docs/formats.md gives their format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace inferex::catalogue_compiler {

struct Variant {
  std::string pattern;
  std::vector<std::string> modifiers;
  bool checked = false;
};

struct Row {
  /// "FILE:LINE"
  std::string place;
  std::string id, name, group, use, frequency, sign;
  std::vector<std::string> also, yes, no, fields, parts;
  std::vector<Variant> variants;
  std::optional<std::size_t> usual;

  [[noreturn]] void fail(const std::string& what) const {
    throw std::runtime_error(place + ": [" + id + "] " + what);
  }
};

/// Sorted by id.
[[nodiscard]] std::vector<Row> read_rows(std::span<const std::filesystem::path> files);

/// The pattern with each `<id>` replaced.
[[nodiscard]] std::string with_references(
    const std::string& pattern, const std::function<std::string(const std::string& id)>& replace);

}  // namespace inferex::catalogue_compiler
