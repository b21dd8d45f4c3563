// The `inferex/` requests of docs/protocol.md.
#include <array>
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "engine/text/limits.h"
#include "protocol/printable.h"
#include "server/lsp/negatives.h"
#include "server/lsp/presentation.h"
#include "server/lsp/preview.h"
#include "server/lsp/propose.h"
#include "server/lsp/repairs.h"
#include "server/lsp/sampled.h"
#include "server/lsp/session.h"
#include "server/result_json.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Reply;

std::vector<std::string_view> strings_of(const Field& field) {
  return field ? field.strings() : std::vector<std::string_view>();
}

std::vector<FieldEdit> field_edits_of(const Field& list) {
  std::vector<FieldEdit> edits;
  for (const Field& item : list ? list.items() : std::vector<Field>()) {
    constexpr std::array<std::string_view, 3> kinds{"rename", "pin", "free"};
    const auto* const kind = std::ranges::find(kinds, item["kind"].string());
    if (kind == kinds.end()) item["kind"].reject("rename, pin or free");
    FieldEdit& edit = edits.emplace_back(FieldEdit{
        static_cast<FieldEdit::Kind>(kind - kinds.begin()), std::string(item["field"].string())});
    if (const Field text = item["text"]) edit.text = text.string();
  }
  return edits;
}

LogParser log_parser_of(const Field& params) {
  return params["for"] ? parse_log_parser(params["for"].string()) : LogParser::none;
}

bool wants_groups(const Field& params) {
  return params["namedGroups"].boolean_or(false) || params["fieldEdits"] || params["for"];
}

Request options_of(const Field& params) {
  Request request;
  request.description = params["description"].string_or("");
  if (const Field top = params["top"]) request.top = top.integer_between(1, limits::top);
  if (const Field beam = params["beam"]) request.beam = beam.integer_between(0, limits::beam);
  request.grammar = parse_grammar(params["grammar"].string_or("full"));
  request.search = parse_search(params["search"].string_or("auto"));
  request.print.dialect = parse_dialect(params["dialect"].string_or("javascript"));
  request.print.anchors = params["anchors"].boolean_or(true);
  request.print.whole_tokens = true;
  request.named_groups = wants_groups(params);
  request.log_parser = log_parser_of(params);
  request.exactly = params["exactly"].boolean_or(false);
  request.ask = params["ask"].boolean_or(false);
  return request;
}

