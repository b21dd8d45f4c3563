#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/formats/catalogue.h"
#include "engine/formats/tables.h"
#include "engine/formats/variant.h"

namespace inferex::formats {
namespace {

using Texts = std::span<const std::u32string_view>;

/// How far the search goes for a spelling that rejects the negatives. Choices multiply.
constexpr unsigned most_changes = 3;
constexpr std::size_t most_options = 48;

struct Option : Spelling {
  unsigned changes = 0;
};

/// One option for each reference of a variant, so far.
struct Combination {
  std::vector<const Option*> parts;
  unsigned changes;
  unsigned rank;
};

template <class Item>
void keep_nearest(std::vector<Item>& items) {
  std::ranges::stable_sort(items, {},
                           [](const Item& item) { return std::pair(item.changes, item.rank); });
  if (items.size() > most_options) items.resize(most_options);
}

std::uint64_t granted_by(const tables::Pattern& pattern, const Wishes& wishes) {
  const std::string_view list = tables::text(pattern.modifiers);
  std::bitset<64> granted;
  for (std::size_t i = 0; i < std::min(wishes.modifiers.size(), granted.size()); ++i) {
    for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
      end = list.find('\n', at);
      if (list.substr(at, end - at) == wishes.modifiers[i]) granted.set(i);
    }
  }
  return granted.to_ullong();
}

std::vector<std::size_t> order_of_variants(const tables::Row& row, bool usual_first,
                                           const Wishes& wishes) {
  const bool strict =
      wishes.checks == Checks::all || (wishes.checks == Checks::parts && row.use == Use::part);
  std::vector<std::size_t> order(row.variants.size);
  std::iota(order.begin(), order.end(), 0);
  if (!strict && !usual_first && wishes.modifiers.empty()) return order;
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t variant) {
    const tables::Pattern& pattern = tables::patterns[row.variants.start + variant];
    return std::tuple(granted_by(pattern, wishes), strict && pattern.checked,
                      usual_first && variant == row.usual_variant);
  });
  return order;
}

/// The spellings of the values within `changes` of the first.
std::vector<Option> options(const Format& format, Texts values, unsigned changes,
                            const Wishes& wishes, bool marks) {
  const tables::Row& row = tables::rows[format.index()];
  std::vector<Option> result;
  unsigned rank = 0;
  for (const std::size_t index : order_of_variants(row, values.empty(), wishes)) {
    const unsigned spent = rank > 0 ? 1 : 0;
    if (spent > changes) break;
    const tables::Pattern& pattern = tables::patterns[row.variants.start + index];
    const ParsedVariant& variant = ParsedVariant::of(format, index);
    Taken taken;
    if (!std::ranges::all_of(values, [&](auto value) { return variant.divide(value, taken); })) {
      continue;
    }
    const auto& references = variant.references();
    std::vector<std::vector<Option>> parts(references.size());
    std::vector<Combination> combinations{{{}, spent, rank}};
    for (std::size_t i = 0; i < parts.size() && !combinations.empty(); ++i) {
      parts[i] =
          options(catalogue()[references[i]], taken[references[i]], changes - spent, wishes, marks);
      for (const Combination& before : std::exchange(combinations, {})) {
        for (const Option& part : parts[i]) {
          if (before.changes + part.changes > changes) break;
          combinations.push_back(
              {before.parts, before.changes + part.changes, before.rank + part.rank});
          combinations.back().parts.push_back(&part);
        }
      }
      keep_nearest(combinations);
    }
    for (const Combination& chosen : combinations) {
      Regex regex = variant.filled([&](std::size_t reference) {
        return chosen.parts[std::ranges::find(references, reference) - references.begin()]->regex;
      });
      if (marks && row.use == Use::part && row.group.size > 0)
        regex = Regex::capture(std::string(format.group()), regex);
      Option& option = result.emplace_back(
          Option{{std::move(regex), chosen.rank, pattern.checked, granted_by(pattern, wishes)},
                 chosen.changes});
      for (const Option* part : chosen.parts) {
        option.checked = option.checked || part->checked;
        option.granted |= part->granted;
      }
    }
    if (!combinations.empty()) ++rank;
  }
  keep_nearest(result);
  return result;
}

}  // namespace

std::vector<Spelling> spellings(const Format& format, Texts values, Texts negatives,
                                std::size_t most, const Wishes* wishes) {
  const auto within = [&](unsigned changes, bool strict) {
    Wishes asked = wishes != nullptr ? *wishes : Wishes{.checks = Checks::none};
    if (strict) asked.checks = Checks::all;
    return options(format, values, changes, asked, wishes != nullptr);
  };
  std::vector<Spelling> best;
  std::size_t fewest_accepted = negatives.size();
  std::vector<Regex> seen;
  const auto consider = [&](const Spelling& spelling) {
    if (fewest_accepted == 0 && best.size() >= most) return;
    if (std::ranges::find(seen, spelling.regex) != seen.end()) return;
    seen.push_back(spelling.regex);
    std::size_t accepted = 0;
    if (!negatives.empty()) {
      Matcher matcher(spelling.regex);
      accepted = std::ranges::count_if(negatives, [&](auto text) { return matcher.matches(text); });
    }
    if (accepted < fewest_accepted) best.clear();
    fewest_accepted = std::min(fewest_accepted, accepted);
    if (accepted == fewest_accepted && best.size() < most) best.push_back(spelling);
  };

  for (const Option& first : within(0, false)) consider(first);
  if (seen.empty() || (fewest_accepted == 0 && best.size() >= most)) return best;
  // Whoever checks one range checks them all, so that counts as a single step.
  for (const Option& strict : within(0, true)) {
    consider({strict.regex, 1, strict.checked, strict.granted});
  }
  for (const Option& option : within(1, false)) consider(option);
  if (fewest_accepted > 0) {
    for (const Option& option : within(most_changes, false)) consider(option);
  }
  return best;
}

Regex spell(const Format& format, const std::function<std::size_t(const Format&)>& choose) {
  return ParsedVariant::of(format, choose(format)).filled([&](std::size_t row) {
    return spell(catalogue()[row], choose);
  });
}

}  // namespace inferex::formats
