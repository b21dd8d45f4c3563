// Editors ask for code actions whenever the cursor rests, so this infers nothing and reads only
// the start of a selection.
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "server/lsp/commands.h"
#include "server/lsp/presentation.h"
#include "server/lsp/selection.h"
#include "server/lsp/session.h"
#include "server/selection/prose.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Range;
using protocol::Span;
using protocol::Text;

constexpr std::size_t bytes_previewed = 2048;
constexpr int automatic_trigger = 2;

bool is_wanted(const Field& context) {
  if (!context["only"]) return true;
  // Only actions on save are both automatic and filtered.
  if (context["triggerKind"].json() == automatic_trigger) return false;
  const std::vector<std::string_view> kinds = context["only"].strings();
  return std::any_of(kinds.begin(), kinds.end(), [](std::string_view kind) {
    return kind.empty() || (std::string(action_kind) + '.').starts_with(std::string(kind) + '.');
  });
}

bool is_one_character(const Text& text, Span span) {
  return span.size() <= 4 &&
         protocol::count_units(text.slice(span), protocol::Encoding::utf32) == 1;
}

/// Undoes the editors' quirks. The result is empty if nothing is selected.
Span meant_span(const Text& text, Span sent, const Client& client) {
  Span span = without_final_break(text, sent);
  const Span line = text.line_at(span.end);
  // Helix has no empty selection: its cursor is one character wide.
  if (is_one_character(text, span) && span != line) return {span.begin, span.begin};
  // With 'selection' set to exclusive, Neovim sends whole lines one character short.
  if (client.is_neovim && span.begin < line.begin && text.line_at(span.begin).begin == span.begin &&
      span.end < line.end && is_one_character(text, {span.end, line.end})) {
    span.end = line.end;
  }
  return span;
}

class Menu {
 public:
  Menu(const Session& session, std::string_view uri, Document& document, const Field& params)
      : session_(session), uri_(uri), document_(document) {
    const Text& text = document.text;
    ranges_ = params["ranges"] ? params["ranges"].ranges() : std::vector{params["range"].range()};
    const Span sent = text.span_of(ranges_[0]);
    first_ = ranges_.size() == 1 ? meant_span(text, sent, session.client) : sent;
    ranges_[0] = text.range_of(first_);
    has_selection_ = ranges_.size() > 1 || !first_.empty();
    document.selection = {};
    if (has_selection_) document.selection.ranges = ranges_;
    if (has_selection_ && sent.end > first_.end)
      document.selection.cursor_below = text.position_of(sent.end);
  }

  Json list(bool invoked) && {
    const Style style = session_.settings.style_for(document_.language_id);
    const Shown* shown = document_.shown_for(ranges_, style);
    const auto inserted =
        ranges_.size() == 1 ? document_.inserted.at(document_.text, first_) : std::nullopt;
    if (shown != nullptr && shown->in_menu) {
      add_choices(shown->proposal);
    } else if (inserted) {
      add_choices(*inserted);
      add_choose();
    }
    if (!inserted) add_for_text(invoked);
    if (!actions_.empty() && !document_.negatives->empty()) {
      add("Clear " + counted(document_.negatives->size(), "\"must not match\" line"),
          commands::clear);
    }
    return std::move(actions_);
  }

 private:
  void add_for_text(bool invoked) {
    const Span span = first_.empty() ? document_.text.line_at(first_.begin) : first_;
    const Span start{span.begin, std::min(span.end, span.begin + bytes_previewed)};
    Selection preview(document_.text, std::vector{start});
    if (preview.lines().empty() && start == span && ranges_.size() == 1) {
      document_.selection = {};
      return;
    }
    const std::string description = read_samples(preview.lines(), syntax_of(document_.language_id),
                                                 LeadingComment::may_describe)
                                        .description;
    if (has_selection_) {
      add_for_selection(!description.empty());
    } else if (!description.empty() && (invoked || describes_a_pattern(description))) {
      add("Insert regex below, from this description", commands::insert);
      add_choose();
    }
  }

  void add_for_selection(bool described) {
    add(described ? "Insert regex below, from this description" : "Insert regex below",
        commands::insert);
    if (ranges_.size() == 1) add("Replace selection with regex", commands::replace);
    add("Insert regex with named groups", commands::insert_named);
    add_choose();
    if (described)
      add("Insert regex, taking the comment as a sample", commands::insert_undescribed);
    add("Mark as \"must not match\" and infer again", commands::mark);
  }

  void add_choose() {
    const std::string title = "Choose a regex…";
    if (session_.client.choose_command.empty()) return add(title, commands::choose);
    Json arguments = selection_arguments(uri_, document_, ranges_);
    arguments[0]["range"] = ranges_[0];
    add(title, session_.client.choose_command, std::move(arguments));
  }

  void add_choices(const Proposal& proposal) {
    const Target& target = proposal.target;
    const std::string verb = target.current_literal.empty() ? "Insert " : "Swap for ";
    for (const Choice& choice : proposal.answer->choices) {
      if (choice.literal == target.current_literal || !obeys_negatives(*proposal.answer)) continue;
      add(verb + label_of(choice) + "  (" + detail_of(choice) + ")", commands::apply,
          apply_arguments(uri_, document_, target.edit_for(choice)));
    }
  }

  [[nodiscard]] bool obeys_negatives(const Answer& answer) const {
    return document_.negatives->empty() || answer.negatives == document_.negatives;
  }

  void add(const std::string& title, std::string_view command) {
    add(title, command, selection_arguments(uri_, document_, ranges_));
  }

  void add(const std::string& title, std::string_view command, Json arguments) {
    Json& action = actions_.emplace_back();
    action["title"] = title;
    action["kind"] = action_kind;
    action["command"]["title"] = title;
    action["command"]["command"] = command;
    action["command"]["arguments"] = std::move(arguments);
  }

  const Session& session_;
  std::string_view uri_;
  Document& document_;
  std::vector<Range> ranges_;
  Span first_;
  bool has_selection_ = false;
  Json actions_ = Json::array();
};

void list_actions(Session& session, const Field& params, const protocol::Reply& reply) {
  const std::string_view uri = params["textDocument"]["uri"].string();
  const Field context = params["context"];
  const bool invoked = context["triggerKind"].json() != automatic_trigger;
  Document* document = session.documents.find(uri);
  if (document == nullptr || !is_wanted(context)) return reply.send(Json::array());
  if (document->has_text()) return reply.send(Menu(session, uri, *document, params).list(invoked));
  if (invoked && !document->refusal.empty())
    session.show_message(Severity::warning, document->refusal);
  reply.send(Json::array());
}

}  // namespace

void add_code_actions(Session& session) {
  session.on_request("textDocument/codeAction", std::bind_front(list_actions, std::ref(session)));
}

}  // namespace inferex::server
