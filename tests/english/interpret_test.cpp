#include "engine/english/interpret.h"

#include <algorithm>
#include <random>

#include "engine/automata/matcher.h"
#include "engine/english/ccg/chart.h"
#include "engine/english/ccg/symbol.h"
#include "engine/english/meaning/denote.h"
#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/term.h"
#include "engine/infer/infer.h"
#include "engine/regex/numbers.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "tests/support/catch.h"
#include "tools/train_english/judge.h"
#include "tools/train_english/suite.h"

namespace inferex::english {
namespace {

using Texts = std::vector<std::string_view>;

Result describe(std::string_view description, const Texts& examples = {},
                const Texts& negatives = {}) {
  return infer({.examples = examples, .negatives = negatives, .description = description});
}

std::string first_of(const Result& result) {
  return result.candidates.empty() ? "no regex" : result.candidates.front().pattern.text;
}

std::string notes_of(const Result& result) {
  std::string all;
  for (const std::string& note : result.notes) all += all.empty() ? note : ' ' + note;
  return all;
}

// The text of a table cell that is one code span.
std::string code_in(std::string_view cell) {
  std::string code;
  for (const std::string_view piece : pieces(cell.substr(1, cell.rfind('`') - 1), "\\|")) {
    code += (code.empty() ? "" : "|") + std::string(piece);
  }
  return code;
}

TEST_CASE("every example of the phrase guide gives the regex beside it") {
  const std::string manual = read_file(PROJECT_FOLDER "/docs/english.md");
  std::size_t examples = 0;
  for (const std::string_view line :
       pieces(std::string_view(manual).substr(manual.find("## Phrase guide")), "\n")) {
    if (!line.starts_with("| `")) continue;
    const Texts cells = pieces(line.substr(2), " | ");
    const std::string description = code_in(cells.at(0));
    INFO(description);
    const Result result = describe(description);
    CHECK(first_of(result) == code_in(cells.at(1)));
    CHECK(notes_of(result).find("Ignored") == std::string::npos);
    ++examples;
  }
  CHECK(examples > 50);
}

TEST_CASE("an ordinary comment gives no regex, and a note says so") {
  for (const char* comment : {"TODO: fix this later", "rebuilds the search index every night",
                              "a palindrome", "count the number of retries left", "?!", "the"}) {
    INFO(comment);
    const Result result = describe(comment);
    CHECK(first_of(result) == "no regex");
    CHECK(notes_of(result).starts_with("The description was not understood"));
  }
}

TEST_CASE("a description that contradicts itself gives no regex") {
  CHECK(first_of(describe("digits only. It must start with a letter.")) == "no regex");
  CHECK(first_of(describe("between 9 and 2 digits")) == "no regex");
}

TEST_CASE("a word that is not understood is named, with a wording that works") {
  const Result result = describe("3 Klingon letters and then 2 digits");
  CHECK(first_of(result) == "no regex");
  CHECK(notes_of(result).starts_with("The description was not understood at \"Klingon\"."));
  CHECK_THAT(notes_of(result), contains_text("\"3 letters and then 2 digits\""));
  CHECK_THAT(notes_of(describe("a Martian postcode")), contains_text("\"a UK postcode\""));
  for (const char* beyond :
       {"replace DD-MM-YYYY with YYYY-MM-DD", "a date in the future", "5 unique digits",
        "sprocket label with optional v prefix", "a frobnicator, a space, then digits"}) {
    INFO(beyond);
    CHECK(first_of(describe(beyond)) == "no regex");
  }
}

TEST_CASE("what needs a back-reference or arithmetic is refused, with the reason") {
  const Result doubled = describe("a word repeated twice in a row");
  CHECK(first_of(doubled) == "no regex");
  CHECK_THAT(notes_of(doubled), contains_text(R"(back-reference, as in \b(\w+)\s+\1\b)"));
  CHECK(first_of(describe("no repeated characters")) == "no regex");
  CHECK_THAT(notes_of(describe("a prime number")), contains_text("arithmetic"));
}

TEST_CASE("a format in the plural, or after \"find\", is searched for") {
  for (const char* search : {"hex colors", "find a 4 digit number", "phone numbers in text"}) {
    const Result result = describe(search);
    CAPTURE(search, first_of(result));
    CHECK(result.candidates.at(0).hypothesis.is_search);
    CHECK(result.candidates.at(0).hypothesis.probability > 0.5);
  }
  for (const char* line : {"a hex color", "only hex colors", "find strings that end in 5"})
    CHECK(first_of(describe(line)).starts_with('^'));
  CHECK(first_of(describe("hex colors", {"#a1b2c3", "#fff"})).starts_with('^'));
}

TEST_CASE("notes name the words that were respelled, or taken as a name or literally") {
  const Result respelling = describe("4 digits then 2 lettres");
  CHECK(first_of(respelling) == R"(^\d{4}[A-Za-z]{2}$)");
  CHECK(notes_of(respelling) == "Read \"lettres\" as \"letters\".");
  CHECK(first_of(describe("mac adress")) == first_of(describe("mac address")));

  CHECK(notes_of(describe("starts with draft")) == "Taken as literal text: \"draft\".");
  CHECK(notes_of(describe("locker: 4 digits")) == "Taken as a name, with no effect: \"locker\".");
  CHECK(notes_of(describe("I need a regex that matches 5 digits, please")).empty());
}

TEST_CASE("everyday descriptions accept and reject what they should") {
  struct Row {
    std::string_view description;
    Texts accepted, rejected;
  };
  const std::vector<Row> rows{
      {"a time, a space, then any text", {"09:30 stand-up"}, {" stand-up", "25:00 a"}},
      {"an email address, a comma, then digits", {"a@b.org,7"}, {",7", "a@b.org"}},
      {"hex colour, 6 or 8 digits", {"#1A2b3c", "#1a2b3cff"}, {"#abc", "123456"}},
      {"a ZIP code with an optional extension", {"90210", "90210-1234"}, {"902101234"}},
      {"a date in American format", {"12/31/2030"}, {"2030-12-31", "31/12/2030"}},
      {"DD.MM.YYYY with a valid day and month", {"31.01.1999"}, {"32.01.1999", "01.13.1999"}},
      {"a kebab-case name", {"max-retry-count"}, {"maxRetry", "max_retry", "a--b"}},
      {"two special characters", {"?/", "(~"}, {"a!", "!"}},
      {"an integer with thousands separators", {"999", "12,345"}, {"1,00", "1234,567"}},
      {"locker number (6 digits)", {"000123"}, {"12345"}},
      {"an issue key like OPS-42", {"QA-7", "INFRA-12345"}, {"ops-7", "OPS-"}},
      {"status 2xx or 3xx", {"204", "301"}, {"404", "2xx"}},
      {"login 4-12 chars, letters numbers underscore, must start with a letter",
       {"ada_99"},
       {"9ada", "ada", "a-b-c"}},
      {"contains 'x', then 'y', then 'z'", {"xyz", "-x-y-z-"}, {"zyx"}},
      {"contains at least 12 words", {"a b c d e f g h i j k l"}, {"a b c d e f g h i j k"}},
      {"Cyrillic characters", {"привет"}, {"Cyrillic"}},
      {"exactly one colon", {"a:b", ":"}, {"ab", "a:b:c"}},
      {"a list of times separated by commas", {"09:30,17:00"}, {"09:30,", "9,17"}},
      {"a number from -40 to 125 with up to 2 decimals",
       {"-40.00", "124.99", "125"},
       {"-40.01", "125.5", "1.234"}},
      {"a digit repeated 3 times", {"123"}, {"1234"}},
      {"ab repeated 2 to 5 times", {"abab"}, {"ab", "abb"}},
      {"comma separated tags", {"red,dark-blue"}, {"red,,blue", "red,"}},
      {"can't start or end with a hyphen, letters digits and hyphens", {"a-1"}, {"-a", "a-", "a_"}},
      {"url with optional port", {"http://a.org:80/x", "https://a.org"}, {"http://a.org:80:80"}},
      {"us phone with optional area code", {"555-0100", "212-555-0100"}, {"55-0100"}},
      {"starts with http and ends with .pdf", {"https://a.org/b.pdf"}, {"a.pdf", "http://pdf"}},
      {"base64 with padding", {"YQ==", "YWJj"}, {"YQ", "YWJj="}},
      {"amount with euro sign", {"€12.50"}, {"12.50", "$12.50"}},
      {"0 to 1 with up to two decimals", {"0.25", "1.00"}, {"1.01", "0.125"}},
      {"any lowercase letter except x", {"a"}, {"x", "A"}},
      {"digits, a comma, optional space, digits", {"1, 2", "1,2"}, {"1,2,3", ",,"}},
      {"like ABC-123", {"XYZ-987"}, {"AB-123", "ABC-1234"}},
      {"status code 200, 201 or 204", {"201"}, {"202", "2000"}},
      {"a hex color with optional alpha", {"#1a2b3c", "#1a2b3c80"}, {"#1a2b3"}},
      {"hex color, lowercase only", {"#1a2b3c"}, {"#1A2B3C"}},
      {"a phone number without country code", {"212-555-0100"}, {"+1 212 555 0100"}},
      {"an SSN with spaces instead of dashes", {"123 45 6789"}, {"123-45-6789"}},
      {"first name 2-30 letters, may include hyphen or apostrophe", {"O'Neil"}, {"A", "Al3"}},
      {"password must have one of !@#$%", {"ab!c"}, {"abc"}},
      {"contains foo, bar and baz", {"baz foo bar"}, {"foo bar"}},
      {"hex string of 4 chars w/ optional 0x", {"0xbeef", "beef"}, {"0xbe"}},
      {"2 big letter and 4 number", {"AB1234"}, {"ab1234", "AB12345"}},
      {"timestamp like 2024-01-31 10:00:00", {"1999-12-01 23:59:59"}, {"1999-12-01"}},
      {"name with hyphens and apostrophes allowed", {"Ann", "O'Neil-Li"}, {"1-2"}},
      {"version number, patch optional", {"1.2", "1.2.3"}, {"1.2.3.4"}},
      {"file size kb mb or gb", {"12KB", "1.5mb"}, {"1TB", "mb"}},
      {"a uuid with optional braces",
       {"{123e4567-e89b-12d3-a456-426614174000}", "123e4567-e89b-12d3-a456-426614174000"},
       {"{123e4567-e89b-12d3-a456-426614174000"}},
  };
  for (const auto& [description, accepted, rejected] : rows) {
    const Result result = describe(description);
    CAPTURE(description, first_of(result));
    Matcher matcher(result.candidates.empty() ? Regex::nothing()
                                              : result.candidates[0].hypothesis.regex);
    const auto matches = [&](std::string_view line) { return matcher.matches(line); };
    CHECK(std::ranges::all_of(accepted, matches));
    CHECK(std::ranges::none_of(rejected, matches));
  }
}

TEST_CASE("most of the model-labelled notes are solved") {
  const Suite suite = read_suite(PROJECT_FOLDER "/tools/train_english/data/calibration.jsonl");
  Judge judge;
  const auto solved = std::ranges::count_if(suite, [&](const Task& task) {
    const Answer answer = interpret(query_of(task));
    return judge.solves(answer.readings.empty() ? Regex::nothing() : answer.readings[0].regex,
                        task);
  });
  CHECK(100 * solved >= 90 * std::ssize(suite));
}

TEST_CASE("a note keeps its rules under samples that do not show them") {
  const Result result = describe(
      "login: 4-12 chars, letters digits underscore, can't start with a digit", {"adam", "beth"});
  CHECK(first_of(result) == R"(^[A-Za-z_]\w{3,11}$)");
}

TEST_CASE("every format of the catalogue is known by its name") {
  std::vector<std::string_view> unknown;
  for (const formats::Format& format : formats::catalogue()) {
    if (format.use() == formats::Use::part) continue;
    const Answer answer = interpret({format.name()});
    const Guess first = answer.readings.empty() ? Guess{Regex::nothing()} : answer.readings[0];
    const auto takes = [&](std::string_view example) {
      return Matcher(first.regex).matches(example);
    };
    if (first.format != &format && std::ranges::none_of(format.examples(), takes) &&
        !format.id().starts_with("any-"))
      unknown.push_back(format.name());
  }
  CAPTURE(unknown);
  CHECK(unknown.empty());
}

TEST_CASE("a format is never dropped, nor added to by a guess") {
  for (const char* format :
       {"a date", "a uuid", "an email address", "a zip code", "a mac address"}) {
    for (const char* extra : {"a tilde", "optional brackets", "an optional letter", "stars"}) {
      const std::string description = std::string(format) + " with " + extra;
      const Result result = describe(description);
      CAPTURE(description, first_of(result));
      CHECK(result.candidates.empty());
    }
  }
}

TEST_CASE("an example says which variant of a format is meant") {
  Matcher date(describe("a date like 12/31/2024").candidates.at(0).hypothesis.regex);
  CHECK(date.matches("04/01/1999"));
  CHECK_FALSE(date.matches("1999-04-01"));
  CHECK(first_of(describe("a zip code such as 12345 or 12345-6789")) == R"(^\d{5}(?:-\d{4})?$)");
}

TEST_CASE("a negative leaves a description its meaning") {
  CHECK(first_of(describe("5 digits", {}, {"00000"})) == R"(^(?!00000$)\d{5}$)");
  CHECK(first_of(describe("5 digits", {}, {"abc"})) == R"(^\d{5}$)");
  Matcher uuid(describe("a UUID", {}, {"00000000-0000-0000-0000-000000000000"})
                   .candidates.at(0)
                   .hypothesis.regex);
  CHECK(uuid.matches("00000000-0000-0000-0000-000000000001"));
}

TEST_CASE("the samples may be the lines that a search is run on") {
  CHECK(first_of(describe("the value after user=", {"id=1 user=ann ok", "user=bob"})) ==
        R"(user=(\S+))");
}

TEST_CASE("the clues in a long question refine what the samples suggest") {
  const Result result = describe(
      "Sorry, another beginner question. Our depot prints bay codes, and I keep getting them "
      "wrong. "
      "There are 2 to 4 capital letters, and the counter behind the dash has up to 5 digits. "
      "Thanks!",
      {"AB-12", "KLM-304"});
  Matcher matcher(result.candidates.at(0).hypothesis.regex);
  CAPTURE(first_of(result));
  CHECK(matcher.matches("WXYZ-98765"));
  CHECK_FALSE(matcher.matches("VWXYZ-1"));
}

TEST_CASE("the way a description is typed changes nothing") {
  const std::string plain = first_of(describe("\"ab\" then 2-4 digits"));
  CHECK(plain == R"(^ab\d{2,4}$)");
  for (const char* typed : {"“ab” then 2–4 digits", "'ab'\r\nthen  two to four digits.",
                            "\xEF\xBB\xBF`ab` THEN 2-4 DIGITS"}) {
    CHECK(first_of(describe(typed)) == plain);
  }
}

TEST_CASE("samples choose between readings") {
  CHECK(first_of(describe("3 numbers separated by dashes", {"10-200-3"})) == R"(^\d+(?:-\d+){2}$)");
  const Result result = describe("a letter then up to 3 digits", {"a", "b12"});
  CHECK(first_of(result) == R"(^[A-Za-z]\d{0,3}$)");
}

TEST_CASE("samples that agree with a description do not narrow it") {
  const Result result = describe("3 letters then digits", {"ABC1", "XYZ2"});
  CHECK(first_of(result) == R"(^[A-Za-z]{3}\d+$)");
  CHECK(result.notes.empty());
}

TEST_CASE("a disagreement is repaired, and a note says where it is") {
  const Result longer = describe("2 capital letters, a dash, 3 digits", {"AB-123", "CD-4567"});
  CHECK(first_of(longer).starts_with(R"(^[A-Z]{2}-\d{3,)"));
  CHECK(notes_of(longer) ==
        "The description disagrees with the sample \"CD-4567\" at character 7 (\"7\"); the regex "
        "follows the samples.");
}

TEST_CASE("an answer that agrees with the regex leaves it, and one that does not mends it") {
  const auto ask = [](const Texts& examples, const Texts& negatives) {
    return describe("Checks the US phone numbers that our shop is given.", examples, negatives);
  };
  Texts examples{"212-555-0100", "415-555-0199", "303-555-0142"}, negatives{"555", "call me"};
  const std::string first = first_of(ask(examples, negatives));
  examples.emplace_back("212-555-7294");
  negatives.emplace_back("212-555-01000");
  CHECK(first_of(ask(examples, negatives)) == first);

  examples.emplace_back("212/555-0100");
  Matcher mended(ask(examples, negatives).candidates.at(0).hypothesis.regex);
  CHECK(mended.matches("808/555-0111"));
  CHECK_FALSE(mended.matches("808/555-011"));
}

TEST_CASE("the samples fill in what a description leaves out") {
  const Result result =
      describe("'ERR', a space, the launch stamp, a space, then letters in square brackets",
               {"ERR 2031-04-05 [db]", "ERR 2032-11-23 [web]"});
  CHECK(Matcher(result.candidates.at(0).hypothesis.regex).matches("ERR 2040-01-31 [cache]"));
}

TEST_CASE("samples under a comment that is no description speak for themselves") {
  const Texts samples{"AB-12", "CD-34"};
  const Result result = describe("TODO: tidy these", samples);
  CHECK(first_of(result) == first_of(describe("", samples)));
  CHECK(notes_of(result).ends_with("so the regex rests on the samples."));
}

TEST_CASE("a description of too many words is refused") {
  std::string words;
  for (int i = 0; i < 601; ++i) words += "a ";
  CHECK_THROWS_AS(describe(words), LimitError);
}

TEST_CASE("a cancelled request stops") {
  const std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(interpret({.description = "three digits", .stop = source.get_token()}),
                  Cancelled);
}

TEST_CASE("whatever the words, every reading matches the examples and no negative") {
  const Texts words = pieces(
      "3 two letters digits dash not or then optional 'x' contains starts with separated by , . "
      "first words at least only 999 times between ( ) up to characters é",
      " ");

  std::mt19937 random(5);
  std::size_t readings = 0;
  for (int round = 0; round < 60; ++round) {
    std::string description;
    for (auto count = 1 + random() % 12; count > 0; --count) {
      description += std::string(words[random() % words.size()]) + ' ';
    }
    INFO(description);
    for (const Candidate& reading : describe(description, {"ab-12", "x-7"}, {"ab"}).candidates) {
      Matcher matcher(reading.hypothesis.regex);
      CHECK((matcher.matches(U"ab-12") && matcher.matches(U"x-7") && !matcher.matches(U"ab")));
      ++readings;
    }
  }
  CHECK(readings >= 60);
}

TEST_CASE("every entry of the lexicon is short, and has no hole without an argument") {
  Terms terms;
  Denoter denoter(terms);
  const Lexicon lexicon = shipped_model().lexicon.expanded(nullptr);
  for (const Entry& entry : lexicon.entries()) {
    const Meaning& meaning = *entry.meaning;
    if (meaning.category == skipped_word) continue;
    const TermId term = read_term(meaning.term, terms);
    const bool is_short = std::count(entry.phrase.text.begin(), entry.phrase.text.end(), ' ') < 10;
    const bool has_holes = terms[term].holes >> meaning.category.arity() == 0;
    const bool has_regex =
        terms[term].op != Op::pattern || denoter.regex_of(term).kind() != Regex::Kind::nothing;
    if (!is_short || !has_holes || !has_regex)
      FAIL_CHECK(entry.phrase.text << " => " << meaning.whole.text);
  }
}

TEST_CASE("a range of numbers has exactly those numbers") {
  for (const auto& [low, high] : {std::pair(0, 255), {1, 12}, {7, 1003}, {19, 20}, {250, 899}}) {
    Matcher matcher(numbers_between(std::to_string(low), std::to_string(high)));
    std::vector<int> wrong;
    for (int n = 0; n < 1200; ++n) {
      if (matcher.matches(std::to_string(n)) != (low <= n && n <= high)) wrong.push_back(n);
    }
    CHECK(wrong.empty());
    CHECK_FALSE(matcher.matches('0' + std::to_string(low)));
  }
}

TEST_CASE("a range of decimals has exactly those numbers") {
  for (const auto& [low, high] : {std::pair(0, 100), {-90, 90}, {-40, 125}, {1, 2}}) {
    Matcher matcher(
        decimals_between(std::to_string(low), std::to_string(high), parse_regex(R"(\.\d)")));
    std::vector<int> wrong;
    for (int tenths = -1500; tenths < 1500; ++tenths) {
      const std::string text = (tenths < 0 ? "-" : "") + std::to_string(std::abs(tenths) / 10) +
                               '.' + std::to_string(std::abs(tenths) % 10);
      if (matcher.matches(text) != (10 * low <= tenths && tenths <= 10 * high))
        wrong.push_back(tenths);
    }
    CHECK(wrong.empty());
  }
}

TEST_CASE("a range with no upper bound has every number from the lower one") {
  for (const int low : {0, 1, 9, 10, 99, 101, 250}) {
    Matcher matcher(numbers_from(std::to_string(low)));
    std::vector<int> wrong;
    for (int n = 0; n < 1200; ++n) {
      if (matcher.matches(std::to_string(n)) != (low <= n)) wrong.push_back(n);
    }
    CHECK(wrong.empty());
  }
}

}  // namespace
}  // namespace inferex::english
