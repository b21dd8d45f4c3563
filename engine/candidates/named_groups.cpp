#include "engine/candidates/named_groups.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/candidates/fields.h"
#include "engine/candidates/parts.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;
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

bool is_key_character(char32_t c) { return chars::word().contains(c) || c == '-' || c == '.'; }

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
  const bool is_filler = filler_words.find(" " + word + " ") != std::string_view::npos;
  return word.size() < 2 || is_filler ? "" : word;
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
  return last_word(without_trailing(text.substr(0, text.size() - 1), U" \"'"));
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
  if ((before == U"." || before == U",") && previous == "time") return "fraction";
  if (before.ends_with('#')) return "id";
  if (before.ends_with('$') || before.ends_with(U'€') || before.ends_with(U'£')) return "amount";
  return after.starts_with('%') ? "percent" : "";
}

/// From `port ` or `blk_`, or failing that a unit such as ` bytes`.
std::string word_beside(const Regex& field, const Surroundings& around) {
  if (around.is_last && is_free_text(field)) return "";
  std::string word = unless_filler(last_word(without_trailing(around.before, U" \"'[(<_-/")));
  if (!word.empty() || !is_numeric(field)) return word;
  const Text after = around.after.substr(around.after.starts_with(' ') ? 1 : 0);
  const auto end = std::find_if_not(after.begin(), after.end(), is_key_character);
  const bool is_key = end != after.end() && (*end == '=' || *end == ':' || *end == '[');
  return is_key ? "" : unless_filler(camel_case({after.begin(), end}));
}

std::string_view kind_of(const Regex& field, const Surroundings& around) {
  const CharSet alphabet = characters_used(field);
  if (is_numeric(field)) return "number";
  if (!has_alphanumerics(alphabet)) return "symbol";
  if (is_enum(field)) return "kind";
  if (is_free_text(field)) return around.is_last && around.after.empty() ? "message" : "text";
  if (!chars::ascii().includes(alphabet) && alphabet.contains('!')) return "value";
  if (alphabet.contains('/')) return "path";
  return alphabet.intersects(chars::digit()) && !alphabet.includes(chars::word()) ? "id" : "name";
}

std::string name_for(const Part& field, const Surroundings& around) {
  if (std::string key = key_before(field.regex, around); !key.empty()) return key;
  const bool is_vague = field.name.empty() || field.name == "number" || field.name == "name";
  if (!is_vague) return std::string(field.name);
  if (const auto role = role_of(field.regex, around); !role.empty()) return std::string(role);
  if (std::string word = word_beside(field.regex, around); !word.empty()) return word;
  return std::string(field.name.empty() ? kind_of(field.regex, around) : field.name);
}

class Namer {
 public:
  Regex with_groups(const Format& format) {
    const Format fields = fields_of(format);
    std::vector<Regex> factors;
    std::string previous;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Part& field = fields[i];
      if (is_separator(field.regex)) {
        factors.push_back(field.regex);
      } else if (is_clause(field)) {
        factors.push_back(clause_with_groups(field.regex));
      } else {
        previous = name_for(field, surroundings(fields, i, previous));
        factors.push_back(Regex::capture(unique(previous), normal_form(field.regex)));
      }
    }
    return Regex::concat(std::move(factors));
  }

 private:
  static Surroundings surroundings(const Format& fields, std::size_t i, std::string_view previous) {
    Surroundings around{.previous_name = previous};
    std::size_t at = i;
    // Padding does not divide a key from its value.
    while (at > 0 && is_separator(fields[at - 1].regex) && around.before.empty()) {
      around.before = fields[--at].regex.text();
    }
    if (i + 1 < fields.size()) around.after = fields[i + 1].regex.text();
    around.is_last = i + (around.after.empty() ? 1 : 2) == fields.size();
    return around;
  }

  Regex clause_with_groups(const Regex& clause) {
    std::vector<Regex> branches;
    for (const Regex& branch : clause.children()) branches.push_back(with_groups(parts_of(branch)));
    const Regex choice = Regex::either(std::move(branches));
    return clause.kind() == Kind::repeat ? Regex::optional(choice) : choice;
  }

  std::string unique(const std::string& name) {
    std::string numbered = name;
    for (int n = 2; !taken_.insert(numbered).second; ++n) numbered = name + std::to_string(n);
    return numbered;
  }

  std::set<std::string> taken_;
};

}  // namespace

Regex with_named_groups(const Hypothesis& hypothesis) {
  // These print as lookaheads or through an automaton, where a capture has no place.
  if (is_boolean(hypothesis.regex)) return hypothesis.regex;
  Namer namer;
  std::vector<Regex> branches;
  for (const Format& format : formats_of(hypothesis)) branches.push_back(namer.with_groups(format));
  const Regex grouped = Regex::either(std::move(branches));
  // The normal form may owe its safety to a rewrite across two parts.
  if (hypothesis.formats.empty() || !backtracks_exponentially(grouped)) return grouped;
  return with_named_groups({.regex = hypothesis.regex});
}

}  // namespace inferex
