#include "tools/compile_catalogue/outlines.h"

#include <set>
#include <utility>
#include <vector>

namespace inferex::catalogue_compiler {
namespace {

using formats::Outline;

constexpr std::uint64_t any = ~std::uint64_t{0};

std::uint64_t lengths_of_first_token(const automata::Dfa& sign, const CharSet& kind) {
  std::uint64_t lengths = 0;
  std::set<std::uint32_t> states{0};
  for (std::size_t length = 0; length <= Outline::longest_token; ++length) {
    std::set<std::uint32_t> next;
    for (const std::uint32_t state : states) {
      bool may_end = sign[state].accepts || length == Outline::longest_token;
      for (const auto& [members, target] : sign[state].edges) {
        if (members.intersects(kind)) next.insert(target);
        may_end |= !kind.includes(members);
      }
      lengths |= may_end ? std::uint64_t{1} << length : 0;
    }
    states = std::move(next);
  }
  return lengths;
}

std::uint64_t bits_of(const CharSet& marks) {
  std::uint64_t bits =
      chars::ascii().includes(marks) ? 0 : Outline::bit_of(CharSet::last_code_point);
  for (char32_t c = 0; chars::ascii().contains(c); ++c)
    bits |= marks.contains(c) ? Outline::bit_of(c) : 0;
  return bits;
}

}  // namespace

Outline outlines_of(const automata::Dfa& sign) {
  Outline outlines{lengths_of_first_token(sign, chars::digit()) |
                   lengths_of_first_token(sign, chars::letter())};
  const CharSet alphanumerics = chars::digit() | chars::letter();
  // A state, and how many marks came before it.
  using Place = std::pair<std::uint32_t, std::size_t>;
  std::set<Place> seen;
  for (std::vector<Place> open{{0, 0}}; !open.empty();) {
    const auto [state, passed] = open.back();
    open.pop_back();
    if (passed == Outline::mark_count || !seen.emplace(state, passed).second) continue;
    for (std::size_t i = passed; sign[state].accepts && i < Outline::mark_count; ++i)
      outlines.marks[i] = any;
    for (const auto& [members, target] : sign[state].edges) {
      if (members.intersects(alphanumerics)) open.emplace_back(target, passed);
      if (alphanumerics.includes(members)) continue;
      outlines.marks[passed] |= bits_of(members - alphanumerics);
      open.emplace_back(target, passed + 1);
    }
  }
  return outlines;
}

}  // namespace inferex::catalogue_compiler
