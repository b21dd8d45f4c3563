#include <CLI/CLI.hpp>
#include <algorithm>
#include <new>
#include <string>

#include "engine/dialects/print.h"
#include "engine/text/limits.h"
#include "protocol/platform/system.h"
#include "server/cli/rewrite_command.h"
#include "server/cli/run.h"
#include "server/cli/subcommands.h"
#include "server/cli/usage.h"
#include "server/lsp/serve.h"
#include "server/version.h"

namespace inferex::server {
namespace {

constexpr const char* about =
    "Infers the regex that an expert would write, from sample lines or from English.";

constexpr const char* footer = R"(Examples:
  inferex orders.log
  cut -d, -f3 data.csv | inferex --top 3 --literal python
  inferex --describe "3 capital letters, a dash, then 4 to 6 digits"

Regexes go to standard output, one a line, and notes to standard error.
Exit status: 0 with a regex, 1 when none exists, 2 on bad usage or input.)";

void add_input_flags(CLI::App& app, Flags& flags) {
  app.add_option("FILE", flags.samples_path, "Samples, one a line (default: standard input)")
      ->type_name("");
  app.add_option("-n,--negatives", flags.negatives_path, "Lines that must not match")
      ->type_name("FILE");
  app.add_option("-d,--describe", flags.description,
                 "English, alone or with samples from FILE or -");
}

void add_output_flags(CLI::App& app, Flags& flags) {
  app.add_option("-t,--top", flags.top, "Print up to N candidates, best first")
      ->type_name("N")
      ->check(CLI::Range(1, static_cast<int>(limits::top)).description(""));
  app.add_option("--dialect", flags.dialect,
                 "javascript (default), python, pcre, re2, rust,\njava, dotnet, ruby, ere, vim, "
                 "html, icu,\npostgresql or erlang")
      ->type_name("NAME");
  app.add_option("-l,--literal", flags.literal, "Quote for a language: python, go, shell, ...")
      ->type_name("LANGUAGE");
  app.add_flag("--exactly", flags.exactly, "Match exactly these strings, and no others");
  app.add_flag("--ask", flags.ask, "Refine the regex by answering yes or no")
      ->excludes("--exactly");
  app.add_flag("--no-anchors", flags.no_anchors, "Leave out the anchors at both ends");
  app.add_flag("--values", flags.values, "For validating values: match no line ending");
  app.add_flag("--every-line", flags.every_line, "Also match a title, a header and stray lines");
  app.add_flag("--named-groups", flags.named_groups, "Capture the fields that vary");
  app.add_flag("--explain", flags.explain, "Say what each part means");
  app.add_flag("--json", flags.json, "Print candidates, probabilities and notes as JSON");
}

void add_field_flags(CLI::App& app, Flags& flags) {
  const auto add_edit = [&](const char* name, FieldEdit::Kind kind, const char* value,
                            const char* help) {
    const auto add = [&flags, kind](const std::string& text) {
      const std::size_t mark = kind == FieldEdit::Kind::free ? std::string::npos : text.find('=');
      FieldEdit& edit = flags.field_edits.emplace_back(FieldEdit{kind, text.substr(0, mark)});
      if (mark != std::string::npos) edit.text = text.substr(mark + 1);
    };
    app.add_option_function<std::string>(name, add, help)->type_name(value)->trigger_on_parse();
  };
  app.add_flag("--fields", flags.fields, "Use named groups, and show what each captures");
  add_edit("--rename", FieldEdit::Kind::rename, "OLD=NEW", "Rename a field");
  add_edit("--pin", FieldEdit::Kind::pin, "FIELD[=VALUE]", "Hold a field to its values, or to one");
  add_edit("--free", FieldEdit::Kind::free, "FIELD", "Let a field hold anything");
  app.add_option("--for", flags.log_parser, "Print for fail2ban or grok")
      ->type_name("NAME")
      ->excludes("--dialect", "--literal", "--exactly", "--no-anchors", "--top");
}

void add_search_flags(CLI::App& app, Flags& flags) {
  app.add_option("--grammar", flags.grammar, "full (default) or paper")->type_name("NAME");
  app.add_option("--search", flags.search, "auto (default), beam, astar or vsa")->type_name("NAME");
  app.add_option("--beam", flags.beam, "The size of the beam")
      ->type_name("N")
      ->check(CLI::Range(1, static_cast<int>(limits::beam)).description(""));
}

std::vector<Subcommand> all_subcommands() {
  std::vector<Subcommand> all;
  all.push_back(explain_subcommand());
  all.push_back(test_subcommand());
  all.push_back(convert_subcommand());
  all.push_back(extract_subcommand());
  all.push_back(formats_subcommand());
  all.push_back(repair_subcommand());
  all.push_back(rewrite_subcommand());
  return all;
}

void add_options(CLI::App& command, const Subcommand& subcommand) {
  command.footer(subcommand.footer);
  for (const Parameter& option : subcommand.options) {
    const auto add = [&]<class T>(T* target) {
      if constexpr (std::is_same_v<T, bool>) {
        command.add_flag(option.names, *target, option.help);
      } else {
        CLI::Option* added = command.add_option(option.names, *target, option.help);
        added->type_name(option.value_name)->required(option.required);
        // A flag that may be repeated would otherwise take the file's name too.
        if (!added->get_positional()) added->allow_extra_args(false);
        if constexpr (std::is_same_v<T, std::optional<std::size_t>>) {
          added->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
        }
      }
    };
    std::visit(add, option.target);
  }
}

CommandUsage usage_of(const CLI::App& app) {
  CommandUsage usage{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    ArgumentUsage& argument = usage.arguments.emplace_back();
    for (const std::string& name : option->get_snames()) argument.flags.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) argument.flags.push_back("--" + name);
    if (option->get_expected_min() > 0) argument.value = option->get_type_name();
    if (argument.flags.empty()) argument.value = option->get_name();
    argument.help = option->get_description();
    std::ranges::replace(argument.help, '\n', ' ');
    argument.required = option->get_required();
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    usage.subcommands.push_back(usage_of(*command));
  }
  return usage;
}

