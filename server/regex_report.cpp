#include "server/regex_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"
#include "protocol/printable.h"
#include "server/host/literal.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

/// Wider parts would push their meanings off a terminal.
constexpr std::size_t widest_part = 36;
/// How much of a line or a regex is shown on either side of a place in it.
constexpr std::size_t shown_around = 60;

std::size_t width_of(std::string_view text) { return decode_utf8(text).size(); }

nlohmann::json span_json(source::Span span) { return {{"start", span.start}, {"end", span.end}}; }

std::string group_title(const source::Source& source, std::size_t index) {
  const std::string& name = source.group_names[index];
  return "group " + std::to_string(index + 1) + (name.empty() ? "" : " (" + name + ")");
}

/// The text around a place, and the column at which the place is shown.
std::pair<std::string, std::size_t> window_on(std::u32string_view text, std::size_t place) {
  const std::size_t start = place > 2 * shown_around ? place - shown_around : 0;
  const std::string before =
      (start > 0 ? "…" : "") + protocol::printable(encode_utf8(text.substr(start, place - start)));
  return {before + protocol::printable(encode_utf8(text.substr(place, 3 * shown_around)),
                                       2 * shown_around),
          width_of(before)};
}

Converted converted(const source::Source& source, Host host, Fidelity fidelity) {
  const bool takes_flags =
      host.style == LiteralStyle::javascript && host.dialect == Dialect::javascript;
  Conversion result = convert(source, {host.dialect, fidelity, takes_flags});
  if (!result.obstacles.empty())
    return {.fidelity = fidelity, .obstacles = std::move(result.obstacles)};
  const Literal literal = host_literal(result.pattern, host);
  result.pattern.notes.insert(result.pattern.notes.end(), literal.notes.begin(),
                              literal.notes.end());
  return {fidelity, result.pattern.text, literal.text + (result.needs_ignore_case_flag ? "i" : ""),
          result.pattern.notes};
}

}  // namespace

source::Source read_regex(std::string_view pattern, Dialect dialect, std::string_view flags) {
  if (const auto at = flags.find_first_not_of("acdgimnosuvxyADJU"); at != std::string_view::npos)
    throw InputError("the flags " + excerpt(flags) +
                     " hold one that is unknown; give letters such as ims");
  return source::read(pattern, dialect, source::flags_of(flags, dialect));
}

std::string shown_text(const source::Source& source, source::Span span) {
  std::u32string text;
  for (const char32_t c :
       source.text_of({span.start, std::min<std::uint32_t>(span.end, span.start + 1000)})) {
    // The layout of a verbose regex is no part of it.
    const bool is_layout =
        (c == '\n' || c == ' ') && (source.flags.verbose || source.root.flags.verbose);
    if (!is_layout || !text.ends_with(' ')) text += is_layout ? ' ' : c;
  }
  // A space at either end would not be seen.
  if (text.starts_with(' ')) text.front() = U'␣';
  if (text.ends_with(' ')) text.back() = U'␣';
  if (text.size() > widest_part)
    text = text.substr(0, widest_part - 9) + U"…" +
           std::u32string(source.text_of({span.end - 8, span.end}));
  return protocol::printable(encode_utf8(text));
}

std::string pointing_at(std::u32string_view regex, source::Span span) {
  const auto [text, column] = window_on(regex, span.start);
  const std::size_t marked = width_of(
      protocol::printable(encode_utf8(regex.substr(span.start, span.size())), 2 * shown_around));
  return "  " + text + "\n  " + std::string(column, ' ') +
         std::string(std::max<std::size_t>(marked, 1), '^');
}

std::string format_phrase(const Overview& overview) {
  return overview.format.empty() ? "" : "looks like " + overview.format;
}

std::string input_phrase(const RegexProblem& problem) {
  if (!problem.input) return "";
  const auto& [prefix, pump, times, suffix] = *problem.input;
  if (times == 0) return "It matches " + excerpt(prefix + suffix) + ".";
  return "Try " + (prefix.empty() ? "" : excerpt(prefix) + ", then ") + excerpt(pump) + " " +
         with_commas(times) + " times" + (suffix.empty() ? "" : ", then " + excerpt(suffix)) + ".";
}

std::string overview_text(const source::Source& source, const Overview& overview) {
  std::string text = joined({format_phrase(overview), overview.flags});
  const auto add = [&](const std::string& line) { text += (text.empty() ? "" : "\n") + line; };
  std::vector<std::string> patterns;
  std::size_t widest = 0;
  for (const TypedPart& part : overview.parts) {
    patterns.push_back(std::string(std::size_t{2} * part.depth, ' ') +
                       shown_text(source, part.span));
    widest = std::max(widest, width_of(patterns.back()));
  }
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const std::size_t gap =
        widest - width_of(patterns[i]) + 2 + std::size_t{2} * overview.parts[i].depth;
    add(patterns[i] + std::string(gap, ' ') + protocol::printable(overview.parts[i].meaning));
  }
  if (!overview.examples.empty()) add("\nMatches:");
  for (const std::string& example : overview.examples)
    add("  \"" + protocol::printable(example) + '"');
  for (const RegexProblem& problem : overview.problems) {
    const std::string input = input_phrase(problem);
    add("\nProblem at character " + std::to_string(problem.span.start + 1) + ": " +
        protocol::printable(problem.message) + (input.empty() ? "" : " " + input));
    add(pointing_at(source.text, problem.span));
    if (problem.fix)
      add("  Fix: " + protocol::printable(problem.fix->title) + "\n  " +
          protocol::printable(problem.fix->regex));
  }
  return text;
}

