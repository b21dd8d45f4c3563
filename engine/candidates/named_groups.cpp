#include "engine/candidates/named_groups.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/candidates/field_names.h"
#include "engine/candidates/fields.h"
#include "engine/candidates/parts.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

using Names = std::set<std::string>;

std::string unique(const std::string& name, Names& taken) {
  std::string numbered = name;
  for (int n = 2; !taken.insert(numbered).second; ++n) numbered = name + std::to_string(n);
  return numbered;
}

Regex with_groups(const Format& format, Names& taken) {
  const Format fields = fields_of(format);
  const std::vector<FieldName> names = names_of(fields);
  std::vector<Regex> factors;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Regex& regex = fields[i].regex;
    if (!names[i].text.empty()) {
      factors.push_back(Regex::capture(unique(names[i].text, taken), normal_form(regex)));
    } else if (is_clause(fields[i])) {
      factors.push_back(map_children(
          regex, [&](const Regex& branch) { return with_groups(parts_of(branch), taken); }));
    } else {
      factors.push_back(regex);
    }
  }
  return Regex::concat(std::move(factors));
}

}  // namespace

Regex with_named_groups(const Hypothesis& hypothesis) {
  // These print as lookaheads or through an automaton, where a capture has no place.
  if (is_boolean(hypothesis.regex)) return hypothesis.regex;
  Names taken;
  std::vector<Regex> branches;
  for (const Format& format : formats_of(hypothesis))
    branches.push_back(with_groups(format, taken));
  Regex grouped = Regex::either(std::move(branches));
  // The normal form may owe its safety to a rewrite across two parts.
  if (hypothesis.formats.empty() || !backtracks_exponentially(grouped)) return grouped;
  return with_named_groups({.regex = hypothesis.regex});
}

}  // namespace inferex
