// Looks for an input on which a backtracking engine is slow: the text up to a repeat, a string that
// the repeat can take in several ways many times over, and a character that makes the match fail.
// The tree suggests such inputs, and a run with a count of steps decides.
#include <algorithm>
#include <utility>

#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/convert/convert.h"
#include "engine/dialects/syntax.h"
#include "engine/explain/examples.h"
#include "engine/explain/problems.h"
#include "engine/regex/normal_form.h"
#include "engine/source/lower.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Node;
using Input = RegexProblem::Input;

struct Growth {
  /// With so many pumps, only this growth or a worse one takes more than `slow_steps`.
  std::size_t tried;
  /// With so many, an engine takes many seconds.
  std::size_t shown;
};
constexpr Growth exponential{22, 50};
constexpr Growth cubic{70, 5000};
constexpr std::uint32_t slow_steps = 40'000;
/// Fewer turns than this cannot make a repeat slow.
constexpr std::uint32_t many_turns = 10;
constexpr std::size_t max_runs = 150;
constexpr std::size_t cubic_run_cost = 4;
constexpr std::size_t max_pump_length = 40;
constexpr std::uint32_t pump_seeds = 10;
/// Rewriting a longer repeat takes too long, and no one would read the result.
constexpr std::size_t max_rewritten = 120;
constexpr std::size_t max_analysed = 2000;

bool is_loop(const Node& node) {
  return node.kind == source::Kind::repeat && node.counts.max >= many_turns &&
         node.greed != source::Greed::possessive;
}

class Prober {
 public:
  Prober(const source::Source& source, source::Runner& runner) : source_(source), runner_(runner) {
    runner.limit_steps(slow_steps);
  }

  std::optional<Input> slow_input(const Node& loop, const std::vector<std::u32string>& pumps,
                                  Growth growth) {
    if (runs_ >= max_runs) return std::nullopt;
    Input input{.prefix = Sampler(source_, 1).text_before(loop), .times = growth.tried};
    for (const std::u32string& pump : pumps) {
      input.pump = pump;
      for (const char32_t* suffix : {U"!", U"", U"\n!", U"a"}) {
        input.suffix = suffix;
        // Cubic time takes a long line, and a line has no break inside it.
        const bool is_cubic = growth.tried == cubic.tried;
        if (is_cubic && input.suffix.starts_with('\n')) continue;
        runs_ += is_cubic ? cubic_run_cost : 1;
        if (runs_ > max_runs) return std::nullopt;
        if (!is_slow(input)) continue;
        // A long prefix can be slow by its length alone.
        if (is_slow({input.prefix, pump, 1, suffix})) return std::nullopt;
        input.times = growth.shown;
        return input;
      }
    }
    return std::nullopt;
  }

  bool is_slow(const Input& input) { return runner_.is_slow(input.text()); }

 private:
  const source::Source& source_;
  source::Runner& runner_;
  std::size_t runs_ = 0;
};

void add_pump(std::vector<std::u32string>& pumps, std::u32string pump) {
  if (!pump.empty() && pump.size() <= max_pump_length &&
      std::ranges::find(pumps, pump) == pumps.end())
    pumps.push_back(std::move(pump));
}

/// One turn of each branch, and single characters that several parts of the loop take.
std::vector<std::u32string> pumps_of(const source::Source& source, const Node& loop) {
  std::vector<std::u32string> pumps;
  std::vector<const Node*> classes;
  walk(loop, [&](const Node& node) {
    const bool is_item = !classes.empty() && node.span.start < classes.back()->span.end;
    if (node.is_class() && !is_item && classes.size() < many_turns) classes.push_back(&node);
  });
  for (const Node* one : classes) add_pump(pumps, Sampler(source, 1).text_of({one, 1}));
  for (std::uint32_t seed = 0; seed < pump_seeds / 2; ++seed)
    add_pump(pumps, Sampler(source, seed).text_of({&loop.body(), 1}));
  for (const Node* one : classes) {
    for (const Node* other : classes) {
      const Node both{.kind = source::Kind::bracket, .members = one->members & other->members};
      if (one < other && pumps.size() < 2 * std::size_t{pump_seeds})
        add_pump(pumps, Sampler(source, 1).text_of({&both, 1}));
    }
  }
  std::ranges::stable_sort(pumps, {}, &std::u32string::size);
  return pumps;
}

