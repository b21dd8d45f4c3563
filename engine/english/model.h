#pragma once

#include "engine/english/ccg/chart.h"

namespace inferex::english {

/// The files in model/, read on first use.
[[nodiscard]] const Model& shipped_model();

}  // namespace inferex::english
