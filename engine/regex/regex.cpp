#include "engine/regex/regex.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace inferex {

namespace {

using Kind = Regex::Kind;

constexpr std::uint16_t bit_of(Kind kind) { return 1U << static_cast<unsigned>(kind); }

void mix(std::size_t& hash, std::size_t value) {
  hash = (hash ^ value) * 0x9E37'79B9'7F4A'7C15;
  hash ^= hash >> 29;
}

/// Replaces each operand of the given kind by its children.
void flatten(Kind kind, std::vector<Regex>& operands) {
  const auto nested = [kind](const Regex& operand) { return operand.kind() == kind; };
  if (std::none_of(operands.begin(), operands.end(), nested)) return;
  std::vector<Regex> flat;
  flat.reserve(2 * operands.size());
  for (Regex& operand : operands) {
    if (nested(operand)) {
      flat.insert(flat.end(), operand.children().begin(), operand.children().end());
    } else {
      flat.push_back(std::move(operand));
    }
  }
  operands = std::move(flat);
}

void remove_repeated(std::vector<Regex>& operands) {
  constexpr std::size_t worth_hashing = 32;
  const bool many = operands.size() > worth_hashing;
  std::unordered_set<std::size_t> hashes;
  auto kept = operands.begin();
  for (Regex& operand : operands) {
    const bool surely_new = many && hashes.insert(operand.hash()).second;
    if (surely_new || std::find(operands.begin(), kept, operand) == kept) {
      std::swap(*kept++, operand);
    }
  }
  operands.erase(kept, operands.end());
}

void join_literals(std::vector<Regex>& parts) {
  const auto is_literal = [](const Regex& part) { return part.kind() == Kind::literal; };
  auto kept = parts.begin();
  for (auto part = parts.begin(); part != parts.end();) {
    const auto run_end = std::find_if_not(part, parts.end(), is_literal);
    if (run_end - part < 2) {
      std::swap(*kept++, *part++);
      continue;
    }
    std::u32string text;
    for (; part != run_end; ++part) text += part->text();
    *kept++ = Regex::literal(text);
  }
  parts.erase(kept, parts.end());
}

bool is_nothing(const Regex& regex) { return regex.kind() == Kind::nothing; }

}  // namespace

Regex::Regex(Node&& node) {
  node.kinds_held = bit_of(node.kind);
  node.hash = node.kinds_held;
  mix(node.hash, std::uint64_t{node.min} << 32 | node.max);
  for (const Regex& child : node.children) {
    node.kinds_held |= child.node_->kinds_held;
    mix(node.hash, child.hash());
  }
  for (const char32_t c : node.text) mix(node.hash, c);
  for (const auto& range : node.members.ranges()) {
    mix(node.hash, std::uint64_t{range.first} << 32 | range.last);
  }
  for (const char c : node.name) mix(node.hash, c);
  node_ = std::make_shared<const Node>(std::move(node));
}

Regex::Regex() {
  static const Regex empty(Node{.kind = Kind::empty});
  node_ = empty.node_;
}

Regex Regex::nothing() { return Regex(Node{.kind = Kind::nothing}); }

Regex Regex::boundary() { return Regex(Node{.kind = Kind::boundary}); }

Regex Regex::literal(std::u32string_view text) {
  if (text.empty()) return {};
  return Regex(Node{.kind = Kind::literal, .text = std::u32string(text)});
}

Regex Regex::set(CharSet members) {
  if (members.empty()) return nothing();
  if (members.size() == 1) return literal({&members.ranges().front().first, 1});
  return Regex(Node{.kind = Kind::set, .members = std::move(members)});
}

Regex Regex::concat(std::vector<Regex> parts) {
  if (std::any_of(parts.begin(), parts.end(), is_nothing)) return nothing();
  flatten(Kind::concat, parts);
  std::erase_if(parts, [](const Regex& part) { return part.kind() == Kind::empty; });
  join_literals(parts);
  if (parts.empty()) return {};
  if (parts.size() == 1) return std::move(parts.front());
  return Regex(Node{.kind = Kind::concat, .children = std::move(parts)});
}

Regex Regex::of_distinct(Kind kind, std::vector<Regex> operands) {
  flatten(kind, operands);
  remove_repeated(operands);
  if (operands.size() == 1) return std::move(operands.front());
  return Regex(Node{.kind = kind, .children = std::move(operands)});
}

Regex Regex::either(std::vector<Regex> alternatives) {
  std::erase_if(alternatives, is_nothing);
  return alternatives.empty() ? nothing() : of_distinct(Kind::either, std::move(alternatives));
}

Regex Regex::both(std::vector<Regex> conditions) {
  if (conditions.empty()) return negation(nothing());
  if (std::any_of(conditions.begin(), conditions.end(), is_nothing)) return nothing();
  return of_distinct(Kind::both, std::move(conditions));
}

Regex Regex::repeat(Regex body, std::uint32_t min, std::uint32_t max) {
  if (min > max || (min > 0 && is_nothing(body))) return nothing();
  if (max == 0 || is_nothing(body) || body.kind() == Kind::empty) return {};
  if (min == 1 && max == 1) return body;
  return Regex(Node{.kind = Kind::repeat, .min = min, .max = max, .children = {std::move(body)}});
}

Regex Regex::optional(Regex body) { return repeat(std::move(body), 0, 1); }

Regex Regex::capture(std::string name, Regex body) {
  if (is_nothing(body)) return body;
  return Regex(Node{.kind = Kind::capture, .children = {std::move(body)}, .name = std::move(name)});
}

Regex Regex::negation(Regex body) {
  if (body.kind() == Kind::negation) return body.body();
  return Regex(Node{.kind = Kind::negation, .children = {std::move(body)}});
}

bool Regex::holds(Kind kind) const { return (node_->kinds_held & bit_of(kind)) != 0; }

bool Regex::operator==(const Regex& other) const {
  return node_ == other.node_ || *node_ == *other.node_;
}

}  // namespace inferex
