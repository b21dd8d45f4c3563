// The syntax that most dialects share. A dialect's reader overrides what it spells otherwise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/regex/parse.h"
#include "engine/regex/properties.h"

namespace inferex {

class Parser {
 public:
  /// The pattern must outlive the parser.
  Parser(std::u32string_view pattern, Notation notation, std::uint32_t max_count)
      : rest_(pattern),
        size_(pattern.size()),
        boolean_(notation == Notation::boolean),
        max_count_(max_count) {}
  virtual ~Parser() = default;

  /// Throws InputError.
  [[nodiscard]] Regex whole();

 protected:
  /// What a count may follow.
  virtual Regex atom();
  /// A class with a name, such as `\d`, if one comes next.
  virtual std::optional<CharSet> named_class(bool in_bracket);
  virtual char32_t character(bool in_bracket);

  /// Reads up to the `)` of a group that is open.
  Regex group_body();
  /// Reads that many hex digits, or any number of them in braces.
  char32_t code_point(int digits);
  /// The token is ASCII.
  [[nodiscard]] bool sees(std::string_view token) const {
    return rest_.size() >= token.size() && std::equal(token.begin(), token.end(), rest_.begin());
  }
  bool take(std::string_view token) {
    if (!sees(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  char32_t next();
  [[noreturn]] void fail(const std::string& what) const;

  std::u32string_view rest_;

 private:
  Regex alternation();
  Regex conjunction();
  Regex sequence();
  Regex repeated();
  Regex group();
  Regex nested(Regex (Parser::*read)());
  CharSet bracket();
  std::optional<Bounds> quantifier();
  std::optional<std::uint32_t> count();
  [[nodiscard]] bool ends_sequence() const;
  void check_nesting(std::size_t levels) const;

  std::size_t size_;
  bool boolean_;
  std::uint32_t max_count_;
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;
  bool at_start_ = true;
};

}  // namespace inferex
