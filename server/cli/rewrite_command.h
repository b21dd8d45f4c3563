#pragma once

#include "server/cli/subcommands.h"

namespace inferex::server {

/// `inferex rewrite`, of docs/rewrite.md.
[[nodiscard]] Subcommand rewrite_subcommand();

}  // namespace inferex::server
