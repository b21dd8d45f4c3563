// What --help knows, as data, so that the man page and the shells' completions say the same.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inferex::server {

struct ArgumentUsage {
  /// Such as "-n" and "--negatives". An argument given by its place has none.
  std::vector<std::string> flags;
  /// Such as "FILE". A switch has none.
  std::string value;
  /// On one line.
  std::string help;
  bool required = false;
};

struct CommandUsage {
  std::string name;
  std::string about;
  /// Paragraphs. An indented line is an example.
  std::string footer;
  std::vector<ArgumentUsage> arguments;
  std::vector<CommandUsage> subcommands;
};

[[nodiscard]] std::string man_page(const CommandUsage& program);

/// The man page for "man", or the completions for "bash", "zsh" or "fish". Throws InputError.
[[nodiscard]] std::string generated(std::string_view name, const CommandUsage& program);

}  // namespace inferex::server
