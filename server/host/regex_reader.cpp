#include "server/host/regex_reader.h"

#include <algorithm>
#include <utility>

#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "server/host/lexed.h"
#include "server/host/regex_use.h"
#include "server/host/unquoting.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr std::string_view computed = "part of this regex is computed when the program runs";
constexpr Quote unescaped_text{.escapes = Escapes::none};

/// Leaves only the pattern of `/a/i` or `s/a/b/`. Says which delimiter it had, or NUL.
char strip_delimiters(Unquoted& text, bool is_script, std::string& letters) {
  const std::u32string& value = text.value;
  const std::size_t open = is_script && value.starts_with('s') ? 1 : 0;
  if (value.size() < open + 2 || value[open] > '~') return '\0';
  const char mark = static_cast<char>(value[open]);
  if (!is_one_of(mark, is_script ? (open == 0 ? "/" : "/#~%@,;:!|") : "/#~%@,;:!|`+{("))
    return '\0';
  const char32_t closer = mark == '{' ? '}' : mark == '(' ? ')' : value[open];
  std::size_t close = is_script ? open + 1 : value.rfind(closer);
  while (is_script && close < value.size() && value[close] != closer)
    close += value[close] == '\\' ? 2 : 1;
  if (close >= value.size() || close == open) return '\0';
  const std::string tail = encode_utf8(value.substr(close + 1));
  if (!is_script && first_word(tail) != tail) return '\0';
  letters = !is_script ? tail : open == 1 && contains(last_word(tail), "I") ? "i" : "";
  text.narrow(open + 1, close);
  return is_one_of(mark, "{(") ? ' ' : mark;
}

/// Reads the regexes of one excerpt. Its spans count from the excerpt's start.
class ExcerptReader {
 public:
  explicit ExcerptReader(const ExcerptOptions& options)
      : options_(options), language_(options.language) {}

  /// `is_comment` means that the text is only quoted there, so it must look like a regex.
  void read_code(std::string text, const Notation& notation, Span interest, bool is_comment) {
    const Span all{0, text.size()};
    const Lexed lexed = lex(std::move(text), notation, all, options_.stop);
    for (std::size_t first = 0, end = 0; first < lexed.tokens.size(); first = end) {
      const Token& token = lexed.tokens[first];
      std::vector<const Token*> joined{&token};
      for (end = first + 1; token.kind == Token::Kind::string; ++end) {
        std::size_t next = end;
        while (next < lexed.tokens.size() && lexed.tokens[next].is_comment()) ++next;
        if (next == lexed.tokens.size() || !joins(lexed, *joined.back(), lexed.tokens[next])) break;
        joined.push_back(&lexed.tokens[end = next]);
      }
      if (!touches({token.whole.begin, joined.back()->whole.end}, interest)) continue;
      throw_if_cancelled(options_.stop);
      if (token.is_comment()) {
        if (!is_comment) read_comment(lexed, token, interest);
      } else if (token.kind != Token::Kind::other) {
        read_literal(lexed, joined, is_comment);
      }
    }
    if (!is_comment) read_operands(lexed, interest);
  }

