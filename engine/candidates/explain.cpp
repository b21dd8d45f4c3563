#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/candidates/field_names.h"
#include "engine/candidates/fields.h"
#include "engine/candidates/parts.h"
#include "engine/candidates/wording.h"
#include "engine/infer/infer.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

constexpr std::size_t max_rows = 16;
/// With more parts than this, constant text is left to speak for itself.
constexpr std::size_t few_parts = 5;

std::string meaning_of(const Piece& part, const FieldName& name) {
  if (part.regex.kind() == Regex::Kind::empty) return "an empty line";
  const std::string words = in_words(part);
  if (part.regex.text().size() > 1 && words.starts_with('"')) return "the text " + words;
  const bool adds_nothing =
      !name.is_reliable() || (name.text == part.name && !part.meaning.empty());
  return adds_nothing ? words : name.text + ": " + words;
}

struct Row {
  Regex regex;
  std::string meaning;
};

std::vector<Row> worth_explaining(const Format& format, std::size_t format_count) {
  Format fields = fields_of(format);
  if (fields.empty()) fields.emplace_back();
  const std::vector<FieldName> names = names_of(fields);
  const auto is_plain = [](const Piece& part) { return is_separator(part.regex); };
  const bool keeps_plain = fields.size() * format_count <= few_parts ||
                           std::all_of(fields.begin(), fields.end(), is_plain);
  std::vector<Row> rows;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (keeps_plain || !is_plain(fields[i])) {
      rows.push_back({fields[i].regex, meaning_of(fields[i], names[i])});
    }
  }
  return rows;
}

std::vector<Explanation> rows_for(const Candidate& candidate, Dialect dialect) {
  const std::vector<Format> formats = formats_of(candidate.hypothesis);
  const std::size_t share = std::max<std::size_t>(max_rows / formats.size(), 2);
  std::vector<Explanation> rows;
  for (std::size_t f = 0; f < formats.size(); ++f) {
    if (rows.size() >= max_rows) {
      rows.push_back({"…", counted(formats.size() - f, "more format")});
      break;
    }
    const std::string label = formats.size() > 1 ? "format " + std::to_string(f + 1) + ": " : "";
    const std::vector<Row> fields = worth_explaining(formats[f], formats.size());
    const std::size_t shown = fields.size() > share ? share - 1 : fields.size();
    for (std::size_t i = 0; i < shown; ++i) {
      rows.push_back({print(fields[i].regex, {.dialect = dialect, .anchors = false}).text,
                      label + fields[i].meaning});
    }
    if (shown < fields.size()) {
      rows.push_back({"…", label + counted(fields.size() - shown, "more field")});
    }
  }
  return rows;
}

}  // namespace

std::vector<Explanation> explain(const Candidate& candidate, Dialect dialect) {
  try {
    return rows_for(candidate, dialect);
  } catch (const Inexpressible&) {  // A part such as `\b` can need its neighbours to be printed.
    return {{candidate.pattern.text, in_words(candidate.hypothesis.regex)}};
  }
}

}  // namespace inferex
