#include "engine/fields/value.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/fields/quotes.h"
#include "engine/formats/catalogue.h"
#include "engine/lines/evidence.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"
#include "engine/template/words.h"

namespace inferex {
namespace {

using View = std::u32string_view;

constexpr int most_rounds = 5;
/// Enough to name a field by.
constexpr std::size_t values_kept = 12;
/// The formats whose next value has the shape of the last.
constexpr std::string_view shapely_groups = " timestamp date time ip mac uuid ";

bool fits(std::span<const std::u32string> values, const Regex& regex) {
  return !values.empty() &&
         std::ranges::all_of(values, [&](View value) { return matches_whole(regex, value); });
}

/// For one in some program's own style.
Regex timestamp_like(View value, bool keeps_widths) {
  std::vector<Regex> factors = tokens_of(Regex::literal(value));
  for (Regex& factor : factors) {
    const View text = factor.text();
    const auto width = static_cast<std::uint32_t>(text.size());
    if (chars::digit().contains(text[0])) {
      factor = keeps_widths && width > 1 ? Regex::repeat(Regex::set(chars::digit()), width, width)
                                         : run_of(chars::digit());
    } else if (chars::letter().contains(text[0]) && text != U"T") {
      factor = run_of(chars::letter());
    } else if (text[0] == ' ' && !keeps_widths) {
      factor = run_of(CharSet::of(' '));
    }
  }
  return Regex::concat(std::move(factors));
}

std::optional<Regex> shape_of(const Part& field, std::span<const std::u32string> values) {
  const std::vector<std::u32string_view> views(values.begin(), values.end());
  const std::string_view group = field.format != nullptr ? field.format->group() : "";
  if (group == "ip" && values[0].find(':') != std::u32string::npos)
    return parse_regex("[0-9a-fA-F:.]+");
  if (is_listed(group, shapely_groups)) {
    for (const formats::Spelling& spelling : formats::spellings(*field.format, views, {}, 1))
      return spelling.regex;
  }
  if (group == "level" || group == "method")
    return run_of(chars::upper().contains(values[0].back()) ? chars::upper() : chars::letter());
  if (group != "timestamp") return std::nullopt;
  const Regex exact = timestamp_like(values[0], true);
  return fits(values, exact) ? exact : timestamp_like(values[0], false);
}

/// All that a field can hold, up to what follows it.
Regex anything_before(const Regex& rest, View before, const std::vector<std::u32string>& values) {
  CharSet seen;
  for (const View value : values) seen = seen | CharSet::of(value);
  const CharSet next = first_characters(rest);
  const CharSet marks = next - chars::space();
  if (!before.empty() && marks == CharSet::of(before.back()) &&
      (marks & CharSet::of(U"\"'")) == marks) {
    // JSON escapes the quotes in a sentence, though these hold none.
    const bool has_escapes =
        seen.intersects(marks) || (seen.contains(' ') && before.ends_with(U"\":\""));
    if (!has_escapes) return run_of(~marks, 0);
    if (seen.intersects(marks) && !seen.contains('\\')) return parse_regex("(?:[^']|'')*");
    const Regex escape = Regex::concat({Regex::literal(U"\\"), Regex::set(chars::dot())});
    return Regex::repeat(Regex::either({Regex::set(~(marks | CharSet::of('\\'))), escape}), 0,
                         Regex::unbounded);
  }
  const auto is_array = [](View value) { return value.starts_with('[') && value.ends_with(']'); };
  if (std::ranges::all_of(values, is_array)) {
    const auto is_flat = [](View value) { return value.find(']') + 1 == value.size(); };
    return parse_regex(std::ranges::all_of(values, is_flat) ? R"(\[[^\]]*\])" : R"(\[.*\])");
  }
  const auto can_end = [&](const CharSet& ends) {
    return !ends.empty() && !has_alphanumerics(ends) && !seen.intersects(ends);
  };
  // A setting takes the rest of its line.
  if (next.empty() && (before == U"=" || before == U" = ")) return run_of(chars::dot(), 0);
  if (!seen.intersects(chars::space())) {
    if (!can_end(marks)) return run_of(~chars::space());
    return run_of(CharSet::of(U")]}>").includes(next) ? ~next : ~(marks | chars::space()));
  }
  if (!next.contains(' ')) return run_of(can_end(next) ? ~next : chars::dot());
  // Padding must stay out of it.
  if (may_be_empty(rest) && !has_alphanumerics(characters_used(rest)))
    return parse_regex(R"(.*\S)");
  const bool is_padded = factors_of(rest).front().text().empty();
  return parse_regex(is_padded ? R"(\S+(?: \S+)*)" : ".+");
}

Part field_before(const Regex& rest, View before, std::vector<std::u32string> values) {
  const auto is_quoted = [](View value) {
    return value.size() > 1 && value.starts_with('"') && value.ends_with('"');
  };
  const auto is_bare = [](View value) { return value.find_first_of(U"\" ") == View::npos; };
  if (std::ranges::any_of(values, is_quoted) &&
      std::ranges::all_of(values, [&](View value) { return is_quoted(value) || is_bare(value); })) {
    CharSet ends = first_characters(rest) - chars::word();
    for (std::u32string& value : values) {
      if (!is_quoted(value)) ends = ends - CharSet::of(value);
      if (is_quoted(value)) value = value.substr(1, value.size() - 2);
    }
    const Regex in_quotes = anything_before(Regex::literal(U"\""), U"\"", values);
    const Regex bare = run_of(~(ends | chars::space() | CharSet::of('"')), 0);
    return {.regex = quoted_or_bare(in_quotes, bare),
            .values = std::move(values),
            .grouping = Captured::whole};
  }
  const Regex anything = anything_before(rest, before, values);
  return value_part(std::move(values), anything);
}

}  // namespace

Part text_part(Regex regex) { return {.regex = std::move(regex), .grouping = Captured::none}; }

Part value_part(std::vector<std::u32string> values, const Regex& anything) {
  const bool may_be_missing = std::erase(values, U"") > 0;
  Part field{
      .regex = anything, .values = evenly_spaced(values, values_kept), .grouping = Captured::whole};
  // The longest is the likeliest to show that they are free text.
  if (values.size() > values_kept)
    field.values.back() = std::ranges::max(values, {}, &std::u32string::size);
  static const std::array numbers{parse_regex(R"(\d+)"), parse_regex(R"(\d+(?:\.\d+)?)"),
                                  parse_regex(R"(-?\d+(?:\.\d+)?)")};
  const auto* const number =
      std::ranges::find_if(numbers, [&](const Regex& regex) { return fits(values, regex); });
  if (number != numbers.end()) field.regex = *number;
  field.format = format_of(field);
  // One value, or one that never changes, is too little evidence for the catalogue.
  static const std::array<std::pair<std::string_view, Regex>, 3> unmistakable{{
      {"datetime",
       parse_regex(
           R"([\w/.,+ -]{0,20}\d[ :T_-]+\d\d?:\d\d?:\d[\w:.,+-]*(?: [\w+:-]{2,6})?|\d{6} \d{6})")},
      {"iso-date", parse_regex(R"(\d{4}-\d\d-\d\d)")},
      {"ipv4", parse_regex(R"((?:10|127|172|192)(?:\.\d{1,3}){3})")},
  }};
  for (const auto& [id, regex] : unmistakable) {
    if (field.format == nullptr && fits(values, regex)) field.format = formats::find(id);
  }
  if (number == numbers.end() && !values.empty()) {
    const std::optional<Regex> shape = shape_of(field, values);
    if (shape && fits(values, *shape) &&
        characters_used(anything).includes(characters_used(*shape)))
      field.regex = *shape;
  }
  if (may_be_missing && !may_be_empty(field.regex)) field.regex = Regex::optional(field.regex);
  return field;
}

Part open_field(std::vector<std::u32string> values) {
  return {.regex = Regex::nothing(), .values = std::move(values), .grouping = Captured::whole};
}

void close_fields(Parts& parts, Regex rest) {
  for (std::size_t i = parts.size(); i-- > 0;) {
    Part& part = parts[i];
    if (!part.branches.empty()) {
      std::vector<Regex> branches;
      for (Parts& branch : part.branches) {
        close_fields(branch, rest);
        branches.push_back(regex_of(branch));
      }
      const Regex any = Regex::either(std::move(branches));
      part.regex = part.branches.size() == 1 ? Regex::optional(any) : any;
      const auto is_text = [](const Part& each) { return each.grouping == Captured::none; };
      if (part.branches.size() == 1 && std::ranges::all_of(part.branches[0], is_text))
        part = text_part(part.regex);
    } else if (part.regex == Regex::nothing()) {
      Part field = field_before(rest, i > 0 ? parts[i - 1].regex.text() : View(), part.values);
      field.name = std::move(part.name);
      part = std::move(field);
    }
    rest = Regex::concat({part.regex, rest});
  }
}

std::optional<Template> reading_of_all(
    Lines lines, std::size_t count, const std::function<std::optional<Template>(Lines)>& reading_of,
    const std::stop_token& stop) {
  LineCheck check(lines, true, stop);
  std::vector<std::string_view> some = check.core(count);
  for (int round = 0; round < most_rounds; ++round) {
    std::optional<Template> shape = reading_of(some);
    if (!shape) break;
    Matcher matcher(shape->regex());
    const LineSample missed = check.misses(shape->regex(), matcher);
    if (missed.empty()) return shape;
    std::ranges::copy(missed.varied(count), std::back_inserter(some));
  }
  return std::nullopt;
}

}  // namespace inferex