  void read_lines(std::string_view text, Span interest) {
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = take_line(rest);
      const std::size_t begin = offset_in(text, line);
      throw_if_cancelled(options_.stop);
      if (touches({begin, begin + line.size()}, interest)) read_line(text, line);
    }
  }

  std::vector<ExcerptRegex> found;

 private:
  /// Whether two strings make one value.
  [[nodiscard]] bool joins(const Lexed& lexed, const Token& a, const Token& b) const {
    using enum LiteralStyle;
    if (b.kind != Token::Kind::string || b.whole.begin < a.whole.end) return false;
    const Span between{a.whole.end, b.whole.begin};
    if (lexed.notation->runs_commands)
      return between.empty() || is_listed("\\' \\#", lexed.slice(between));
    const std::string_view gap =
        std::string_view(lexed.skeleton).substr(between.begin, between.size());
    if (is_listed(language_ == php || language_ == perl ? "." : "+ .. || <>", trim(gap)))
      return true;
    if (trim(gap) == "\\" || (is_blank(gap) && (language_ == c || language_ == cpp))) return true;
    return language_ == python && is_blank(gap) &&
           (!contains(gap, "\n") || lexed.open_bracket(a.whole.begin) != std::string::npos);
  }

  /// Whether code adds to the value, as in `"^" + name`.
  [[nodiscard]] bool is_part_of_more(const Lexed& lexed, Span value) const {
    const std::string_view before = lexed.code_before(value.begin);
    const std::string_view after = lexed.code_after(value.end);
    if (lexed.notation->runs_commands) return lexed.text[value.end] == '$';
    const char joiner =
        language_ == LiteralStyle::php || language_ == LiteralStyle::perl ? '.' : '+';
    return before.ends_with(joiner) || after.starts_with(joiner) || after.starts_with(".format(") ||
           (language_ == LiteralStyle::python && after.starts_with('%'));
  }

  void read_literal(const Lexed& lexed, const std::vector<const Token*>& tokens, bool is_comment) {
    const Token& first = *tokens.front();
    RegexInFile regex{.whole = {first.whole.begin, tokens.back()->whole.end},
                      .dialect = options_.dialect};
    std::optional<Usage> usage = usage_of(lexed, regex.whole, language_);
    const bool is_regex = first.kind == Token::Kind::regex;
    if (is_regex) {
      usage = {.needs = Look::ordinary, .variable = usage ? usage->variable : ""};
      // Those of Perl's `s///` follow the token.
      usage->flags = last_word(lexed.slice({first.contents().end, first.whole.end}));
      usage->flags += first_word(lexed.slice({first.whole.end, lexed.text.size()}));
    }
    if (!usage) return;
    if (regex.dialect == Dialect::html && first.kind != Token::Kind::attribute)
      regex.dialect = Dialect::javascript;
    if (first.kind == Token::Kind::attribute &&
        lexed.slice({0, first.whole.begin}).ends_with("pattern=")) {
      usage = {.needs = Look::ordinary, .use = Use::whole, .dialect = Dialect::html};
    }
    Unquoted text = value_of(lexed, tokens, regex);
    if (text.value.empty()) return;
    if (usage->is_script || (language_ == LiteralStyle::php && !is_regex)) {
      std::string letters;
      const char delimiter = strip_delimiters(text, usage->is_script, letters);
      if ((delimiter == '\0' && usage->is_script) || text.value.empty()) return;
      usage->flags += letters;
      for (RegexInFile::Piece& piece : regex.pieces)
        piece.quoting.delimiter = delimiter == ' ' ? '\0' : delimiter;
    }
    regex.pattern = encode_utf8(text.value);
    if (!looks_enough(regex.pattern, is_comment ? Look::regex : usage->needs)) return;
    // A text of many lines, such as a docstring, may well quote a regex.
    if (usage->needs == Look::regex && contains(regex.pattern, "\n") &&
        !trim_start(regex.pattern).starts_with("(?x")) {
      return;
    }
    regex.spellings = std::move(text.spellings);
    regex.dialect = usage->dialect.value_or(regex.dialect);
    regex.flags = usage->flags;
    regex.use = usage->use;
    const bool is_computed = text.is_computed || (!is_regex && is_part_of_more(lexed, regex.whole));
    regex.obstacle = is_computed ? computed : usage->obstacle;
    found.push_back({std::move(regex), std::string(usage->variable)});
  }

  /// Also lists the regex's pieces.
  Unquoted value_of(const Lexed& lexed, const std::vector<const Token*>& tokens,
                    RegexInFile& regex) const {
    Unquoted text;
    for (const Token* token : tokens) {
      const Span contents = token->contents();
      // The shell's `'a'\''b'` has a character between its strings.
      if (!regex.pieces.empty() && lexed.notation->runs_commands &&
          lexed.text[token->whole.begin - 2] == '\\' &&
          lexed.skeleton[token->whole.begin - 1] != Lexed::literal) {
        text.add(static_cast<unsigned char>(lexed.text[token->whole.begin - 1]),
                 {token->whole.begin - 2, token->whole.begin});
      }
      Quoting quoting{.open = std::string(lexed.slice({token->whole.begin, contents.begin})),
                      .close = std::string(lexed.slice({contents.end, token->whole.end})),
                      .is_fragment = true,
                      .forbidden = std::string(lexed.notation->not_in_strings)};
      if (!quoting.close.empty()) quoting.quote = token->quote;
      unquote(lexed.text, contents, quoting.quote.value_or(unescaped_text), quoting.close[0],
              language_, text);
      text.is_computed = text.is_computed || token->runs.size() > 1;
      regex.pieces.push_back({contents, std::move(quoting)});
    }
    return text;
  }

  /// A comment may hold a literal of the language, as Inferex writes one there, or a bare regex.
  void read_comment(const Lexed& lexed, const Token& comment, Span interest) {
    const Span contents = comment.contents();
    for (std::string_view rest = lexed.slice(contents); !rest.empty();) {
      std::string_view line = take_line(rest);
      const std::size_t begin = offset_in(lexed.text, line);
      if (!touches({begin, begin + line.size()}, interest)) continue;
      if (!may_hold_regex(line)) continue;
      line = trim(line.substr(std::min(line.find_first_not_of(" \t*!"), line.size())));
      const bool is_page = lexed.is_markup(begin);
      ExcerptReader inner(options_);
      // In a page, the quotes are those of an attribute.
      const std::string lead = is_page ? "<a b=" : "";
      const Notation& notation = !is_page && lexed.notation->frame == Notation::Frame::markup
                                     ? notations::javascript
                                     : *lexed.notation;
      inner.read_code(lead + std::string(line) + (is_page ? ">" : ""), notation,
                      {0, lead.size() + line.size()}, true);
      for (auto& [regex, variable] : inner.found) {
        shift(regex, offset_in(lexed.text, line) - lead.size());
        found.push_back({std::move(regex)});
      }
      if (inner.found.empty()) read_line(lexed.text, line);
    }
  }

  /// Bash and nginx take a pattern without quotes after their operators.
  void read_operands(const Lexed& lexed, Span interest) {
    const bool is_bash = lexed.notation->runs_commands;
    if (!is_bash && language_ != LiteralStyle::nginx) return;
    const std::string_view code = lexed.skeleton;
    for (auto at = code.find('~'); at != std::string_view::npos; at = code.find('~', at + 1)) {
      std::string_view rest = code.substr(at + 1);
      const bool ignores_case = !is_bash && consume(rest, "*");
      if (at == 0 || !is_one_of(code[at - 1], is_bash ? "=" : " !") || !consume(rest, " "))
        continue;
      Span word{offset_in(code, trim_start(rest)), offset_in(code, trim_start(rest))};
      Unquoted text;
      for (rest = lexed.slice({word.begin, code.size()}); !rest.empty() && !is_space(rest[0]);) {
        // Bash takes the backslash off a character that means nothing to the engine.
        const bool is_escape = rest.size() > 1 && rest[0] == '\\';
        // A pattern that goes on in the next line is left alone.
        text.is_computed = text.is_computed || (is_escape && is_one_of(rest[1], "\r\n"));
        if (is_escape && is_bash && is_one_of(rest[1], " \t\"'`<>&;#~")) {
          rest.remove_prefix(1);
        } else if (is_escape) {
          text.add(take_character(rest), {word.end, word.end + 1});
          ++word.end;
        } else if (is_one_of(rest[0], "\"'") ||
                   (rest[0] == '$' && is_bash && (is_word_character(rest[1]) || rest[1] == '{'))) {
          text.is_computed = true;
        }
        const char32_t c = take_character(rest);
        text.add(c, {word.end, offset_in(lexed.text, rest)});
        word.end = text.spellings.back().end;
      }
      if (text.is_computed || text.value.empty() || !touches(word, interest)) continue;
      if (!is_bash && text.value.ends_with(')') && text.value.find('(') == std::u32string::npos) {
        text.narrow(0, text.value.size() - 1);  // It closes nginx's `if (`.
        --word.end;
      }
      add_bare(word, {word, {.is_bash_word = is_bash}}, std::move(text), ignores_case ? "i" : "");
    }
  }

  /// A line of plain text may be a regex, perhaps in slashes, or hold some in backticks.
  void read_line(std::string_view text, std::string_view line) {
    line = trim(line);
    if (!may_hold_regex(line)) return;
    if (add_if_regex(text, line)) return;
    for (take_line(line, '`'); contains(line, "`"); take_line(line, '`'))
      add_if_regex(text, take_line(line, '`'));
  }

  bool add_if_regex(std::string_view text, std::string_view part) {
    const Span whole{offset_in(text, part), offset_in(text, part) + part.size()};
    if (!looks_enough(part, Look::possible) && !part.starts_with('/')) return false;
    Unquoted value;
    unquote(text, whole, unescaped_text, '\0', language_, value);
    std::string letters;
    const bool has_slashes =
        part.starts_with('/') &&
        last_word(part).find_first_not_of("dgimsuvxy") == std::string_view::npos &&
        strip_delimiters(value, false, letters) != '\0';
    if (value.value.empty() || !looks_enough(encode_utf8(value.value), Look::regex)) return false;
    RegexInFile::Piece piece{{value.spellings.front().begin, value.spellings.back().end}};
    if (has_slashes) piece.quoting = {Quote{.escapes = Escapes::kept}, "/", "/", true};
    add_bare(whole, std::move(piece), std::move(value), letters);
    return true;
  }

  void add_bare(Span whole, RegexInFile::Piece piece, Unquoted text, std::string flags) {
    found.push_back({{.whole = whole,
                      .pattern = encode_utf8(text.value),
                      .dialect = options_.dialect,
                      .flags = std::move(flags),
                      .spellings = std::move(text.spellings),
                      .pieces = {std::move(piece)}}});
  }

  /// A quick test, since most lines hold none.
  [[nodiscard]] bool may_hold_regex(std::string_view line) const {
    return options_.takes_any_text || line.find_first_of("\\[^(") != std::string_view::npos;
  }

  [[nodiscard]] bool looks_enough(std::string_view text, Look needs) const {
    return options_.takes_any_text || look_of(text) >= needs;
  }

  const ExcerptOptions& options_;
  LiteralStyle language_;
};

}  // namespace

void shift(RegexInFile& regex, std::size_t by) {
  const auto move = [by](Span& span) { span = {span.begin + by, span.end + by}; };
  move(regex.whole);
  std::ranges::for_each(regex.spellings, move);
  for (RegexInFile::Piece& piece : regex.pieces) move(piece.contents);
}

std::vector<ExcerptRegex> regexes_in(std::string excerpt, Span interest,
                                     const ExcerptOptions& options) {
  ExcerptReader reader(options);
  if (options.notation == nullptr) {
    reader.read_lines(excerpt, interest);
  } else {
    reader.read_code(std::move(excerpt), *options.notation, interest, false);
  }
  return std::move(reader.found);
}

}  // namespace inferex::server
