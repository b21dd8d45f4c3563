#include "server/host/regex_use.h"

#include <algorithm>
#include <array>
#include <vector>

#include "server/host/context.h"
#include "server/host/usage.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// Functions that take a pattern.
struct Callee {
  /// With a space between entries. `re.*` is any member of `re`, and `.test` one of anything.
  std::string_view names;
  std::size_t argument = 0;
  Use use = Use::search;
  Look needs = Look::ordinary;
  /// `bare` stands for any.
  LiteralStyle language = LiteralStyle::bare;
};

/// The first entry that fits counts.
constexpr auto callees = std::to_array<Callee>({
    {"re.fullmatch regex.fullmatch Pattern.matches RegularExpression", 0, Use::whole},
    {"re.match regex.match", 0, Use::prefix, Look::ordinary, LiteralStyle::python},
    {"re.* regex.*", 0, Use::search, Look::ordinary, LiteralStyle::python},
    {"Regex.*", 1, Use::search, Look::ordinary, LiteralStyle::csharp},
    {"RegExp Regexp Regex regex wregex RE2 regexp.* Regex.new Regex.compile RegexBuilder.new "
     "Regexp.new Regexp.compile Pattern.compile GeneratedRegex NSRegularExpression regexall "
     "preg_match preg_match_all preg_replace preg_replace_callback preg_split preg_grep"},
    {"RE2.FullMatch", 1, Use::whole},
    {"regcomp RE2.PartialMatch RE2.Replace RE2.GlobalReplace regexp_replace regexp_match "
     "regexp_matches regexp_like REGEXP_REPLACE REGEXP_LIKE",
     1},
    {".matches", 0, Use::whole, Look::possible, LiteralStyle::java},
    {".replaceAll .replaceFirst .split", 0, Use::search, Look::possible, LiteralStyle::java},
    {".match .matchAll .search", 0, Use::search, Look::possible, LiteralStyle::javascript},
    {".contains .extract .extractall .findall", 0, Use::search, Look::possible,
     LiteralStyle::python},
    {"grep grepl sub gsub regexpr gregexpr regexec", 0, Use::search, Look::ordinary,
     LiteralStyle::r},
    {"str_detect str_extract str_match str_replace str_replace_all", 1},
    {"match matchstr matchlist matchend substitute", 1, Use::search, Look::ordinary,
     LiteralStyle::vimscript},
});

/// These take plain text, or Lua's own patterns.
constexpr std::string_view plain_callees = "escape quote Escape QuoteMeta glob fnmatch";
constexpr std::string_view lua_callees = "match gmatch gsub find";

struct NamedFlag {
  char letter;
  std::string_view names;
};

constexpr auto named_flags = std::to_array<NamedFlag>({
    {'i',
     "I IGNORECASE CASE_INSENSITIVE IGNORE_CASE IgnoreCase icase REG_ICASE caseInsensitive "
     "case_insensitive ignore"},
    {'m', "M MULTILINE Multiline multiline multiLine anchorsMatchLines multi_line"},
    {'s',
     "S DOTALL DOT_MATCHES_ALL Singleline dotAll dotMatchesLineSeparators "
     "dot_matches_new_line"},
    {'x',
     "X VERBOSE COMMENTS EXTENDED IgnorePatternWhitespace allowCommentsAndWhitespace "
     "ignore_whitespace"},
    {'a', "A ASCII"},
    {'u', "UNICODE_CHARACTER_CLASS unicode"},
    {'n', "ExplicitCapture"},
});

constexpr std::string_view basic_regex = "this is a basic regex, which Inferex does not read";
/// How far before a literal its call may open, and how far after it that may close.
constexpr std::size_t longest_call = 2000;

struct Call {
  /// "re.compile", also for `::`
  std::string name;
  std::size_t argument = 0;
  /// Where the name starts.
  std::size_t begin = 0;
  /// The arguments after the value, and what follows the call.
  Span later_arguments;
};

std::optional<Call> call_around(const Lexed& lexed, Span value) {
  const std::size_t bracket = lexed.open_bracket(value.begin);
  if (bracket == std::string::npos || lexed.skeleton[bracket] == '[') return std::nullopt;
  std::string_view lead = lexed.code_before(bracket);
  if (lead.ends_with('!')) lead.remove_suffix(1);
  Call call{std::string(last_word(lead))};
  lead.remove_suffix(call.name.size());
  // C++ declares one: `std::regex name("a")`.
  if (lead.ends_with(' ') && is_listed("regex wregex RE2", last_word(trim_end(lead)))) {
    call.name = last_word(trim_end(lead));
  } else if (lexed.skeleton[bracket] == '{' && call.name != "regex") {
    return std::nullopt;
  } else if (lead.ends_with('.') || lead.ends_with("::")) {
    lead = lead.substr(0, lead.find_last_not_of(".:") + 1);
    if (lead.ends_with(']')) lead.remove_suffix(1);  // PowerShell's `[regex]::Match`
    call.name.insert(0, std::string(last_word(lead)) + '.');
    lead.remove_suffix(last_word(lead).size());
  }
  call.begin = lead.size();
  const std::size_t limit = std::min(lexed.skeleton.size(), value.end + longest_call);
  std::size_t at = bracket + 1;
  for (int depth = 0; at < limit; ++at) {
    const char c = lexed.skeleton[at];
    depth += is_one_of(c, "([{") ? 1 : is_one_of(c, ")]}") ? -1 : 0;
    if (depth < 0) break;
    if (depth == 0 && c == ',' && at < value.begin) ++call.argument;
  }
  call.later_arguments = {value.end, std::max(at, value.end)};
  return call;
}

