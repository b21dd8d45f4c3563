// A glance at the start of a selection, quick enough for the event loop.
#pragma once

#include "server/lsp/question.h"

namespace inferex::server {

struct Preview {
  /// Reads the first lines of the ranges, or the line of a bare cursor.
  explicit Preview(const Question& question);

  Samples samples;
  bool is_blank = true;
  /// Enough to offer something unasked.
  bool looks_like_samples = false;
  /// Enough for "Insert regex here". In code, most selections are made for other ends.
  bool may_be_samples = false;
};

}  // namespace inferex::server
