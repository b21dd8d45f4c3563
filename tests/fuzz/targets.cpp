#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/audit/audit.h"
#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/convert/convert.h"
#include "engine/explain/overview.h"
#include "engine/explain/trial.h"
#include "engine/extract/extract.h"
#include "engine/infer/infer.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/parse.h"
#include "engine/repair/repair.h"
#include "engine/rewrite/rewrite.h"
#include "engine/source/run.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "protocol/framing.h"
#include "protocol/message.h"
#include "server/host/regex_at.h"
#include "server/selection/prose.h"
#include "server/selection/samples.h"

namespace inferex::test {
namespace {

void require(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error("broken promise: " + promise);
}

/// The engine may refuse an input, but only in these ways.
template <typename Work>
void allowing_refusal(const Work& work) {
  try {
    work();
  } catch (const InputError&) {
    return;
  } catch (const LimitError&) {
    return;
  } catch (const Inexpressible&) {
    return;
  }
}

/// Removes the first byte, and lets it pick one of `count` options.
std::size_t take_choice(std::string_view& input, std::size_t count) {
  if (input.empty()) return 0;
  const auto byte = static_cast<unsigned char>(input.front());
  input.remove_prefix(1);
  return byte % count;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

/// A byte for the size of the pieces, then a stream.
void fuzz_framing(std::string_view input) {
  constexpr std::size_t max_body = 100;
  const std::size_t piece = 1 + take_choice(input, 16);
  protocol::FrameReader reader(max_body);
  std::vector<protocol::Frame> frames;
  for (std::size_t at = 0; at < input.size(); at += piece) {
    for (protocol::Frame& frame : reader.feed(input.substr(at, piece))) frames.push_back(frame);
  }
  require(frames == protocol::FrameReader(max_body).feed(input), "any split gives the same frames");
}

/// The body of a message.
void fuzz_message(std::string_view input) {
  protocol::Frame frame{std::string(input)};
  const auto expected = nlohmann::json::parse(input, nullptr, false);
  const protocol::Message message = protocol::read_message(frame);
  require(expected.is_discarded() || !frame.refusal.empty() || *message.json == expected,
          "valid JSON reads as the library reads it");
}

/// A printed class may take or leave the line feed, which no line holds.
bool same_lines(const Regex& a, const Regex& b) {
  constexpr std::size_t max_states = 300;
  const Regex line = Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded);
  return same_language(Regex::both({a, line}), Regex::both({b, line}), max_states);
}

/// A byte for the dialect, then a pattern.
void fuzz_regex(std::string_view input) {
  const Dialect dialect = all_dialects()[take_choice(input, all_dialects().size())];
  for (const Notation notation : {Notation::standard, Notation::boolean}) {
    allowing_refusal([&] {
      const Regex regex = parse_regex(input, notation);
      require(same_lines(normal_form(regex), regex), "normal_form keeps the language");
      const Pattern pattern = print(regex, {.dialect = dialect});
      require(is_valid_utf8(pattern.text), "a pattern is UTF-8");
      // The parser reads JavaScript's syntax, but would take a stand-in such as `\s` as ASCII.
      if (dialect != Dialect::javascript || pattern.meaning) return;
      require(same_lines(parse_regex(pattern.text), regex),
              "printing keeps the language: " + pattern.text);
    });
  }
}

/// Each line is a sample, or a negative if it starts with `!`.
void check_inference(Request request, std::span<const std::string_view> lines) {
  std::vector<std::string_view> examples;
  std::vector<std::string_view> negatives;
  for (const std::string_view line : lines) {
    line.starts_with('!') ? negatives.push_back(line.substr(1)) : examples.push_back(line);
  }
  request.examples = examples;
  request.negatives = negatives;
  allowing_refusal([&] {
    const Result result = infer(request);
    require(!result.candidates.empty() || !result.notes.empty(), "no answer comes with a note");
    for (const Candidate& candidate : result.candidates) {
      Matcher matcher(candidate.pattern.meaning.value_or(candidate.hypothesis.regex));
      const auto matches = [&](std::string_view line) { return matcher.matches(line); };
      require(std::all_of(examples.begin(), examples.end(), matches) &&
                  std::none_of(negatives.begin(), negatives.end(), matches),
              "a candidate is sound: " + candidate.pattern.text);
      for (const Explanation& row : explain(candidate.hypothesis, request.print.dialect)) {
        require(is_valid_utf8(row.meaning), "an explanation is UTF-8");
      }
    }
  });
}

/// A description, then lines.
void fuzz_english(std::string_view input) {
  const std::vector<std::string_view> lines = lines_of(input);
  if (!lines.empty()) check_inference({.description = lines.front()}, std::span(lines).subspan(1));
}

/// A byte for the options, then lines.
void fuzz_samples(std::string_view input) {
  const std::size_t options = take_choice(input, 256);
  check_inference({.grammar = options % 8 == 7 ? Grammar::paper : Grammar::full,
                   .print = {.dialect = all_dialects()[options / 8 % all_dialects().size()]},
                   .named_groups = options % 8 == 6},
                  lines_of(input));
}

/// A byte for the dialect, then lines. Each starts with two bytes that place a mark or an unmark.
void fuzz_extract(std::string_view input) {
  ExtractRequest request{.dialect = all_dialects()[take_choice(input, all_dialects().size())],
                         .lists_values = true};
  std::vector<std::string> texts;
  for (std::string_view line : lines_of(input)) {
    const std::size_t start = take_choice(line, 32);
    const std::size_t size = take_choice(line, 32);
    const std::u32string text = decode_utf8(line);
    const auto bytes = [&](std::size_t count) { return encode_utf8(text.substr(0, count)).size(); };
    if (start + size / 2 <= text.size()) {
      (size % 2 == 1 ? request.marks : request.unmarks)
          .push_back({texts.size(), bytes(start), bytes(start + size / 2)});
    }
    texts.push_back(encode_utf8(text));
  }
  const std::vector<std::string_view> lines(texts.begin(), texts.end());
  request.lines = lines;
  allowing_refusal([&] {
    const Extracted found = extract(request);
    require(found.candidates.empty() ? !found.notes.empty()
                                     : std::ranges::includes(found.values, found.marks),
            "the marks are found, or a note says why not");
    for (const Extractor& candidate : found.candidates) {
      require(
          is_valid_utf8(value_pattern(candidate.rule, request, found.script, Dialect::pcre).text),
          "a pattern is UTF-8");
    }
  });
}

/// A byte for the language, one for the column where the selection starts, then lines.
void fuzz_selection(std::string_view input) {
  constexpr std::array languages = {"plaintext", "markdown", "javascript", "python", "go",  "rust",
                                    "cpp",       "sh",       "vim",        "ruby",   "lua", "yaml"};
  const server::Syntax syntax = server::syntax_of(languages[take_choice(input, languages.size())]);
  const std::size_t column = take_choice(input, 8);
  const std::string text = encode_utf8(decode_utf8(input));  // as documents are
  std::vector<server::SelectedLine> lines;
  for (const std::string_view line : lines_of(text)) {
    const std::size_t start = encode_utf8(decode_utf8(line).substr(0, column)).size();
    lines.push_back({line, line.substr(start)});
  }
  for (const auto leading :
       {server::LeadingComment::may_describe, server::LeadingComment::is_sample}) {
    const server::Samples samples = server::read_samples(lines, syntax, leading);
    require(std::all_of(samples.values.begin(), samples.values.end(), is_valid_utf8) &&
                is_valid_utf8(samples.description) && is_valid_utf8(server::summary_of(samples)),
            "samples are UTF-8");
    require(!server::describes_a_pattern(samples.description) || !samples.description.empty(),
            "an empty description describes nothing");
  }
}

/// A byte for the column, or for none, then the lines.
void fuzz_formats(std::string_view input) {
  const std::size_t column = take_choice(input, 4);
  if (!is_valid_utf8(input)) return;
  const std::vector<std::string_view> lines = lines_of(input);
  AuditRequest request{.lines = lines, .print = {.dialect = Dialect::pcre}};
  if (column > 0) request.column = {std::to_string(column)};
  allowing_refusal([&] {
    const Audit found = audit(request);
    std::size_t placed = found.odd.size();
    for (const LineFormat& format : found.formats) {
      placed += format.lines.size();
      if (column > 0) continue;
      const Regex regex = parse_regex(format.pattern.text);
      require(!backtracks_exponentially(regex), "a format's regex is safe to run");
      Matcher matcher(regex);
      for (const std::uint32_t line : format.lines)
        require(matcher.matches(lines.at(line)), "a format's regex matches its lines");
    }
    require(placed == found.total, "each line has one format, or is odd");
  });
}

/// A byte for the dialect and the fit, then a regex, then lines. One that starts with `-` must not
/// match.
void fuzz_repair(std::string_view input) {
  const std::size_t options = take_choice(input, 256);
  const Dialect dialect = all_dialects()[options / 2 % all_dialects().size()];
  const std::vector<std::string_view> lines = lines_of(input);
  std::vector<std::string_view> examples;
  std::vector<std::string_view> negatives;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    lines[i].starts_with('-') ? negatives.push_back(lines[i].substr(1))
                              : examples.push_back(lines[i]);
  }
  allowing_refusal([&] {
    const bool searches = options % 2 == 1;
    const repair::Result result =
        repair::repair({.drafts = std::span(lines).first(lines.empty() ? 0 : 1),
                        .dialect = dialect,
                        .fit = searches ? repair::Fit::anywhere : repair::Fit::whole,
                        .examples = examples,
                        .negatives = negatives});
    require(!result.repairs.empty() || !result.notes.empty(), "no repair has a reason");
    for (const repair::Repair& each : result.repairs) {
      const source::Source read = source::read(each.regex, dialect);
      require(dialect == Dialect::ere ||
                  read.group_names == source::read(lines[0], dialect).group_names,
              "a repair keeps the groups");
      source::Runner runner(read, searches ? source::Extent::search : source::Extent::whole);
      const auto matches = [&](std::string_view line) { return runner.matches(line); };
      require(std::ranges::all_of(examples, matches) && std::ranges::none_of(negatives, matches),
              "a repair fits the lines");
    }
  });
}

/// A byte for the language, then a document.
void fuzz_literals(std::string_view input) {
  const auto styles = server::all_literal_styles();
  const std::string_view language = name_of(styles[take_choice(input, styles.size())]);
  const protocol::Text text(encode_utf8(decode_utf8(input)), {});
  const server::RegexFinder finder(text, language, server::host_of(language));
  for (const server::RegexInFile& regex : finder.within({0, text.size()})) {
    require(regex.spellings.size() == decode_utf8(regex.pattern).size() &&
                regex.whole.end <= text.size(),
            "each character has its place");
    require(finder.with_pattern(regex, regex.pattern).value_or(text.slice(regex.whole)) ==
                text.slice(regex.whole),
            "untouched text stays");
    (void)finder.with_pattern(regex, "[\"'`/]" + regex.pattern + "\\d");
  }
}

/// A byte for the dialect and one for the dialect to convert to, then a regex and lines to try.
void fuzz_explain(std::string_view input) {
  const Dialect dialect = all_dialects()[take_choice(input, all_dialects().size())];
  const Dialect target = all_dialects()[take_choice(input, all_dialects().size())];
  if (!is_valid_utf8(input) || input.empty()) return;
  const std::vector<std::string_view> lines = lines_of(input);
  if (lines.empty()) return;
  allowing_refusal([&] {
    const source::Source typed = source::read(lines[0], dialect);
    const Overview overview = overview_of(typed);
    for (const TypedPart& part : overview.parts) {
      require(part.span.start < part.span.end && part.span.end <= typed.text.size() &&
                  !part.meaning.empty(),
              "a part lies within the regex, and has a meaning");
    }
    for (const RegexProblem& problem : overview.problems)
      require(problem.span.start <= problem.span.end && problem.span.end <= typed.text.size(),
              "a problem lies within the regex");
    Trial trial(typed, source::Extent::search);
    for (const std::string& example : overview.examples)
      require(trial.run(example).verdict == Outcome::Verdict::match, "an example matches");
    for (const std::string_view line : lines) (void)trial.run(line);
    (void)convert(typed, {target});
  });
}

/// A byte for the number of pairs, then their lines in turn, then the document.
void fuzz_rewrite(std::string_view input) {
  const std::size_t count = take_choice(input, 3) + 1;
  const std::vector<std::string_view> lines = lines_of(input);
  if (!is_valid_utf8(input) || lines.size() < 2 * count) return;
  std::vector<LinePair> pairs;
  pairs.reserve(count);
  for (std::size_t i = 0; i < count; ++i) pairs.push_back({lines[2 * i], lines[2 * i + 1]});
  allowing_refusal([&] {
    for (const Rewrite& rewrite : infer_rewrites({.pairs = pairs, .lines = lines})) {
      for (const LinePair& pair : pairs) {
        const auto changed = changed_lines(rewrite.substitution, {&pair.before, 1});
        require(
            (changed.empty() ? pair.before : std::string_view(changed.front().text)) == pair.after,
            "a rewrite explains each pair");
      }
      for (const ChangedLine& line : changed_lines(rewrite.substitution, lines))
        require(is_valid_utf8(line.text), "a rewrite cuts no character");
    }
  });
}

}  // namespace

FuzzTarget fuzz_target_named(std::string_view name) {
  const std::map<std::string_view, FuzzTarget> targets = {
      {"english", fuzz_english},     {"explain", fuzz_explain},   {"formats", fuzz_formats},
      {"framing", fuzz_framing},     {"regex", fuzz_regex},       {"samples", fuzz_samples},
      {"selection", fuzz_selection}, {"literals", fuzz_literals}, {"repair", fuzz_repair},
      {"rewrite", fuzz_rewrite},     {"extract", fuzz_extract},   {"message", fuzz_message}};
  if (!targets.contains(name)) throw std::invalid_argument("no fuzz target: " + std::string(name));
  return targets.at(name);
}

}  // namespace inferex::test
