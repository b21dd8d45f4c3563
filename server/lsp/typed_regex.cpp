#include "server/lsp/typed_regex.h"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/explain/problems.h"
#include "engine/source/features.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"
#include "protocol/printable.h"
#include "server/lsp/commands.h"
#include "server/lsp/session.h"
#include "server/regex_report.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::printable;
using protocol::Reply;

constexpr std::size_t most_hover_parts = 40;
constexpr std::size_t longest_example = 120;
constexpr std::size_t longest_converted_label = 200;
/// The menu is made on the event loop, so it leaves longer regexes to the hover.
constexpr std::size_t longest_in_menu = 1000;
/// A report on more lines only counts the rest, though it shows as many failures again.
constexpr std::size_t most_lines_reported = 1000;

source::Source source_in(const RegexInFile& regex) {
  return source::read(regex.pattern, regex.dialect, source::flags_of(regex.flags, regex.dialect));
}

source::Extent extent_for(Use use) {
  return use == Use::whole    ? source::Extent::whole
         : use == Use::prefix ? source::Extent::prefix
                              : source::Extent::search;
}

std::optional<protocol::TextEdit> edit_for_fix(const PairedRegex& paired,
                                               const RegexProblem& problem) {
  const auto text = problem.fix
                        ? paired.document->finder().with_pattern(paired.regex, problem.fix->regex)
                        : std::nullopt;
  return text ? std::optional(protocol::TextEdit{paired.range(), *text}) : std::nullopt;
}

class RegexHover {
 public:
  RegexHover(const PairedRegex& paired, Markup markup, bool fix_links)
      : paired_(paired),
        is_markdown_(markup == Markup::markdown),
        fix_links_(fix_links && is_markdown_) {}

  std::string text(const std::string& title) && {
    const source::Source source = source_in(paired_.regex);
    const Overview overview = overview_of(source, extent_for(paired_.regex.use));
    const Use use = paired_.regex.use;
    hover_ = joined({bold(title), words(format_phrase(overview)),
                     std::string(name_of(source.dialect)), words(overview.flags),
                     use == Use::whole    ? "must match the whole text"
                     : use == Use::prefix ? "must match at the start"
                                          : ""});
    for (const RegexProblem& problem : overview.problems) add_problem(source, problem);
    std::vector<std::string> examples;
    examples.reserve(overview.examples.size());
    for (const std::string& example : overview.examples)
      examples.push_back(example.empty() ? "the empty text"
                                         : code(printable(example, longest_example)));
    if (!examples.empty()) hover_ += "\n\nMatches " + joined(examples);
    hover_ += '\n';
    for (const TypedPart& part :
         std::span(overview.parts).first(std::min(overview.parts.size(), most_hover_parts)))
      hover_ += '\n' + std::string(std::size_t{2} * part.depth, ' ') + "- " +
                code(shown_text(source, part.span)) + ' ' + words(part.meaning);
    if (overview.parts.size() > most_hover_parts)
      hover_ += "\n- and " + counted(overview.parts.size() - most_hover_parts, "more part");
    return std::move(hover_);
  }

 private:
  [[nodiscard]] std::string words(std::string_view text) const {
    return is_markdown_ ? markdown_text(text) : printable(text);
  }
  [[nodiscard]] std::string code(const std::string& text) const {
    return is_markdown_ ? code_span(text) : "“" + text + "”";
  }
  [[nodiscard]] std::string bold(const std::string& text) const {
    return is_markdown_ ? "**" + text + "**" : text;
  }

  void add_problem(const source::Source& source, const RegexProblem& problem) {
    const std::string input = input_phrase(problem);
    hover_ += "\n\n" + bold("Problem") + " at " + code(shown_text(source, problem.span)) + ": " +
              words(problem.message + (input.empty() ? "" : " " + input));
    const auto edit = edit_for_fix(paired_, problem);
    if (!edit || !problem.fix) return;
    Json argument = *edit;
    argument.update({{"uri", paired_.document->uri}, {"revision", paired_.document->revision}});
    hover_ +=
        (fix_links_ ? " [Fix](" + command_link(commands::apply, Json::array({argument})) + "): "
                    : " A code action fixes it: ") +
        words(problem.fix->title);
  }

