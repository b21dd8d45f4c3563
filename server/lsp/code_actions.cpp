// Editors ask for code actions whenever the cursor rests, so this infers nothing and reads only
// the start of a selection. Unless the user asked, it answers only for what looks like samples and
// for inserted regexes: any action brings a light bulb.
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/lsp/commands.h"
#include "server/lsp/presentation.h"
#include "server/lsp/preview.h"
#include "server/lsp/repairs.h"
#include "server/lsp/sampled.h"
#include "server/lsp/selection.h"
#include "server/lsp/session.h"
#include "server/lsp/typed_regex.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Range;
using protocol::Span;
using protocol::Text;

/// A client that does not say may be asking for either reason.
enum class Trigger { unknown = 0, invoked = 1, automatic = 2 };

Trigger trigger_of(const Field& context) {
  for (const Trigger trigger : {Trigger::invoked, Trigger::automatic}) {
    if (context["triggerKind"].json() == static_cast<int>(trigger)) return trigger;
  }
  return Trigger::unknown;
}

bool is_wanted(const Field& context) {
  if (!context["only"]) return true;
  // Only actions on save are both automatic and filtered.
  if (trigger_of(context) == Trigger::automatic) return false;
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
  Menu(Session& session, std::string_view uri, Document& document, const Field& params)
      : session_(session), uri_(uri), document_(document), trigger_(trigger_of(params["context"])) {
    const Text& text = document.text;
    ranges_ = params["ranges"] ? params["ranges"].ranges() : std::vector{params["range"].range()};
    const Span sent = text.span_of(ranges_[0]);
    first_ = ranges_.size() == 1 ? meant_span(text, sent, session.client) : sent;
    ranges_[0] = text.range_of(first_);
    if (sent.end > first_.end) cursor_below_ = text.position_of(sent.end);
  }

  Json list() && {
    const Style style = session_.settings.style_for(document_.language_id);
    const Shown* shown = document_.shown_for(ranges_, style);
    const auto inserted =
        ranges_.size() == 1 ? document_.last_answer.at(document_.text, first_) : std::nullopt;
    if (shown != nullptr && shown->in_menu) {
      add_choices(shown->proposal);
    } else if (inserted) {
      add_choices(*inserted);
      add_choose();
    } else if (is_asked() && ranges_.size() == 1 &&
               is_on_sampled_regex(document_.question(ranges_, style), first_)) {
      add_choose();
    }
    const bool is_on_regex = add_for_regex();
    if (ranges_.size() > 1 || (!first_.empty() && !is_on_regex)) {
      const Question question = document_.question(ranges_, style);
      const Preview preview(question);
      if (track_selection(question, preview) && !inserted) {
        add_for_selection(preview.samples);
      }
    } else {
      document_.selection = {};
      if (is_asked() && !inserted && !is_on_regex)
        add_for_cursor(Preview(document_.question(ranges_, style)));
    }
    if (is_asked() && !inserted && !session_.client.repeat_command.empty() &&
        document_.history.last_line() == ranges_.back().end.line) {
      add("Repeat this edit…", session_.client.repeat_command);
    }
    if (!inserted && (trigger_ == Trigger::invoked || !actions_.empty())) add_find();
    if (!actions_.empty() && !document_.negatives->empty()) {
      add("Clear " + counted(document_.negatives->size(), "\"must not match\" line"),
          commands::clear);
    }
    return std::move(actions_);
  }

 private:
  [[nodiscard]] bool is_asked() const { return trigger_ != Trigger::automatic; }

  /// Keeps the selection for the hover and for "Insert regex here". Says whether it gets actions.
  bool track_selection(const Question& question, const Preview& preview) {
    KnownSelection& known = document_.selection;
    const bool was_asked_about = is_asked() || (known.was_asked_about && known.ranges == ranges_);
    known = {};
    if (preview.is_blank) return false;
    if (was_asked_about || preview.looks_like_samples)
      known = {ranges_, cursor_below_, was_asked_about};
    if (is_asked() || (preview.may_be_samples && question.has_selection())) {
      session_.documents.remember_samples(uri_, question);
    }
    return is_asked() || (preview.looks_like_samples && question.has_selection());
  }

  /// Says whether the cursor, or all of the selection, is on a regex.
  bool add_for_regex() {
    const auto paired =
        ranges_.size() == 1 ? visit_regex(session_, uri_, ranges_[0].start) : std::nullopt;
    if (!paired || first_.end > paired->regex.whole.end || !paired->regex.obstacle.empty())
      return false;
    for (const FixAction& fix : fix_actions(*paired, is_asked()))
      add(fix.title, commands::apply, apply_arguments(uri_, document_, fix.edit));
    if (is_asked())
      add_with_regex("Convert the regex to another language…", commands::convert,
                     session_.client.convert_command, *paired);
    return true;
  }

  void add_test(bool one_line) {
    const std::vector<PairedRegex> regexes = Pairing(session_, uri_, ranges_).nearby();
    if (regexes.empty() || !(is_asked() || regexes[0].is_evident)) return;
    constexpr std::size_t longest_regex = 40;
    add_with_regex((one_line ? "Test this line: " : "Test these lines: ") +
                       regexes[0].label(longest_regex) + " (" + regexes[0].place(uri_) + ")",
                   commands::test, session_.client.test_command, regexes[0]);
  }

  void add_with_regex(const std::string& title, std::string_view command,
                      std::string_view clients_own, const PairedRegex& paired) {
    Json arguments = selection_arguments(uri_, document_, ranges_);
    arguments[0]["regex"] = paired.reference();
    add(title, clients_own.empty() ? command : clients_own, std::move(arguments));
  }

  void add_for_cursor(const Preview& line) {
    if (!line.samples.description.empty()) {
      add("Insert regex below, from this description", commands::insert);
      add_choose();
    }
    if (const auto last = session_.documents.last_samples()) {
      const std::vector<std::string> values = Preview(*last).samples.values;
      const std::string from =
          values.empty() ? "the last selection"
                         : excerpt(values[0]) + (values.size() > 1 ? " and the rest" : "");
      add("Insert regex here, for " + protocol::printable(from), commands::insert_here);
    }
    if (line.samples.description.empty() && !line.is_blank && trigger_ == Trigger::invoked) {
      add("Insert regex below, for this line", commands::insert);
      add_test(true);
      add_repairs(line.samples);
    }
  }

  void add_for_selection(const Samples& samples) {
    const bool described = !samples.description.empty();
    add(described ? "Insert regex below, from this description" : "Insert regex below",
        commands::insert);
    if (ranges_.size() == 1) add("Replace selection with regex", commands::replace);
    add("Insert regex with named groups", commands::insert_named);
    if (!samples.values.empty())
      add("Insert regex for exactly these strings", commands::insert_exactly);
    add_choose();
    if (described)
      add("Insert regex, taking the comment as a sample", commands::insert_undescribed);
    if (!samples.values.empty()) add_test(samples.values.size() == 1);
    add_repairs(samples);
    add("Mark as \"must not match\" and infer again", commands::mark);
  }

  void add_repairs(const Samples& lines) {
    for (const RepairAction& action :
         repair_actions(Pairing(session_, uri_, ranges_), lines, is_asked())) {
      Json arguments = selection_arguments(uri_, document_, ranges_);
      arguments[0]["regex"] = action.regex.reference();
      arguments[0]["matches"] = action.must_match;
      add(action.title, commands::repair, std::move(arguments));
    }
  }

  /// For part of a line, or for a cursor.
  void add_find() {
    const Span line = document_.text.line_at(first_.begin);
    if (session_.client.find_command.empty() || first_.end > line.end || first_ == line) return;
    add("Find similar values", session_.client.find_command);
  }

  void add_choose() {
    const Client& client = session_.client;
    add("Choose a regex…",
        client.choose_command.empty() ? commands::choose : std::string_view(client.choose_command));
    if (!client.refine_command.empty()) add("Refine…", client.refine_command);
  }

  void add_choices(const Proposal& proposal) {
    const Target& target = proposal.target;
    const std::string verb = target.current.empty() ? "Insert " : "Swap for ";
    for (const Choice& choice : proposal.answer->choices) {
      if (target.holds(choice) || !obeys_negatives(*proposal.answer)) continue;
      add(choice.kind == Choice::Kind::every_line
              ? "Cover every line"
              : verb + label_of(choice) + "  (" + detail_of(choice, *proposal.answer) + ")",
          commands::apply, apply_arguments(uri_, document_, target.edit_for(choice)));
    }
  }

  [[nodiscard]] bool obeys_negatives(const Answer& answer) const {
    return document_.negatives->empty() || answer.negatives == document_.negatives;
  }

  void add(const std::string& title, std::string_view command) {
    add(title, command, selection_arguments(uri_, document_, ranges_));
  }

  void add(const std::string& title, std::string_view command, Json arguments) {
    Json bare = {{"title", title}, {"command", command}, {"arguments", std::move(arguments)}};
    if (!session_.client.takes_action_literals) return actions_.push_back(std::move(bare));
    actions_.push_back({{"title", title}, {"kind", action_kind}, {"command", std::move(bare)}});
  }

  Session& session_;
  std::string_view uri_;
  Document& document_;
  Trigger trigger_;
  std::vector<Range> ranges_;
  Span first_;
  std::optional<protocol::Position> cursor_below_;
  Json actions_ = Json::array();
};

void list_actions(Session& session, const Field& params, const protocol::Reply& reply) {
  const std::string_view uri = params["textDocument"]["uri"].string();
  const Field context = params["context"];
  Document* document = session.documents.find(uri);
  if (document == nullptr || !is_wanted(context)) return reply.send(Json::array());
  if (document->has_text()) return reply.send(Menu(session, uri, *document, params).list());
  if (trigger_of(context) != Trigger::automatic && !document->refusal.empty())
    session.show_message(Severity::warning, document->refusal);
  reply.send(Json::array());
}

}  // namespace

void add_code_actions(Session& session) {
  session.on_request("textDocument/codeAction", std::bind_front(list_actions, std::ref(session)));
}

}  // namespace inferex::server
