// What the editor at the other end can do.
#pragma once

#include <string>

#include "protocol/field.h"

namespace inferex::server {

struct Client {
  Client() = default;
  /// Reads the parameters of `initialize`.
  explicit Client(const protocol::Field& params);

  bool shows_markdown = false;
  /// Otherwise a code action must be a bare command.
  bool takes_action_literals = false;
  bool takes_versioned_edits = false;
  bool shows_documents = false;
  bool gives_configuration = false;
  /// It tells of changed settings only if it is asked to.
  bool registers_configuration = false;
  bool is_neovim = false;

  // What a plugin adds.
  bool runs_command_links = false;
  /// The command behind each action that needs a prompt or a window: the plugin's, or else the
  /// server's own.
  std::string choose_command;
  std::string refine_command;
  std::string test_command;
  std::string convert_command;
  std::string repeat_command;
  std::string find_command;
  std::string formats_command;
};

}  // namespace inferex::server
