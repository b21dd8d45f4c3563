#pragma once

#include <bitset>
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/model/features/weights.h"
#include "engine/search/best_paths.h"
#include "engine/template/hypothesis.h"

namespace inferex::model {

[[nodiscard]] inline bool is_exact(Search search) {
  return search == Search::astar || search == Search::vsa;
}

/// One way to describe one column: an edge of the version space.
struct Factor {
  Shape shape;
  const Column* column;
  /// With what it holds.
  float cost;
  /// Built when first asked for.
  std::optional<Regex> regex;
};

/// What the search of one problem shares with its searches of groups and list items.
class Workspace {
 public:
  /// `slack` widens every search by that many nats. The trainer needs paths that now look poor.
  Workspace(const Problem& problem, const Model& model, float slack = 0);

  const Problem& problem;
  const Model& model;
  const Samples samples;
  const float slack;

  /// The fine grammar also offers parts of tokens, more counts and more classes.
  [[nodiscard]] bool is_fine() const { return fine_; }
  void make_fine();
  /// An option that costs this much more than a rival is not worth an edge.
  [[nodiscard]] float tolerance() const;

  /// A node that others have passed for this much less is dropped.
  [[nodiscard]] float margin() const;

  /// It lives as long as the workspace.
  const Column& add_column(std::vector<Value> values, const Setting& setting);
  [[nodiscard]] Profile profile_of(const Column& column) const;
  FactorId add(Shape shape, const Column& column, float cost);
  [[nodiscard]] const Factor& factor(FactorId id) const { return factors_[id]; }
  [[nodiscard]] Regex regex_of(FactorId id);
  [[nodiscard]] Regex regex_of(const Sequence& sequence);

  /// Work is counted in characters looked at, so that results repeat.
  void spend(std::size_t work) { work_ += work; }
  [[nodiscard]] bool can_afford_nesting() const;
  [[nodiscard]] bool out_of_budget() const;

  /// The best paths of nested searches, by their values and the atoms forbidden to them.
  std::map<std::vector<std::uint64_t>, std::vector<Path>> solved;

 private:
  [[nodiscard]] Regex build(const Shape& shape, const Column& column);

  Profile shared_traits_{};
  bool fine_ = false;
  std::size_t work_ = 0;
  std::deque<Column> columns_;
  std::vector<Factor> factors_;
};

/// Prices shapes for one column, and keeps those that are offered.
class Offers {
 public:
  Offers(Workspace& workspace, const Column& column, float slack = 0)
      : workspace(workspace),
        column(column),
        slack_(slack),
        profile_(workspace.profile_of(column)) {}

  Workspace& workspace;
  const Column& column;

  [[nodiscard]] float price(const Shape& shape);
  /// Unless it is too dear beside those so far.
  void offer(Shape shape);
  /// No dearer factor is kept.
  void set_ceiling(float cost) { best_ = std::min(best_, cost - tolerance()); }
  /// Whether a factor of this cost would be kept.
  [[nodiscard]] bool is_worthwhile(float cost) const { return cost <= best_ + tolerance(); }
  [[nodiscard]] float tolerance() const;
  [[nodiscard]] std::span<const FactorId> offered() const { return offered_; }

 private:
  float slack_;
  Profile profile_;
  std::bitset<feature_count> is_known_;
  std::array<float, feature_count> label_costs_;
  float best_ = std::numeric_limits<float>::infinity();
  std::vector<FactorId> offered_;
};

}  // namespace inferex::model
