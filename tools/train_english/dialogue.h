#pragma once

#include "tools/train_english/suite.h"

namespace inferex::english {

/// The tasks that have a reference, as they stand midway through the program's questions and at
/// their end, when the reference gives each answer.
[[nodiscard]] Suite after_questions(const Suite& suite);

}  // namespace inferex::english
