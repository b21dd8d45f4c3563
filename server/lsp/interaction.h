// What the server can have an editor do through LSP alone: make an edit, ask the user, and light up
// places in a document.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "server/lsp/session.h"

namespace inferex::server {

inline constexpr const char* changed_meanwhile =
    "the document changed meanwhile, so nothing was inserted";

enum class Cursor { stays, follows };

/// The edits are one undo step, for the document's present text. A cursor that follows goes to the
/// end of the first.
void send_edits(Session& session, const std::string& uri, std::span<const protocol::TextEdit> edits,
                Cursor cursor);

/// An editor that cannot ask, such as Helix, gets the options as its next code actions. Reply to
/// the command first: Emacs waits only so long for that, and closes a prompt when it comes.
void ask_user(Session& session, const std::string& uri, const std::string& question,
              std::vector<Option> options, const std::function<void()>& on_dismissal = {});

/// Shows a failure as a message.
void take_option(Session& session, const Option& option);

/// Shows them as diagnostics, which every editor can list and step through. They replace the
/// document's earlier ones, and last until it changes.
void light_up(Session& session, const std::string& uri, Lights lights);
void put_out_lights(Session& session, const std::string& uri);

}  // namespace inferex::server
