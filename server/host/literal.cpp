#include "server/host/literal.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "engine/text/unicode.h"
#include "engine/text/utf8.h"
#include "server/host/quoting.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Style = LiteralStyle;

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

/// Whether the pattern has a backslash escape of one of the letters.
bool uses_escape(std::string_view pattern, std::string_view letters) {
  for (auto at = pattern.find('\\'); at != pattern.npos; at = pattern.find('\\', at + 2)) {
    if (contains(letters, pattern.substr(at + 1, 1))) return true;
  }
  return false;
}

/// Perl and PHP give these their Unicode meaning unless they are told not to.
bool uses_shorthands(std::string_view pattern) { return uses_escape(pattern, "dDwWsSb"); }

// Strings.

std::string enclose(std::string_view open, std::string_view text, std::string_view close) {
  return std::string(open).append(text).append(close);
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string out;
  for (auto at = text.find(old); at != text.npos; at = text.find(old)) {
    out.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + old.size());
  }
  return out.append(text);
}

/// A string in double quotes, with a backslash before each of `specials`.
std::string escaped(std::string_view text, std::string_view specials = "\\\"") {
  std::string body;
  for (const char c : text) {
    if (contains(specials, {&c, 1})) body += '\\';
    body += c;
  }
  return enclose("\"", replace_all(body, "\t", "\\t"), "\"");
}

std::string raw_or_escaped(std::string_view text, std::string_view prefix, std::string_view quote) {
  return contains(text, quote) ? escaped(text) : std::string(prefix) + enclose(quote, text, quote);
}

/// The shortest run of `filler` with which the text cannot end its string early.
std::string fence(std::string_view text, std::string_view before, char filler,
                  std::string_view after) {
  std::string run;
  while (contains(text, enclose(before, run, after))) run += filler;
  return run;
}

std::string rust_string(std::string_view text) {
  const std::string hashes = fence(text, "\"", '#', "");
  return enclose("r" + hashes + "\"", text, "\"" + hashes);
}

/// ERE has no escapes for invisible characters, and compilers refuse some of them in source code.
std::string visibly_escaped(std::string_view text) {
  std::string out;
  for (const char32_t c : decode_utf8(escaped(text))) {
    if (is_visible(c) || is_combining_mark(c) || c < U'\u00A0') {
      append_utf8(out, c);
    } else {
      std::array<char, sizeof "\\U00000000"> code{};
      std::snprintf(code.data(), code.size(), "\\U%08X", static_cast<unsigned>(c));
      out += code.data();
    }
  }
  return out;
}

/// `??/` and its kin are trigraphs in standard C.
std::string c_string(std::string_view text) {
  std::string out;
  for (const char c : visibly_escaped(text)) {
    if (c == '?' && out.ends_with('?')) out += '\\';
    out += c;
  }
  return out;
}

/// `\#` starts an escape in a string with one `#` around it.
std::string swift_string(std::string_view text) {
  std::string hashes = "#";
  while (contains(text, "\"" + hashes) || contains(text, "\\" + hashes)) hashes += '#';
  // A raw string cannot hold a tab, and one that starts with quotes reads as a block.
  if (contains(text, "\t") || text.starts_with('"')) return escaped(text);
  return enclose(hashes + "\"", text, "\"" + hashes);
}

/// `${` and `%{` would start a template.
std::string hcl_string(std::string_view text) {
  return replace_all(replace_all(escaped(text), "${", "$${"), "%{", "%%{");
}

std::string html_attribute(std::string_view text) {
  return enclose("\"", replace_all(replace_all(text, "&", "&amp;"), "\"", "&quot;"), "\"");
}

/// PowerShell also takes the curly quotes for `'`.
std::string powershell_string(std::string text) {
  for (const std::string_view quote : {"'", "‘", "’", "‚", "‛"}) {
    text = replace_all(text, quote, enclose(quote, "", quote));
  }
  return enclose("'", text, "'");
}

std::string cpp_string(std::string_view text) {
  const std::string tag = fence(text, ")", 'x', "\"");
  constexpr std::size_t max_tag = 16;
  return tag.size() > max_tag ? c_string(text) : enclose("R\"" + tag + "(", text, ")" + tag + "\"");
}

std::string lua_string(std::string_view text) {
  // The text may end with the start of the closing bracket, and Lua 5.1 refuses a nested `[[`.
  const std::string level =
      fence(enclose(contains(text, "[[") ? "]]" : "", text, "]"), "]", '=', "]");
  return enclose("[" + level + "[", text, "]" + level + "]");
}

