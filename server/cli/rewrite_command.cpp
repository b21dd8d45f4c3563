#include "server/cli/rewrite_command.h"

#include <algorithm>
#include <memory>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "server/cli/input.h"
#include "server/host/replace_command.h"
#include "server/names.h"
#include "server/strings.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

constexpr const char* rewrite_footer = R"(Examples:
  inferex rewrite --from 03/14/2024 --to 2024-03-14 orders.csv
  inferex rewrite --from 'assertEquals(a, b)' --to 'assert a == b' --diff test.py | patch -p0
  git show HEAD:notes.txt | inferex rewrite --edited notes.txt --for vim

It prints a command or a diff, and changes no file.
Exit status: 0 with a replacement, 1 when none explains the edits, 2 on bad usage or input.)";

struct RewriteFlags {
  std::optional<std::string> path;
  std::vector<std::string> from;
  std::vector<std::string> to;
  std::vector<std::string> keep;
  std::optional<std::string> edited_path;
  std::optional<std::string> tool;
  std::optional<std::string> dialect;
  std::optional<std::size_t> top;
  bool diff = false;
};

/// A file with all its lines, since a diff counts the blank ones too.
struct WholeFile {
  InputLines input;
  std::vector<std::string_view> lines;

  WholeFile() = default;
  explicit WholeFile(const std::string& path) : input(path) {
    if (line_break_of(input.bytes()) == '\r') {
      throw InputError(input.name() +
                       " ends its lines with CR alone, which sed and patch cannot read; convert it "
                       "with `tr '\\r' '\\n'`");
    }
    for (std::string_view rest = input.bytes(); !rest.empty();) lines.push_back(take_line(rest));
  }

  /// Appends the line as it is saved, with its byte order mark and its line break, but with `text`
  /// in its place.
  void append(std::string& out, char sign, std::size_t index, std::string_view text) const {
    const std::string_view bytes = input.bytes();
    const std::size_t at = offset_in(bytes, lines[index]);
    const std::size_t begin = at == 0 ? 0 : bytes.rfind('\n', at - 1) + 1;
    const std::size_t end = at + lines[index].size();
    const std::size_t line_feed = bytes.find('\n', end);
    out.append(1, sign).append(bytes.substr(begin, at - begin)).append(text);
    out.append(bytes.substr(end, line_feed - end)).push_back('\n');
    if (line_feed == std::string_view::npos) out += "\\ No newline at end of file\n";
  }
};

void print_diff(const WholeFile& file, const std::string& path,
                std::span<const ChangedLine> changes) {
  constexpr std::size_t context = 3;
  // `patch` ends a name at a space, unless a tab follows it.
  const std::string name = contains(path, " ") ? path + '\t' : path;
  std::string out = "--- " + name + "\n+++ " + name + '\n';
  while (!changes.empty()) {
    std::size_t count = 1;
    while (count < changes.size() &&
           changes[count].index - changes[count - 1].index <= 2 * context + 1)
      ++count;
    const std::size_t begin = changes.front().index - std::min(changes.front().index, context);
    const std::size_t end = std::min(changes[count - 1].index + context + 1, file.lines.size());
    const std::string range = std::to_string(begin + 1) + ',' + std::to_string(end - begin);
    out.append("@@ -").append(range).append(" +").append(range).append(" @@\n");
    for (std::size_t index = begin; index < end; ++index) {
      const bool changes_here = !changes.empty() && changes.front().index == index;
      file.append(out, changes_here ? '-' : ' ', index, file.lines[index]);
      if (!changes_here) continue;
      file.append(out, '+', index, changes.front().text);
      changes = changes.subspan(1);
    }
  }
  out.pop_back();
  print_output(out);
}

ReplaceTool tool_for(const RewriteFlags& flags) {
  if (flags.tool && flags.dialect) throw InputError("give --for or --dialect, but not both");
  if (flags.dialect) return {"", {parse_dialect(*flags.dialect)}};
  return parse_replace_tool(flags.tool.value_or("sed"));
}

void check_usage(const RewriteFlags& flags) {
  if (flags.from.size() != flags.to.size()) throw InputError("each --from needs one --to");
  if (flags.from.empty() && !flags.edited_path)
    throw InputError(
        "give an edit, with --from and --to or with --edited (see inferex rewrite --help)");
  if (flags.top > limits::top) throw InputError("--top is at most " + with_commas(limits::top));
  if (flags.top && flags.diff) throw InputError("--diff shows only the best, so it takes no --top");
  const bool has_file = flags.path || !platform::input_is_terminal();
  if (!has_file && (flags.diff || flags.edited_path))
    throw InputError("name the file to rewrite, or send it to standard input");
  if (flags.edited_path == "-" && flags.path.value_or("-") == "-")
    throw InputError("the file and its edited copy cannot both come from standard input");
}

