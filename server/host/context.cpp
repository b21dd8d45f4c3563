#include "server/host/context.h"

#include <algorithm>

#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr std::string_view later_clauses = "else elif except finally case";
constexpr std::string_view docker_directives = "syntax escape check";
constexpr std::string_view pattern_functions =
    "compile Compile MustCompile RegExp Regexp Regex regex wregex RE2 grepl gsub";
/// Any function of these takes a pattern first.
constexpr std::string_view pattern_modules = "re regex regexp Regex Regexp Pattern";
constexpr std::string_view words_before_calls =
    "and assert await elif else if in new not or return throw unless until while yield";

char last_of(std::string_view code) { return code.empty() ? '\0' : code.back(); }

std::size_t offset_of(const Lexed& lexed, std::string_view code) {
  return offset_in(lexed.skeleton, code);
}

std::string_view without_last(std::string_view code, std::string_view part) {
  return trim_end(code.substr(0, code.size() - part.size()));
}

/// The start of the line on which the brackets around the offset open.
std::size_t statement_start(const Lexed& lexed, std::size_t offset) {
  std::size_t start = lexed.line_start(offset);
  for (std::size_t bracket = 0; (bracket = lexed.open_bracket(start)) != npos;) {
    start = lexed.line_start(bracket);
  }
  return start;
}

bool allows_indented_statement(const Lexed& lexed, std::string_view before, std::string_view after,
                               std::string_view indentation) {
  const std::size_t start = statement_start(lexed, before.size() - 1);
  const std::string_view previous = lexed.code_after(start);
  const std::string_view outer = lexed.indentation_at(start);
  const std::string_view next = after.empty() ? "" : lexed.indentation_at(offset_of(lexed, after));
  // First in a block it would be the docstring, which does no harm only if the block is empty.
  if (before.ends_with(':'))
    return indentation.size() > outer.size() && next.size() <= outer.size();
  return (indentation == outer || indentation.empty()) && next.size() <= indentation.size() &&
         !previous.starts_with('@') && first_word(previous) != "case" &&
         !(next == indentation && is_listed(later_clauses, first_word(after))) &&
         !contains(after, "__future__");
}

/// Whether the literal that starts the code is a key.
bool starts_with_key(std::string_view code) {
  code = trim_start(code.substr(std::min(code.find_first_not_of(Lexed::literal), code.size())));
  return code.starts_with(':') || code.starts_with('=');
}

/// Whether nothing that follows could be the value for what ends at `end`.
bool no_value_follows(const Lexed& lexed, std::size_t end) {
  const std::string_view after = lexed.code_after(end);
  if (after.empty() || is_one_of(after[0], ")]};,")) return true;
  if (!lexed.ends_line(end)) return false;
  const std::size_t next = offset_of(lexed, after);
  if (lexed.notation->frame == Notation::Frame::yaml) {
    // A list may stand at its key's own column, and a key after a dash is further in than its line.
    const std::string_view line = lexed.slice({lexed.line_start(end - 1), end});
    const std::size_t column = line.ends_with('-') ? line.size() - 1 : line.find_first_not_of(" -");
    const std::size_t next_column = next - lexed.line_start(next);
    return next_column < column ||
           (next_column == column && (line.ends_with('-') || !after.starts_with('-')));
  }
  return lexed.indentation_at(next).size() <= lexed.indentation_at(end - 1).size() &&
         !is_one_of(after[0], "([{") && (after[0] != Lexed::literal || starts_with_key(after));
}

bool ends_in_assignment(std::string_view code) {
  const std::string_view mark = code.substr(code.find_last_not_of("=:<>~!-") + 1);
  const char previous = last_of(code.substr(0, code.size() - mark.size()));
  return is_listed("= := => =~ !~ <- ~", mark) &&
         (is_word_character(previous) || is_one_of(previous, " \t\"])"));
}

/// As opposed to a label, a type or the head of a block.
bool ends_in_key(const Lexed& lexed, std::string_view code) {
  if (lexed.notation->frame == Notation::Frame::yaml) return is_one_of(last_of(code), ":-");
  if (!code.ends_with(':')) return false;
  code = without_last(code, ":");
  const std::string_view key = code.ends_with(Lexed::literal)
                                   ? code.substr(code.find_last_not_of(Lexed::literal) + 1)
                                   : last_word(code);
  return !key.empty() && !is_listed("default public private protected", key) &&
         is_one_of(last_of(without_last(code, key)), "{,(");
}

/// As opposed to the head of a function, or of a statement such as `for`.
bool opens_call(const Lexed& lexed, std::size_t bracket, std::string_view after) {
  const std::string_view callee = std::string_view(lexed.skeleton).substr(0, bracket);
  const std::string_view name = last_word(callee);
  if (name.empty() || is_listed("function func fn async sub for catch", name)) return false;
  const std::string_view lead = without_last(callee, name);
  if (lead.ends_with('.') || lead.ends_with("->")) return true;
  const bool shares_line = lead.size() > lexed.line_start(bracket);
  if (shares_line && !last_word(lead).empty())
    return is_listed(words_before_calls, last_word(lead));
  const bool starts_value = shares_line && is_one_of(lead.back(), "=(,[!");
  const std::string_view next = trim_start(after.substr(1));
  return starts_value || !(next.starts_with('{') || next.starts_with(':'));
}

}  // namespace

bool allows_lone_literal(const Lexed& lexed, std::size_t offset, std::string_view indentation) {
  using enum Notation::Statements;
  const Notation::Statements statements = lexed.notation->statements;
  if (statements == other || lexed.open_bracket(offset) != npos) return false;
  const std::string_view before = lexed.code_before(offset);
  const std::string_view after = lexed.code_after(offset);
  // The first statement of a file may be a docstring or a directive.
  if (before.empty()) return after.empty() && (statements != indented || indentation.empty());
  if (statements == indented) return allows_indented_statement(lexed, before, after, indentation);
  return before.ends_with(';') && !after.starts_with(Lexed::literal) &&
         !is_listed("else while", first_word(after));
}