/// For strings where a backslash stands for itself unless one of `escapes` follows it.
std::string lightly_escaped(std::string_view text, std::string_view quote,
                            std::string_view escapes) {
  std::string body;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool in_pair = i > 0 && text[i - 1] == '\\';
    const bool before_special = i + 1 == text.size() || contains(escapes, text.substr(i + 1, 1));
    if (text[i] == quote[0] || (text[i] == '\\' && (in_pair || before_special))) body += '\\';
    body += text[i];
  }
  return enclose(quote, body, quote);
}

std::string php_string(std::string_view text) { return lightly_escaped(text, "'", "\\'"); }

/// `[/]` passes between the slashes of sed and awk, whereas grep warns of `\/`.
std::string with_slashes_in_brackets(std::string_view ere) {
  std::string out;
  while (!ere.empty()) {
    const std::size_t size = piece_size(ere, Dialect::ere);
    out += ere[0] == '/' ? "[/]" : ere.substr(0, size);
    ere.remove_prefix(size);
  }
  return out;
}

std::string shell_word(std::string_view text, Dialect dialect) {
  const std::string safe =
      dialect == Dialect::ere ? with_slashes_in_brackets(text) : std::string(text);
  return enclose("'", replace_all(safe, "'", "'\\''"), "'");
}

/// Make drops the backslash of `\#` in a variable, and leaves it to the shell in a recipe.
std::string make_word(std::string_view text, Dialect dialect) {
  return replace_all(replace_all(shell_word(text, dialect), "$", "$$"), "#", "'\\#'");
}

// Regex literals.

/// Puts the pattern between slashes. `is_special` gets each unescaped character with the text
/// after it, and whether it stands in a class.
template <class IsSpecial>
std::string slashed(std::string_view pattern, IsSpecial is_special) {
  std::string out = "/";
  bool in_class = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\') {
      out += pattern[i++];
    } else if (pattern[i] == '[' || pattern[i] == ']') {
      in_class = pattern[i] == '[';
    } else if (is_special(pattern.substr(i), in_class)) {
      out += '\\';
    }
    out += pattern[i];
  }
  return out += '/';
}

std::string javascript_regex(const Pattern& pattern) {
  const auto is_special = [](std::string_view rest, bool in_class) {
    return rest[0] == '/' && !in_class;
  };
  return slashed(pattern.text, is_special) + (pattern.needs_unicode_flag ? "u" : "");
}

std::string ruby_regex(const Pattern& pattern) {
  return slashed(pattern.text, [](std::string_view rest, bool) {
    return rest[0] == '/' || rest.starts_with("#{") || rest.starts_with("#$") ||
           rest.starts_with("#@");
  });
}

std::string perl_regex(const Pattern& pattern) {
  // Outside a class a bare `$` is the anchor, which Perl knows from a variable.
  const auto is_special = [](std::string_view rest, bool in_class) {
    return contains(in_class ? "/@$" : "/@", rest.substr(0, 1));
  };
  return enclose("qr", slashed(pattern.text, is_special), uses_shorthands(pattern.text) ? "a" : "");
}

/// The `u` flag would also make `\d` Unicode, which `(*UTF)` does not.
std::string php_regex(const Pattern& pattern) {
  std::string regex =
      slashed(pattern.text, [](std::string_view rest, bool) { return rest[0] == '/'; });
  if (pattern.needs_decoded_text) {
    uses_shorthands(pattern.text) ? regex.insert(1, "(*UTF)") : regex.append("u");
  }
  return php_string(regex);
}

/// For hosts that run PCRE on bytes, and have no flag that would leave `\d` ASCII.
std::string utf_option(const Pattern& pattern) {
  return pattern.needs_decoded_text ? "(*UTF)" : "";
}

std::string elixir_regex(const Pattern& pattern) {
  return "~r" + slashed(utf_option(pattern) + pattern.text, [](std::string_view rest, bool) {
           return rest[0] == '/' || rest.starts_with("#{");
         });
}

/// `-match` and its kin ignore case unless the pattern forbids it.
std::string with_case_kept(const Pattern& pattern) {
  bool has_letters = !is_ascii(pattern.text) || uses_escape(pattern.text, "puU");
  for (std::size_t i = 0; i < pattern.text.size(); i += pattern.text[i] == '\\' ? 2 : 1) {
    has_letters |= chars::letter().contains(static_cast<unsigned char>(pattern.text[i]));
  }
  return has_letters ? "(?-i)" + pattern.text : pattern.text;
}

