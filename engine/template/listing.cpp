#include "engine/template/listing.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/automata/compare.h"
#include "engine/automata/elimination.h"
#include "engine/regex/properties.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using printing::printed_size;
/// The factors of one alternative, with each character of constant text apart.
using Branch = std::vector<Regex>;
using Branches = std::vector<Branch>;

/// Engines limit how deep groups nest, and readers sooner.
constexpr int max_depth = 12;

/// Joins single characters into a class. An empty branch makes the rest optional.
Regex union_of(const Branches& branches) {
  CharSet singles;
  std::vector<Regex> others;
  for (const Branch& branch : branches) {
    const auto members = branch.size() == 1 ? as_class(branch[0]) : std::nullopt;
    if (members) singles = singles | *members;
    if (!members && !branch.empty()) others.push_back(Regex::concat(branch));
  }
  if (!singles.empty()) others.push_back(Regex::set(singles));
  const Regex any = Regex::either(std::move(others));
  return std::ranges::any_of(branches, &Branch::empty) ? Regex::optional(any) : any;
}

/// With a bar for each, but no brackets: they may join a longer alternation.
std::size_t size_of(const Branches& branches) {
  std::size_t size = 0;
  for (const Branch& branch : branches) size += printed_size(Regex::concat(branch)) + 1;
  return size;
}

enum class End { front, back };

/// Says once what branches share at that end, wherever that is shorter.
Branches factored(Branches branches, End end, int depth);

Branches factored_at_both_ends(Branches branches, End first, int depth) {
  const End second = first == End::front ? End::back : End::front;
  return factored(factored(std::move(branches), first, depth), second, depth);
}

/// Whether it is a whole word, as `node` is before `08` and `12`. That reads better said once, even
/// if it saves nothing.
bool is_word_before(const Branch& shared, const Branches& rests) {
  constexpr std::size_t shortest_word = 3;
  const auto is_letter = [](const Regex& regex) {
    return chars::letter().intersects(first_characters(regex));
  };
  const auto goes_on = [&](const Branch& rest) { return !rest.empty() && is_letter(rest[0]); };
  return shared.size() >= shortest_word && is_letter(shared[0]) &&
         (!is_letter(shared.back()) || std::ranges::none_of(rests, goes_on));
}

/// Branches that all have the same factor at that end.
Branches factored_group(Branches group, End end, int depth) {
  const auto at = [&](const Branch& branch, std::size_t i) -> const Regex& {
    return branch[end == End::front ? i : branch.size() - 1 - i];
  };
  std::size_t count = 1;
  while (std::ranges::all_of(group, [&](const Branch& branch) {
    return count < branch.size() && at(branch, count) == at(group[0], count);
  })) {
    ++count;
  }
  Branch shared;
  for (Branch& branch : group) {
    const auto length = static_cast<std::ptrdiff_t>(count);
    const auto start = end == End::front ? branch.begin() : branch.end() - length;
    shared.assign(start, start + length);
    branch.erase(start, start + length);
  }
  const auto with_shared = [&](Branch branch) {
    branch.insert(end == End::front ? branch.begin() : branch.end(), shared.begin(), shared.end());
    return branch;
  };
  // Going back and forth at every level would take exponential time.
  group = end == End::front ? factored_at_both_ends(std::move(group), end, depth + 1)
                            : factored(std::move(group), end, depth + 1);
  const bool shares_word = end == End::front && is_word_before(shared, group);
  const Branches once{with_shared(group.size() == 1 ? group[0] : Branch{union_of(group)})};
  std::ranges::transform(group, group.begin(), with_shared);
  return shares_word || size_of(once) <= size_of(group) ? once : group;
}

Branches factored(Branches branches, End end, int depth) {
  if (depth >= max_depth) return branches;
  Branches result;
  for (auto rest = branches.begin(); rest != branches.end();) {
    const auto edge = [&](const Branch& branch) {
      return branch.empty() ? Regex() : end == End::front ? branch.front() : branch.back();
    };
    const auto others = std::stable_partition(
        rest, branches.end(),
        [&, shared = edge(*rest)](const Branch& branch) { return edge(branch) == shared; });
    Branches group(std::make_move_iterator(rest), std::make_move_iterator(others));
    if (group.size() > 1) group = factored_group(std::move(group), end, depth);
    std::ranges::move(group, std::back_inserter(result));
    rest = others;
  }
  return result;
}

}  // namespace

Regex listing(std::span<const std::u32string> strings) {
  std::vector<std::u32string_view> distinct(strings.begin(), strings.end());
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::size_t bytes = 0;
  Branches branches;
  std::vector<Regex> literals;
  for (const std::u32string_view string : distinct) {
    bytes += encode_utf8(string).size() + 1;
    if (bytes > limits::listed_bytes) {
      throw LimitError("the strings to list take more than the limit of " +
                       with_commas(limits::listed_bytes) + " bytes");
    }
    literals.push_back(Regex::literal(string));
    Branch& branch = branches.emplace_back();
    for (const char32_t c : string) branch.push_back(Regex::literal({&c, 1}));
  }
  Regex plain = Regex::either(std::move(literals));
  if (distinct.size() < 2) return plain;
  const Regex compact = std::ranges::min({union_of(factored_at_both_ends(branches, End::front, 0)),
                                          union_of(factored_at_both_ends(branches, End::back, 0))},
                                         {}, printed_size);
  return surely_same_language(compact, plain, default_max_states + bytes) ? compact : plain;
}

}  // namespace inferex
