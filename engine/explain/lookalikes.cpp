// Text that looks like one thing to its author, and is another to the engine.
#include <algorithm>
#include <utility>

#include "engine/convert/convert.h"
#include "engine/explain/problems.h"
#include "engine/regex/numbers.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Node;

constexpr std::u32string_view decimal_digits = U"0123456789";
/// Of a count or a range of numbers.
constexpr std::size_t max_numeric_length = 12;

source::Span all_of(const source::Source& source) {
  return {0, static_cast<std::uint32_t>(source.text.size())};
}

/// `/^a$/i`. A path has slashes too, so it takes an anchor or a flag beside one.
std::optional<RegexProblem> kept_slashes(const source::Source& source) {
  const std::u32string_view text = source.text;
  const std::size_t last = text.rfind('/');
  if (!text.starts_with('/') || last < 2) return std::nullopt;
  const std::u32string_view inside = text.substr(1, last - 1);
  const std::u32string_view flags = text.substr(last + 1);
  if (flags.find_first_not_of(U"gimsuxy") != std::u32string_view::npos) return std::nullopt;
  const bool has_anchor =
      inside.starts_with('^') || (inside.ends_with('$') && !inside.ends_with(U"\\$"));
  const bool has_flags = flags.find_first_of(U"gi") != std::u32string_view::npos &&
                         inside.find('/') == std::u32string_view::npos &&
                         inside.find_first_of(U"\\[(") != std::u32string_view::npos;
  if (!has_anchor && !has_flags) return std::nullopt;
  RegexProblem problem{"quoting", all_of(source),
                       "The slashes of a literal are part of this regex. Leave them out"};
  problem.message += flags.empty() ? "." : ", and give " + encode_utf8(flags) + " as flags.";
  if (flags.empty() || flags == U"g") problem.fix = {"Remove the slashes", encode_utf8(inside)};
  return problem;
}

/// `\\d+`, where every backslash is doubled.
std::optional<RegexProblem> doubled_backslashes(const source::Source& source) {
  const std::u32string_view text = source.text;
  std::u32string halved;
  std::optional<std::uint32_t> evident;
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    halved += text[i];
    if (text[i] != '\\') continue;
    if (!text.substr(++i).starts_with('\\')) return std::nullopt;
    const bool is_repeated_class = text.substr(i + 1, 1).find_first_of(U"dwsDWS") == 0 &&
                                   text.substr(i + 2, 1).find_first_of(U"+*?{") == 0;
    if (is_repeated_class && !evident) evident = i - 1;
  }
  if (!evident) return std::nullopt;
  return RegexProblem{
      "quoting",
      {*evident, *evident + 3},
      "This is a backslash and a letter. The backslashes are doubled, as in a string literal.",
      {},
      Fix{"Halve the backslashes", encode_utf8(halved)}};
}

/// `{1, 3}`
std::optional<RegexProblem> spaced_count(const source::Source& source, const Node& brace) {
  const std::u32string_view rest =
      std::u32string_view(source.text).substr(brace.span.end, max_numeric_length);
  const std::size_t end = rest.find_first_not_of(U"0123456789, ");
  if (brace.span.start == 0 || end == std::u32string_view::npos || rest[end] != '}')
    return std::nullopt;
  std::string count = encode_utf8(rest.substr(0, end));
  if (std::erase(count, ' ') == 0 || count.empty() || count[0] == ',' ||
      std::ranges::count(count, ',') > 1)
    return std::nullopt;
  const source::Span span{brace.span.start, brace.span.end + static_cast<std::uint32_t>(end) + 1};
  return RegexProblem{"count",
                      span,
                      "With a space in it, this is plain text and no count.",
                      {},
                      Fix{"Write {" + count + "}", replaced(source, span, "{" + count + "}")}};
}

/// `[0-255]`. `[1-79]` may be meant, so some digit must add nothing, or only lengthen the range.
std::optional<RegexProblem> range_of_numbers(const source::Source& source, const Node& bracket) {
  const std::u32string_view inside = source.text_of({bracket.span.start + 1, bracket.span.end - 1});
  const std::size_t dash = inside.find_first_not_of(decimal_digits);
  if (inside.size() > max_numeric_length || dash == 0 || dash == std::u32string_view::npos ||
      inside[dash] != '-')
    return std::nullopt;
  const std::u32string_view high = inside.substr(dash + 1);
  if (high.size() < 2 || high.size() < dash ||
      high.find_first_not_of(decimal_digits) != std::u32string_view::npos)
    return std::nullopt;
  std::size_t typed = 0;
  for (const Node& item : bracket.children) typed += item.members.size();
  if (typed == bracket.members.size() && bracket.members.ranges().size() > 1) return std::nullopt;
  const std::string first = encode_utf8(inside.substr(0, dash));
  const std::string last = encode_utf8(high);
  RegexProblem problem{"range", bracket.span,
                       "Brackets take one character, so this is not the numbers from " + first +
                           " to " + last + "."};
  const Regex numbers = numbers_between(first, last);
  if (auto text = numbers.kind() == Regex::Kind::either ? spell_within(numbers, source, bracket)
                                                        : std::nullopt)
    problem.fix = {"Write " + *text, replaced(source, bracket.span, *text)};
  return problem;
}

}  // namespace

std::vector<RegexProblem> lookalikes_in(const source::Source& source) {
  std::vector<RegexProblem> problems;
  const auto add = [&](std::optional<RegexProblem> problem) {
    if (problem) problems.push_back(std::move(*problem));
  };
  add(kept_slashes(source));
  add(doubled_backslashes(source));
  walk(source.root, [&](const Node& node) {
    if (problems.size() >= max_problems) return;
    if (node.kind == source::Kind::bracket && !node.negated) add(range_of_numbers(source, node));
    if (node.kind != source::Kind::sequence) return;
    for (const Node& item : node.children) {
      if (item.character == '{' && item.span.size() == 1 && source.dialect != Dialect::vim &&
          problems.size() < max_problems)
        add(spaced_count(source, item));
    }
  });
  return problems;
}

}  // namespace inferex
