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
#include "engine/template/words.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t lines_recognised = 12;

struct Record {
  const formats::Format* format = nullptr;
  double support = 0;
  /// The lines go on after it, as an access log's do with one more field.
  bool has_tail = false;
};

/// The length of the last line's start, if each line starts with that format and then a space.
std::optional<std::size_t> start_of(const Part& lines, const formats::Format& format) {
  std::size_t length = 0;
  for (const std::u32string& line : lines.values) {
    length = formats::longest_sign(format, line);
    if (length == 0 || line[length] != ' ') return std::nullopt;
  }
  return length;
}

/// The formats that the lines may be of, likeliest first.
std::vector<Record> records_like(const Template& found, const Part& lines) {
  const std::vector<std::u32string_view> texts(lines.values.begin(), lines.values.end());
  const auto is_chosen = [&](const formats::Format* format) {
    return std::ranges::count(found.parts, format, &Part::format) > 0;
  };
  const std::size_t groups = captures_in(with_named_groups(found)).size();
  std::vector<Record> records;
  for (const formats::Format* format : formats::starting(texts, true)) {
    const bool has_fields = !format->fields().empty();
    if (!has_fields && format->parts().empty()) continue;
    const double support = support_for(*format, lines);
    // Few formats fit every value by chance, and a group round the whole line would be no use.
    const bool is_common = format->use() == formats::Use::anywhere &&
                           format->frequency() == formats::Frequency::common;
    const bool is_only_hope = support != 0 && (is_common || format->group() == "url") &&
                              (groups <= 1 || texts[0].find('/') != std::u32string::npos);
    const bool is_unmistakable =
        support != 0 && is_listed(format->group(), " frame address range ");
    if (support > 0 || is_only_hope || is_unmistakable || is_chosen(format)) {
      records.push_back({format, support});
    } else if (format->group() == "line") {
      const std::optional<std::size_t> starts = start_of(lines, *format);
      // The longest is the best.
      if (starts) records.push_back({format, static_cast<double>(*starts), true});
    }
  }
  std::ranges::stable_sort(records, std::greater(), [](auto& record) {
    return std::pair(!record.has_tail, record.support);
  });
  return records;
}

/// What the lines hold after the parts. Nothing if one does not start so.
std::optional<Template> tail_after(std::span<const Part> parts, Lines lines,
                                   const LayoutOptions& options, const std::stop_token& stop) {
  Matcher start(regex_of(parts));
  std::vector<std::string_view> tails;
  std::vector<std::size_t> lengths;
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    start.prefix_lengths(line, lengths);
    if (lengths.empty()) return std::nullopt;
    tails.push_back(line.substr(lengths[0]));
  }
  return layout_reading(tails, true, options, stop);
}

/// Messages that all say the same thing have fields of their own.
bool has_own_fields(const Template& message) {
  const auto is_said = [](const Part& part) {
    return CharSet::of(part.regex.text()).intersects(chars::letter()) || part.branches.size() > 1;
  };
  const auto is_value = [](const Part& part) {
    return part.grouping != Captured::none && !starts_with_free_text(part.regex);
  };
  return std::ranges::any_of(message.parts, is_said) &&
         std::ranges::any_of(message.parts, is_value);
}

}  // namespace

std::optional<Template> record_reading(const Template& found, Lines lines,
                                       const LayoutOptions& options, const std::stop_token& stop) {
  const LineCheck check(lines, true, stop);
  Part whole;
  bool is_indented = false;
  for (const std::string_view line : evenly_spaced(lines, lines_recognised)) {
    if (without_blanks(line).empty()) return std::nullopt;
    is_indented = is_indented || line.find_first_not_of(" \t") > 0;
    whole.values.push_back(decode_utf8(line.substr(line.find_first_not_of(" \t"))));
  }
  const Regex indentation = is_indented ? run_of(CharSet::of(U" \t"), 0) : Regex();
  for (const auto [format, support, has_tail] : records_like(found, whole)) {
    for (const std::string_view text :
         format->fields().empty() ? format->parts() : format->fields()) {
      const Regex pattern = Regex::concat(
          {indentation, parse_regex(text), has_tail ? Regex::literal(U" ") : Regex()});
      const Regex language = without_captures(pattern);
      if (Matcher matcher(language); !has_tail && !check.passes(language, matcher)) continue;
      Parts parts = parts_of_pattern(pattern);
      if (!has_tail && parts.back().name != "message") return Template{std::move(parts)};
      const std::size_t kept = parts.size() - (has_tail ? 0 : 1);
      const auto tail = tail_after(std::span(parts).first(kept), lines, options, stop);
      if (!tail && has_tail) continue;
      if (tail && (has_tail || has_own_fields(*tail))) {
        parts.resize(kept);
        parts.insert(parts.end(), tail->parts.begin(), tail->parts.end());
      }
      return Template{std::move(parts)};
    }
  }
  return std::nullopt;
}

}  // namespace inferex
