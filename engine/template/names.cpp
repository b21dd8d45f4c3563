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
#include "engine/template/words.h"

namespace inferex {
namespace {

using Text = std::u32string_view;
using Name = std::pair<std::string, NameSource>;

constexpr std::string_view filler_words =
    " a after an and are as at be by for found from has in into is it not of on or the to took via "
    "was with ";
/// Formats that say less than a word beside the field does.
constexpr std::string_view vague_groups = " number status name text string flag epoch year size ";
constexpr std::string_view time_units = " ns us ms s sec secs seconds min minutes ";
constexpr std::string_view size_units = " kb mb gb kib mib gib ";

/// What stands round a field.
struct Surroundings {
  Text before;
  Text after;
  std::string_view previous_name;
  /// Only if its key or its format gives one.
  std::string_view next_name;
  const Part* next = nullptr;
  /// The text after the next field.
  Text after_next;
  bool is_last = false;
};

bool is_key_character(char32_t c) { return chars::word().contains(c) || c == '-' || c > 0x7F; }

bool wants_name(const Part& part) {
  if (part.grouping != Captured::open) return part.grouping == Captured::whole;
  return !is_separator(part) && !is_clause(part);
}

Text without_trailing(Text text, Text marks) {
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

std::string last_word(Text text) {
  std::size_t start = text.size();
  while (start > 0 && is_key_character(text[start - 1])) --start;
  return camel_case(text.substr(start));
}

/// "failed" and "ERROR" say what happened, and not what the next field is.
std::string if_noun(const std::string& word) {
  const bool is_verb = word.ends_with("ed") && !word.ends_with("eed") && word != "elapsed";
  return word.size() < 2 || is_verb || is_listed(word, filler_words) || is_listed(word, level_words)
             ? ""
             : word;
}

bool is_free_text(const Regex& regex) {
  const CharSet alphabet = characters_used(regex);
  return alphabet.contains(' ') && alphabet.includes(chars::lower());
}

template <class Test>
bool all_values(const Part& field, const Test& test) {
  return !field.values.empty() && std::ranges::all_of(field.values, test);
}

bool holds_only(const Part& field, Text members) {
  return all_values(field, [&](Text value) {
    return !value.empty() && value.find_first_not_of(members) == Text::npos;
  });
}

bool is_number(const Part& field) {
  return is_numeric(field.regex) || holds_only(field, U"0123456789");
}

/// From `pid=`, `"key": "` or `size: `.
std::string key_before(const Regex& field, const Surroundings& around) {
  const Text text = without_trailing(around.before, U" \"'[(<");
  if (!text.ends_with('=') && !text.ends_with(':')) return "";
  const Text key = without_trailing(text.substr(0, text.size() - 1), U" \"'");
  // The key is for all that stands in the quotes.
  if (around.before.ends_with('"') && around.after == U" ") return "";
  if (text.ends_with('=') || text.ends_with(U"\":")) return last_word(key);
  // In `sshd: any text` and `kernel: [1.5]`, the word is the speaker and no key.
  const bool is_message = (around.is_last && around.after.empty() && is_free_text(field)) ||
                          around.before.ends_with('[');
  // In `:x:`, the colons divide columns.
  const bool is_column =
      around.before.starts_with(':') && around.before.ends_with(':') && key.find(' ') == Text::npos;
  const std::string word = last_word(key);
  return is_message || is_column ? "" : word.size() == 1 ? word : if_noun(word);
}

std::string_view role_of_number(const Part& field, const Surroundings& around) {
  const Text before = around.before;
  const std::string_view previous = around.previous_name;
  if (before.ends_with('[') && around.after.starts_with(']')) {
    return characters_used(field.regex).contains('.') ? "uptime"
           : before.size() > 1 || !previous.empty()   ? "pid"
                                                      : "";
  }
  if (before == U":" && is_listed(previous, " ip host domain client src dst ")) return "port";
  if (before == U":" && is_listed(previous, " file path line ")) {
    return previous == "line" ? "column" : "line";
  }
  if (before == U" " && previous == "status") return "bytes";
  const bool is_bare = without_trailing(before, U" ").empty();
  const bool leads_level = around.next_name == "level";
  if (is_bare && previous == "pid" && leads_level) return "tid";
  if (is_bare && previous == "timestamp" &&
      (leads_level ||
       (around.next != nullptr && is_number(*around.next) && around.after_next == U" "))) {
    return "pid";
  }
  return before.ends_with('#') ? "id" : "";
}

/// From the marks round a field and the fields beside it, as logs lay them out.
std::string_view role_of(const Part& field, const Surroundings& around) {
  if (is_number(field)) return role_of_number(field, around);
  const Text before = around.before;
  const Text after = around.after;
  const std::string_view previous = around.previous_name;
  if (before.ends_with('[') && after.starts_with(']')) {
    return previous == "level" || around.next_name == "level" ? "thread" : "";
  }
  if (is_free_text(field.regex)) return "";
  if (after == U"[") return around.next_name == "ip" ? "hostname" : "process";
  const bool names_process = after.ends_with('[') || around.after_next.starts_with('[') ||
                             around.after_next.starts_with(':');
  if (previous == "timestamp" && before == U" " && after.starts_with(' ') && names_process) {
    return "host";
  }
  if (previous == "host" && before == U" " && after.starts_with(':')) return "process";
  if (previous == "method" &&
      all_values(field, [](Text value) { return value.starts_with('/'); })) {
    return "path";
  }
  const bool ends_source = after.starts_with(U" - ") || after.starts_with(U": ") || after == U" : ";
  if (ends_source && (is_listed(previous, " level thread ") || around.next_name == "level")) {
    return "logger";
  }
  const bool leads_clause = around.next != nullptr && is_clause(*around.next);
  const bool is_user = before.ends_with(U" for ") ? after.starts_with(U" from ") || leads_clause
                                                  : before.empty() && after.starts_with(U" from ");
  return is_user ? "user" : "";
}

/// From `port ` or `blk_`.
std::string word_before(const Regex& field, const Surroundings& around) {
  const Text text = without_trailing(around.before, U" \"'[(<_-/#");
  const bool is_mid_word = text.size() == around.before.size();
  if (is_mid_word || (around.is_last && around.after.empty() && is_free_text(field))) return "";
  return if_noun(last_word(text));
}

/// From the `blk_` that starts every value.
std::string label_within(const Regex& field) {
  const Text text = factors_of(field).front().text();
  const Text word = text.substr(0, text.find_first_of(U"_-#"));
  const bool is_label = word.size() < text.size() && chars::letter().includes(CharSet::of(word));
  return is_label ? if_noun(camel_case(word)) : "";
}

std::string measure_in(const std::string& unit) {
  return is_listed(unit, time_units) ? "duration" : is_listed(unit, size_units) ? "size" : "";
}

/// From ` bytes` or `ms`.
std::string unit_after(const Part& field, const Surroundings& around) {
  const auto factors = factors_of(field.regex);
  if (factors.size() > 1 && is_numeric(concat_of(factors.first(factors.size() - 1)))) {
    return measure_in(camel_case(factors.back().text()));
  }
  const Text after = around.after.substr(around.after.starts_with(' ') ? 1 : 0);
  const Text word(after.begin(), std::find_if_not(after.begin(), after.end(), is_key_character));
  if (!is_number(field) || after.substr(word.size()).find_first_of(U"=:[") == 0) return "";
  const std::string unit = camel_case(word);
  if (std::string measure = measure_in(unit); !measure.empty()) return measure;
  return unit.ends_with('s') && chars::lower().includes(CharSet::of(word)) ? if_noun(unit) : "";
}

std::string_view kind_of(const Part& field, const Surroundings& around) {
  // The regex may be as loose as `\S+`.
  const CharSet alphabet = characters_used(field.regex);
  CharSet seen = field.values.empty() ? alphabet : CharSet();
  for (const Text value : field.values) seen = seen | CharSet::of(value);
  if (is_number(field)) return "number";
  if (!has_alphanumerics(seen)) return "symbol";
  if (is_enum(field.regex)) return "kind";
  if (may_be_empty(field.regex) && around.before.empty() && !around.previous_name.empty() &&
      field.grouping == Captured::open) {
    return "suffix";
  }
  if (is_free_text(field.regex) && around.is_last && around.after.empty() &&
      !(around.previous_name.empty() && around.before.empty()) && seen.contains(' ')) {
    return "message";
  }
  if (seen.contains(' ')) return last_characters(field.regex) == chars::lower() ? "name" : "text";
  if (!field.values.empty() && seen.includes(CharSet::of(U"@."))) return "email";
  if (field.values.empty() && alphabet.contains('!')) return "value";
  if (seen.contains('/') && seen.intersects(chars::letter())) return "path";
  if (!seen.intersects(chars::letter()) && chars::ascii().includes(seen)) return "value";
  return seen.intersects(chars::digit()) && !seen.includes(chars::word()) ? "id" : "name";
}

/// What holds whatever the other fields are.
Name own_name(const Part& field, const Surroundings& around) {
  if (std::string name = key_before(field.regex, around); !name.empty())
    return {name, NameSource::key};
  if (field.format != nullptr && !is_listed(field.format->group(), vague_groups)) {
    return {std::string(field.format->group()), NameSource::format};
  }
  const bool is_level = all_values(field, [](Text value) {
    return is_listed(camel_case(value), level_words) && value.find(' ') == Text::npos;
  });
  // One letter for each level, as Android and glog write them.
  const bool is_initial = holds_only(field, U"VDIWEF") && length_bounds(field.regex).max == 1 &&
                          !around.before.empty() && !around.is_last;
  return {is_level || is_initial ? "level" : "", NameSource::format};
}

Name name_from_neighbours(const Part& field, const Surroundings& around) {
  using enum NameSource;
  const std::string word = word_before(field.regex, around);
  const std::string group(field.format != nullptr ? field.format->group() : "");
  const bool is_labelled = around.before.ends_with(' ') && !word.empty();
  if (const auto name = role_of(field, around); !name.empty() && !(is_labelled && name == "user")) {
    return {std::string(name), role};
  }
  if (std::string name = label_within(field.regex); !name.empty()) return {name, neighbour};
  // A capitalised word is more often a value or a tag than a label.
  const bool is_tag = !word.empty() && around.before.ends_with(' ') &&
                      chars::upper().contains(without_trailing(around.before, U" ").back());
  if (!word.empty() && !is_tag) return {word, neighbour};
  if (std::string name = unit_after(field, around); !name.empty()) return {name, neighbour};
  if (is_listed(group, " status epoch year size flag ")) return {group, format};
  if (!word.empty()) return {word, neighbour};
  return {std::string(kind_of(field, around)), kind};
}

Surroundings surroundings(const Parts& fields, std::size_t i) {
  Surroundings around;
  const auto is_between = [&](std::size_t at) {
    return !wants_name(fields[at]) && !is_clause(fields[at]);
  };
  // Padding does not divide a key from its value.
  std::size_t at = i;
  for (; at > 0 && is_between(at - 1); --at) {
    if (around.before.empty()) around.before = fields[at - 1].regex.text();
  }
  if (at > 0) around.previous_name = fields[at - 1].name;
  for (at = i + 1; at < fields.size() && is_between(at); ++at) {
    if (around.after.empty()) around.after = fields[at].regex.text();
  }
  around.is_last = at == fields.size();
  if (around.is_last) return around;
  around.next = &fields[at];
  around.next_name = fields[at].name;
  if (at + 1 < fields.size()) around.after_next = fields[at + 1].regex.text();
  return around;
}

/// Two addresses become `fromIp` and `toIp`, if a word of its own stands before each.
void tell_twins_apart(Parts& fields) {
  std::vector<std::string> words;
  words.reserve(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    words.push_back(last_word(without_trailing(surroundings(fields, i).before, U" \"'[(<:=/")));
  }
  std::vector<std::string> names;
  for (const Part& field : fields) names.push_back(field.name);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (names[i].empty() || words[i].empty() || words[i] == names[i]) continue;
    std::size_t twins = 0;
    bool shares_word = false;
    for (std::size_t j = 0; j < fields.size(); ++j) {
      if (j == i || names[j] != names[i]) continue;
      ++twins;
      shares_word = shares_word || words[j] == words[i];
    }
    if (twins > 0 && !shares_word) fields[i].name = compound(words[i], names[i]);
  }
}

}  // namespace

void name_fields(Parts& fields) {
  for (const auto namer : {own_name, name_from_neighbours}) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (!wants_name(fields[i]) || !fields[i].name.empty()) continue;
      std::tie(fields[i].name, fields[i].named_by) = namer(fields[i], surroundings(fields, i));
    }
  }
  if (std::ranges::count(fields, Captured::whole, &Part::grouping) > 1) tell_twins_apart(fields);
}

Parts named_fields(const Parts& parts) {
  Parts fields = fields_of(parts);
  name_fields(fields);
  return fields;
}

}  // namespace inferex
