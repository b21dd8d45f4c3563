#include "engine/regex/normal_form.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "engine/regex/properties.h"
#include "engine/text/cancellation.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;
using Parts = std::vector<Regex>;
constexpr std::uint32_t unbounded = Regex::unbounded;

/// Any regex, seen as a repeat.
struct Run {
  explicit Run(const Regex& regex)
      : body(regex.kind() == Kind::repeat ? regex.body() : regex),
        min(regex.kind() == Kind::repeat ? regex.min() : 1),
        max(regex.kind() == Kind::repeat ? regex.max() : 1) {}

  [[nodiscard]] bool varies() const { return min < max; }
  [[nodiscard]] bool endless() const { return max == unbounded; }
  [[nodiscard]] Regex shortest() const { return Regex::repeat(body, min, min); }

  const Regex& body;
  std::uint32_t min;
  std::uint32_t max;
};

Regex star(Regex body) { return Regex::repeat(std::move(body), 0, unbounded); }

/// The members of a class that is repeated without end.
std::optional<CharSet> endless_class(const Regex& regex) {
  return Run(regex).endless() ? as_class(regex.body()) : std::nullopt;
}

/// Unlike `may_be_empty`, this is never a mere bound.
bool matches_empty(const Regex& regex) {
  return !is_boolean(regex) && !regex.holds(Kind::boundary) && may_be_empty(regex);
}

// Repeats.

/// `(?:x{a,b}){c,d}` is `x{ac,bd}` when no count in between is missed.
std::optional<Regex> multiply_out(const Run& outer) {
  if (outer.body.kind() != Kind::repeat) return std::nullopt;
  const Run inner(outer.body);
  const std::uint32_t min = multiply_counts(inner.min, outer.min);
  const std::uint32_t max = multiply_counts(inner.max, outer.max);
  const bool gap =
      add_counts(min, inner.min) > add_counts(multiply_counts(inner.max, outer.min), 1);
  const bool overflows =
      min == unbounded || (max == unbounded && !inner.endless() && !outer.endless());
  if ((outer.varies() && gap) || overflows) return std::nullopt;
  return Regex::repeat(inner.body, min, max);
}

/// `(?:a+|b)+` is `(?:a|b)+`.
std::optional<Regex> unnest_alternatives(const Run& run) {
  if (!run.endless() || run.body.kind() != Kind::either) return std::nullopt;
  Regex body = map_children(run.body, [](const Regex& alternative) {
    return Run(alternative).min == 1 ? Run(alternative).body : alternative;
  });
  if (body == run.body) return std::nullopt;
  return Regex::repeat(std::move(body), run.min, unbounded);
}

/// `(?:x+s?)+` is `x+(?:sx+)*s?`.
std::optional<Regex> require_separator(const Run& run) {
  const auto parts = factors_of(run.body);
  if (!run.endless() || run.min > 1 || parts.size() != 2 || !is_optional(parts[1]))
    return std::nullopt;
  if (!Run(parts[0]).endless() || Run(parts[0]).min != 1) return std::nullopt;
  const Regex more = star(Regex::concat({parts[1].body(), parts[0]}));
  return Regex::repeat(Regex::concat({parts[0], more, parts[1]}), run.min, 1);
}

/// `(?:.*x.*){3,}` is `(?:[^x]*x){3}.*`.
std::optional<Regex> share_padding(const Run& run) {
  const auto parts = factors_of(run.body);
  if (run.max == 1 || parts.size() < 3 || parts.front() != parts.back()) return std::nullopt;
  const Regex& padding = parts.front();
  const auto filler = endless_class(padding);
  if (!filler || padding.min() != 0) return std::nullopt;
  const Regex core = Regex::concat({parts.begin() + 1, parts.end() - 1});
  const bool absorbs_more = filler->includes(characters_used(core));
  const auto counted = absorbs_more ? as_class(core) : std::nullopt;
  const Regex gap = counted ? star(Regex::set(*filler - *counted)) : padding;
  const std::uint32_t min = std::max(run.min, 1U);
  const Regex turns = Regex::repeat(Regex::concat({gap, core}), min, absorbs_more ? min : run.max);
  return Regex::repeat(Regex::concat({turns, padding}), std::min(run.min, 1U), 1);
}

