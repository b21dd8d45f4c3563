#include "server/host_literal.h"

#include <algorithm>
#include <array>

namespace inferex::server {
namespace {

using Style = LiteralStyle;

/// In the order of LiteralStyle.
constexpr auto style_names = std::to_array<std::string_view>(
    {"bare", "javascript", "python", "go", "rust", "cpp", "java", "json", "kotlin", "csharp",
     "ruby", "perl", "php", "shell", "lua", "vimscript", "yaml", "toml"});

constexpr auto styles = [] {
  std::array<Style, style_names.size()> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Style>(i);
  return all;
}();

struct Language {
  /// Each id has a space on both sides.
  std::string_view ids;
  Host host;
};

constexpr auto languages = std::to_array<Language>({
    {" javascript javascriptreact jsx typescript typescriptreact tsx vue svelte astro ",
     {Dialect::javascript, Style::javascript}},
    {" python pyrex cython ", {Dialect::python, Style::python}},
    {" go ", {Dialect::re2, Style::go}},
    {" rust ", {Dialect::rust, Style::rust}},
    {" cpp cuda cuda-cpp objcpp objective-cpp ", {Dialect::javascript, Style::cpp}},
    {" c ", {Dialect::ere, Style::java}},
    {" java scala ", {Dialect::java, Style::java}},
    {" kotlin groovy ", {Dialect::java, Style::kotlin}},
    {" dart ", {Dialect::javascript, Style::kotlin}},
    {" csharp cs c-sharp fsharp ", {Dialect::dotnet, Style::csharp}},
    {" ruby ", {Dialect::ruby, Style::ruby}},
    {" perl ", {Dialect::pcre, Style::perl}},
    {" php ", {Dialect::pcre, Style::php}},
    {" shell shellscript sh bash zsh ksh ", {Dialect::ere, Style::shell}},
    {" lua ", {Dialect::vim, Style::lua}},
    {" vim viml vimscript ", {Dialect::vim, Style::vimscript}},
    {" json jsonc json5 jsonl ", {Dialect::javascript, Style::json}},
    {" yaml dockercompose docker-compose github-actions-workflow ",
     {Dialect::javascript, Style::yaml}},
    {" toml ", {Dialect::javascript, Style::toml}},
});

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

/// Whether the pattern has a backslash escape of one of the letters.
bool uses_escape(std::string_view pattern, std::string_view letters) {
  for (auto at = pattern.find('\\'); at != pattern.npos; at = pattern.find('\\', at + 2)) {
    if (holds(letters, pattern.substr(at + 1, 1))) return true;
  }
  return false;
}

/// Perl and PHP give these their Unicode meaning unless they are told not to.
bool uses_shorthands(std::string_view pattern) { return uses_escape(pattern, "dDwWsSb"); }

// Strings.

std::string enclose(std::string_view open, std::string_view text, std::string_view close) {
  return std::string(open).append(text).append(close);
}

std::string replace_all(std::string_view text, char old, std::string_view replacement) {
  std::string out;
  for (const char& c : text) out += c == old ? replacement : std::string_view(&c, 1);
  return out;
}

/// A string in double quotes, with a backslash before each of `specials`.
std::string escaped(std::string_view text, std::string_view specials = "\\\"") {
  std::string body;
  for (const char c : text) {
    if (holds(specials, {&c, 1})) body += '\\';
    body += c;
  }
  return enclose("\"", replace_all(body, '\t', "\\t"), "\"");
}

std::string raw_or_escaped(std::string_view text, std::string_view prefix, std::string_view quote) {
  return holds(text, quote) ? escaped(text) : std::string(prefix) + enclose(quote, text, quote);
}

/// The shortest run of `filler` with which the text cannot end its string early.
std::string fence(std::string_view text, std::string_view before, char filler,
                  std::string_view after) {
  std::string run;
  while (holds(text, enclose(before, run, after))) run += filler;
  return run;
}

std::string rust_string(std::string_view text) {
  const std::string hashes = fence(text, "\"", '#', "");
  return enclose("r" + hashes + "\"", text, "\"" + hashes);
}

std::string cpp_string(std::string_view text) {
  const std::string tag = fence(text, ")", 'x', "\"");
  constexpr std::size_t max_tag = 16;
  return tag.size() > max_tag ? escaped(text) : enclose("R\"" + tag + "(", text, ")" + tag + "\"");
}

std::string lua_string(std::string_view text) {
  // The text may end with the start of the closing bracket, and Lua 5.1 refuses a nested `[[`.
  const std::string level = fence(enclose(holds(text, "[[") ? "]]" : "", text, "]"), "]", '=', "]");
  return enclose("[" + level + "[", text, "]" + level + "]");
}

/// A backslash stays single wherever PHP lets it.
std::string php_string(std::string_view text) {
  std::string body;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool in_pair = i > 0 && text[i - 1] == '\\';
    const bool before_special = i + 1 == text.size() || holds("\\'", text.substr(i + 1, 1));
    if (text[i] == '\'' || (text[i] == '\\' && (in_pair || before_special))) body += '\\';
    body += text[i];
  }
  return enclose("'", body, "'");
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
  const auto is_special = [](std::string_view rest, bool) {
    return holds("/@$", rest.substr(0, 1));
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

/// A host's regex literal is run by the host's engine, so another dialect goes in a string.
std::string quote(const Pattern& pattern, Host host) {
  const std::string_view text = pattern.text;
  switch (host.style) {
    case Style::bare:
      break;
    case Style::javascript:
      return host.dialect == Dialect::javascript ? javascript_regex(pattern) : escaped(text);
    case Style::python:
      return raw_or_escaped(text, "r", holds(text, "\"") ? "'" : "\"");
    case Style::go:
      return raw_or_escaped(text, "", "`");
    case Style::rust:
      return rust_string(text);
    case Style::cpp:
      return cpp_string(text);
    case Style::java:
    case Style::json:
      return escaped(text);
    case Style::kotlin:
      return escaped(text, "\\\"$");
    case Style::csharp:
      return enclose("@\"", replace_all(text, '"', "\"\""), "\"");
    case Style::ruby:
      return host.dialect == Dialect::ruby ? ruby_regex(pattern) : escaped(text, "\\\"#");
    case Style::perl:
      return host.dialect == Dialect::pcre ? perl_regex(pattern) : escaped(text, "\\\"$@");
    case Style::php:
      return host.dialect == Dialect::pcre ? php_regex(pattern) : php_string(text);
    case Style::shell:
      return enclose("'", replace_all(text, '\'', "'\\''"), "'");
    case Style::lua:
      return lua_string(text);
    case Style::vimscript:
    case Style::yaml:
      return enclose("'", replace_all(text, '\'', "''"), "'");
    case Style::toml:
      return raw_or_escaped(text, "", "'");
  }
  return pattern.text;
}

std::vector<std::string> notes_for(const Pattern& pattern, Host host) {
  std::vector<std::string> notes;
  if (host == Host{Dialect::javascript, Style::cpp}) {
    if (pattern.needs_decoded_text) {
      notes.emplace_back(
          "std::regex reads bytes, so it misreads this on text past ASCII. For such text, set the "
          "dialect to re2 or pcre and use that library.");
    }
    if (holds(pattern.text, "(?<")) {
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
  if (host == Host{Dialect::vim, Style::lua}) {
    notes.emplace_back("This is a Vim regex, for vim.regex(); Lua's own patterns cannot run it.");
  }
  return notes;
}

}  // namespace

std::span<const LiteralStyle> all_literal_styles() { return styles; }

std::string_view name_of(LiteralStyle style) {
  return style_names[static_cast<std::size_t>(style)];
}

std::optional<LiteralStyle> literal_style_named(std::string_view name) {
  for (const Style style : styles) {
    if (name_of(style) == name) return style;
  }
  return std::nullopt;
}

Host host_of(std::string_view language_id) {
  // Neovim joins filetypes with dots, as in "yaml.ansible".
  const std::string id = enclose(" ", language_id.substr(0, language_id.find('.')), " ");
  for (const Language& language : languages) {
    if (holds(language.ids, id)) return language.host;
  }
  return {};
}

Literal host_literal(const Pattern& pattern, Host host) {
  return {quote(pattern, host), notes_for(pattern, host)};
}

}  // namespace inferex::server
