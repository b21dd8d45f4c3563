#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace inferex::english {

/// Values by 64-bit hash, in one array. The parser does little but look things up, and a node for
/// each entry would also make loading the model several times slower.
template <typename Value>
class HashTable {
 public:
  explicit HashTable(std::size_t expected = 8) : slots_(std::bit_ceil(2 * expected + 2)) {}

  [[nodiscard]] const Value* find(std::uint64_t hash) const {
    const Slot& slot = slots_[position_of(key_of(hash))];
    return slot.key == 0 ? nullptr : &slot.value;
  }

  /// The value, which is valid until the next insertion, and whether it is new.
  std::pair<Value&, bool> insert(std::uint64_t hash, const Value& value = {}) {
    if (2 * size_ >= slots_.size()) grow();
    Slot& slot = slots_[position_of(key_of(hash))];
    const bool is_new = slot.key == 0;
    if (is_new) {
      slot = {key_of(hash), value};
      ++size_;
    }
    return {slot.value, is_new};
  }

  Value& operator[](std::uint64_t hash) { return insert(hash).first; }

 private:
  struct Slot {
    std::uint64_t key = 0;  // 0 when free
    Value value{};
  };

  static std::uint64_t key_of(std::uint64_t hash) { return std::max<std::uint64_t>(hash, 1); }

  [[nodiscard]] std::size_t position_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t position = (key ^ (key >> 32)) & mask;
    while (slots_[position].key != 0 && slots_[position].key != key) {
      position = (position + 1) & mask;
    }
    return position;
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old) {
      if (slot.key != 0) slots_[position_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace inferex::english
