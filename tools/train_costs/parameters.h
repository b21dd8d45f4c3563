#pragma once

#include <ostream>
#include <vector>

#include "engine/model/features/weights.h"
#include "tools/train_costs/lesson.h"

namespace inferex::train_costs {

/// All that is fitted, in one array: each feature's own weight, each format's, then the vectors.
class Parameters {
 public:
  Parameters();
  explicit Parameters(const model::Model& model);

  /// A few rough costs, from which the first search can find good paths, and small random vectors.
  static Parameters initial(Random& random);

  static std::size_t of_format(std::size_t index) { return model::feature_count + index; }
  static std::size_t of_vector(model::FeatureId feature) {
    return of_format(formats::catalogue().size()) + feature * model::profile_size;
  }

  /// In the format of engine/model/features/weights.inc.
  void write(std::ostream& out) const;

  std::vector<float> values;
};

/// Parameters as the engine reads them, rounded as the file is, so that what is measured ships.
class Snapshot {
 public:
  explicit Snapshot(const Parameters& parameters);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;

  [[nodiscard]] model::Model model() const { return {*weights_, formats_}; }

 private:
  std::unique_ptr<model::Weights> weights_ = std::make_unique<model::Weights>();
  std::vector<model::FormatWeight> formats_;
};

}  // namespace inferex::train_costs
