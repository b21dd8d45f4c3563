// `inferex/rewrite` and `inferex/repeat`, of docs/rewrite.md.
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>
#include <ranges>

#include "engine/text/cancellation.h"
#include "engine/text/limits.h"
#include "protocol/printable.h"
#include "server/lsp/presentation.h"
#include "server/lsp/repeat.h"
#include "server/lsp/session.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Reply;

/// Changes that a preview lists.
constexpr std::size_t most_previewed = 1'000;

std::size_t index_in(const Field& field) {
  return field.integer_between(0, std::numeric_limits<int>::max());
}

std::vector<Field> items_or_none(const Field& field) {
  return field ? field.items() : std::vector<Field>();
}

Json rewrite_json(const WrittenRewrite& written) {
  Json json;
  json["regex"] = written.printed.pattern.text;
  json["replacement"] = written.printed.replacement;
  json["probability"] = written.rewrite.probability;
  if (written.printed.pattern.needs_unicode_flag) json["flags"] = "u";
  return json;
}

void rewrite_strings(Session& session, const Field& params, const Reply& reply) {
  if (!params.is_object()) params.reject("an object");
  if (reply.request_was_repaired()) {
    throw InputError("a string is not valid Unicode: it has invalid UTF-8 or a lone surrogate");
  }
  const ReplaceTool tool =
      params["for"] ? parse_replace_tool(params["for"].string())
                    : ReplaceTool{"", {parse_dialect(params["dialect"].string_or("javascript"))}};
  RewriteRequest request;
  if (const Field top = params["top"]) request.top = top.integer_between(1, limits::top);
  std::vector<LinePair> pairs;
  for (const Field& pair : params["pairs"].items())
    pairs.push_back({pair["before"].string(), pair["after"].string()});
  // `params` keeps the text of the views alive.
  auto work = [params, reply, tool, request, pairs](const std::stop_token& stop) mutable {
    const CancellationScope scope(stop);
    const auto lines =
        params["lines"] ? params["lines"].strings() : std::vector<std::string_view>();
    request.pairs = pairs;
    request.lines = lines;
    Json result{{"candidates", Json::array()}, {"notes", Json::array()}};
    for (const WrittenRewrite& written : rewrites_for(tool, request)) {
      Json& candidate = result["candidates"].emplace_back(rewrite_json(written));
      if (params["for"]) candidate["command"] = written.command;
    }
    if (result["candidates"].empty()) result["notes"].push_back(why_no_rewrite(request));
    return Jobs::Task([reply, result = std::move(result)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

/// The client lists its undo steps, and the edits within each, newest first.
EditHistory history_in(const Field& undo_steps) {
  const auto lines_in = [](const Field& field) {
    const std::vector<std::string_view> lines = field.strings();
    return std::vector<std::string>(lines.begin(), lines.end());
  };
  EditHistory history;
  const std::vector<Field> steps = undo_steps.items();
  for (const Field& step : std::views::reverse(steps)) {
    const std::vector<Field> edits = step.items();
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      history.add({index_in((*edit)["line"]), lines_in((*edit)["before"]),
                   lines_in((*edit)["after"]), edit != edits.rbegin()});
    }
  }
  return history;
}

Json forms_json(const Repetition& repetition, const std::string& language_id) {
  Json forms = Json::array();
  std::vector<std::string_view> titles;
  for (const std::string& name : {language_id, std::string("sed"), std::string("vim"),
                                  std::string("vscode"), std::string("perl")}) {
    const std::optional<ReplaceTool> tool = replace_tool_named(name);
    if (!tool || std::ranges::count(titles, tool->title) > 0) continue;
    titles.push_back(tool->title);
    if (const auto written = repetition.written_as(*tool))
      forms.push_back({{"title", tool->title}, {"text", written->command}});
  }
  return forms;
}

Json repetition_json(const Repetition& repetition) {
  Json json;
  json["summary"] = repetition.summary();
  json["notes"] = repetition.notes;
  json["choice"] = repetition.choice;
  for (const WrittenRewrite& written : repetition.rewrites) {
    Json& candidate = json["candidates"].emplace_back(rewrite_json(written));
    const auto& [pattern, replacement] = written.printed;
    candidate["label"] = protocol::printable(
        written.command.starts_with(':')
            ? written.command
            : pattern.text + "  →  " + (replacement.empty() ? "nothing" : replacement));
    candidate["detail"] = percentage(written.rewrite.probability);
  }
  json["count"] = repetition.changes.size();
  Json& changes = json["changes"] = Json::array();
  for (const ChangedLine& change : repetition.changes) {
    if (changes.size() == most_previewed) break;
    changes.push_back({{"line", change.index},
                       {"before", repetition.line(change.index)},
                       {"after", change.text},
                       {"edit", repetition.edit_for(change)}});
  }
  json["edits"] = repetition.edits();
  return json;
}

void repeat(Session& session, const Field& params, const Reply& reply) {
  const std::string_view uri = params["uri"].string();
  const Field text = params["text"];
  const Document& document =
      text ? session.documents.memory_of(uri) : session.documents.with_text(uri);
  RepeatQuestion question{
      .text = text ? session.documents.make_text(text.string()) : document.text,
      .history = params["history"] ? history_in(params["history"]) : document.history,
      .tool = parse_replace_tool(params["for"].string_or("vscode")),
      .top = session.settings.overridden_by(params).top};
  if (const Field earlier = params["earlier"]) question.earlier = earlier.string();
  if (const Field ranges = params["ranges"]) question.ranges = ranges.ranges();
  if (const Field choice = params["choice"]) question.choice = index_in(choice);
  for (const Field& line : items_or_none(params["keep"])) question.keep.push_back(index_in(line));
  const std::string language_id(
      language_id_for(params["languageId"].string_or(document.language_id), uri));
  auto work = [params, reply, question = std::move(question), language_id,
               version = text ? std::nullopt : document.version](const std::stop_token& stop) {
    const CancellationScope scope(stop);
    const Repetition repetition(question);
    Json result;
    if (repetition.refusal.empty()) {
      result = repetition_json(repetition);
      if (params["forms"].is_true()) result["forms"] = forms_json(repetition, language_id);
    } else {
      result = {{"refusal", plain_message(repetition.refusal)},
                {"noEdit", repetition.found_no_edit}};
    }
    result["version"] = version ? Json(*version) : Json();
    return Jobs::Task([reply, result = std::move(result)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

}  // namespace

void add_rewrite_requests(Session& session) {
  session.on_request("inferex/rewrite", std::bind_front(rewrite_strings, std::ref(session)));
  session.on_request("inferex/repeat", std::bind_front(repeat, std::ref(session)));
}

}  // namespace inferex::server
