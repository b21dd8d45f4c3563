#include "engine/explain/explain.h"

#include <algorithm>

#include "engine/dialects/print.h"
#include "engine/explain/wording.h"
#include "engine/formats/catalogue.h"
#include "engine/regex/normal_form.h"
#include "engine/template/fields.h"
#include "engine/template/names.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

constexpr std::size_t max_rows = 16;
/// With more parts than this, constant text is left to speak for itself.
constexpr std::size_t few_parts = 5;

/// A format that is the whole regex is spelled out too, if that takes no more characters than this.
constexpr std::size_t max_spelled_out = 90;

std::string meaning_of(const Part& field) {
  if (field.regex.kind() == Regex::Kind::empty) return "an empty line";
  const std::string words = in_words(field);
  if (field.regex.text().size() > 1 && words.starts_with('"')) return "the text " + words;
  const bool name_tells = field.named_by == NameSource::key || field.named_by == NameSource::role;
  return name_tells ? field.name + ": " + words : words;
}

Parts worth_explaining(const Parts& layout, std::size_t layout_count) {
  Parts fields = named_fields(layout);
  if (fields.empty()) fields.emplace_back();
  if (fields.size() * layout_count > few_parts && !std::ranges::all_of(fields, is_separator)) {
    std::erase_if(fields, is_separator);
  }
  return fields;
}

std::string printed(const Regex& regex, Dialect dialect) {
  try {
    return print(normal_form(regex), {.dialect = dialect, .anchors = false}).text;
  } catch (const Inexpressible&) {  // A part such as `\b` can need its neighbours to be printed.
    return "…";
  }
}

void add_format_names(const Parts& parts, std::vector<std::string>& names) {
  for (const Part& part : parts) {
    if (part.format == nullptr) {
      for (const Parts& branch : part.branches) add_format_names(branch, names);
    } else if (std::ranges::find(names, part.format->name()) == names.end()) {
      names.emplace_back(part.format->name());
    }
  }
}

}  // namespace

std::vector<Explanation> explain(const Hypothesis& hypothesis, Dialect dialect) {
  const std::vector<Parts> layouts = layouts_of(hypothesis.shape);
  const std::size_t share = std::max<std::size_t>(max_rows / layouts.size(), 2);
  std::vector<Explanation> rows;
  for (std::size_t f = 0; f < layouts.size(); ++f) {
    if (rows.size() >= max_rows) {
      rows.push_back({"…", counted(layouts.size() - f, "more format")});
      break;
    }
    const std::string label = layouts.size() > 1 ? "format " + std::to_string(f + 1) + ": " : "";
    const Parts fields = worth_explaining(layouts[f], layouts.size());
    const std::size_t shown = fields.size() > share ? share - 1 : fields.size();
    for (const Part& field : std::span(fields).first(shown)) {
      rows.push_back({printed(field.regex, dialect), label + meaning_of(field)});
    }
    if (shown < fields.size()) {
      rows.push_back({"…", label + counted(fields.size() - shown, "more field")});
    }
  }
  for (const Regex& condition : hypothesis.shape.conditions) {
    const bool forbids = condition.kind() == Regex::Kind::negation;
    const Regex& rule = forbids ? condition.body() : condition;
    rows.push_back({printed(rule, dialect),
                    (forbids ? "the line is not: " : "the line is also: ") + in_words(rule)});
  }
  if (rows.size() > 1) return rows;
  // A list of strings is explained as that, but shown as it is written.
  rows[0].pattern = printed(hypothesis.regex, dialect);
  if (layouts[0].size() == 1 && layouts[0][0].format != nullptr) {
    const std::string words = in_words(hypothesis.regex);
    if (words.size() <= max_spelled_out) rows[0].meaning += ": " + words;
  }
  return rows;
}

std::vector<std::string> format_names(const Template& shape) {
  std::vector<std::string> names;
  add_format_names(shape.parts, names);
  return names;
}

}  // namespace inferex
