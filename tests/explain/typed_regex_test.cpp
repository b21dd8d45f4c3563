// tests/dialects/reading.py checks the reader and the runner against the real engines. So here the
// runner can judge what is built on them.
#include <random>

#include "engine/convert/convert.h"
#include "engine/explain/overview.h"
#include "engine/explain/trial.h"
#include "engine/text/utf8.h"
#include "tests/support/catch.h"

using namespace inferex;
using enum inferex::Dialect;

namespace {

Overview overview(const std::string& regex, Dialect dialect = javascript) {
  return overview_of(source::read(regex, dialect));
}

/// "kind", or "kind -> fixed regex", for each problem.
std::string problems(const std::string& regex, Dialect dialect = javascript) {
  std::string all;
  for (const RegexProblem& problem : overview(regex, dialect).problems)
    all += (all.empty() ? "" : "; ") + std::string(problem.kind) +
           (problem.fix ? " -> " + problem.fix->regex : "");
  return all;
}

std::string converted(const std::string& regex, Dialect from, Dialect to,
                      Fidelity fidelity = Fidelity::exact) {
  const Conversion result = convert(source::read(regex, from), {to, fidelity});
  return result.obstacles.empty() ? result.pattern.text : result.obstacles[0].message;
}

std::string random_regex(std::mt19937& random, int depth = 0) {
  const auto one_of = [&](std::initializer_list<const char*> choices) {
    return std::string(choices.begin()[random() % choices.size()]);
  };
  std::string text;
  for (auto count = random() % 3 + 1; count > 0; --count) {
    if (random() % 6 == 0) {
      text += one_of({"^", "$", "\\b", "\\B", "(?=a)", "(?<!b)", "(a|b)\\1"});
      continue;
    }
    text += depth < 2 && random() % 5 == 0
                ? one_of({"(", "(?:"}) + random_regex(random, depth + 1) + ")"
                : one_of({"a", "b", "A", "1", "é", "-", "<", "\\.", "\\]", " ", ".", "\\d", "\\w",
                          "\\s", "\\W", "[^a]", "[a\\]-]", "[\\w.]", "[^\\s\\d]"});
    text += one_of({"", "", "", "*", "+", "?", "{2}", "{1,2}?", "*?"});
  }
  return random() % 6 == 0 ? text + "|" + random_regex(random, depth + 1) : text;
}

}  // namespace

