#include "protocol/text.h"

#include <algorithm>

#include "protocol/message.h"

namespace inferex::protocol {
namespace {

std::size_t count_breaks(std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    ++count;
  }
  return count;
}

template <class T>
void replace_items(std::vector<T>& items, std::size_t first, std::size_t last,
                   const std::vector<T>& replacement) {
  const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
  if (replacement.size() == last - first) {
    std::copy(replacement.begin(), replacement.end(), begin);
    return;
  }
  const auto at = items.erase(begin, begin + static_cast<std::ptrdiff_t>(last - first));
  items.insert(at, replacement.begin(), replacement.end());
}

}  // namespace

Text::Text(std::string_view utf8, const Options& options) : options_(options), starts_(1) {
  replace_chunks(0, 0, utf8);
}

void Text::replace(const Range& range, std::string_view utf8) {
  const Place start = locate(range.start);
  const Place end = locate(range.end);
  Span span{start.offset, end.offset};
  std::string replacement = std::string(start.units_inside, substitute).append(utf8);
  if (end.units_inside > 0) {
    span.end = end_of_character(end.offset);
    const std::size_t width = count_units(slice({end.offset, span.end}), options_.encoding);
    replacement.append(width - end.units_inside, substitute);
  }
  splice(span, replacement);
}

std::string Text::slice(Span span) const {
  std::string text;
  text.reserve(span.size());
  for (std::size_t i = chunk_at(&Extent::bytes, span.begin); text.size() < span.size(); ++i) {
    text.append(*chunks_.at(i), span.begin + text.size() - starts_[i].bytes,
                span.size() - text.size());
  }
  return text;
}

Span Text::span_of(const Range& range) const {
  const std::size_t begin = locate(range.start).offset;
  if (range.empty()) return {begin, begin};
  const Place end = locate(range.end);
  return {begin, end.units_inside > 0 ? end_of_character(end.offset) : end.offset};
}

Position Text::position_of(std::size_t offset) const {
  const std::size_t line = breaks_before(offset);
  return {options_.first_line + line, units_before(offset) - units_before(line_start(line))};
}

Range Text::range_of(Span span) const { return {position_of(span.begin), position_of(span.end)}; }

Span Text::line_at(std::size_t offset) const { return line_numbered(breaks_before(offset)); }

Text::Place Text::locate(Position position) const {
  if (position.line < options_.first_line) return {};
  const std::size_t number = position.line - options_.first_line;
  if (number > starts_.back().breaks) return {size()};
  const Span line = line_numbered(number);
  // No encoding has more units than bytes.
  if (position.character >= line.size()) return {line.end};
  if (position.character == 0) return {line.begin};

  const std::size_t units = units_before(line.begin) + position.character;
  const std::size_t i = chunk_at(&Extent::units, units);
  const std::size_t wanted = units - starts_[i].units;
  const Prefix prefix = prefix_within(*chunks_[i], wanted, options_.encoding);
  const std::size_t offset = starts_[i].bytes + prefix.bytes;
  return offset < line.end ? Place{offset, wanted - prefix.units} : Place{line.end};
}

Span Text::line_numbered(std::size_t line) const {
  const std::size_t begin = line_start(line);
  if (line == starts_.back().breaks) return {begin, size()};
  const std::size_t end = line_start(line + 1) - 1;
  return {begin, end > begin && byte_at(end - 1) == '\r' ? end - 1 : end};
}

std::size_t Text::line_start(std::size_t line) const {
  if (line == 0) return 0;
  const std::size_t i = chunk_at(&Extent::breaks, line - 1);
  const std::string_view chunk = *chunks_[i];
  std::size_t offset = 0;
  for (std::size_t seen = starts_[i].breaks; seen < line; ++seen) {
    offset = chunk.find('\n', offset) + 1;
  }
  return starts_[i].bytes + offset;
}

std::size_t Text::end_of_character(std::size_t offset) const {
  do {
    ++offset;
  } while (offset < size() && is_continuation(byte_at(offset)));
  return offset;
}

char Text::byte_at(std::size_t offset) const {
  const std::size_t i = chunk_at(&Extent::bytes, offset);
  return (*chunks_[i])[offset - starts_[i].bytes];
}

std::size_t Text::breaks_before(std::size_t offset) const {
  const std::size_t i = chunk_at(&Extent::bytes, offset);
  const std::string_view chunk = *chunks_[i];
  return starts_[i].breaks + count_breaks(chunk.substr(0, offset - starts_[i].bytes));
}

std::size_t Text::units_before(std::size_t offset) const {
  const std::size_t i = chunk_at(&Extent::bytes, offset);
  const std::string_view chunk = *chunks_[i];
  const std::string_view before = chunk.substr(0, offset - starts_[i].bytes);
  const bool unit_per_byte = starts_[i + 1].units - starts_[i].units == chunk.size();
  return starts_[i].units +
         (unit_per_byte ? before.size() : count_units(before, options_.encoding));
}

std::size_t Text::chunk_at(std::size_t Extent::* measure, std::size_t value) const {
  const auto after =
      std::partition_point(starts_.begin() + 1, starts_.end() - 1,
                           [&](const Extent& start) { return start.*measure <= value; });
  return static_cast<std::size_t>(after - starts_.begin()) - 1;
}

void Text::splice(Span span, std::string_view utf8) {
  const std::size_t first = chunk_at(&Extent::bytes, span.begin);
  std::size_t last = chunk_at(&Extent::bytes, span.end) + 1;
  std::string text = slice({starts_[first].bytes, span.begin}).append(utf8);
  text += slice({span.end, starts_[last].bytes});
  // Deletions must not leave crumbs behind.
  if (text.size() < options_.chunk_bytes / 2 && last < chunks_.size()) text += *chunks_[last++];
  replace_chunks(first, last, text);
}

void Text::replace_chunks(std::size_t first, std::size_t last, std::string_view utf8) {
  std::vector<std::shared_ptr<const std::string>> chunks;
  std::vector<Extent> ends;
  Extent end = starts_[first];
  do {
    std::size_t size = utf8.size() < 2 * options_.chunk_bytes ? utf8.size() : options_.chunk_bytes;
    while (size < utf8.size() && is_continuation(utf8[size])) ++size;
    const std::string_view chunk = utf8.substr(0, size);
    utf8.remove_prefix(size);
    chunks.push_back(std::make_shared<const std::string>(chunk));
    end = {end.bytes + size, end.units + count_units(chunk, options_.encoding),
           end.breaks + count_breaks(chunk)};
    ends.push_back(end);
  } while (!utf8.empty());

  const Extent old_end = starts_[last];
  for (std::size_t i = last + 1; i < starts_.size(); ++i) {
    starts_[i].bytes += end.bytes - old_end.bytes;
    starts_[i].units += end.units - old_end.units;
    starts_[i].breaks += end.breaks - old_end.breaks;
  }
  replace_items(chunks_, first, last, chunks);
  replace_items(starts_, first + 1, last + 1, ends);
}

}  // namespace inferex::protocol
