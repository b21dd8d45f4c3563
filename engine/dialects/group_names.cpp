#include "engine/dialects/group_names.h"

#include <algorithm>

#include "engine/regex/char_set.h"

namespace inferex::printing {

std::string group_name(std::string_view wanted, std::span<const std::string> taken,
                       Dialect dialect) {
  // PCRE2 allows 32 characters, and a number may follow.
  constexpr std::size_t max_length = 28;
  const bool has_underscore = dialect != Dialect::java && dialect != Dialect::icu;
  std::string name;
  bool starts_word = false;
  for (char c : wanted) {
    if (c == '_' || !chars::word().contains(static_cast<unsigned char>(c))) {
      starts_word = !name.empty();
      continue;
    }
    if (starts_word && has_underscore) name += '_';
    if (starts_word && !has_underscore && c >= 'a') c ^= 'a' ^ 'A';
    name += c;
    starts_word = false;
  }
  if (name.empty() || chars::digit().contains(name.front())) name.insert(0, "field");
  name.resize(std::min(name.size(), max_length));

  std::string unique = name;
  for (int number = 2; std::find(taken.begin(), taken.end(), unique) != taken.end(); ++number) {
    unique = name + std::to_string(number);
  }
  return unique;
}

}  // namespace inferex::printing
