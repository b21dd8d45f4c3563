// `inferex repair`
#include "engine/repair/repair.h"

#include <algorithm>
#include <memory>

#include "engine/text/errors.h"
#include "server/cli/input.h"
#include "server/cli/subcommands.h"
#include "server/names.h"
#include "server/repair_report.h"
#include "server/strings.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

constexpr const char* repair_footer = R"(Examples:
  inferex repair '^\d{2}:\d{2}$' --match 9:30 --reject 25:00
  inferex repair '^[A-Z]{3}-\d+$' good.txt --negatives bad.txt --check

The regex goes to standard output, and what changed to standard error.
Exit status: 0 with a regex that fits the lines, 1 when none was found (or, with
--check, when the regex needed a repair), 2 on bad usage or input.)";

struct RepairFlags {
  std::optional<std::string> regex;
  std::optional<std::string> path;
  std::optional<std::string> negatives_path;
  std::vector<std::string> matches;
  std::vector<std::string> rejects;
  std::vector<std::string> drafts;
  std::optional<std::string> description;
  std::optional<std::string> dialect;
  std::optional<std::string> letters;
  std::optional<std::size_t> top;
  bool whole = false;
  bool check = false;
  bool json = false;
};

std::vector<std::string_view> lines_of(const std::vector<std::string>& given,
                                       const InputLines& file) {
  std::vector<std::string_view> lines(given.begin(), given.end());
  lines.insert(lines.end(), file.lines().begin(), file.lines().end());
  return lines;
}

void print_repairs(const repair::Result& result, bool has_drafts) {
  for (const repair::Repair& repair : result.repairs) {
    print_output(repair.regex);
    print_aside("  " +
                joined({result.repairs.size() > 1 ? percentage(repair.probability) : "",
                        has_drafts ? "draft " + std::to_string(repair.draft + 1) : "",
                        repair.changes.empty() ? "fits the lines as it is" : changes_of(repair),
                        effect_of(repair)}));
  }
  std::ranges::for_each(result.notes, print_note);
}

ExitStatus run_repair(const RepairFlags& flags) {
  const Dialect dialect = dialect_or_language(flags.dialect.value_or("javascript"));
  if (flags.path == "-" && flags.negatives_path == "-")
    throw InputError("only one of FILE and --negatives can be standard input");
  const bool has_lines = flags.path || flags.negatives_path || flags.description ||
                         !flags.matches.empty() || !flags.rejects.empty();
  if (!has_lines && platform::input_is_terminal())
    print_note("type lines that must match, then Ctrl-D");
  const InputLines good =
      flags.path || !has_lines ? InputLines(flags.path.value_or("-")) : InputLines();
  const InputLines bad = flags.negatives_path ? InputLines(*flags.negatives_path) : InputLines();
  const std::vector<std::string_view> examples = lines_of(flags.matches, good);
  const std::vector<std::string_view> negatives = lines_of(flags.rejects, bad);
  const std::string regex = flags.regex.value_or("");
  // An anchor inside a slash can never match, so this is no path.
  if (regex.starts_with("/^") ||
      (regex.starts_with('/') && regex.substr(0, regex.rfind('/')).ends_with('$') &&
       !contains(regex, "\\$/")))
    throw InputError("give the regex without its slashes, and any flags with --flags");
  std::vector<std::string_view> drafts{regex};
  drafts.insert(drafts.end(), flags.drafts.begin(), flags.drafts.end());

  const repair::Result result =
      repair::repair({.drafts = drafts,
                      .dialect = dialect,
                      .flags = flags.letters.value_or(""),
                      .fit = flags.whole ? repair::Fit::whole : repair::Fit::anywhere,
                      .examples = examples,
                      .negatives = negatives,
                      .description = flags.description.value_or(""),
                      .top = flags.top.value_or(1)});
  if (flags.json) {
    print_output(repairs_json_text(result));
  } else {
    print_repairs(result, drafts.size() > 1);
  }
  return result.repairs.empty() || (flags.check && !result.repairs[0].changes.empty())
             ? no_regex
             : found_regex;
}

}  // namespace

Subcommand repair_subcommand() {
  const auto flags = std::make_shared<RepairFlags>();
  return {"repair",
          "Make the smallest edit that lets a regex match some lines, and not others",
          repair_footer,
          {{"REGEX", &flags->regex, "The pattern, without quotes or slashes", "", true},
           {"FILE", &flags->path, "Lines that must match (default: standard input)"},
           {"-m,--match", &flags->matches, "One line that must match; may be repeated", "TEXT"},
           {"-r,--reject", &flags->rejects, "One line that must not; may be repeated", "TEXT"},
           {"-n,--negatives", &flags->negatives_path, "Lines that must not match", "FILE"},
           {"--draft", &flags->drafts, "Another regex to choose among; may be repeated", "REGEX"},
           {"-d,--describe", &flags->description, "What it is meant to match, in English", "TEXT"},
           {"--dialect", &flags->dialect, "The regex's dialect (default: javascript)", "NAME"},
           {"--flags", &flags->letters, "Its flags, such as ix", "LETTERS"},
           {"-x,--whole", &flags->whole, "The regex must match a whole line, not only within it"},
           {"-t,--top", &flags->top, "Print up to N repairs, best first", "N"},
           {"--check", &flags->check, "Exit with 1 if the regex needed a repair"},
           {"--json", &flags->json, "Print the repairs and their changes as JSON"}},
          [flags] { return run_repair(*flags); }};
}

}  // namespace inferex::server
