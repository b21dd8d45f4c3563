#include "server/host/languages.h"

#include <array>
#include <string>

#include "server/strings.h"

namespace inferex::server {
namespace {

using Style = LiteralStyle;

/// In the order of LiteralStyle.
constexpr auto style_names = std::to_array<std::string_view>(
    {"bare",      "javascript", "python", "go",     "rust",  "cpp",        "c",
     "java",      "json",       "kotlin", "csharp", "swift", "ruby",       "perl",
     "php",       "elixir",     "r",      "shell",  "make",  "powershell", "lua",
     "vimscript", "sql",        "html",   "yaml",   "toml",  "hcl",        "nginx"});

constexpr auto styles = [] {
  std::array<Style, style_names.size()> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Style>(i);
  return all;
}();

struct Language {
  /// In small letters, with a space between ids. A `-` stands for a space inside one too.
  std::string_view ids;
  Host host;
  Syntax syntax;
};

constexpr Syntax code{.is_code = true};
constexpr Syntax raw_quotes{.is_code = true, .single_quotes_are_raw = true};
constexpr Syntax plain_quotes{.is_code = true, .single_quotes_are_plain = true};

constexpr auto languages = std::to_array<Language>({
    {"plaintext plain-text text txt log logs csv tsv psv fundamental org rst restructuredtext "
     "asciidoc diff gitcommit git-commit mail",
     {},
     {}},
    {"markdown gfm", {}, {.is_markdown = true}},
    {"javascript javascriptreact js js2 jsx rjsx typescript typescriptreact tsx vue svelte astro",
     {Dialect::javascript, Style::javascript},
     {.is_code = true, .backticks_are_raw = false, .drops_unknown_escapes = true}},
    {"python pyrex cython", {Dialect::python, Style::python}, code},
    {"go", {Dialect::re2, Style::go}, code},
    {"rust rustic", {Dialect::rust, Style::rust}, code},
    {"cpp c++ cuda cuda-cpp objcpp objective-cpp", {Dialect::javascript, Style::cpp}, code},
    {"c", {Dialect::ere, Style::c}, code},
    {"java scala", {Dialect::java, Style::java}, code},
    {"kotlin groovy", {Dialect::java, Style::kotlin}, code},
    {"dart", {Dialect::javascript, Style::kotlin}, code},
    {"csharp cs c-sharp c# fsharp f#", {Dialect::dotnet, Style::csharp}, code},
    {"swift", {Dialect::icu, Style::swift}, code},
    {"ruby enh-ruby", {Dialect::ruby, Style::ruby}, plain_quotes},
    {"perl cperl", {Dialect::pcre, Style::perl}, plain_quotes},
    {"php", {Dialect::pcre, Style::php}, plain_quotes},
    {"elixir", {Dialect::pcre, Style::elixir}, code},
    {"r ess-r", {Dialect::ere, Style::r}, code},
    {"shell shellscript shell-script sh bash zsh ksh", {Dialect::ere, Style::shell}, raw_quotes},
    {"dockerfile docker containerfile", {Dialect::ere, Style::shell}, raw_quotes},
    {"make makefile makefile-gmake makefile-bsdmake", {Dialect::ere, Style::make}, raw_quotes},
    {"powershell ps1 pwsh", {Dialect::dotnet, Style::powershell}, raw_quotes},
    {"lua", {Dialect::vim, Style::lua}, code},
    {"vim viml vimscript vimrc",
     {Dialect::vim, Style::vimscript},
     {.is_code = true, .quote_starts_comment = true, .single_quotes_are_raw = true}},
    {"sql pgsql plpgsql postgres postgresql", {Dialect::postgresql, Style::sql}, raw_quotes},
    {"html mhtml htmldjango django-html", {Dialect::html, Style::html}, {}},
    {"json jsonc json5 jsonl js-json", {Dialect::javascript, Style::json}, code},
    {"yaml dockercompose docker-compose github-actions-workflow",
     {Dialect::javascript, Style::yaml},
     {.single_quotes_are_raw = true}},
    {"toml conf-toml", {Dialect::javascript, Style::toml}, raw_quotes},
    {"hcl terraform terraform-vars tf tfvars opentofu", {Dialect::re2, Style::hcl}, code},
    {"nginx", {Dialect::pcre, Style::nginx}, code},
});

const Language& language_of(std::string_view language_id) {
  static constexpr Language unknown{.host = {.is_unknown = true}};
  // Neovim joins filetypes with dots, as in "yaml.ansible".
  std::string id(language_id.substr(0, language_id.find('.')));
  for (char& c : id)
    c = c == ' ' ? '-' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  // Emacs has a second mode for each language, as in "c++-ts".
  if (id.ends_with("-ts")) id.erase(id.rfind('-'));
  if (id.empty()) return languages.front();
  for (const Language& language : languages) {
    for (std::string_view ids = language.ids; !ids.empty();) {
      if (take_line(ids, ' ') == id) return language;
    }
  }
  return unknown;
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

Host host_of(std::string_view language_id) { return language_of(language_id).host; }

Syntax syntax_of(std::string_view language_id) { return language_of(language_id).syntax; }

}  // namespace inferex::server
