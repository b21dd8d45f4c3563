#include "engine/template/names.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/formats/catalogue.h"
#include "engine/regex/properties.h"
#include "engine/template/fields.h"
#include "engine/template/tokens.h"

namespace inferex {
namespace {

using Text = std::u32string_view;

/// PCRE2 takes 32 characters, which leaves room for a number.
constexpr std::size_t max_name_length = 26;

constexpr std::string_view filler_words =
    " a an and are as at be by for from has in into is it not of on or the to via was with ";

/// What stands round a field.
struct Surroundings {
  Text before;
  Text after;
  std::string_view previous_name;
  bool is_last = false;
};

bool is_key_character(char32_t c) { return chars::word().contains(c) || c == '-'; }

/// "user_id" and "USER-ID" become "userId". Empty unless a word of ASCII letters starts it.
std::string camel_case(Text key) {
  const bool is_shouted =
      std::none_of(key.begin(), key.end(), [](char32_t c) { return chars::lower().contains(c); });
  std::string name;
  bool starts_word = false;
  for (char32_t c : key) {
    if (!chars::letter().contains(c) && (name.empty() || !chars::digit().contains(c))) {
      starts_word = !name.empty();
      continue;
    }
    if (chars::upper().contains(c) && (is_shouted || name.empty())) c += 'a' - 'A';
    if (chars::lower().contains(c) && starts_word) c -= 'a' - 'A';
    name += static_cast<char>(c);
    starts_word = false;
  }
  return name.substr(0, max_name_length);
}

std::size_t count_of(char32_t c, Text text) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), c));
}

