// `--ask`: a dialogue of yes or no, on standard error.
#pragma once

#include "engine/infer/infer.h"
#include "server/host/literal.h"

namespace inferex::server {

/// Infers again after each answer, until the user stops or no question would help. The answers come
/// from standard input or, if the lines did, from the terminal. Throws what `infer` throws.
[[nodiscard]] Result infer_by_asking(Request request, Host host, bool input_is_taken);

}  // namespace inferex::server
