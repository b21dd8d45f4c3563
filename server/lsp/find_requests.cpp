// `inferex/extract`, on the lines that it brings, and `inferex/find`, on a document.
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/extract/extract.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "server/extract_report.h"
#include "server/lsp/finding.h"
#include "server/lsp/presentation.h"
#include "server/lsp/session.h"

namespace inferex::server {
namespace {

using protocol::Encoding;
using protocol::Field;
using protocol::Json;
using protocol::Reply;

std::vector<Place> places_in(const Field& spans, std::span<const std::string_view> lines) {
  std::vector<Place> places;
  if (!spans) return places;
  if (spans.json().size() > limits::marks)
    spans.reject("at most " + counted(limits::marks, "span"));
  for (const Field& span : spans.items()) {
    if (lines.empty()) throw InputError("there are no lines");
    const std::size_t number = span["line"].integer_between(0, lines.size() - 1);
    const std::string_view line = lines[number];
    const std::size_t length = protocol::count_units(line, Encoding::utf32);
    const std::size_t start = span["start"].integer_between(0, length);
    const std::size_t end = span["end"].integer_between(start, length);
    places.push_back({number, protocol::prefix_within(line, start, Encoding::utf32).bytes,
                      protocol::prefix_within(line, end, Encoding::utf32).bytes});
  }
  return places;
}

void extract_strings(Session& session, const Field& params, const Reply& reply) {
  if (!params.is_object()) params.reject("an object");
  if (reply.request_was_repaired())
    throw InputError("a string is not valid Unicode: it has invalid UTF-8 or a lone surrogate");
  std::vector<std::string_view> lines = params["lines"].strings();
  ExtractRequest request{.marks = places_in(params["marks"], lines),
                         .unmarks = places_in(params["unmarks"], lines),
                         .dialect = parse_dialect(params["dialect"].string_or("javascript")),
                         .lists_values = params["values"].boolean_or(false)};
  if (const Field top = params["top"]) request.top = top.integer_between(1, limits::top);
  // `params` keeps the text of the views alive.
  auto work = [params, reply, request,
               lines = std::move(lines)](const std::stop_token& stop) mutable {
    request.lines = lines;
    request.stop = stop;
    return Jobs::Task(
        [reply, result = extracted_json(extract(request), request)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

std::vector<protocol::Range> ranges_or_none(const Field& ranges) {
  return ranges && ranges.json() != Json::array() ? ranges.ranges()
                                                  : std::vector<protocol::Range>();
}

/// The document that `source` names or brings.
Question find_question(Session& session, const Field& source, const Field& params) {
  const std::string_view uri = source["uri"].string();
  const Field text = source["text"];
  const Document& document =
      text ? session.documents.memory_of(uri) : session.documents.with_text(uri);
  const std::string_view language_id =
      language_id_for(source["languageId"].string_or(document.language_id), uri);
  Question question =
      document.question(ranges_or_none(source["ranges"]),
                        session.settings.overridden_by(params).style_for(language_id));
  question.language_id = language_id;
  question.syntax = syntax_of(language_id);
  if (text) question.text = session.documents.make_text(text.string());
  return question;
}

Json finding_json(const Finding& finding) {
  Json json;
  json["marks"] = finding.marks();
  json["unmarks"] = finding.unmarks();
  json["values"] = finding.values();
  return json;
}

void add_written(Json& json, const Written& written) {
  json["regex"] = written.pattern.text;
  json["literal"] = written.literal;
  json["label"] = label_of({.literal = written.literal});
  Json& notes = json["notes"] = Json::array();
  for (const std::string& note : written.notes) notes.push_back(plain_message(note));
}

void find_in_document(Session& session, const Field& params, const Reply& reply) {
  const std::string_view action = params["action"].string_or("add");
  const bool strikes = action == "strike";
  const bool changes = strikes || action == "add";
  if (!changes && action != "search" && action != "copy" && action != "values" &&
      action != "insert")
    params["action"].reject("add, strike, search, copy, values or insert");
  Question question = find_question(session, params, params);
  Marking marking{ranges_or_none(params["marks"]), ranges_or_none(params["unmarks"])};
  if (changes) (strikes ? marking.struck : marking.added) = question.ranges;

  std::optional<Question> target;
  if (action == "insert") {
    const Field into = params["into"] ? params["into"] : params;
    target = find_question(session, into, params);
    if (target->ranges.empty()) into["ranges"].reject("a list of ranges");
    target->purpose = Purpose::here;
    if (into["uri"].string() == params["uri"].string()) {
      // The selection there is most likely a value, and must stay.
      target->purpose = Purpose::insert;
      target->ranges = {{target->ranges[0].end, target->ranges[0].end}};
    }
  }

  auto work = [reply, action = std::string(action), changes, question = std::move(question),
               marking = std::move(marking), target = std::move(target),
               encoding = session.documents.encoding()](const std::stop_token& stop) {
    const Finding finding(question.text, encoding, marking, stop);
    Json result = changes ? finding_json(finding) : Json::object();
    result["summary"] = finding.summary();
    if (action == "values") result["text"] = finding.value_lines();
    if (target) {
      const auto [written, edit] = finding.inserted(*target);
      add_written(result, written);
      result["edit"] = edit;
    } else {
      add_written(result, action == "search" ? finding.for_search(question.style.host.dialect)
                                             : finding.written_for(question.style.host));
    }
    // Quoting is for the text that goes into a file, not for what is read in a status line.
    if (changes) result["label"] = label_of({.literal = result["regex"].get<std::string>()});
    return Jobs::Task([reply, result = std::move(result)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

}  // namespace

void add_find_requests(Session& session) {
  session.on_request("inferex/extract", std::bind_front(extract_strings, std::ref(session)));
  session.on_request("inferex/find", std::bind_front(find_in_document, std::ref(session)));
}

}  // namespace inferex::server