bool names_callee(std::string_view names, const std::string& name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) return is_listed(names, name);
  return is_listed(names, name) || is_listed(names, name.substr(0, dot) + ".*") ||
         is_listed(names, name.substr(dot)) ||
         (is_listed("std boost vim re2 stringr", name.substr(0, dot)) &&
          is_listed(names, name.substr(dot + 1)));
}

void read_flags(const Lexed& lexed, const Call& call, LiteralStyle language, Usage& usage) {
  Span span = call.later_arguments;
  // Rust's builder takes its flags in the calls that follow.
  if (call.name == "RegexBuilder.new")
    span.end = std::min(lexed.skeleton.find(';', span.end), lexed.skeleton.size());
  const std::string_view code = std::string_view(lexed.skeleton).substr(span.begin, span.size());
  if (language == LiteralStyle::javascript && contains(code, "\"")) {
    const std::size_t quote = span.begin + code.find('"');
    usage.flags = first_word(lexed.slice({quote + 1, span.end}));
  }
  for (std::string_view rest = code; !rest.empty();) {
    const std::string_view word = first_word(rest);
    rest.remove_prefix(std::max<std::size_t>(1, word.size()));
    const std::string_view value = first_word(rest.substr(
        std::min(rest.find_first_not_of(" =:(", rest.starts_with(".case") ? 5 : 0), rest.size())));
    const bool is_off = value == "false" || value == "FALSE";
    if (word == "perl" && !is_off) usage.dialect = Dialect::pcre;
    if (word == "caseSensitive" && is_off) usage.flags += 'i';
    if (word.empty() || is_off) continue;
    for (const auto& [letter, names] : named_flags) {
      if (!is_listed(names, word) || is_one_of(letter, usage.flags)) continue;
      usage.flags += letter;
    }
  }
  if (call.name == "regcomp" && !contains(code, "REG_EXTENDED")) usage.obstacle = basic_regex;
  if (contains(call.name, "RE2")) usage.dialect = Dialect::re2;
}

/// The name that is given the value at the offset, with `=` or as a key.
std::string_view name_given(const Lexed& lexed, std::size_t offset) {
  std::string_view lead = lexed.code_before(offset);
  if (last_word(lead) == "new") lead = trim_end(lead.substr(0, lead.size() - 3));
  if (lead.empty() || !is_one_of(lead.back(), "=:>-")) return {};
  // Keys may be quoted, so this reads the text and not the skeleton.
  const std::string_view text = lexed.slice({0, lead.size()});
  return last_word(text.substr(0, text.find_last_not_of("=:<>- \t\"'") + 1));
}

bool suggests_regex(std::string_view name) {
  std::string small(name);
  for (char& c : small) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  return contains(small, "regex") || contains(small, "pattern") || small == "re" ||
         small.ends_with("_re") || small.starts_with("re_") || name.ends_with("Re");
}

/// How the method that starts `code` runs the regex before it.
std::optional<Use> use_by_method(std::string_view code, LiteralStyle language) {
  if (!consume(code, ".")) return std::nullopt;
  const std::string_view method = first_word(code);
  if (method == "matcher") {
    code = code.substr(0, code.find(';'));
    if (contains(code, ".matches(")) return Use::whole;
    return contains(code, ".lookingAt(") ? Use::prefix : Use::search;
  }
  if (is_listed("fullmatch matches matchEntire wholeMatch asMatchPredicate", method))
    return Use::whole;
  if (method == "match" && language == LiteralStyle::python) return Use::prefix;
  if (is_listed("pattern source flags groups toRegex r", method)) return std::nullopt;
  return Use::search;
}

std::optional<Usage> usage_in_command(const std::vector<std::string_view>& words, bool is_first) {
  const std::string_view name = words[0].substr(words[0].find_last_of("/@") + 1);
  std::string letters;
  for (const std::string_view word : words) {
    if (word.starts_with('-') && !word.starts_with("--")) letters += word;
    if (is_listed("--extended-regexp --regexp-extended", word)) letters += 'E';
    if (word == "--ignore-case") letters += 'i';
  }
  if (name == "expr") return Usage{.obstacle = basic_regex};
  Usage usage{.needs = is_first ? Look::ordinary : Look::regex};
  usage.is_script = is_listed("sed awk gawk", name);
  if (!usage.is_script) {
    if (contains(letters, "F")) return std::nullopt;
    if (contains(letters, "i")) usage.flags = "i";
    if (contains(letters, "x")) usage.use = Use::whole;
    if (name == "rg") usage.dialect = Dialect::rust;
    if (contains(letters, "P") && name.ends_with("grep")) usage.dialect = Dialect::pcre;
  }
  if (is_listed("grep zgrep sed", name) &&
      letters.find_first_of(usage.is_script ? "Er" : "EP") == std::string::npos) {
    usage.obstacle = basic_regex;
    usage.needs = Look::possible;
  }
  return usage;
}

