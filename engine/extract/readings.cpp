#include "engine/extract/readings.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/text/cancellation.h"

namespace inferex::extraction {
namespace {

using Sort = ValuePattern::Sort;

namespace toll {
/// With no left context, a value needs a shape of its own.
constexpr float bare_shape = 1.0F;
constexpr float bare_run = 2.0F;
/// An expert closes the bracket or the quote that they opened.
constexpr float unclosed = 0.7F;
}  // namespace toll

constexpr std::size_t max_lefts = 32;
/// Bytes read and sites visited, after which the dearer value patterns are not tried.
constexpr std::size_t work_budget = 1'100'000;
/// A left context with more sites a line than this, such as a bare comma, says little by itself.
constexpr std::size_t crowded_sites = 2;
/// In so short a text, a mark may well be one item of a list.
constexpr std::size_t few_lines = 30;
/// From more sites than this, a value with spaces is tried only if a mark has one.
constexpr std::size_t few_sites = 400;
/// A dearer shape is a word or a number of some length, which says little.
constexpr float plain_shape = 2.7F;
constexpr std::size_t lacks_a_mark = std::numeric_limits<std::size_t>::max();

/// Cheapest first, after the empty context, and one for each set of sites.
std::vector<Context> contexts_of(const Sample& sample, Side side) {
  std::vector<Context> found = neighbours(sample, side);
  std::ranges::move(positions(sample, side), std::back_inserter(found));
  std::ranges::stable_sort(found, {}, &Context::cost);
  std::vector<Context> distinct(1);
  tsl::robin_map<std::uint64_t, std::size_t> seen;
  for (Context& context : found) {
    std::uint64_t hash = 0;
    for (const Span site : context.sites) hash += mixed(side == Side::left ? site.end : site.start);
    if (const auto twin = seen.find(hash); twin != seen.end()) {
      Context& kept = distinct[twin->second];
      kept.bases |= context.bases;
      kept.key_cost = std::min(kept.key_cost, context.key_cost);
    } else if (distinct.size() < (side == Side::left ? max_lefts : max_rights)) {
      seen[hash] = distinct.size();
      distinct.push_back(std::move(context));
    }
  }
  return distinct;
}

}  // namespace

Readings::Readings(const Sample& sample, Dialect dialect)
    : sample_(sample),
      dialect_(dialect),
      lefts_(contexts_of(sample, Side::left)),
      rights_(contexts_of(sample, Side::right)),
      values_(value_patterns(sample)),
      ground_(sample, rights_) {
  const View& view = sample.forward;
  for (const Span mark : sample.marks) {
    has_spaces_ |= view.skip(mark.start, kind::visible) < mark.end;
    is_enclosed_ &=
        view.is_one_of(mark.start - 1, "\"'`([{<>") && view.is_one_of(mark.end, "\"'`)]}><");
  }
  for (std::size_t value = 0; value < values_.size(); ++value) {
    const ValuePattern& pattern = values_[value];
    const bool is_sayable = (!pattern.is_lazy || has_lazy_repeats(dialect)) &&
                            (!pattern.when_quoted || has_lookaround(dialect));
    if (is_sayable && (ground_.work < work_budget || all.empty())) try_value(value);
  }
}

void Readings::try_value(std::size_t value) {
  Scanner scanner(ground_, values_[value]);
  if (scanner.rights() == 0) return;
  const std::vector<Span> bare_sites = scanner.bare_sites(has_lookaround(dialect_));
  tsl::robin_map<std::uint64_t, Outcome> outcomes;
  for (std::size_t left = 0; left < lefts_.size(); ++left) {
    CancellationScope::poll();
    const std::vector<Span>& sites = left == 0 ? bare_sites : lefts_[left].sites;
    const auto follows_quote = [&](Span site) { return sample_.forward.text[site.end - 1] == '"'; };
    if (values_[value].when_quoted && std::ranges::none_of(sites, follows_quote)) continue;
    const Rights rights = promising_rights(scanner, sites, {left, value});
    if (rights == 0) continue;
    const auto [outcome, is_new] = outcomes.try_emplace(scanner.scan(sites, rights));
    if (is_new) outcome.value() = combine(scanner, rights);
    for (const auto& [right, reading] : outcome->second) {
      credit(all[reading], {left, value, right});
      if (left == 0 && right == 0 && shaped.empty() && values_[value].sort == Sort::shape &&
          values_[value].cost < plain_shape)
        shaped = all[reading].values;
    }
  }
}

/// Most of the time would go on rules such as ` (\S+) `, which take half of each line. They show
/// themselves on the first marked line, and are dropped unless several values a line are plausible.
Rights Readings::promising_rights(Scanner& scanner, std::span<const Span> sites,
                                  const Recipe& recipe) {
  if (sites.size() <= crowded_sites * sample_.lines.size() ||
      (lefts_[recipe.left].bases & basis::key) != 0)
    return scanner.rights();
  if (!scanner.stays_in_token() && !has_spaces_ && !is_enclosed_ && sites.size() > few_sites)
    return 0;
  const Span line = sample_.lines[sample_.line_of(sample_.marks[0].start)];
  if (sample_.marks.size() > 1 && sample_.marks[1].start <= line.end) return scanner.rights();
  const auto first = std::ranges::lower_bound(sites, line.start, {}, &Span::end);
  scanner.scan({first, std::ranges::upper_bound(sites, line.end, {}, &Span::end)},
               scanner.rights());
  Rights marked = 0;
  Rights crowded = 0;
  scanner.for_each_value(scanner.rights(), [&](std::size_t right, SpanId span) {
    (ground_.spans[span] == sample_.marks[0] ? marked : crowded) |= Rights{1} << right;
  });
  const ValuePattern& value = values_[recipe.value];
  const bool is_list =
      sample_.lines.size() <= few_lines || (recipe.left == 0 && value.sort != Sort::open);
  Rights plausible = is_list ? 1 : 0;
  for (std::size_t right = 1; right < rights_.size(); ++right) {
    const bool closes = is_enclosed_ && recipe.left != 0 && ground_.reaches[right] == 1;
    if (closes || (rights_[right].bases & basis::key) != 0) plausible |= Rights{1} << right;
  }
  return marked & (~crowded | plausible);
}

Readings::Outcome Readings::combine(const Scanner& scanner, Rights rights) {
  std::array<std::uint64_t, max_rights> hashes{};
  scanner.for_each_value(rights,
                         [&](std::size_t right, SpanId span) { hashes[right] += mixed(span); });
  Outcome outcome;
  for (std::size_t right = 0; right < max_rights; ++right) {
    if (hashes[right] == 0) continue;
    const auto [entry, is_new] = reading_ids_.try_emplace(hashes[right]);
    if (is_new) entry.value() = add_reading(scanner, right);
    if (entry->second != lacks_a_mark) outcome.emplace_back(right, entry->second);
  }
  return outcome;
}

std::size_t Readings::add_reading(const Scanner& scanner, std::size_t right) {
  Reading reading{.cost = std::numeric_limits<float>::infinity()};
  reading.cheapest.fill(reading.cost);
  auto mark = sample_.marks.begin();
  scanner.for_each_value(Rights{1} << right, [&](std::size_t, SpanId span) {
    reading.values.push_back(span);
    if (mark != sample_.marks.end() && *mark == ground_.spans[span]) ++mark;
  });
  if (mark != sample_.marks.end()) return lacks_a_mark;
  ground_.work += 4 * reading.values.size();
  all.push_back(std::move(reading));
  return all.size() - 1;
}

std::span<const Span> Readings::key_sites() const {
  const auto key = std::ranges::min_element(lefts_, {}, &Context::key_cost);
  return (key->bases & basis::key) != 0 ? std::span(key->sites) : std::span<const Span>();
}

float Readings::cost_of(const Recipe& recipe) const {
  const ValuePattern& value = values_[recipe.value];
  float cost = lefts_[recipe.left].cost + value.cost + rights_[recipe.right].cost;
  if (recipe.left == 0)
    cost +=
        value.sort == Sort::shape || value.sort == Sort::text ? toll::bare_shape : toll::bare_run;
  if (recipe.left != 0 && recipe.right == 0 && is_enclosed_) cost += toll::unclosed;
  return cost;
}

void Readings::credit(Reading& reading, const Recipe& recipe) const {
  const float cost = cost_of(recipe);
  reading.mass += std::exp(-cost);
  if (cost < reading.cost) {
    reading.cost = cost;
    reading.recipe = recipe;
    const Context& left = lefts_[recipe.left];
    reading.is_positional = (left.bases & basis::key) == 0 && left.pieces.size() > 1 &&
                            left.pieces[0].kind == Piece::Kind::line_start;
  }
  const auto bits = [](const Context& context) {
    return context.bases == 0 ? 1U << basis::bits : context.bases;
  };
  constexpr int side = basis::bits + 1;
  const unsigned sort = 1U << static_cast<int>(values_[recipe.value].sort);
  for (unsigned kinds =
           bits(lefts_[recipe.left]) | bits(rights_[recipe.right]) << side | sort << 2 * side;
       kinds != 0; kinds &= kinds - 1) {
    float& cheapest = reading.cheapest[static_cast<std::size_t>(std::countr_zero(kinds))];
    cheapest = std::min(cheapest, cost);
  }
}

Rule Readings::rule_of(const Recipe& recipe) const {
  using Type = Piece::Kind;
  const ValuePattern& value = values_[recipe.value];
  Rule rule{lefts_[recipe.left].pieces,
            {{value.is_lazy ? Type::lazy : Type::plain, value.regex}},
            rights_[recipe.right].pieces};
  if (value.when_quoted) {
    rule.value.insert(
        rule.value.begin(),
        {{Type::behind, Regex::literal(U"\"")}, {Type::plain, *value.when_quoted}, {Type::bar}});
  }
  if (recipe.left == 0 && ground_.needs_guard(value, Side::left))
    rule.before.push_back({Type::word_start, value.regex});
  if (recipe.right == 0 && ground_.needs_guard(value, Side::right))
    rule.after.push_back({Type::word_end, value.regex});
  return rule;
}

}  // namespace inferex::extraction
