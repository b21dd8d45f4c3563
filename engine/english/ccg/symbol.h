#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace inferex::english {

inline constexpr std::uint64_t empty_hash = 0xcbf29ce484222325;

/// FNV-1a, so that the hash of a phrase can be continued word by word.
constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = empty_hash) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

constexpr std::uint64_t hash_pair(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t mixed = (first * 0x9e3779b97f4a7c15 + second) * 0xbf58476d1ce4e5b9;
  return mixed ^ (mixed >> 31);
}

/// Values by a hash from this file, whose high bits are the better mixed.
struct FoldHash {
  std::size_t operator()(std::uint64_t hash) const { return hash ^ (hash >> 32); }
};
template <typename Value>
using ByHash = tsl::robin_map<std::uint64_t, Value, FoldHash>;

template <typename Value>
const Value* find_in(const ByHash<Value>& table, std::uint64_t hash) {
  const auto found = table.find(hash);
  return found == table.end() ? nullptr : &found->second;
}

/// A name with its hash. The text belongs to the lexicon, the sentence or the program.
struct Symbol {
  constexpr Symbol() = default;
  constexpr explicit Symbol(std::string_view name) : text(name), hash(hash_text(name)) {}

  constexpr bool operator==(const Symbol& other) const { return hash == other.hash; }

  std::string_view text;
  std::uint64_t hash = empty_hash;
};

/// Takes the text up to the next `separator` off the front of `rest`, and the separator with it.
constexpr std::string_view take_piece(std::string_view& rest, std::string_view separator) {
  const std::size_t end = separator.size() == 1 ? rest.find(separator[0]) : rest.find(separator);
  const std::string_view piece = rest.substr(0, end);
  rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + separator.size());
  return piece;
}

inline std::vector<std::string_view> pieces(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> all;
  while (!text.empty()) all.push_back(take_piece(text, separator));
  return all;
}

}  // namespace inferex::english
