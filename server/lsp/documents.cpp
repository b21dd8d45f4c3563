#include "server/lsp/documents.h"

#include <algorithm>
#include <new>

#include "engine/text/errors.h"
#include "server/limits.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Range;

constexpr std::size_t most_unsynced = 32;

void check_size(std::size_t bytes) {
  if (bytes <= limits::document_bytes) return;
  throw LimitError("the document is over the limit of " +
                   std::to_string(limits::document_bytes >> 20) + " MiB");
}

/// The selection moves with edits above it, and is forgotten if one touches it.
void follow_edit(KnownSelection& selection, const Range& edited, std::string_view text) {
  const auto all = [&](auto holds) {
    return std::all_of(selection.ranges.begin(), selection.ranges.end(), holds);
  };
  if (all([&](const Range& range) { return range.end <= edited.start; })) return;
  const bool whole_lines = edited.start.character == 0 && edited.end.character == 0 &&
                           (text.empty() || text.ends_with('\n'));
  if (!all([&](const Range& range) {
        return edited.end.line < range.start.line + (whole_lines ? 1 : 0);
      })) {
    selection = {};
    return;
  }
  const auto added = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
  const auto move = [&](protocol::Position& position) {
    position.line = position.line + added - (edited.end.line - edited.start.line);
  };
  for (Range& range : selection.ranges) {
    move(range.start);
    move(range.end);
  }
  if (selection.cursor_below) move(*selection.cursor_below);
}

}  // namespace

Question Document::question(std::vector<Range> ranges, const Style& style) const {
  return {text, language_id, syntax_of(language_id), negatives, last_answer, std::move(ranges),
          style};
}

const Shown* Document::shown_for(const std::vector<Range>& ranges, const Style& style) const {
  const bool fits = shown && shown->ranges == ranges && shown->style == style &&
                    shown->proposal.answer->negatives == negatives;
  return fits ? &*shown : nullptr;
}

void Documents::open(std::string_view uri, std::string_view language_id, std::int64_t version,
                     std::string_view text) {
  std::erase(unsynced_, uri);
  Document& document = documents_[std::string(uri)];
  document.language_id = language_id_for(language_id, uri);
  document.version = version;
  const Change whole{.text = text};
  change(uri, version, {&whole, 1});
}

void Documents::change(std::string_view uri, std::int64_t version,
                       std::span<const Change> changes) {
  Document* document = find(uri);
  if (document == nullptr || !document->version) return;
  document->version = version;
  touch(*document);
  try {
    for (const Change& change : changes) apply(*document, change, &change == changes.data());
    check_size(document->text.size());
  } catch (const LimitError& error) {
    refuse(uri, error.what());
  } catch (const std::bad_alloc&) {
    refuse(uri, "there is not enough memory for the document");
  }
}

void Documents::apply(Document& document, const Change& change, bool is_first) const {
  if (!change.range) document.lines_end_in_cr = line_break_of(change.text) == '\r';
  std::string_view text = change.text;
  std::string with_line_feeds;
  if (document.lines_end_in_cr && line_break_of(text) == '\r') {
    with_line_feeds = text;
    std::replace(with_line_feeds.begin(), with_line_feeds.end(), '\r', '\n');
    text = with_line_feeds;
  }
  if (!change.range) {
    document.text = make_text(text);
    document.refusal.clear();
    document.history.clear();
    document.selection = {};
  } else if (document.refusal.empty()) {
    document.history.record(document.text, *change.range, text, !is_first);
    document.text.replace(*change.range, text);
    follow_edit(document.selection, *change.range, text);
  }
}

void Documents::close(std::string_view uri) {
  Document* document = find(uri);
  if (document == nullptr) return;
  if (last_samples_ && last_samples_uri_ == uri) {
    last_samples_->negatives = document->negatives;
    last_samples_->last_answer = {};
    last_samples_->text = selected_lines_of(*last_samples_);
    last_samples_uri_.clear();
  }
  std::erase(unsynced_, uri);
  documents_.erase(documents_.find(uri));
}

void Documents::refuse(std::string_view uri, const std::string& reason) {
  Document& document = memory_of(uri);
  std::erase(unsynced_, uri);
  document.version = document.version.value_or(0);
  document.refusal = reason;
  document.text = {};
  document.selection = {};
  touch(document);
}

void Documents::touch(Document& document) {
  document.revision = ++last_revision_;
  document.shown.reset();
  document.prompt = {};
  if (document.hover && document.hover->reply.answered()) document.hover->reply.cancel();
  document.hover.reset();
}

Document* Documents::find(std::string_view uri) {
  const auto found = documents_.find(uri);
  return found == documents_.end() ? nullptr : &found->second;
}

Document* Documents::find(std::string_view uri, std::int64_t revision) {
  Document* document = find(uri);
  return document != nullptr && document->version && document->revision == revision ? document
                                                                                    : nullptr;
}

Document& Documents::with_text(std::string_view uri) {
  Document* document = find(uri);
  if (document == nullptr || !document->version) throw InputError("the document is not open");
  if (!document->refusal.empty()) throw InputError(document->refusal);
  return *document;
}

Document& Documents::memory_of(std::string_view uri) {
  Document& document = documents_[std::string(uri)];
  if (!document.version) keep_unsynced(uri);
  return document;
}

void Documents::keep_unsynced(std::string_view uri) {
  std::erase(unsynced_, uri);
  unsynced_.emplace_back(uri);
  if (unsynced_.size() > most_unsynced) {
    documents_.erase(unsynced_.front());
    unsynced_.pop_front();
  }
}

void Documents::remember_samples(std::string_view uri, Question question) {
  last_samples_uri_ = uri;
  last_samples_ = std::move(question);
}

std::shared_ptr<const Question> Documents::last_samples() {
  if (!last_samples_) return nullptr;
  if (const Document* source = find(last_samples_uri_))
    last_samples_->negatives = source->negatives;
  return std::make_shared<const Question>(*last_samples_);
}

protocol::Text Documents::selected_lines_of(const Question& question) const {
  const protocol::Text& text = question.text;
  Range all = question.ranges.at(0);
  for (const Range& range : question.ranges) {
    all = {std::min(all.start, range.start), std::max(all.end, range.end)};
  }
  const protocol::Span span = text.span_of({{all.start.line, 0}, {all.end.line + 1, 0}});
  return make_text(text.slice(span), text.position_of(span.begin).line);
}

protocol::Text Documents::make_text(std::string_view utf8, std::size_t first_line) const {
  check_size(utf8.size());
  return {utf8, {.encoding = encoding_, .first_line = first_line}};
}

}  // namespace inferex::server
