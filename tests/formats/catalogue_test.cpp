#include "engine/formats/catalogue.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>
#include <string>

#include "engine/automata/backtracking.h"
#include "engine/automata/matcher.h"
#include "engine/regex/parse.h"
#include "engine/template/captures.h"
#include "engine/text/utf8.h"
#include "tests/support/catch.h"

using namespace inferex;
using namespace inferex::formats;

namespace {

using Texts = std::vector<std::u32string_view>;

constexpr std::size_t many = 30;

const Format& row(std::string_view id) {
  const Format* const format = find(id);
  REQUIRE(format != nullptr);
  return *format;
}

bool matches(const Spelling& spelling, std::u32string_view text) {
  return Matcher(spelling.regex).matches(text);
}

}  // namespace

TEST_CASE("Each example fits its sign, and each of its spellings matches it") {
  for (const Format& format : catalogue()) {
    CAPTURE(format.id());
    if (format.use() != Use::part) CHECK(format.examples().size() >= 2);
    for (const std::string_view example : format.examples()) {
      CAPTURE(example);
      const std::u32string value = decode_utf8(example);
      CHECK(surprise(format, value).has_value());
      CHECK(longest_sign(format, value) == value.size());
      const auto starters = starting(Texts{value, value + U" (and more)"}, true);
      CHECK((std::ranges::count(starters, &format) == 1) ==
            (format.use() == Use::anywhere || format.use() == Use::alone));
      const auto found = spellings(format, Texts{value}, {}, many);
      CHECK(!found.empty());
      CHECK(std::ranges::all_of(found, [&](const auto& each) { return matches(each, value); }));
    }
  }
}

TEST_CASE("Patterns of fields and parts are safe, and take the examples apart") {
  for (const Format& format : catalogue()) {
    auto patterns = format.fields();
    std::ranges::copy(format.parts(), std::back_inserter(patterns));
    std::set<std::string_view> taken;
    for (const std::string_view pattern : patterns) {
      CAPTURE(format.id(), pattern);
      const Regex regex = parse_regex(pattern);
      CHECK(!backtracks_exponentially(regex));
      std::set<std::string> names;
      for (const Regex& capture : captures_in(regex)) {
        CHECK(names.emplace(capture.name()).second);
        CHECK(!capture.body().holds(Regex::Kind::capture));
      }
      CHECK(!names.empty());
      Matcher matcher(without_captures(regex));
      for (const std::string_view example : format.examples()) {
        if (matcher.matches(example)) taken.insert(example);
      }
    }
    CAPTURE(format.id());
    // Only some forms of a value have parts, but every record has fields.
    if (!patterns.empty())
      CHECK(taken.size() >= (format.fields().empty() ? 1 : format.examples().size()));
  }
}

TEST_CASE("No variant matches a near miss") {
  for (const Format& format : catalogue()) {
    for (const std::string_view miss : format.near_misses()) {
      CAPTURE(format.id(), miss);
      CHECK(spellings(format, Texts{decode_utf8(miss)}, {}, 1).empty());
    }
  }
}

TEST_CASE("Ids find their rows, and no two rows share a name") {
  std::map<std::string, std::string_view> owners;
  for (const Format& format : catalogue()) {
    CAPTURE(format.id());
    CHECK(find(format.id()) == &format);
    auto names = format.other_names();
    std::string name(format.name());
    for (const std::string_view article : {"a ", "an ", "the "}) {
      if (format.name().starts_with(article)) name.erase(0, article.size());
    }
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (!name.empty()) names.emplace_back(name);
    for (const std::string_view each : names) {
      CAPTURE(each);
      CHECK(owners.try_emplace(std::string(each), format.id()).first->second == format.id());
    }
  }
  CHECK(find("no-such-row") == nullptr);
}

TEST_CASE("No variant backtracks exponentially") {
  for (const Format& format : catalogue()) {
    for (std::size_t variant = 0; variant < format.variants().size(); ++variant) {
      CAPTURE(format.id(), variant);
      // The last variant of a row is its widest.
      for (const bool widest : {false, true}) {
        CHECK(!backtracks_exponentially(spell(format, [&](const Format& each) {
          if (&each == &format) return variant;
          return widest ? each.variants().size() - 1 : each.usual_variant();
        })));
      }
    }
  }
}

TEST_CASE("A sign stops at the end of a token") {
  CHECK(longest_sign(row("time"), U"09:30 up") == 5);
  CHECK(longest_sign(row("time"), U"09:30:15,") == 8);
  CHECK(longest_sign(row("time"), U"09:301") == 0);
  CHECK(!surprise(row("time"), U"09:3"));
}

TEST_CASE("Surprises make a distribution") {
  double total = 0;
  for (int number = 0; number < 100; ++number) {
    const std::u32string text = decode_utf8(std::to_string(number));
    for (const auto& value : {text, U'0' + text}) {
      if (const auto cost = surprise(row("hour"), value)) total += std::exp(-*cost);
    }
  }
  CHECK(total == Approx(1).epsilon(0.001));
}

TEST_CASE("A reference takes the first variant that matches its text") {
  CHECK(!matches(spellings(row("time"), Texts{U"09:30", U"23:59"}, {}, 1).at(0), U"9:30"));
  CHECK(matches(spellings(row("time"), Texts{U"9:30", U"23:59"}, {}, 1).at(0), U"7:15"));
  CHECK(spellings(row("time"), Texts{U"09:30", U"noon"}, {}, 1).empty());
}

TEST_CASE("Negatives bring in checked variants only where they are needed") {
  const Texts values{U"09:30", U"23:59"};
  const Spelling plain = spellings(row("time"), values, {}, 1).at(0);
  CHECK(!plain.checked);
  CHECK(spellings(row("time"), values, Texts{U"0930"}, 1).at(0).regex == plain.regex);

  const auto found = spellings(row("time"), values, Texts{U"25:00", U"12:60", U"11:11"}, many);
  REQUIRE(!found.empty());
  for (const Spelling& spelling : found) {
    CHECK(spelling.checked);
    CHECK(matches(spelling, U"17:45"));
    CHECK(!matches(spelling, U"27:00"));
    CHECK(!matches(spelling, U"10:75"));
  }
}
