#include "engine/regex/offsets.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace inferex {
namespace {

using Kind = Regex::Kind;

void unite(Offsets& into, const Offsets& more) {
  const auto middle = into.insert(into.end(), more.begin(), more.end());
  std::inplace_merge(into.begin(), middle, into.end());
  into.erase(std::unique(into.begin(), into.end()), into.end());
}

/// The common case, in one pass however many starts there are.
Offsets advance_run(const Regex& run, std::u32string_view text, const Offsets& from) {
  const CharSet& members = run.body().members();
  Offsets reached;
  std::uint32_t run_end = 0;
  for (const std::uint32_t start : from) {
    run_end = std::max(run_end, start);
    while (run_end < text.size() && run_end - start < run.max() &&
           members.contains(text[run_end])) {
      ++run_end;
    }
    const std::uint32_t unseen = reached.empty() ? 0 : reached.back() + 1;
    for (auto end = std::max(start + run.min(), unseen); end <= run_end; ++end) {
      reached.push_back(end);
    }
  }
  return reached;
}

Offsets advance_repeat(const Regex& repeat, std::u32string_view text, Offsets from) {
  if (repeat.body().kind() == Kind::set) return advance_run(repeat, text, from);
  std::uint32_t turns = 0;
  for (; turns < repeat.min() && !from.empty(); ++turns) {
    from = advance(repeat.body(), text, std::move(from));
  }
  Offsets reached = from;
  for (; turns < repeat.max() && !from.empty(); ++turns) {
    from = advance(repeat.body(), text, std::move(from));
    std::erase_if(from, [&](std::uint32_t at) { return std::ranges::binary_search(reached, at); });
    for (const std::uint32_t at : from) reached.insert(std::ranges::upper_bound(reached, at), at);
  }
  return reached;
}

Offsets advance_boolean(const Regex& regex, std::u32string_view text, std::uint32_t start) {
  Offsets ends;
  // A negation ranges over lines, so it stops at a line feed.
  const std::size_t last =
      regex.kind() == Kind::negation ? std::min(text.find(U'\n', start), text.size()) : text.size();
  for (auto end = start; end <= last; ++end) ends.push_back(end);
  for (const Regex& child : regex.children()) {
    const Offsets matched = advance(child, text, {start});
    std::erase_if(ends, [&](std::uint32_t end) {
      return std::ranges::binary_search(matched, end) == (regex.kind() == Kind::negation);
    });
  }
  return ends;
}

}  // namespace

Offsets advance(const Regex& regex, std::u32string_view text, Offsets from) {
  const auto step = [&](std::size_t length, auto fits) {
    std::erase_if(from, [&](std::uint32_t at) { return !fits(text.substr(at)); });
    for (std::uint32_t& at : from) at += length;
    return std::move(from);
  };
  Offsets reached;
  if (from.empty()) return reached;
  switch (regex.kind()) {
    case Kind::literal:
      return step(regex.text().size(), [&](auto rest) { return rest.starts_with(regex.text()); });
    case Kind::set:
      return step(1, [&](auto rest) { return !rest.empty() && regex.members().contains(rest[0]); });
    case Kind::concat:
    case Kind::capture:
      for (const Regex& part : regex.children()) from = advance(part, text, std::move(from));
      return from;
    case Kind::either:
      for (const Regex& branch : regex.children()) unite(reached, advance(branch, text, from));
      return reached;
    case Kind::repeat:
      return advance_repeat(regex, text, std::move(from));
    case Kind::both:
    case Kind::negation:
      for (const std::uint32_t start : from) unite(reached, advance_boolean(regex, text, start));
      return reached;
    case Kind::nothing:
      return reached;
    default:
      return from;
  }
}

bool matches_whole(const Regex& regex, std::u32string_view text) {
  const Offsets ends = advance(regex, text, {0});
  return !ends.empty() && ends.back() == text.size();
}

std::optional<std::vector<std::u32string_view>> split(std::span<const Regex> factors,
                                                      std::u32string_view text) {
  std::vector<Offsets> starts{{0}};
  for (const Regex& factor : factors) starts.push_back(advance(factor, text, starts.back()));
  if (starts.back().empty() || starts.back().back() != text.size()) return std::nullopt;
  std::vector<std::u32string_view> pieces(factors.size());
  for (std::size_t i = factors.size(); i-- > 0;) {
    const auto start = std::find_if(starts[i].rbegin(), starts[i].rend(), [&](std::uint32_t at) {
      return at <= text.size() && matches_whole(factors[i], text.substr(at));
    });
    pieces[i] = text.substr(*start);
    text = text.substr(0, *start);
  }
  return pieces;
}

}  // namespace inferex
