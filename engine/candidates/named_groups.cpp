#include "engine/candidates/named_groups.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/automata/backtracking.h"
#include "engine/candidates/field_names.h"
#include "engine/candidates/fields.h"
#include "engine/candidates/parts.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

constexpr std::uint32_t max_columns = 30;

using Names = std::set<std::string>;

std::string unique(const std::string& name, Names& taken) {
  std::string numbered = name;
  for (int n = 2; !taken.insert(numbered).second; ++n) numbered = name + std::to_string(n);
  return numbered;
}

/// Of two formats, the one that is constant text, as a table's header is.
std::u32string constant_among(const std::vector<Format>& formats) {
  if (formats.size() != 2) return {};
  for (const Format& format : formats) {
    const Regex line = normal_form(joined(format));
    if (!line.text().empty()) return std::u32string(line.text());
  }
  return {};
}

/// Writes out `(?:,\d+){3}`, so that each column can have its own group.
Format with_columns_apart(const Format& format) {
  Format parts;
  for (const Piece& factor : taken_apart(format)) {
    const Regex& regex = factor.regex;
    const bool is_columns =
        factor.name.empty() && regex.kind() == Regex::Kind::repeat && regex.min() == regex.max() &&
        regex.max() <= max_columns && factors_of(regex.body()).size() > 1 &&
        factors_of(regex.body()).front().text().find_first_of(column_marks) == 0;
    const Format turn = is_columns ? parts_of(regex.body()) : Format{factor};
    for (std::uint32_t i = 0; i < (is_columns ? regex.max() : 1); ++i) {
      parts.insert(parts.end(), turn.begin(), turn.end());
    }
  }
  return parts;
}

Regex with_groups(const Format& format, Names& taken, std::u32string_view header = {}) {
  const Format fields = fields_of(with_columns_apart(format));
  std::vector<FieldName> names = names_of(fields);
  name_by_header(fields, header, names);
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

Regex with_named_groups(const Hypothesis& hypothesis, std::u32string header) {
  // These print as lookaheads or through an automaton, where a capture has no place.
  if (is_boolean(hypothesis.regex)) return hypothesis.regex;
  Names taken;
  std::vector<Regex> branches;
  const std::vector<Format> formats = formats_of(hypothesis);
  if (header.empty()) header = constant_among(formats);
  branches.reserve(formats.size());
  for (const Format& format : formats) branches.push_back(with_groups(format, taken, header));
  Regex grouped = Regex::either(std::move(branches));
  // The normal form may owe its safety to a rewrite across two parts.
  if (hypothesis.shape.parts.empty() || !backtracks_exponentially(grouped)) return grouped;
  return with_named_groups({.regex = hypothesis.regex});
}

}  // namespace inferex
