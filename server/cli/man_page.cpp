#include <string_view>

#include "server/cli/usage.h"
#include "server/strings.h"
#include "server/version.h"

namespace inferex::server {
namespace {

/// Roff would read some characters as markup, and print others as typographic marks.
std::string in_roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      case '^':
        escaped += "\\(ha";
        break;
      case '~':
        escaped += "\\(ti";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string bold(std::string_view text) { return "\\fB" + in_roff(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + in_roff(text) + "\\fR"; }

std::string synopsis_line(const std::string& words, const CommandUsage& command) {
  std::string line = bold(words) + " [" + italic("OPTIONS") + "]";
  for (const ArgumentUsage& argument : command.arguments) {
    if (!argument.flags.empty()) continue;
    line += argument.required ? " " + italic(argument.value) : " [" + italic(argument.value) + "]";
  }
  return line + "\n";
}

std::string arguments_and_footer(const CommandUsage& command) {
  std::string roff;
  for (const ArgumentUsage& argument : command.arguments) {
    std::string term;
    for (const std::string& flag : argument.flags) term += (term.empty() ? "" : ", ") + bold(flag);
    if (!argument.value.empty()) term += (term.empty() ? "" : " ") + italic(argument.value);
    roff += ".TP\n" + term + "\n" + in_roff(argument.help) + "\n";
  }
  bool starts_paragraph = true;
  for (std::string_view rest = command.footer; !rest.empty();) {
    const std::string_view line = take_line(rest, '\n');
    if (line.starts_with(' ')) {
      roff += ".EX\n" + in_roff(line) + "\n.EE\n";
    } else if (!line.empty()) {
      roff += (starts_paragraph ? ".PP\n" : "") + in_roff(line) + "\n";
    }
    starts_paragraph = line.empty();
  }
  return roff;
}

}  // namespace

std::string man_page(const CommandUsage& program) {
  std::string roff = R"(.TH INFEREX 1 "" "Inferex )" + std::string(version()) + "\"\n.nh\n.ad l\n";
  roff += ".SH NAME\n" + program.name + " \\- " + in_roff(program.about) + "\n";
  roff += ".SH SYNOPSIS\n" + synopsis_line(program.name, program);
  for (const CommandUsage& command : program.subcommands) {
    roff += ".br\n" + synopsis_line(program.name + " " + command.name, command);
  }
  roff += ".SH OPTIONS\n" + arguments_and_footer(program) + ".SH SUBCOMMANDS\n";
  for (const CommandUsage& command : program.subcommands) {
    roff += ".SS " + program.name + " " + command.name + "\n" + in_roff(command.about) + ".\n";
    roff += arguments_and_footer(command);
  }
  return roff + ".SH SEE ALSO\nThe manual, which starts at " +
         italic("share/doc/inferex/README.md") + " where Inferex is installed.";
}

}  // namespace inferex::server
