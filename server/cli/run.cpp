#include "server/cli/run.h"

#include <algorithm>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/cli/ask.h"
#include "server/cli/input.h"
#include "server/names.h"
#include "server/result_json.h"
#include "server/strings.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

Host host_for(const Flags& flags) {
  HostChoice choice;
  if (flags.dialect) choice.dialect = parse_dialect(*flags.dialect);
  if (flags.literal) choice.literal = parse_literal(*flags.literal);
  return choice.applied_to({});
}

/// All but the samples and negatives, so that a bad flag is reported before any input is awaited.
Request request_for(const Flags& flags, Dialect dialect) {
  Request request;
  if (flags.description) {
    if (is_blank(*flags.description)) throw InputError("the description is empty");
    request.description = *flags.description;
  }
  request.top = flags.top.value_or(flags.json ? request.top : 1);
  request.grammar = parse_grammar(flags.grammar);
  request.search = parse_search(flags.search);
  request.beam = flags.beam;
  request.print.dialect = dialect;
  request.print.anchors = !flags.no_anchors;
  request.print.whole_tokens = true;
  request.field_edits = flags.field_edits;
  if (flags.log_parser) request.log_parser = parse_log_parser(*flags.log_parser);
  request.named_groups =
      flags.named_groups || flags.fields || flags.log_parser || !flags.field_edits.empty();
  request.may_leave_out = !flags.every_line;
  request.exactly = flags.exactly;
  return request;
}

InputLines read_samples(const Flags& flags) {
  // Input that is only inherited may be meant for another program, as in a `while read` loop.
  if (flags.description && !flags.samples_path) return {};
  const std::string path = flags.samples_path.value_or("-");
  if (path == "-" && flags.negatives_path == "-") {
    throw InputError("the samples and the negatives cannot both come from standard input");
  }
  if (path == "-") prompt_for_typing("samples, one a line", "; `inferex --help` has more");
  InputLines samples(path);
  if (samples.lines().empty()) {
    throw InputError("no samples: " + samples.name() + " is empty or blank");
  }
  return samples;
}

void print_result(const Result& result, Host host, const Flags& flags) {
  std::vector<std::string> notes = result.notes;
  for (std::size_t i = 0; i < result.candidates.size(); ++i) {
    const Candidate& candidate = result.candidates[i];
    const Literal literal = host_literal(candidate.pattern, host);
    print_output(literal.text);
    if (result.candidates.size() > 1) {
      print_aside("    " +
                  joined({percentage(candidate.hypothesis.probability), contrast_of(candidate)}));
    }
    if (flags.explain) {
      for (const Explanation& part : explain(candidate.hypothesis, host.dialect)) {
        print_aside("    " + part.pattern + "  " + part.meaning);
      }
    }
    add_new_notes(notes, literal.notes, i);
  }
  if (flags.fields) std::ranges::for_each(table_of(result.fields), print_aside);
  std::ranges::for_each(notes, print_note);
}

/// The notes on how a dialect spells the regex do not bear on it.
void print_exported(const Result& result, const Flags& flags) {
  print_output(result.exported);
  if (flags.fields) std::ranges::for_each(table_of(result.fields), print_aside);
  const std::vector<std::string>& spelling = result.candidates.front().pattern.notes;
  for (const std::string& note : result.notes) {
    if (std::ranges::count(spelling, note) == 0) print_note(note);
  }
  std::ranges::for_each(result.export_notes, print_note);
}

/// With none named, a CRLF file gives the regex that any other does.
bool names_engine(const Flags& flags) { return flags.dialect || flags.literal; }

/// How the file was saved is no part of the result, so this goes to standard error even with JSON.
void warn_of_saved_form(const InputLines& samples, const Flags& flags) {
  if (samples.has_crlf() && !names_engine(flags)) {
    print_note(samples.name() +
               " has CRLF line ends, and the regex takes no CR. For a program that keeps the CR, "
               "name its engine, as with --dialect javascript or --dialect ere.");
  }
  if (samples.has_marked_line()) {
    print_note(samples.name() +
               " starts with a byte order mark (BOM), which grep, sed, Python and Node.js take for "
               "part of line 1, so there the regex misses that line. Save it as UTF-8 without a "
               "BOM, or skip the mark: `tail -c +4`, or encoding=\"utf-8-sig\" in Python.");
  }
}

}  // namespace

ExitStatus run_command_line(const Flags& flags) {
  const Host host = host_for(flags);
  Request request = request_for(flags, host.dialect);
  const InputLines negatives =
      flags.negatives_path ? InputLines(*flags.negatives_path) : InputLines();
  const InputLines samples = read_samples(flags);
  request.examples = samples.lines();
  request.negatives = negatives.lines();
  if (!flags.values && !samples.lines().empty()) {
    request.print.run_on =
        samples.has_crlf() && names_engine(flags) ? RunOn::crlf_lines : RunOn::lines;
  }
  const bool input_is_taken = flags.negatives_path == "-" ||
                              flags.samples_path.value_or(flags.description ? "" : "-") == "-";
  Result result = flags.ask ? infer_by_asking(request, host, input_is_taken) : infer(request);
  if (const std::size_t count = samples.count_ending_in_space();
      count > 0 && result.odd_lines.empty() && !result.candidates.empty()) {
    result.notes.push_back("The regex includes the spaces or tabs at the end of " +
                           counted(count, "line") + ".");
  }
  if (request.may_leave_out && !result.odd_lines.empty() && !flags.log_parser) {
    result.notes.front() += " To cover every line, add --every-line.";
  }
  if (flags.json) {
    print_output(result_json_text(result, host));
  } else if (!result.exported.empty()) {
    print_exported(result, flags);
  } else {
    print_result(result, host, flags);
  }
  if (!flags.values && !result.candidates.empty()) warn_of_saved_form(samples, flags);
  return result.candidates.empty() ? no_regex : found_regex;
}

}  // namespace inferex::server