/// A host's regex literal is run by the host's engine, so another dialect goes in a string.
std::string quote(const Pattern& pattern, Host host) {
  const std::string_view text = pattern.text;
  switch (host.style) {
    case Style::bare:
      break;
    case Style::javascript:
      return host.dialect == Dialect::javascript ? javascript_regex(pattern) : escaped(text);
    case Style::python:
      return raw_or_escaped(text, "r", contains(text, "\"") ? "'" : "\"");
    case Style::go:
      return raw_or_escaped(text, "", "`");
    case Style::rust:
      return rust_string(text);
    case Style::cpp:
      return cpp_string(text);
    case Style::c:
      return c_string(text);
    case Style::r:
      return visibly_escaped(text);
    case Style::java:
    case Style::json:
      return escaped(text);
    case Style::kotlin:
      return escaped(text, "\\\"$");
    case Style::csharp:
      return enclose("@\"", replace_all(text, "\"", "\"\""), "\"");
    case Style::swift:
      return swift_string(text);
    case Style::ruby:
      return host.dialect == Dialect::ruby ? ruby_regex(pattern) : escaped(text, "\\\"#");
    case Style::perl:
      return host.dialect == Dialect::pcre ? perl_regex(pattern) : escaped(text, "\\\"$@");
    case Style::php:
      return host.dialect == Dialect::pcre ? php_regex(pattern) : php_string(text);
    case Style::elixir:
      return host.dialect == Dialect::erlang ? elixir_regex(pattern) : escaped(text, "\\\"#");
    case Style::shell:
      return shell_word(text, host.dialect);
    case Style::make:
      return make_word(text, host.dialect);
    case Style::powershell:
      return powershell_string(host.dialect == Dialect::dotnet ? with_case_kept(pattern)
                                                               : pattern.text);
    case Style::lua:
      return lua_string(text);
    case Style::vimscript:
    case Style::sql:
    case Style::yaml:
      return enclose("'", replace_all(text, "'", "''"), "'");
    case Style::toml:
      return raw_or_escaped(text, "", "'");
    case Style::html:
      return html_attribute(text);
    case Style::hcl:
      return hcl_string(text);
    case Style::nginx:
      return lightly_escaped(
          host.dialect == Dialect::pcre ? utf_option(pattern) + pattern.text : pattern.text, "\"",
          "\\\"'trn");
  }
  return pattern.text;
}

std::vector<std::string> notes_for(const Pattern& pattern, Host host) {
  std::vector<std::string> notes;
  if (host.is_unknown) {
    notes.emplace_back(
        "This language's regexes are unknown, so this is a JavaScript regex with no quotes. The "
        "settings dialect and literal choose others.");
  }
  if (host == Host{Dialect::javascript, Style::cpp}) {
    if (pattern.needs_decoded_text) {
      notes.emplace_back(
          "std::regex reads bytes, so it misreads this on text past ASCII. For such text, set the "
          "dialect to re2 or pcre and use that library.");
    }
    if (contains(pattern.text, "(?<")) {
      notes.emplace_back(
          "std::regex has no named groups. Set the dialect to re2 or pcre and use that library.");
    }
  } else if (pattern.needs_unicode_flag && host.style != Style::javascript) {
    notes.emplace_back("In JavaScript this regex needs the u flag.");
  }
  if (host == Host{Dialect::pcre, Style::perl} &&
      (pattern.needs_decoded_text || !is_ascii(pattern.text))) {
    notes.emplace_back("For text past ASCII, Perl needs \"use utf8\" and decoded input.");
  }
  if (host == Host{Dialect::ere, Style::r} &&
      (uses_escape(pattern.text, "b") ||
       (contains(pattern.text, "[^[:") && contains(pattern.text, "]{")))) {
    notes.emplace_back(
        "Pass perl = TRUE, since R's default engine has a bug that this regex meets.");
  }
  if (host == Host{Dialect::vim, Style::lua}) {
    notes.emplace_back("This is a Vim regex, for vim.regex(); Lua's own patterns cannot run it.");
  }
  return notes;
}

}  // namespace

Literal host_literal(const Pattern& pattern, Host host) {
  return {quote(pattern, host), notes_for(pattern, host)};
}

}  // namespace inferex::server
