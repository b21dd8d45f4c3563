#include "engine/extract/run.h"

#include <algorithm>
#include <utility>

#include "engine/extract/view.h"
#include "engine/pcre/pcre.h"
#include "engine/regex/properties.h"
#include "engine/text/cancellation.h"
#include "engine/text/utf8.h"

namespace inferex::extraction {
namespace {

/// The kinds of the characters that stand just outside the matches.
struct Neighbours {
  Kinds before = 0;
  Kinds after = 0;
};

Kinds kind_at(std::string_view line, std::size_t at) {
  if (at >= line.size()) return 0;
  while (at > 0 && (line[at] & 0xC0) == 0x80) --at;
  line.remove_prefix(at);
  return kind_of(take_character(line));
}

std::vector<Place> search(const Rule& rule, std::span<const std::string_view> lines,
                          const Script& script, Form form, Neighbours& neighbours) {
  const Printed printed = print_rule(rule, {.form = form, .script = script});
  const Pcre regex(printed.pattern.text);
  const bool is_anchored = !rule.before.empty() && rule.before[0].kind == Piece::Kind::line_start;
  std::vector<Place> values;
  for (std::size_t number = 0; number < lines.size(); ++number) {
    CancellationScope::poll();
    const std::string_view line = lines[number];
    std::uint32_t options = 0;
    for (std::size_t from = 0; regex.matches(line, from, options);) {
      const Pcre::Span match = regex.span().value_or(Pcre::Span{});
      const Pcre::Span value = regex.span(printed.group).value_or(match);
      values.push_back({number, value.start, value.end});
      neighbours.before |= kind_at(line, match.start - 1);
      neighbours.after |= kind_at(line, match.end);
      if (is_anchored) break;
      from = match.end;
      options = match.start == match.end ? PCRE2_NOTEMPTY_ATSTART : 0;
    }
  }
  return values;
}

bool guards_start(const Rule& rule) {
  return !rule.before.empty() && rule.before.front().kind == Piece::Kind::word_start;
}
bool guards_end(const Rule& rule) {
  return !rule.after.empty() && rule.after.back().kind == Piece::Kind::word_end;
}

bool is_open_ended(const Regex& regex) {
  const Regex& last = factors_of(regex).back();
  return last.max() == Regex::unbounded || (is_optional(last) && is_open_ended(last.body()));
}

/// As in `\bGET\b.*`, which would look odd with one boundary.
bool has_selector(const Pieces& pieces) {
  return std::ranges::any_of(pieces, [](const Piece& piece) { return piece.regex == any_text(); });
}

/// A value with no context keeps its boundaries, and so does one of a fixed length: on other text
/// they would take part of a longer token.
Rule without_spare_guards(Rule rule) {
  const bool has_left = rule.before.size() > (guards_start(rule) ? 1 : 0);
  if (guards_end(rule)) {
    if (rule.after.size() > 1 ? !has_selector(rule.after)
                              : has_left && is_open_ended(rule.after.back().regex))
      rule.after.pop_back();
  }
  if (guards_start(rule) && has_left && rule.before[1].kind == Piece::Kind::plain &&
      !has_selector(rule.before))
    rule.before.erase(rule.before.begin());
  return rule;
}

}  // namespace

std::vector<Place> values_of(const Rule& rule, std::span<const std::string_view> lines,
                             const Script& script, Form form) {
  Neighbours unused;
  return search(rule, lines, script, form, unused);
}

bool has_guards(const Rule& rule) { return guards_start(rule) || guards_end(rule); }

std::vector<Place> settle_guards(Rule& rule, std::span<const std::string_view> lines,
                                 const Script& script, bool may_drop) {
  Rule trial = may_drop ? without_spare_guards(rule) : rule;
  while (true) {
    Neighbours neighbours;
    std::vector<Place> values = search(trial, lines, script, Form::group, neighbours);
    bool is_settled = true;
    // A guard that is missing comes back, and one that lets a letter past ASCII by is widened.
    const auto tighten = [&](Pieces& pieces, Pieces::iterator place, Piece* present, Piece guard,
                             Kinds kinds) {
      guard.is_wide = (kinds & kind::foreign) != 0;
      if (present != nullptr ? !guard.is_wide || present->is_wide : (kinds & kind::word) == 0)
        return;
      is_settled = false;
      if (present != nullptr) {
        present->is_wide = true;
      } else {
        pieces.insert(place, std::move(guard));
      }
    };
    if (guards_start(rule))
      tighten(trial.before, trial.before.begin(),
              guards_start(trial) ? &trial.before.front() : nullptr, rule.before.front(),
              neighbours.before);
    if (guards_end(rule))
      tighten(trial.after, trial.after.end(), guards_end(trial) ? &trial.after.back() : nullptr,
              rule.after.back(), neighbours.after);
    if (is_settled) {
      rule = std::move(trial);
      return values;
    }
  }
}

}  // namespace inferex::extraction
