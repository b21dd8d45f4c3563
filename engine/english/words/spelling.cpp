#include "engine/english/words/spelling.h"

#include <algorithm>

namespace inferex::english {
namespace {

constexpr std::size_t shortest_with_one_slip = 5;
constexpr std::size_t shortest_with_one_wrong_letter = 7;
constexpr std::size_t shortest_with_two_slips = 9;

// A slip is a letter too many or too few, two that are swapped, or a wrong one. In a short word a
// wrong letter mostly makes another word.
bool within_slips(std::string_view a, std::string_view b, int slips, bool wrong_letters) {
  const auto [rest_a, rest_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  a = {rest_a, a.end()};
  b = {rest_b, b.end()};
  if (a.empty() || b.empty()) return static_cast<int>(a.size() + b.size()) <= slips;
  if (slips == 0) return false;
  const auto after = [&](std::size_t of_a, std::size_t of_b) {
    return within_slips(a.substr(of_a), b.substr(of_b), slips - 1, wrong_letters);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return after(1, 0) || after(0, 1) || (swapped && after(2, 2)) || (wrong_letters && after(1, 1));
}

}  // namespace

std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> words) {
  if (typed.size() < shortest_with_one_slip) return std::nullopt;
  const int most_slips = typed.size() < shortest_with_two_slips ? 1 : 2;
  const bool wrong_letters = typed.size() >= shortest_with_one_wrong_letter;
  for (int slips = 1; slips <= most_slips; ++slips) {
    for (const std::string_view word : words) {
      if (word[0] == typed[0] && word.size() >= shortest_with_one_slip &&
          within_slips(typed, word, slips, wrong_letters)) {
        return word;
      }
    }
  }
  return std::nullopt;
}

}  // namespace inferex::english
