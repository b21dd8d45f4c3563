#include "server/lsp/destination.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/text/errors.h"
#include "server/host/placement.h"
#include "server/selection/likeness.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Text;

std::string with_own_line_breaks(const Text& text, std::size_t near, std::string_view lines) {
  const std::string_view line_break = has_crlf_near(text, near) ? "\r\n" : "\n";
  std::string out;
  for (const char& c : lines) {
    out += c == '\n' && !out.ends_with('\r') ? line_break : std::string_view(&c, 1);
  }
  return out;
}

bool has_own_literal(const Question& question) {
  const LiteralStyle style = question.style.host.style;
  return style != LiteralStyle::bare && style == host_of(question.language_id).style;
}

Destination destination_of(const Question& question, Placement place) {
  const Text& text = question.text;
  Style style = question.style;
  if (!place.refusal.empty()) {
    const protocol::Position end = question.ranges.at(0).end;
    return {{.range = {end, end}, .refusal = std::move(place.refusal)}, style};
  }
  if (!place.language_id.empty() && style.host == host_of(question.language_id)) {
    style.host = host_of(place.language_id);
  }
  style.anchors = style.anchors && !place.quoting.joins_a_pattern;
  style.quoting = std::move(place.quoting);
  const Span line = text.line_at(place.span.begin);
  const bool is_alone = is_blank(place.prefix) && place.suffix.empty() &&
                        (contains(place.prefix, "\n") || is_blank_line(text, line));
  std::optional<Target> wider;
  if (const auto& edit = place.with_unicode_mode) {
    wider = {.range = text.range_of(edit->span), .prefix = edit->prefix, .suffix = edit->suffix};
    wider->prefix.insert(0, place.prefix);
  }
  return {{.range = text.range_of(place.span),
           .prefix = with_own_line_breaks(text, place.span.begin, place.prefix),
           .suffix = std::move(place.suffix)},
          std::move(style),
          !is_alone,
          std::move(wider)};
}

/// Lexes the document, and lets `choose` pick a place in it.
template <class Choose>
Placement place_in_code(const Question& question, const Notation& notation, Span interest,
                        const std::stop_token& stop, Choose choose) {
  const Lexed lexed =
      lex(copy_of(question.text, {0, question.text.size()}, stop), notation, interest, stop);
  return choose(Placer(lexed, has_own_literal(question)));
}

std::optional<Span> line_after(const Text& text, Span line) {
  if (line.end == text.size()) return std::nullopt;
  const bool is_crlf = text.slice({line.end, std::min(line.end + 2, text.size())}) == "\r\n";
  return text.line_at(line.end + (is_crlf ? 2 : 1));
}

/// As in `|---|:-:|`, which makes a Markdown table of the lines around it.
bool is_table_rule(std::string_view line) {
  return contains(line, "|") && contains(line, "-") &&
         line.find_first_not_of("|-: \t>") == std::string_view::npos;
}

/// The last row of the Markdown table that the line is in, if it is in one.
std::optional<Span> end_of_markdown_table(const Text& text, Span line,
                                          const std::stop_token& stop) {
  const auto is_row = [&](Span row) { return contains(copy_of(text, row, stop), "|"); };
  if (!is_row(line)) return std::nullopt;
  for (auto next = line_after(text, line); next && is_row(*next); next = line_after(text, line)) {
    line = *next;
  }
  for (Span row = line; row.begin > 0 && is_row(row); row = text.line_at(row.begin - 1)) {
    if (is_table_rule(text.slice(row))) return line;
  }
  return std::nullopt;
}

/// Among the rows of a table the regex would be one of them, so it goes after the last.
Placement below_plain_line(const Question& question, std::size_t offset, const std::string& lead,
                           const std::stop_token& stop) {
  const Text& text = question.text;
  Span line = text.line_at(offset);
  if (question.syntax.is_table) {
    line = text.line_at(text.size());
    while (line.begin > offset && is_blank_line(text, line)) {
      throw_if_cancelled(stop);
      line = text.line_at(line.begin - 1);
    }
  } else if (question.syntax.is_markdown) {
    // Only a blank line ends such a table.
    if (const auto row = end_of_markdown_table(text, line, stop)) {
      return {{row->end, row->end}, "\n\n" + lead};
    }
  }
  return {{line.end, line.end}, '\n' + lead};
}

/// Such a file is most likely code, of which no more is known than the samples show.
bool is_unknown_code(const Question& question) {
  return question.syntax.notation == nullptr && host_of(question.language_id).is_unknown;
}

constexpr const char* unknown_code = "this language is unknown, so the edit could break the code";

