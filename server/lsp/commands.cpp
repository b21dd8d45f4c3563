#include "server/lsp/commands.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "server/lsp/dialogues.h"
#include "server/lsp/interaction.h"
#include "server/lsp/negatives.h"
#include "server/lsp/presentation.h"
#include "server/lsp/propose.h"
#include "server/lsp/repairs.h"
#include "server/lsp/session.h"
#include "server/lsp/typed_regex.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Reply;
using protocol::TextEdit;

/// One run of a command. It is copied into each later step, and every step looks the document up
/// again. Editors hide or garble a command's error, so a failure is shown as a message instead.
class Execution {
 public:
  Execution(Session& session, Field params, Field arguments, Reply reply)
      : session_(session),
        params_(std::move(params)),
        arguments_(std::move(arguments)),
        reply_(std::move(reply)),
        uri_(arguments_["uri"].string()),
        revision_(arguments_["revision"].integer()) {}

  void run(std::string_view command) const {
    attempt([&] {
      if (command == commands::apply) return apply();
      if (command == commands::clear)
        return end_with(Severity::info, clear_negatives(document()).message);
      if (command == commands::mark) return mark();
      if (command == commands::repair) return repair();
      if (command == commands::choose) return choose();
      if (command == commands::test) return test();
      if (command == commands::answer) return answer();
      if (command == commands::put_out) return put_out();
      if (!start_dialogue(session_, command, arguments_, reply_)) insert(command);
    });
  }

 private:
  template <class Step>
  void attempt(Step step) const {
    try {
      step();
    } catch (const InputError& error) {
      end_with(Severity::warning, error.what());
    }
  }

  void end_with(Severity severity, const std::string& message) const {
    session_.show_message(severity, message);
    reply_.send_null();
  }

  [[nodiscard]] Document& document() const {
    if (session_.documents.find(uri_, revision_) == nullptr) throw InputError(changed_meanwhile);
    return session_.documents.with_text(uri_);
  }

  [[nodiscard]] Question question() const {
    const Document& current = document();
    return current.question(arguments_["ranges"].ranges(),
                            session_.settings.style_for(current.language_id));
  }

  void start(Jobs::Work work) const {
    session_.jobs.start(params_, reply_, std::move(work), [*this](const std::string& message) {
      end_with(Severity::warning, message);
    });
  }

  void infer_then(Question question, void (Execution::*then)(const Shown&) const) const {
    start([*this, question = std::move(question), then](const std::stop_token& stop) -> Jobs::Task {
      Shown shown{propose(question, stop), question.ranges, question.style};
      const Answer& answer = *shown.proposal.answer;
      if (answer.choices.empty()) throw InputError(answer.notes.at(0));
      if (!shown.proposal.target.refusal.empty()) throw InputError(refusal_of(shown.proposal));
      return [*this, then, shown = std::move(shown)] { (this->*then)(shown); };
    });
  }

  void insert(std::string_view command) const {
    Question asked = question();
    asked.style.named_groups = command == commands::insert_named;
    asked.style.exactly = command == commands::insert_exactly;
    if (command == commands::replace) asked.purpose = Purpose::replace;
    if (command == commands::insert_undescribed) asked.leading = LeadingComment::is_sample;
    if (command == commands::insert_here) {
      asked.purpose = Purpose::here;
      asked.samples_from = session_.documents.last_samples();
    }
    infer_then(std::move(asked), &Execution::insert_best);
  }

  void insert_best(const Shown& shown) const { insert_choice(shown.proposal, 0); }

  void insert_choice(const Proposal& proposal, std::size_t index) const {
    const Answer& answer = *proposal.answer;
    document().last_answer = LastAnswer(proposal.answer);
    send_edit(proposal.target.edit_for(answer.choices.at(index)), Cursor::follows);
    const std::string notes = joined(index == 0 ? notes_on_first(answer.notes) : answer.notes);
    if (!notes.empty()) session_.show_message(Severity::info, notes);
    reply_.send_null();
  }

  void choose() const {
    Question asked = question();
    asked.survey = true;
    infer_then(std::move(asked), &Execution::offer_choices);
  }

