#include "engine/extract/sample.h"

#include <algorithm>
#include <set>

#include "engine/text/cancellation.h"

namespace inferex::extraction {
namespace {

// With these, a request takes a few milliseconds however long the document is.
constexpr std::size_t sampled_lines = 256;
constexpr std::size_t sampled_bytes = 32'000;
/// How much of a long document is searched for more lines like the marked one.
constexpr std::size_t searched_bytes = 4'000'000;
/// Enough of a line on each side of a mark to hold its key.
constexpr std::size_t key_reach = 40;

class LinePicker {
 public:
  explicit LinePicker(std::span<const std::string_view> document) : document_(document) {}

  void insist(std::size_t line) { lines_.insert(line); }

  /// Makes room for that many more quarters of the budget.
  void allow(std::size_t quarters) { quarters_ += quarters; }
  [[nodiscard]] bool has_room() const {
    return added_ < sampled_lines * quarters_ / 4 && bytes_ < sampled_bytes * quarters_ / 4;
  }

  void offer(std::size_t line) {
    if (line >= document_.size() || !has_room() || document_[line].size() > sampled_bytes / 2)
      return;
    if (!lines_.insert(line).second) return;
    ++added_;
    bytes_ += document_[line].size();
  }

  [[nodiscard]] std::vector<std::size_t> lines() const { return {lines_.begin(), lines_.end()}; }

 private:
  std::span<const std::string_view> document_;
  std::set<std::size_t> lines_;
  std::size_t quarters_ = 0;
  std::size_t added_ = 0;
  std::size_t bytes_ = 0;
};

/// The word nearest to the mark that has no digit, on its left if there is one.
std::string_view key_of(std::string_view line, const Place& mark) {
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  const std::string_view left =
      line.substr(0, mark.start).substr(std::max(mark.start, key_reach) - key_reach);
  const auto last = std::find_if(left.rbegin(), left.rend(), is_letter);
  if (last != left.rend())
    return {std::find_if_not(last, left.rend(), is_letter).base(), last.base()};
  const std::string_view right = line.substr(mark.end, key_reach);
  const auto first = std::ranges::find_if(right, is_letter);
  return {first, std::find_if_not(first, right.end(), is_letter)};
}

/// A quarter each for the lines around the marks and those with the same key, and the rest evenly.
std::vector<std::size_t> pick_lines(std::span<const std::string_view> document,
                                    std::span<const Place> marks, std::span<const Place> unmarks) {
  LinePicker picker(document);
  for (const auto places : {marks, unmarks}) {
    for (const Place& place : places) picker.insist(place.line);
  }
  picker.allow(1);
  picker.offer(0);
  for (std::size_t distance = 1; distance < sampled_lines && picker.has_room(); ++distance) {
    for (const Place& mark : {marks.front(), marks.back()}) {
      picker.offer(mark.line + distance);
      picker.offer(mark.line - distance);
    }
  }
  picker.allow(1);
  const std::string_view key = key_of(document[marks[0].line], marks[0]);
  for (std::size_t i = 0, searched = 0;
       i < document.size() && searched < searched_bytes && picker.has_room(); ++i) {
    const std::size_t line = (marks[0].line + i) % document.size();
    searched += document[line].size() + 1;
    if (document[line].find(key) != std::string_view::npos) picker.offer(line);
  }
  picker.allow(2);
  // Steps of the golden ratio spread any number of lines evenly, and follow no period of the file.
  constexpr double golden = 0.6180339887498949;
  const bool is_short = document.size() <= sampled_lines;
  for (std::size_t i = 0; i < sampled_lines; ++i) {
    const double turns = static_cast<double>(i) * golden;
    const double share = turns - static_cast<double>(static_cast<std::size_t>(turns));
    picker.offer(is_short ? i
                          : static_cast<std::size_t>(share * static_cast<double>(document.size())));
  }
  CancellationScope::poll();
  return picker.lines();
}

std::vector<std::string_view> texts_of(std::span<const std::string_view> document,
                                       std::span<const std::size_t> numbers) {
  std::vector<std::string_view> texts;
  for (const std::size_t number : numbers) texts.push_back(document[number]);
  return texts;
}

Place as_place(Span span) { return {0, span.start, span.end}; }

}  // namespace

Sample::Sample(std::span<const std::string_view> document, std::span<const Place> marked,
               std::span<const Place> unmarked)
    : numbers(pick_lines(document, marked, unmarked)),
      texts(texts_of(document, numbers)),
      forward(texts),
      backward(forward.mirrored()) {
  Offset start = 1;
  for (const std::string_view text : texts) {
    lines.push_back({start, start + static_cast<Offset>(text.size())});
    start = lines.back().end + 1;
  }
  for (const Place& place : marked) marks.push_back(span_of(place));
  for (const Place& place : unmarked) unmarks.push_back(span_of(place));
  for (const Kinds each : forward.kinds) kinds |= each;
}

std::size_t Sample::line_of(Offset at) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(lines, at, {}, &Span::end) -
                                  lines.begin());
}

Span Sample::span_of(const Place& place) const {
  const auto index = std::ranges::lower_bound(numbers, place.line) - numbers.begin();
  const Offset start = lines[static_cast<std::size_t>(index)].start;
  return {start + static_cast<Offset>(place.start), start + static_cast<Offset>(place.end)};
}

bool Sample::is_struck(Span value) const {
  return std::ranges::any_of(unmarks, [&](Span unmark) {
    const auto overlaps = [&](Span other) { return as_place(unmark).overlaps(as_place(other)); };
    return overlaps(value) && (unmark == value || std::ranges::none_of(marks, overlaps));
  });
}

bool strikes(const Place& unmark, const Place& value, std::span<const Place> marks) {
  const auto overlaps = [&](const Place& other) { return unmark.overlaps(other); };
  return overlaps(value) && (unmark == value || std::ranges::none_of(marks, overlaps));
}

}  // namespace inferex::extraction
