// What a selection means: its samples, and the description that may lead them.
#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/languages.h"

namespace inferex::server {

struct SelectedLine {
  std::string_view line;
  /// The part that is selected: a view into `line`.
  std::string_view part;
};

/// Where the samples stand in their lines, so that the rest of the file can be read alike.
struct Layout {
  bool commented = false;
  bool listed = false;
  bool quoted = false;
  /// With `quoted`: the items of the list are numbers, so they have no quotes.
  bool numbers = false;
  /// They are parts of lines, with nothing to show where such a part starts and ends.
  bool partial = false;
  /// No letter or digit touches any of those parts.
  bool whole_words = false;
  /// What was removed from the start of each plain line.
  std::string indentation;

  [[nodiscard]] bool is_whole_lines() const { return *this == Layout{}; }
  bool operator==(const Layout&) const = default;
};

struct Samples {
  std::vector<std::string> values;
  std::string description;
  Layout layout;
  /// They are a list that programs are full of, such as numbers or Go's imports.
  bool is_ordinary_code = false;

  bool operator==(const Samples&) const = default;
};

enum class LeadingComment { may_describe, is_sample };

[[nodiscard]] Samples read_samples(std::span<const SelectedLine> lines, const Syntax& syntax,
                                   LeadingComment leading, const std::stop_token& stop = {});

/// "a description and 3 samples, from comments"
[[nodiscard]] std::string summary_of(const Samples& samples);

}  // namespace inferex::server
