#include "engine/dialects/print.h"

#include <algorithm>
#include <utility>

#include "engine/automata/backtracking.h"
#include "engine/automata/compare.h"
#include "engine/automata/elimination.h"
#include "engine/dialects/classes.h"
#include "engine/dialects/plain_form.h"
#include "engine/dialects/read.h"
#include "engine/dialects/search_order.h"
#include "engine/dialects/syntax.h"
#include "engine/dialects/token_edges.h"
#include "engine/dialects/writer.h"
#include "engine/regex/properties.h"
#include "engine/text/errors.h"

namespace inferex {
namespace {

/// Caps on what a rewrite through the automaton may give, in about characters.
constexpr std::size_t readable_size = 200;
constexpr std::size_t max_size = 1000;

bool holds_category(const Regex& regex) {
  return printing::is_intricate(regex.members()) ||
         std::ranges::any_of(regex.children(), holds_category);
}

Pattern write_and_read_back(const Regex& regex, printing::Anchors anchors,
                            const PrintOptions& options) {
  Pattern pattern = write(regex, anchors, printing::syntax_of(options.dialect), options);
  // Python's letters are made from its Unicode `\w`, which `(?a)` would take away.
  if (options.dialect == Dialect::python && !holds_category(regex)) {
    Pattern ascii = write(regex, anchors, printing::ascii_python(), options);
    if (ascii.text.size() < pattern.text.size() || ascii.notes.size() < pattern.notes.size())
      pattern = std::move(ascii);
  }
  try {
    Regex meaning = read_pattern(pattern, options.dialect, options.hazards);
    if (meaning != regex) pattern.meaning = std::move(meaning);
  } catch (const InputError& error) {
    throw Inexpressible(std::string("what was printed does not read back: ") + error.what());
  }
  return pattern;
}

Pattern print_unanchored(const Regex& regex, const PrintOptions& options) {
  const Regex ordered = printing::longest_first(regex);
  Pattern pattern = write_and_read_back(ordered, {.start = false, .end = false}, options);
  const bool longest_wins =
      options.dialect == Dialect::ere || options.dialect == Dialect::postgresql;
  if (longest_wins ||
      printing::search_takes_whole(pattern.meaning.value_or(ordered), options.samples)) {
    return pattern;
  }
  pattern = write_and_read_back(ordered, {.start = false}, options);
  pattern.notes.emplace_back("The end anchor stays, since a search would stop inside a sample.");
  return pattern;
}

/// ERE's `\b` follows the locale, so it will not do next to letters past ASCII.
Regex with_usable_boundaries(const Regex& regex, const PrintOptions& options) {
  const bool unusable = options.dialect == Dialect::ere && options.hazards.past_ascii;
  if (!unusable || !regex.holds(Regex::Kind::boundary)) return regex;
  if (auto plain = printing::through_dfa(regex, max_size)) return *plain;
  throw Inexpressible("POSIX ERE has no word boundary that ignores letters past ASCII");
}

Pattern print_search(const Regex& regex, const PrintOptions& options) {
  const Regex rest = Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded);
  auto sought = factors_of(regex);
  const bool open_start = sought.front() == rest;
  const bool open_end = sought.size() > 1 && sought.back() == rest;
  sought = sought.first(sought.size() - (open_end ? 1 : 0)).subspan(open_start ? 1 : 0);
  const Regex usable =
      with_usable_boundaries(Regex::concat({sought.begin(), sought.end()}), options);
  Pattern pattern = write_and_read_back(usable, {.start = !open_start, .end = !open_end}, options);
  if (auto& meaning = pattern.meaning) {
    meaning = Regex::concat({open_start ? rest : Regex(), *meaning, open_end ? rest : Regex()});
  }
  return pattern;
}

Pattern print_plain(const Regex& regex, const PrintOptions& options) {
  const Regex usable = with_usable_boundaries(regex, options);
  if (options.anchors) return write_and_read_back(usable, {}, options);
  if (!options.whole_tokens) return print_unanchored(usable, options);
  const Regex bounded = printing::with_token_boundaries(usable);
  Pattern pattern = print_unanchored(bounded, options);
  printing::guard_loose_ends(pattern, bounded, options.dialect);
  return pattern;
}

/// The rewriting is meant to be exact, but a wrong regex is worse than none.
bool provably_differ(const Regex& a, const Regex& b) {
  try {
    return !same_language(a, b);
  } catch (const LimitError&) {
    return false;
  }
}

std::optional<Regex> without_conditions(const Regex& regex, const PrintOptions& options) {
  if (!is_boolean(regex)) return regex;
  std::optional<Regex> plain;
  // Lookaheads need anchors.
  if (!options.anchors) plain = printing::plain_form(regex, {false, readable_size});
  if (!plain)
    plain = printing::plain_form(regex, {printing::syntax_of(options.dialect).lookahead, max_size});
  return plain && !provably_differ(*plain, regex) ? plain : std::nullopt;
}

/// The same language, in a form that the dialect can say and its engine runs quickly.
Regex printable_form(const Regex& regex, const PrintOptions& options) {
  const printing::Syntax& syntax = printing::syntax_of(options.dialect);
  if (const auto plain = without_conditions(regex, options)) {
    if (!syntax.backtracks) return *plain;
    // A new condition has to be placed as the others were.
    Regex safe = with_safe_loops(*plain, /*may_add_conditions=*/!is_boolean(*plain));
    if (is_boolean(*plain)) return safe;
    const auto placed = without_conditions(safe, options);
    return placed ? *placed : with_safe_loops(*plain, /*may_add_conditions=*/false);
  }
  if (syntax.lookahead) {
    throw Inexpressible(
        "these conditions on a part of the line need too long a regex; test them one by one");
  }
  throw Inexpressible(std::string(syntax.title) +
                      " has no lookahead, and without it these conditions need too long a regex; "
                      "test them one by one");
}

}  // namespace

Pattern print(const Regex& regex, const PrintOptions& options) {
  if (options.search && !is_boolean(regex)) return print_search(regex, options);
  const Regex plain = printable_form(regex, options);
  if (options.anchors || !is_boolean(plain)) return print_plain(plain, options);
  Pattern pattern = write_and_read_back(plain, {}, options);
  pattern.notes.emplace_back("The anchors stay, since the lookaheads need them.");
  return pattern;
}

}  // namespace inferex
