#include "tools/train_costs/lanes.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace inferex::train_costs {
namespace {

using Places = Lanes::Places;
using Kind = Regex::Kind;

constexpr std::size_t word_bits = 64;

void set(Places& places, std::size_t at) {
  places[at / word_bits] |= std::uint64_t{1} << (at % word_bits);
}

void unite(Places& into, const Places& more) {
  std::ranges::transform(into, more, into.begin(), std::bit_or());
}

/// Past one character of the mask. Returns whether any place is left.
bool step(Places& places, const Places& mask) {
  std::uint64_t carry = 0;
  std::uint64_t any = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint64_t taken = places[i] & mask[i];
    any |= places[i] = taken << 1U | std::exchange(carry, taken >> (word_bits - 1));
  }
  return any != 0;
}

/// Past any number of them: adding the mask carries each place through its run.
void spread(Places& places, const Places& mask) {
  bool carry = false;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint64_t sum = (places[i] & mask[i]) + mask[i] + (carry ? 1 : 0);
    carry = sum < mask[i] || (carry && sum == mask[i]);
    places[i] |= sum ^ mask[i];
  }
}

}  // namespace

void Lanes::add(std::u32string_view line, bool kind) {
  const std::size_t start = text_.size();
  text_.append(line).push_back(0);
  for (Places* places : {&starts_, &ends_.front(), &ends_.back(), &inside_})
    places->resize(text_.size() / word_bits + 1);
  set(starts_, start);
  set(ends_[kind ? 1 : 0], start + line.size());
  for (std::size_t at = start; at < start + line.size(); ++at) set(inside_, at);
}

template <typename Holds>
const Places& Lanes::mask_of(std::uint64_t key, Holds holds) {
  if (const auto known = masks_.find(key); known != masks_.end()) return known->second;
  Places mask(starts_.size());
  for (std::size_t at = 0; at < text_.size(); ++at)
    mask[at / word_bits] |= std::uint64_t{holds(text_[at])} << (at % word_bits);
  std::ranges::transform(mask, inside_, mask.begin(), std::bit_and());
  return masks_[key] = std::move(mask);
}

const Places& Lanes::mask_of(const Regex& set) {
  if (const auto known = masks_.find(set.hash()); known != masks_.end()) return known->second;
  std::array<bool, 128> ascii{};
  for (const auto [first, last] : set.members().ranges()) {
    for (char32_t c = first; c <= last && c < ascii.size(); ++c) ascii[c] = true;
  }
  return mask_of(set.hash(), [&](char32_t c) {
    return c < ascii.size() ? ascii[c] : set.members().contains(c);
  });
}

Places Lanes::after(const Regex& regex, Places places) {
  if (std::ranges::all_of(places, std::logical_not())) return places;
  for (const char32_t wanted : regex.text()) {
    if (!step(places, mask_of(wanted, [&](char32_t c) { return c == wanted; }))) break;
  }
  if (regex.kind() == Kind::set) step(places, mask_of(regex));
  if (regex.kind() == Kind::repeat) return after_repeat(regex, std::move(places));
  if (regex.kind() == Kind::either || regex.kind() == Kind::nothing) {
    Places reached(places.size());
    for (const Regex& branch : regex.children()) unite(reached, after(branch, places));
    return reached;
  }
  if (regex.kind() == Kind::both || regex.kind() == Kind::negation) {
    Places kept = at_ends(places);
    for (const Regex& child : regex.children()) {
      const std::uint64_t flip = regex.kind() == Kind::negation ? ~std::uint64_t{0} : 0;
      std::ranges::transform(kept, after(child, places), kept.begin(),
                             [&](auto a, auto b) { return a & (b ^ flip); });
    }
    return kept;
  }
  for (const Regex& part : regex.children()) places = after(part, std::move(places));
  return places;
}

Places Lanes::after_repeat(const Regex& repeat, Places places) {
  const Regex& body = repeat.body();
  for (std::uint32_t turn = 0; turn < repeat.min(); ++turn) places = after(body, std::move(places));
  if (repeat.max() == Regex::unbounded && body.kind() == Kind::set) {
    spread(places, mask_of(body));
    return places;
  }
  Places reached = places;
  for (std::uint32_t turn = repeat.min(); turn < repeat.max(); ++turn) {
    places = after(body, std::move(places));
    std::ranges::transform(places, reached, places.begin(),
                           [](auto now, auto known) { return now & ~known; });
    if (std::ranges::all_of(places, std::logical_not())) break;
    unite(reached, places);
  }
  return reached;
}

std::size_t Lanes::count_ended(const Places& places, bool kind) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < places.size(); ++i)
    count += std::popcount(places[i] & ends_[kind ? 1 : 0][i]);
  return count;
}

Places Lanes::at_ends(Places places) const {
  spread(places, inside_);
  return places;
}

}  // namespace inferex::train_costs
