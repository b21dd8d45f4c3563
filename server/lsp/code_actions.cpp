// Editors ask for code actions whenever the cursor rests, so this infers nothing and reads only
// the start of a selection. Unless the user asked, it answers only for what looks like samples and
// for inserted regexes: any action brings a light bulb. The list holds only what fits the
// selection, likeliest first, since people take the first and do not read a long one.
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/lsp/commands.h"
#include "server/lsp/contrast.h"
#include "server/lsp/presentation.h"
#include "server/lsp/preview.h"
#include "server/lsp/repairs.h"
#include "server/lsp/sampled.h"
#include "server/lsp/selection.h"
#include "server/lsp/session.h"
#include "server/lsp/typed_regex.h"
#include "server/selection/likeness.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Range;
using protocol::Span;
using protocol::Text;

/// Fewer lines are taken in at a glance.
constexpr std::size_t fewest_lines_to_audit = 10;
/// A longer regex is shown only where it differs, since a menu cuts its rows short.
constexpr std::size_t longest_regex_in_title = 40;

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
  // Emacs sends the expression at the cursor, which is no sample if it is empty.
  if (span.size() == 2 && is_listed("\"\" '' `` ()", text.slice(span)))
    return {span.begin + 1, span.begin + 1};
  // With 'selection' set to exclusive, Neovim sends whole lines one character short.
  if (client.is_neovim && span.begin < line.begin && text.line_at(span.begin).begin == span.begin &&
      span.end < line.end && is_one_character(text, {span.end, line.end})) {
    span.end = line.end;
  }
  return span;
}

/// Only a line with punctuation or spaces has parts to name.
bool has_fields(std::string_view value) { return first_word(value) != value; }

/// People list words and names, not whole records.
bool is_listable(std::string_view value) { return std::ranges::count(value, ' ') <= 1; }

