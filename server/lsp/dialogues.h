// Finding, repeating an edit, listing formats, refining and converting, for an editor that has no
// plugin. Each makes the requests that a plugin would, and shows the answers through interaction.h.
#pragma once

#include <string_view>

#include "server/lsp/session.h"

namespace inferex::server {

/// Says whether the command is one of those. The reply comes when the first answer is ready.
bool start_dialogue(Session& session, std::string_view command, const protocol::Field& arguments,
                    const protocol::Reply& reply);

}  // namespace inferex::server
