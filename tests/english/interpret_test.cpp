#include "engine/english/interpret.h"

#include <algorithm>
#include <random>

#include "engine/automata/matcher.h"
#include "engine/english/ccg/pieces.h"
#include "engine/english/meaning/denote.h"
#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/notation.h"
#include "engine/english/model.h"
#include "engine/infer/infer.h"
#include "engine/text/errors.h"
#include "tests/support/catch.h"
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

TEST_CASE("notes name the words that were ignored, respelled or taken literally") {
  const Result ignoring = describe("3 Cyrillic letters and then 2 digits");
  CHECK(notes_of(ignoring) == "Ignored in the description: \"Cyrillic\".");

  const Result respelling = describe("4 digits then 2 lettres");
  CHECK(first_of(respelling) == R"(^\d{4}[A-Za-z]{2}$)");
  CHECK(notes_of(respelling) == "Read \"lettres\" as \"letters\".");

  CHECK(notes_of(describe("starts with draft")) == "Taken as literal text: \"draft\".");
  CHECK(notes_of(describe("I need a regex that matches 5 digits, please")).empty());
}

TEST_CASE("a format keeps its place when something is added to it") {
  CHECK(first_of(describe("a zip code with a dash")) == R"(^\d{5}-\d{4}$)");
  CHECK(first_of(describe("a phone number with an optional +1")) ==
        R"(^(?:\+1[ -]?)?\d{3}-\d{3}-\d{4}$)");
  CHECK(first_of(describe("a zip code, optionally followed by a dash and 4 digits")) ==
        R"(^\d{5}(?:-\d{4})?$)");
  CHECK(first_of(describe("a year with 2 digits")) == R"(^\d{2}$)");

  Matcher uuid(interpret({"a uuid with optional braces"}).readings.at(0).regex);
  const std::string bare = "123e4567-e89b-12d3-a456-426614174000";
  CHECK(uuid.matches(bare));
  CHECK(uuid.matches('{' + bare + '}'));
  CHECK_FALSE(uuid.matches('{' + bare));
}

TEST_CASE("a format is never dropped, nor added to by a guess, without a note") {
  for (const char* format :
       {"a date", "a uuid", "an email address", "a zip code", "a mac address"}) {
    for (const char* extra : {"a tilde", "optional brackets", "an optional letter", "stars"}) {
      const std::string description = std::string(format) + " with " + extra;
      INFO(description);
      CHECK_FALSE(describe(description).notes.empty());
    }
  }
}

TEST_CASE("an example says which variant of a format is meant") {
  const Result other = describe("a date like 12/31/2024");
  CHECK(first_of(other) == R"(^\d{2}/\d{2}/\d{4}$)");
  CHECK(notes_of(other).starts_with("The description disagrees with the sample \"12/31/2024\""));

  const Result same = describe("a date (e.g. 2024-12-31)");
  CHECK(first_of(same) == first_of(describe("a date")));
  CHECK(same.notes.empty());

  CHECK(first_of(describe("a zip code such as 12345 or 12345-6789")) == R"(^\d{5}(?:-\d{4})?$)");
}

TEST_CASE("a request for a piece of a line gives no regex") {
  CHECK(first_of(describe("everything after the last slash")) == "no regex");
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
  CHECK(first_of(longer) == R"(^[A-Z]{2}-\d{3,4}$)");
  CHECK(notes_of(longer) ==
        "The description disagrees with the sample \"CD-4567\" at character 7 (\"7\"); the regex "
        "follows the samples.");

  const Result negative = describe("2 to 4 digits", {"12", "345"}, {"6789"});
  CHECK(first_of(negative) == R"(^\d{2,3}$)");
  CHECK(notes_of(negative).starts_with("The description allows \"6789\""));
}

TEST_CASE("the samples fill in what a description leaves out") {
  const Result result =
      describe("'ERR', a space, the launch stamp, a space, then letters in square brackets",
               {"ERR 2031-04-05 [db]", "ERR 2032-11-23 [web]"});
  CHECK(first_of(result).starts_with(R"(^ERR \d{4}-)"));
  CHECK(first_of(result).ends_with(R"( \[[A-Za-z]+\]$)"));
}

TEST_CASE("samples under a comment that is no description speak for themselves") {
  const Texts samples{"AB-12", "CD-34"};
  const Result result = describe("TODO: tidy these", samples);
  CHECK(first_of(result) == first_of(describe("", samples)));
  CHECK(notes_of(result).ends_with("so the regex comes from the samples alone."));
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
  for (const Entry& entry : shipped_model().lexicon.entries()) {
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