Text without_trailing(Text text, Text marks) {
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

std::string last_word(Text text) {
  std::size_t start = text.size();
  while (start > 0 && is_key_character(text[start - 1])) --start;
  const bool is_cut = start > 0 && text[start - 1] > 0x7F;
  return is_cut ? "" : camel_case(text.substr(start));
}

std::string unless_filler(const std::string& word) {
  return word.size() < 2 || filler_words.find(" " + word + " ") != std::string_view::npos ? ""
                                                                                          : word;
}

bool is_free_text(const Regex& regex) {
  const CharSet alphabet = characters_used(regex);
  return alphabet.contains(' ') && alphabet.includes(chars::lower());
}

/// From `pid=`, `"key": "` or `size: `.
std::string key_before(const Regex& field, const Surroundings& around) {
  const Text text = without_trailing(around.before, U" \"'[(<");
  // In `sshd: any text`, the word is the speaker and no key.
  const bool is_message = around.is_last && around.after.empty() && is_free_text(field);
  if (!text.ends_with('=') && (!text.ends_with(':') || is_message)) return "";
  const Text key = without_trailing(text.substr(0, text.size() - 1), U" \"'");
  // In `:x:`, the colons divide columns.
  const bool is_column =
      around.before.starts_with(':') && around.before.ends_with(':') && key.find(' ') == Text::npos;
  return is_column ? "" : last_word(key);
}

/// From the marks round a field, and the field before it.
std::string_view role_of(const Regex& field, const Surroundings& around) {
  const auto& [before, after, previous, is_last] = around;
  if (!is_numeric(field)) return after == U"[" && !is_free_text(field) ? "process" : "";
  const bool follows_word =
      before == U"[" ? !previous.empty()
                     : before.ends_with('[') && is_key_character(before[before.size() - 2]);
  if (follows_word && after.starts_with(']')) return "pid";
  if (before == U":" && (previous == "ip" || previous == "host")) return "port";
  return before.ends_with('#') ? "id" : "";
}

/// From `port ` or `blk_`.
std::string word_before(const Regex& field, const Surroundings& around) {
  const Text text = without_trailing(around.before, U" \"'[(<_-/");
  const bool is_mid_word = text.size() == around.before.size();
  if (is_mid_word || (around.is_last && is_free_text(field))) return "";
  return unless_filler(last_word(text));
}

/// From ` bytes` or `ms`.
std::string unit_after(const Regex& field, const Surroundings& around) {
  const Text after = around.after.substr(around.after.starts_with(' ') ? 1 : 0);
  const Text word(after.begin(), std::find_if_not(after.begin(), after.end(), is_key_character));
  const bool is_key = after.substr(word.size()).find_first_of(U"=:[") == 0;
  const bool is_unit = is_numeric(field) && chars::lower().includes(CharSet::of(word));
  return is_unit && !is_key ? unless_filler(camel_case(word)) : "";
}

std::string_view kind_of(const Regex& field, const Surroundings& around) {
  const CharSet alphabet = characters_used(field);
  if (is_numeric(field)) return "number";
  if (!has_alphanumerics(alphabet)) return "symbol";
  if (is_enum(field)) return "kind";
  if (may_be_empty(field) && around.before.empty() && !around.previous_name.empty())
    return "suffix";
  if (is_free_text(field))
    return around.is_last && around.after.empty() && !around.before.empty() ? "message" : "text";
  if (!chars::ascii().includes(alphabet) && alphabet.contains('!')) return "value";
  if (alphabet.contains('/')) return "path";
  return alphabet.intersects(chars::digit()) && !alphabet.includes(chars::word()) ? "id" : "name";
}

std::pair<std::string, NameSource> name_for(const Part& field, const Surroundings& around) {
  using enum NameSource;
  const Regex& regex = field.regex;
  const std::string group(field.format != nullptr ? field.format->group() : "");
  if (std::string name = key_before(regex, around); !name.empty()) return {name, key};
  // What stands round a number says more than that it is one.
  if (!group.empty() && group != "number") return {group, format};
  if (const auto name = role_of(regex, around); !name.empty()) return {std::string(name), role};
  if (std::string name = word_before(regex, around); !name.empty()) return {name, neighbour};
  if (std::string name = unit_after(regex, around); !name.empty()) return {name, neighbour};
  return {group.empty() ? std::string(kind_of(regex, around)) : group, kind};
}

Surroundings surroundings(const Parts& fields, std::size_t i, std::string_view previous_name) {
  Surroundings around{.previous_name = previous_name};
  // Padding does not divide a key from its value.
  for (std::size_t at = i; at > 0 && is_separator(fields[at - 1]) && around.before.empty();) {
    around.before = fields[--at].regex.text();
  }
  if (i + 1 < fields.size()) around.after = fields[i + 1].regex.text();
  around.is_last = i + (around.after.empty() ? 1 : 2) == fields.size();
  return around;
}

void name_by_header(Parts& fields, Text header) {
  const std::size_t first_mark = header.find_first_of(column_marks);
  if (first_mark == Text::npos || CharSet::of(header).intersects(chars::digit())) return;
  const char32_t mark = header[first_mark];
  std::vector<std::vector<Part*>> columns(1);
  for (Part& field : fields) {
    if (!field.name.empty()) columns.back().push_back(&field);
    columns.resize(columns.size() + count_of(mark, field.regex.text()));
  }
  if (columns.size() != count_of(mark, header) + 1) return;
  for (const std::vector<Part*>& column : columns) {
    const Text title = header.substr(0, header.find(mark));
    header.remove_prefix(std::min(title.size() + 1, header.size()));
    std::string name = camel_case(title);
    if (column.size() == 1 && !name.empty() && chars::ascii().includes(CharSet::of(title))) {
      column.front()->name = std::move(name);
      column.front()->named_by = NameSource::key;
    }
  }
}

}  // namespace

Parts named_fields(const Parts& parts, std::u32string_view header) {
  Parts fields = fields_of(parts);
  std::string_view previous;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    Part& field = fields[i];
    if (is_separator(field) || is_clause(field)) continue;
    std::tie(field.name, field.named_by) = name_for(field, surroundings(fields, i, previous));
    previous = field.name;
  }
  name_by_header(fields, header);
  return fields;
}

}  // namespace inferex
