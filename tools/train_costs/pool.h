#pragma once

#include <random>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/model/workspace.h"
#include "tools/train_costs/dropout.h"
#include "tools/train_costs/task.h"

namespace inferex::train_costs {

/// The paths that searches have found for one task so far. They stand in for the whole version
/// space when the posterior is normalised.
class Pool {
 public:
  explicit Pool(Task& task) : task_(&task) {}

  /// Searches with the given weights, and with noise on them, and keeps what is new.
  void explore(const full::Weights& weights, std::mt19937& random);

  /// Adds the gradient of minus the log of the posterior's expected merit.
  void add_gradient(const Dropout& weights, std::vector<float>& gradient) const;

 private:
  struct Entry {
    std::vector<std::uint32_t> factors;
    float merit;
    bool right;
  };

  void keep(full::Workspace& workspace, const full::Ledger& ledger, const Path& path);
  /// The loss's derivative by each factor's cost.
  [[nodiscard]] std::vector<double> posterior_pulls(const Dropout& weights,
                                                    full::Scope scope) const;
  void add_gradient_in(full::Scope scope, const Dropout& weights,
                       std::vector<float>& gradient) const;

  Task* task_;
  full::Scope scope_{};
  std::vector<std::vector<full::Term>> factors_;
  std::unordered_map<std::size_t, std::uint32_t> factor_by_hash_;
  std::vector<Entry> entries_;
  std::unordered_set<std::size_t> seen_;
  float best_merit_ = 0;
  bool has_right_answer_ = false;
};

}  // namespace inferex::train_costs
