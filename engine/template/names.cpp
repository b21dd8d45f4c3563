#include "engine/template/names.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/formats/catalogue.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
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
constexpr std::string_view vague_groups =
    " number status name text string flag epoch year size className ";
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
  /// An earlier field is named by `key: `, so a word and a colon are a key here too.
  bool follows_key = false;
  /// The line has a level, and this field stands before its first constant word.
  bool in_header = false;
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

/// Not `[main]` or `sshd[`, which are values that happen not to vary.
bool has_word(Text text) {
  return std::ranges::adjacent_find(text, [](char32_t c, char32_t next) {
           return chars::lower().contains(c) && next == ' ';
         }) != text.end();
}

/// "failed" and "ERROR" say what happened, and not what the next field is.
std::string if_noun(const std::string& word) {
  const bool is_verb = word.ends_with("ed") && !word.ends_with("eed") && word != "elapsed";
  return word.size() < 2 || is_verb || is_listed(word, filler_words) || is_listed(word, level_words)
             ? ""
             : word;
}

/// A regex such as `[^,]+` takes any text, though the values may be single words.
bool is_free_text(const Part& field) {
  const CharSet alphabet = characters_used(field.regex);
  const auto has_space = [](Text value) { return value.find(' ') != Text::npos; };
  return alphabet.contains(' ') && alphabet.includes(chars::lower()) &&
         (field.values.empty() || std::ranges::any_of(field.values, has_space));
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

bool looks_like(const Part& field, std::string_view pattern) {
  const Regex regex = parse_regex(pattern);
  return all_values(field, [&](Text value) { return matches_whole(regex, value); });
}

bool is_number(const Part& field) {
  return is_numeric(field.regex) || holds_only(field, U"0123456789");
}

/// From `pid=`, `"key": "` or `size: `.
std::string key_before(const Part& field, const Surroundings& around) {
  const Text text = without_trailing(around.before, U" \"'[(<");
  if (!text.ends_with('=') && !text.ends_with(':')) return "";
  const Text key = without_trailing(text.substr(0, text.size() - 1), U" \"'");
  // The key is for all that stands in the quotes.
  if (around.before.ends_with('"') && around.after == U" ") return "";
  if (text.ends_with(U"==")) return "";
  if (text.ends_with('=') || text.ends_with(U"\":")) return last_word(key);
  // In `sshd: any text` and `kernel: [1.5]`, the word is the speaker and no key.
  const bool is_message =
      (around.is_last && around.after.empty() && is_free_text(field) && !around.follows_key) ||
      around.before.ends_with('[');
  // In `:x:`, the colons divide columns.
  const bool is_column =
      around.before.starts_with(':') && around.before.ends_with(':') && key.find(' ') == Text::npos;
  const std::string word = last_word(key);
  // The `ssh2` of `ssh2: RSA` is a value.
  const bool is_code = !word.empty() && chars::digit().contains(word.back()) && word.size() > 2;
  const bool is_program = around.previous_name == "host" && key.rfind(' ') == 0;
  return is_message || is_column || is_code || is_program ? ""
         : word.size() == 1                               ? word
                                                          : if_noun(word);
}

bool is_status(const Part& field) {
  return looks_like(field, "10[01]|20[0-46]|30[1-478]|4[0-2]\\d|499|50[0-4]");
}

std::string_view role_of_number(const Part& field, const Surroundings& around) {
  const Text before = around.before;
  const std::string_view previous = around.previous_name;
  if (before.ends_with('[') && around.after.starts_with(']')) {
    return characters_used(field.regex).contains('.') ? "uptime"
           : before.size() > 1 || !previous.empty()   ? "pid"
                                                      : "";
  }
  if ((before == U":" || before == U"]:" || before == U"#") &&
      is_listed(previous, " ip host hostname domain client src dst ")) {
    return "port";
  }
  if (before == U":" && is_listed(previous, " file path line function ")) {
    return previous == "line" ? "column" : "line";
  }
  if (before == U"#" && previous == "pid") return "tid";
  if (around.after == U"#" && around.in_header) return "pid";
  if (before.ends_with('(') && around.after == U": ") return "code";
  const bool is_unlabelled = !CharSet::of(before).intersects(chars::letter());
  if (is_unlabelled && !previous.empty() && is_status(field)) return "status";
  if (is_unlabelled && is_listed(previous, " status duration ") &&
      holds_only(field, U"0123456789") &&
      (previous == "status" ? before == U" " : around.is_last && around.after.empty())) {
    return "bytes";
  }
  if ((before == U" " && previous == "currency") ||
      (around.after == U" " && around.next_name == "currency")) {
    return "amount";
  }
  if (previous == "status" || (previous == "agent" && looks_like(field, R"(\d+\.\d{3})")))
    return previous == "agent" ? "duration" : "";
  const bool is_bare = without_trailing(before, U" ").empty();
  const bool leads_level = around.next_name == "level";
  if (is_bare && previous == "pid" && leads_level) return "tid";
  if (is_bare && previous == "timestamp" &&
      (leads_level ||
       (around.next != nullptr && is_number(*around.next) && around.after_next == U" "))) {
    return "pid";
  }
  if (is_bare && previous == "level" && around.in_header && around.after.starts_with(U" -"))
    return "pid";
  return before.ends_with('#') || before.ends_with('*') ? "id" : "";
}

/// For what stands between a log's time and its message.
std::string_view role_in_header(const Part& field, const Surroundings& around) {
  const bool has_dots = std::ranges::any_of(field.values, [](Text value) {
    return value.find('.') != Text::npos || value.find(U"::") != Text::npos;
  });
  const bool is_bracketed = around.before.ends_with('[') && around.after.starts_with(']');
  const bool follows_level = is_listed(around.previous_name, " level pid ");
  if (is_bracketed && !has_dots && (follows_level || around.next_name == "level")) return "thread";
  if (is_free_text(field)) return "";
  if (around.before == U"/" && follows_level) return "process";
  if (around.before == U":" && is_listed(around.previous_name, " logger file ")) return "function";
  const Text after =
      around.after.substr(std::min(around.after.find_first_not_of(U" ]"), around.after.size()));
  const bool ends_source = after.starts_with(U"- ") || after.starts_with(':');
  const bool is_beside_level =
      follows_level || around.previous_name == "thread" || around.next_name == "level";
  return is_beside_level && (ends_source || (has_dots && !around.is_last)) ? "logger" : "";
}

/// From the marks round a field and the fields beside it, as logs lay them out.
std::string_view role_of(const Part& field, const Surroundings& around) {
  if (is_number(field)) return role_of_number(field, around);
  const Text before = around.before;
  const Text after = around.after;
  const std::string_view previous = around.previous_name;
  const bool is_before_number = around.next != nullptr && is_number(*around.next);
  if (after == U":" && is_before_number && looks_like(field, R"(\S+\.[a-z]{1,4})") &&
      !looks_like(field, R"(\S+\.(?:com|org|net|io))")) {
    return "file";
  }
  if (const auto role = around.in_header ? role_in_header(field, around) : ""; !role.empty())
    return role;
  const bool is_reason = (previous == "status" && (before == U" " || before == U" (")) ||
                         (previous == "code" && before == U": ");
  if (is_reason && is_free_text(field)) return "reason";
  if (is_free_text(field)) return "";
  if (after == U"[" && (around.next_name == "ip" || is_before_number))
    return around.next_name == "ip" ? "hostname" : "process";
  const bool names_process = after.ends_with('[') || around.after_next.starts_with('[');
  if (previous == "timestamp" && before == U" " && after.starts_with(' ') && names_process) {
    return "host";
  }
  if (previous == "host" && before == U" " && after.starts_with(':')) return "process";
  if (previous == "method" &&
      all_values(field, [](Text value) { return value.starts_with('/'); })) {
    return "path";
  }
  if (before == U" " || before == U": ") {
    if (around.next_name == "fingerprint") return "algorithm";
  }
  if (after == U":" && around.next_name == "arch") return "package";
  if (previous == "mac" && before == U" (") return "hostname";
  if (previous.empty() && before.empty() && (after == U"=" || after == U" = ")) return "key";
  if ((previous == "key" && before == U"=") || before == U" = ") return "value";
  const bool leads_clause = around.next != nullptr && is_clause(*around.next);
  const bool is_user = before.ends_with(U" for ") ? after.starts_with(U" from ") || leads_clause
                                                  : before.empty() && after.starts_with(U" from ");
  return is_user ? "user" : "";
}

/// From `port ` or `blk_`.
std::string word_before(const Part& field, const Surroundings& around) {
  const Text text = without_trailing(around.before, U" \"'[(<_-/#");
  const bool is_mid_word = text.size() == around.before.size();
  if (is_mid_word || (around.is_last && around.after.empty() && is_free_text(field))) return "";
  std::string word = last_word(text);
  // One of the `users` in `/users/12`, and how many were `processed` in `Processed 12`.
  if (around.before.ends_with('/') && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  const bool is_count =
      is_number(field) && word.ends_with("ed") && around.after.starts_with(U" of ");
  return is_count ? word : if_noun(word);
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
  if (factors.size() > 1 && !factors.back().text().empty() &&
      is_numeric(concat_of(factors.first(factors.size() - 1)))) {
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
  if (looks_like(field, R"(-?[\d,]+\.\d\d)")) return "amount";
  if (looks_like(field, R"(19\d\d|20[0-4]\d)")) return "year";
  if (around.previous_name == "date" && looks_like(field, R"([0-2]\d[0-5]\d(?:[0-5]\d)?)"))
    return "time";
  if (looks_like(field, R"(1\d{9}(?:\d{3}|\.\d+)?)")) return "epoch";
  if (is_number(field)) return "number";
  if (looks_like(field, "[a-zA-Z%°µ]{1,3}") && around.before == U" " &&
      around.previous_name == "number")
    return "unit";
  if (looks_like(field, "[a-z][a-z0-9]{0,3}") && around.before == U"." && around.is_last)
    return "extension";
  if (looks_like(field, "\\.{0,2}/.*")) return "path";
  if (looks_like(field, R"(\d+(?:\.\d+)?(?:[KMGT]i?B?|[kB]B?))")) return "size";
  if (looks_like(field, R"((?:\d+:)?v?\d+[a-z]?[.-]\d[\w.+~-]*)") && seen.contains('.') &&
      seen.intersects(CharSet::of(U"+~-")))
    return "version";
  if (!has_alphanumerics(seen)) return "symbol";
  if (looks_like(field, "[A-Za-z][a-z]{2,}ed(?: [a-z]+)?")) return "action";
  if (is_enum(field.regex)) return "kind";
  if (may_be_empty(field.regex) && around.before.empty() && !around.previous_name.empty() &&
      field.grouping == Captured::open) {
    return "suffix";
  }
  if (is_free_text(field) && around.is_last && around.after.empty() &&
      !(around.previous_name.empty() && around.before.empty()) && seen.contains(' ')) {
    return "message";
  }
  if (seen.contains(' ')) {
    const bool is_name = looks_like(field, "[^a-z0-9 ][^0-9 ]*(?: [^a-z0-9 ][^0-9 ]*)*");
    return is_name || last_characters(field.regex) == chars::lower() ? "name" : "text";
  }
  if (!field.values.empty() && seen.includes(CharSet::of(U"@."))) return "email";
  if (looks_like(field, R"(\w+@[\w-]+)")) return "user";
  if (field.values.empty() && alphabet.contains('!')) return "value";
  if (seen.contains('/') && seen.intersects(chars::letter())) return "path";
  if (!seen.intersects(chars::letter()) && chars::ascii().includes(seen)) return "value";
  if (looks_like(field, R"([\w-]+(?:\.[\w-]+)*\.[a-z]{2,4})")) return "file";
  const std::set<Text> distinct(field.values.begin(), field.values.end());
  if (!distinct.empty() && distinct.size() * 2 <= field.values.size() &&
      chars::lower().includes(seen))
    return "kind";
  return seen.intersects(chars::digit()) && !seen.includes(chars::word()) ? "id" : "name";
}

/// What holds whatever the other fields are.
Name own_name(const Part& field, const Surroundings& around) {
  if (std::string name = key_before(field, around); !name.empty()) return {name, NameSource::key};
  const bool is_level = all_values(field, [](Text value) {
    return (value == U"LOG" || is_listed(camel_case(value), level_words)) &&
           value.find(' ') == Text::npos;
  });
  // One letter for each level, as Android and glog write them.
  const bool is_initial =
      looks_like(field, "[VDIWEF]") && !around.before.empty() && !around.is_last;
  if (looks_like(field, R"(20\d\d[01]\d[0-3]\d)")) return {"date", NameSource::format};
  if (is_level || is_initial) return {"level", NameSource::format};
  // `order ORD-12` only looks like a ticket.
  const bool is_telling = field.format != nullptr &&
                          !is_listed(field.format->group(), vague_groups) &&
                          (field.format->group() != "ticket" || word_before(field, around).empty());
  return {std::string(is_telling ? field.format->group() : ""), NameSource::format};
}

Name name_from_neighbours(const Part& field, const Surroundings& around) {
  using enum NameSource;
  const std::string word = word_before(field, around);
  const std::string group(field.format != nullptr ? field.format->group() : "");
  const bool is_labelled = around.before.ends_with(' ') && !word.empty();
  // A unit says more than a verb or a mark does.
  if (std::string name = unit_after(field, around); is_listed(name, " duration size bytes "))
    return {name, neighbour};
  if (const auto name = role_of(field, around); !name.empty() && !(is_labelled && name == "user")) {
    return {std::string(name), role};
  }
  if (std::string name = label_within(field.regex); !name.empty()) return {name, neighbour};
  // A capitalised word is more often a value or a tag than a label.
  const bool is_tag = !word.empty() && around.before.ends_with(' ') &&
                      chars::upper().contains(without_trailing(around.before, U" ").back());
  if (!word.empty() && !is_tag) return {word, neighbour};
  if (std::string name = unit_after(field, around); !name.empty()) return {name, neighbour};
  if (is_listed(group, " status epoch year size flag className ")) return {group, format};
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
  const auto earlier = std::span(fields).first(i);
  around.follows_key = std::ranges::any_of(earlier, [](const Part& part) {
    return part.named_by == NameSource::key && is_number(part);
  });
  around.in_header = std::ranges::count(fields, "level", &Part::name) > 0 &&
                     std::ranges::none_of(earlier, [&](const Part& part) {
                       return !wants_name(part) && has_word(part.regex.text());
                     });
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

/// Two times in order, or two values with an arrow between them.
void name_ends(Parts& fields, std::size_t first, std::size_t second) {
  const std::string name = fields[first].name;
  const Text link = second == first + 2 ? fields[first + 1].regex.text() : Text();
  const bool is_span =
      is_listed(name, " date time timestamp ") && !fields[first].values.empty() &&
      std::ranges::equal(fields[first].values, fields[second].values, std::less_equal());
  if (!is_span && link.find(U"->") == Text::npos && link != U" to " && link != U" > ") return;
  fields[first].name = compound(is_span ? "start" : "from", name);
  fields[second].name = compound(is_span ? "end" : "to", name);
}

/// Two addresses become `fromIp` and `toIp`, if a word of its own stands before each.
void tell_twins_apart(Parts& fields) {
  std::map<std::string, std::vector<std::size_t>> places;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!fields[i].name.empty()) places[fields[i].name].push_back(i);
  }
  for (const auto& [name, twins] : places) {
    if (twins.size() < 2) continue;
    const bool is_point = name == "number" && places.size() == 1 && twins.size() <= 3 &&
                          fields[0].regex.text() == U"(";
    for (std::size_t i = 0; is_point && i < twins.size(); ++i) fields[twins[i]].name = "xyz"[i];
    name_ends(fields, twins[0], twins[1]);
    std::vector<std::string> words;
    for (const std::size_t i : twins) {
      const Surroundings around = surroundings(fields, i);
      const std::string word = last_word(without_trailing(around.before, U" \"'[(<:=/"));
      words.push_back(word.empty() && around.previous_name == "method" ? "request" : word);
    }
    for (std::size_t i = 0; i < twins.size(); ++i) {
      if (fields[twins[i]].name == name && !words[i].empty() && words[i] != name &&
          std::ranges::count(words, words[i]) == 1) {
        fields[twins[i]].name = compound(words[i], name);
      }
      // `firstName` would say more than is known.
      if (fields[twins[i]].name == "name" && fields[twins[i]].named_by == NameSource::kind)
        fields[twins[i]].name = "word";
    }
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

void name_columns(Parts& columns) {
  const auto first = std::ranges::find(columns, Captured::whole, &Part::grouping);
  if (first == columns.end()) return;
  const std::set<Text> distinct(first->values.begin(), first->values.end());
  const bool is_key = first->name.empty() && distinct.size() > 1 &&
                      distinct.size() == first->values.size() && first->format == nullptr &&
                      holds_only(*first, U"0123456789");
  if (is_key) first->name = "id";
  std::vector<std::string> titles;
  for (const Part& column : columns) titles.push_back(column.name);
  name_fields(columns);
  const Parts named = columns;
  for (std::size_t i = 0, place = 0; i < columns.size(); ++i) {
    if (columns[i].grouping != Captured::whole) continue;
    if (titles[i].empty() && std::ranges::count(named, named[i].name, &Part::name) > 1 &&
        named[i].named_by == NameSource::kind)
      columns[i].name = nth(place, "column");
    ++place;
  }
}

Parts named_fields(const Parts& parts) {
  Parts fields = fields_of(parts);
  name_fields(fields);
  return fields;
}

}  // namespace inferex