/// The pattern is the first argument that is not an option, or follows `-e`.
bool is_pattern_argument(const Lexed& lexed, const std::vector<std::string_view>& words,
                         Span value) {
  bool is_first = true;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (offset_in(lexed.skeleton, words[i]) >= value.begin) return is_first || words[i - 1] == "-e";
    is_first = is_first && (words[i][0] == '-' || is_digit(words[i][0]));
  }
  return false;
}

}  // namespace

Use use_of_variable(std::string_view code, std::string_view name, LiteralStyle language) {
  std::optional<Use> found;
  for (auto at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    const std::string_view before = code.substr(0, at);
    const std::string_view after = code.substr(at + name.size());
    if (!last_word(before).empty() || !first_word(after).empty()) continue;
    std::optional<Use> use = use_by_method(after, language);
    if (before.ends_with("fullmatch(") || before.ends_with("matches(")) use = Use::whole;
    if (before.ends_with("re.match(") && language == LiteralStyle::python) use = Use::prefix;
    if (before.ends_with("re.search(")) use = Use::search;
    if (language == LiteralStyle::cpp) {
      const std::string_view line = before.substr(before.rfind('\n') + 1);
      if (contains(line, "regex_match(") || contains(line, "FullMatch(")) use = Use::whole;
      if (contains(line, "regex_search(")) use = Use::search;
    }
    if (use && found && use != found) return Use::search;
    if (use) found = use;
  }
  return found.value_or(Use::search);
}

std::optional<Usage> usage_of(const Lexed& lexed, Span value, LiteralStyle language) {
  if (names_a_module(lexed, value.begin)) return std::nullopt;
  if (lexed.notation->runs_commands) {
    const auto words =
        command_around(lexed, value, "grep zgrep egrep rg pgrep pkill sed awk gawk expr");
    if (!words.empty()) return usage_in_command(words, is_pattern_argument(lexed, words, value));
  }
  Usage usage{.variable = name_given(lexed, value.begin)};
  if (suggests_regex(usage.variable)) usage.needs = Look::possible;
  const std::string_view before = lexed.code_before(value.begin);
  const std::string_view word = before.substr(before.find_last_of(" \t\n") + 1);
  const std::string_view after = lexed.code_after(value.end);
  const bool is_vim_match = language == LiteralStyle::vimscript && word.find('~') == 1;
  if (is_listed(lexed.notation->match_operators, word) || is_vim_match ||
      (language == LiteralStyle::sql && is_listed("~ !~", word))) {
    usage.needs = Look::ordinary;
    const bool ignores_case = word.ends_with('*') || word.ends_with('?') ||
                              (word.starts_with('-') && !word.starts_with("-c"));
    if (ignores_case) usage.flags = "i";
    return usage;
  }
  if (after.starts_with(".toRegex(") ||
      (after.starts_with(".r") && first_word(after.substr(1)) == "r")) {
    usage.needs = Look::ordinary;
  }
  const auto call = call_around(lexed, value);
  if (!call) return usage;
  const std::string_view member = std::string_view(call->name).substr(call->name.find('.') + 1);
  if (is_listed(plain_callees, member) ||
      (language == LiteralStyle::lua && is_listed(lua_callees, member))) {
    return std::nullopt;
  }
  // Bean Validation's `@Pattern(regexp = "a")`.
  if (call->name == "Pattern" && usage.variable == "regexp")
    return Usage{Look::ordinary, Use::whole};
  const auto callee = std::ranges::find_if(callees, [&](const Callee& each) {
    return (each.language == LiteralStyle::bare || each.language == language) &&
           each.argument == call->argument && names_callee(each.names, call->name);
  });
  if (callee == callees.end()) return usage;
  usage.needs = callee->needs;
  usage.use = callee->use;
  usage.variable = {};
  read_flags(lexed, *call, language, usage);
  const bool compiles = is_listed("compile new Regex regex RE2 Regexp", member);
  if (compiles && call->later_arguments.end < lexed.skeleton.size()) {
    usage.use = use_by_method(lexed.code_after(call->later_arguments.end + 1), language)
                    .value_or(Use::search);
    const std::string_view declared = last_word(lexed.code_before(before.size() - 1));
    usage.variable = language == LiteralStyle::cpp && declared != member
                         ? declared
                         : name_given(lexed, call->begin);
  }
  return usage;
}

}  // namespace inferex::server
