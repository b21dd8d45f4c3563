#include "engine/template/open_names.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/formats/catalogue.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"

namespace inferex {
namespace {

constexpr std::ptrdiff_t fewest_delimiters = 2;

/// Capitalised words that seldom repeat, and that are not months or the like.
bool holds_names(std::span<const Part> cell) {
  static const Regex name = parse_regex("[A-Z][a-z]+(?: [A-Z][a-z]+)*");
  const Part whole = joined(cell);
  const std::set<std::u32string_view> distinct(whole.values.begin(), whole.values.end());
  const auto is_known = [](const Part& part) {
    return part.format != nullptr && part.format->group() != "name";
  };
  const auto is_name = [](std::u32string_view value) { return matches_whole(name, value); };
  return distinct.size() > 1 && distinct.size() * 2 > whole.values.size() &&
         std::ranges::all_of(distinct, is_name) && std::ranges::none_of(cell, is_known) &&
         characters_used(whole.regex).includes(chars::letter()) && !may_be_empty(whole.regex) &&
         length_bounds(whole.regex).max == Regex::unbounded;
}

}  // namespace

Template with_open_names(Template shape) {
  for (const char32_t mark : {U'\t', U'|', U';', U','}) {
    const auto divides = [&](const Part& part) {
      return as_class(part.regex) == CharSet::of(mark);
    };
    if (std::ranges::count_if(shape.parts, divides) < fewest_delimiters) continue;
    Parts parts;
    for (std::span<const Part> rest = shape.parts; !rest.empty();) {
      const std::span<const Part> cell(rest.begin(), std::ranges::find_if(rest, divides));
      if (!characters_used(regex_of(cell)).contains(mark) && holds_names(cell)) {
        parts.push_back(joined(cell));
        parts.back().regex = run_of(~CharSet::of(mark));
      } else {
        parts.insert(parts.end(), cell.begin(), cell.end());
      }
      rest = rest.subspan(cell.size());
      if (rest.empty()) break;
      parts.push_back(rest.front());
      rest = rest.subspan(1);
    }
    shape.parts = std::move(parts);
    break;
  }
  return shape;
}

}  // namespace inferex