/// The same strings, in a form that takes each in one way.
std::optional<Fix> safe_form(const source::Source& source, const Node& loop, source::Extent extent,
                             Input input) {
  std::vector<const Node*> captures;
  bool is_plain = loop.span.size() <= max_rewritten;
  walk(loop, [&](const Node& node) {
    if (node.is_group(source::Group::capture)) captures.push_back(&node);
    const bool is_group = node.kind == source::Kind::group && node.group <= source::Group::capture;
    is_plain &= (is_group || node.is_class() || node.kind <= source::Kind::repeat) &&
                node.greed == source::Greed::greedy && node.flags == loop.flags;
  });
  walk(source.root, [&](const Node& node) {
    is_plain &= captures.empty() ||
                (node.kind != source::Kind::reference && node.kind != source::Kind::call);
  });
  // One group can go around the new form, so that all keep their numbers.
  if (!is_plain || captures.size() > 1 || (!captures.empty() && captures[0] != &loop.body()))
    return std::nullopt;
  const Regex before = text_taken(source, loop);
  const Regex after = normal_form(with_safe_loops(normal_form(before), false));
  auto text = backtracks_exponentially(after) ? std::nullopt : spell_within(after, source, loop);
  if (!text || text->size() > 2 * max_rewritten) return std::nullopt;
  const std::string title =
      "Rewrite it as " + *text +
      (captures.empty() ? "" : " (all within group " + std::to_string(captures[0]->number) + ")");
  if (!captures.empty())
    text = encode_utf8(source.text_of({loop.span.start, captures[0]->body().span.start})) + *text +
           ")";
  std::string regex = replaced(source, loop.span, *text);
  const source::Source fixed = source::read(regex, source.dialect, source.flags);
  source::Runner runner(fixed, extent);
  input.times = exponential.tried;
  const bool is_same =
      surely_same_language(text_taken(fixed, fixed.root), text_taken(source, source.root));
  return is_same && !Prober(fixed, runner).is_slow(input)
             ? std::optional(Fix{title, std::move(regex), true})
             : std::nullopt;
}

/// Each loop's own character, alone and with the text that follows the loop.
std::vector<std::u32string> shared_pumps(const source::Source& source, const Node& loop,
                                         std::span<const Node* const> loops) {
  std::vector<std::u32string> pumps;
  const std::u32string before = Sampler(source, 1).text_before(loop);
  for (const Node* later : loops) {
    if (later->span.start <= loop.span.start || pumps.size() >= pump_seeds) continue;
    const std::u32string reached = Sampler(source, 1).text_before(*later);
    const Node both{.kind = source::Kind::bracket,
                    .members = characters_used(text_taken(source, loop, true)) &
                               characters_used(text_taken(source, *later, true))};
    add_pump(pumps, Sampler(source, 1).text_of({&both, 1}));
    if (reached.starts_with(before)) add_pump(pumps, reached.substr(before.size()));
  }
  return pumps;
}

}  // namespace

std::optional<RegexProblem> slowness_of(const source::Source& source, source::Extent extent,
                                        source::Runner& runner) {
  // Vim's usual engine does not backtrack either.
  if (!printing::syntax_of(source.dialect).backtracks || source.dialect == Dialect::vim)
    return std::nullopt;
  std::vector<const Node*> loops;
  walk(source.root, [&](const Node& node) {
    if (is_loop(node) && node.span.size() <= max_analysed && loops.size() < max_runs)
      loops.push_back(&node);
  });
  Prober prober(source, runner);
  for (const Node* loop : loops) {
    if (loop->body().is_class()) continue;
    const Regex body = text_taken(source, loop->body(), true);
    std::size_t choices = 0;
    walk(loop->body(),
         [&](const Node& node) { choices += node.kind == source::Kind::alternation ? 1 : 0; });
    // The inner tree merges equal branches, which an engine does not.
    if (choices == 0 && !has_ambiguous_turns(Regex::repeat(body, 0, Regex::unbounded))) continue;
    const auto input = prober.slow_input(*loop, pumps_of(source, *loop), exponential);
    if (!input) continue;
    return RegexProblem{"slow", loop->span,
                        "This repeat can take the same text in many ways, so a short string that "
                        "fails can take hours.",
                        input, safe_form(source, *loop, extent, *input)};
  }
  if (loops.size() < 3 || source.text.size() > max_analysed ||
      ways_to_backtrack(text_taken(source, source.root, true)) < steep_ways)
    return std::nullopt;
  for (const Node* loop : std::span(loops).first(std::min<std::size_t>(loops.size(), many_turns))) {
    if (const auto input = prober.slow_input(*loop, shared_pumps(source, *loop, loops), cubic))
      return RegexProblem{"slow", loop->span,
                          "This repeat and later ones compete for the same text, so a long line "
                          "that fails can take minutes.",
                          input};
  }
  return std::nullopt;
}

}  // namespace inferex
