#pragma once

#include "engine/model/frontier.h"

namespace inferex::full {

/// Offers the classes that cover a column, each with the counts that fit it.
void offer_runs(const Offers& offers);

}  // namespace inferex::full
