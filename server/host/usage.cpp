#include "server/host/usage.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/context.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view usual_delimiters = "/#~%@,;:!|";
constexpr std::string_view command_separators = "\n;|&()`";
constexpr std::string_view searching_commands = "grep zgrep egrep rg pgrep pkill";
constexpr std::string_view words_before_commands =
    "! { command do elif else env exec git if RUN shell sudo then time until while xargs";
/// Without a flag, these read a basic regex.
constexpr std::string_view basic_commands = "grep zgrep sed";

/// The command around the offset, as a span of the skeleton.
Span command_at(const Lexed& lexed, std::size_t offset) {
  const std::string_view code = lexed.skeleton;
  return {code.substr(0, offset).find_last_of(command_separators) + 1,
          std::min(code.find_first_of(command_separators, offset), code.size())};
}

Words words_in(const Lexed& lexed, Span span) {
  Words words;
  std::string_view rest = std::string_view(lexed.skeleton).substr(span.begin, span.size());
  while (!(rest = trim_start(rest)).empty()) {
    const std::string_view word(rest.begin(), std::find_if(rest.begin(), rest.end(), is_space));
    if (word != "\\") words.push_back(word);
    rest.remove_prefix(word.size());
  }
  return words;
}

/// The command's words from its name on, if it is one of `names`. Else none.
Words command_words(const Lexed& lexed, Span command, std::string_view names) {
  if (lexed.slice({0, command.begin}).ends_with("=(")) return {};  // An array
  Words words = words_in(lexed, command);
  words.erase(words.begin(), std::find_if(words.begin(), words.end(), [](std::string_view word) {
                return !is_listed(words_before_commands, word) && word[0] != '-' &&
                       !contains(word, "=");
              }));
  if (words.empty() || !is_listed(names, words[0].substr(words[0].find_last_of("/@") + 1)))
    return {};
  return words;
}

bool chooses_syntax(std::string_view word, bool is_sed) {
  if (word.starts_with("--")) {
    return is_listed("--extended-regexp --regexp-extended --perl-regexp --fixed-strings", word);
  }
  if (is_sed) word = word.substr(0, word.find('i'));  // The rest is a suffix for backups.
  return word.starts_with('-') && word.find_first_of(is_sed ? "Er" : "EPF") != npos;
}

Placement with_extended_flag(const Lexed& lexed, Placement place, Span command) {
  const Words words = command_words(lexed, command, basic_commands);
  if (words.empty()) return place;
  const bool is_sed = words[0].ends_with("sed");
  const std::size_t name_end = offset_in(lexed.skeleton, words[0]) + words[0].size();
  if (name_end > place.span.begin ||
      std::any_of(words.begin(), words.end(), [&](auto w) { return chooses_syntax(w, is_sed); })) {
    return place;
  }
  const std::string before(lexed.slice({name_end, place.span.begin}));
  std::string others = before + std::string(lexed.slice({place.span.end, command.end}));
  if (place.quoting.delimiter != '\0') std::erase(others, place.quoting.delimiter);
  if (others.find_first_of("\\(){}|+?") != npos) {
    return {.refusal =
                "this command reads a basic regex, and -E could change the rest of its text"};
  }
  place.span.begin = name_end;
  place.prefix.insert(0, " -E" + before);
  return place;
}

}  // namespace

char delimiter_in(const Lexed& lexed, const Token& string, std::size_t offset) {
  if (string.kind != Token::Kind::string || !lexed.notation->delimits_patterns) return '\0';
  std::string_view before = lexed.slice({string.contents().begin, offset});
  const bool opens_with_it = lexed.notation->runs_commands
                                 ? consume(before, "s")
                                 : takes_pattern(lexed, string.whole.begin);
  if (opens_with_it && !before.empty() && is_one_of(before[0], usual_delimiters)) return before[0];
  return contains(before, "/") ? '/' : '\0';
}

bool has_free_spacing(const Lexed& lexed, const Token& string) {
  const Span contents = string.contents();
  std::string_view text = trim_start(lexed.slice(contents));
  if (consume(text, "(?") && contains(first_word(text), "x")) return true;
  if (string.kind == Token::Kind::regex) {
    return contains(last_word(lexed.slice({contents.end, string.whole.end})), "x");
  }
  if (!takes_pattern(lexed, string.whole.begin)) return false;
  if (lexed.notation->delimits_patterns) return contains(last_word(lexed.slice(contents)), "x");
  std::string_view arguments = lexed.code_after(string.whole.end);
  arguments = arguments.substr(0, arguments.find(')'));
  return std::ranges::any_of(
      Words{"re.X", "VERBOSE", "COMMENTS", "EXTENDED", "IgnorePatternWhitespace"},
      [&](std::string_view flag) { return contains(arguments, flag); });
}

Words command_around(const Lexed& lexed, Span span, std::string_view names) {
  return command_words(
      lexed, {command_at(lexed, span.begin).begin, command_at(lexed, span.end).end}, names);
}

bool command_lacks_pattern(const Lexed& lexed, std::size_t offset) {
  const std::string_view code = lexed.skeleton;
  if (!lexed.notation->runs_commands || offset == 0 || !is_space(code[offset])) return false;
  if (!is_space(code[offset - 1]) && !lexed.ends_line(offset) && !is_space(code[offset + 1])) {
    return false;
  }
  if (lexed.code_before(offset).ends_with('\\')) return false;
  const Words words =
      command_words(lexed, {command_at(lexed, offset).begin, offset}, searching_commands);
  return !words.empty() && std::all_of(words.begin() + 1, words.end(),
                                       [](std::string_view word) { return word[0] == '-'; });
}

Placement fitted_to_command(const Lexed& lexed, Placement place) {
  if (!lexed.notation->runs_commands || !place.refusal.empty()) return place;
  const Span command{command_at(lexed, place.span.begin).begin,
                     command_at(lexed, place.span.end).end};
  const Words before = words_in(lexed, {command.begin, place.span.begin});
  if (!lexed.notation->quotes_defeat_patterns || std::ranges::count(before, "=~") == 0) {
    return with_extended_flag(lexed, std::move(place), command);
  }
  if (before.back() != "=~") return {.refusal = "Bash reads quoted text after =~ as plain text"};
  place.quoting = {.is_bash_word = true};
  return place;
}

}  // namespace inferex::server
