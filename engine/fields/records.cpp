#include <algorithm>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/fields/reading.h"
#include "engine/formats/catalogue.h"
#include "engine/lines/evidence.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"
#include "engine/template/catch_all.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"
#include "engine/template/values.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t lines_recognised = 12;

struct Record {
  const formats::Format* format = nullptr;
  double support = 0;
};

/// The formats that the lines may be of, likeliest first.
std::vector<Record> records_like(const Template& found, const Part& lines) {
  const std::vector<std::u32string_view> texts(lines.values.begin(), lines.values.end());
  const formats::Format* chosen = found.parts.empty() ? nullptr : found.parts[0].format;
  const std::size_t groups = captures_in(with_named_groups(found)).size();
  std::vector<Record> records;
  for (const formats::Format* format : formats::starting(texts, true)) {
    // What the search has taken apart stays so, unless it is a whole line that the catalogue knows.
    const bool has_fields = !format->fields().empty();
    if (format == chosen || (has_fields && format->use() == formats::Use::alone) ||
        (groups <= 1 && (has_fields || !format->parts().empty()))) {
      const double support = support_for(*format, lines);
      // Few formats fit every value by chance, and a group round the whole line would be no use.
      const bool is_only_hope = groups <= 1 && support != 0 &&
                                format->use() == formats::Use::anywhere &&
                                format->frequency() == formats::Frequency::common;
      if (support > 0 || is_only_hope || (format == chosen && found.parts.size() == 1))
        records.push_back({format, support});
    }
  }
  std::ranges::stable_sort(records, std::greater(), &Record::support);
  return records;
}

/// Messages that all say the same thing have fields of their own.
void open_message(Parts& parts, Lines lines, const TemplateSearch& read,
                  const std::stop_token& stop) {
  if (parts.back().name != "message") return;
  Matcher start(regex_of(std::span(parts).first(parts.size() - 1)));
  std::vector<std::string_view> messages;
  std::vector<std::size_t> lengths;
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    start.prefix_lengths(line, lengths);
    messages.push_back(line.substr(lengths.at(0)));
  }
  const std::optional<Template> shape = read(messages);
  if (!shape || !shape->conditions.empty() || starts_with_free_text(shape->regex())) return;
  const Parts values = whole_values(shape->parts);
  const bool has_shared_word = std::ranges::any_of(values, [](const Part& part) {
    return part.grouping == Captured::none &&
           CharSet::of(part.regex.text()).intersects(chars::letter());
  });
  if (!has_shared_word || captures_in(with_named_groups(*shape)).empty()) return;
  parts.pop_back();
  parts.insert(parts.end(), shape->parts.begin(), shape->parts.end());
}

}  // namespace

std::optional<Template> record_reading(const Template& found, Lines lines,
                                       const TemplateSearch& read, const std::stop_token& stop) {
  const LineCheck check(lines, true, stop);
  Part whole;
  bool is_indented = false;
  for (const std::string_view line : check.core(lines_recognised)) {
    if (without_blanks(line).empty()) return std::nullopt;
    is_indented = is_indented || line.find_first_not_of(" \t") > 0;
    whole.values.push_back(decode_utf8(line.substr(line.find_first_not_of(" \t"))));
  }
  const Regex indentation = is_indented ? run_of(CharSet::of(U" \t"), 0) : Regex();
  for (const auto [format, support] : records_like(found, whole)) {
    for (const std::string_view text :
         format->fields().empty() ? format->parts() : format->fields()) {
      const Regex pattern = Regex::concat({indentation, parse_regex(text)});
      const Regex language = without_captures(pattern);
      if (Matcher matcher(language); !check.passes(language, matcher)) continue;
      Parts parts = parts_of_pattern(pattern);
      open_message(parts, lines, read, stop);
      return Template{std::move(parts)};
    }
  }
  return std::nullopt;
}

}  // namespace inferex
