#include "engine/extract/extract.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "engine/extract/ranking.h"
#include "engine/extract/run.h"
#include "engine/regex/properties.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

using namespace extraction;

/// Rules that fail their check are rare, so this many in a row mean that the rest will too.
constexpr std::size_t max_failures = 40;

std::string describe(const ExtractRequest& request, const Place& place) {
  return excerpt(request.lines[place.line].substr(place.start, place.end - place.start)) +
         " in line " + with_commas(place.line + 1);
}

std::vector<Place> checked(const ExtractRequest& request, std::vector<Place> places,
                           std::string_view noun) {
  if (places.size() > limits::marks)
    throw LimitError("there are more than " + counted(limits::marks, noun));
  std::size_t bytes = 0;
  std::size_t last_line = request.lines.size();
  std::ranges::sort(places);
  for (Place& place : places) {
    if (place.line >= request.lines.size() || place.start > place.end ||
        place.end > request.lines[place.line].size())
      throw InputError("a span lies outside its line");
    const std::string_view line = request.lines[place.line];
    if (std::exchange(last_line, place.line) != place.line) bytes += line.size();
    if (bytes > limits::marked_lines_bytes)
      throw LimitError("the marked lines are over the limit of " +
                       counted(limits::marked_lines_bytes, "byte"));
    if (place.empty()) place = token_at(line, place);
    if (place.end - place.start > limits::marked_value_bytes)
      throw LimitError("a marked value is over the limit of " +
                       counted(limits::marked_value_bytes, "byte"));
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

class Finder {
 public:
  Finder(const ExtractRequest& request, std::vector<Place> marks, std::vector<Place> unmarks)
      : request_(request),
        result_{.marks = std::move(marks), .script = Script(request.lines)},
        unmarks_(std::move(unmarks)),
        sample_(request.lines, result_.marks, unmarks_),
        ranking_(sample_, request.dialect, weights_) {}

  Extracted find() && {
    const auto& entries = ranking_.entries();
    double total = 0;
    for (const auto& entry : entries) total += std::exp(entry.score - entries[0].score);
    // PCRE2 has the last word. A rule that finds more or less there than was foreseen is a last
    // resort.
    for (const bool must_agree : {true, false}) {
      std::size_t failures = 0;
      for (const auto& entry : entries) {
        if (result_.candidates.size() == request_.top || failures == max_failures) break;
        if (!offer(entry.reading, std::exp(entry.score - entries[0].score) / total, must_agree))
          ++failures;
      }
      if (!result_.candidates.empty()) return std::move(result_);
    }
    result_.notes.emplace_back(unmarks_.empty()
                                   ? "No one regex finds all these values. Mark values of one kind."
                                   : "Nothing tells the marked values from those struck out.");
    if (!has_lookaround(request_.dialect))
      result_.notes.back() += " A dialect with lookahead, such as pcre, may do.";
    return std::move(result_);
  }

 private:
  bool offer(const Reading& reading, double probability, bool must_agree) {
    CancellationScope::poll();
    Rule rule = ranking_.rule_of(reading);
    const bool is_whole = sample_.texts.size() == request_.lines.size();
    const bool is_first = result_.candidates.empty();
    std::vector<Place> values = settle_guards(rule, sample_.texts, result_.script, is_whole);
    for (Place& value : values) value.line = sample_.numbers[value.line];
    const auto is_foreseen = [&](const Place& value, Span span) {
      return sample_.span_of(value) == span;
    };
    if (!obeys_marks(values) ||
        (must_agree && !std::ranges::equal(values, ranking_.values_of(reading), is_foreseen)))
      return false;
    if (is_first && !is_whole && (request_.lists_values || has_guards(rule))) {
      values = settle_guards(rule, request_.lines, result_.script, true);
      if (!obeys_marks(values)) return false;
    }
    try {
      Printed printed =
          print_rule(rule, {request_.dialect, Form::group, request_.run_on, result_.script});
      if (is_first) result_.notes = printed.pattern.notes;
      result_.candidates.push_back(
          {std::move(rule), std::move(printed.pattern), printed.group, probability});
    } catch (const Inexpressible&) {
      return false;
    }
    if (is_first && request_.lists_values) result_.values = std::move(values);
    return true;
  }

  [[nodiscard]] bool obeys_marks(const std::vector<Place>& values) const {
    const auto is_found = [&](const Place& unmark) {
      return std::ranges::any_of(
          std::ranges::equal_range(values, unmark.line, {}, &Place::line),
          [&](const Place& value) { return strikes(unmark, value, result_.marks); });
    };
    return std::ranges::includes(values, result_.marks) && std::ranges::none_of(unmarks_, is_found);
  }

  const ExtractRequest& request_;
  Extracted result_;
  std::vector<Place> unmarks_;
  Sample sample_;
  Features weights_ = default_weights();
  Ranking ranking_;
};

/// A lookbehind holds wherever its text could end, and a left context only where it does end.
bool works_as_lookbehind(const Rule& rule) {
  const CharSet first = first_characters(rule.value.back().regex);
  for (auto piece = rule.before.rbegin(); piece != rule.before.rend(); ++piece) {
    if (piece->kind == Piece::Kind::lazy || piece->regex == any_text()) return false;
    const bool is_last = piece == rule.before.rbegin() && piece->kind == Piece::Kind::plain;
    const Regex& end = factors_of(piece->regex).back();
    if (is_last && end.min() != end.max() &&
        (may_be_empty(end) || last_characters(end).intersects(first)))
      return false;
  }
  return true;
}

}  // namespace

Extracted extract(const ExtractRequest& request) {
  const CancellationScope scope(request.stop);
  std::vector<Place> marks = checked(request, request.marks, "mark");
  std::vector<Place> unmarks = checked(request, request.unmarks, "unmark");
  if (marks.empty()) throw InputError("no value is marked");
  for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
    if (std::ranges::binary_search(unmarks, *mark))
      throw InputError(describe(request, *mark) + " is both marked and struck out");
    if (mark != marks.begin() && mark->overlaps(mark[-1]))
      throw InputError(describe(request, *mark) + " overlaps another marked value");
  }
  return Finder(request, std::move(marks), std::move(unmarks)).find();
}

Pattern value_pattern(const Rule& rule, const ExtractRequest& request, const Script& script,
                      Dialect dialect) {
  // With its right context not taken up, the next search starts sooner, and may find more.
  const bool is_same = values_of(rule, request.lines, script, Form::bare) ==
                       values_of(rule, request.lines, script, Form::group);
  Form form = is_same ? Form::bare : dialect == Dialect::pcre ? Form::bare_in_turn : Form::group;
  if (dialect == Dialect::javascript && !works_as_lookbehind(rule)) form = Form::group;
  return print_rule(rule, {dialect, form, dialect == Dialect::pcre ? request.run_on : RunOn::values,
                           script})
      .pattern;
}

}  // namespace inferex
