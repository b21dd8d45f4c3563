// `inferex/formats`, on the lines that it brings or on a document.
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/audit/audit.h"
#include "engine/text/errors.h"
#include "engine/text/limits.h"
#include "server/audit_report.h"
#include "server/lsp/selection.h"
#include "server/lsp/session.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Reply;
using protocol::Span;

std::optional<ColumnChoice> column_choice_of(const Field& params) {
  const Field column = params["column"];
  if (!column) return std::nullopt;
  const Field delimiter = params["delimiter"];
  return ColumnChoice{column.json().is_number()
                          ? std::to_string(column.integer_between(1, limits::line_bytes))
                          : std::string(column.string()),
                      delimiter ? parse_delimiter(delimiter.string()) : '\0'};
}

AuditRequest audit_options_of(const Field& params, Dialect dialect) {
  AuditRequest request{.column = column_choice_of(params)};
  if (const Field top = params["top"]) request.top = top.integer_between(1, limits::format_count);
  request.print.dialect = dialect;
  return request;
}

void audit_strings(Session& session, const Field& params, const Reply& reply) {
  if (reply.request_was_repaired())
    throw InputError("a string is not valid Unicode: it has invalid UTF-8 or a lone surrogate");
  const Host host{.dialect = parse_dialect(params["dialect"].string_or("javascript"))};
  // `params` keeps the text of the views alive.
  auto work = [params, reply, host, request = audit_options_of(params, host.dialect),
               lines = params["lines"].strings()](const std::stop_token& stop) mutable {
    request.lines = lines;
    request.stop = stop;
    return Jobs::Task([reply, result = audit_json(audit(request), host)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

/// The lines of a document that are not blank, or the parts of them that are selected.
class AuditedLines {
 public:
  AuditedLines(const protocol::Text& text, const std::vector<Span>& spans,
               const std::stop_token& stop)
      : whole_(copy_of(text, {0, text.size()}, stop)) {
    for (const Span span : spans) {
      auto number = static_cast<std::uint32_t>(text.position_of(span.begin).line);
      std::string_view rest = std::string_view(whole_).substr(span.begin, span.size());
      for (; !rest.empty(); ++number) {
        throw_if_cancelled(stop);
        const std::string_view line = take_line(rest);
        if (is_blank(line)) continue;
        lines_.push_back(line);
        numbers_.push_back(number);
      }
    }
    if (lines_.empty()) throw InputError("there are no lines to look at");
  }

  [[nodiscard]] Lines lines() const { return lines_; }
  [[nodiscard]] std::span<const std::uint32_t> numbers() const { return numbers_; }

  [[nodiscard]] ColumnChoice::At place_of(std::size_t offset) const {
    const auto start = [&](std::string_view line) { return offset_in(whole_, line); };
    const auto after = std::ranges::upper_bound(lines_, offset, {}, start);
    if (after == lines_.begin()) return {};
    const std::string_view line = *(after - 1);
    return {static_cast<std::size_t>(after - lines_.begin()) - 1,
            std::min(offset - start(line), line.size())};
  }

 private:
  std::string whole_;
  std::vector<std::string_view> lines_;
  std::vector<std::uint32_t> numbers_;
};

bool is_table_file(std::string_view uri, std::string_view language_id) {
  return is_listed("csv tsv psv", language_id) ||
         is_listed("csv CSV tsv psv", uri.substr(uri.rfind('.') + 1));
}

void audit_document(Session& session, const Field& params, const Reply& reply) {
  const std::string_view uri = params["uri"].string();
  const Field sent = params["text"];
  const Document& document =
      sent ? session.documents.memory_of(uri) : session.documents.with_text(uri);
  protocol::Text text = sent ? session.documents.make_text(sent.string()) : document.text;
  const std::string_view language_id = params["languageId"].string_or(document.language_id);
  const Host host =
      session.settings.overridden_by(params).style_for(language_id_for(language_id, uri)).host;
  AuditRequest request = audit_options_of(params, host.dialect);

  std::vector<Span> spans;
  if (const Field ranges = params["ranges"]) {
    for (const protocol::Range& range : ranges.ranges()) spans.push_back(text.span_of(range));
  }
  std::ranges::sort(spans);
  const std::size_t cursor = spans.empty() ? 0 : spans[0].begin;
  std::erase_if(spans, [](Span span) { return span.empty(); });
  // A selection within one line has no formats to tell apart, so it counts as a cursor.
  const bool is_cursor =
      spans.empty() || (spans.size() == 1 && spans[0].end <= text.line_at(cursor).end);
  if (is_cursor) spans = {{0, text.size()}};
  const bool at_cursor = !request.column && params["columnAtCursor"].boolean_or(
                                                is_cursor && is_table_file(uri, language_id));
  request.print.run_on = request.column || at_cursor ? RunOn::values : RunOn::lines;

  auto work = [=, text = std::move(text)](const std::stop_token& stop) mutable {
    const AuditedLines audited(text, spans, stop);
    if (at_cursor) request.column = {audited.place_of(cursor)};
    request.lines = audited.lines();
    request.numbers = audited.numbers();
    request.stop = stop;
    const Audit found = audit(request);
    Json result = audit_json(found, host);
    result["table"] = table_of(found, host);
    return Jobs::Task([reply, result = std::move(result)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

void list_formats(Session& session, const Field& params, const Reply& reply) {
  (params["uri"] && !params["lines"] ? audit_document : audit_strings)(session, params, reply);
}

}  // namespace

void add_formats_request(Session& session) {
  session.on_request("inferex/formats", std::bind_front(list_formats, std::ref(session)));
}

}  // namespace inferex::server