bool must_stay_with_next_line(const Lexed& lexed, std::size_t line_break) {
  std::string_view rest = std::string_view(lexed.text).substr(line_break + 1);
  std::string_view next = take_line(rest);
  // Go compiles the comment above this line as C.
  if (next.starts_with(R"(import "C")")) return true;
  if (!lexed.code_before(line_break).empty() || !consume(next, "#")) return false;
  const bool names_encoding = contains(next, "coding:") || contains(next, "coding=");
  next = trim_start(next);
  return (names_encoding && lexed.line_start(line_break) <= byte_order_mark.size()) ||
         (is_listed(docker_directives, first_word(next)) && contains(next, "="));
}

bool is_plain_value(const Lexed& lexed, Span span) {
  const std::string_view before = lexed.code_before(span.begin);
  const std::string_view after = lexed.code_after(span.end);
  if (!is_one_of(last_of(before), "([{,=:")) return false;
  if (!after.empty() && !is_one_of(after[0], ")]};,") &&
      !(lexed.ends_line(span.end) && is_word_character(after[0]))) {
    return false;
  }
  // There a string is a type.
  std::string_view statement = lexed.code_after(statement_start(lexed, span.begin));
  consume(statement, "export ");
  return !is_listed("type interface declare enum", first_word(statement));
}

bool names_a_module(const Lexed& lexed, std::size_t offset) {
  const std::size_t bracket = lexed.open_bracket(offset);
  return is_listed("import from include extern", last_word(lexed.code_before(offset))) ||
         (bracket != npos && lexed.skeleton[bracket] == '(' &&
          last_word(lexed.code_before(bracket)) == "import");
}

bool takes_pattern(const Lexed& lexed, std::size_t offset) {
  const std::string_view before = lexed.code_before(offset);
  if (!before.ends_with('(')) return false;
  const std::string_view callee = without_last(before, "(");
  const std::string_view name = last_word(callee);
  std::string_view lead = callee.substr(0, callee.size() - name.size());
  const bool is_member = lead.ends_with('.') || lead.ends_with("::");
  lead = lead.substr(0, lead.find_last_not_of(".:") + 1);
  // In JavaScript, `re` and `regex` are names for a compiled one, whose methods take text.
  if (is_member && is_listed(pattern_modules, last_word(lead))) {
    return !is_listed("test exec escape quote", name);
  }
  return is_listed(pattern_functions, name) || name.starts_with("preg_");
}

bool lacks_value(const Lexed& lexed, std::size_t offset) {
  const std::string_view before = lexed.code_before(offset);
  const std::string_view after = lexed.code_after(offset);
  if (before.ends_with('(')) {
    return after.starts_with(',') || (after.starts_with(')') && takes_pattern(lexed, offset) &&
                                      opens_call(lexed, before.size() - 1, after));
  }
  if (before.size() <= lexed.line_start(offset)) return false;
  const std::string_view word = before.substr(before.find_last_of(" \t\n") + 1);
  const bool matches = is_listed(lexed.notation->match_operators, word);
  // As in nginx's `location ~ {`.
  if (matches && word.starts_with('~') && after.starts_with('{')) return true;
  return (matches || ends_in_assignment(before) || ends_in_key(lexed, before)) &&
         no_value_follows(lexed, before.size());
}

bool is_empty_regex(const Lexed& lexed, Span comment) {
  std::string_view text = lexed.slice(comment);
  if (!lexed.notation->has_regex_literals || !consume(text, "//")) return false;
  if (text.empty()) return lacks_value(lexed, comment.begin);
  text.remove_prefix(std::min(text.find_first_not_of("dgimsuy"), text.size()));
  if (!text.empty() && !is_one_of(text[0], ").,;]")) return false;
  if (text.starts_with(".test(") || text.starts_with(".exec(")) return true;
  // A real comment leaves no value missing and no bracket open.
  return lacks_value(lexed, comment.begin) ||
         (is_one_of(last_of(lexed.code_before(comment.begin)), "([,") &&
          lexed.open_bracket(lexed.text.size()) != npos);
}

bool slash_would_divide(const Lexed& lexed, std::size_t offset) {
  const std::string_view before = lexed.code_before(offset);
  if (before.empty() || before.size() > lexed.line_start(offset)) return false;
  if (before.ends_with(')')) {
    const std::size_t bracket = lexed.open_bracket(before.size() - 1);
    return bracket == npos || !is_listed("if for while", last_word(lexed.code_before(bracket)));
  }
  if (!last_word(before).empty()) return !is_listed("else do", last_word(before));
  return is_one_of(before.back(), "]}\"") || before.ends_with("++") || before.ends_with("--");
}

bool has_room_for_value(const Lexed& lexed, std::size_t offset) {
  const std::string_view before = lexed.code_before(offset);
  const std::string_view after = lexed.code_after(offset);
  const std::size_t bracket = lexed.open_bracket(offset);
  if (bracket == npos || after.empty() || !is_one_of(last_of(before), "([,")) return false;
  // No plain argument may follow a named or a spread one.
  if (before.find_first_of("=*:", bracket) != npos) return false;
  if (after[0] == ')') return opens_call(lexed, bracket, after);
  const std::string_view lead = lexed.code_before(bracket);
  return after[0] == ']' && (!lead.ends_with(':') || ends_in_key(lexed, lead)) &&
         (lead.empty() || is_plain_value(lexed, {bracket, offset_of(lexed, after) + 1}));
}

}  // namespace inferex::server