TEST_CASE("a malformed regex is refused with its place") {
  for (const auto& [regex, start] :
       std::vector<std::pair<std::string, std::uint32_t>>{{"é(b", 1},
                                                          {"ab)", 2},
                                                          {"a[bc", 1},
                                                          {"a|*", 2},
                                                          {"a**", 2},
                                                          {"x[z-a]", 2},
                                                          {"a{3,2}", 1},
                                                          {"ab\\", 2},
                                                          {"(a)\\2", 3},
                                                          {"(?P<1>a)", 0}}) {
    CAPTURE(regex);
    try {
      (void)source::read(regex, python);
      FAIL("it was read");
    } catch (const source::SyntaxError& error) {
      CHECK(error.span.start == start);
    }
  }
  CHECK_THROWS_AS(source::read(std::string(50'000, '('), pcre), LimitError);
  CHECK_THROWS_AS(source::read("a" + std::string(50'000, '*'), ruby), LimitError);
}

TEST_CASE("parts keep laziness, flags, groups and comments") {
  const std::string regex = "(?xi) (?P<key> \\w+? ) = # why\n (?!0) \\d{2,4} \\1";
  std::string all;
  for (const TypedPart& part : overview(regex, python).parts)
    all += regex.substr(part.span.start, part.span.size()) + " : " + part.meaning + "\n";
  CHECK(all == R"((?xi) : from here on, ignoring case and with spaces and # comments left out
(?P<key> \w+? ) : group 1 (key): one or more word characters, as few as possible
= : "="
# why : a comment
(?!0) : not followed by: "0"
\d{2,4} : 2 to 4 digits
\1 : the same text as group 1 (key)
)");
}

TEST_CASE("a class names all that was typed") {
  CHECK(overview("[а-я]+").parts.at(0).meaning == R"(one or more characters from "а" to "я")");
  CHECK(
      overview(R"([^\t\n\f <&#;\d])").parts.at(0).meaning ==
      R"(a character other than digits, tabs, line feeds, form feeds, spaces, "<", "&", "#" or ";")");
}

TEST_CASE("a regex is named for a format only if it is for that format") {
  for (const auto& [regex, name] : std::vector<std::pair<std::string, std::string>>{
           {R"(^\d{4}-\d\d-\d\d$)", "an ISO date"},
           {R"(^(?:\d{1,3}\.){3}\d{1,3}$)", "an IPv4 address"},
           {R"([\w.+-]+@[\w-]+\.[a-z]{2,})", "an email address"},
           {R"(^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$)", "a UUID"},
           {R"(^#[0-9a-fA-F]{6}$)", "a hex colour"},
           {R"(\S+)", ""},
           {R"(^[2-9]\d\d$)", ""},
           {R"(.+-.+)", ""},
           {R"(\w+ \w+)", ""}}) {
    CAPTURE(regex);
    CHECK(overview(regex).format == name);
  }
}

TEST_CASE("there are examples even where lookaround and references constrain them") {
  for (const char* regex :
       {R"(^(?=.*[A-Z])(?=.*\d)(?=.*[!@])\S{8,}$)", R"((?<=id=)\d+(?=;))", R"(<(\w+)>.*</\1>)",
        R"(^(?!.*foo)(?!bar)[a-z]{3}$)", R"(\((?:[^()]|(?R))*\))", R"(^(')?\w+(?(1)'|;)$)",
        R"(\B-\B)", R"(\p{Greek}+)"}) {
    CAPTURE(regex);
    CHECK_FALSE(overview(regex, pcre).examples.empty());
  }
}

TEST_CASE("real problems are found and fixed") {
  CHECK(problems("^[A-z]+$") == "range -> ^[A-Za-z]+$");
  CHECK(problems("[a-z0-9.-_]") == R"(range -> [a-z0-9.\-_])");
  CHECK(problems("^api.example.com/.") == R"(dot -> ^api\.example\.com/.)");
  CHECK(problems(R"(\w+.(?:png|jpg)$)") == R"(dot -> \w+\.(?:png|jpg)$)");
  CHECK(problems("[+-/*]") == R"(range -> [+\-/*])");
  CHECK(problems("^[1-12]$").starts_with("range -> ^(?:"));
  CHECK(problems(R"(\d{1, 3})") == R"(count -> \d{1,3})");
  CHECK(problems("/^a+$/g") == "quoting -> ^a+$");
  CHECK(problems(R"(\\d{3}\\.)") == R"(quoting -> \d{3}\.)");
  CHECK(problems("^yes|no$") == "anchor -> ^(?:yes|no)$");
  CHECK(problems(R"(\.[jpg|png])") == R"(bar -> \.(?:jpg|png))");
  CHECK(problems(R"(cost $\d+)") == R"(never -> cost \$\d+)");
  CHECK(problems("\bword") == R"(backspace -> \bword)");
  CHECK(problems("^(?:[a-z]+-?)+$") == "slow -> ^[a-z]+(?:-[a-z]+)*-?$");
  CHECK(problems("^(a|a)*$").starts_with("slow"));
  CHECK(problems("^(.*),(.*),(.*);$") == "slow");
  CHECK(problems(R"((?<n>a)\z)", python) == R"(dialect -> (?P<n>a)\z; dialect -> (?<n>a)\Z)");
  CHECK(problems(R"(\d+)", ere) == "dialect -> [0-9]+");
  CHECK(problems("[[:digit:]]") == R"(dialect -> [\d])");
  CHECK(problems("a(?=b)", re2) == "dialect");
}

TEST_CASE("sound regexes raise no alarm") {
  for (const char* regex :
       {R"(^\s+|\s+$)", R"(^"|"$)", "^a$|^b$", "[ -~]+", "[!-/:-@]", R"([\w.-]+)", "a.b", "[1-79]",
        R"(/api/\d+/)", R"(C:\\dir\\\w+)", "1..5", "[|,]", R"(^\w+(?:\.\w+)*$)", "(a+)+",
        R"("(?:[^"\\]|\\.)*")", "^(.*):(.*)$", R"(^(?:\d{1,3}\.){3}\d{1,3}$)"}) {
    CAPTURE(regex);
    CHECK(problems(regex).empty());
  }
  CHECK(problems("^(a+)+$", re2).empty());
  CHECK(problems("^(?:a++)+$", pcre).empty());
}

TEST_CASE("a trial gives groups in code points, and where a failure stops") {
  const source::Source source = source::read(R"(é(?<n>\d+)(x)?-(?:on|off))", javascript);
  Trial trial(source, source::Extent::search);
  const auto match = trial.run("😀é12-on").match.value_or(source::Match{});
  CHECK(match.span == source::Span{1, 7});
  CHECK(match.groups == std::vector<std::optional<source::Span>>{source::Span{2, 4}, std::nullopt});
  const Outcome failure = trial.run("é é12-up");
  CHECK(failure.taken == source::Span{2, 6});
  CHECK(failure.reason == R"(after "é12-", wants "on" or "off" but finds "up")");
}

TEST_CASE("a line that would take for ever gets an answer") {
  const std::string line = std::string(60, 'a') + "!";
  const source::Source regular = source::read("^(a+)+$", python);
  CHECK(Trial(regular, source::Extent::search).run(line).verdict == Outcome::Verdict::no_match);
  const source::Source quadratic = source::read("[a-z]+0", python);
  CHECK(Trial(quadratic, source::Extent::search).run(std::string(99'000, 'a') + "!0").verdict ==
        Outcome::Verdict::no_match);
  const source::Source irregular = source::read(R"(^(a+)+\1(?<=b)!)", python);
  CHECK(Trial(irregular, source::Extent::search).run(line).verdict == Outcome::Verdict::gave_up);
}

TEST_CASE("a conversion keeps the shape, or names what stands in its way") {
  CHECK(converted(R"(^(?<y>\d{4})-\k<y>$)", javascript, python) == R"(^(?P<y>[0-9]{4})-(?P=y)\Z)");
  CHECK(converted(R"(^\d+$)", python, javascript) == R"(^\p{Nd}+(?=\n?$))");
  CHECK(converted(R"(^\d+$)", python, javascript, Fidelity::plain) == R"(^\d+$)");
  CHECK(converted(R"((?:a|b)+?(?=<)\d)", pcre, vim) == R"(\v\C%(a|b){-1,}%(\<)@=\d)");
  CHECK(converted(R"((?i)(?:x)(a)b)", pcre, ere, Fidelity::plain) == "([Xx])([Aa])[Bb]");
  CHECK(converted(R"(\(a\|b\)\{2}+)", vim, pcre) == R"((a|b){2}\+)");
  CHECK(converted(R"(\d++x)", pcre, javascript) == R"(\d+(?!\d)x)");
  CHECK(converted("a(?<=b)", pcre, re2) == R"x("(?<=b)": RE2 has no lookbehind)x");
  CHECK(converted("(?<=a+)b", javascript, python) ==
        R"x("(?<=a+)": Python needs a lookbehind of one fixed length)x");
  CHECK(converted("a{1001}", pcre, re2) == R"("a{1001}": RE2 has no counts above 1,000)");
}

TEST_CASE("an exact conversion finds the same matches") {
  std::mt19937 random(1);
  std::size_t done = 0;
  constexpr std::size_t rounds = 600;
  for (std::size_t round = 0; round < rounds; ++round) {
    const Dialect from = std::array{javascript, python, pcre, java, dotnet, ruby}[round % 6];
    const Dialect to = all_dialects()[random() % all_dialects().size()];
    const source::Source source =
        source::read(random_regex(random), from, {.ignore_case = round % 5 == 0});
    const Conversion result = convert(source, {to});
    if (!result.obstacles.empty() || source.refusal() != nullptr) continue;
    ++done;
    const source::Source target =
        source::read(result.pattern.text, to, {.unicode = result.pattern.needs_unicode_flag});
    source::Runner before(source);
    source::Runner after(target);
    for (const std::string line :
         {"a", "aa b", "Ab1", "é-É", "٣1", "a]<.", "b\u00A0a", "ab\n", "a\rb", "a\nb", "_²"}) {
      if (to == ere && line.find('\n') != std::string::npos) continue;
      // The one difference that the manual names. Only Ruby's `^` is multiline here.
      if (from == ruby && line.ends_with('\n') && source.text.find('^') != std::u32string::npos)
        continue;
      CAPTURE(encode_utf8(source.text), name_of(from), result.pattern.text, name_of(to), line);
      const auto one = before.match(line);
      const auto other = after.match(line);
      REQUIRE(one.has_value() == other.has_value());
      if (one && other && result.pattern.notes.empty())
        REQUIRE((one->span == other->span && one->groups == other->groups));
    }
  }
  CHECK(done > rounds / 2);
}

TEST_CASE("lines that are each a little slow share one budget") {
  const source::Source source = source::read(std::string_view(R"(^(a+)+\1$)"), python);
  Trial trial(source, source::Extent::search);
  const std::string slow = std::string(16, 'a') + '!';
  CHECK(trial.run(slow, false).reason.empty());
  for (int i = 0; i < 1000; ++i) static_cast<void>(trial.run(slow, false));
  const Outcome late = trial.run(slow, false);
  CHECK(late.verdict == Outcome::Verdict::no_match);
  CHECK_FALSE(late.reason.empty());
  CHECK(trial.run("aa").match.has_value());
}
