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

std::vector<std::size_t> order_of_variants(const tables::Row& row, bool usual_first, bool strict) {
  std::vector<std::size_t> order(row.variants.size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t variant) {
    return std::pair(strict && tables::patterns[row.variants.start + variant].checked,
                     usual_first && variant == row.usual_variant);
  });
  return order;
}

/// The spellings of the values within `changes` of the first. If `strict`, checked variants lead.
std::vector<Option> options(const Format& format, Texts values, unsigned changes, bool strict) {
  const tables::Row& row = tables::rows[format.index()];
  std::vector<Option> result;
  unsigned rank = 0;
  for (const std::size_t index : order_of_variants(row, values.empty(), strict)) {
    const unsigned spent = rank > 0 ? 1 : 0;
    if (spent > changes) break;
    const ParsedVariant& variant = ParsedVariant::of(format, index);
    Taken taken;
    if (!std::ranges::all_of(values, [&](auto value) { return variant.divide(value, taken); })) {
      continue;
    }
    const auto& references = variant.references();
    std::vector<std::vector<Option>> parts(references.size());
    std::vector<Combination> combinations{{{}, spent, rank}};
    for (std::size_t i = 0; i < parts.size() && !combinations.empty(); ++i) {
      parts[i] = options(catalogue()[references[i]], taken[references[i]], changes - spent, strict);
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
      const bool checked = tables::patterns[row.variants.start + index].checked ||
                           std::ranges::any_of(chosen.parts, &Option::checked);
      result.push_back({{std::move(regex), chosen.rank, checked}, chosen.changes});
    }
    if (!combinations.empty()) ++rank;
  }
  keep_nearest(result);
  return result;
}

}  // namespace

std::vector<Spelling> spellings(const Format& format, Texts values, Texts negatives,
                                std::size_t most) {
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

  for (const Option& first : options(format, values, 0, false)) consider(first);
  if (seen.empty() || (fewest_accepted == 0 && best.size() >= most)) return best;
  // Whoever checks one range checks them all, so that counts as a single step.
  for (const Option& strict : options(format, values, 0, true)) {
    consider({strict.regex, 1, strict.checked});
  }
  for (const Option& option : options(format, values, 1, false)) consider(option);
  if (fewest_accepted > 0) {
    for (const Option& option : options(format, values, most_changes, false)) consider(option);
  }
  return best;
}

Regex spell(const Format& format, const std::function<std::size_t(const Format&)>& choose) {
  return ParsedVariant::of(format, choose(format)).filled([&](std::size_t row) {
    return spell(catalogue()[row], choose);
  });
}

}  // namespace inferex::formats
