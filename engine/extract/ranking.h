#pragma once

#include <vector>

#include "engine/extract/features.h"
#include "engine/extract/filters.h"

namespace inferex::extraction {

/// The readings that find every mark and no unmark, likeliest first.
class Ranking {
 public:
  struct Entry {
    Reading reading;
    Features features;
    float score = 0;
  };

  Ranking(const Sample& sample, Dialect dialect, const Features& weights);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] Rule rule_of(const Reading& reading) const;
  [[nodiscard]] std::vector<Span> values_of(const Reading& reading) const;

 private:
  void add_filtered(const std::vector<Entry>& struck);
  [[nodiscard]] bool finds_unmark(const Reading& reading) const;
  Entry judged(Reading reading);

  const Sample& sample_;
  const Features& weights_;
  Readings readings_;
  Judge judge_;
  std::vector<bool> is_struck_;
  std::vector<Filter> filters_;
  std::vector<Entry> entries_;
};

[[nodiscard]] Features default_weights();

}  // namespace inferex::extraction
