// Some engines read characters only when told to: JavaScript by its `u` flag, and PCRE by `(*UTF)`.
// A literal of ours brings that along. A pattern that goes into the user's own quotes needs it
// added there, and is refused where that cannot be done.
#pragma once

#include "server/host/lexed.h"
#include "server/host/placement.h"

namespace inferex::server {

/// Says what the place in this string or regex lacks, and how an edit could add it.
[[nodiscard]] Placement fitted_to_unicode_mode(const Lexed& lexed, const Token& string,
                                               Placement place);

}  // namespace inferex::server