void infer_strings(Session& session, const Field& params, const Reply& reply) {
  if (!params.is_object()) params.reject("an object");
  if (reply.request_was_repaired()) {
    throw InputError("a string is not valid Unicode: it has invalid UTF-8 or a lone surrogate");
  }
  if (!strings_of(params["drafts"]).empty()) return repair_drafts(session, params, reply);
  // `params` keeps the text of the views alive.
  auto work = [params, reply, request = options_of(params),
               edits = field_edits_of(params["fieldEdits"]),
               examples = strings_of(params["examples"]),
               negatives = strings_of(params["negatives"])](const std::stop_token& stop) mutable {
    request.examples = examples;
    request.field_edits = edits;
    request.negatives = negatives;
    request.stop = stop;
    return Jobs::Task([reply, result = result_json(infer(request))] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

/// A question about a synced document, or about the text that the request brings.
struct Source {
  std::string uri;
  Question question;
  std::optional<std::int64_t> version;
};

Source source_of(Session& session, const Field& params) {
  const std::string_view uri = params["uri"].string();
  const Field text = params["text"];
  const Document& document =
      text ? session.documents.memory_of(uri) : session.documents.with_text(uri);
  const std::string_view language_id =
      language_id_for(params["languageId"].string_or(document.language_id), uri);
  const Style style = session.settings.overridden_by(params).style_for(language_id);
  Source source{std::string(uri), document.question(params["ranges"].ranges(), style),
                document.version};
  source.question.language_id = language_id;
  source.question.syntax = syntax_of(language_id);
  if (text) {
    const Field first = params["firstLine"];
    source.question.text = session.documents.make_text(
        text.string(), first ? first.integer_between(0, std::numeric_limits<int>::max()) : 0);
    source.version.reset();
  }
  return source;
}

Json version_json(const std::optional<std::int64_t>& version) {
  return version ? Json(*version) : Json();
}

Purpose purpose_of(const Field& field) {
  const std::string_view name = field.string_or("insert");
  if (name == "insert") return Purpose::insert;
  if (name == "review") return Purpose::review;
  if (name == "replace") return Purpose::replace;
  if (name == "here") return Purpose::here;
  if (name == "copy") return Purpose::copy;
  if (name == "search") return Purpose::search;
  field.reject("insert, review, replace, here, copy or search");
}

/// The newest of the client's selections that may be samples, else the last that the server saw,
/// else the newest. The target's own selection is only what the regex will replace.
std::shared_ptr<const Question> samples_for(const Source& target, Session& session,
                                            const Field& selections) {
  std::shared_ptr<const Question> newest;
  for (const Field& selection : selections ? selections.items() : std::vector<Field>()) {
    Source source = source_of(session, selection);
    if (source.uri == target.uri && source.question.ranges == target.question.ranges) continue;
    auto question = std::make_shared<const Question>(std::move(source.question));
    if (Preview(*question).may_be_samples) return question;
    if (!newest) newest = std::move(question);
  }
  const auto seen = session.documents.last_samples();
  return seen ? seen : newest;
}

Json suggestion_json(const Choice& choice, const Question& question, const Proposal& proposal) {
  constexpr std::array<std::string_view, 5> kinds = {"ranked", "withoutOddLine", "widened",
                                                     "inFile", "everyLine"};
  Json json = candidate_json(choice.candidate);
  json["kind"] = kinds.at(static_cast<std::size_t>(choice.kind));
  json["literal"] = choice.literal;
  json["label"] = label_of(choice);
  json["detail"] = detail_of(choice, *proposal.answer);
  json["edit"] = proposal.target.edit_for(choice);
  if (choice.match_count) json["matchCount"] = *choice.match_count;
  if (question.matches_in) json["matches"] = choice.matches;
  return json;
}

Json suggestions_json(const Proposal& proposal, const Source& source) {
  const Answer& answer = *proposal.answer;
  Json json;
  Json& candidates = json["candidates"] = Json::array();
  for (const Choice& choice : answer.choices) {
    candidates.push_back(suggestion_json(choice, source.question, proposal));
  }
  Json& notes = json["notes"] = Json::array();
  for (const std::string& note : answer.notes) notes.push_back(plain_message(note));
  if (!proposal.target.refusal.empty() && !answer.choices.empty()) {
    notes.insert(notes.begin(), plain_message(refusal_of(proposal)));
    json["refusal"] = notes.front();
  }
  for (const CapturedField& field : answer.fields) {
    Json& row = json["fields"].emplace_back(field_json(field));
    row["label"] = protocol::printable(field.pattern);
    row["detail"] = protocol::printable(values_phrase(field));
  }
  if (!answer.exported.empty())
    json["exported"] = {{"text", answer.exported}, {"notes", answer.export_notes}};
  json["summary"] = summary_of(*answer.samples);
  json["version"] = version_json(source.version);
  if (source.question.survey) json["markdown"] = hover_text(proposal, Markup::markdown);
  return json;
}

void suggest(Session& session, const Field& params, const Reply& reply) {
  Source source = source_of(session, params);
  Question& question = source.question;
  question.purpose = purpose_of(params["purpose"]);
  question.description = params["description"].string_or("");
  question.style.named_groups = wants_groups(params);
  question.style.field_edits = field_edits_of(params["fieldEdits"]);
  question.style.every_line = params["everyLine"].boolean_or(false);
  question.edits_fields = static_cast<bool>(params["fieldEdits"]);
  question.log_parser = log_parser_of(params);
  question.style.exactly = params["exactly"].boolean_or(false);
  if (const Field shown = params["matchesIn"]) question.matches_in = shown.range();
  question.survey = question.matches_in || !params["top"] || question.style.top > 1;
  const Syntax& syntax = question.syntax;
  const bool reads_all =
      question.survey || syntax.notation != nullptr || syntax.is_table || syntax.is_markdown;
  if (reads_all && params["onlyIfEnough"].is_true()) return reply.send_null();
  if (question.purpose == Purpose::here) {
    question.samples_from = samples_for(source, session, params["samplesFrom"]);
  } else if (question.has_selection()) {
    session.documents.remember_samples(source.uri, question);
  }

  auto work = [&session, reply, source = std::move(source)](const std::stop_token& stop) {
    const Proposal proposal = propose(source.question, stop);
    return Jobs::Task([&session, reply, uri = source.uri, answer = proposal.answer,
                       may_be_inserted = source.question.purpose != Purpose::search &&
                                         (!source.question.edits_fields ||
                                          source.question.purpose != Purpose::copy),
                       result = suggestions_json(proposal, source)] {
      if (may_be_inserted) session.documents.memory_of(uri).last_answer = LastAnswer(answer);
      reply.send(result);
    });
  };
  session.jobs.start(params, reply, std::move(work));
}

/// Where the first choice stands once its edit is made.
protocol::Range range_after_edit(const Proposal& proposal, protocol::Text text) {
  const Target& target = proposal.target;
  const Choice& best = proposal.answer->choices.front();
  const std::size_t begin = text.span_of(target.range).begin + target.prefix.size();
  text.replace(target.range, target.edit_for(best).new_text);
  return text.range_of({begin, begin + best.written.size()});
}

Json refinement_json(const Proposal& proposal, const Source& source) {
  const auto& [answer, target] = proposal;
  if (answer->choices.empty()) throw InputError(answer->notes.at(0));
  if (!target.refusal.empty()) throw InputError(refusal_of(proposal));
  const Choice& best = answer->choices.front();
  // An alternative that the user chose stays until they have answered something.
  const bool stays = target.holds(best) || (!target.current.empty() && !source.question.verdict);
  Json json;
  if (!stays) json["edit"] = target.edit_for(best);
  json["range"] = stays ? target.range : range_after_edit(proposal, source.question.text);
  json["version"] = version_json(source.version);
  if (const std::optional<std::string> text = answer->to_ask) {
    json["question"] = {{"text", *text}, {"prompt", prompt_for(*text)}};
  } else {
    json["message"] = nothing_to_ask;
  }
  return json;
}

void refine(Session& session, const Field& params, const Reply& reply) {
  Source source = source_of(session, params);
  Question& question = source.question;
  question.ask = question.survey = true;
  if (const Field answer = params["answer"]) {
    question.verdict = {std::string(answer["text"].string()), answer["matches"].boolean()};
    const protocol::Span span = question.text.span_of(question.ranges.at(0));
    if (!question.last_answer.at(question.text, span) && !finder_for(question).at(span.begin)) {
      throw InputError("the regex that was being refined is no longer there");
    }
  }
  auto work = [&session, reply, source = std::move(source)](const std::stop_token& stop) {
    const Proposal proposal = propose(source.question, stop);
    const bool is_news = proposal.target.current.empty() || source.question.verdict;
    return Jobs::Task([&session, reply, uri = source.uri, answer = proposal.answer, is_news,
                       result = refinement_json(proposal, source)] {
      Document& document = session.documents.memory_of(uri);
      if (is_news) document.last_answer = LastAnswer(answer);
      // An answer that leaves the text as it was still changes the hover.
      document.shown.reset();
      reply.send(result);
    });
  };
  session.jobs.start(params, reply, std::move(work));
}

Json marked_json(const Marked& marked, const std::optional<std::int64_t>& version) {
  Json json;
  json["negatives"] = *marked.negatives;
  json["message"] = plain_message(marked.message);
  json["version"] = version_json(version);
  if (marked.edit) json["edit"] = *marked.edit;
  return json;
}

void mark(Session& session, const Field& params, const Reply& reply) {
  Source source = source_of(session, params);
  auto done = [reply, version = source.version](const Marked& marked) {
    reply.send(marked_json(marked, version));
  };
  session.jobs.start(params, reply,
                     marking(session, std::move(source.uri), std::move(source.question), done));
}

void clear(Session& session, const Field& params, const Reply& reply) {
  Document& document = session.documents.memory_of(params["uri"].string());
  reply.send(marked_json(clear_negatives(document), document.version));
}

}  // namespace

void add_custom_requests(Session& session) {
  session.on_request("inferex/infer", std::bind_front(infer_strings, std::ref(session)));
  session.on_request("inferex/suggest", std::bind_front(suggest, std::ref(session)));
  session.on_request("inferex/refine", std::bind_front(refine, std::ref(session)));
  session.on_request("inferex/markNegatives", std::bind_front(mark, std::ref(session)));
  session.on_request("inferex/clearNegatives", std::bind_front(clear, std::ref(session)));
}

}  // namespace inferex::server
