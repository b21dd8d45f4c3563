// Neovim holds every server's hover until all have answered, so a hover elsewhere is null at once,
// and even one that needs inference waits only so long for it.
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/cancellation.h"
#include "server/lsp/commands.h"
#include "server/lsp/presentation.h"
#include "server/lsp/propose.h"
#include "server/lsp/session.h"
#include "server/lsp/typed_regex.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Position;
using protocol::Range;
using protocol::Reply;

constexpr std::chrono::milliseconds patience{1000};
constexpr std::string_view still_working = "still working; hover again in a moment";

/// What the hover is about, and the range in which it stays open.
struct Spot {
  std::vector<Range> ranges;
  Range extent;
  /// It has candidates to show even if the cursor is on a regex: it is a regex that was just
  /// inserted, or several samples.
  bool offers_choices = true;
};

std::optional<Spot> spot_at(const Document& document, Position position, const Settings& settings) {
  const protocol::Span cursor = document.text.span_of({position, position});
  const Position clamped = document.text.position_of(cursor.begin);
  if (clamped.line != position.line) return std::nullopt;
  if (const auto inserted = document.last_answer.at(document.text, cursor)) {
    const Range range = inserted->target.range;
    return Spot{{range}, {std::min(range.start, clamped), range.end}};
  }
  if (!settings.hover_on_selection) return std::nullopt;
  const KnownSelection& selection = document.selection;
  for (const Range& range : selection.ranges) {
    const Position end = selection.cursor_below.value_or(range.end);
    if (range.start <= clamped && clamped <= end)
      return Spot{selection.ranges,
                  {range.start, end},
                  selection.ranges.size() > 1 || range.start.line != range.end.line};
  }
  return std::nullopt;
}

/// One hover request, copied into each later step.
struct Hover {
  Session& session;
  Reply reply;
  std::string uri;
  std::int64_t revision;
  std::vector<Range> ranges;
  Range extent;
  /// The regex under the cursor, which is explained below the candidates.
  std::optional<PairedRegex> in_use;

  [[nodiscard]] Markup markup() const {
    return session.client.shows_markdown ? Markup::markdown : Markup::plain_text;
  }

  void send_text(const std::string& text) const {
    protocol::Json hover;
    hover["contents"]["kind"] = markup() == Markup::markdown ? "markdown" : "plaintext";
    hover["contents"]["value"] = text;
    hover["range"] = extent;
    reply.send(hover);
  }

  void send_message(std::string_view message) const { send_text(hover_text(message, markup())); }

  void send(const Document& document, const Proposal& proposal,
            const std::string& explanation = {}) const {
    const Client& client = session.client;
    Links links;
    if (client.runs_command_links) {
      links.apply = [&](const Choice& choice) {
        return command_link(commands::apply,
                            apply_arguments(uri, document, proposal.target.edit_for(choice)));
      };
      const protocol::Json arguments = selection_arguments(uri, document, ranges);
      links.refine = command_link(client.refine_command, arguments);
      links.choose = command_link(client.choose_command, arguments);
    }
    send_text(hover_text(proposal, markup(), links, explanation));
  }

  void show(const Shown& shown, const std::string& explanation) const {
    Document* document = session.documents.find(uri, revision);
    if (document == nullptr) return reply.send_null();
    document->shown = shown;
    send(*document, shown.proposal, explanation);
  }

  /// Explains the regex in use, if there is one, and shows the candidates, if there is a source.
  void work(const Field& params, std::function<Shown(const std::stop_token&)> candidates) const {
    auto work = [*this, candidates = std::move(candidates), markup = markup(),
                 links =
                     session.client.runs_command_links](const std::stop_token& stop) -> Jobs::Task {
      const CancellationScope scope(stop);
      const std::string text =
          in_use ? regex_hover(*in_use, candidates ? "This regex" : "Inferex", markup, links) : "";
      if (!candidates) return [*this, text] { send_text(text); };
      return [*this, text, shown = candidates(stop)] { show(shown, text); };
    };
    session.jobs.start(params, reply, std::move(work),
                       [*this](const std::string& message) { send_message(message); });
    session.loop.after(patience, [*this] { send_message(still_working); });
  }
};

void hover(Session& session, const Field& params, const Reply& reply) {
  const std::string_view uri = params["textDocument"]["uri"].string();
  const Position position = params["position"].position();
  Document* document = session.documents.find(uri);
  if (document == nullptr || !document->has_text()) return reply.send_null();
  const auto spot = spot_at(*document, position, session.settings);
  const auto paired = visit_regex(session, uri, position);
  if (paired && !(spot && spot->offers_choices)) {
    const Hover request{session,         reply, std::string(uri), document->revision, {},
                        paired->range(), paired};
    if (!paired->regex.obstacle.empty()) return request.send_message(paired->regex.obstacle);
    return request.work(params, nullptr);
  }
  if (!spot) return reply.send_null();

  const Hover request{session,
                      reply,
                      std::string(uri),
                      document->revision,
                      spot->ranges,
                      spot->extent,
                      paired && paired->regex.obstacle.empty() ? paired : std::nullopt};
  const Style style = session.settings.style_for(document->language_id);
  if (const Shown* shown = document->shown_for(spot->ranges, style)) {
    if (!request.in_use) return request.send(*document, shown->proposal);
    return request.work(params, [known = *shown](const std::stop_token&) { return known; });
  }
  // Work that outlasted its hover goes on for the same text, and stops for any other.
  if (const auto& last = document->hover; last && last->reply.answered()) {
    if (last->ranges == spot->ranges && session.jobs.works_for(last->reply)) {
      return request.send_message(still_working);
    }
    last->reply.cancel();
  }
  document->hover = {spot->ranges, reply};
  Question question = document->question(spot->ranges, style);
  question.survey = true;
  question.purpose = Purpose::review;
  request.work(params, [question = std::move(question)](const std::stop_token& stop) {
    return Shown{propose(question, stop), question.ranges, question.style};
  });
}

}  // namespace

void add_hover(Session& session) {
  session.on_request("textDocument/hover", std::bind_front(hover, std::ref(session)));
}

}  // namespace inferex::server
