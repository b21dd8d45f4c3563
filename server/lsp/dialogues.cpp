#include "server/lsp/dialogues.h"

#include <array>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/lsp/commands.h"
#include "server/lsp/interaction.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::Field;
using protocol::Json;
using protocol::Range;
using protocol::Reply;
using protocol::TextEdit;

/// Editors are slow to draw more diagnostics, and nobody steps through them.
constexpr std::size_t most_lights = 1000;

TextEdit text_edit_in(const Field& edit) {
  return {edit["range"].range(), std::string(edit["newText"].string())};
}

std::string string_in(const Field& field) { return std::string(field.string_or("")); }

std::string notes_in(const Field& result) {
  const std::vector<std::string_view> notes = result["notes"].strings();
  return joined({notes.begin(), notes.end()});
}

std::string limit_note(std::size_t count) {
  return count > most_lights ? "only the first " + with_commas(most_lights) + " are lit up" : "";
}

/// It is about one revision of one document, and is copied into each later step.
class Dialogue {
 public:
  Dialogue(Session& session, const Field& arguments, Reply reply)
      : session_(session),
        source_(arguments.json()),
        reply_(std::move(reply)),
        uri_(arguments["uri"].string()),
        revision_(arguments["revision"].integer()) {}

  /// The arguments hold the request's action, and the marks so far.
  void find() const {
    request("inferex/find", {}, [*this](const Field& found) {
      if (found["edit"]) {
        send_edits(session_, uri_, std::array{text_edit_in(found["edit"])}, Cursor::follows);
        return tell(notes_in(found));
      }
      const std::string summary = joined({string_in(found["label"]), string_in(found["summary"])});
      const Json& numbers = found["values"].json();
      Lights lights{.marks = found["marks"].ranges()};
      for (const Field& unmark : found["unmarks"].items()) lights.unmarks.push_back(unmark.range());
      for (std::size_t i = 0; i < numbers.size() && lights.places.size() < most_lights; i += 3) {
        lights.places.push_back(
            {{{numbers[i], numbers[i + 1]}, {numbers[i], numbers[i + 2]}}, "a similar value"});
      }
      light_up(session_, uri_, std::move(lights));
      tell(joined({summary, limit_note(numbers.size() / 3),
                   "the code actions insert the regex, or correct it"}));
    });
  }

  void repeat() const {
    request("inferex/repeat", {}, [*this](const Field& repetition) {
      if (repetition["refusal"]) throw InputError(string_in(repetition["refusal"]));
      Lights preview;
      for (const Field& change : repetition["changes"].items()) {
        preview.places.push_back(
            {whole_line(change["line"].json()), "becomes " + string_in(change["after"])});
      }
      light_up(session_, uri_, std::move(preview));
      const auto apply = [*this, repetition] {
        require_unchanged();
        std::vector<TextEdit> edits;
        for (const Field& edit : repetition["edits"].items()) edits.push_back(text_edit_in(edit));
        send_edits(session_, uri_, edits, Cursor::stays);
      };
      const auto cancel = [*this] { put_out_lights(session_, uri_); };
      const std::string label = string_in(repetition["candidates"].items().at(0)["label"]);
      ask_user(session_, uri_,
               joined({string_in(repetition["summary"]) + "?", notes_in(repetition)}),
               {{"Apply " + label, apply}, {"Cancel", cancel}}, cancel);
    });
  }

  void formats() const {
    request("inferex/formats", {}, [*this](const Field& audit) {
      std::vector<Option> options;
      const std::vector<Field> odd = audit["odd"].items();
      Lights odd_lines{.are_faults = true};
      for (const Field& entry : std::span(odd).first(std::min(odd.size(), most_lights))) {
        odd_lines.places.push_back(
            {whole_line(entry["line"].json()), "fits no format: " + string_in(entry["label"])});
      }
      light_up(session_, uri_, std::move(odd_lines));
      if (!odd.empty()) options.push_back({"Keep " + counted(odd.size(), "odd line") + " lit up"});
      for (const Field& format : audit["formats"].items()) {
        options.push_back(
            {string_in(format["label"]) + "  " + protocol::printable(format["literal"].string()),
             [*this, format] { light_format(format); }});
      }
      const std::string summary = joined({string_in(audit["summary"]), limit_note(odd.size())});
      if (options.empty()) return tell(summary);
      ask_user(session_, uri_, summary, std::move(options));
    });
  }

