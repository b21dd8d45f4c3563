#include "server/lsp/finding.h"

#include <algorithm>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/extract_report.h"
#include "server/lsp/destination.h"
#include "server/strings.h"

namespace inferex::server {

Finding::Finding(const protocol::Text& text, protocol::Encoding encoding, const Marking& marking,
                 const std::stop_token& stop)
    : text_(text), encoding_(encoding), whole_(copy_of(text, {0, text.size()}, stop)) {
  std::string_view rest = whole_;
  while (!rest.empty()) lines_.push_back(take_line(rest));
  if (whole_.empty() || whole_.ends_with('\n')) lines_.push_back(rest);
  request_ = {
      .lines = lines_, .dialect = Dialect::pcre, .top = 1, .lists_values = true, .stop = stop};
  for (const protocol::Range& range : marking.marks)
    request_.marks.push_back(places_of(range).at(0));
  for (const protocol::Range& range : marking.unmarks)
    request_.unmarks.push_back(places_of(range).at(0));

  std::vector<Place> added;
  for (const protocol::Range& range : marking.added) {
    const std::vector<Place> places = places_of(range);
    for (const Place& place : places) {
      const Place value = selected(place);
      const bool is_in_blank_line =
          value.empty() && (places.size() > 1 || is_blank(lines_[place.line]));
      if (!is_in_blank_line) added.push_back(value);
    }
    if (added.size() > limits::marks)
      throw LimitError("select at most " + counted(limits::marks, "value"));
  }
  if (added.empty() && !marking.added.empty())
    throw InputError("select a value, or put the cursor on one");
  for (const Place& place : added) {
    const auto is_replaced = [&](const Place& earlier) { return earlier.overlaps(place); };
    std::erase_if(request_.marks, is_replaced);
    std::erase_if(request_.unmarks, is_replaced);
    request_.marks.push_back(place);
  }
  infer_values();
  if (marking.struck.empty()) return;
  strike(marking.struck);
  infer_values();
}

/// One for each line that it touches.
std::vector<Place> Finding::places_of(const protocol::Range& range) const {
  const protocol::Span span = without_final_break(text_, text_.span_of(range));
  std::vector<Place> places;
  for (std::size_t number = text_.position_of(span.begin).line; number < lines_.size(); ++number) {
    const std::size_t start = offset_in(whole_, lines_[number]);
    if (start > span.end && !places.empty()) break;
    const auto within = [&](std::size_t offset) {
      return std::clamp(offset, start, start + lines_[number].size()) - start;
    };
    places.push_back({number, within(span.begin), within(span.end)});
  }
  return places;
}

/// Spaces at the ends of a selection are a slip of the hand, and a bare cursor is its token.
Place Finding::selected(Place place) const {
  const std::string_view line = lines_[place.line];
  const std::string_view value = trim(line.substr(place.start, place.end - place.start));
  if (value.empty()) return token_at(line, {place.line, place.start, place.start});
  return {place.line, offset_in(line, value), offset_in(line, value) + value.size()};
}

/// Each value that a range touches is struck out as a whole.
void Finding::strike(const std::vector<protocol::Range>& ranges) {
  const std::size_t before = request_.unmarks.size();
  for (const protocol::Range& range : ranges) {
    for (const Place& place : places_of(range)) {
      for (const Place& value :
           std::ranges::equal_range(found_.values, place.line, {}, &Place::line)) {
        if (!value.overlaps(place) || request_.unmarks.size() > limits::marks) continue;
        request_.unmarks.push_back(value);
        std::erase(request_.marks, value);
      }
    }
  }
  if (request_.unmarks.size() == before)
    throw InputError("no value is lit up there, so there is nothing to strike out");
  if (request_.marks.empty())
    throw InputError("that would leave no marked value; add a right one first");
}

void Finding::infer_values() {
  found_ = extract(request_);
  if (found_.candidates.empty()) throw InputError(found_.notes.at(0));
  request_.marks = found_.marks;
}

std::vector<protocol::Range> Finding::ranges_of(const std::vector<Place>& places) const {
  std::vector<protocol::Range> ranges;
  for (const Place& place : places) {
    const std::size_t start = offset_in(whole_, lines_[place.line]);
    ranges.push_back(text_.range_of({start + place.start, start + place.end}));
  }
  return ranges;
}

std::vector<std::uint32_t> Finding::values() const {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(3 * found_.values.size());
  // Counted on from the last value, since one line may hold them all.
  std::size_t line = lines_.size();
  std::size_t offset = 0;
  std::size_t column = 0;
  for (const Place& value : found_.values) {
    const std::size_t start = offset_in(whole_, lines_[value.line]);
    if (std::exchange(line, value.line) != line) {
      const bool follows_mark =
          std::string_view(whole_).substr(0, start).ends_with(byte_order_mark);
      offset = start - (follows_mark ? byte_order_mark.size() : 0);
      column = 0;
    }
    numbers.push_back(static_cast<std::uint32_t>(line));
    for (const std::size_t end : {start + value.start, start + value.end}) {
      column +=
          protocol::count_units(std::string_view(whole_).substr(offset, end - offset), encoding_);
      offset = end;
      numbers.push_back(static_cast<std::uint32_t>(column));
    }
  }
  return numbers;
}

std::string Finding::value_lines() const { return texts_of(found_.values, lines_); }

std::string Finding::summary() const { return summary_of(found_.values); }

Written Finding::written_for(Host host) const {
  ExtractRequest request = request_;
  request.dialect = host.dialect;
  const bool names_engine = host.dialect != Host{}.dialect || host.style != Host{}.style;
  request.run_on = names_engine && has_crlf_near(text_, 0) ? RunOn::crlf_lines : RunOn::lines;
  Written written;
  try {
    written.pattern = print_rule(found_.candidates[0].rule, {host.dialect, extraction::Form::group,
                                                             request.run_on, found_.script})
                          .pattern;
  } catch (const Inexpressible& error) {
    Extracted other = extract(request);
    if (other.candidates.empty())
      throw InputError(std::string(error.what()) + ", and no regex without it obeys the marks");
    written.pattern = std::move(other.candidates[0].pattern);
    if (other.values != found_.values) {
      written.notes.push_back(std::string(error.what()) +
                              ", so this regex differs from the one that is lit up: it finds " +
                              summary_of(other.values) + ".");
    }
  }
  Literal literal = host_literal(written.pattern, host);
  written.literal = std::move(literal.text);
  for (const auto* notes : {&written.pattern.notes, &literal.notes})
    written.notes.insert(written.notes.end(), notes->begin(), notes->end());
  return written;
}

Written Finding::for_search(Dialect dialect) const {
  if (dialect != Dialect::vim && dialect != Dialect::javascript && dialect != Dialect::pcre)
    return written_for({.dialect = dialect});
  const Pattern pattern =
      value_pattern(found_.candidates[0].rule, request_, found_.script, dialect);
  return {pattern, pattern.text};
}

std::pair<Written, protocol::TextEdit> Finding::inserted(const Question& target) const {
  const Destination destination = at_cursor(target, request_.stop);
  const Style& style = destination.style;
  Written regex = written_for(style.host);
  Target place = destination.target;
  Quoting quoting = style.quoting;
  if (destination.with_unicode_mode &&
      misses_unicode_mode(regex.pattern, style.host.dialect, quoting)) {
    place = *destination.with_unicode_mode;
    quoting.lacks = UnicodeMode::none;
  }
  const auto text = written(regex.pattern, style.host.dialect, regex.literal, quoting);
  if (!place.refusal.empty() || !text) {
    throw InputError("nothing was inserted: " +
                     (place.refusal.empty() ? "the string or comment there cannot hold the regex"
                                            : place.refusal) +
                     ". Copy the regex instead.");
  }
  if (!destination.warning.empty()) regex.notes.emplace_back(destination.warning);
  return {std::move(regex), place.edit_for({.written = *text})};
}

}  // namespace inferex::server