  const PairedRegex& paired_;
  bool is_markdown_;
  bool fix_links_;
  std::string hover_;
};

struct TestReport {
  std::string summary;
  std::string text;
  /// The first line that fails, and why.
  std::string first_failure;
};

TestReport test_in_document(const Pairing& pairing, const std::stop_token& stop) {
  const CancellationScope scope(stop);
  const PairedRegex paired = pairing.chosen(stop);
  const std::vector<std::string> lines = pairing.lines_for(paired, stop).values;
  const source::Source source = source_in(paired.regex);
  Trial trial(source, extent_for(paired.regex.use));
  TestReport report;
  std::size_t matched = 0;
  std::size_t shown = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool matches = trial.run(lines[i], false).verdict == Outcome::Verdict::match;
    matched += matches ? 1 : 0;
    if (shown >= (matches ? 1 : 2) * most_lines_reported) continue;
    const Outcome outcome = trial.run(lines[i]);
    const std::string number = std::to_string(i + 1);
    report.text +=
        '\n' +
        outcome_text(source,
                     std::string(std::to_string(lines.size()).size() - number.size(), ' ') + number,
                     lines[i], outcome);
    if (!matches && report.first_failure.empty())
      report.first_failure = excerpt(lines[i]) + " fails: " + outcome.reason;
    ++shown;
  }
  if (shown < lines.size()) report.text += "\n… and " + counted(lines.size() - shown, "more line");
  report.summary = matches_phrase(matched, lines.size()) + " " + paired.label(longest_example) +
                   " (" + paired.place(pairing.document().uri) + ")";
  report.text = report.summary + '\n' + report.text;
  return report;
}

std::string conversion_detail(const Converted& converted) {
  std::vector<std::string> phrases;
  if (converted.obstacles.empty())
    phrases.emplace_back(converted.fidelity == Fidelity::exact ? "the same on any text"
                                                               : plain_scope);
  for (const Obstacle& obstacle : converted.obstacles) phrases.push_back(obstacle.message);
  phrases.insert(phrases.end(), converted.notes.begin(), converted.notes.end());
  return joined(phrases);
}

/// Without `literal`, the languages to choose among. With it, what there is for that language.
Json convert_in_document(const Pairing& pairing, std::optional<Host> host,
                         const std::stop_token& stop) {
  const source::Source source = source_in(pairing.chosen(stop).regex);
  Json result;
  Json& choices = result["choices"] = Json::array();
  if (!host) {
    for (const LiteralStyle style : all_literal_styles()) {
      if (style == LiteralStyle::bare) continue;
      const std::string language(name_of(style));
      choices.push_back(
          {{"label", language},
           {"detail", std::string(source::title_of(parse_literal(language).dialect)) + " regex"},
           {"language", language}});
    }
    return result;
  }
  for (const Converted& converted : conversions_of(source, *host)) {
    const std::string detail = plain_message(conversion_detail(converted));
    if (converted.obstacles.empty()) {
      choices.push_back({{"label", printable(converted.literal, longest_converted_label)},
                         {"detail", detail},
                         {"literal", converted.literal}});
    } else {
      result["message"] = "no regex is the same on any text: " + detail;
    }
  }
  return result;
}

/// Runs `answer` on a worker, and replies with what it returns.
void reply_with(Session& session, const Field& params, const Reply& reply,
                std::function<Json(const std::stop_token&)> answer) {
  if (reply.request_was_repaired())
    throw InputError("a string is not valid Unicode: it has invalid UTF-8 or a lone surrogate");
  session.jobs.start(params, reply,
                     [reply, answer = std::move(answer)](const std::stop_token& stop) {
                       const CancellationScope scope(stop);
                       return Jobs::Task([reply, result = answer(stop)] { reply.send(result); });
                     });
}

source::Source source_given(const Field& params) {
  return read_regex(params["regex"].string(),
                    parse_dialect(params["dialect"].string_or("javascript")),
                    params["flags"].string_or(""));
}

