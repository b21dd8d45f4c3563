// Editors send text that JSON forbids. It is repaired rather than rejected, because a lost edit
// would put the server's copy of the document out of step.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "protocol/framing.h"

namespace inferex::protocol {

/// Stands for a byte that is not UTF-8, or for half a surrogate pair. Like them, it is one unit
/// wide.
inline constexpr char substitute = '\x1a';

struct Message {
  /// Discarded if the text is no JSON. A long array of strings is PackedStrings.
  std::shared_ptr<nlohmann::json> json;
  /// Whether anything that is not Unicode was substituted.
  bool repaired = false;
};

/// Strings may hold raw control characters. A frame past the limits on nesting, values or memory is
/// refused, and its Outline is read instead.
[[nodiscard]] Message read_message(Frame& frame);

}  // namespace inferex::protocol
