// The grammar of notes: rules with costs, whose values are terms. docs/english-model.md has the
// notation.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "engine/english/ccg/symbol.h"

namespace inferex::english {

/// A bit for each letter, and one for everything else.
using Initials = std::uint32_t;
inline constexpr Initials any_initial = ~Initials{0};
constexpr Initials initial_of(char c) {
  return Initials{1} << (c >= 'a' && c <= 'z' ? c - 'a' + 1 : 0);
}

/// Such an element reads nothing, and only says where in the text it stands.
constexpr bool is_place(std::string_view words) {
  return words == "~" || words == "_" || words == "^" || words == "$$";
}

struct Element {
  enum class Kind : std::uint8_t {
    words,    ///< `a/b+`
    literal,  ///< `\(`
    scanned,  ///< `<number>`, which has a value
    phrase,   ///< `Name`, which has a value
    group,    ///< `%name` or `(a b|c)`, which passes on the values of its elements
  };
  Kind kind = Kind::words;
  bool is_optional = false;
  /// It must not come next.
  bool is_barred = false;
  /// `+` if the phrase must be plural, `-` if singular.
  char number = 0;
  std::uint32_t rules = 0;
  /// What the next word can start with, if the element is to be read.
  Initials initials = any_initial;
  std::string_view text;
};

struct Rule {
  std::vector<Element> elements;
  Initials initials = any_initial;
  float cost = 0;
  /// Left as text until a parse uses it.
  std::string_view term;
};

class Rules {
 public:
  Rules() = default;
  /// The text must outlive the rules. Throws InputError.
  explicit Rules(std::string_view text);

  [[nodiscard]] const std::vector<Rule>& operator[](std::uint32_t index) const {
    return rules_[index];
  }
  [[nodiscard]] std::uint32_t index_of(std::string_view name) const {
    return indexes_.at(hash_text(name));
  }

 private:
  std::uint32_t declare(std::string_view name);
  void read_choices(std::string_view& rest, std::uint32_t index, const Rule& model);
  Element read_element(std::string_view& rest);
  Initials find_initials(std::uint32_t index, std::vector<Initials>& known);

  std::deque<std::vector<Rule>> rules_;
  ByHash<std::uint32_t> indexes_;
  std::vector<std::string_view> names_;
};

}  // namespace inferex::english
