// `inferex extract`
#include "engine/extract/extract.h"

#include <algorithm>
#include <cctype>
#include <memory>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/utf8.h"
#include "server/cli/input.h"
#include "server/cli/subcommands.h"
#include "server/extract_report.h"
#include "server/names.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

constexpr const char* extract_footer = R"END(Examples:
  inferex extract alice app.log
  inferex extract --values alice --also bob.b --not root app.log
  grep -oP -e "$(inferex extract --grep alice app.log)" app.log

Exit status: 0 with a regex, 1 when none exists, 2 on bad usage or input.)END";

/// Of a further value's places, this many are compared with the first value's.
constexpr std::size_t max_places = 200;
/// `--not` strikes out a few places of its text at a time, since one of them usually teaches the
/// rule.
constexpr std::size_t strikes_a_round = 3;
constexpr std::size_t max_strike_rounds = 6;

struct ExtractFlags {
  std::optional<std::string> value;
  std::optional<std::string> path;
  std::vector<std::string> also;
  std::vector<std::string> refused;
  std::optional<std::size_t> line;
  std::optional<std::string> after;
  std::optional<std::string> dialect;
  std::optional<std::string> literal;
  std::optional<std::size_t> top;
  bool values = false;
  bool grep = false;
  bool json = false;
};

Host checked_host(const ExtractFlags& flags) {
  if (int{flags.values} + int{flags.grep} + int{flags.json} > 1)
    throw InputError("give only one of --values, --grep and --json");
  if (flags.top > limits::top) throw InputError("--top is at most " + std::to_string(limits::top));
  for (const auto& texts : {std::vector{flags.value.value_or("")}, flags.also, flags.refused}) {
    for (const std::string& text : texts) {
      if (text.empty() || !is_valid_utf8(text))
        throw InputError("a value must be UTF-8 text, and not empty");
    }
  }
  HostChoice choice;
  if (flags.dialect) choice.dialect = parse_dialect(*flags.dialect);
  if (flags.literal) choice.literal = parse_literal(*flags.literal);
  if (flags.grep && choice.dialect.value_or(Dialect::pcre) != Dialect::pcre)
    throw InputError("--grep prints for grep -oP, whose dialect is pcre");
  if (flags.grep || flags.values) choice.dialect = Dialect::pcre;
  return choice.applied_to({});
}

/// Where the text stands as a whole token, or failing that anywhere, in lines that `accepts`.
template <class Accepts>
std::vector<Place> places_of_text(std::span<const std::string_view> lines, std::string_view text,
                                  std::size_t most, Accepts accepts) {
  std::vector<Place> places;
  for (const bool whole_tokens : {true, false}) {
    for (std::size_t line = 0; line < lines.size() && places.size() < most; ++line) {
      for (const std::size_t start : occurrences(lines[line], text, whole_tokens)) {
        const Place place{line, start, start + text.size()};
        if (places.size() < most && accepts(place)) places.push_back(place);
      }
    }
    if (!places.empty()) break;
  }
  return places;
}

/// How far the text on both sides of two places is built alike, going by its punctuation and words.
std::size_t likeness_of(std::span<const std::string_view> lines, const Place& a, const Place& b) {
  const auto outline = [](auto first, auto last) {
    std::string marks;
    std::copy_if(first, last, std::back_inserter(marks),
                 [](unsigned char c) { return std::isalnum(c) == 0; });
    return marks;
  };
  const std::string_view x = lines[a.line].substr(0, a.start);
  const std::string_view y = lines[b.line].substr(0, b.start);
  const auto same = std::mismatch(x.rbegin(), x.rend(), y.rbegin(), y.rend()).first - x.rbegin();
  constexpr std::size_t same_column = 3;  // Worth as much as a short key.
  return static_cast<std::size_t>(same) +
         (outline(x.begin(), x.end()) == outline(y.begin(), y.end()) ? same_column : 0);
}

std::vector<Place> marks_for(const ExtractFlags& flags, const InputLines& input,
                             std::span<const std::uint32_t> indexes) {
  const auto lines = input.lines();
  const std::string value = flags.value.value_or("");
  std::vector<Place> marks = places_of_text(lines, value, 1, [&](const Place& place) {
    return (!flags.line || indexes[place.line] + 1 == *flags.line) &&
           lines[place.line].substr(0, place.start).ends_with(flags.after.value_or(""));
  });
  if (marks.empty()) {
    throw InputError(excerpt(value) + " is not in " +
                     (flags.line ? "line " + with_commas(*flags.line) + " of " : "") +
                     input.name() + (flags.after ? " after " + excerpt(*flags.after) : ""));
  }
  for (const std::string& text : flags.also) {
    const std::vector<Place> places =
        places_of_text(lines, text, max_places, [&](const Place& place) {
          return std::ranges::none_of(
              marks, [&](const Place& mark) { return mark != place && mark.overlaps(place); });
        });
    if (places.empty()) throw InputError(excerpt(text) + " is not in " + input.name());
    marks.push_back(std::ranges::max(
        places, {}, [&](const Place& place) { return likeness_of(lines, place, marks[0]); }));
  }
  return marks;
}