  void refine(const Json& answer) const {
    request("inferex/refine", {{"answer", answer}}, [*this](const Field& step) {
      if (!step["edit"]) return ask_to_refine(step);
      // The next step is about the text with this edit, which the editor has yet to send.
      session_.documents.with_text(uri_).after_change = [*this, step] {
        Dialogue next = *this;
        next.revision_ = session_.documents.with_text(uri_).revision;
        next.ask_to_refine(step);
      };
      send_edits(session_, uri_, std::array{text_edit_in(step["edit"])}, Cursor::follows);
    });
  }

  void convert(const Json& language) const {
    request("inferex/convert", {{"literal", language}}, [*this](const Field& result) {
      std::vector<Option> languages;
      std::vector<std::string> phrases{string_in(result["message"])};
      for (const Field& choice : result["choices"].items()) {
        if (const Field name = choice["language"]) {
          languages.push_back({string_in(name), [*this, name] { convert(name.json()); }});
        } else {
          phrases.push_back(joined({string_in(choice["literal"]), string_in(choice["detail"])}));
        }
      }
      if (languages.empty()) return tell(joined(phrases));
      ask_user(session_, uri_, "convert the regex for which language?", std::move(languages));
    });
  }

 private:
  void require_unchanged() const {
    if (session_.documents.find(uri_, revision_) == nullptr) throw InputError(changed_meanwhile);
  }

  void request(std::string_view method, const Json& more,
               const std::function<void(const Field&)>& show) const {
    require_unchanged();
    Json params = source_;
    if (more.is_object()) params.update(more);
    session_.connection.request_locally(
        method, params, [*this, show](const Field& result, bool failed) {
          reply_.send_null();
          if (!failed) {
            take_option(session_, {.take = [&] {
                          require_unchanged();
                          show(result);
                        }});
          } else if (result["code"].json() != Json(protocol::ErrorCode::cancelled)) {
            session_.show_message(Severity::warning, result["message"].string());
          }
        });
  }

  void tell(const std::string& message) const {
    if (!message.empty()) session_.show_message(Severity::info, message);
  }

  [[nodiscard]] Range whole_line(std::size_t number) const {
    const protocol::Text& text = session_.documents.with_text(uri_).text;
    return text.range_of(text.line_at(text.span_of({{number, 0}, {number, 0}}).begin));
  }

  void light_format(const Field& format) const {
    require_unchanged();
    const Json& lines = format["lines"].json();
    Lights lights;
    for (std::size_t i = 0; i < std::min(lines.size(), most_lights); ++i)
      lights.places.push_back({whole_line(lines[i]), "has this format"});
    light_up(session_, uri_, std::move(lights));
    tell(joined({string_in(format["literal"]), limit_note(lines.size())}));
  }

  void ask_to_refine(const Field& step) const {
    if (!step["question"]) return tell(string_in(step["message"]));
    Dialogue next = *this;
    next.source_["ranges"] = Json::array({step["range"].json()});
    const std::string text = string_in(step["question"]["text"]);
    const auto answer = [&](const std::string& title, bool matches) -> Option {
      return {title + protocol::printable(excerpt(text)),
              [next, text, matches] { next.refine({{"text", text}, {"matches", matches}}); }};
    };
    ask_user(session_, uri_, string_in(step["question"]["prompt"]),
             {answer("Yes, match ", true), answer("No, reject ", false), {"Finish"}});
  }

  Session& session_;
  Json source_;
  Reply reply_;
  std::string uri_;
  std::int64_t revision_;
};

}  // namespace

bool start_dialogue(Session& session, std::string_view command, const Field& arguments,
                    const Reply& reply) {
  const Dialogue dialogue(session, arguments, reply);
  if (command == commands::find) {
    dialogue.find();
  } else if (command == commands::repeat) {
    dialogue.repeat();
  } else if (command == commands::formats) {
    dialogue.formats();
  } else if (command == commands::refine) {
    dialogue.refine(nullptr);
  } else if (command == commands::convert) {
    dialogue.convert(nullptr);
  } else {
    return false;
  }
  return true;
}

}  // namespace inferex::server
