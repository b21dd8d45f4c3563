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
  /// Opens the client's own picker, if it has one.
  std::string choose_command;
  /// Starts the client's dialogue of `inferex/refine`, if it has one.
  std::string refine_command;
  /// Show the result of `inferex/test`, and pick from `inferex/convert`.
  std::string test_command;
  std::string convert_command;
  /// Opens the client's preview of `inferex/repeat`, if it has one.
  std::string repeat_command;
  /// Lights up the values of `inferex/find`, if it can.
  std::string find_command;
};

}  // namespace inferex::server