Regex tidy_repeat(const Regex& regex) {
  const Run run(regex);
  if (run.body.children().empty()) return regex;
  if (is_optional(regex) && matches_empty(run.body)) return run.body;
  if (regex.holds(Kind::capture)) return regex;
  for (const auto rule : {multiply_out, unnest_alternatives, require_separator, share_padding}) {
    if (const auto rewritten = rule(run)) return normal_form(*rewritten);
  }
  return regex;
}

// Alternatives.

Regex tidy_either(const Regex& regex) {
  Parts kept;
  std::optional<std::size_t> class_at;
  CharSet members;
  bool optional = false;
  for (const Regex& alternative : regex.children()) {
    const auto more = as_class(alternative);
    if (more) members = members | *more;
    if (alternative.kind() == Kind::empty) {
      optional = true;
    } else if (!more || !class_at) {
      if (more) class_at = kept.size();
      kept.push_back(alternative);
    }
  }
  if (kept.size() == regex.children().size()) return regex;
  if (class_at) kept[*class_at] = Regex::set(std::move(members));
  Regex merged = Regex::either(std::move(kept));
  return optional ? tidy_repeat(Regex::optional(std::move(merged))) : merged;
}

// Sequences. Each rule looks at the last few parts, and says what to put in their place.

struct Replacement {
  std::size_t count;
  Parts parts;
};

using Rule = std::optional<Replacement> (*)(std::span<const Regex>);

const Regex& from_end(std::span<const Regex> parts, std::size_t n) {
  return parts[parts.size() - n];
}

/// `\d\d+` is `\d{2,}`.
std::optional<Replacement> add_up(std::span<const Regex> parts) {
  const Regex& left = from_end(parts, 2);
  const Regex& right = parts.back();
  const Run a(left);
  const Run b(right);
  if (a.body != b.body || left.holds(Kind::capture)) return std::nullopt;
  if (left.kind() == Kind::literal || right.kind() == Kind::literal) return std::nullopt;
  if (left.kind() == Kind::boundary && right == left) return Replacement{2, {left}};
  const bool is_class = a.body.kind() == Kind::set;
  if (!is_class && left.kind() != Kind::repeat && right.kind() != Kind::repeat) return std::nullopt;
  return Replacement{2,
                     {Regex::repeat(a.body, add_counts(a.min, b.min), add_counts(a.max, b.max))}};
}

/// `abb*` is `ab+`, and `,\d+(?:,\d+)*` is `(?:,\d+)+`.
std::optional<Replacement> absorb_before(std::span<const Regex> parts) {
  const Run run(parts.back());
  if (!run.endless() || run.min != 0 || run.body.holds(Kind::capture)) return std::nullopt;
  const auto unit = factors_of(run.body);
  if (unit.size() >= parts.size()) return std::nullopt;
  const auto before = parts.last(unit.size() + 1).first(unit.size());
  if (!std::equal(unit.begin() + 1, unit.end(), before.begin() + 1)) return std::nullopt;
  auto text = before.front().text();
  const bool ends_literal = unit[0].kind() == Kind::literal && text.ends_with(unit[0].text());
  if (!ends_literal && before.front() != unit[0]) return std::nullopt;
  text.remove_suffix(unit[0].text().size());
  return Replacement{unit.size() + 1,
                     {Regex::literal(text), Regex::repeat(run.body, 1, unbounded)}};
}

/// `a*ab` is `a+b`.
std::optional<Replacement> absorb_after(std::span<const Regex> parts) {
  const Run run(from_end(parts, 2));
  const auto unit = run.body.text();
  auto text = parts.back().text();
  if (!run.endless() || unit.empty() || !text.starts_with(unit)) return std::nullopt;
  std::uint32_t min = run.min;
  for (; text.starts_with(unit); ++min) text.remove_prefix(unit.size());
  return Replacement{2, {Regex::repeat(run.body, min, unbounded), Regex::literal(text)}};
}