nlohmann::json overview_json(const Overview& overview) {
  nlohmann::json json{{"examples", overview.examples}};
  if (!overview.format.empty()) json["format"] = overview.format;
  nlohmann::json& parts = json["parts"] = nlohmann::json::array();
  for (const TypedPart& part : overview.parts) {
    nlohmann::json& item = parts.emplace_back(span_json(part.span));
    item["meaning"] = part.meaning;
    item["depth"] = part.depth;
  }
  nlohmann::json& problems = json["problems"] = nlohmann::json::array();
  for (const RegexProblem& problem : overview.problems) {
    nlohmann::json& item = problems.emplace_back(span_json(problem.span));
    item["kind"] = problem.kind;
    item["message"] = problem.message;
    if (problem.input) item["input"] = problem.input->text();
    if (const auto& fix = problem.fix)
      item["fix"] = {
          {"title", fix->title}, {"regex", fix->regex}, {"keepsLanguage", fix->keeps_language}};
  }
  return json;
}

nlohmann::json overview_json(const source::SyntaxError& error) {
  return overview_json(
      Overview{.problems = {{"syntax", error.span, "The regex has " + error.fault + "."}}});
}

std::string outcome_text(const source::Source& source, std::string_view label,
                         std::string_view line, const Outcome& outcome) {
  constexpr const char* verdicts[] = {"match   ", "no match", "unknown "};
  const std::u32string text = decode_utf8(line);
  const auto [shown, column] =
      window_on(text, outcome.match ? outcome.match->span.start : outcome.taken.end);
  const std::string head =
      std::string(label) + ": " + verdicts[static_cast<std::size_t>(outcome.verdict)] + "  ";
  const std::string indent = "\n" + std::string(width_of(head), ' ');
  std::string report = head + (line.empty() ? "(an empty line)" : shown);
  if (!outcome.match) {
    if (outcome.expected.end == 0)
      return outcome.reason.empty() ? report : report + indent + outcome.reason;
    const std::string part = outcome.expected.size() == 0
                                 ? ""
                                 : " (" + shown_text(source, outcome.expected) + " at character " +
                                       std::to_string(outcome.expected.start + 1) + ")";
    return report + indent + std::string(column, ' ') + "^" + indent + outcome.reason + part;
  }
  const auto taken = [&](source::Span span) {
    return excerpt(std::u32string_view(text).substr(span.start, span.size()));
  };
  if (outcome.match->span.size() < text.size())
    report += indent + "only a part: " + taken(outcome.match->span);
  for (std::size_t i = 0; i < outcome.match->groups.size(); ++i) {
    const auto& group = outcome.match->groups[i];
    report += indent + group_title(source, i) + ": " + (group ? taken(*group) : "took no part");
  }
  return report;
}

nlohmann::json outcome_json(const source::Source& source, std::string_view line,
                            const Outcome& outcome) {
  nlohmann::json json;
  json["matches"] = outcome.verdict == Outcome::Verdict::gave_up
                        ? nlohmann::json()
                        : nlohmann::json(outcome.verdict == Outcome::Verdict::match);
  if (!outcome.reason.empty()) json["reason"] = outcome.reason;
  if (outcome.expected.end > 0)
    json["stop"] = {{"at", outcome.taken.end}, {"part", span_json(outcome.expected)}};
  if (!outcome.match) return json;
  const std::u32string text = decode_utf8(line);
  json["match"] = span_json(outcome.match->span);
  nlohmann::json& groups = json["groups"] = nlohmann::json::array();
  for (const auto& group : outcome.match->groups) {
    nlohmann::json& item =
        groups.emplace_back(group ? span_json(*group) : nlohmann::json::object());
    item["text"] = group ? nlohmann::json(encode_utf8(text.substr(group->start, group->size())))
                         : nlohmann::json();
    if (const std::string& name = source.group_names[groups.size() - 1]; !name.empty())
      item["name"] = name;
  }
  return json;
}

std::string matches_phrase(std::size_t matched, std::size_t lines) {
  return with_commas(matched) + " of " + counted(lines, "line") +
         (matched == 1 || lines == 1 ? " matches" : " match");
}

std::vector<Converted> conversions_of(const source::Source& source, Host host) {
  if (const source::Foreign* refusal = source.refusal())
    throw InputError(refusal->message + ", at character " +
                     std::to_string(refusal->span.start + 1) +
                     "; is the regex in another dialect?");
  std::vector<Converted> all{converted(source, host, Fidelity::exact)};
  Converted plain = converted(source, host, Fidelity::plain);
  if (plain.obstacles.empty() && plain.literal != all[0].literal) all.push_back(std::move(plain));
  return all;
}

nlohmann::json converted_json(const Converted& converted) {
  nlohmann::json json{{"exact", converted.fidelity == Fidelity::exact}, {"notes", converted.notes}};
  for (const Obstacle& obstacle : converted.obstacles)
    json["obstacles"].emplace_back(span_json(obstacle.span))["message"] = obstacle.message;
  if (converted.obstacles.empty())
    json.update({{"regex", converted.regex}, {"literal", converted.literal}});
  return json;
}

std::string json_text(const nlohmann::json& json) {
  return json.dump(2, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace inferex::server