  void offer_choices(const Shown& shown) const {
    const Answer& answer = *shown.proposal.answer;
    std::vector<Option> options;
    for (const Choice& choice : answer.choices) {
      const std::size_t index = options.size();
      options.push_back(
          {std::to_string(index + 1) + ". " + label_of(choice) + "  " + detail_of(choice, answer),
           [*this, shown, index] { insert_choice(shown.proposal, index); }});
    }
    reply_.send_null();
    ask_user(session_, uri_, "choose a regex for " + summary_of(*answer.samples),
             std::move(options));
  }

  void answer() const {
    const std::vector<Option> options = std::exchange(document().prompt, {}).options;
    const auto index = static_cast<std::size_t>(arguments_["option"].integer());
    if (index >= options.size()) throw InputError("that question is no longer open");
    take_option(session_, options[index]);
    reply_.send_null();
  }

  void put_out() const {
    put_out_lights(session_, uri_);
    reply_.send_null();
  }

  void apply() const {
    const TextEdit edit{arguments_["range"].range(), std::string(arguments_["newText"].string())};
    Document& current = document();
    // A repair has a message, and rules out what was offered before it.
    if (current.shown) current.last_answer = LastAnswer(current.shown->proposal.answer);
    if (arguments_["message"]) current.last_answer = {};
    send_edit(edit, Cursor::follows);
    if (const Field message = arguments_["message"])
      session_.show_message(Severity::info, message.string());
    reply_.send_null();
  }

  /// The regex may be in another document, so the edit is a command of its own.
  void repair() const {
    (void)document();
    start([*this, pairing = Pairing(session_, arguments_),
           must_match =
               arguments_["matches"].boolean()](const std::stop_token& stop) -> Jobs::Task {
      const Repairs repairs = repairs_for(pairing, must_match, 1, stop);
      if (repairs.choices.empty()) throw InputError(repairs.message);
      const Field edit(
          std::make_shared<const Json>(apply_arguments(repairs, repairs.choices[0])[0]), "edit");
      return [*this, edit] { Execution(session_, params_, edit, reply_).run(commands::apply); };
    });
  }

  void mark() const {
    start(marking(session_, uri_, question(), [*this](const Marked& marked) {
      if (marked.edit) send_edit(*marked.edit, Cursor::stays);
      end_with(Severity::info, marked.message);
    }));
  }

  void test() const {
    (void)document();
    start([*this,
           pairing = Pairing(session_, arguments_)](const std::stop_token& stop) -> Jobs::Task {
      return [*this, message = test_message(pairing, stop)] { end_with(Severity::info, message); };
    });
  }

  void send_edit(const TextEdit& edit, Cursor cursor) const {
    (void)document();
    send_edits(session_, uri_, {&edit, 1}, cursor);
  }

  Session& session_;
  Field params_;
  Field arguments_;
  Reply reply_;
  std::string uri_;
  std::int64_t revision_;
};

void execute(Session& session, const Field& params, const Reply& reply) {
  const std::string_view command = params["command"].string();
  if (std::find(commands::all.begin(), commands::all.end(), command) == commands::all.end()) {
    params["command"].reject("one of the server's commands");
  }
  const std::vector<Field> arguments = params["arguments"].items();
  if (arguments.size() != 1) params["arguments"].reject("those that the server gave");
  Execution(session, params, arguments[0], reply).run(command);
}

Json arguments_for(std::string_view uri, const Document& document, Json argument) {
  argument["uri"] = uri;
  argument["revision"] = document.revision;
  return Json::array({std::move(argument)});
}

}  // namespace

Json selection_arguments(std::string_view uri, const Document& document,
                         std::span<const protocol::Range> ranges) {
  Json argument;
  for (const protocol::Range& range : ranges) argument["ranges"].push_back(range);
  argument["range"] = ranges.front();
  return arguments_for(uri, document, std::move(argument));
}

Json apply_arguments(std::string_view uri, const Document& document, const TextEdit& edit) {
  return arguments_for(uri, document, edit);
}

std::string command_link(std::string_view command, const Json& arguments) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string link = "command:" + std::string(command) + "?";
  for (const unsigned char c : arguments.dump()) {
    if (c == '%') {
      link += "%5Cu0025";  // As a JSON escape, since VS Code decodes the query twice.
    } else if (std::isalnum(c) != 0) {
      link += static_cast<char>(c);
    } else {
      link += {'%', hex[c >> 4], hex[c & 0xF]};
    }
  }
  return link;
}

void add_commands(Session& session) {
  session.on_request("workspace/executeCommand", std::bind_front(execute, std::ref(session)));
}

}  // namespace inferex::server
