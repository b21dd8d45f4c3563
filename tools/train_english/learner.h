// Stochastic gradient ascent on the log of the chance of a correct parse. The gradient is the
// expected features of the correct parses among the n best, less those of all the n best.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/english/ccg/chart.h"
#include "tools/train_english/judge.h"

namespace inferex::english {

/// The chart's parses that solve the task, best first.
[[nodiscard]] std::vector<const Derivation*> correct_parses(Chart& chart, const Task& task,
                                                            Judge& judge);

/// The same order on every platform, which std::shuffle does not promise.
[[nodiscard]] std::vector<std::size_t> shuffled_indexes(std::size_t count, unsigned seed);

/// A weight is the sum of a part that all styles share and a part of its own.
enum class Sharing : std::uint8_t { all_styles, own_style };

class Learner {
 public:
  explicit Learner(float rate) : rate_(rate) {}

  void update(const Chart& chart, std::span<const Derivation* const> correct, Weights& weights,
              Sharing sharing = Sharing::all_styles);

  /// In the format that Weights reads, sorted. Features that weigh less than `least` are left out.
  [[nodiscard]] std::string weights_text(float least) const;

 private:
  /// AdaGrad, damped so that the first small gradient does not take a full step.
  struct Part {
    float value = 0;
    float squared_gradients = 1;

    void step(float gradient, float rate);
  };

  struct Parameter {
    std::string name;
    Part shared;
    std::array<Part, style_count> own;

    [[nodiscard]] Weights::ByStyle sums() const;
  };

  float rate_;
  std::unordered_map<std::uint64_t, Parameter> parameters_;
};

}  // namespace inferex::english
