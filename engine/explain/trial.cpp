#include "engine/explain/trial.h"

#include <algorithm>

#include "engine/dialects/syntax.h"
#include "engine/explain/parts.h"
#include "engine/source/lower.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// About a tenth of a second.
constexpr std::uint32_t patient_steps = 10'000'000;

/// Each character can cost the automaton as much as the regex has positions.
constexpr double max_automaton_work = 1e6;

double unrolled_size(const source::Node& node) {
  double size = 1;
  if (node.is_class()) return size;
  for (const source::Node& child : node.children) size += unrolled_size(child);
  return size *
         std::max(node.counts.max == Regex::unbounded ? node.counts.min : node.counts.max, 1U);
}

}  // namespace

Trial::Trial(const source::Source& source, source::Extent extent)
    : source_(source), extent_(extent), runner_(source, extent) {
  if (const source::Foreign* refusal = source.refusal())
    throw InputError(refusal->message + ", at character " +
                     std::to_string(refusal->span.start + 1));
  runner_.limit_steps(patient_steps);
}

Outcome Trial::run(std::string_view line, bool details) {
  try {
    if (!details)
      return {runner_.matches(line) ? Outcome::Verdict::match : Outcome::Verdict::no_match};
    if (auto match = runner_.match(line)) return {Outcome::Verdict::match, std::move(match)};
  } catch (const LimitError&) {
    return past_limit(line);
  }
  try {
    return failure(line);
  } catch (const LimitError&) {
    return {.reason = "it takes too long to find where"};
  }
}

Outcome Trial::failure(std::string_view line) {
  const auto [taken, part] = runner_.stop(line);
  const std::u32string text = decode_utf8(line);
  const auto end = static_cast<std::uint32_t>(source_.text.size());
  Outcome outcome{.taken = taken,
                  .expected = part != nullptr ? part->span : source::Span{end, end}};
  const bool wants_end = part == nullptr || (part->kind == source::Kind::anchor &&
                                             (part->anchor == source::Anchor::end ||
                                              part->anchor == source::Anchor::last_break ||
                                              part->anchor == source::Anchor::line_end));
  const std::string wanted = wants_end ? "the end" : meaning_of(source_, *part);
  const std::u32string_view rest = std::u32string_view(text).substr(taken.end);
  constexpr std::size_t shown_ahead = 12;
  const std::string found =
      rest.empty() ? "the line ends"
                   : "finds " + excerpt(rest.size() > shown_ahead
                                            ? std::u32string(rest.substr(0, shown_ahead)) + U"…"
                                            : std::u32string(rest));
  const std::string place = taken.size() > 0
                                ? "after " + excerpt(text.substr(taken.start, taken.size()))
                                : "at the start";
  const bool is_condition =
      part != nullptr && (part->is_lookaround() || wanted == "this" || wanted == "one of these");
  outcome.reason =
      place + ", " +
      (is_condition ? std::string(part->is_lookaround()                     ? "a lookaround fails"
                                  : part->kind == source::Kind::alternation ? "no branch matches"
                                                                            : "this part fails")
                    : "wants " + wanted + " but " + found);
  return outcome;
}

Outcome Trial::past_limit(std::string_view line) {
  Outcome unknown{.verdict = Outcome::Verdict::gave_up,
                  .reason = "it backtracks too far on this line"};
  if (unrolled_size(source_.root) * static_cast<double>(line.size()) > max_automaton_work)
    return unknown;
  if (!automaton_) {
    const source::Lowered lowered =
        lower(source_, {.search = extent_ != source::Extent::whole, .line_breaks = true});
    automaton_.emplace(lowered.regex);
    is_exact_ = lowered.exact && extent_ != source::Extent::prefix;
  }
  const bool may_match = automaton_->matches(line);
  if (may_match && !is_exact_) return unknown;
  return {.verdict = may_match ? Outcome::Verdict::match : Outcome::Verdict::no_match,
          .reason = printing::syntax_of(source_.dialect).backtracks
                        ? "an engine backtracks for a long time on this line"
                        : "it takes too long to find where"};
}

}  // namespace inferex
