#include "server/audit_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// A table is read by eye, and an editor's list by stepping through it.
constexpr std::size_t odd_lines_in_table = 200;
constexpr std::size_t odd_lines_with_label = 10'000;
constexpr std::size_t shown_line_bytes = 300;

/// Quotes show what would be lost otherwise: an empty cell, or spaces at an end.
std::string shown_line(std::string_view text) {
  if (text.empty() || trim(text).size() < text.size()) {
    if (text.size() < shown_line_bytes) return '"' + protocol::printable(text) + '"';
  }
  if (text.size() <= shown_line_bytes) return protocol::printable(text);
  std::size_t end = shown_line_bytes;
  while ((text[end] & 0xC0) == 0x80) --end;
  return protocol::printable(text.substr(0, end)) + "…";
}

/// Never 0% or 100% unless it is.
std::string share_of(const LineFormat& format, const Audit& audit) {
  const std::size_t count = format.lines.size();
  if (count * 100 < audit.total) return "<1%";
  const std::size_t percent = (count * 100 + audit.total / 2) / audit.total;
  return percent == 100 && count < audit.total ? ">99%" : std::to_string(percent) + "%";
}

std::string aligned_right(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::string example_of(const LineFormat& format) {
  return "line " + std::to_string(format.lines[0] + 1) + ": " + shown_line(format.example) +
         (format.name.empty() ? "" : "  (" + format.name + ")");
}

std::string unit_of(const Audit& audit) { return audit.column ? "row" : "line"; }

}  // namespace

char parse_delimiter(std::string_view name) {
  if (name == "tab" || name == "\\t") return '\t';
  if (name.size() != 1 || name == "\"" || is_word_character(name[0]))
    throw InputError("the delimiter must be one ASCII mark, or tab, and not " + excerpt(name));
  return name[0];
}

std::string summary_of(const Audit& audit) {
  std::string text = counted(audit.total, unit_of(audit));
  if (const auto& column = audit.column) {
    text += " in column " + std::to_string(column->number);
    if (!column->title.empty()) text += ", " + excerpt(column->title);
  }
  return text + ": " + counted(audit.format_count, "format") + " and " +
         (audit.odd.empty() ? "no odd lines" : counted(audit.odd.size(), "odd line")) +
         (audit.skipped.empty() ? "" : ", without " + audit.skipped);
}

std::string label_of(const OddEntry& odd) {
  return shown_line(odd.text) + (odd.reason.empty() ? "" : "  (" + odd.reason + ")");
}

std::string table_of(const Audit& audit, Host host) {
  const std::size_t number_width = std::to_string(audit.formats.size()).size();
  const std::size_t count_width = std::max<std::size_t>(with_commas(audit.total).size(), 5) + 2;
  const auto row = [&](const std::string& number, const std::string& count,
                       const std::string& share, const std::string& rest) {
    constexpr std::size_t share_width = 7;
    return '\n' + aligned_right(number, number_width) + aligned_right(count, count_width) +
           aligned_right(share, share_width) + "  " + rest;
  };
  std::string text = summary_of(audit);
  if (!audit.formats.empty()) text += '\n' + row("#", "count", "share", "regex");
  for (std::size_t i = 0; i < audit.formats.size(); ++i) {
    const LineFormat& format = audit.formats[i];
    text += row(std::to_string(i + 1), with_commas(format.lines.size()), share_of(format, audit),
                host_literal(format.pattern, host).text);
    const bool lacks_flag = format.pattern.needs_unicode_flag && host.style == LiteralStyle::bare;
    text += row("", "", "", example_of(format) + (lacks_flag ? "  (needs the u flag)" : ""));
  }
  if (const std::size_t left = audit.format_count - audit.formats.size(); left > 0)
    text += "\nand " + counted(left, "more format");
  if (audit.odd.empty()) return text;

  text += "\n\nOdd lines:";
  const std::size_t shown = std::min(audit.odd.size(), odd_lines_in_table);
  const std::size_t line_width = std::to_string(audit.odd[shown - 1].line + 1).size() + 2;
  for (const OddEntry& odd : std::span(audit.odd).first(shown))
    text += '\n' + aligned_right(std::to_string(odd.line + 1), line_width) + ": " + label_of(odd);
  if (shown < audit.odd.size()) text += "\nand " + with_commas(audit.odd.size() - shown) + " more";
  return text;
}

nlohmann::json audit_json(const Audit& audit, Host host) {
  using Json = nlohmann::json;
  Json json;
  Json& formats = json["formats"] = Json::array();
  for (const LineFormat& format : audit.formats) {
    Json& entry = formats.emplace_back();
    entry["regex"] = format.pattern.text;
    if (format.pattern.needs_unicode_flag) entry["flags"] = "u";
    entry["literal"] = host_literal(format.pattern, host).text;
    entry["lines"] = format.lines;
    if (!format.name.empty()) entry["name"] = format.name;
    entry["label"] =
        counted(format.lines.size(), unit_of(audit)) + " (" + share_of(format, audit) + ")";
    entry["detail"] = example_of(format);
  }
  Json& odd = json["odd"] = Json::array();
  for (const OddEntry& oddity : audit.odd) {
    Json& entry = odd.emplace_back();
    entry["line"] = oddity.line;
    if (odd.size() <= odd_lines_with_label) entry["label"] = label_of(oddity);
  }
  if (const auto& column = audit.column) {
    json["column"]["number"] = column->number;
    if (!column->title.empty()) json["column"]["title"] = column->title;
  }
  json["summary"] = summary_of(audit);

  return json;
}

std::string audit_json_text(const Audit& audit, Host host) {
  return audit_json(audit, host).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace inferex::server
