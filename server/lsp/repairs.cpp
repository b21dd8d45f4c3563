#include "server/lsp/repairs.h"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "protocol/printable.h"
#include "server/lsp/commands.h"
#include "server/lsp/presentation.h"
#include "server/lsp/session.h"
#include "server/lsp/survey.h"
#include "server/repair_report.h"
#include "server/strings.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

/// How much of the file on either side of the selection shows what else the regex is used on.
constexpr std::size_t context_reach = 16384;
constexpr std::size_t longest_repair_label = 200;
/// More than are shown, since the quotes may not hold them all.
constexpr std::size_t spare_choices = 2;

repair::Fit fit_for(Use use) {
  return use == Use::whole    ? repair::Fit::whole
         : use == Use::prefix ? repair::Fit::prefix
                              : repair::Fit::anywhere;
}

/// PHP, Elixir and nginx run PCRE on bytes, where a class of other scripts means something else.
std::string with_utf_mode(const repair::Repair& repair, const PairedRegex& paired) {
  const Notation* notation = syntax_of(paired.document->language_id).notation;
  const bool reads_bytes = notation != nullptr && notation->matches_bytes &&
                           !contains(paired.regex.flags, "u") && !repair.regex.starts_with("(*UTF");
  const bool adds_characters =
      std::ranges::any_of(repair.changes, [](const repair::Change& change) {
        return contains(change.after, "\\p{") ||
               std::ranges::any_of(change.after, protocol::is_continuation);
      });
  return (reads_bytes && adds_characters ? "(*UTF)" : "") + repair.regex;
}

/// The whole lines around the selection.
protocol::Text text_around(const Pairing& pairing) {
  const protocol::Text& text = pairing.document().text;
  const std::size_t middle = text.span_of(pairing.ranges()[0]).begin;
  const protocol::Span around{middle - std::min(middle, context_reach),
                              std::min(middle + context_reach, text.size())};
  const std::string excerpt = text.slice(around);
  std::string_view lines = excerpt;
  if (around.begin > 0) take_line(lines);
  if (around.end < text.size()) lines = lines.substr(0, lines.rfind('\n') + 1);
  return {lines, {}};
}