/// `[a-z]+[a-z0-9]+` is `[a-z][a-z0-9]+`: the wider class takes whatever both could.
std::optional<Replacement> yield_overlap(std::span<const Regex> parts) {
  const Regex& left = from_end(parts, 2);
  const Regex& right = parts.back();
  const Run a(left);
  const Run b(right);
  if (!a.varies() || !b.varies() || (!a.endless() && !b.endless())) return std::nullopt;
  const auto first = as_class(a.body);
  const auto second = as_class(b.body);
  if (!first || !second || !first->intersects(*second)) return std::nullopt;
  if (b.endless() && second->includes(*first)) return Replacement{2, {a.shortest(), right}};
  if (a.endless() && first->includes(*second)) return Replacement{2, {left, b.shortest()}};
  if (!a.endless() || !b.endless() || b.min > 1) return std::nullopt;
  const Regex beyond = Regex::concat({Regex::set(*second - *first), star(b.body)});
  return Replacement{
      2, {left, b.min == 0 ? Regex::optional(beyond) : Regex::either({beyond, b.body})}};
}

/// `\d+\.?\d*` is `\d+(?:\.\d*)?`, and `\d*\.?\d+` is `(?:\d*\.)?\d+`.
std::optional<Replacement> bind_separator(std::span<const Regex> parts) {
  if (parts.size() < 3 || !is_optional(from_end(parts, 2))) return std::nullopt;
  const Regex& left = from_end(parts, 3);
  const Regex& separator = from_end(parts, 2).body();
  const Regex& right = parts.back();
  const auto first = endless_class(left);
  const auto second = endless_class(right);
  if (!first || !second) return std::nullopt;
  const bool left_is_wider = first->includes(*second);
  if (left_is_wider && right.min() == 0) {
    return Replacement{3, {left, Regex::optional(Regex::concat({separator, right}))}};
  }
  if (second->includes(*first) && (left.min() == 0 || !left_is_wider)) {
    const Regex rest = Regex::optional(Regex::concat({star(left.body()), separator}));
    return Replacement{3, {Run(left).shortest(), rest, right}};
  }
  if (!left_is_wider) return std::nullopt;
  return Replacement{
      3, {left, Regex::either({Regex::concat({separator, right}), Run(right).shortest()})}};
}

std::optional<Replacement> rewrite_end(std::span<const Regex> parts) {
  if (parts.size() < 2) return std::nullopt;
  for (const Rule rule : {add_up, absorb_before, absorb_after, yield_overlap, bind_separator}) {
    if (auto replacement = rule(parts)) return replacement;
  }
  return std::nullopt;
}

Regex tidy_concat(const Regex& regex) {
  const auto parts = regex.children();
  std::size_t tidy = 0;
  while (tidy < parts.size() && !rewrite_end(parts.first(tidy + 1))) ++tidy;
  if (tidy == parts.size()) return regex;

  Parts done(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(tidy));
  Parts waiting(parts.rbegin(), parts.rend() - static_cast<std::ptrdiff_t>(tidy));
  while (!waiting.empty()) {
    done.push_back(std::move(waiting.back()));
    waiting.pop_back();
    const auto replacement = rewrite_end(done);
    if (!replacement) continue;
    done.resize(done.size() - replacement->count);
    for (const Regex& part : std::views::reverse(replacement->parts)) {
      if (part.kind() != Kind::empty) waiting.push_back(normal_form(part));
    }
  }
  return Regex::concat(std::move(done));
}

}  // namespace

Regex normal_form(const Regex& regex) {
  CancellationScope::poll();
  Regex node = map_children(regex, normal_form);
  switch (node.kind()) {
    case Kind::repeat:
      return tidy_repeat(node);
    case Kind::either:
      return tidy_either(node);
    case Kind::concat:
      return tidy_concat(node);
    default:
      return node;
  }
}

}  // namespace inferex
