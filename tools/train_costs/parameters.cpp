#include "tools/train_costs/parameters.h"

#include <cmath>
#include <string>

namespace inferex::train_costs {
namespace {

using namespace model;

long hundredths(float value) { return std::lround(100 * value); }

float rounded(float value) { return 0.01F * static_cast<float>(hundredths(value)); }

std::string name_on(const Axis& axis, std::uint32_t index) {
  if (axis.size == 1) return "";
  return axis.names.empty() ? std::to_string(index) : std::string(axis.name_at(index));
}

}  // namespace

Parameters::Parameters() : values(of_vector(first_flat)) {}

Parameters::Parameters(const Model& model) : Parameters() {
  std::ranges::copy(model.weights.own, values.begin());
  for (const formats::Format& format : formats::catalogue())
    values[of_format(format.index())] = model.cost_of(format);
  for (FeatureId id = 0; id < first_flat; ++id)
    std::ranges::copy(model.weights.vectors[id], &values[of_vector(id)]);
}

Parameters Parameters::initial(Random& random) {
  using enum Family;
  Parameters start;
  const auto set = [&](FeatureId id, float nats) { start.values[id] = nats; };
  for (std::uint32_t kind = 0; kind < of_enum<ShapeKind>.size; ++kind) {
    set(feature(shape, kind), kind == 0 ? 0 : 2);
    set(feature(optional, kind), 2);
  }
  set(feature(shape, ShapeKind::choice), 4);
  set(feature(shape, ShapeKind::alternation), 6);
  set(feature(factor), 0.2F);
  set(feature(text_tokens, Token::number), 3);
  for (int kind = 0; kind < 4; ++kind) set(feature(open_characters, kind), kind < 2 ? 0.2F : 1);
  for (const int negated : {0, 1}) set(feature(widening, negated), 0.7F);
  for (const Variant variant : {Variant::next, Variant::checked})
    set(feature(format_variant, variant), 2);
  set(feature(rule, RuleKind::except), 4);
  set(feature(rule, RuleKind::unknown), 4);
  constexpr float scatter = 0.2F;
  for (std::size_t i = of_vector(0); i < start.values.size(); ++i) {
    const float uniform = std::ldexp(static_cast<float>(random() >> 8U), -24) - 0.5F;
    start.values[i] = (i < of_vector(feature(factor)) ? scatter : scatter / 4) * uniform;
  }
  return start;
}

void Parameters::write(std::ostream& out) const {
  out << "// Fitted by tools/train_costs. In hundredths of a nat: a feature of features.inc, its "
         "own weight\n"
         "// and its vector; then the formats' weights.\n";
  for (const FamilyLayout& family : families) {
    for (std::uint32_t id = family.offset; id < family.end(); ++id) {
      std::string vector;
      for (std::size_t i = 0; id < first_flat && i < profile_size; ++i) {
        vector += (i > 0 ? "," : "") + std::to_string(hundredths(values[of_vector(id) + i]));
      }
      if (vector.find_first_not_of("0,") == std::string::npos && hundredths(values[id]) == 0)
        continue;
      const std::uint32_t at = id - family.offset;
      out << "WEIGHTS(" << family.name << ", \"" << name_on(family.first, at / family.second.size)
          << "\", \"" << name_on(family.second, at % family.second.size) << "\", "
          << hundredths(values[id]) << ", {" << vector << "})\n";
    }
  }
  for (const formats::Format& format : formats::catalogue()) {
    const long weight = hundredths(values[of_format(format.index())]);
    if (weight != 0) out << "FORMAT(\"" << format.id() << "\", " << weight << ")\n";
  }
}

Snapshot::Snapshot(const Parameters& parameters) {
  const float* const values = parameters.values.data();
  std::transform(values, values + feature_count, weights_->own.begin(), rounded);
  for (FeatureId id = 0; id < first_flat; ++id) {
    const float* const vector = values + Parameters::of_vector(id);
    std::transform(vector, vector + profile_size, weights_->vectors[id].begin(), rounded);
  }
  for (const formats::Format& format : formats::catalogue()) {
    formats_.push_back({format.id(), rounded(values[Parameters::of_format(format.index())])});
  }
}

}  // namespace inferex::train_costs
