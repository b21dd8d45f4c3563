// That a literal reads back as its pattern is checked by run.py, in the real interpreters. These
// tests are about which literal is chosen.
#include "server/host/literal.h"

#include "tests/support/catch.h"

namespace inferex::server {
namespace {

std::string literal(const Pattern& pattern, std::string_view language) {
  return host_literal(pattern, host_of(language)).text;
}

TEST_CASE("each editor's name for a language gives the same host") {
  CHECK(host_of("shellscript") == Host{Dialect::ere, LiteralStyle::shell});
  CHECK(host_of("sh") == host_of("shellscript"));
  CHECK(host_of("bash") == host_of("shellscript"));
  CHECK(host_of("cs") == Host{Dialect::dotnet, LiteralStyle::csharp});
  CHECK(host_of("c-sharp") == host_of("csharp"));
  CHECK(host_of("tsx") == host_of("typescriptreact"));
  CHECK(host_of("Shell Script") == host_of("shellscript"));
  CHECK(host_of("c++") == host_of("cpp"));
  CHECK(host_of("c++-ts") == host_of("cpp"));
  CHECK(host_of("js") == host_of("javascript"));
  CHECK(host_of("cperl") == host_of("perl"));
  CHECK(host_of("js-json") == host_of("json"));
  CHECK(host_of("conf-toml") == host_of("toml"));
  CHECK(host_of("yaml.ansible").style == LiteralStyle::yaml);
}

TEST_CASE("plain text and unknown languages get the bare pattern") {
  for (const char* language : {"", "plaintext", "text", "log", "markdown", "Plain Text"}) {
    CHECK(host_literal({"a"}, host_of(language)).notes.empty());
    CHECK(literal({"a"}, language) == "a");
  }
  CHECK(literal({"a"}, "cobol") == "a");
  CHECK_THAT(host_literal({"a"}, host_of("cobol")).notes.at(0), contains_text("are unknown"));
  CHECK(literal({R"(^"a/b"$)"}, "log") == R"(^"a/b"$)");
}

TEST_CASE("the name of each style is also a language") {
  for (const LiteralStyle style : all_literal_styles()) {
    CHECK(literal_style_named(name_of(style)) == style);
    CHECK(host_of(name_of(style)).style == style);
  }
  CHECK_FALSE(literal_style_named("cobol"));
}

TEST_CASE("the plainest literal that holds the pattern is chosen") {
  CHECK(literal({"a/[/]"}, "javascript") == R"(/a\/[/]/)");
  CHECK(literal({R"(\.)"}, "python") == R"(r"\.")");
  CHECK(literal({R"(")"}, "python") == R"(r'"')");
  CHECK(literal({R"(\.)"}, "go") == R"(`\.`)");
  CHECK(literal({R"(")"}, "rust") == R"(r#"""#)");
  CHECK(literal({R"(\d)"}, "swift") == R"(#"\d"#)");
  CHECK(literal({R"(a"#\\##)"}, "swift") == R"(###"a"#\\##"###)");
  CHECK(literal({"a/[]/][[:alpha:]/]"}, "sh") == "'a[/][]/][[:alpha:]/]'");
  CHECK(literal({"[a-z]"}, "lua") == "[=[[a-z]]=]");
  CHECK(literal({R"(\d.+)"}, "php") == R"('/\d.+/')");
  CHECK(literal({.text = "é+", .needs_decoded_text = true}, "php") == "'/é+/u'");
  CHECK(literal({.text = R"(é+\d)", .needs_decoded_text = true}, "php") == R"('/(*UTF)é+\d/')");
}

TEST_CASE("another dialect never goes in the host's own regex literal") {
  const Pattern pattern{R"(\A#@\z)"};
  CHECK(host_literal(pattern, {Dialect::rust, LiteralStyle::javascript}).text == R"("\\A#@\\z")");
  CHECK(host_literal(pattern, {Dialect::rust, LiteralStyle::ruby}).text == R"("\\A\#@\\z")");
  CHECK(host_literal(pattern, {Dialect::rust, LiteralStyle::perl}).text == R"("\\A#\@\\z")");
}

TEST_CASE("a flag that the literal cannot carry gets a note") {
  const Pattern pattern{.text = R"(\p{L})", .needs_unicode_flag = true, .needs_decoded_text = true};
  CHECK(literal(pattern, "javascript") == R"(/\p{L}/u)");
  CHECK(host_literal(pattern, host_of("javascript")).notes.empty());
  for (const char* language : {"plaintext", "json", "cpp"}) {
    CHECK(host_literal(pattern, host_of(language)).notes.size() == 1);
  }
}

}  // namespace
}  // namespace inferex::server
