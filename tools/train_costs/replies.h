#pragma once

#include <optional>

#include "engine/model/features/weights.h"
#include "tools/train_costs/lesson.h"

namespace inferex::train_costs {

/// The lesson once its user has replied to the model's answer. Nothing if there is nothing to say.
[[nodiscard]] std::optional<Lesson> after_reply(Lesson lesson, const model::Model& model,
                                                Random& random);

}  // namespace inferex::train_costs
