#include "engine/template/captures.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "engine/automata/backtracking.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"
#include "engine/template/fields.h"
#include "engine/template/names.h"
#include "engine/template/template_of.h"
#include "engine/template/values.h"
#include "engine/template/words.h"

namespace inferex {
namespace {

/// Fields that nothing tells apart go by their order.
Regex with_unique_names(const Regex& regex) {
  std::map<std::string, std::size_t> counts;
  for (const Regex& capture : captures_in(regex)) ++counts[std::string(capture.name())];
  std::map<std::string, std::size_t> seen;
  std::set<std::string> taken;
  return map_captures(regex, [&](const Regex& capture) {
    std::string name(capture.name());
    if (counts[name] > 1) name = nth(seen[name]++, name);
    while (!taken.insert(name).second) name += 'b';
    return Regex::capture(name, capture.body());
  });
}

Regex with_groups(const Parts& parts, bool is_line);

Regex with_groups_in_branches(const Part& part, bool is_line) {
  std::vector<Regex> branches;
  branches.reserve(part.branches.size());
  for (const Parts& branch : part.branches) branches.push_back(with_groups(branch, is_line));
  const Regex any = Regex::either(std::move(branches));
  return may_be_empty(part.regex) && !may_be_empty(any) ? Regex::optional(any) : any;
}

/// A group round the whole line would tell a parser nothing, so a lone value is taken apart.
Parts fields_of_lone_value(const Parts& parts, Parts values) {
  Parts pieces = fields_of(parts);
  if (std::ranges::count_if(pieces, std::not_fn(is_separator)) > 1) return pieces;
  return values;
}

Regex with_groups(const Parts& parts, bool is_line) {
  Parts fields = whole_values(parts);
  if (is_line && fields.size() == 1 && fields[0].name.empty() && fields[0].format == nullptr) {
    fields = fields_of_lone_value(parts, std::move(fields));
  }
  name_fields(fields);
  std::vector<Regex> factors;
  for (const Part& field : fields) {
    if (field.grouping == Captured::open && is_clause(field)) {
      factors.push_back(with_groups_in_branches(field, false));
    } else {
      const Regex tidy = normal_form(field.regex);
      factors.push_back(field.name.empty() ? tidy : Regex::capture(field.name, tidy));
    }
  }
  return Regex::concat(std::move(factors));
}

Regex with_groups(const Template& shape) {
  const bool is_choice = shape.parts.size() == 1 && layouts_of(shape).size() > 1;
  return with_unique_names(is_choice ? with_groups_in_branches(shape.parts.front(), false)
                                     : with_groups(shape.parts, true));
}

}  // namespace

Regex with_named_groups(const Template& shape) {
  Regex plain = normal_form(shape.regex());
  // These print as lookaheads or through an automaton, where a capture has no place.
  if (is_boolean(plain)) return plain;
  Regex grouped = with_groups(shape);
  // The normal form may owe its safety to a rewrite across two parts.
  if (!backtracks_exponentially(grouped)) return grouped;
  return with_groups(template_of(plain, {}));
}

std::vector<Regex> captures_in(const Regex& regex) {
  std::vector<Regex> captures;
  std::ignore =
      map_captures(regex, [&](const Regex& capture) { return captures.emplace_back(capture); });
  return captures;
}

Regex map_captures(const Regex& regex, const std::function<Regex(const Regex&)>& change) {
  if (regex.kind() == Regex::Kind::capture) return change(regex);
  if (!regex.holds(Regex::Kind::capture)) return regex;
  return map_children(regex, [&](const Regex& child) { return map_captures(child, change); });
}

Regex without_captures(const Regex& regex) {
  return map_captures(regex, [](const Regex& capture) { return capture.body(); });
}

}  // namespace inferex
