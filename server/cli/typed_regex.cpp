// `inferex explain`, `inferex test` and `inferex convert`
#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"
#include "server/cli/input.h"
#include "server/cli/subcommands.h"
#include "server/names.h"
#include "server/regex_report.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr const char* explain_footer = R"(Examples:
  inferex explain '^(\d{4})-(\d{2})-(\d{2})$'
  inferex explain --dialect python '^(\w+\s?)+$'

Exit status: 0 if no problem was found, 1 if one was, 2 on a malformed regex or bad usage.)";

constexpr const char* test_footer = R"(Examples:
  inferex test '^(\w+)=(\d+)$' settings.txt
  inferex test '^\d{2}:\d{2}$' --match 09:30 --reject 9.30 --quiet

Exit status: 0 if every line matches and no negative does, 1 if not, 2 on a
malformed regex, bad usage or bad input.)";

constexpr const char* convert_footer = R"(Examples:
  inferex convert --dialect python '(?P<year>\d{4})\Z' --literal go
  inferex convert '^\d+(?:px|em)$' --to ere

The regex goes to standard output, and notes to standard error.
Exit status: 0 with a regex, 1 if the dialect cannot say it, 2 on a malformed
regex or bad usage.)";

struct TypedFlags {
  std::optional<std::string> regex;
  std::optional<std::string> dialect;
  std::optional<std::string> letters;
  bool json = false;
  bool whole = false;

  std::optional<std::string> path;
  std::optional<std::string> negatives_path;
  std::vector<std::string> matches;
  std::vector<std::string> rejects;
  bool failures = false;
  bool quiet = false;

  std::optional<std::string> to;
  std::optional<std::string> literal;
  bool plain = false;

  [[nodiscard]] source::Extent extent() const {
    return whole ? source::Extent::whole : source::Extent::search;
  }
};

void print_lines_aside(std::string_view text) {
  while (!text.empty()) print_aside(std::string(take_line(text)));
}

ExitStatus run_explain(const TypedFlags& flags, const source::Source& source) {
  const Overview overview = overview_of(source, flags.extent());
  print_output(flags.json ? json_text(overview_json(overview)) : overview_text(source, overview));
  return overview.problems.empty() ? found_regex : no_regex;
}

class LineTester {
 public:
  LineTester(const TypedFlags& flags, const source::Source& source)
      : flags_(flags), source_(source), trial_(source, flags.extent()) {}

  void test(const std::vector<std::string>& given, const InputLines& file, bool must_match) {
    const std::string mark = must_match ? "" : "negative ";
    std::uint32_t count = 0;
    for (const std::string& line : given) {
      if (!is_valid_utf8(line)) throw InputError("a line to test is not valid UTF-8");
      test(line, mark + (file.lines().empty() ? "" : "argument "), ++count, given.size(),
           must_match);
    }
    const std::vector<std::uint32_t> indexes = file.line_indexes();
    for (std::size_t i = 0; i < indexes.size(); ++i)
      test(file.lines()[i], mark, indexes[i] + 1, indexes.back() + 1, must_match);
  }

  ExitStatus finish() {
    if (lines_.all + negatives_.all == 0) throw InputError("there are no lines to test");
    if (flags_.json) print_output(json_text({{"results", results_}}));
    if (!flags_.json && !flags_.quiet) {
      if (lines_.all > 0) print_note(matches_phrase(lines_.matched, lines_.all));
      if (negatives_.all > 0)
        print_note(with_commas(negatives_.matched) + " of " + counted(negatives_.all, "negative") +
                   (negatives_.matched == 1 || negatives_.all == 1 ? " matches" : " match"));
    }
    return is_good_ ? found_regex : no_regex;
  }

 private:
  struct Count {
    std::size_t all = 0;
    std::size_t matched = 0;
  };

  void test(std::string_view line, const std::string& mark, std::size_t number, std::size_t last,
            bool must_match) {
    const bool shows_all = !flags_.quiet && !flags_.failures;
    Outcome outcome = trial_.run(line, shows_all);
    const bool is_right =
        outcome.verdict == (must_match ? Outcome::Verdict::match : Outcome::Verdict::no_match);
    Count& count = must_match ? lines_ : negatives_;
    ++count.all;
    count.matched += outcome.verdict == Outcome::Verdict::match ? 1 : 0;
    is_good_ &= is_right;
    if (flags_.quiet || (is_right && !shows_all)) return;
    if (!shows_all) outcome = trial_.run(line);
    if (flags_.json) {
      results_.emplace_back(outcome_json(source_, line, outcome))
          .update({{"line", number}, {"text", line}, {"negative", !must_match}});
      return;
    }
    const std::string digits = std::to_string(number);
    print_output(outcome_text(
        source_, mark + std::string(std::to_string(last).size() - digits.size(), ' ') + digits,
        line, outcome));
    if (!must_match && !is_right) print_output("  This line should not match.");
  }

