#include "engine/explain/diff.h"

#include <algorithm>
#include <cstdint>

namespace inferex {
namespace {

using Sequence = std::span<const Regex>;

constexpr std::size_t max_cells = 40'000;

/// The length of a longest common subsequence of each pair of suffixes.
class CommonLengths {
 public:
  CommonLengths(Sequence a, Sequence b) : width_(b.size() + 1), cells_((a.size() + 1) * width_) {
    for (std::size_t i = a.size(); i-- > 0;) {
      for (std::size_t j = b.size(); j-- > 0;) {
        cells_[i * width_ + j] =
            a[i] == b[j] ? from(i + 1, j + 1) + 1 : std::max(from(i + 1, j), from(i, j + 1));
      }
    }
  }

  [[nodiscard]] std::uint32_t from(std::size_t i, std::size_t j) const {
    return cells_[i * width_ + j];
  }

 private:
  std::size_t width_;
  std::vector<std::uint32_t> cells_;
};

}  // namespace

std::vector<Hunk> diff(Sequence changed, Sequence original) {
  const auto skipped = static_cast<std::size_t>(
      std::mismatch(changed.begin(), changed.end(), original.begin(), original.end()).first -
      changed.begin());
  Sequence a = changed.subspan(skipped);
  Sequence b = original.subspan(skipped);
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a = a.first(a.size() - 1);
    b = b.first(b.size() - 1);
  }
  if (a.size() * b.size() > max_cells) {
    return {{{skipped, skipped + a.size()}, {skipped, skipped + b.size()}}};
  }
  const CommonLengths common(a, b);
  std::vector<Hunk> hunks;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size(); ++i, ++j) {
    Hunk hunk{{skipped + i}, {skipped + j}};
    if (common.from(i, j) == 0) {
      i = a.size();
      j = b.size();
    }
    while (i < a.size() && a[i] != b[j]) ++(common.from(i + 1, j) >= common.from(i, j + 1) ? i : j);
    hunk.added.end = skipped + i;
    hunk.removed.end = skipped + j;
    if (hunk.added.size() + hunk.removed.size() > 0) hunks.push_back(hunk);
  }
  return hunks;
}

}  // namespace inferex
