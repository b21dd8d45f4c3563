#include "engine/lines/sample.h"

#include <algorithm>
#include <iterator>
#include <string>

#include "engine/text/hash.h"

namespace inferex {
namespace {

/// The line's punctuation, and whether each word in between is a number: `a-0` for `x86-64`.
std::string shape_of(std::string_view line) {
  std::string shape;
  for (const char byte : line) {
    const char kind = byte_kind(byte);
    if (kind == 'a' && shape.ends_with('0')) shape.pop_back();
    const bool goes_on = shape.ends_with(kind) || (kind == '0' && shape.ends_with('a'));
    if (!goes_on) shape += kind;
  }
  return shape;
}

}  // namespace

void LineSample::add(std::string_view line) {
  const HashedLine hashed(stable_hash(line), line);
  if (!complete_ && copies_.rbegin()->first < hashed) return;
  ++copies_[hashed];
  if (copies_.size() <= capacity_) return;
  copies_.erase(std::prev(copies_.end()));
  complete_ = false;
}

void LineSample::merge(const LineSample& other) {
  for (const auto& [hashed, copies] : other.copies_) copies_[hashed] += copies;
  complete_ = complete_ && other.complete_ && copies_.size() <= capacity_;
  while (copies_.size() > capacity_) copies_.erase(std::prev(copies_.end()));
}

std::vector<std::string_view> LineSample::lines() const {
  std::vector<std::string_view> lines;
  lines.reserve(copies_.size());
  for (const auto& entry : copies_) lines.push_back(entry.first.second);
  return lines;
}

std::vector<std::string_view> LineSample::varied(std::size_t count) const {
  struct Group {
    std::size_t weight = 0;
    std::vector<std::string_view> lines;
  };
  std::map<std::uint64_t, Group> by_shape;
  for (const auto& [hashed, copies] : copies_) {
    Group& group = by_shape[stable_hash(shape_of(hashed.second))];
    group.weight += copies;
    group.lines.push_back(hashed.second);
  }
  std::vector<Group> groups;
  groups.reserve(by_shape.size());
  for (auto& entry : by_shape) groups.push_back(std::move(entry.second));
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Group& a, const Group& b) { return a.weight > b.weight; });

  count = std::min(count, copies_.size());
  std::vector<std::string_view> chosen;
  for (std::size_t turn = 0; chosen.size() < count; ++turn) {
    for (const Group& group : groups) {
      if (turn < group.lines.size() && chosen.size() < count) chosen.push_back(group.lines[turn]);
    }
  }
  return chosen;
}

std::vector<std::string_view> LineSample::varied_with_copies(std::size_t count) const {
  std::vector<std::string_view> chosen = varied(count);
  for (std::size_t turn = 1; turn < count && chosen.size() < count; ++turn) {
    for (const auto& [hashed, copies] : copies_) {
      if (turn < copies && chosen.size() < count) chosen.push_back(hashed.second);
    }
  }
  return chosen;
}

}  // namespace inferex
