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
  /// In small letters, with a space between ids. A `-` stands for a space inside one too. The
  /// usual extensions of its files count as ids.
  std::string_view ids;
  Host host;
  Syntax syntax;
};

constexpr Syntax code(const Notation& notation) { return {.notation = &notation, .is_code = true}; }

constexpr Syntax script(const Notation& notation) {
  return {.notation = &notation, .is_code = true, .drops_unknown_escapes = true};
}

constexpr Host javascript{Dialect::javascript, Style::javascript};
constexpr Host guessed{.is_unknown = true};

constexpr auto languages = std::to_array<Language>({
    {"plaintext plain-text text txt fundamental org rst restructuredtext asciidoc gitcommit "
     "git-commit mail help man",
     {},
     {}},
    {"log logs syslog messages log-output search-result qf strace diff", {}, {.is_log = true}},
    {"csv csv_semicolon csv_pipe csv_whitespace dynamic-csv tsv psv",
     {},
     {.is_log = true, .is_table = true}},
    {"markdown gfm md", {}, {.is_markdown = true}},
    {"javascript javascriptreact js js2 jsx rjsx typescript typescriptreact tsx ts mjs cjs mts cts",
     javascript, script(notations::javascript)},
    {"vue", javascript, script(notations::markup)},
    {"svelte astro", javascript, script(notations::svelte)},
    {"python pyrex cython py pyi pyx", {Dialect::python, Style::python}, code(notations::python)},
    {"go", {Dialect::re2, Style::go}, code(notations::go)},
    {"rust rustic rs", {Dialect::rust, Style::rust}, code(notations::rust)},
    {"cpp c++ cuda cuda-cpp objcpp objective-cpp cc cxx hpp cu",
     {Dialect::javascript, Style::cpp},
     code(notations::c)},
    {"c h", {Dialect::ere, Style::c}, code(notations::c)},
    {"java", {Dialect::java, Style::java}, code(notations::java)},
    {"scala", {Dialect::java, Style::java}, code(notations::scala)},
    {"kotlin kt kts", {Dialect::java, Style::kotlin}, code(notations::kotlin)},
    {"groovy gradle jenkinsfile", {Dialect::java, Style::kotlin}, code(notations::groovy)},
    {"dart", {Dialect::javascript, Style::kotlin}, code(notations::dart)},
    {"csharp cs c-sharp c#", {Dialect::dotnet, Style::csharp}, code(notations::csharp)},
    {"fsharp f# fsx", {Dialect::dotnet, Style::csharp}, code(notations::fsharp)},
    {"swift", {Dialect::icu, Style::swift}, code(notations::swift)},
    {"ruby enh-ruby rb", {Dialect::ruby, Style::ruby}, code(notations::ruby)},
    {"perl cperl pl pm", {Dialect::pcre, Style::perl}, code(notations::perl)},
    {"php", {Dialect::pcre, Style::php}, code(notations::php)},
    {"elixir ex exs", {Dialect::erlang, Style::elixir}, code(notations::elixir)},
    {"r ess-r", {Dialect::ere, Style::r}, code(notations::r)},
    {"shell shellscript shell-script sh bash ksh bats",
     {Dialect::ere, Style::shell},
     code(notations::shell)},
    {"zsh", {Dialect::ere, Style::shell}, code(notations::zsh)},
    {"dockerfile docker containerfile", {Dialect::ere, Style::shell}, code(notations::shell)},
    {"make makefile makefile-gmake makefile-bsdmake mk",
     {Dialect::ere, Style::make},
     code(notations::make)},
    {"powershell ps1 psm1 pwsh", {Dialect::dotnet, Style::powershell}, code(notations::powershell)},
    {"lua", {Dialect::vim, Style::lua}, code(notations::lua)},
    {"vim viml vimscript vimrc", {Dialect::vim, Style::vimscript}, code(notations::vim)},
    {"sql pgsql plpgsql postgres postgresql",
     {Dialect::postgresql, Style::sql},
     code(notations::sql)},
    {"html htm mhtml htmldjango django-html", {Dialect::html, Style::html}, {&notations::markup}},
    {"json jsonl ndjson js-json", {Dialect::javascript, Style::json}, code(notations::json)},
    {"jsonc json5", {Dialect::javascript, Style::json}, code(notations::jsonc)},
    {"yaml yml ansible dockercompose docker-compose github-actions-workflow",
     {Dialect::javascript, Style::yaml},
     {&notations::yaml}},
    {"toml conf-toml", {Dialect::javascript, Style::toml}, code(notations::toml)},
    {"hcl terraform terraform-vars tf tfvars opentofu",
     {Dialect::re2, Style::hcl},
     code(notations::hcl)},
    {"nginx", {Dialect::pcre, Style::nginx}, code(notations::nginx)},
    // Of these, only enough is known to leave the code working.
    {"xml xsl nxml svg xsd xslt plist", guessed, {&notations::markup}},
    {"css", guessed, code(notations::css)},
    {"scss less objective-c objc zig d v odin gleam proto solidity glsl hlsl wgsl verilog "
     "systemverilog jsonnet protobuf thrift prisma bicep cue haxe vala rescript shaderlab arduino "
     "gomod kdl",
     guessed, code(notations::slash_comments)},
    {"julia nim crystal cmake fish tcl awk nix graphql starlark bzl gdscript coffeescript "
     "properties jproperties dotenv conf jl cr env just meson nu nushell puppet raku requirements "
     "pip-requirements gitignore ignore gitconfig editorconfig sshconfig apache crontab systemd",
     guessed, code(notations::hash_comments)},
    {"haskell hs elm purescript purs idris agda lean dhall", guessed,
     code(notations::dash_comments)},
    {"clojure lisp emacs-lisp elisp scheme racket fennel clj cljs el scm rkt ini dosini", guessed,
     code(notations::semicolon_comments)},
    {"erlang erl latex tex matlab prolog", guessed, code(notations::percent_comments)},
    // These are listed only so that their extensions are not taken for plain text.
    {"ml mli adb ads pas f90 vb vbs bat cmd asm vhd vhdl cob sml", guessed, {}},
});

constexpr Language unknown{.host = guessed};

const Language& language_of(std::string_view language_id) {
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

std::string_view language_id_for(std::string_view language_id, std::string_view uri) {
  const std::string_view name = uri.substr(uri.rfind('/') + 1);
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || &language_of(language_id) != &languages.front()) {
    return language_id;
  }
  const std::string_view extension = name.substr(dot + 1);
  return &language_of(extension) == &unknown ? language_id : extension;
}

Host host_of(std::string_view language_id) { return language_of(language_id).host; }

Syntax syntax_of(std::string_view language_id) { return language_of(language_id).syntax; }

}  // namespace inferex::server
