#include "server/host/regex_at.h"

#include <array>

#include "server/host/literal.h"
#include "server/strings.h"
#include "tests/support/catch.h"

namespace inferex::server {
namespace {

/// A document with the cursor at its `§`.
struct Page {
  Page(std::string_view id, std::string marked)
      : language(id), cursor(marked.find("§")), text(marked.erase(cursor, sizeof "§" - 1), {}) {}

  [[nodiscard]] RegexFinder finder() const { return {text, language, host_of(language)}; }
  [[nodiscard]] std::optional<RegexInFile> regex() const { return finder().at(cursor); }

  std::string_view language;
  std::size_t cursor;
  protocol::Text text;
};

/// "pattern flags use", or "none".
std::string found(std::string_view language, const std::string& marked) {
  const auto regex = Page(language, marked).regex();
  if (!regex) return "none";
  if (!regex->obstacle.empty()) return "obstacle";
  const std::array uses = {"", " prefix", " whole"};
  return regex->pattern + (regex->flags.empty() ? "" : " /" + regex->flags) +
         uses.at(static_cast<std::size_t>(regex->use));
}

std::string rewritten(std::string_view language, const std::string& marked,
                      std::string_view pattern) {
  const Page page(language, marked);
  const auto regex = page.regex();
  return regex ? page.finder().with_pattern(*regex, pattern).value_or("refused") : "none";
}

TEST_CASE("a regex is read with its flags and its use") {
  const std::vector<std::array<const char*, 3>> cases = {
      {"javascript", R"(x = a / b; y = /a§\/b/gi.test(s))", R"(a\/b /gi)"},
      {"javascript", R"(new RegExp("§\\d+", "iu"))", R"(\d+ /iu)"},
      {"javascript", R"(new RegExp("§\d+"))", "d+"},
      {"javascript", "new RegExp(`§^${name}$`)", "obstacle"},
      {"python", R"(re.match(r"§ab", s, re.I | re.VERBOSE))", "ab /ix prefix"},
      {"python", "ID = re.compile('§\\d')\nif ID.fullmatch(s): pass", R"(\d whole)"},
      {"python", "re.compile(\n  r'a'  # one\n  r'§b',\n  flags=re.S)", "ab /s"},
      {"python", R"(re.compile("§^" + name))", "obstacle"},
      {"python", R"(re.compile(f"§a{{2}}"))", "a{2}"},
      {"python", R"(DATE = "§\d{4}-\d\d")", R"(\d{4}-\d\d)"},
      {"python", R"(# r"§\A[0-9]+\Z")", R"(\A[0-9]+\Z)"},
      {"java", R"(ok = s.matches("§\\d+" + "x");)", R"(\d+x whole)"},
      {"java", R"(P = Pattern.compile("§a", Pattern.CASE_INSENSITIVE); P.matcher(s).matches();)",
       "a /i whole"},
      {"csharp", R"(Regex.IsMatch(s, @"§a""b", RegexOptions.IgnoreCase))", R"(a"b /i)"},
      {"kotlin", R"(val r = "§a\$".toRegex())", "a$"},
      {"go", "var a = regexp.MustCompile(`§ab`)", "ab"},
      {"rust", R"(RegexBuilder::new(r#"§a"b"#).case_insensitive(true).build();)", R"(a"b /i)"},
      {"cpp", "std::regex id(R\"(§ab)\");\nstd::regex_match(s, id);", "ab whole"},
      {"c", R"(regcomp(&re, "§a+", REG_EXTENDED | REG_ICASE);)", "a+ /i"},
      {"ruby", "s =~ %r{§a/b}mx", "a/b /mx"},
      {"perl", "$s =~ s/§a+/b/gi;", "a+ /gi"},
      {"perl", "$s =~ /§^$name$/;", "obstacle"},
      {"php", R"(<?php preg_match('~§a\'\d~iu', $s);)", R"(a'\d /iu)"},
      {"elixir", "x = ~r/§a+/i", "a+ /i"},
      {"r", R"(grepl("§a\\.b", x, ignore.case = TRUE))", R"(a\.b /i)"},
      {"sh", R"(grep -Eix '§a'\''b' file)", "a'b /i whole"},
      {"sh", "sed -E 's/§a+/b/' file", "a+"},
      {"sh", R"(grep '§^a\+$' file)", "obstacle"},
      {"sh", R"([[ $x =~ §^a\ b\.$ ]])", R"(^a b\.$)"},
      {"make", "a:\n\tgrep -E '§a$$' b", "a$"},
      {"powershell", "$s -match '§it''s'", "it's /i"},
      {"lua", "vim.regex([[§\\v\\Ca]])", "\\v\\Ca"},
      {"vim", "if s =~# '§a'", "a"},
      {"sql", "select 1 where a ~* '§b'", "b /i"},
      {"html", R"(<input pattern="§a&amp;b">)", "a&b whole"},
      {"html", "<script>x = /§a/</script>", "a"},
      {"json", R"({"pattern": "§^\\u00e9\u00e9"})", R"(^\u00e9é)"},
      {"yaml", "match: §^a+$  # note", "^a+$"},
      {"nginx", R"(location ~* §\.(png|jpg)$ {})", R"(\.(png|jpg)$ /i)"},
      {"plaintext", "one\r\n  §^a b$\r\n", "^a b$"},
      {"plaintext", R"(/§\d+/i)", R"(\d+ /i)"},
      {"markdown", R"(Use `a` or `§\d+` for that.)", R"(\d+)"},
  };
  for (const auto& [language, marked, expected] : cases) {
    INFO(marked);
    CHECK(found(language, marked) == expected);
  }
}

TEST_CASE("ordinary text is no regex") {
  for (const char* text :
       {"hello (world)", R"(C:\\data\\windows\\system)", "src/**/*.js", "*.txt", "[INFO] ready",
        "it must match ^[a-z]+$", "^1.2.3", "US$", "%d items (%s)", "a[0]+b[1]", "/usr/bin/",
        "https://example.com/?q=a+b", R"(\\section{Intro} \\begin)", "java.util.*"}) {
    INFO(text);
    CHECK(found("python", std::string("x = \"§") + text + '"') == "none");
    CHECK(found("plaintext", std::string("§") + text) == "none");
    CHECK(found("javascript", std::string("// §") + text) == "none");
  }
  CHECK(found("python", R"(re.sub(r"a", "§b", s))") == "none");
  CHECK(found("python", R"(re.escape("§^a+$"))") == "none");
  CHECK(found("lua", R"(s:match("§^[a-z]+$"))") == "none");
  CHECK(found("sh", "grep -E 'a' '§file'") == "none");
  CHECK(found("javascript", "x = a /§ b / c") == "none");
}

TEST_CASE("every literal that Inferex writes is read back, as a value and in a comment") {
  for (const LiteralStyle style : all_literal_styles()) {
    if (style == LiteralStyle::html || style == LiteralStyle::bare) continue;
    const std::string_view language = name_of(style);
    std::string_view markers = syntax_of(language).notation->line_comments;
    const std::string marker(take_line(markers, ' '));
    for (const std::string pattern : {R"(^[a-z]+\.é$)", R"(^"[0-9]+" 'a'$)"}) {
      const std::string literal = host_literal({pattern}, host_of(language)).text;
      INFO(literal);
      const std::string expected = style == LiteralStyle::powershell ? "(?-i)" + pattern : pattern;
      CHECK(found(language, (style == LiteralStyle::yaml ? "x: §" : "x = §") + literal) ==
            expected);
      const std::string opening = marker + " §";
      if (!marker.empty()) CHECK(found(language, opening + literal) == expected);
    }
  }
}

TEST_CASE("a regex far into a file is found, with its place") {
  std::string lead;
  for (int i = 0; i < 2000; ++i) lead += "def f():\n    \"\"\"It's\n\n    one.\n    \"\"\"\n";
  const Page page("python", lead + R"(re.compile("é§\\d"))");
  const RegexInFile regex = page.regex().value_or(RegexInFile{});
  CHECK(page.text.slice(regex.whole) == R"("é\\d")");
  CHECK(page.text.slice(regex.span_of(1, 3)) == R"(\\d)");
  CHECK(page.finder().within({0, page.text.size()}).size() == 1);
}

TEST_CASE("a new pattern keeps the untouched text as typed") {
  CHECK(rewritten("python", R"(re.compile("§\x41\d-\\w"))", R"(A\d+-\w\.)") ==
        R"("\x41\d+-\\w\\.")");
  CHECK(rewritten("python", "re.compile(r'§a'  # one\n  r'b')", "a+b'") ==
        "r'a+'  # one\n  r'b\\''");
  CHECK(rewritten("javascript", "x = /§[a-z]/gi", "[a-z]/b") == R"(/[a-z]\/b/gi)");
  CHECK(rewritten("perl", "$s =~ m/§[a]/", "[a$@]$") == R"(m/[a\$\@]$/)");
  CHECK(rewritten("php", "<?php preg_match('#§a#i', $s);", "a#'") == R"('#a\#\'#i')");
  CHECK(rewritten("go", "regexp.MustCompile(`§[a]`)", "[a`]") == R"(`[a\x60]`)");
  CHECK(rewritten("sh", "grep -E '§[a]' f", "[a']") == R"('[a'\'']')");
  CHECK(rewritten("sh", "[[ $x =~ §^a$ ]]", "^a b$") == R"(^a\ b$)");
  CHECK(rewritten("plaintext", R"(§\d+)", "a") == "a");
  CHECK(rewritten("yaml", "a: §^a+$", "^a+: b$") == "refused");
  CHECK(rewritten("c", "/* §^a+$ */", "^a*/$") == "refused");
}

}  // namespace
}  // namespace inferex::server
