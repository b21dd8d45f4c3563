#include "engine/infer/parser.h"

#include <algorithm>
#include <utility>

#include "engine/fields/log_parsers.h"
#include "engine/fields/quotes.h"
#include "engine/fields/reading.h"
#include "engine/formats/catalogue.h"
#include "engine/infer/search.h"
#include "engine/template/captures.h"
#include "engine/template/values.h"
#include "engine/template/words.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

constexpr std::string_view one_value_groups =
    " address amount card date duration iban name number phone plate postcode price time "
    "timestamp ";

void replace_with_edited(const Grouped& grouped, const Request& request, Result& result) {
  Candidate first = std::move(result.candidates.front());
  first.grouped = grouped.regex();
  first.hypothesis.regex = without_captures(grouped.regex());
  first.hypothesis.shape = {parts_of_pattern(grouped.regex())};
  first.pattern = print_groups(grouped.regex(), grouped.options());
  Matcher matcher(language_of(first));
  const auto matches = [&](std::string_view line) {
    throw_if_cancelled(request.stop);
    return matcher.matches(line);
  };
  if (const auto line = std::ranges::find_if(request.negatives, matches);
      line != request.negatives.end()) {
    throw InputError("with that field changed, the regex would match the negative " +
                     excerpt(*line));
  }
  const auto matched = static_cast<std::size_t>(std::ranges::count_if(request.examples, matches));
  if (matched < request.examples.size()) {
    result.notes.push_back("With the pinned value, it matches " + with_commas(matched) + " of " +
                           counted(request.examples.size(), "sample") + ".");
  }
  result.candidates = {std::move(first)};
  result.widened.reset();
}

/// A phone number or an amount, whose spaces and commas divide nothing.
bool is_one_value(const Template& shape) {
  return shape.parts.size() == 1 && shape.parts[0].format != nullptr &&
         is_listed(shape.parts[0].format->group(), one_value_groups);
}

/// Otherwise the lines are single words, free text or of several formats, which the search reads
/// better.
bool has_layout(const Template& reading) {
  const auto is_text = [](const Part& part) { return part.grouping == Captured::none; };
  return std::ranges::any_of(reading.parts, is_text) &&
         !std::ranges::all_of(reading.parts, is_text);
}

}  // namespace

std::optional<Template> best_template(Lines lines, const std::stop_token& stop) {
  Evidence evidence{LineCheck(lines, true, stop), LineCheck({}, false, stop)};
  Hypotheses found = search({.stop = stop}, evidence, 1);
  if (found.ranked.empty()) return std::nullopt;
  return std::move(found.ranked.front().shape);
}

std::optional<Hypothesis> parser_reading(const Hypothesis* found, const Request& request,
                                         const std::optional<TableLayout>& header) {
  if (request.examples.empty()) return std::nullopt;

  const Template& shape = found != nullptr ? found->shape : Template();
  const Lines lines = request.examples;
  const LayoutOptions options{.keeps_forms = request.log_parser == LogParser::fail2ban};
  std::optional<Template> reading;
  if (header) reading = table_reading(*header, lines, request.stop);
  if (!reading) reading = route_reading(lines, request.stop);
  if (!reading) reading = record_reading(shape, lines, options, request.stop);
  if (!reading && !is_one_value(shape)) {
    if (const auto table = table_without_header(lines))
      reading = table_reading(*table, lines, request.stop);
    if (!reading) reading = layout_reading(lines, false, options, request.stop);
    if (reading && !has_layout(*reading)) return std::nullopt;
  }
  if (!reading) return std::nullopt;
  // It stands in for the search's best, and has no fitted probability of its own.
  return Hypothesis{reading->regex(), *reading, found != nullptr ? found->cost : 0,
                    found != nullptr ? found->probability : 0};
}

void finish_fields(const Request& request, Result& result) {
  if (result.candidates.empty()) return;
  const Candidate& first = result.candidates.front();
  Grouped grouped(first.grouped.value_or(first.hypothesis.regex), request.print, request.stop);
  for (const FieldEdit& edit : request.field_edits) grouped.apply(edit);
  if (!request.field_edits.empty()) replace_with_edited(grouped, request, result);
  result.fields = grouped.table();
  if (request.log_parser == LogParser::none) return;
  if (!request.negatives.empty()) {
    throw InputError(
        "a pattern for fail2ban or grok cannot be held to negatives; pin a field instead");
  }
  Export exported =
      request.log_parser == LogParser::grok ? for_grok(grouped) : for_fail2ban(grouped);
  result.exported = std::move(exported.text);
  result.export_notes = std::move(exported.notes);
}

}  // namespace inferex
