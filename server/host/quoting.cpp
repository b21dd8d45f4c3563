#include "server/host/quoting.h"

#include <algorithm>

#include "server/strings.h"

namespace inferex::server {
namespace {

bool holds_any(std::string_view text, std::string_view list) {
  while (!list.empty()) {
    if (contains(text, take_line(list, ' '))) return true;
  }
  return false;
}

/// Escapes these characters for the regex engine, to which that makes no difference. Outside a
/// class
/// `$` is the anchor, which Perl knows from a variable.
std::string with_regex_escapes(std::string_view pattern, std::string_view characters) {
  std::string out;
  bool is_escaped = false;
  bool in_class = false;
  for (const char c : pattern) {
    if (!is_escaped && is_one_of(c, characters) && (c != '$' || in_class)) out += '\\';
    if (!is_escaped && is_one_of(c, "[]")) in_class = c == '[';
    out += c;
    is_escaped = !is_escaped && c == '\\';
  }
  return out;
}

bool is_balanced(std::string_view pattern, char open, char close) {
  std::ptrdiff_t depth = 0;
  for (std::size_t i = 0; i < pattern.size() && depth >= 0; i += pattern[i] == '\\' ? 2 : 1) {
    depth += pattern[i] == open ? 1 : pattern[i] == close ? -1 : 0;
  }
  return depth == 0;
}

/// For quotes that pass backslashes on to the engine.
std::optional<std::string> with_kept_escapes(std::string_view pattern, const Quoting& quoting,
                                             const Quote& quote) {
  const char close = quoting.close.front();
  std::string specials(quote.specials);
  if (is_one_of(close, "/\"'`")) {
    specials += close;
  } else if (is_one_of(close, pattern)) {
    // Brackets nest, except in Elixir's sigils.
    const bool nests = is_one_of(close, ")]}>") && !quoting.open.starts_with('~');
    if (!nests || !is_balanced(pattern, quoting.open.back(), close)) return std::nullopt;
  }
  if (quote.hole == "${" && contains(pattern, quote.hole)) return std::nullopt;
  if (quoting.may_requote && pattern.find_first_of(specials) != std::string_view::npos) {
    return std::nullopt;
  }
  return with_regex_escapes(pattern, specials);
}

/// How `rest` writes its first character, after `previous`.
std::string escaped_character(char previous, std::string_view rest, char close,
                              const Quote& quote) {
  const char c = rest.front();
  const bool is_special = c == close || is_one_of(c, quote.specials);
  switch (quote.escapes) {
    case Escapes::backslash:
      if (is_special || c == '\\') return {'\\', c};
      break;
    case Escapes::quote_only:
      if (is_special ||
          (c == '\\' && (previous == c || rest.size() == 1 || rest[1] == c || rest[1] == close))) {
        return {'\\', c};
      }
      break;
    case Escapes::backtick:
      if (is_special || c == '`') return {'`', c};
      break;
    case Escapes::doubled:
      if (is_special) return {c, c};
      break;
    case Escapes::entities:
      if (c == '&') return "&amp;";
      if (c == '<') return "&lt;";
      if (c == close && c == '"') return "&quot;";
      if (is_special) return "&#" + std::to_string(c) + ';';
      break;
    case Escapes::kept:
    case Escapes::none:
      break;
  }
  return {c};
}

std::optional<std::string> between_quotes(std::string text, const Quoting& quoting,
                                          const Quote& quote) {
  if (quoting.has_free_spacing) text = with_regex_escapes(text, " #");
  if (quoting.delimiter != '\0') {
    // These have a meaning in a regex, which an escape would change.
    if (is_one_of(quoting.delimiter, ",:!|") && is_one_of(quoting.delimiter, text))
      return std::nullopt;
    text = with_regex_escapes(text, {&quoting.delimiter, 1});
  }
  const bool is_ascii = std::none_of(text.begin(), text.end(), [](char c) { return c & 0x80; });
  if (quote.has_own_type && !is_ascii) return std::nullopt;
  // JSON forbids a bare tab, and the shell has no escape for one.
  if (quote.escapes == Escapes::backslash && contains(text, "\t")) return std::nullopt;
  if (quote.escapes == Escapes::none && ((text + quoting.close).find(quoting.close) < text.size() ||
                                         text.find_first_of(quote.specials) != std::string::npos)) {
    return std::nullopt;
  }
  if (quote.escapes == Escapes::kept) {
    auto kept = with_kept_escapes(text, quoting, quote);
    if (!kept) return std::nullopt;
    text = std::move(*kept);
  }
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    out += escaped_character(i > 0 ? text[i - 1] : '\0', std::string_view(text).substr(i),
                             quoting.close.front(), quote);
    if (is_one_of(text[i], quote.doubles)) out += text[i];
  }
  return out;
}

bool has_bare_alternation(std::string_view pattern, Dialect dialect) {
  for (int depth = 0; !pattern.empty(); pattern.remove_prefix(piece_size(pattern, dialect))) {
    if (pattern[0] == '|' && depth == 0) return true;
    depth += pattern[0] == '(' ? 1 : pattern[0] == ')' ? -1 : 0;
  }
  return false;
}

/// Inside another pattern, its flag and its alternatives must reach no further than it does.
std::string self_contained(std::string_view pattern, Dialect dialect) {
  if (consume(pattern, "(?a)")) return "(?a:" + std::string(pattern) + ')';
  if (!has_bare_alternation(pattern, dialect)) return std::string(pattern);
  const std::string_view open = dialect == Dialect::ere       ? "("
                                : consume(pattern, R"(\v\C)") ? R"(\v\C%()"
                                                              : "(?:";
  return std::string(open).append(pattern) + ')';
}

/// Bash takes a character after a backslash for itself, so there is no way to write `\b`.
std::optional<std::string> as_bash_word(std::string_view pattern, Dialect dialect) {
  std::string out;
  while (!pattern.empty()) {
    const std::string_view piece = pattern.substr(0, piece_size(pattern, dialect));
    pattern.remove_prefix(piece.size());
    const bool is_escape = piece[0] == '\\';
    if (is_escape && is_word_character(piece.back())) return std::nullopt;
    for (const char c : piece) {
      const bool is_special =
          is_one_of(c, " \t\"'`<>&;#~") || (piece[0] == '[' && is_one_of(c, "\\$()|"));
      if (is_special && !is_escape) out += '\\';
      out += c;
    }
  }
  return out;
}

bool needs_utf_option(const Pattern& pattern, Dialect dialect) {
  return pattern.needs_decoded_text && (dialect == Dialect::pcre || dialect == Dialect::erlang);
}

}  // namespace

