#include "engine/candidates/generalise.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/candidates/comparison.h"
#include "engine/candidates/parts.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t max_enum_size = 5;
/// Nobody writes `{4,7}` for a number whose length varies, but `{1,3}` is common.
constexpr std::uint32_t max_small_count = 3;

CharRun stretched(CharRun run, std::size_t length) {
  const auto count = static_cast<std::uint32_t>(length);
  if (count >= run.min && count <= run.max) return run;
  run.min = std::min(run.min, count);
  run.max = std::max(run.max, count);
  if (run.max > max_small_count || run.members.contains(' ')) {
    run.min = std::min(run.min, 1U);
    run.max = Regex::unbounded;
  }
  return run;
}

/// A constant number, or constant spaces, are a run that happened to keep its value.
std::optional<CharRun> run_behind(const Regex& field) {
  if (field.kind() != Regex::Kind::literal) return as_run(field);
  const CharSet alphabet = characters_used(field);
  if (!chars::digit().includes(alphabet) && !chars::space().includes(alphabet)) return std::nullopt;
  const auto length = static_cast<std::uint32_t>(field.text().size());
  return CharRun{class_for(alphabet), length, length};
}

std::optional<Regex> as_number(const Regex& field, std::string_view text) {
  for (const char* pattern :
       {R"(\d+)", R"(-?\d+)", R"(\d+(?:\.\d+)?)", R"(-?\d+(?:\.\d+)?)", R"(\d+|-)"}) {
    Regex number = parse_regex(pattern);
    if (Matcher(number).matches(text) && surely_includes(number, field)) return number;
  }
  return std::nullopt;
}

/// For a field such as `v\d{2}`, when the text has as many pieces, each of the same kind.
std::optional<Regex> piece_by_piece(const Regex& field, std::u32string_view text) {
  std::vector<Regex> pieces = tokens_of(field);
  const std::vector<Regex> texts = tokens_of(Regex::literal(text));
  if (pieces.size() < 2 || pieces.size() != texts.size()) return std::nullopt;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (class_for(characters_used(pieces[i])) != class_for(characters_used(texts[i]))) {
      return std::nullopt;
    }
    if (!Matcher(pieces[i]).matches(texts[i].text())) {
      pieces[i] = generalised(pieces[i], encode_utf8(texts[i].text()));
    }
  }
  return Regex::concat(std::move(pieces));
}

}  // namespace

Regex generalised(const Regex& field, std::string_view utf8) {
  const std::u32string text = decode_utf8(utf8);
  const CharSet seen = CharSet::of(text);
  const std::optional<CharRun> run = run_behind(field);
  if (run && run->members.includes(seen)) return stretched(*run, text.size()).regex();
  if (text.empty()) return Regex::optional(field);
  if (const std::optional<Regex> number = as_number(field, utf8)) return *number;
  if (const std::optional<Regex> pieces = piece_by_piece(field, text)) return *pieces;

  const bool is_words = !run && (field.kind() == Regex::Kind::literal || is_enum(field));
  if (is_words && field.children().size() < max_enum_size && !seen.intersects(chars::digit())) {
    return Regex::either({field, Regex::literal(text)});
  }
  CharRun wider = run.value_or(CharRun{{}, may_be_empty(field) ? 0U : 1U, Regex::unbounded});
  wider.members = class_for(characters_used(field) | seen);
  return stretched(wider, text.size()).regex();
}

}  // namespace inferex
