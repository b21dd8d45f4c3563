#include "engine/source/source.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/source/features.h"

namespace inferex::source {

std::string_view title_of(Dialect dialect) {
  constexpr auto titles = std::to_array<std::string_view>(
      {"JavaScript", "Python", "PCRE", "RE2", "Rust", "Java", ".NET", "Ruby", "POSIX ERE", "Vim",
       "HTML", "ICU", "PostgreSQL", "Erlang"});
  return titles[static_cast<std::size_t>(dialect)];
}

std::uint32_t max_count_of(Dialect dialect) {
  switch (dialect) {
    case Dialect::postgresql:
      return 255;
    case Dialect::re2:
      return 1000;
    case Dialect::ere:
      return 32'767;
    case Dialect::pcre:
    case Dialect::erlang:
      return 65'535;
    case Dialect::ruby:
      return 100'000;
    default:
      return Regex::unbounded - 1;
  }
}

const Foreign* Source::refusal() const {
  const auto found = std::ranges::find_if(foreign, &Foreign::refused);
  return found == foreign.end() ? nullptr : &*found;
}

const Node* Source::group(std::uint32_t number) const {
  const Node* found = number == 0 ? &root : nullptr;
  walk(root, [&](const Node& node) {
    if (found == nullptr && node.is_group(Group::capture) && node.number == number) found = &node;
  });
  return found;
}

bool Source::reads_units() const {
  return dialect == Dialect::dotnet || (dialect == Dialect::javascript && !flags.unicode);
}

SyntaxError::SyntaxError(std::string found, Span where)
    : InputError("the regex has " + found + ", at character " + std::to_string(where.start + 1)),
      fault(std::move(found)),
      span(where) {}

std::span<const Node> items_of(const Node& node) {
  return node.kind == Kind::sequence ? std::span(node.children) : std::span(&node, 1);
}

std::span<const Node> branches_of(const Node& node) {
  return node.kind == Kind::alternation ? std::span(node.children) : std::span(&node, 1);
}

Bounds width(const Node& node) {
  constexpr Bounds any{0, Regex::unbounded};
  if (node.is_class()) return {1, 1};
  Bounds all;
  switch (node.kind) {
    case Kind::sequence:
      for (const Node& item : node.children) {
        const Bounds one = width(item);
        all = {add_counts(all.min, one.min), add_counts(all.max, one.max)};
      }
      return all;
    case Kind::alternation:
      all.min = Regex::unbounded;
      for (const Node& branch : node.children) {
        const Bounds one = width(branch);
        all = {std::min(all.min, one.min), std::max(all.max, one.max)};
      }
      return all;
    case Kind::repeat:
      all = width(node.body());
      return {multiply_counts(all.min, node.counts.min), multiply_counts(all.max, node.counts.max)};
    case Kind::group:
      if (node.is_lookaround()) return {};
      return node.group == Group::absent || node.group == Group::prefix ? any : width(node.body());
    case Kind::special:
      return node.special <= Special::grapheme ? Bounds{1, Regex::unbounded} : Bounds{};
    case Kind::anchor:
    case Kind::mode:
      return {};
    default:
      return any;
  }
}

}  // namespace inferex::source
