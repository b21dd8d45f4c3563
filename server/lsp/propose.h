// From a question to ready edits. These run on any thread.
#pragma once

#include <stop_token>

#include "server/lsp/question.h"

namespace inferex::server {

/// Throws what `infer` throws.
[[nodiscard]] Proposal propose(const Question& question, const std::stop_token& stop);

/// `b` itself if `a` is null or adds nothing.
[[nodiscard]] Negatives united(const Negatives& a, const Negatives& b);

}  // namespace inferex::server