std::vector<LinePair> pairs_for(const RewriteFlags& flags, const WholeFile& file,
                                const WholeFile& edited) {
  std::vector<LinePair> pairs;
  pairs.reserve(flags.from.size());
  for (std::size_t i = 0; i < flags.from.size(); ++i) pairs.push_back({flags.from[i], flags.to[i]});
  if (flags.edited_path && edited.lines.size() != file.lines.size()) {
    throw InputError(edited.input.name() + " has " + counted(edited.lines.size(), "line") +
                     ", and " + file.input.name() + " has " + with_commas(file.lines.size()) +
                     "; adding or deleting lines cannot be repeated");
  }
  for (std::size_t i = 0; i < edited.lines.size(); ++i) {
    if (edited.lines[i] != file.lines[i]) pairs.push_back({file.lines[i], edited.lines[i]});
  }
  for (const std::string& line : flags.keep) pairs.push_back({line, line});
  return pairs;
}

void print_commands(std::span<const WrittenRewrite> rewrites, const WholeFile& file) {
  for (const WrittenRewrite& written : rewrites) {
    print_output(written.command);
    std::string effect;
    if (!file.lines.empty()) {
      effect = "changes " +
               with_commas(changed_lines(written.rewrite.substitution, file.lines).size()) +
               " of " + counted(file.lines.size(), "line");
    }
    if (rewrites.size() > 1) {
      print_aside("    " + joined({percentage(written.rewrite.probability), effect}));
    } else if (!effect.empty()) {
      print_note("this " + effect + "; --diff shows them");
    }
  }
}

ExitStatus run_rewrite(const RewriteFlags& flags) {
  check_usage(flags);
  ReplaceTool tool = tool_for(flags);
  const std::string path = flags.path.value_or("-");
  const WholeFile file =
      flags.path || !platform::input_is_terminal() ? WholeFile(path) : WholeFile();
  const WholeFile edited = flags.edited_path ? WholeFile(*flags.edited_path) : WholeFile();
  tool.crlf = contains(file.input.bytes(), "\r\n");
  tool.has_byte_order_mark = file.input.has_marked_line();
  const std::vector<LinePair> pairs = pairs_for(flags, file, edited);
  RewriteRequest request{
      .pairs = pairs, .lines = file.lines, .top = flags.top.value_or(1), .allows_parts = true};
  std::vector<WrittenRewrite> rewrites = rewrites_for(tool, request);
  // A diff shows what the command would do, but can be made where sed has none.
  if (rewrites.empty() && flags.diff && !flags.tool && !flags.dialect)
    rewrites = rewrites_for(parse_replace_tool("vscode"), request);
  if (rewrites.empty()) {
    print_note(why_no_rewrite(request));
    return no_regex;
  }
  if (!flags.diff) {
    print_commands(rewrites, file);
    if (flags.dialect && rewrites.front().printed.pattern.needs_unicode_flag)
      print_note("In JavaScript this regex needs the u flag.");
    return found_regex;
  }
  std::vector<ChangedLine> changes =
      changed_lines(rewrites.front().rewrite.substitution, file.lines);
  // The diff then takes the edited copy the rest of the way.
  if (flags.edited_path) {
    std::erase_if(changes, [&](const ChangedLine& change) {
      return edited.lines[change.index] != file.lines[change.index];
    });
  }
  if (changes.empty()) {
    print_note(
        "the edit fits no line that is left to change; give a second one to show what varies");
  } else {
    print_diff(flags.edited_path ? edited : file, flags.edited_path.value_or(path), changes);
  }
  return found_regex;
}

}  // namespace

Subcommand rewrite_subcommand() {
  const auto flags = std::make_shared<RewriteFlags>();
  return {
      "rewrite",
      "Print the replacement that repeats an edit",
      rewrite_footer,
      {
          {"FILE", &flags->path, "The lines to rewrite (default: standard input)"},
          {"--from", &flags->from, "A line, or a part of one, as it is; may be repeated", "TEXT"},
          {"--to", &flags->to, "What it must become; one for each --from", "TEXT"},
          {"--keep", &flags->keep, "Text that must stay as it is; may be repeated", "TEXT"},
          {"--edited", &flags->edited_path, "A copy of FILE with a few lines changed", "COPY"},
          {"--for", &flags->tool, "sed (default), vim, vscode, perl, python, go, ...", "PROGRAM"},
          {"--dialect", &flags->dialect, "Print a bare regex and replacement", "NAME"},
          {"--diff", &flags->diff, "Print the changes as a unified diff"},
          {"-t,--top", &flags->top, "Print up to N candidates, best first", "N"},
      },
      [flags] { return run_rewrite(*flags); }};
}

}  // namespace inferex::server
