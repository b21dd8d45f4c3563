// Average-linkage clustering, by the overlap of the values' pairs of neighbouring tokens and words.
#include "engine/model/columns/clusters.h"

#include <bit>
#include <bitset>
#include <numeric>

namespace inferex::model {
namespace {

/// Below this, groups differ no more than values of one format do.
constexpr float least_contrast = 0.2F;
/// Stands for the likeness inside groups when each holds one value.
constexpr float unknown_likeness = 0.5F;
constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15U;

using Signature = std::bitset<512>;
using Members = std::vector<std::size_t>;

Signature signature_of(const Value& value) {
  Signature signature;
  const auto note = [&](std::uint64_t key) { signature.set((key * scatter) >> 55U); };
  constexpr std::uint64_t line_edge = 70;
  constexpr std::uint64_t mixed_token = 71;
  std::uint64_t previous = line_edge;
  for (Position start = 0, end = 0; start < value.size; start = end) {
    end = std::max(value.run_end(atom::alnum, start), value.token_end(start));
    const Value token = value.first(end).from(start);
    const Atoms atoms = token.all_atoms();
    const bool mixed = any_of(atoms, atom::digit) && any_of(atoms, atom::letter);
    const std::uint64_t symbol = mixed ? mixed_token : std::countr_zero(kind_of(atoms));
    note(previous << 8U | symbol);
    if (!any_of(atoms, atom::alnum) || start == 0) note(1U << 16U | symbol);
    if (within(atoms, atom::letter)) {
      note(std::accumulate(token.chars, token.chars + token.size, std::uint64_t{0},
                           [](std::uint64_t hash, char32_t c) { return (hash + c) * scatter; }));
    }
    previous = symbol;
  }
  note(previous << 8U | line_edge);
  return signature;
}

class Clustering {
 public:
  explicit Clustering(Values values) : values_(values), likeness_(values.size() * values.size()) {
    std::vector<Signature> signatures;
    for (std::size_t i = 0; i < values.size(); ++i) {
      signatures.push_back(signature_of(values[i]));
      groups_.push_back({i});
      for (std::size_t j = 0; j < i; ++j) {
        likeness_[i * values.size() + j] = likeness_[j * values.size() + i] =
            static_cast<float>((signatures[i] & signatures[j]).count()) /
            static_cast<float>((signatures[i] | signatures[j]).count());
      }
    }
  }

  /// Takes the values to be groups of these sizes, in order.
  void regroup(std::span<const std::vector<Value>> groups) {
    groups_.clear();
    std::size_t next = 0;
    for (const std::vector<Value>& group : groups) {
      Members& members = groups_.emplace_back(group.size());
      for (std::size_t& member : members) member = next++;
    }
  }

  void merge_down_to(std::size_t count) {
    while (groups_.size() > count) {
      const auto [kept, merged] = closest();
      groups_[kept].insert(groups_[kept].end(), groups_[merged].begin(), groups_[merged].end());
      groups_.erase(groups_.begin() + static_cast<std::ptrdiff_t>(merged));
    }
  }

  [[nodiscard]] Partition partition() const {
    Partition partition;
    float inside = 0;
    float weight = 0;
    for (Members group : groups_) {
      std::sort(group.begin(), group.end());
      auto& values = partition.groups.emplace_back();
      for (const std::size_t i : group) values.push_back(values_[i]);
      if (group.size() == 1) continue;
      // A value's likeness to itself is stored as 0, so this is the mean times the size.
      const auto size = static_cast<float>(group.size());
      inside += likeness(group, group) * size * size / (size - 1);
      weight += size;
    }
    const auto [a, b] = closest();
    partition.likeness = likeness(groups_[a], groups_[b]);
    partition.contrast = (weight > 0 ? inside / weight : unknown_likeness) - partition.likeness;
    std::stable_sort(partition.groups.begin(), partition.groups.end(),
                     [](const auto& x, const auto& y) { return x.size() > y.size(); });
    return partition;
  }

 private:
  [[nodiscard]] float likeness(const Members& a, const Members& b) const {
    float sum = 0;
    for (const std::size_t i : a) {
      for (const std::size_t j : b) sum += likeness_[i * values_.size() + j];
    }
    return sum / static_cast<float>(a.size() * b.size());
  }

  [[nodiscard]] std::pair<std::size_t, std::size_t> closest() const {
    std::pair<std::size_t, std::size_t> best{0, 1};
    float most = -1;
    for (std::size_t a = 0; a < groups_.size(); ++a) {
      for (std::size_t b = a + 1; b < groups_.size(); ++b) {
        if (const float alike = likeness(groups_[a], groups_[b]); alike > most) {
          most = alike;
          best = {a, b};
        }
      }
    }
    return best;
  }

  Values values_;
  std::vector<float> likeness_;
  std::vector<Members> groups_;
};

}  // namespace

Partition measure(std::span<const std::vector<Value>> groups) {
  std::vector<Value> values;
  for (const auto& group : groups) values.insert(values.end(), group.begin(), group.end());
  Clustering clustering(values);
  clustering.regroup(groups);
  return clustering.partition();
}

std::vector<Partition> split_by_format(Values values) {
  std::vector<Partition> partitions;
  if (values.size() > most_clustered) return partitions;
  Clustering clustering(values);
  for (const std::size_t count : {3U, 2U}) {
    if (values.size() < 2 * count - 2) continue;
    clustering.merge_down_to(count);
    Partition partition = clustering.partition();
    if (partition.contrast >= least_contrast) partitions.push_back(std::move(partition));
  }
  return partitions;
}

}  // namespace inferex::model