/// What starts the last sample's line comment, with a space. Empty if there is none.
std::string comment_marker_of(const Selection& selection, const Samples& samples) {
  const std::string_view line = trim(selection.lines().back().line);
  const std::string_view marker = line.substr(0, line.find_first_not_of("#/-;%"));
  const bool opens_block = line.substr(marker.size()).starts_with('*');
  return samples.layout.commented && !marker.empty() && !opens_block ? std::string(marker) + ' '
                                                                     : "";
}

/// Whether the selection takes its first line's comment marker, if that line has one.
bool starts_at_margin(const Text& text, std::size_t offset) {
  return offset <= text.line_at(offset).begin + indentation_at(text, offset).size();
}

Selected kind_of(const Samples& samples) {
  if (samples.layout.quoted) return Selected::strings;
  const bool is_data = !samples.values.empty() &&
                       std::all_of(samples.values.begin(), samples.values.end(), is_pasted_data);
  return is_data ? Selected::data : Selected::code;
}

Placement in_place_of(const Question& question, Span span, Selected selected,
                      const std::stop_token& stop) {
  const Notation* notation = question.syntax.notation;
  if (notation == nullptr) return {span};
  const std::string text = copy_of(question.text, span, stop);
  const std::size_t begin = span.begin + offset_in(text, trim(text));
  span = {begin, begin + trim(text).size()};
  Placement place = place_in_code(question, *notation, span, stop, [&](const Placer& placer) {
    return placer.instead_of(span, selected);
  });
  if (!place.refusal.empty()) throw InputError("nothing was replaced: " + place.refusal);
  return place;
}

/// In place of the span, in a file whose strings are not known.
Destination unescaped(const Question& question, Span span) {
  Destination destination = destination_of(question, {span});
  if (is_unknown_code(question)) {
    destination.warning =
        "Nothing was escaped for this spot, since this language's strings are unknown. Inside a "
        "string, escape the regex's backslashes and quotes yourself.";
  }
  return destination;
}

}  // namespace

Destination below_samples(const Question& question, const Selection& selection,
                          const Samples& samples, const std::stop_token& stop) {
  const std::size_t end = selection.extent().end;
  const std::string indentation = selection.indentation();
  if (const Notation* notation = question.syntax.notation) {
    return destination_of(
        question, place_in_code(question, *notation, {end, end}, stop, [&](const Placer& placer) {
          return placer.below(end, indentation);
        }));
  }
  const bool is_unknown = is_unknown_code(question);
  const std::string marker = is_unknown ? comment_marker_of(selection, samples) : "";
  if (is_unknown && marker.empty()) return destination_of(question, {.refusal = unknown_code});
  return destination_of(question, below_plain_line(question, end, indentation + marker, stop));
}

Destination instead_of_samples(const Question& question, const Selection& selection,
                               const Samples& samples, const std::stop_token& stop) {
  if (selection.spans().size() > 1) {
    throw InputError("nothing was replaced: there are " + std::to_string(selection.spans().size()) +
                     " selections, and one regex can take the place of only one");
  }
  if (!question.has_selection()) throw InputError("nothing was replaced: select the samples first");
  if (is_unknown_code(question)) {
    const std::string marker = comment_marker_of(selection, samples);
    if (marker.empty()) throw InputError(std::string("nothing was replaced: ") + unknown_code);
    const Span span = selection.extent();
    return destination_of(question,
                          {span, starts_at_margin(question.text, span.begin) ? marker : ""});
  }
  return destination_of(question,
                        in_place_of(question, selection.extent(), kind_of(samples), stop));
}

Destination at_cursor(const Question& question, const std::stop_token& stop) {
  const Text& text = question.text;
  const Span span = without_final_break(text, text.span_of(question.ranges.at(0)));
  const bool insists = question.purpose == Purpose::here;
  if (!span.empty() && question.syntax.notation == nullptr) return unescaped(question, span);
  if (!span.empty())
    return destination_of(question, in_place_of(question, span, Selected::code, stop));
  if (const Notation* notation = question.syntax.notation) {
    return destination_of(question,
                          place_in_code(question, *notation, span, stop, [&](const Placer& placer) {
                            return placer.at_cursor(span.begin, insists);
                          }));
  }
  const Span line = text.line_at(span.begin);
  if (is_blank_line(text, line)) return destination_of(question, {{line.end, line.end}});
  if (insists) return unescaped(question, span);
  if (is_unknown_code(question)) return destination_of(question, {.refusal = unknown_code});
  return destination_of(
      question, below_plain_line(question, span.begin, indentation_at(text, span.begin), stop));
}

}  // namespace inferex::server
