#include "engine/extract/ranking.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/text/cancellation.h"

namespace inferex::extraction {
namespace {

/// Of the readings that find an unmark or take from the heading, this many of the likeliest are
/// tried with a filter.
constexpr std::size_t max_filtered = 24;

void sort_by_score(std::vector<Ranking::Entry>& entries) {
  std::ranges::stable_sort(entries, std::greater(), &Ranking::Entry::score);
}

/// Two readings of the same values, under the cheaper rule.
Reading merged(Reading a, Reading b) {
  if (b.cost <= a.cost) std::swap(a, b);
  a.mass += b.mass;
  for (std::size_t i = 0; i < rule_kinds; ++i)
    a.cheapest[i] = std::min(a.cheapest[i], b.cheapest[i]);
  return a;
}

std::uint64_t hash_of(const Reading& reading) {
  std::uint64_t hash = 0;
  for (const SpanId span : reading.values) hash += mixed(span);
  return hash;
}

}  // namespace

Ranking::Ranking(const Sample& sample, Dialect dialect, const Features& weights)
    : sample_(sample), weights_(weights), readings_(sample, dialect), judge_(sample, readings_) {
  std::vector<bool> has_unmark(sample.forward.text.size());
  for (const Span unmark : sample.unmarks) {
    const Span line = sample.lines[sample.line_of(unmark.start)];
    if (!has_unmark[line.start])
      std::fill(has_unmark.begin() + line.start, has_unmark.begin() + line.end + 1, true);
  }
  for (const Span span : readings_.spans())
    is_struck_.push_back(has_unmark[span.start] && sample.is_struck(span));

  std::vector<Entry> struck;
  for (Reading& reading : readings_.all) {
    CancellationScope::poll();
    const bool is_wrong = finds_unmark(reading);
    Entry entry = judged(std::move(reading));
    if (is_wrong || entry.features[takes_heading] > 0) struck.push_back(entry);
    if (!is_wrong) entries_.push_back(std::move(entry));
  }
  if (!struck.empty()) {
    filters_ = filters_for(sample, dialect);
    // They compete on all but their fault.
    for (Entry& entry : struck) {
      for (const Fact fact : {takes_heading, earlier_values, earlier_count})
        entry.score -= entry.features[fact] * weights[fact];
    }
    sort_by_score(struck);
    add_filtered(struck);
  }
  sort_by_score(entries_);
}

void Ranking::add_filtered(const std::vector<Entry>& struck) {
  tsl::robin_map<std::uint64_t, std::size_t> known;
  for (std::size_t i = 0; i < entries_.size(); ++i) known[hash_of(entries_[i].reading)] = i;
  std::size_t tried = 0;
  for (const Entry& entry : struck) {
    if (++tried > max_filtered && !entries_.empty()) break;
    for (std::size_t i = 0; i < filters_.size(); ++i) {
      const Filter& filter = filters_[i];
      Reading reading = entry.reading;
      Span previous;
      std::size_t marks = 0;
      std::erase_if(reading.values, [&](SpanId id) {
        const Span span = readings_.spans()[id];
        const bool stays = filter.keeps(span, std::exchange(previous, span));
        marks += stays && marks < sample_.marks.size() && span == sample_.marks[marks] ? 1 : 0;
        return !stays;
      });
      if (marks < sample_.marks.size() || finds_unmark(reading)) continue;
      if (Rule rule = readings_.rule_of(reading.recipe); !filter.apply(rule)) continue;
      reading.recipe.filter = i;
      reading.cost += filter.cost;
      reading.mass *= std::exp(-filter.cost);
      for (float& cost : reading.cheapest) cost += filter.cost;
      const auto [twin, is_new] = known.try_emplace(hash_of(reading), entries_.size());
      if (is_new) {
        entries_.push_back(judged(std::move(reading)));
      } else {
        entries_[twin->second] =
            judged(merged(std::move(reading), std::move(entries_[twin->second].reading)));
      }
    }
  }
}

bool Ranking::finds_unmark(const Reading& reading) const {
  return !sample_.unmarks.empty() &&
         std::ranges::any_of(reading.values, [&](SpanId id) { return is_struck_[id]; });
}

Ranking::Entry Ranking::judged(Reading reading) {
  const Features features = judge_.features_of(reading);
  return {std::move(reading), features,
          std::inner_product(features.begin(), features.end(), weights_.begin(), 0.0F)};
}

Rule Ranking::rule_of(const Reading& reading) const {
  Rule rule = readings_.rule_of(reading.recipe);
  if (reading.recipe.filter) filters_[*reading.recipe.filter].apply(rule);
  rule.reaches_line_end = std::ranges::any_of(reading.values, [&](SpanId id) {
    return sample_.forward.is_edge(readings_.spans()[id].end);
  });
  return rule;
}

std::vector<Span> Ranking::values_of(const Reading& reading) const {
  std::vector<Span> values;
  values.reserve(reading.values.size());
  for (const SpanId id : reading.values) values.push_back(readings_.spans()[id]);
  return values;
}

Features default_weights() {
  Features weights{};
  std::ranges::transform(fitted_weights, weights.begin(), &Weight::value);
  return weights;
}

}  // namespace inferex::extraction
