#pragma once

#include <string>

#include "engine/english/meaning/term.h"

namespace inferex::english {

/// In the notation that `read_term` reads.
[[nodiscard]] std::string write_term(TermId term, const Terms& terms);

}  // namespace inferex::english
