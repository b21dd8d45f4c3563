// Editors send text that JSON forbids. It is repaired rather than rejected, because a lost edit
// would put the server's copy of the document out of step.
#pragma once

#include "protocol/framing.h"

namespace inferex::protocol {

/// Stands for a byte that is not UTF-8, or for half a surrogate pair. Like them, it is one unit
/// wide.
inline constexpr char substitute = '\x1a';

/// Refuses JSON that is past the limits on nesting and values, escapes raw control characters in
/// strings, and substitutes what is not Unicode. Returns whether it substituted anything.
bool screen(Frame& frame);

}  // namespace inferex::protocol
