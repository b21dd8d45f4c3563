#include "engine/template/captures.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/automata/backtracking.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"
#include "engine/template/fields.h"
#include "engine/template/names.h"
#include "engine/template/template_of.h"

namespace inferex {
namespace {

/// Past this many, columns are a list, and share one group.
constexpr std::uint32_t max_columns = 30;

using Names = std::set<std::string>;

std::string unique(const std::string& name, Names& taken) {
  std::string numbered = name;
  for (int n = 2; !taken.insert(numbered).second; ++n) numbered = name + std::to_string(n);
  return numbered;
}

bool is_columns(const Regex& factor) {
  return factor.kind() == Regex::Kind::repeat && factor.min() == factor.max() &&
         factor.max() <= max_columns && factors_of(factor.body()).size() > 1 &&
         factors_of(factor.body()).front().text().find_first_of(column_marks) == 0;
}

/// Writes out `(?:,\d+){3}`, so that each column can have its own group.
Parts with_columns_apart(const Parts& parts) {
  Parts apart;
  for (const Part& part : parts) {
    if (part.format != nullptr || std::ranges::none_of(factors_of(part.regex), is_columns)) {
      apart.push_back(part);
      continue;
    }
    for (const Regex& factor : factors_of(part.regex)) {
      const bool repeats = is_columns(factor);
      const Parts turn = repeats ? template_of(factor.body(), {}).parts : Parts{{factor}};
      for (std::uint32_t i = 0; i < (repeats ? factor.max() : 1); ++i) {
        apart.insert(apart.end(), turn.begin(), turn.end());
      }
    }
  }
  return apart;
}

Regex with_groups(const Parts& parts, Names& taken, std::u32string_view header);

Regex with_groups_in_branches(const Part& part, Names& taken, std::u32string_view header) {
  std::vector<Regex> branches;
  branches.reserve(part.branches.size());
  for (const Parts& branch : part.branches) branches.push_back(with_groups(branch, taken, header));
  const Regex any = Regex::either(std::move(branches));
  return may_be_empty(part.regex) && !may_be_empty(any) ? Regex::optional(any) : any;
}

Regex with_groups(const Parts& parts, Names& taken, std::u32string_view header) {
  std::vector<Regex> factors;
  for (const Part& field : named_fields(with_columns_apart(parts), header)) {
    if (is_clause(field)) {
      factors.push_back(with_groups_in_branches(field, taken, {}));
    } else {
      const Regex tidy = normal_form(field.regex);
      factors.push_back(field.name.empty() ? tidy
                                           : Regex::capture(unique(field.name, taken), tidy));
    }
  }
  return Regex::concat(std::move(factors));
}

Regex with_groups(const Template& shape, std::u32string header) {
  Names taken;
  const std::vector<Parts> layouts = layouts_of(shape);
  if (layouts.size() == 1 || shape.parts.size() > 1) return with_groups(shape.parts, taken, header);
  // Of two layouts, one that is constant text may be the other's header.
  for (const Parts& layout : layouts) {
    if (header.empty() && layouts.size() == 2) header = regex_of(layout).text();
  }
  return with_groups_in_branches(shape.parts.front(), taken, header);
}

}  // namespace

Regex with_named_groups(const Template& shape, std::u32string_view header) {
  Regex plain = normal_form(shape.regex());
  // These print as lookaheads or through an automaton, where a capture has no place.
  if (is_boolean(plain)) return plain;
  Regex grouped = with_groups(shape, std::u32string(header));
  // The normal form may owe its safety to a rewrite across two parts.
  if (!backtracks_exponentially(grouped)) return grouped;
  return with_groups(template_of(plain, {}), std::u32string(header));
}

}  // namespace inferex