void repair_in_document(Session& session, const protocol::Field& params,
                        const protocol::Reply& reply) {
  const std::size_t top = session.settings.overridden_by(params).top;
  auto work = [reply, top, must_match = params["matches"].boolean(),
               pairing = Pairing(session, params)](const std::stop_token& stop) {
    const Repairs repairs = repairs_for(pairing, must_match, top, stop);
    protocol::Json result;
    result["uri"] = repairs.regex.document->uri;
    result["version"] = repairs.regex.document->version;
    if (repairs.choices.empty()) result["message"] = plain_message(repairs.message);
    protocol::Json& candidates = result["candidates"] = protocol::Json::array();
    for (const PlacedRepair& choice : repairs.choices) {
      protocol::Json& json = candidates.emplace_back(repair_json(choice.repair));
      // In a regex of several lines, the change would be lost.
      json["label"] = contains(choice.edit.new_text, "\n")
                          ? changes_of(choice.repair)
                          : protocol::printable(choice.edit.new_text, longest_repair_label);
      json["detail"] = joined({percentage(choice.repair.probability), changes_of(choice.repair),
                               effect_of(choice.repair)});
      json["message"] = plain_message(choice.message);
      json["edit"] = choice.edit;
      json["command"]["command"] = commands::apply;
      json["command"]["arguments"] = apply_arguments(repairs, choice);
    }
    return Jobs::Task([reply, result = std::move(result)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

}  // namespace

Repairs repairs_for(const Pairing& pairing, bool must_match, std::size_t top,
                    const std::stop_token& stop) {
  Repairs repairs{pairing.chosen(stop)};
  const RegexInFile& regex = repairs.regex.regex;
  const Snapshot& home = *repairs.regex.document;
  const Samples samples = pairing.lines_for(repairs.regex, stop);
  const std::vector<std::string_view> lines(samples.values.begin(), samples.values.end());
  const protocol::Text around = text_around(pairing);
  Survey survey(around, samples.layout, syntax_of(pairing.document().language_id), stop);
  std::vector<std::string_view> context = survey.context({});
  std::erase_if(context, [&](std::string_view line) { return contains(line, regex.pattern); });
  const std::string_view draft = regex.pattern;
  const std::span<const std::string_view> none;
  const repair::Result result = repair::repair({.drafts = {&draft, 1},
                                                .dialect = regex.dialect,
                                                .flags = regex.flags,
                                                .fit = fit_for(regex.use),
                                                .examples = must_match ? lines : none,
                                                .negatives = must_match ? none : lines,
                                                .context = context,
                                                .top = top + spare_choices,
                                                .stop = stop});
  const std::string subject = "the regex on " + repairs.regex.place(pairing.document().uri);
  if (result.repairs.empty()) {
    repairs.message = subject + " stays as it is: " + result.notes.at(0);
  } else if (result.repairs[0].changes.empty()) {
    repairs.message =
        subject + (must_match ? " already matches " : " already rejects ") +
        (lines.size() == 1 ? excerpt(lines[0]) : "these " + counted(lines.size(), "line"));
    return repairs;
  } else {
    repairs.message = subject + " stays as it is: its quotes cannot hold the repair, " +
                      protocol::printable(result.repairs[0].regex, longest_repair_label);
  }
  for (const repair::Repair& repair : result.repairs) {
    const auto text = repairs.choices.size() < top
                          ? home.finder().with_pattern(regex, with_utf_mode(repair, repairs.regex))
                          : std::nullopt;
    if (!text) continue;
    repairs.choices.push_back(
        {repair,
         {repairs.regex.range(), *text},
         joined({"repaired " + subject + ": " + changes_of(repair), effect_of(repair)})});
  }
  return repairs;
}

protocol::Json apply_arguments(const Repairs& repairs, const PlacedRepair& choice) {
  protocol::Json argument = choice.edit;
  argument["uri"] = repairs.regex.document->uri;
  argument["revision"] = repairs.regex.document->revision;
  argument["message"] = choice.message;
  return protocol::Json::array({std::move(argument)});
}

std::vector<RepairAction> repair_actions(const Pairing& pairing, const Samples& first_lines,
                                         bool is_asked) {
  std::vector<RepairAction> actions;
  for (const PairedRegex& paired : pairing.nearby()) {
    if (!is_asked && !paired.is_evident) continue;
    const RegexInFile& regex = paired.regex;
    std::vector<std::string_view> lines(first_lines.values.begin(), first_lines.values.end());
    const std::string literal = paired.document->text.slice(regex.whole);
    std::erase_if(lines, [&](std::string_view line) {
      return line == regex.pattern || contains(line, literal);
    });
    if (lines.empty()) continue;
    const std::string_view draft = regex.pattern;
    const std::optional<std::size_t> matched = repair::quick_count({.drafts = {&draft, 1},
                                                                    .dialect = regex.dialect,
                                                                    .flags = regex.flags,
                                                                    .fit = fit_for(regex.use),
                                                                    .examples = lines});
    const std::string which = std::string(lines.size() == 1 ? " this line" : " these lines") +
                              " (regex on " + paired.place(pairing.document().uri) + ')';
    if (matched != lines.size()) actions.push_back({"Also match" + which, paired, true});
    if (matched != 0) actions.push_back({"Must not match" + which, paired, false});
  }
  return actions;
}

void repair_drafts(Session& session, const protocol::Field& params, const protocol::Reply& reply) {
  const auto strings = [&](std::string_view key) {
    return params[key] ? params[key].strings() : std::vector<std::string_view>();
  };
  const protocol::Field top = params["top"];
  repair::Request request{
      .dialect = parse_dialect(params["dialect"].string_or("javascript")),
      .flags = params["flags"].string_or(""),
      .fit = params["anywhere"].boolean_or(false) ? repair::Fit::anywhere : repair::Fit::whole,
      .description = params["description"].string_or("")};
  if (top) request.top = top.integer_between(1, limits::top);
  // `params` keeps the text of the views alive.
  auto work = [params, reply, request, drafts = strings("drafts"), examples = strings("examples"),
               negatives = strings("negatives")](const std::stop_token& stop) mutable {
    request.drafts = drafts;
    request.examples = examples;
    request.negatives = negatives;
    request.stop = stop;
    return Jobs::Task(
        [reply, result = repairs_json(repair::repair(request))] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

void add_repairs(Session& session) {
  session.on_request("inferex/repair", std::bind_front(repair_in_document, std::ref(session)));
}

}  // namespace inferex::server
