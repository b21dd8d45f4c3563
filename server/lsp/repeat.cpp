#include "server/lsp/repeat.h"

#include <algorithm>
#include <tuple>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// An editor is slow to apply more edits than this, so more are joined into one.
constexpr std::size_t most_separate_edits = 2'000;

std::vector<std::string_view> every_line_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

EditHistory history_between(std::string_view earlier, const std::vector<std::string_view>& lines) {
  const std::vector<std::string_view> old = every_line_of(earlier);
  EditHistory history;
  history.add({0, {old.begin(), old.end()}, {lines.begin(), lines.end()}});
  return history;
}

/// "line 3", "lines 3, 4 and 9"
std::string numbered(const std::vector<EditedLine>& edited) {
  std::string text = edited.size() == 1 ? "line " : "lines ";
  for (std::size_t i = 0; i < edited.size(); ++i) {
    text += i == 0 ? "" : i + 1 == edited.size() ? " and " : ", ";
    text += std::to_string(edited[i].line + 1);
  }
  return text;
}

}  // namespace

Repetition::Repetition(const RepeatQuestion& question)
    : question_(question), text_(question.text.str()), lines_(every_line_of(text_)) {
  const auto readings = question.earlier
                            ? history_between(*question.earlier, lines_).readings(lines_)
                            : question.history.readings(lines_);
  if (readings.empty()) {
    found_no_edit = true;
    refusal =
        "there is no edit to repeat. Change one or two lines by hand first; adding, splitting or "
        "deleting lines cannot be repeated";
    return;
  }
  for (auto reading = readings.rbegin(); reading != readings.rend(); ++reading) {
    const bool is_last = reading + 1 == readings.rend();
    try {
      if (try_reading(*reading, false)) {
        learn_from_kept(*reading);
        return;
      }
    } catch (const LimitError&) {
      if (is_last) throw;
      continue;
    }
    if (rewrites.empty() && !is_last && reading->size() > (reading + 1)->size()) {
      notes = {"No one replacement explains the edits of " + numbered(*reading) +
               ", so only the latest is repeated."};
    }
  }
  refusal = rewrites.empty()
                ? why_no_rewrite(request_)
                : "the edit of " + numbered(edited_) + ", from " + excerpt(pairs_.front().before) +
                      " to " + excerpt(pairs_.front().after) +
                      ", fits no other line. Edit a second line to show what varies";
}

/// A line that is left alone may narrow the regex, but must not turn it into another edit.
void Repetition::learn_from_kept(const std::vector<EditedLine>& reading) {
  if (question_.keep.empty()) return;
  const std::vector<ChangedLine> wider = changes_by(rewrites.front().rewrite);
  const auto by_line = [](const ChangedLine& a, const ChangedLine& b) {
    return std::tie(a.index, a.text) < std::tie(b.index, b.text);
  };
  if (try_reading(reading, true) &&
      std::ranges::includes(wider, changes_by(rewrites.front().rewrite), by_line)) {
    return;
  }
  try_reading(reading, false);
  notes.emplace_back(
      "No regex tells the lines that are left alone from the rest, so only applying the preview "
      "spares them.");
}

/// Whether it gives a rewrite that changes some line.
bool Repetition::try_reading(std::vector<EditedLine> reading, bool learns_from_kept) {
  edited_ = std::move(reading);
  pairs_.clear();
  for (const EditedLine& edited : edited_) pairs_.push_back({edited.before, lines_[edited.line]});
  for (const std::size_t index : question_.keep) {
    if (learns_from_kept && index < lines_.size()) pairs_.push_back({lines_[index], lines_[index]});
  }
  request_ = {.pairs = pairs_, .lines = lines_, .top = question_.top};
  narrow_to_selection();
  rewrites.clear();
  try {
    rewrites = rewrites_for(question_.tool, request_);
  } catch (const InputError&) {
    // The pairs contradict each other, which `why_no_rewrite` tells.
    return false;
  }
  if (rewrites.empty()) return false;
  choice = std::min(question_.choice, rewrites.size() - 1);
  changes = changes_by(rewrites[choice].rewrite);
  // The user may have left every line alone, or chosen a rewrite that changes none.
  return !changes.empty() || (choice > 0 && !changes_by(rewrites.front().rewrite).empty()) ||
         (!learns_from_kept && !question_.keep.empty());
}

void Repetition::narrow_to_selection() {
  first_ = 0;
  if (question_.ranges.size() != 1) return;
  const auto [start, end] = question_.ranges.front();
  const std::size_t stop = std::min(end.line + (end.character > 0 ? 1 : 0), lines_.size());
  const auto edited = std::ranges::count_if(
      edited_, [&](const EditedLine& each) { return each.line >= start.line && each.line < stop; });
  // A selection of the edited lines only points at them.
  if (start.line == end.line || start.line + static_cast<std::size_t>(edited) >= stop) return;
  first_ = start.line;
  request_.lines = request_.lines.subspan(first_, stop - first_);
}

std::vector<ChangedLine> Repetition::changes_by(const Rewrite& rewrite) const {
  std::vector<ChangedLine> all = changed_lines(rewrite.substitution, request_.lines);
  for (ChangedLine& change : all) change.index += first_;
  std::erase_if(all, [&](const ChangedLine& change) {
    return std::ranges::count(edited_, change.index, &EditedLine::line) > 0 ||
           std::ranges::count(question_.keep, change.index) > 0;
  });
  return all;
}

std::string Repetition::summary() const {
  const bool is_part = request_.lines.size() < lines_.size();
  return "Repeat the edit of " + numbered(edited_) + " on " +
         counted(changes.size(), is_part ? "selected line" : "other line");
}

protocol::TextEdit Repetition::edit_for(const ChangedLine& change) const {
  std::string_view old = lines_[change.index];
  std::string_view now = change.text;
  // Whole words read better in a preview, and no character is cut.
  auto shared = static_cast<std::size_t>(std::ranges::mismatch(old, now).in1 - old.begin());
  shared -= last_word(old.substr(0, shared)).size();
  old.remove_prefix(shared);
  now.remove_prefix(shared);
  shared = static_cast<std::size_t>(
      std::mismatch(old.rbegin(), old.rend(), now.rbegin(), now.rend()).first - old.rbegin());
  shared -= first_word(old.substr(old.size() - shared)).size();
  const std::size_t begin = offset_in(text_, old);
  return {question_.text.range_of({begin, begin + old.size() - shared}),
          std::string(now.substr(0, now.size() - shared))};
}

std::vector<protocol::TextEdit> Repetition::edits() const {
  std::vector<protocol::TextEdit> all;
  if (changes.size() <= most_separate_edits) {
    for (const ChangedLine& change : changes) all.push_back(edit_for(change));
    return all;
  }
  const std::size_t begin = offset_in(text_, lines_[changes.front().index]);
  std::size_t done = begin;
  std::string text;
  for (const ChangedLine& change : changes) {
    const std::size_t at = offset_in(text_, lines_[change.index]);
    text.append(text_, done, at - done).append(change.text);
    done = at + lines_[change.index].size();
  }
  all.push_back({question_.text.range_of({begin, done}), std::move(text)});
  return all;
}

std::optional<WrittenRewrite> Repetition::written_as(ReplaceTool tool) const {
  tool.crlf = contains(text_, "\r\n");
  if (auto written = written_for(tool, rewrites[choice].rewrite)) return written;
  RewriteRequest request = request_;
  for (WrittenRewrite& other : rewrites_for(tool, request)) {
    if (changes_by(other.rewrite) == changes) return std::move(other);
  }
  return std::nullopt;
}

}  // namespace inferex::server
