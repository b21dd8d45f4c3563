#include <string_view>

#include "engine/dialects/dialect.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/cli/usage.h"
#include "server/host/languages.h"

namespace inferex::server {
namespace {

template <class Items, class Text>
std::string list_of(const Items& items, std::string_view separator, const Text& text_of) {
  std::string list;
  for (const auto& item : items) list.append(list.empty() ? "" : separator).append(text_of(item));
  return list;
}

std::string subcommand_names(const CommandUsage& program, std::string_view separator) {
  return list_of(program.subcommands, separator, [](const CommandUsage& one) { return one.name; });
}

bool takes_file(const ArgumentUsage& argument) {
  return argument.value == "FILE" || argument.value == "COPY";
}

/// The values that an argument takes, between spaces. Empty if it takes any text.
std::string values_of(const ArgumentUsage& argument) {
  const auto name = [](auto value) { return name_of(value); };
  const std::string flag = argument.flags.empty() ? "" : argument.flags.back();
  if (flag == "--literal") return list_of(all_literal_styles(), " ", name);
  const bool is_dialect = flag == "--dialect" || (flag == "--to" && argument.value == "NAME");
  return is_dialect ? list_of(all_dialects(), " ", name) : "";
}

std::string backslashed(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string bash_cases(const CommandUsage& command, const std::string& name) {
  const auto pattern = [&](const std::string& flag) { return name + ":" + flag + ":*"; };
  std::string cases;
  std::string flags;
  for (const ArgumentUsage& argument : command.arguments) {
    for (const std::string& flag : argument.flags) flags += " " + flag;
    if (argument.flags.empty() || argument.value.empty()) continue;
    cases += "    " + list_of(argument.flags, " | ", pattern);
    cases += ") words='" + values_of(argument) + "' ;;\n";
  }
  return cases + "    " + name + ":*:-*) words='" + flags.substr(1) + "' ;;\n";
}

std::string in_zsh(std::string_view text) { return '"' + backslashed(text, "\\\"$`") + '"'; }

std::string zsh_case(const CommandUsage& command, const std::string& name) {
  std::string call = "  " + in_zsh(name) + ") _arguments -s -S";
  for (const ArgumentUsage& argument : command.arguments) {
    const std::string values = values_of(argument);
    std::string action = values.empty() ? " " : "(" + values + ")";
    if (takes_file(argument)) {
      action = argument.flags.empty() && name.empty() ? "_inferex_subcommand_or_file" : "_files";
    }
    const std::string value = argument.value.empty() ? "" : ":" + argument.value + ":" + action;
    if (argument.flags.empty()) call += " \\\n    " + in_zsh(value);
    for (const std::string& flag : argument.flags) {
      std::string specification = "*" + flag;
      if (!value.empty()) specification += flag.starts_with("--") ? '=' : '+';
      specification.append("[").append(backslashed(argument.help, "\\[]")).append("]" + value);
      call += " \\\n    " + in_zsh(specification);
    }
  }
  return call + " ;;\n";
}

std::string in_fish(std::string_view text) { return "'" + backslashed(text, "\\'") + "'"; }

std::string fish_lines(const CommandUsage& command, const std::string& condition) {
  std::string lines;
  for (const ArgumentUsage& argument : command.arguments) {
    if (argument.flags.empty()) continue;
    lines += "complete -c inferex -n " + in_fish(condition);
    for (const std::string& flag : argument.flags) {
      lines += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    }
    if (!argument.value.empty()) {
      lines += takes_file(argument) ? " -r" : " -x -a " + in_fish(values_of(argument));
    }
    lines += " -d " + in_fish(argument.help) + "\n";
  }
  return lines;
}

std::string bash_completion(const CommandUsage& program) {
  std::string cases = bash_cases(program, "");
  for (const CommandUsage& command : program.subcommands)
    cases += bash_cases(command, command.name);
  return R"sh(_inferex() {
  local word=$2 previous=$3 command='' words='' found
  # bash splits --flag=value in three.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  case ${COMP_WORDS[1]} in
    )sh" +
         subcommand_names(program, " | ") +
         R"sh() command=${COMP_WORDS[1]} ;;
  esac
  case $command:$previous:$word in
)sh" + cases +
         R"sh(    *) ((COMP_CWORD == 1)) && words=')sh" + subcommand_names(program, " ") + R"sh(' ;;
  esac
  COMPREPLY=()
  while IFS= read -r found; do COMPREPLY+=("$found"); done < <(
    compgen -W "$words" -- "$word" && ((COMP_CWORD == 1)) && compgen -f -- "$word"
  )
}
complete -o default -o filenames -F _inferex inferex)sh";
}

std::string zsh_completion(const CommandUsage& program) {
  const auto entry = [](const CommandUsage& one) { return in_zsh(one.name + ":" + one.about); };
  std::string cases = zsh_case(program, "");
  for (const CommandUsage& command : program.subcommands) cases += zsh_case(command, command.name);
  return R"sh(#compdef inferex
_inferex_subcommand_or_file() {
  local -a subcommands=(
    )sh" +
         list_of(program.subcommands, "\n    ", entry) +
         R"sh(
  )
  ((CURRENT == 2)) && _describe subcommand subcommands
  _files
}

local command=
if ((CURRENT > 2)) && [[ $words[2] == ()sh" +
         subcommand_names(program, "|") + R"sh() ]]; then
  command=$words[2]
  shift words
  ((CURRENT--))
fi
case $command in
)sh" + cases +
         "esac";
}

std::string fish_completion(const CommandUsage& program) {
  const std::string has_seen = "__fish_seen_subcommand_from ";
  std::string lines = fish_lines(program, "not " + has_seen + subcommand_names(program, " "));
  for (const CommandUsage& command : program.subcommands) {
    lines += "complete -c inferex -n __fish_use_subcommand -a " + command.name;
    lines += " -d " + in_fish(command.about) + "\n" + fish_lines(command, has_seen + command.name);
  }
  return lines;
}

}  // namespace

std::string generated(std::string_view name, const CommandUsage& program) {
  if (name == "man") return man_page(program);
  if (name == "bash") return bash_completion(program);
  if (name == "zsh") return zsh_completion(program);
  if (name == "fish") return fish_completion(program);
  throw InputError("cannot generate " + excerpt(name) + "; use man, bash, zsh or fish");
}

}  // namespace inferex::server
