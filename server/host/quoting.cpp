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

/// Escapes these characters for the regex engine, to which that makes no difference.
std::string with_regex_escapes(std::string_view pattern, std::string_view characters) {
  std::string out;
  bool is_escaped = false;
  for (const char c : pattern) {
    if (!is_escaped && is_one_of(c, characters)) out += '\\';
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
  if (quoting.between_slashes) text = with_regex_escapes(text, "/");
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

}  // namespace

std::optional<std::string> written(const Pattern& pattern, std::string_view literal,
                                   const Quoting& quoting) {
  if (!quoting.quote) {
    return holds_any(literal, quoting.forbidden) ? std::nullopt
                                                 : std::optional(std::string(literal));
  }
  // Only a regex literal can carry its flag along.
  const bool needs_literal = pattern.needs_unicode_flag && literal.starts_with('/');
  const auto text = between_quotes(pattern.text, quoting, *quoting.quote);
  const bool fits = text && !holds_any(*text, quoting.forbidden);
  if (quoting.may_requote && (!fits || needs_literal)) return std::string(literal);
  if (!fits) return std::nullopt;
  return quoting.is_fragment ? *text : quoting.open + *text + quoting.close;
}

}  // namespace inferex::server
