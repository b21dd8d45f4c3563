#include <stop_token>

#include "engine/text/errors.h"
#include "engine/text/limits.h"
#include "tests/infer/selection.h"
#include "tests/support/catch.h"

namespace inferex::test {
namespace {

constexpr std::string_view access_log =
    R"(%b.%b.%b.%b - - [%2/Mar/2024:%2:%2:%2 +0000] "GET /%w/%n HTTP/1.1" 200 %n)";

template <typename Error>
std::string refusal(const Selection& selection, const Request& request = {}) {
  try {
    infer_from(selection, request);
  } catch (const Error& error) {
    return error.what();
  }
  return "no refusal";
}

Strings joined(Strings lines, const Strings& more) {
  lines.insert(lines.end(), more.begin(), more.end());
  return lines;
}

/// Checks that it is sound.
Candidate best_for(const Selection& selection) {
  Candidate best = infer_from(selection, {.top = 1}).candidates.at(0);
  CAPTURE(best.pattern.text);
  CHECK(Judge(best).count(selection.examples) == selection.examples.size());
  CHECK(Judge(best).count(selection.negatives) == 0);
  return best;
}

}  // namespace

TEST_CASE("a request that makes no sense is refused with its cause") {
  CHECK(refusal<InputError>({}).starts_with("nothing to infer from"));
  CHECK(refusal<InputError>({{}, {"a"}}, {.description = " \n"}).starts_with("nothing to infer"));
  CHECK(refusal<InputError>({{"a"}}, {.top = 0}) == "top must be at least 1");
  CHECK(refusal<InputError>({{"a", "caf\xe9"}}).starts_with("sample 2 is not valid UTF-8"));
  CHECK(refusal<InputError>({{"a"}, {"\xff"}}).starts_with("negative 1 is not valid UTF-8"));
  CHECK(refusal<InputError>({}, {.description = "\xff"}) == "the description is not valid UTF-8");
}

TEST_CASE("a line that is both a sample and a negative is named, as harmless text") {
  CHECK(refusal<InputError>({{"b", "a", "c"}, {"c", "b"}}) ==
        R"("b" is both a sample and a negative)");
  const std::string hostile = "\x1b[2J\n\u200b";
  CHECK(refusal<InputError>({{hostile}, {hostile}}).starts_with(R"("\x1b[2J\n\u{200b}")"));
  const std::string long_line(5000, 'x');
  CHECK(refusal<InputError>({{long_line}, {long_line}}).size() < 120);
}

TEST_CASE("a stricter and a looser reading are there when they exist") {
  for (const Strings& examples :
       {Strings{"@9815$", "@20$", "@377$"}, Strings{"job 300 done", "job 41 done"}}) {
    const Result result = infer_from({examples});
    const auto offers = [&](std::string_view relation) {
      return std::any_of(
          result.candidates.begin(), result.candidates.end(),
          [&](const Candidate& each) { return each.difference.starts_with(relation); });
    };
    CAPTURE(examples);
    CHECK(result.candidates.size() <= 5);
    CHECK(offers("stricter"));
    CHECK((offers("looser") || Judge(result.candidates.at(0)).matches("any text ~ 1")));
  }
}

TEST_CASE("past a limit, the refusal names it") {
  const std::string line(limits::line_bytes + 1, 'a');
  const std::string description(limits::description_bytes + 1, 'a');
  const Strings many(limits::exhaustive_count + 1, "a");
  CHECK(refusal<LimitError>({{"a", line}}) ==
        "the length in bytes of sample 2 is 100,001; the limit is 100,000");
  CHECK(refusal<LimitError>({{"a"}, {line}}).ends_with("100,000"));
  CHECK(refusal<LimitError>({{"a"}, Strings(limits::negative_count + 1)}).ends_with("1,000,000"));
  CHECK(refusal<LimitError>({}, {.description = description}).ends_with("2,000"));
  CHECK(refusal<LimitError>({{"a"}}, {.top = limits::top + 1}).ends_with("100"));
  CHECK(refusal<LimitError>({{"a"}}, {.beam = limits::beam + 1}).ends_with("10,000"));
  CHECK(refusal<LimitError>({many}, {.grammar = Grammar::paper}).ends_with("1,000"));
  CHECK(refusal<LimitError>({many}, {.search = Search::astar}).ends_with("1,000"));
}

TEST_CASE("a line at the limit gets an answer") {
  Dice dice(1);
  Strings lines;
  while (lines.size() < 3) lines.push_back(dice.text("abc 123,", 1000, limits::line_bytes));
  lines.emplace_back(limits::line_bytes, '7');
  best_for({lines});
}

TEST_CASE("a cancelled request stops") {
  std::stop_source source;
  source.request_stop();
  CHECK(refusal<Cancelled>({{"a1", "b2"}}, {.stop = source.get_token()}) == "cancelled");
}

TEST_CASE("empty strings, NUL and line breaks are samples like any other") {
  using namespace std::string_literals;
  CHECK_FALSE(Judge(best_for({{""}})).matches("a"));
  best_for({{"", "12", "345"}});
  best_for({{"12", "345"}, {""}});
  best_for({{"a\0b"s, "c\0d"s}});
  best_for({{"one\ntwo", "three\r\nfour five"}});
}

TEST_CASE("the paper's grammar sees every line, so its optimum holds") {
  const Strings lines = Dice(1).lines("%2", 13);
  const Request request{.grammar = Grammar::paper, .search = Search::astar};
  const Result all = infer_from({lines}, request);
  const Result fewer = infer_from({Strings(lines.begin() + 1, lines.end())}, request);
  CHECK(all.optimal);
  CHECK(all.candidates.at(0).hypothesis.cost > fewer.candidates.at(0).hypothesis.cost);
}

TEST_CASE("10,000 lines give a regex about as short as 20 do") {
  const Strings lines = Dice(2).lines(access_log, 10'000);
  const Candidate few = best_for({Strings(lines.begin(), lines.begin() + 20)});
  CHECK(best_for({lines}).pattern.text.size() <= few.pattern.text.size() * 11 / 10);
}

TEST_CASE("rare lines among many are covered by every candidate, in any order") {
  Dice dice(3);
  Selection selection{joined(dice.lines("%W-%2%2 %w", 30'000), {"AB-123456 x", "AB-1234 x_y"})};
  const Result result = infer_from(selection);
  for (const Candidate& candidate : result.candidates) {
    CHECK(Judge(candidate).count(selection.examples) == selection.examples.size());
  }
  CHECK_FALSE(Judge(result.candidates.at(0)).matches("something else"));
  dice.shuffle(selection.examples);
  CHECK(best_for(selection).pattern.text == result.candidates.at(0).pattern.text);
}

TEST_CASE("a log with dozens of events keeps its header and stays short") {
  Dice dice(4);
  Strings events(40);
  for (std::string& event : events) {
    for (std::size_t words = 2 + dice.below(7); words-- > 0;) {
      event += " " + dice.pick({dice.line("%w"), dice.line("%w"), "%n", "id=%x", "(%w)"});
    }
  }
  Strings lines(2'000);
  for (std::string& line : lines) line = dice.line("%2:%2:%2 %l [%n]" + dice.pick(events));
  const Candidate best = best_for({lines});
  CAPTURE(best.pattern.text);
  CHECK(best.pattern.text.size() < 150);
  CHECK_FALSE(Judge(best).matches("some other line"));
}

TEST_CASE("many negatives all count") {
  Dice dice(5);
  best_for({dice.lines("%W-%2%2", 500), joined(dice.lines("%w %n", 20'000), {"AB-12345", "A-1"})});
}

TEST_CASE("negatives that no format can exclude are spelled out") {
  Dice dice(6);
  best_for({dice.lines("%x", 300), dice.lines("%x", 100)});
}

TEST_CASE("a negative that looks like the many samples is excluded, and the format stays") {
  Dice dice(12);
  const Judge judge(best_for({dice.lines("key %x", 2'000), dice.lines("key %x", 2)}));
  CHECK(judge.count(dice.lines("key %x", 100)) > 90);
  CHECK_FALSE(judge.matches("something else"));
}

TEST_CASE("when only a huge list would do, a note says so") {
  Dice dice(7);
  const Result result = infer_from({dice.lines("%x%x", 1'500), dice.lines("%x%x", 1'500)});
  CHECK(result.candidates.empty());
  CHECK_FALSE(result.notes.empty());
}

TEST_CASE("each format of a mixed selection is counted on all the lines") {
  Dice dice(8);
  const Result result =
      infer_from({joined(dice.lines("%b.%b.%b.%b", 700), dice.lines("user %w logged in", 300))});
  std::vector<std::size_t> counts = result.candidates.at(0).format_counts;
  std::sort(counts.begin(), counts.end());
  CHECK(counts == std::vector<std::size_t>{300, 700});
  CHECK(has_note(result, "700 lines like"));
}

TEST_CASE("an odd line is covered, named, and left out of one alternative") {
  const std::size_t rows = GENERATE(6, 5'000);
  const Strings lines = joined({"id,date,price"}, Dice(9).lines("%n,2024-11-%2,%n.%2", rows));
  const Result result = infer_from({lines});
  CHECK(Judge(result.candidates.at(0)).count(lines) == rows + 1);
  CHECK(has_note(result, R"("id,date,price")"));
  const Judge without(result.without_odd_line.value_or(Candidate{}));
  CHECK(without.count(lines) == rows);
  CHECK_FALSE(without.matches(lines[0]));
}

TEST_CASE("a common line is not odd, though the core holds one copy") {
  const Strings lines = joined(Strings(400, "not available"), Dice(9).lines("%n,%n.%2", 600));
  CHECK_FALSE(infer_from({lines}).without_odd_line);
}

TEST_CASE("named groups capture the fields of the samples") {
  const Strings lines = Dice(10).lines("%2:%2:%2 login from %b.%b.%b.%b port %n pid=%n", 8);
  const Judge judge(infer_from({lines}, {.named_groups = true}).candidates.at(0));
  const std::string& line = lines[0];
  CHECK(line == judge.group(line, "time") + " login from " + judge.group(line, "ip") + " port " +
                    judge.group(line, "port") + " pid=" + judge.group(line, "pid"));
}

TEST_CASE("similar lines of the file widen the regex, and others do not") {
  Dice dice(11);
  const Strings similar = dice.lines("job %n failed after %n ms", 212);
  const Strings others = joined(dice.lines("%w %n %w %w %n %w", 50), dice.lines("disk: %n", 50));
  Selection selection{dice.lines("job %n finished after %n ms", 6), {}, joined(similar, others)};
  const Candidate widened = infer_from(selection).widened.value_or(Candidate{});
  CHECK(widened.difference == "also matches 212 similar lines in this file");
  CHECK(Judge(widened).count(similar) == similar.size());
  CHECK(Judge(widened).count(others) == 0);

  selection.negatives = {similar[0]};
  CHECK_FALSE(infer_from(selection).widened);
  CHECK_FALSE(infer_from({selection.examples, {}, others}).widened);
}

}  // namespace inferex::test
