#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/connection.h"
#include "protocol/text.h"
#include "server/lsp/edit_history.h"
#include "server/lsp/last_answer.h"
#include "server/lsp/question.h"

namespace inferex::server {

struct Change {
  /// Unset for the whole text.
  std::optional<protocol::Range> range;
  std::string_view text;
};

/// A hover request names only a position, so the selection is taken from the last request for code
/// actions.
struct KnownSelection {
  std::vector<protocol::Range> ranges;
  /// Where the cursor is, if the selection takes its last line break too.
  std::optional<protocol::Position> cursor_below;
  /// The user opened the actions on it, so it counts whatever it looks like.
  bool was_asked_about = false;
};

/// The last proposal that was shown, with what it depends on besides the text.
struct Shown {
  Proposal proposal;
  std::vector<protocol::Range> ranges;
  Style style;
};

/// An answer that the user can give.
struct Option {
  std::string title;
  /// May be empty, or throw InputError.
  std::function<void()> take;
};

/// A question that the editor could not ask.
struct PendingPrompt {
  std::vector<Option> options;
  /// The code actions list them only once, so that closing that list dismisses the question.
  bool was_listed = false;
};

/// The places that are lit up in an editor with no plugin.
struct Lights {
  struct Place {
    protocol::Range range;
    std::string message;
  };

  std::vector<Place> places;
  bool are_faults = false;
  /// What they were found from, if they are similar values.
  std::vector<protocol::Range> marks;
  std::vector<protocol::Range> unmarks;
};

/// The last hover that needed inference.
struct PendingHover {
  std::vector<protocol::Range> ranges;
  protocol::Reply reply;
};

struct Document {
  protocol::Text text;
  std::string language_id;
  /// The client's number; unset if the document is not synced.
  std::optional<std::int64_t> version;
  /// Unlike a version, never used twice, even after reopening.
  std::int64_t revision = 0;
  /// Why the text is not held, if it is not.
  std::string refusal;
  bool lines_end_in_cr = false;

  Negatives negatives = std::make_shared<const std::vector<std::string>>();
  LastAnswer last_answer;
  EditHistory history;
  KnownSelection selection;
  std::optional<Shown> shown;
  std::optional<PendingHover> hover;
  PendingPrompt prompt;
  Lights lights;
  /// Runs once, when the editor has sent the next edit.
  std::function<void()> after_change;

  [[nodiscard]] bool has_text() const { return version && refusal.empty(); }
  [[nodiscard]] Question question(std::vector<protocol::Range> ranges, const Style& style) const;
  /// What was shown for these ranges, unless it is out of date.
  [[nodiscard]] const Shown* shown_for(const std::vector<protocol::Range>& ranges,
                                       const Style& style) const;
};

class Documents {
 public:
  void set_encoding(protocol::Encoding encoding) { encoding_ = encoding; }
  [[nodiscard]] protocol::Encoding encoding() const { return encoding_; }

  void open(std::string_view uri, std::string_view language_id, std::int64_t version,
            std::string_view text);
  void change(std::string_view uri, std::int64_t version, std::span<const Change> changes);
  void close(std::string_view uri);
  /// For when an edit was lost: the text is dropped until the client sends all of it again.
  void refuse(std::string_view uri, const std::string& reason);

  /// By URI.
  [[nodiscard]] const std::map<std::string, Document, std::less<>>& all() const {
    return documents_;
  }
  [[nodiscard]] Document* find(std::string_view uri);
  /// Null if the document has changed or closed since.
  [[nodiscard]] Document* find(std::string_view uri, std::int64_t revision);
  /// Throws InputError unless the text is held.
  [[nodiscard]] Document& with_text(std::string_view uri);
  /// Makes an entry without text if there is none, which holds negatives and the last answer.
  [[nodiscard]] Document& memory_of(std::string_view uri);

  /// Keeps the question's selection for "Insert regex here", even past the closing of its document.
  void remember_samples(std::string_view uri, Question question);
  /// Null if none were selected yet.
  [[nodiscard]] std::shared_ptr<const Question> last_samples();

  /// Throws LimitError.
  [[nodiscard]] protocol::Text make_text(std::string_view utf8, std::size_t first_line = 0) const;

 private:
  void apply(Document& document, const Change& change, bool is_first) const;
  [[nodiscard]] protocol::Text selected_lines_of(const Question& question) const;
  void touch(Document& document);
  void keep_unsynced(std::string_view uri);

  protocol::Encoding encoding_ = protocol::Encoding::utf16;
  std::map<std::string, Document, std::less<>> documents_;
  /// Least recently used first.
  std::deque<std::string> unsynced_;
  std::int64_t last_revision_ = 0;
  std::string last_samples_uri_;
  std::optional<Question> last_samples_;
};

}  // namespace inferex::server
