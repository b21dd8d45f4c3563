// Fits the weights that rank readings, and prints engine/extract/weights.cpp.
//
// usage: train_extract SUITE.jsonl...
//
// A simulated user marks a value, and then corrects the first mistake, up to four times. Each of
// those requests is a lesson, in which the reading with the right values should come first. Later
// rounds meet the mistakes that the new weights make. Tasks must be ASCII, or they are skipped.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "engine/extract/ranking.h"

namespace inferex::extraction {
namespace {

constexpr int rounds = 2;
constexpr int max_examples = 4;
/// Wrong readings kept from each request.
constexpr std::size_t rivals = 40;
constexpr int steps = 200;
constexpr float step_size = 0.08F;
/// The weight of the squared weights, against the mean loss of a lesson.
constexpr float decay = 0.001F;

struct Field {
  std::shared_ptr<std::vector<std::string>> lines;
  std::vector<Place> values;
};

/// The right reading comes first.
using Lesson = std::vector<Features>;

void load(const char* path, std::vector<Field>& fields) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error(std::string("cannot read ") + path);
  for (std::string text; std::getline(file, text);) {
    const auto task = nlohmann::json::parse(text);
    const auto lines = std::make_shared<std::vector<std::string>>(task.at("lines"));
    const auto is_ascii = [](const std::string& line) {
      return std::ranges::all_of(line, [](char c) { return (c & 0x80) == 0; });
    };
    if (!std::ranges::all_of(*lines, is_ascii)) continue;
    for (const auto& spans : task.at("fields")) {
      Field& field = fields.emplace_back(Field{lines});
      for (const auto& span : spans) field.values.push_back({span.at(0), span.at(1), span.at(2)});
      std::ranges::sort(field.values);
      if (field.values.size() < 2) fields.pop_back();
    }
  }
}

/// Returns how many examples it took, or 0. The user reads on from the first mark, and wraps round.
int simulate(const Field& field, const Place& first, const Features& weights,
             std::vector<Lesson>& lessons) {
  const std::vector<std::string_view> lines(field.lines->begin(), field.lines->end());
  std::vector<Place> marks{first};
  std::vector<Place> unmarks;
  for (int used = 1; used <= max_examples; ++used) {
    const Sample sample(lines, marks, unmarks);
    const Ranking ranking(sample, Dialect::python, weights);
    if (ranking.entries().empty()) return 0;
    std::vector<Span> wanted;
    for (const Place& value : field.values) {
      if (std::ranges::binary_search(sample.numbers, value.line))
        wanted.push_back(sample.span_of(value));
    }
    Lesson lesson(1);
    bool is_possible = false;
    for (const Ranking::Entry& entry : ranking.entries()) {
      if (entry.reading.values.size() == wanted.size() &&
          ranking.values_of(entry.reading) == wanted) {
        lesson[0] = entry.features;
        is_possible = true;
      } else if (lesson.size() <= rivals) {
        lesson.push_back(entry.features);
      }
    }
    if (is_possible) lessons.push_back(std::move(lesson));

    const std::vector<Span> found = ranking.values_of(ranking.entries()[0].reading);
    std::vector<Span> wrong;
    std::ranges::set_symmetric_difference(found, wanted, std::back_inserter(wrong));
    if (wrong.empty()) return used;
    const auto next = std::ranges::lower_bound(wrong, sample.span_of({first.line, 0, 0}));
    const std::size_t line = sample.line_of((next == wrong.end() ? wrong[0] : *next).start);
    std::erase_if(wrong, [&](Span span) { return sample.line_of(span.start) != line; });
    const auto missed = std::ranges::find_if(
        wrong, [&](Span span) { return std::ranges::binary_search(wanted, span); });
    const Span span = missed == wrong.end() ? wrong[0] : *missed;
    std::vector<Place>& list = missed == wrong.end() ? unmarks : marks;
    list.push_back({sample.numbers[line], span.start - sample.lines[line].start,
                    span.end - sample.lines[line].start});
    std::ranges::sort(list);
  }
  return 0;
}

/// Adds the gradient of -ln P(the right reading).
void add_gradient(const Lesson& lesson, const Features& weights, Features& gradient) {
  std::vector<float> odds;
  for (const Features& features : lesson)
    odds.push_back(std::transform_reduce(features.begin(), features.end(), weights.begin(), 0.0F));
  const float best = std::ranges::max(odds);
  for (float& each : odds) each = std::exp(each - best);
  const float total = std::reduce(odds.begin(), odds.end());
  for (std::size_t i = 0; i < lesson.size(); ++i) {
    const float error = odds[i] / total - (i == 0 ? 1.0F : 0.0F);
    for (std::size_t k = 0; k < feature_count; ++k) gradient[k] += error * lesson[i][k];
  }
}

/// What a weight is drawn to, and stays at where the lessons say little. A rule's cost is in nats
/// already, and what follows `user=` is one field wherever it stands. So is a column. A value
/// stops at its delimiter.
float prior_of(std::size_t feature) {
  if (feature == label_missed || feature == off_label) return -4;
  if (feature == cell_missed) return -8;
  if (feature == off_cell) return -4;
  if (feature == key_missed || feature == off_key || feature == off_shape ||
      feature == loose_shape_missed)
    return -1.5F;
  constexpr std::size_t greatest = fact_count + rule_kinds + trait_count;
  if (feature == greatest + holds_delimiter || feature == greatest + unbalanced) return -3;
  return feature == rule_cost ? -1 : 0;
}

/// Adam, on all the lessons at once.
Features fit(const std::vector<Lesson>& lessons, Features weights) {
  Features mean{};
  Features variance{};
  for (int step = 1; step <= steps; ++step) {
    Features gradient{};
    for (const Lesson& lesson : lessons) add_gradient(lesson, weights, gradient);
    const float rate = step_size * (1 - static_cast<float>(step) / (steps + 1));
    for (std::size_t k = 0; k < feature_count; ++k) {
      const float slope =
          gradient[k] / static_cast<float>(lessons.size()) + 2 * decay * (weights[k] - prior_of(k));
      mean[k] = std::lerp(mean[k], slope, 0.1F);
      variance[k] =
          std::lerp(variance[k], slope * slope, std::max(0.02F, 1 / static_cast<float>(step)));
      weights[k] -= rate * mean[k] / (std::sqrt(variance[k]) + 1e-8F);
      // Being unlike the marks never speaks for a value.
      if (k >= fact_count + rule_kinds) weights[k] = std::min(weights[k], 0.0F);
    }
  }
  return weights;
}

/// A few lines around one of its values, as in a short selection or a small file.
Field excerpt_of(const Field& field, std::mt19937& random) {
  constexpr std::size_t most_lines = 10;
  const std::size_t size = std::min(2 + random() % (most_lines - 1), field.lines->size());
  const std::size_t line = field.values[random() % field.values.size()].line;
  const std::size_t first =
      std::min(line - std::min<std::size_t>(line, random() % 2), field.lines->size() - size);
  const auto lines = std::span(*field.lines).subspan(first, size);
  Field excerpt{std::make_shared<std::vector<std::string>>(lines.begin(), lines.end())};
  for (const Place& value : field.values) {
    if (value.line >= first && value.line < first + size)
      excerpt.values.push_back({value.line - first, value.start, value.end});
  }
  return excerpt;
}

void train(const std::vector<Field>& fields) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a fit must repeat.
  Features weights = default_weights();
  std::vector<Lesson> lessons;
  for (int round = 0; round < rounds; ++round) {
    std::array<int, max_examples + 1> tally{};
    for (const Field& field : fields) {
      ++tally.at(simulate(field, field.values[0], weights, lessons));
      // As many users start from a value that happens to be on their screen.
      simulate(field, field.values[random() % field.values.size()], weights, lessons);
      const Field excerpt = excerpt_of(field, random);
      // Nobody looks for more values where there are none.
      if (excerpt.values.size() > 1) simulate(excerpt, excerpt.values[0], weights, lessons);
    }
    std::fprintf(stderr, "%zu fields: %d from one mark, %d unsolved; %zu lessons\n", fields.size(),
                 tally[1], tally[0], lessons.size());
    weights = fit(lessons, weights);
  }
  std::puts(
      "// Written by tools/train_extract.\n#include \"engine/extract/features.h\"\n\nnamespace "
      "inferex::extraction {\n\n"
      "const std::array<Weight, feature_count> fitted_weights = {{");
  for (std::size_t k = 0; k < feature_count; ++k)
    std::printf("    {\"%s\", %.2fF},\n", std::string(fitted_weights[k].name).c_str(), weights[k]);
  std::puts("}};\n\n}  // namespace inferex::extraction");
}

}  // namespace
}  // namespace inferex::extraction

int main(int argc, char** argv) {
  try {
    std::vector<inferex::extraction::Field> fields;
    for (int i = 1; i < argc; ++i) inferex::extraction::load(argv[i], fields);
    if (fields.empty()) throw std::runtime_error("usage: train_extract SUITE.jsonl...");
    inferex::extraction::train(fields);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
