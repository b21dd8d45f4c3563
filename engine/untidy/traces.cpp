#include <algorithm>

#include "engine/template/words.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "engine/untidy/finders.h"

namespace inferex {
namespace {

/// A record's time or level comes within this many bytes.
constexpr std::size_t record_start = 64;

bool holds(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

bool is_indented(std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); }

/// A frame as Java, .NET, Node.js, Python, Ruby, Go, Rust, PHP or GDB prints it.
bool is_stack_frame(std::string_view line) {
  if (line.starts_with('#'))
    return line.size() > 2 && byte_kind(line[1]) == '0' && holds(line, "(");
  if (line.starts_with("at ")) return line.ends_with(')');
  if (!is_indented(line)) return false;
  line = without_blanks(line);
  return (line.starts_with("at ") && line.find_first_of("(:") != std::string_view::npos) ||
         (line.starts_with("File \"") && holds(line, ", line ")) ||
         (line.starts_with("from ") && holds(line, ":in ")) || holds(line, ".go:");
}

bool is_record(std::string_view line) {
  if (is_indented(line) || is_stack_frame(line) || line.starts_with("Caused by")) return false;
  const std::string_view first = line.substr(0, line.find_first_of(" :"));
  if (first.ends_with("Exception") || first.ends_with("Error")) return false;
  std::string kinds(line.substr(0, record_start));
  std::ranges::transform(kinds, kinds.begin(), byte_kind);
  return holds(kinds, "0:00:00") || holds(kinds, "0000-00-00") ||
         is_listed(camel_case(decode_utf8(first)), level_words);
}

}  // namespace

std::vector<OddLine> traces_in(Lines lines, const std::stop_token& stop) {
  std::vector<OddLine> traces;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    throw_if_cancelled(stop);
    if (!is_stack_frame(lines[i])) continue;
    // The trace is all that lies between two records.
    std::size_t start = i;
    while (start > 0 && !is_record(lines[start - 1])) --start;
    while (i < lines.size() && !is_record(lines[i])) ++i;
    for (; start < i; ++start) traces.push_back({start, Oddity::trace});
  }
  // With one record or none, the trace is what was selected.
  if (traces.size() + 1 >= lines.size()) traces.clear();
  return traces;
}

}  // namespace inferex
