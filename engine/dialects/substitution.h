// A replace-all: a flat pattern with numbered groups, and a replacement. It needs what the regex
// tree drops (anchors, laziness, lookaround), and none of the tree's nesting.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dialects/print.h"

namespace inferex {

/// A named class with further characters, or all the characters but those.
struct SimpleClass {
  /// `word` takes the letters and digits of every script. The others are ASCII.
  enum class Base : std::uint8_t { none, digit, lower, upper, letter, word, space };

  SimpleClass() = default;
  explicit SimpleClass(Base base, std::string_view listed = {}, bool negated = false);
  bool operator==(const SimpleClass&) const = default;

  Base base = Base::none;
  bool negated = false;
  std::string listed;
  /// Its members among the ASCII characters.
  std::bitset<128> ascii;
};

struct Substitution {
  /// sed and Vim have no more.
  static constexpr std::size_t max_groups = 9;

  struct Atom {
    enum class Kind : std::uint8_t {
      text,
      optional,  ///< `text`, or nothing
      choice,    ///< One of the words in `text`, which `|` parts
      again,     ///< What the group numbered `count` took
      run,       ///< `count` members, or with `is_open` at least so many
      fields,    ///< `count` fields, each with the delimiter `text` after it
      nested,    ///< Members, and pairs of the brackets or quotes in `text` with what they enclose
      line_start,
      line_end,
      word_start,  ///< No word character comes before.
      word_end,    ///< No word character follows.
      not_after,   ///< `text` does not come before.
      not_before,  ///< `text` does not follow.
      open,
      close,
    };

    Kind kind = Kind::text;
    std::string text;
    SimpleClass members;
    std::uint32_t count = 0;
    bool is_open = false;
    bool is_lazy = false;
  };

  enum class Case : std::uint8_t { kept, upper, lower };

  /// A group, or constant text if `group` is 0.
  struct Part {
    std::string text;
    std::size_t group = 0;
    Case letter_case = Case::kept;
  };

  std::vector<Atom> pattern;
  std::vector<Part> replacement;
};

/// What not every engine can do.
struct Abilities {
  bool lazy_runs = true;
  bool lookaround = true;
  bool case_changes = true;
  bool backreferences = true;
};

/// The program that will run a substitution. The dialect `ere` stands for GNU sed.
struct Replacer {
  Dialect dialect = Dialect::javascript;
  /// These two have a syntax of their own for the replacement.
  enum class Program : std::uint8_t { usual, vscode, perl } program = Program::usual;

  [[nodiscard]] Abilities abilities() const;
};

/// What the lines hold that engines disagree on. Without it, the short spellings will do.
struct Scripts {
  Hazards hazards;
  /// A digit past ASCII.
  bool other_digits = false;
  /// `\w` or `\b` must take letters past ASCII, or the result would differ.
  bool wide_words = false;
};

struct PrintedSubstitution {
  Pattern pattern;
  std::string replacement;
};

/// Constant text stays text on both sides. Throws Inexpressible.
[[nodiscard]] PrintedSubstitution print(const Substitution& substitution, Replacer replacer,
                                        const Scripts& scripts = {});

}  // namespace inferex
