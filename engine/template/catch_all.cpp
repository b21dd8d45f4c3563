#include "engine/template/catch_all.h"

#include <algorithm>
#include <utility>

#include "engine/automata/comparison.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"

namespace inferex {
namespace {

/// Shorter lines than this do not save a regex from being a catch-all.
constexpr std::uint32_t few_characters = 3;

bool is_run_of(const Regex& regex, const CharSet& members) {
  return regex.kind() == Regex::Kind::repeat && regex.max() == Regex::unbounded &&
         regex.body().kind() == Regex::Kind::set && regex.body().members().includes(members);
}

bool holds_any_text(const Regex& regex) {
  return is_run_of(regex, chars::dot()) || std::ranges::any_of(regex.children(), holds_any_text);
}

}  // namespace

bool is_catch_all(const Regex& regex) {
  return holds_any_text(regex) && first_characters(regex).includes(chars::dot()) &&
         surely_includes(regex, run_of(chars::dot(), few_characters));
}

bool starts_with_free_text(const Regex& regex) {
  if (regex.kind() == Regex::Kind::either) {
    return std::ranges::any_of(regex.children(), starts_with_free_text);
  }
  for (const Regex& factor : factors_of(regex)) {
    if (is_run_of(factor, chars::lower() | CharSet::of(' '))) return true;
    if (factor.kind() == Regex::Kind::either && starts_with_free_text(factor)) return true;
    if (!may_be_empty(factor)) break;
  }
  return false;
}

Template without_idle_parts(Template shape) {
  Parts& parts = shape.parts;
  const auto has_text = [](const Part& part) { return holds_any_text(part.regex); };
  const auto is_simple = [](const Part& part) {
    return !may_be_empty(part.regex) && part.branches.empty();
  };
  if (std::ranges::none_of(parts, has_text) || std::ranges::all_of(parts, is_simple)) return shape;
  const Regex whole = regex_of(parts);
  const auto take_if_same = [&](std::size_t start, std::size_t end, const Regex& instead) {
    Parts fewer = parts;
    fewer[start] = joined(std::span(parts).subspan(start, end - start));
    fewer[start].regex = instead;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(start) + 1,
                fewer.begin() + static_cast<std::ptrdiff_t>(end));
    const std::optional<Comparison> comparison = compare(regex_of(fewer), whole);
    if (!comparison || !comparison->same()) return false;
    parts = std::move(fewer);
    return true;
  };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!has_text(parts[i])) continue;
    if (!parts[i].branches.empty()) {
      take_if_same(i, i + 1, run_of(chars::dot(), may_be_empty(parts[i].regex) ? 0 : 1));
    }
    if (!is_run_of(parts[i].regex, chars::dot())) continue;
    const Regex text = parts[i].regex;
    while (i + 1 < parts.size() && may_be_empty(parts[i + 1].regex) &&
           take_if_same(i, i + 2, text)) {
    }
    while (i > 0 && may_be_empty(parts[i - 1].regex) && take_if_same(i - 1, i + 1, text)) --i;
    // Padding may stand between them, as in `(?: \d+)? +.+`.
    const bool is_padded =
        i > 1 && CharSet::of(U" \t").includes(characters_used(parts[i - 1].regex));
    if (is_padded && may_be_empty(parts[i - 2].regex) &&
        take_if_same(i - 2, i, Regex(parts[i - 1].regex))) {
      --i;
    }
  }
  return shape;
}

}  // namespace inferex
