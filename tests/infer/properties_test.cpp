#include <set>

#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/regex/normal_form.h"
#include "tests/infer/selection.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

constexpr unsigned selection_count = 120;

std::string random_layout(Dice& dice) {
  std::string layout;
  for (std::size_t fields = 1 + dice.below(4); fields-- > 0;) {
    layout += dice.pick({"", "", "", "id=", "[", "user "});
    layout += dice.pick({"%n", "%n%o", "%2:%2", "%x", "%w", "%W", "%l", "%u", "%?", "%b.%b.%b.%b"});
    if (fields > 0) layout += dice.pick({" ", " ", "-", ", ", "/", "", "] "});
  }
  return layout;
}

/// One to three formats, few lines or many, and sometimes negatives that are hard to tell apart.
Selection random_selection(Dice& dice) {
  Strings layouts(dice.below(4) == 0 ? 2 + dice.below(2) : 1);
  for (std::string& layout : layouts) layout = random_layout(dice);
  Selection selection;
  selection.examples.resize(1 + dice.below(dice.below(4) == 0 ? 200 : 8));
  for (std::string& line : selection.examples) line = dice.line(dice.pick(layouts));
  const std::set<std::string> taken(selection.examples.begin(), selection.examples.end());
  for (std::size_t n = dice.below(3) == 0 ? dice.below(dice.below(4) == 0 ? 60 : 5) : 0; n-- > 0;) {
    const std::string near_miss = dice.pick(selection.examples) + dice.pick({"0", "x", " ", "-1"});
    const std::string line = dice.pick({near_miss, near_miss, dice.line(random_layout(dice))});
    if (!taken.contains(line)) selection.negatives.push_back(line);
  }
  for (std::size_t n = dice.below(30); n-- > 0;) {
    selection.context.push_back(dice.line(dice.pick({layouts[0], random_layout(dice)})));
  }
  return selection;
}

template <typename Check>
void for_each_selection(Check check) {
  for (unsigned seed = 0; seed < selection_count; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Selection selection = random_selection(dice);
    check(selection, dice);
  }
}

void check_sound(const Candidate& candidate, const Selection& selection) {
  CAPTURE(candidate.pattern.text);
  const Judge judge(candidate);
  CHECK(judge.count(selection.examples) == selection.examples.size());
  CHECK(judge.count(selection.negatives) == 0);
  CHECK_FALSE(backtracks_exponentially(candidate.hypothesis.regex));
}

Strings summary_of(const Result& result) {
  Strings summary = result.notes;
  for (const Candidate& candidate : result.candidates) {
    summary.push_back(candidate.pattern.text + " " + candidate.difference + " " +
                      std::to_string(candidate.hypothesis.probability));
  }
  if (result.without_odd_line) summary.push_back(result.without_odd_line->pattern.text);
  if (result.widened) summary.push_back(result.widened->pattern.text);
  return summary;
}

}  // namespace

TEST_CASE("there is an answer, and every candidate is sound and safe") {
  for_each_selection([](const Selection& selection, Dice& dice) {
    const Result result = infer_from(selection, {.named_groups = dice.below(2) == 0});
    REQUIRE_FALSE(result.candidates.empty());
    CHECK(result.candidates.size() <= 5);
    double probability = 0;
    for (const Candidate& candidate : result.candidates) {
      check_sound(candidate, selection);
      CHECK_FALSE(explain(candidate.hypothesis, Dialect::pcre).empty());
      probability += candidate.hypothesis.probability;
    }
    CHECK(probability <= 1 + 1e-6);
    if (result.widened) {
      check_sound(*result.widened, selection);
      for (const Candidate& candidate : result.candidates) {
        CHECK(candidate.pattern.text != result.widened->pattern.text);
      }
      const std::size_t gained = Judge(*result.widened).count(selection.context) -
                                 Judge(result.candidates.front()).count(selection.context);
      CHECK(result.widened->difference.starts_with("also matches " + std::to_string(gained) + " "));
    }
  });
}

TEST_CASE("alternatives differ in language, and their witnesses are true") {
  std::size_t alternatives = 0;
  for_each_selection([&](const Selection& selection, Dice&) {
    const std::vector<Candidate> candidates = infer_from(selection).candidates;
    for (std::size_t i = 1; i < candidates.size(); ++i, ++alternatives) {
      const Candidate& candidate = candidates[i];
      CAPTURE(candidates[0].pattern.text, candidate.pattern.text);
      CHECK_FALSE(candidate.difference.empty());
      REQUIRE(candidate.witness);
      const auto& [text, matched_by_candidate] = *candidate.witness;
      CHECK(Judge(candidate).matches(text) == matched_by_candidate);
      CHECK(Judge(candidates[0]).matches(text) != matched_by_candidate);
      for (std::size_t j = 0; j < i; ++j) {
        CHECK_FALSE(same_language(candidate.hypothesis.regex, candidates[j].hypothesis.regex));
      }
    }
  });
  CHECK(alternatives > selection_count);
}

TEST_CASE("the order of the lines changes nothing") {
  for_each_selection([](Selection& selection, Dice& dice) {
    const Strings before = summary_of(infer_from(selection));
    dice.shuffle(selection.examples);
    dice.shuffle(selection.negatives);
    dice.shuffle(selection.context);
    CHECK(summary_of(infer_from(selection)) == before);
  });
}

TEST_CASE("the first candidate does not depend on top") {
  for_each_selection([](const Selection& selection, Dice&) {
    const Result one = infer_from(selection, {.top = 1});
    REQUIRE(one.candidates.size() == 1);
    CHECK(one.candidates[0].pattern.text == infer_from(selection).candidates.at(0).pattern.text);
  });
}

TEST_CASE("a question is a new string, and either answer to it is obeyed") {
  std::size_t questions = 0;
  for_each_selection([&](Selection& selection, Dice& dice) {
    const Result result = infer_from(selection, {.top = 1, .ask = true});
    CHECK(summary_of(result) == summary_of(infer_from(selection, {.top = 1})));
    if (!result.question) return;
    ++questions;
    CHECK(std::ranges::count(selection.examples, *result.question) == 0);
    CHECK(std::ranges::count(selection.negatives, *result.question) == 0);
    (dice.below(2) == 0 ? selection.examples : selection.negatives).push_back(*result.question);
    check_sound(infer_from(selection, {.top = 1}).candidates.at(0), selection);
  });
  CHECK(questions > selection_count / 2);
}

TEST_CASE("named groups do not depend on the order of the lines") {
  for_each_selection([](Selection& selection, Dice& dice) {
    const auto named = [&] {
      return infer_from(selection, {.top = 1, .named_groups = true}).candidates.at(0).pattern.text;
    };
    const std::string before = named();
    dice.shuffle(selection.examples);
    CHECK(named() == before);
  });
}

}  // namespace inferex::test