std::string swap_title(const Choice& choice, const Choice& first) {
  if (choice.kind == Choice::Kind::every_line) return "Cover every line";
  std::string regex = label_of(choice);
  if (regex.size() > longest_regex_in_title && &choice != &first) {
    const auto parts = difference_in(choice.candidate.pattern.text, first.candidate.pattern.text);
    regex = "…" + protocol::printable(parts.changed, longest_regex_in_title) + "…";
  }
  const bool is_told = choice.kind == Choice::Kind::ranked && &choice != &first;
  return "Swap for " + regex + "  (" +
         protocol::printable(is_told ? choice.candidate.difference : standing_of(choice)) + ")";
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
    if (is_asked() && add_prompt()) return std::move(actions_);
    const Question question =
        document_.question(ranges_, session_.settings.style_for(document_.language_id));
    const auto inserted =
        ranges_.size() == 1 ? document_.last_answer.at(document_.text, first_) : std::nullopt;
    if (is_asked() && !document_.lights.marks.empty()) add_for_found_values();
    if (inserted) add_swaps(*inserted);
    if (inserted || (is_asked() && ranges_.size() == 1 && is_on_sampled_regex(question, first_))) {
      add("Refine…", session_.client.refine_command);
      add_choose();
    }
    const bool is_on_regex = add_for_regex();
    if (ranges_.size() > 1 || (!first_.empty() && !is_on_regex)) {
      const Preview preview(question);
      if (track_selection(question, preview) && !inserted) add_for_selection(question, preview);
    } else {
      document_.selection = {};
      if (is_asked() && !inserted && !is_on_regex) add_for_cursor(question, Preview(question));
    }
    if (is_asked() && !document_.lights.places.empty())
      add("Clear the highlights", commands::put_out);
    if (!actions_.empty() && !document_.negatives->empty()) {
      add("Clear " + counted(document_.negatives->size(), "\"must not match\" line"),
          commands::clear);
    }
    return std::move(actions_);
  }

 private:
  [[nodiscard]] bool is_asked() const { return trigger_ != Trigger::automatic; }

  /// A cursor, or a selection that is less than a line.
  [[nodiscard]] bool is_within_line() const {
    const Span line = document_.text.line_at(first_.begin);
    return first_.end <= line.end && first_ != line;
  }

  [[nodiscard]] bool is_inside_word() const {
    const Span line = document_.text.line_at(first_.begin);
    if (first_.begin <= line.begin || first_.begin >= line.end) return false;
    return std::ranges::all_of(document_.text.slice({first_.begin - 1, first_.begin + 1}),
                               is_word_character);
  }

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

  /// Says whether a question was waiting.
  bool add_prompt() {
    PendingPrompt& prompt = document_.prompt;
    if (std::exchange(prompt.was_listed, true)) return false;
    for (std::size_t i = 0; i < prompt.options.size(); ++i)
      add(prompt.options[i].title, commands::answer, {{"option", i}});
    return !prompt.options.empty();
  }

  void add_for_found_values() {
    const Lights& lights = document_.lights;
    const auto add_step = [&](const std::string& title, std::string_view action) {
      add(title, commands::find,
          {{"action", action}, {"marks", lights.marks}, {"unmarks", lights.unmarks}});
    };
    add_step("Insert the regex for the values found", "insert");
    if (!is_within_line()) return;
    const Range& here = ranges_[0];
    const auto lit = std::ranges::find_if(lights.places, [&](const Lights::Place& place) {
      return place.range.start <= here.end && here.start <= place.range.end;
    });
    if (lit != lights.places.end()) add_step("Strike out this value", "strike");
    if (lit == lights.places.end() || !here.empty()) add_step("Add this value", "add");
  }

  /// Says whether the cursor, or all of the selection, is on a regex.
  bool add_for_regex() {
    const auto paired =
        ranges_.size() == 1 ? visit_regex(session_, uri_, ranges_[0].start) : std::nullopt;
    if (!paired || first_.end > paired->regex.whole.end || !paired->regex.obstacle.empty())
      return false;
    for (const FixAction& fix : fix_actions(*paired, is_asked())) add_edit(fix.title, fix.edit);
    if (is_asked()) {
      add("Convert the regex to another language…", session_.client.convert_command,
          {{"regex", paired->reference()}});
    }
    return true;
  }

  void add_for_cursor(const Question& question, const Preview& line) {
    if (!line.samples.description.empty()) {
      add("Insert regex below, from this description", commands::insert);
      add_choose();
    }
    add_repeat();
    // An editor that does not say why it asks might light its bulb on every line.
    const bool has_values =
        trigger_ == Trigger::invoked && !line.is_blank && line.samples.description.empty();
    if (!has_values || is_unwrapped_code(question, line.samples)) {
      add_insert_here();
      if (has_values) add_find();
      return;
    }
    const RegexActions for_regex = regex_actions(question, line.samples);
    if (for_regex.lead) add_all(for_regex);
    add_find();
    add("Insert regex below, for this line", commands::insert);
    add_insert_here();
    if (!for_regex.lead) add_all(for_regex);
    add_formats_of_file(question);
  }

  void add_for_selection(const Question& question, const Preview& preview) {
    const Samples& samples = preview.samples;
    const bool described = !samples.description.empty();
    const bool is_value = ranges_.size() == 1 && is_within_line() && samples.layout.partial;
    const bool is_code = !preview.looks_like_samples && is_unwrapped_code(question, samples) &&
                         (is_value || std::ranges::any_of(samples.values, is_statement));
    const RegexActions for_regex = is_code ? RegexActions{} : regex_actions(question, samples);
    if (is_value) {
      add_repeat();
      add_find();
    }
    if (for_regex.lead) add_all(for_regex);
    add(described ? "Insert regex below, from this description" : "Insert regex below",
        commands::insert);
    if (described)
      add("Insert regex, taking the comment as a sample", commands::insert_undescribed);
    if (!is_code && !for_regex.are_test_cases) {
      if (std::ranges::any_of(samples.values, has_fields))
        add("Insert regex with named groups", commands::insert_named);
      if (samples.values.size() > 1 && std::ranges::all_of(samples.values, is_listable))
        add("Insert regex for exactly these strings", commands::insert_exactly);
    }
    if (ranges_.size() == 1 && (is_value || !is_code) && !for_regex.are_test_cases)
      add("Replace selection with regex", commands::replace);
    add_choose();
    if (!for_regex.lead) add_all(for_regex);
    if (is_value) {
      add_formats_of_file(question);
    } else {
      if (is_within_line() && !described) add_find();
      if (!is_code && ranges_.back().end.line - ranges_[0].start.line + 1 >= fewest_lines_to_audit)
        add_formats();
      add_repeat();
    }
    if (!is_code && !samples.values.empty() && !for_regex.can_reject)
      actions_.push_back(mark_action());
  }

  /// The text is part of a program, and not a comment, a string or data that was pasted there.
  static bool is_unwrapped_code(const Question& question, const Samples& samples) {
    const Layout& layout = samples.layout;
    return question.syntax.is_code && !layout.commented && !layout.quoted && !layout.listed &&
           !std::ranges::all_of(samples.values, is_pasted_data);
  }

  /// What the lines can do for a regex near them.
  struct RegexActions {
    std::vector<Json> actions;
    /// It matches some and not others, so they were written for it.
    bool are_test_cases = false;
    /// They are likelier than inferring a new regex.
    bool lead = false;
    bool can_reject = false;
  };

  RegexActions regex_actions(const Question& question, const Samples& lines) {
    RegexActions found;
    if (lines.values.empty()) return found;
    const Pairing pairing(session_, uri_, ranges_);
    const std::vector<PairedRegex> regexes = pairing.nearby();
    if (regexes.empty() || !(is_asked() || regexes[0].is_evident)) return found;
    const PairedRegex& nearest = regexes[0];
    std::size_t repairs_of_nearest = 0;
    for (const RepairAction& repair : repair_actions(pairing, lines, is_asked())) {
      const PairedRegex& paired = repair.regex;
      repairs_of_nearest += paired.reference() == nearest.reference() ? 1 : 0;
      found.can_reject |= !repair.must_match;
      // For a regex that has its samples, a mark does the same, and is remembered.
      const Span whole = paired.regex.whole;
      const bool takes_mark =
          !repair.must_match && paired.document->uri == uri_ &&
          (document_.last_answer.at(document_.text, whole) || is_on_sampled_regex(question, whole));
      found.actions.push_back(
          takes_mark ? mark_action()
                     : action(repair.title, commands::repair,
                              {{"regex", paired.reference()}, {"matches", repair.must_match}}));
    }
    const bool is_one = lines.values.size() == 1;
    found.actions.push_back(action(std::string(is_one ? "Test this line" : "Test these lines") +
                                       " (regex on " + nearest.place(uri_) + ")",
                                   session_.client.test_command, {{"regex", nearest.reference()}}));
    const bool is_at_hand = nearest.is_evident && nearest.document->uri == uri_;
    found.are_test_cases = is_at_hand && !is_one && repairs_of_nearest > 1;
    found.lead = found.are_test_cases || (is_at_hand && is_one && lines.description.empty());
    return found;
  }

  [[nodiscard]] Json mark_action() const {
    return action(std::string("Mark as \"must not match\"") +
                      (document_.last_answer.empty() ? "" : " and infer again"),
                  commands::mark);
  }

  void add_all(const RegexActions& found) {
    for (const Json& each : found.actions) actions_.push_back(each);
  }

  void add_insert_here() {
    const auto last = session_.documents.last_samples();
    if (!last || is_inside_word()) return;
    const std::vector<std::string> values = Preview(*last).samples.values;
    const std::string from = values.empty()
                                 ? "the last selection"
                                 : excerpt(values[0]) + (values.size() > 1 ? " and the rest" : "");
    add("Insert regex here, for " + protocol::printable(from), commands::insert_here);
  }

  void add_repeat() {
    const auto edited = document_.history.last_line();
    if (is_asked() && edited && ranges_[0].start.line <= *edited &&
        *edited <= ranges_.back().end.line)
      add("Repeat this edit…", session_.client.repeat_command);
  }

  void add_find() {
    if (document_.lights.marks.empty()) add("Find similar values", session_.client.find_command);
  }

  void add_formats() { add("List formats and odd lines", session_.client.formats_command); }

  void add_formats_of_file(const Question& question) {
    const std::size_t lines = document_.text.position_of(document_.text.size()).line;
    if (question.syntax.notation == nullptr && lines >= fewest_lines_to_audit) add_formats();
  }

  void add_choose() { add("Choose a regex…", session_.client.choose_command); }

  /// The alternatives that the hover shows.
  void add_swaps(const Proposal& proposal) {
    const Answer& answer = *proposal.answer;
    if (!document_.negatives->empty() && answer.negatives != document_.negatives) return;
    std::vector<const Choice*> choices = telling_alternatives(proposal);
    choices.insert(choices.begin(), &answer.choices.front());
    for (const Choice* choice : choices) {
      if (!proposal.target.holds(*choice))
        add_edit(swap_title(*choice, answer.choices.front()), proposal.target.edit_for(*choice));
    }
  }

  void add_edit(const std::string& title, const protocol::TextEdit& edit) {
    actions_.push_back(listed(title, commands::apply, apply_arguments(uri_, document_, edit)));
  }

  void add(const std::string& title, std::string_view command, const Json& more = Json::object()) {
    actions_.push_back(action(title, command, more));
  }

  [[nodiscard]] Json action(const std::string& title, std::string_view command,
                            const Json& more = Json::object()) const {
    Json arguments = selection_arguments(uri_, document_, ranges_);
    arguments[0].update(more);
    return listed(title, command, std::move(arguments));
  }

  [[nodiscard]] Json listed(const std::string& title, std::string_view command,
                            Json arguments) const {
    Json bare = {{"title", title}, {"command", command}, {"arguments", std::move(arguments)}};
    if (!session_.client.takes_action_literals) return bare;
    return {{"title", title}, {"kind", action_kind}, {"command", std::move(bare)}};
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
