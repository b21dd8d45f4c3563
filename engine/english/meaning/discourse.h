#pragma once

#include "engine/english/meaning/denote.h"

namespace inferex::english {

/// Puts a run of statements together: items go end to end, conditions narrow what is being
/// described, and "the second part" changes what that is.
[[nodiscard]] Regex read_discourse(TermId discourse, Denoter& denoter);

}  // namespace inferex::english
