#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "engine/paper/pair_costs.h"
#include "engine/paper/solve.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "tests/paper/enumeration.h"
#include "tests/support/catch.h"

namespace inferex {
namespace {

using Lines = std::vector<std::u32string>;
using test::Enumeration;

constexpr double tolerance = 1e-6;
constexpr std::initializer_list<Search> every_search = {Search::automatic, Search::beam,
                                                        Search::astar, Search::vsa};

std::u32string random_line(std::mt19937& random, std::size_t longest) {
  constexpr std::u32string_view alphabet = U"aabZ0011-é";
  std::u32string line(random() % (longest + 1), U' ');
  for (char32_t& c : line) c = alphabet[random() % alphabet.size()];
  return line;
}

/// One to five lines, the shorter the more there are. Some are empty and some repeat.
Lines small_examples(std::mt19937& random) {
  const std::size_t count = 1 + random() % 5;
  Lines lines;
  while (lines.size() < count) lines.push_back(random_line(random, count <= 2 ? 6 : 7 - count));
  std::sort(lines.begin(), lines.end());
  return lines;
}

Lines log_lines(std::size_t count, std::size_t fields) {
  std::mt19937 random(7);
  Lines lines(count);
  for (std::u32string& line : lines) {
    for (std::size_t field = 0; field < fields; ++field) {
      line += decode_utf8("sent=" + std::to_string(random() % 20000) + " ");
    }
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

std::string show(const Lines& lines) {
  std::string text;
  for (const std::u32string& line : lines) text += "'" + encode_utf8(line) + "' ";
  return text;
}

void check_sound(const Hypotheses& found, const Problem& problem) {
  double total = 0;
  for (const Hypothesis& hypothesis : found.ranked) {
    Matcher matcher(hypothesis.regex);
    for (const std::u32string& line : problem.examples) CHECK(matcher.matches(line));
    for (const std::u32string& line : problem.negatives) CHECK_FALSE(matcher.matches(line));
    total += hypothesis.probability;
  }
  CHECK(total == Approx(found.ranked.empty() ? 0 : 1));
}

void check_ranking(const Hypotheses& found, const Problem& problem, const Enumeration& reference) {
  // Where fewer than `top` were found, no other may lie near them.
  const double last = found.ranked.empty() ? reference.optimum() : found.ranked.back().cost;
  const bool full = found.ranked.size() == problem.top;
  const auto expected = reference.languages(last + (full ? tolerance : 10), problem.negatives);
  REQUIRE(std::min(expected.size(), problem.top) == found.ranked.size());
  for (std::size_t rank = 0; rank < found.ranked.size(); ++rank) {
    const Hypothesis& hypothesis = found.ranked[rank];
    const auto same = [&](const Hypothesis& other) {
      return same_language(other.regex, hypothesis.regex);
    };
    const auto twin = std::find_if(expected.begin(), expected.end(), same);
    REQUIRE(twin != expected.end());
    CHECK(std::abs(hypothesis.cost - twin->cost) < tolerance);
    CHECK(std::abs(hypothesis.cost - expected[rank].cost) < tolerance);
    CHECK(std::count_if(found.ranked.begin(), found.ranked.end(), same) == 1);
  }
}

bool first_is(const Hypotheses& found, std::string_view pattern) {
  return same_language(found.ranked.at(0).regex, parse_regex(pattern));
}

TEST_CASE("exact searches return the enumeration's top five, with and without negatives") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    Problem problem{.examples = small_examples(random), .top = 5, .beam = 1000};
    for (unsigned i = 0; i < seed % 3 * 3; ++i) {
      // Near misses, so that they rule out likely readings.
      std::u32string line = problem.examples[random() % problem.examples.size()];
      line.replace(random() % (line.size() + 1), 1, random_line(random, 2));
      if (!std::binary_search(problem.examples.begin(), problem.examples.end(), line)) {
        problem.negatives.push_back(line);
      }
    }
    INFO("seed " << seed << ": " << show(problem.examples) << "not " << show(problem.negatives));
    const Enumeration reference(problem.examples);
    for (const Search search : every_search) {
      problem.search = search;
      const Hypotheses found = paper::search(problem);
      CHECK(found.optimal == !found.ranked.empty());
      check_sound(found, problem);
      check_ranking(found, problem, reference);
    }
  }
}

TEST_CASE("A* agrees with the full version space on inputs too large to enumerate") {
  std::mt19937 random(2);
  for (std::size_t round = 0; round < 120; ++round) {
    // Variations on one line, which share text as real samples do.
    const std::size_t count = 3 + round % 5;
    Lines examples(count, random_line(random, 24 / count - 1));
    for (std::u32string& line : examples) {
      line.replace(random() % (line.size() + 1), random() % 3,
                   random_line(random, count < 6 ? 2 : 1));
    }
    INFO(show(examples));
    const Hypotheses guided = paper::search({.examples = examples, .search = Search::astar});
    const Hypotheses all = paper::search({.examples = examples, .search = Search::vsa});
    REQUIRE(guided.ranked.size() == all.ranked.size());
    for (std::size_t rank = 0; rank < all.ranked.size(); ++rank) {
      CHECK(std::abs(guided.ranked[rank].cost - all.ranked[rank].cost) < tolerance);
    }
  }
}

TEST_CASE("a narrow beam is sound, and claims to be optimal only when it is") {
  std::size_t misses = 0;
  for (unsigned seed = 100; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const Lines examples = {random_line(random, 8), random_line(random, 8), random_line(random, 8)};
    INFO(show(examples));
    const Problem problem{.examples = examples, .top = 1, .search = Search::beam, .beam = 1};
    const Hypotheses found = paper::search(problem);
    const Hypotheses best =
        paper::search({.examples = examples, .top = 1, .search = Search::astar});
    check_sound(found, problem);
    const double excess = found.ranked.at(0).cost - best.ranked.at(0).cost;
    CHECK(excess > -tolerance);
    if (excess < tolerance) continue;
    ++misses;
    CHECK_FALSE(found.optimal);
  }
  CHECK(misses > 0);
}

TEST_CASE("the heuristic never overestimates, and is consistent") {
  // Here the cheapest regex has an optional that two examples take and only the third skips.
  std::vector<Lines> cases = {{U"", U"-=-=-=-=-", U"-=-=-=-=-"}, {U"-=-=-=-=-", U"-=-=-=-=-", U""}};
  std::mt19937 random(1);
  while (cases.size() < 60) cases.push_back(small_examples(random));
  for (const Lines& examples : cases) {
    INFO(show(examples));
    const Enumeration reference(examples);
    const Heuristic heuristic =
        paper::make_heuristic(paper::FormatSpace(examples, {}), paper::Use::bound, 10'000)
            .value_or(Heuristic{});
    double overestimate = 0;
    double underestimate = 0;
    double steepest_drop = 0;
    for (const Enumeration::Node& node : reference.nodes()) {
      const double estimate = heuristic.to_go(node);
      overestimate = std::max(overestimate, estimate - reference.to_go(node));
      underestimate = std::max(underestimate, reference.to_go(node) - estimate);
      for (const Enumeration::Edge& edge : reference.edges(node)) {
        steepest_drop = std::max(steepest_drop, estimate - heuristic.to_go(edge.to) - edge.cost);
      }
    }
    CHECK(overestimate < tolerance);
    CHECK(steepest_drop < tolerance);
    if (examples.size() == 2) CHECK(underestimate < tolerance);
  }
}

TEST_CASE("the first candidate does not depend on top") {
  for (unsigned seed = 400; seed < 460; ++seed) {
    std::mt19937 random(seed);
    const Lines examples = small_examples(random);
    INFO(show(examples));
    for (const Search search : every_search) {
      const Hypotheses one = paper::search({.examples = examples, .top = 1, .search = search});
      const Hypotheses many = paper::search({.examples = examples, .top = 8, .search = search});
      CHECK(one.ranked.at(0).regex == many.ranked.at(0).regex);
    }
  }
}

TEST_CASE("the cost trades simplicity against specificity") {
  const Problem problem{.examples = {U"ada@mail.test", U"grover@mail.test"}, .top = 1};
  CHECK(first_is(paper::search(problem), R"([a-z]+@mail\.test)"));
  CHECK(first_is(paper::solve(problem, {.specificity = 0}).hypotheses, R"([a-z]+@[a-z]+\.[a-z]+)"));
  const Hypotheses specific = paper::solve(problem, {.simplicity = 0}).hypotheses;
  CHECK_FALSE(Matcher(specific.ranked.at(0).regex).matches("bob@mail.test"));
}

TEST_CASE("probabilities follow the costs") {
  // Each of these languages has one spelling.
  const Hypotheses found = paper::search({.examples = {U"4", U"7"}, .top = 2});
  REQUIRE(found.ranked.size() == 2);
  CHECK(first_is(found, "[0-9]"));
  CHECK(found.ranked[0].probability / found.ranked[1].probability ==
        Approx(std::exp(found.ranked[1].cost - found.ranked[0].cost)));
}

TEST_CASE("negatives that leave no regex give a note") {
  for (const Search search : every_search) {
    const Hypotheses found =
        paper::search({.examples = {U"+", U"-"}, .negatives = {U""}, .search = search});
    CHECK(found.ranked.empty());
    CHECK(found.notes.size() == 1);
  }
}

TEST_CASE("an exact search past its limit names the limit") {
  const auto refusal = [](const Lines& examples, Search search) -> std::string {
    try {
      return paper::search({.examples = examples, .search = search}).notes.at(0);
    } catch (const LimitError& error) {
      return error.what();
    }
  };
  CHECK(refusal(log_lines(8, 12), Search::vsa).find("100000 nodes") != std::string::npos);
  CHECK(refusal(Lines(3, std::u32string(40, U'a')), Search::vsa).find("4000000 edges") !=
        std::string::npos);
  CHECK(refusal(log_lines(8, 100), Search::astar).find("2000000 heuristic") != std::string::npos);
  Lines tangled;
  std::mt19937 random(3);
  while (tangled.size() < 8) tangled.push_back(random_line(random, 60));
  CHECK(refusal(tangled, Search::astar).find("100000000 steps") != std::string::npos);
}

TEST_CASE("auto and beam answer long lines and many lines") {
  for (const Search search : {Search::automatic, Search::beam}) {
    const Problem logs{.examples = log_lines(8, 15), .search = search};
    const Hypotheses found = paper::search(logs);
    check_sound(found, logs);
    CHECK(Matcher(found.ranked.at(0).regex).matches(log_lines(9, 15).at(4)));

    for (const Lines& examples : {log_lines(8, 100), log_lines(1000, 1)}) {
      const Problem problem{.examples = examples, .search = search};
      const Hypotheses answer = paper::search(problem);
      CHECK_FALSE(answer.ranked.empty());
      check_sound(answer, problem);
    }
  }
}

TEST_CASE("every search can be cancelled") {
  std::stop_source source;
  source.request_stop();
  for (const Search search : every_search) {
    const Problem problem{
        .examples = {U"a1", U"b22"}, .search = search, .stop = source.get_token()};
    CHECK_THROWS_AS(paper::search(problem), Cancelled);
  }
}

}  // namespace
}  // namespace inferex