/// Strikes out values until none has a refused text. No candidate is left if that fails.
Extracted extract_without(ExtractRequest& request, const std::vector<std::string>& refused) {
  for (std::size_t round = 0; round < max_strike_rounds; ++round) {
    Extracted found = extract(request);
    const std::size_t before = request.unmarks.size();
    for (const std::string& text : refused) {
      std::size_t struck = 0;
      for (const Place& value : found.values) {
        if (request.lines[value.line].substr(value.start, value.end - value.start) == text &&
            struck++ < strikes_a_round << round)
          request.unmarks.push_back(value);
      }
    }
    if (request.unmarks.size() == before) return found;
  }
  return {.notes = {"No regex was found that leaves out every value given with --not."}};
}

/// grep takes the mark for the first character of line 1.
void allow_byte_order_mark(extraction::Rule& rule) {
  if (rule.before.empty() || rule.before[0].kind != extraction::Piece::Kind::line_start) return;
  rule.before.insert(rule.before.begin() + 1,
                     {.regex = Regex::optional(Regex::literal(U"\uFEFF"))});
}

void print_regexes(const Extracted& found, const ExtractRequest& request, Host host,
                   bool for_grep) {
  std::vector<std::string> notes = found.notes;
  for (std::size_t i = 0; i < found.candidates.size(); ++i) {
    const Extractor& candidate = found.candidates[i];
    const Literal literal =
        host_literal(for_grep ? value_pattern(candidate.rule, request, found.script, Dialect::pcre)
                              : candidate.pattern,
                     host);
    print_output(literal.text);
    if (found.candidates.size() > 1) print_aside("    " + percentage(candidate.probability));
    add_new_notes(notes, literal.notes, i);
  }
  std::ranges::for_each(notes, print_note);
}

ExitStatus run_extract(const ExtractFlags& flags) {
  const Host host = checked_host(flags);
  const std::string path = flags.path.value_or("-");
  if (path == "-") prompt_for_typing("lines");
  const InputLines input(path);
  const std::vector<std::uint32_t> indexes = input.line_indexes();
  const bool names_engine = flags.dialect || flags.literal || flags.grep;
  ExtractRequest request{
      .lines = input.lines(),
      .marks = marks_for(flags, input, indexes),
      .dialect = host.dialect,
      .run_on = input.has_crlf() && names_engine ? RunOn::crlf_lines : RunOn::lines,
      .lists_values = true};
  // grep takes the line feed off.
  if (flags.grep && !input.has_crlf()) request.run_on = RunOn::values;
  if (!flags.json || flags.top) request.top = flags.top.value_or(1);
  Extracted found = extract_without(request, flags.refused);
  if (flags.grep && input.has_marked_line()) {
    for (Extractor& candidate : found.candidates) allow_byte_order_mark(candidate.rule);
  }
  if (flags.json) {
    print_output(extracted_json_text(found, request, host, indexes));
  } else if (found.candidates.empty()) {
    std::ranges::for_each(found.notes, print_note);
  } else if (flags.values) {
    print_output(texts_of(found.values, request.lines));
  } else {
    print_regexes(found, request, host, flags.grep);
    std::string taken;
    for (const Place& mark : request.marks) {
      taken += (taken.empty() ? "" : ", ") + excerpt(texts_of({&mark, 1}, request.lines)) +
               " in line " + with_commas(indexes[mark.line] + 1);
    }
    print_note("it finds " + summary_of(found.values) + ", like " + taken);
  }
  return found.candidates.empty() ? no_regex : found_regex;
}

}  // namespace

Subcommand extract_subcommand() {
  const auto flags = std::make_shared<ExtractFlags>();
  return {"extract",
          "Find the values that are like a given one",
          extract_footer,
          {{"VALUE", &flags->value, "A value, as it stands in the file", "", true},
           {"FILE", &flags->path, "The lines to search (default: standard input)"},
           {"-a,--also", &flags->also, "Another value to find; may be repeated", "VALUE"},
           {"-n,--not", &flags->refused, "A value not to find; may be repeated", "VALUE"},
           {"--line", &flags->line, "Take VALUE from this line, not the first that has it", "N"},
           {"--after", &flags->after, "Take VALUE from where this text stands before it", "TEXT"},
           {"-o,--values", &flags->values, "Print the values, one a line"},
           {"--grep", &flags->grep, "Print the regex for grep -oP, which matches only the value"},
           {"-t,--top", &flags->top, "Print up to N regexes, best first", "N"},
           {"--dialect", &flags->dialect, "javascript (default), python, ere, ...", "NAME"},
           {"-l,--literal", &flags->literal, "Quote for a language: python, go, shell, ...",
            "LANGUAGE"},
           {"--json", &flags->json, "Print the candidates and the values as JSON"}},
          [flags] { return run_extract(*flags); }};
}

}  // namespace inferex::server