source::Extent extent_given(const Field& params) {
  return params["whole"].boolean_or(false) ? source::Extent::whole : source::Extent::search;
}

void explain_request(Session& session, const Field& params, const Reply& reply) {
  reply_with(session, params, reply, [params](const std::stop_token&) {
    try {
      return overview_json(overview_of(source_given(params), extent_given(params)));
    } catch (const source::SyntaxError& error) {
      return overview_json(error);
    }
  });
}

void test_request(Session& session, const Field& params, const Reply& reply) {
  if (params["uri"]) {
    return reply_with(
        session, params, reply, [pairing = Pairing(session, params)](const std::stop_token& stop) {
          const TestReport report = test_in_document(pairing, stop);
          return Json{{"summary", plain_message(report.summary)}, {"report", report.text}};
        });
  }
  reply_with(session, params, reply, [params](const std::stop_token&) {
    const source::Source source = source_given(params);
    Trial trial(source, extent_given(params));
    Json results = Json::array();
    for (const std::string_view line : params["lines"].strings())
      results.push_back(outcome_json(source, line, trial.run(line)));
    return Json{{"results", std::move(results)}};
  });
}

void convert_request(Session& session, const Field& params, const Reply& reply) {
  HostChoice choice;
  if (params["to"]) choice.dialect = parse_dialect(params["to"].string());
  if (const Field literal = params["literal"]) {
    // A dialect's name will do where no language has it.
    const auto dialect =
        literal_style_named(literal.string()) ? std::nullopt : dialect_named(literal.string());
    choice.literal = dialect ? Host{*dialect} : parse_literal(literal.string());
  }
  const auto host =
      choice.dialect || choice.literal ? std::optional(choice.applied_to({})) : std::nullopt;
  if (params["uri"]) {
    return reply_with(session, params, reply,
                      [host, pairing = Pairing(session, params)](const std::stop_token& stop) {
                        return convert_in_document(pairing, host, stop);
                      });
  }
  if (!host) params["to"].reject("the name of a dialect");
  reply_with(session, params, reply, [params, host = *host](const std::stop_token&) {
    Json conversions = Json::array();
    for (const Converted& converted : conversions_of(source_given(params), host))
      conversions.push_back(converted_json(converted));
    return Json{{"conversions", std::move(conversions)}};
  });
}

}  // namespace

std::string regex_hover(const PairedRegex& paired, const std::string& title, Markup markup,
                        bool fix_links) {
  try {
    return RegexHover(paired, markup, fix_links).text(title);
  } catch (const source::SyntaxError& error) {
    const std::string marked = pointing_at(decode_utf8(paired.regex.pattern), error.span);
    // Indented, so that it is code whatever it holds.
    return hover_text(error.what(), markup) + "\n\n  " + marked.substr(0, marked.find('\n')) +
           "\n  " + marked.substr(marked.find('\n') + 1);
  }
}

std::vector<FixAction> fix_actions(const PairedRegex& paired, bool is_asked) {
  std::vector<FixAction> actions;
  if (paired.regex.pattern.size() > longest_in_menu) return actions;
  try {
    const source::Source source = source_in(paired.regex);
    for (const RegexProblem& problem :
         is_asked ? overview_of(source, extent_for(paired.regex.use)).problems
                  : slips_in(source, extent_for(paired.regex.use))) {
      if (const auto edit = edit_for_fix(paired, problem); edit && problem.fix)
        actions.push_back(
            {"Fix the regex: " + printable(problem.fix->title, longest_example), *edit});
    }
  } catch (const std::runtime_error&) {  // The hover says what is wrong with it.
    actions.clear();
  }
  return actions;
}

std::string test_message(const Pairing& pairing, const std::stop_token& stop) {
  const TestReport report = test_in_document(pairing, stop);
  return joined({report.summary, report.first_failure});
}

void add_typed_regex_requests(Session& session) {
  session.on_request("inferex/explain", std::bind_front(explain_request, std::ref(session)));
  session.on_request("inferex/test", std::bind_front(test_request, std::ref(session)));
  session.on_request("inferex/convert", std::bind_front(convert_request, std::ref(session)));
}

}  // namespace inferex::server
