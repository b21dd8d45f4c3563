#include "engine/candidates/line_sample.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>

namespace inferex {
namespace {

/// Letters, and the bytes of other scripts, read as 'a' and digits as '0'.
unsigned char kind_of(unsigned char byte) {
  if (byte >= '0' && byte <= '9') return '0';
  const unsigned lower = byte | 0x20U;
  return byte >= 0x80 || (lower >= 'a' && lower <= 'z') ? 'a' : byte;
}

/// A hash of the line's punctuation and of whether each word in between is a number.
std::uint64_t shape_of(std::string_view line) {
  std::uint64_t shape = 0;
  unsigned char token = 0;
  const auto close_token = [&] { shape = (shape + token + 1) * 0x9E3779B97F4A7C15U; };
  for (const char byte : line) {
    const unsigned char kind = kind_of(static_cast<unsigned char>(byte));
    if (kind == token || (kind == '0' && token == 'a')) continue;
    if (kind != 'a' || token != '0') close_token();
    token = kind;
  }
  close_token();
  return shape;
}

}  // namespace

void LineSample::add(std::string_view line) {
  const HashedLine hashed(std::hash<std::string_view>()(line), line);
  if (!complete_ && copies_.rbegin()->first < hashed) return;
  ++copies_[hashed];
  if (copies_.size() <= capacity_) return;
  copies_.erase(std::prev(copies_.end()));
  complete_ = false;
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
    Group& group = by_shape[shape_of(hashed.second)];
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
