// `inferex formats`
#include <algorithm>
#include <memory>

#include "engine/audit/audit.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/audit_report.h"
#include "server/cli/input.h"
#include "server/cli/subcommands.h"
#include "server/names.h"

namespace inferex::server {
namespace {

constexpr const char* formats_footer = R"(Examples:
  inferex formats app.log
  inferex formats --column email customers.csv
  inferex formats --odd app.log

Exit status: 0, or with --odd 1 if there are odd lines; 2 on bad usage or input.)";

struct FormatsFlags {
  std::optional<std::string> path;
  std::optional<std::string> column;
  std::optional<std::string> delimiter;
  std::optional<std::string> dialect;
  std::optional<std::string> literal;
  std::optional<std::size_t> top;
  std::optional<std::size_t> show;
  bool odd = false;
  bool json = false;
};

/// All but the lines, so that a bad flag is reported before any input is awaited.
AuditRequest audit_request_for(const FormatsFlags& flags, Dialect dialect) {
  if (int{flags.odd} + int{flags.json} + int{flags.show.has_value()} > 1)
    throw InputError("give only one of --odd, --show and --json");
  if (flags.delimiter && !flags.column) throw InputError("--delimiter needs --column");
  AuditRequest request;
  if (flags.column)
    request.column = {*flags.column, flags.delimiter ? parse_delimiter(*flags.delimiter) : '\0'};
  request.top = flags.top.value_or(0);
  request.print.dialect = dialect;
  request.print.run_on = flags.column ? RunOn::values : RunOn::lines;
  return request;
}

/// As `grep -n` prints them.
void print_lines_of(const LineFormat& format, const AuditRequest& request) {
  std::string text;
  for (const std::uint32_t line : format.lines) {
    const auto index = std::ranges::lower_bound(request.numbers, line) - request.numbers.begin();
    text += (text.empty() ? "" : "\n") + std::to_string(line + 1) + ':';
    text += request.lines[index];
  }
  print_output(text);
}

/// As a compiler prints its errors, so that editors can jump to them.
void print_odd_lines(const Audit& result, const std::string& path) {
  std::string text;
  for (const OddEntry& odd : result.odd) {
    text += (text.empty() ? "" : "\n") + (path == "-" ? "" : path + ':');
    text += std::to_string(odd.line + 1) + ": " + label_of(odd);
  }
  if (!text.empty()) print_output(text);
}

ExitStatus run_formats(const FormatsFlags& flags) {
  HostChoice choice;
  if (flags.dialect) choice.dialect = parse_dialect(*flags.dialect);
  if (flags.literal) choice.literal = parse_literal(*flags.literal);
  const Host host = choice.applied_to({});
  AuditRequest request = audit_request_for(flags, host.dialect);
  const std::string path = flags.path.value_or("-");
  if (path == "-") prompt_for_typing("lines");
  const InputLines input(path);
  if (input.lines().empty()) throw InputError("no lines: " + input.name() + " is empty or blank");
  const std::vector<std::uint32_t> numbers = input.line_indexes();
  request.lines = input.lines();
  request.numbers = numbers;
  if (input.has_crlf() && !flags.column && (flags.dialect || flags.literal))
    request.print.run_on = RunOn::crlf_lines;

  const Audit result = audit(request);
  if (flags.json) {
    print_output(audit_json_text(result, host));
  } else if (flags.odd) {
    print_odd_lines(result, path);
    return result.odd.empty() ? found_regex : no_regex;
  } else if (flags.show) {
    if (*flags.show > result.formats.size()) {
      throw InputError("there is no format " + std::to_string(*flags.show) + "; the lines have " +
                       counted(result.formats.size(), "format"));
    }
    print_lines_of(result.formats[*flags.show - 1], request);
  } else {
    print_output(table_of(result, host));
    if (result.has_columns && !flags.column)
      print_note("these are whole rows of a table; --column looks at the values of one column");
  }
  return found_regex;
}

}  // namespace

Subcommand formats_subcommand() {
  const auto flags = std::make_shared<FormatsFlags>();
  return {
      "formats",
      "List the formats in a file, and its odd lines",
      formats_footer,
      {{"FILE", &flags->path, "A log, a list of values or a table (default: standard input)"},
       {"-c,--column", &flags->column, "Read one column of a table, by title or number", "COLUMN"},
       {"--delimiter", &flags->delimiter, "Between cells (default: comma, tab, ; or |)", "MARK"},
       {"--odd", &flags->odd, "Print only the odd lines, as FILE:LINE: TEXT"},
       {"--show", &flags->show, "Print only the lines of format N", "N"},
       {"-t,--top", &flags->top, "List only the N largest formats", "N"},
       {"--dialect", &flags->dialect, "javascript (default), python, ere, ...", "NAME"},
       {"-l,--literal", &flags->literal, "Quote for a language: python, go, shell, ...",
        "LANGUAGE"},
       {"--json", &flags->json, "Print the formats and all their line indexes as JSON"}},
      [flags] { return run_formats(*flags); }};
}

}  // namespace inferex::server
