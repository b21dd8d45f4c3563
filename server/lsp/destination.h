// Where in a document the regex goes, and how it is written there. Plain text takes it anywhere;
// for code, server/host/placement.h decides.
#pragma once

#include <optional>
#include <stop_token>
#include <string_view>

#include "server/lsp/question.h"
#include "server/lsp/selection.h"

namespace inferex::server {

struct Destination {
  Target target;
  /// The question's style, fitted to the spot.
  Style style;
  bool shares_line = false;
  /// For a regex that needs what `style.quoting` lacks.
  std::optional<Target> with_unicode_mode;
  /// What the user must check after the edit, if anything.
  std::string_view warning;
};

[[nodiscard]] Destination below_samples(const Question& question, const Selection& selection,
                                        const Samples& samples, const std::stop_token& stop);

/// Throws InputError if the selection cannot be replaced safely.
[[nodiscard]] Destination instead_of_samples(const Question& question, const Selection& selection,
                                             const Samples& samples, const std::stop_token& stop);

[[nodiscard]] Destination at_cursor(const Question& question, const std::stop_token& stop);

}  // namespace inferex::server