bool misses_unicode_mode(const Pattern& pattern, Dialect dialect, const Quoting& quoting) {
  // The host's literal brings the mode along.
  if (quoting.may_requote) return false;
  return (quoting.lacks == UnicodeMode::flag && pattern.needs_unicode_flag) ||
         (quoting.lacks == UnicodeMode::utf_option && needs_utf_option(pattern, dialect));
}

std::size_t piece_size(std::string_view pattern, Dialect dialect) {
  std::size_t size = pattern[0] == '\\' ? 2 : 1;
  if (pattern[0] == '[') {
    const bool is_ere = dialect == Dialect::ere;
    const bool names_classes = is_ere || dialect == Dialect::postgresql;
    if (pattern.starts_with("[^")) ++size;
    if (is_ere && pattern.substr(size).starts_with(']')) ++size;
    while (size < pattern.size() && pattern[size] != ']') {
      const bool is_named = names_classes && pattern.substr(size).starts_with("[:");
      size = is_named ? std::min(pattern.find(":]", size), pattern.size()) + 2
                      : size + (pattern[size] == '\\' && !is_ere ? 2 : 1);
    }
    ++size;
  }
  return std::min(size, pattern.size());
}

std::optional<std::string> written(const Pattern& pattern, Dialect dialect,
                                   std::string_view literal, const Quoting& quoting) {
  if (quoting.is_bash_word) return as_bash_word(pattern.text, dialect);
  if (!quoting.quote) {
    return holds_any(literal, quoting.forbidden) ? std::nullopt
                                                 : std::optional(std::string(literal));
  }
  if (misses_unicode_mode(pattern, dialect, quoting)) return std::nullopt;
  // Only the host's literal can carry its flag along.
  const bool needs_literal =
      (pattern.needs_unicode_flag && literal.starts_with('/')) ||
      (quoting.lacks == UnicodeMode::utf_option && needs_utf_option(pattern, dialect));
  std::string bare = quoting.joins_a_pattern ? self_contained(pattern.text, dialect) : pattern.text;
  if (quoting.takes_utf_option && needs_utf_option(pattern, dialect)) bare.insert(0, "(*UTF)");
  const auto text = between_quotes(std::move(bare), quoting, *quoting.quote);
  const bool fits = text && !holds_any(*text, quoting.forbidden);
  if (quoting.may_requote && (!fits || needs_literal)) return std::string(literal);
  if (!fits) return std::nullopt;
  return quoting.is_fragment ? *text : quoting.open + *text + quoting.close;
}

}  // namespace inferex::server