  const TypedFlags& flags_;
  const source::Source& source_;
  Trial trial_;
  Count lines_;
  Count negatives_;
  bool is_good_ = true;
  nlohmann::json results_ = nlohmann::json::array();
};

ExitStatus run_test(const TypedFlags& flags, const source::Source& source) {
  if (flags.path == "-" && flags.negatives_path == "-")
    throw InputError("only one of FILE and --negatives can be standard input");
  LineTester tester(flags, source);
  const bool has_lines =
      flags.path || flags.negatives_path || !flags.matches.empty() || !flags.rejects.empty();
  if (!has_lines) prompt_for_typing("lines to test");
  const InputLines good =
      flags.path || !has_lines ? InputLines(flags.path.value_or("-")) : InputLines();
  const InputLines bad = flags.negatives_path ? InputLines(*flags.negatives_path) : InputLines();
  tester.test(flags.matches, good, true);
  tester.test(flags.rejects, bad, false);
  return tester.finish();
}

ExitStatus run_convert(const TypedFlags& flags, const source::Source& source) {
  if (!flags.to && !flags.literal) throw InputError("give --to DIALECT or --literal LANGUAGE");
  HostChoice choice;
  if (flags.to) choice.dialect = dialect_or_language(*flags.to);
  if (flags.literal) choice.literal = parse_literal(*flags.literal);
  const std::vector<Converted> all = conversions_of(source, choice.applied_to({}));
  const Converted& chosen = flags.plain ? all.back() : all.front();
  if (flags.json) {
    print_output(json_text(converted_json(chosen)));
  } else {
    if (chosen.obstacles.empty()) print_output(chosen.literal);
    for (const Obstacle& obstacle : chosen.obstacles)
      print_note("at character " + std::to_string(obstacle.span.start + 1) + ", " +
                 obstacle.message);
    std::ranges::for_each(chosen.notes, print_note);
    if (&chosen != &all.back())
      print_note("--plain gives one that is " + std::string(plain_scope) + ": " +
                 all.back().literal);
  }
  return chosen.obstacles.empty() ? found_regex : no_regex;
}

/// Adds the regex, its dialect and its flags to a subcommand's own options.
Subcommand on_typed_regex(Subcommand subcommand, const std::shared_ptr<TypedFlags>& flags,
                          ExitStatus (*run)(const TypedFlags&, const source::Source&)) {
  std::vector<Parameter>& options = subcommand.options;
  options.insert(
      options.begin(),
      {{"REGEX", &flags->regex, "The pattern, without quotes or slashes", "", true},
       {"--dialect", &flags->dialect, "The regex's dialect (default: javascript)", "NAME"},
       {"--flags", &flags->letters, "Its flags, such as ix", "LETTERS"}});
  options.push_back({"--json", &flags->json, "Print the result as JSON"});
  subcommand.run = [flags, run] {
    const std::string regex = flags->regex.value_or("");
    try {
      return run(*flags,
                 read_regex(regex, dialect_or_language(flags->dialect.value_or("javascript")),
                            flags->letters.value_or("")));
    } catch (const source::SyntaxError& error) {
      if (flags->json && run == run_explain) print_output(json_text(overview_json(error)));
      print_note(error.what());
      print_lines_aside(pointing_at(decode_utf8(regex), error.span));
      return bad_input;
    }
  };
  return subcommand;
}

}  // namespace

Subcommand explain_subcommand() {
  const auto flags = std::make_shared<TypedFlags>();
  return on_typed_regex(
      {"explain",
       "Explain a regex part by part, and point out its problems",
       explain_footer,
       {{"--whole", &flags->whole, "It must match from end to end, as with fullmatch"}}},
      flags, run_explain);
}

Subcommand test_subcommand() {
  const auto flags = std::make_shared<TypedFlags>();
  return on_typed_regex(
      {"test",
       "Show which lines a regex matches, its groups, and where it fails",
       test_footer,
       {{"FILE", &flags->path, "Lines that should match (default: standard input)"},
        {"-m,--match", &flags->matches, "One line that should match; may be repeated", "TEXT"},
        {"-r,--reject", &flags->rejects, "One line that should not; may be repeated", "TEXT"},
        {"-n,--negatives", &flags->negatives_path, "Lines that should not match", "FILE"},
        {"--whole", &flags->whole, "It must match from end to end, as with fullmatch"},
        {"--failures", &flags->failures, "Print only the lines that go wrong"},
        {"-q,--quiet", &flags->quiet, "Print nothing; the exit status tells"}}},
      flags, run_test);
}

Subcommand convert_subcommand() {
  const auto flags = std::make_shared<TypedFlags>();
  return on_typed_regex(
      {"convert",
       "Write a regex in another dialect, or as another language's literal",
       convert_footer,
       {{"--to", &flags->to, "The dialect to write it in", "NAME"},
        {"-l,--literal", &flags->literal, "Quote for a language, in its dialect", "LANGUAGE"},
        {"--plain", &flags->plain, "It need be the same only on lines of ASCII text"}}},
      flags, run_convert);
}

}  // namespace inferex::server
