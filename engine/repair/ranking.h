// What weighs on a repair besides the price of its moves.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/repair/mend.h"

namespace inferex::repair {

/// Adds to each price how surprising the examples are under the repair. With a description or
/// several drafts, also how often it disagrees with them, and with the plain inference, on strings
/// near the examples. Then sorts the repairs, cheapest first.
void rank(std::vector<Verified>& repairs, const Request& request, std::vector<std::string>& notes);

}  // namespace inferex::repair
