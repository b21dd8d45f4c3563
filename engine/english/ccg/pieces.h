#pragma once

#include <string_view>
#include <vector>

namespace inferex::english {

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
