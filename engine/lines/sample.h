#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace inferex {

using Lines = std::span<const std::string_view>;

/// Letters, and the bytes of other scripts, read as 'a' and digits as '0'.
[[nodiscard]] constexpr char byte_kind(char byte) {
  if (byte >= '0' && byte <= '9') return '0';
  const bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
  return is_letter || static_cast<unsigned char>(byte) > 0x7F ? 'a' : byte;
}

/// All the items if there are at most `count`, or else that many at even distances.
template <class Items>
[[nodiscard]] auto evenly_spaced(const Items& items, std::size_t count) {
  std::vector<typename Items::value_type> chosen(std::min(items.size(), count));
  for (std::size_t i = 0; i < chosen.size(); ++i)
    chosen[i] = items[i * items.size() / chosen.size()];
  return chosen;
}

/// The distinct lines with the least hashes: a random sample that is the same in whatever order the
/// lines are added. It holds views, so the text must outlive it.
class LineSample {
 public:
  explicit LineSample(std::size_t capacity) : capacity_(capacity) {}

  void add(std::string_view line);
  /// As if the lines of the other, which has the same capacity, were added here too.
  void merge(const LineSample& other);

  [[nodiscard]] bool empty() const { return copies_.empty(); }
  /// Whether it holds every line that was added.
  [[nodiscard]] bool complete() const { return complete_; }
  [[nodiscard]] std::vector<std::string_view> lines() const;
  /// At most `count` distinct lines, taken from each shape in turn, the commonest shape first.
  [[nodiscard]] std::vector<std::string_view> varied(std::size_t count) const;
  /// The same, filled up with further copies of lines that were added more than once.
  [[nodiscard]] std::vector<std::string_view> varied_with_copies(std::size_t count) const;

 private:
  using HashedLine = std::pair<std::uint64_t, std::string_view>;

  std::size_t capacity_;
  std::map<HashedLine, std::size_t> copies_;
  bool complete_ = true;
};

}  // namespace inferex
