#include "engine/regex/properties.h"

#include <algorithm>
#include <ranges>
#include <string>

namespace inferex {
namespace {

using Kind = Regex::Kind;

enum class Where { first, last, anywhere };

CharSet characters_at(Where where, const Regex& regex) {
  const auto children = regex.children();
  CharSet found;
  switch (regex.kind()) {
    case Kind::literal:
      if (where == Where::anywhere) return CharSet::of(regex.text());
      return CharSet::of(where == Where::first ? regex.text().front() : regex.text().back());
    case Kind::set:
      return regex.members();
    case Kind::negation:
      return chars::dot();
    case Kind::both:
      found = ~found;
      for (const Regex& child : children) found = found & characters_at(where, child);
      return found;
    default:
      if (children.size() == 1) return characters_at(where, children.front());
      for (std::size_t i = 0; i < children.size(); ++i) {
        const Regex& child = children[where == Where::last ? children.size() - 1 - i : i];
        found = found | characters_at(where, child);
        if (regex.kind() == Kind::concat && where != Where::anywhere && !may_be_empty(child)) break;
      }
      return found;
  }
}

Bounds combine(Kind kind, Bounds a, Bounds b) {
  if (kind == Kind::either) return {std::min(a.min, b.min), std::max(a.max, b.max)};
  if (kind == Kind::both) return {std::max(a.min, b.min), std::min(a.max, b.max)};
  return {add_counts(a.min, b.min), add_counts(a.max, b.max)};
}

bool is_deterministic_choice(std::span<const Regex> alternatives, const CharSet& follow) {
  CharSet taken;
  for (const Regex& alternative : alternatives) {
    const CharSet first = first_characters(alternative);
    if (may_be_empty(alternative) || first.intersects(taken)) return false;
    if (!is_deterministic(alternative, follow)) return false;
    taken = taken | first;
  }
  return true;
}

bool is_deterministic_sequence(std::span<const Regex> parts, CharSet follow) {
  for (const Regex& part : std::views::reverse(parts)) {
    if (!is_deterministic(part, follow)) return false;
    follow = may_be_empty(part) ? follow | first_characters(part) : first_characters(part);
  }
  return true;
}

}  // namespace

std::uint32_t add_counts(std::uint32_t a, std::uint32_t b) {
  return std::min<std::uint64_t>(std::uint64_t{a} + b, Regex::unbounded);
}

std::uint32_t multiply_counts(std::uint32_t a, std::uint32_t b) {
  return std::min<std::uint64_t>(std::uint64_t{a} * b, Regex::unbounded);
}

Bounds length_bounds(const Regex& regex) {
  const auto children = regex.children();
  if (regex.kind() == Kind::set) return {1, 1};
  if (regex.kind() == Kind::negation) return {0, Regex::unbounded};
  if (children.empty()) {
    const auto length = static_cast<std::uint32_t>(regex.text().size());
    return {length, length};
  }
  Bounds bounds = length_bounds(children.front());
  if (regex.kind() == Kind::repeat) {
    return {multiply_counts(bounds.min, regex.min()), multiply_counts(bounds.max, regex.max())};
  }
  for (const Regex& child : children.subspan(1))
    bounds = combine(regex.kind(), bounds, length_bounds(child));
  return bounds;
}

bool may_be_empty(const Regex& regex) { return length_bounds(regex).min == 0; }

CharSet first_characters(const Regex& regex) { return characters_at(Where::first, regex); }
CharSet last_characters(const Regex& regex) { return characters_at(Where::last, regex); }
CharSet characters_used(const Regex& regex) { return characters_at(Where::anywhere, regex); }

std::optional<CharSet> as_class(const Regex& regex) {
  if (regex.kind() == Kind::set) return regex.members();
  if (regex.text().size() == 1) return CharSet::of(regex.text().front());
  return std::nullopt;
}

bool is_deterministic(const Regex& regex, const CharSet& follow) {
  switch (regex.kind()) {
    case Kind::concat:
      return is_deterministic_sequence(regex.children(), follow);
    case Kind::either:
      return is_deterministic_choice(regex.children(), follow);
    case Kind::capture:
      return is_deterministic(regex.body(), follow);
    case Kind::repeat: {
      const CharSet first = first_characters(regex.body());
      if (may_be_empty(regex.body())) return false;
      if (regex.min() < regex.max() && first.intersects(follow)) return false;
      return is_deterministic(regex.body(), regex.max() > 1 ? follow | first : follow);
    }
    default:
      return !is_boolean(regex);
  }
}

std::span<const Regex> factors_of(const Regex& regex) {
  return regex.kind() == Kind::concat ? regex.children() : std::span(&regex, 1);
}

Regex concat_of(std::span<const Regex> factors) {
  return Regex::concat({factors.begin(), factors.end()});
}

Regex any_text() { return Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded); }

bool is_optional(const Regex& regex) {
  return regex.kind() == Regex::Kind::repeat && regex.max() == 1;
}

bool is_boolean(const Regex& regex) {
  return regex.holds(Kind::both) || regex.holds(Kind::negation);
}

Regex with_children(const Regex& regex, std::vector<Regex> children) {
  switch (regex.kind()) {
    case Kind::concat:
      return Regex::concat(std::move(children));
    case Kind::either:
      return Regex::either(std::move(children));
    case Kind::both:
      return Regex::both(std::move(children));
    case Kind::repeat:
      return Regex::repeat(std::move(children.front()), regex.min(), regex.max());
    case Kind::capture:
      return Regex::capture(std::string(regex.name()), std::move(children.front()));
    case Kind::negation:
      return Regex::negation(std::move(children.front()));
    default:
      return regex;
  }
}

}  // namespace inferex
