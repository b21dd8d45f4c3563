#include "engine/english/ccg/lexicon.h"
#include "engine/english/meaning/term.h"
#include "engine/regex/parse.h"
#include "tests/support/catch.h"
#include "tools/train_english/comments.h"
#include "tools/train_english/published.h"
#include "tools/train_english/shipped.h"
#include "tools/train_english/splitter.h"
#include "tools/train_english/writing.h"

namespace inferex::english {
namespace {

bool equal_by(Equality equality, std::string_view a, std::string_view b) {
  return Judge(equality).equal(parse_regex(a, Notation::boolean),
                               parse_regex(b, Notation::boolean));
}

TEST_CASE("each equality sees more than the one before") {
  CHECK(equal_by(Equality::string, "ab|c", "(ab)|c"));
  CHECK_FALSE(equal_by(Equality::string, "ab|c", "c|ab"));
  CHECK(equal_by(Equality::heuristic, "ab|c", "c|ab"));

  const char* compositional = R"([A-Za-z]{3}&(\b[A-Za-z]+\b)&(a.*))";
  const char* idiomatic = R"(\ba[A-Za-z]{2}\b)";
  CHECK_FALSE(equal_by(Equality::heuristic, compositional, idiomatic));
  CHECK(equal_by(Equality::execution, compositional, idiomatic));
  CHECK(equal_by(Equality::dfa, compositional, idiomatic));

  // Running both on samples misses a difference that no sample shows.
  CHECK(equal_by(Equality::execution, "a+|b{9}", "a+"));
  CHECK_FALSE(equal_by(Equality::dfa, "a+|b{9}", "a+"));
}

TEST_CASE("a sentence becomes one entry, with slots for its strings and numbers") {
  Terms terms;
  const Regex gold = parse_regex("(.*ox.*){4,}");
  const auto [whole, values] =
      abstraction_of(bare_sentence("Rows with over three 'ox'."), gold, terms);
  CHECK(whole.phrase == std::vector<std::string>{"rows", "with", "over", "<number>", "<quoted>"});
  CHECK(write_term(whole.term, terms) == "repeat(cat(`.*`, cat($1, `.*`)), count(next($0), many))");
  CHECK(instance_of(whole.term, values, terms) == gold);
}

TEST_CASE("the halves of every split apply to give the entry back") {
  Terms terms;
  const Template entry{{"<quoted>", "before", "<number>", "digits"},
                       "R",
                       read_term("cat(`.*`, $0, `.*`, repeat(`[0-9]`, count($1, $1)))", terms)};
  const std::vector<Split> splits = splits_of(entry, terms);
  CHECK(splits.size() > 10);
  for (const auto& [left, right] : splits) {
    // The right half numbers its slots from 0.
    const TermId second_slot = terms.numbered(Op::slot, 1);
    const TermId right_term =
        left.phrase.size() < 3 ? terms.with_slots(right.term, {&second_slot, 1}) : right.term;
    const bool forward = left.category.size() > 1;
    CHECK(terms.fill(forward ? left.term : right_term, 0, forward ? right_term : left.term) ==
          entry.term);
  }
}

TEST_CASE("splitting solves sentences that no training sentence is a template for") {
  const auto rules = [](std::string_view pairs) {
    return "comment\n" + std::string(pairs) + R"(
text
  'ab' => ab
  'cd' => cd
  'xyz' => xyz
class
  a digit => [0-9]
  a vowel => [aeiou]
  a capital => [A-Z]
)";
  };
  const Fold fold{generate_comments(rules(R"(  rows holding <text> => .*<text>.*
  rows holding <class> => .*<class>.*
  rows opening with <text> => <text>.*
  rows opening with <class> => <class>.*
  rows closing with <text> => .*<text>)"),
                                    15),
                  generate_comments(rules("  rows closing with <class> => .*<class>"), 3)};
  CHECK(solved_by_nearest_template(fold) == 0);
  CHECK(solved_by_published(fold, Equality::dfa) == 3);
}

TEST_CASE("training picks the meaning that the labels use, and does so repeatably") {
  const std::string_view lexicon = R"(
=> C/R item(x)
<number> => R/R repeat(x, count($0, $0))
figures => R `[0-9]`
figures => 0.5 R `[a-z]`
<known> | <number> => -3 _
)";
  const Suite training =
      generate_comments("comment\n  {2|two|2 nice|two fine} figures => [0-9]{2}", 4);
  const Suite unseen{task_of("7 figures", "[0-9]{7}")};
  const auto fitted = [&] {
    ShippedTrainer trainer(lexicon);
    trainer.learn_general(training);
    return trainer.weights_with({});
  };
  const std::string ranking = "rank\talone cost\t\t-100\n";
  CHECK(solved({read_lexicon(lexicon), Weights(ranking)}, unseen, {}) == 0);
  CHECK(solved({read_lexicon(lexicon), Weights(fitted() + ranking)}, unseen, {}) == 1);
  CHECK(fitted() == fitted());
}

}  // namespace
}  // namespace inferex::english
