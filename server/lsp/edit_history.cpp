#include "server/lsp/edit_history.h"

#include <algorithm>
#include <map>

#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr std::size_t most_history_steps = 1'000;
/// Every keystroke copies the lines that it touches. Past this, the history starts again.
constexpr std::size_t most_step_bytes = 32'768;
/// Nobody changes more by hand before asking for help.
constexpr std::size_t most_edited_lines = 8;
constexpr std::size_t most_readings = 3;

std::vector<std::string> copied_lines(std::string text) {
  text += '\n';
  std::vector<std::string> lines;
  for (std::string_view rest = text; !rest.empty();) lines.emplace_back(take_line(rest));
  return lines;
}

bool changes_one_line(const EditHistory::Step& step) {
  return step.before.size() == 1 && step.after.size() == 1;
}

}  // namespace

void EditHistory::record(const protocol::Text& text, const protocol::Range& range,
                         std::string_view new_text, bool continues) {
  const protocol::Span span = text.span_of(range);
  const std::size_t begin = text.line_at(span.begin).begin;
  const std::size_t end = std::max(text.line_at(span.end).end, span.end);
  if (end - begin + new_text.size() > most_step_bytes) return clear();
  const std::string old = text.slice({begin, end});
  add({text.position_of(begin).line, copied_lines(old),
       copied_lines(std::string(old).replace(span.begin - begin, span.size(), new_text)),
       continues});
}

void EditHistory::add(Step step) {
  auto& [line, before, after, continues] = step;
  const auto [old_rest, new_rest] = std::ranges::mismatch(before, after);
  line += static_cast<std::size_t>(old_rest - before.begin());
  before.erase(before.begin(), old_rest);
  after.erase(after.begin(), new_rest);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before.pop_back();
    after.pop_back();
  }
  if (before.empty() && after.empty()) return;
  if (!steps_.empty() && !continues) {
    Step& last = steps_.back();
    if (!last.continues && last.line == line && changes_one_line(last) && changes_one_line(step))
      return void(last.after = std::move(after));
  }
  steps_.push_back(std::move(step));
  if (steps_.size() > most_history_steps) steps_.pop_front();
}

std::optional<std::size_t> EditHistory::last_line() const {
  if (steps_.empty() || steps_.back().before.size() != steps_.back().after.size())
    return std::nullopt;
  if (std::ranges::all_of(steps_.back().before, is_blank)) return std::nullopt;
  return steps_.back().line;
}

/// Where a line that the step wrote is now, unless it has since been split, joined or removed.
std::optional<std::size_t> EditHistory::present_line(std::size_t step, std::size_t line) const {
  while (++step < steps_.size()) {
    const Step& later = steps_[step];
    if (later.before.size() == later.after.size() || line < later.line) continue;
    if (line < later.line + later.before.size()) return std::nullopt;
    line = line + later.after.size() - later.before.size();
  }
  return line;
}

std::vector<std::vector<EditedLine>> EditHistory::readings(
    const std::vector<std::string_view>& lines) const {
  using Versions = std::map<std::size_t, std::string_view>;
  std::vector<std::vector<EditedLine>> all;
  // The lines that differ from what they were at the step that the walk has come back to.
  Versions differing;
  const auto add_reading = [&] {
    std::vector<EditedLine> reading;
    for (const auto& [line, before] : differing) {
      if (differing.size() <= most_edited_lines && !is_blank(before))
        reading.push_back({line, std::string(before)});
    }
    if (!reading.empty()) all.push_back(std::move(reading));
  };
  Versions keystroke;
  for (std::size_t index = steps_.size(); index-- > 0 && all.size() < most_readings;) {
    const Step& step = steps_[index];
    for (std::size_t i = 0; step.before.size() == step.after.size() && i < step.before.size();
         ++i) {
      if (step.before[i] == step.after[i]) continue;
      const auto line = present_line(index, step.line + i);
      if (line && *line < lines.size()) keystroke[*line] = step.before[i];
    }
    if (step.continues && index > 0) continue;
    const auto is_further = [&](const auto& entry) { return !differing.contains(entry.first); };
    if (std::ranges::any_of(keystroke, is_further)) add_reading();
    for (const auto& [line, before] : keystroke) {
      differing[line] = before;
      if (before == lines[line]) differing.erase(line);
    }
    keystroke.clear();
  }
  if (all.size() < most_readings) add_reading();
  return all;
}

}  // namespace inferex::server