int run(int argc, char** argv) {
  Flags flags;
  CLI::App app(about, "inferex");
  app.allow_windows_style_options(false);  // They would take a regex such as /api/\d+ for a flag.
  app.footer(footer);
  app.set_version_flag("--version", "inferex " + std::string(version()));
  add_input_flags(app, flags);
  add_output_flags(app, flags);
  add_field_flags(app, flags);
  add_search_flags(app, flags);
  std::optional<std::string> to_generate;
  app.add_option("--generate", to_generate,
                 "Print the man page, or completions: man, bash, zsh or fish")
      ->type_name("NAME");
  const std::vector<Subcommand> subcommands = all_subcommands();
  for (const Subcommand& subcommand : subcommands) {
    // Adding the options of them all would take longer than a small inference.
    CLI::App* command = app.add_subcommand(subcommand.name, subcommand.about);
    command->preparse_callback(
        [command, &subcommand](std::size_t) { add_options(*command, subcommand); });
  }
  app.require_subcommand(0, 1);
  CLI::App* lsp = app.add_subcommand("lsp", "Run the language server on the standard streams");
  lsp->add_flag("--stdio")->description("Accepted because editors pass it");
  std::optional<std::int64_t> editor_process;
  lsp->add_option("--clientProcessId", editor_process, "Exit when this process does")
      ->type_name("PID");
  lsp->footer("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    print_note(std::string(error.what()) + " (see inferex --help)");
    return bad_input;
  }
  if (to_generate) {
    for (const Subcommand& subcommand : subcommands) {
      if (!app.got_subcommand(subcommand.name))
        add_options(*app.get_subcommand(subcommand.name), subcommand);
    }
    print_output(generated(*to_generate, usage_of(app)));
    return 0;
  }
  for (const Subcommand& subcommand : subcommands) {
    if (app.got_subcommand(subcommand.name)) return subcommand.run();
  }
  return lsp->parsed() ? serve(editor_process) : run_command_line(flags);
}

}  // namespace
}  // namespace inferex::server

int main(int argc, char** argv) {
  using namespace inferex::server;
  inferex::platform::prepare_streams();
  try {
    return run(argc, argv);
  } catch (const inferex::Inexpressible& error) {
    print_note(error.what());
    return no_regex;
  } catch (const std::bad_alloc&) {
    print_note("there is not enough memory for this input");
  } catch (const std::exception& error) {
    print_note(error.what());
  }
  return bad_input;
}
