// Factors from the catalogue of formats.
#include <algorithm>
#include <ranges>

#include "engine/model/grammar/grammar.h"
#include "engine/regex/properties.h"

namespace inferex::model {
namespace {

/// No value of a format is longer, and looking further would make a long line quadratic.
constexpr Position furthest = 1'000;
/// Of the formats that fit one column, how many of the cheapest get an edge.
constexpr std::size_t most_formats = 3;

/// In nats: a format that is further behind its column's best gets no second variant.
constexpr float near_the_best = 2;

bool is_whole_line(const Value& value) {
  return value.before() == atom::none && value.after() == atom::none;
}

/// The next variant after the preferred one, and the last checked one, which checks the most.
void offer_other_variants(Offers& offers, Known known,
                          std::span<const std::u32string_view> values) {
  constexpr std::size_t enough = 8;
  const auto spellings = formats::spellings(*known.format, values, {}, enough);
  const auto others = std::span(spellings).subspan(1);
  const auto offer = [&](auto range, Variant variant) {
    const auto found =
        std::ranges::find(range, variant == Variant::checked, &formats::Spelling::checked);
    if (found == range.end()) return;
    known.variant = variant;
    known.regex = found->regex;
    offers.offer(known);
  };
  offer(others, Variant::next);
  offer(std::views::reverse(others), Variant::checked);
}

}  // namespace

std::vector<Sighting> sight_formats(const Frontier& frontier) {
  std::vector<Sighting> sightings;
  const Values rest = frontier.rest;
  const auto starts_token = [](const Value& value) {
    return value.size > 0 && !any_of(value.before() & atom::alnum, kind_of(value.atoms[0]));
  };
  if (!all_of(rest, starts_token)) return sightings;
  std::vector<std::u32string_view> texts;
  texts.reserve(rest.size());
  for (const Value& value : rest) texts.push_back(value.text().substr(0, furthest));
  std::vector<Position> lengths(rest.size());
  for (const formats::Format* row : formats::starting(texts, all_of(rest, is_whole_line))) {
    const formats::Format& format = *row;
    std::size_t line = 0;
    for (; line < rest.size(); ++line) {
      lengths[line] = formats::longest_sign(format, texts[line]);
      if (lengths[line] == 0) break;
      if (lengths[line] < rest[line].size && format.use() == formats::Use::alone) break;
    }
    if (line == rest.size()) sightings.push_back({&format, lengths});
  }
  return sightings;
}

std::vector<Known> formats_fitting(std::span<const Sighting> sightings, Values rest,
                                   Positions cut) {
  std::vector<Known> fitting;
  for (const auto& [format, lengths] : sightings) {
    const bool is_longest = std::ranges::equal(cut, lengths);
    if (!is_longest && format->use() == formats::Use::alone) continue;
    float total = 0;
    std::size_t line = 0;
    for (; line < rest.size() && cut[line] > 0 && cut[line] <= lengths[line]; ++line) {
      const Value value = rest[line].first(cut[line]);
      // Short of all that it could take, a format ends only at a mark.
      if (cut[line] < lengths[line] && any_of(value.after(), atom::alnum)) break;
      const std::optional<float> surprise = formats::surprise(*format, value.text());
      if (!surprise) break;
      total += *surprise;
    }
    if (line == rest.size())
      fitting.push_back({.format = format, .surprise = total / static_cast<float>(line)});
  }
  std::ranges::stable_sort(fitting, {}, &Known::surprise);
  for (Known& known : fitting) known.lag = known.surprise - fitting[0].surprise;
  return fitting;
}

bool is_part_of_a_date(const Column& column, std::span<const Known> fitting) {
  const auto names_a_day = [](const Known& known) {
    return known.format->group() == "month" || known.format->group() == "weekday";
  };
  if (std::ranges::none_of(fitting, names_a_day)) return false;
  // As far as the day in `Sun Jun  3`.
  constexpr Position nearby = 8;
  const Value& value = column.values[0];
  Atoms round_it = *(value.atoms - 2);
  for (Position at = value.size; at < value.size + nearby && value.atoms[at] != atom::none; ++at)
    round_it |= value.atoms[at];
  return any_of(round_it, atom::digit);
}

bool is_a_keyword(std::span<const Known> fitting) {
  return std::ranges::any_of(fitting, [](const Known& known) {
    const std::string_view group = known.format->group();
    return group == "level" || group == "severity" || group == "method";
  });
}

void offer_formats(Offers& offers, std::span<const Known> fitting) {
  std::vector<std::pair<float, Known>> priced;
  for (const Known& known : fitting) priced.emplace_back(offers.price(known), known);
  std::ranges::stable_sort(priced, {}, &std::pair<float, Known>::first);
  priced.resize(
      std::min(priced.size(), most_formats + static_cast<std::size_t>(offers.workspace.slack)));
  const Setting& setting = offers.column.setting;
  bool may_vary = setting.depth == 0;
  for (auto& [cost, known] : priced) {
    if (!offers.is_worthwhile(cost)) break;
    const std::vector<std::u32string_view> values = offers.column.distinct_texts();
    const auto preferred = formats::spellings(*known.format, values, {}, 1);
    // A list's item must not be able to hold its separator.
    if (preferred.empty() ||
        (setting.forbidden != atom::none &&
         characters_used(preferred[0].regex).intersects(members_of(setting.forbidden)))) {
      continue;
    }
    // Keeping a word that all lines start with says more than "some keyword, then any text".
    if (forgets_the_start(preferred[0].regex, offers.column) &&
        characters_used(preferred[0].regex).includes(chars::word() | CharSet::of(U" ~")))
      continue;
    known.regex = preferred[0].regex;
    offers.offer(known);
    if (std::exchange(may_vary, false) &&
        offers.is_worthwhile(cost + offers.tolerance() - near_the_best))
      offer_other_variants(offers, known, values);
  }
}

}  // namespace inferex::model
