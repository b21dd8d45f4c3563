// The reader behind `read`. Its parts are in reader.cpp (sequences and repeats), groups.cpp,
// escapes.cpp, brackets.cpp and vim.cpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/source/features.h"
#include "engine/source/source.h"

namespace inferex::source {

class Reader {
 public:
  /// What the start of a regex can depend on, though it comes later. The text is read again with
  /// this if the first reading had to guess.
  struct Hindsight {
    std::vector<std::string> group_names;
    bool ignore_case = false;
  };

  /// Fills in all of `source` but its text, dialect and flags.
  Reader(Source& source, const Hindsight* hindsight);
  /// Returns what a second reading needs, if one is needed.
  std::optional<Hindsight> read();

 private:
  Node alternation(bool resets_numbers = false);
  Node sequence();
  Node atom();
  Node repeated(Node node);
  std::optional<Bounds> quantifier();
  std::optional<Bounds> braces();
  void skip_ignored();

  Node group();
  Node closed(Node node, bool resets_numbers = false);
  Node capture(std::uint32_t start, std::string name);
  std::optional<Node> lookaround(std::uint32_t start);
  void check_lookbehind(const Node& node);
  Node conditional(std::uint32_t start);
  Node flag_group(std::uint32_t start);
  Node verb(std::uint32_t start);
  /// A reference or call to `target`, which is a name, a number or a signed number.
  Node pointer(Kind kind, std::uint32_t start, const std::string& target);
  std::string text_until(char closing, std::uint32_t start);

  /// Reads what follows a backslash.
  Node escape(bool in_bracket);
  std::optional<Node> class_escape(std::uint32_t start, char32_t letter);
  std::optional<Node> place_escape(std::uint32_t start, char32_t letter);
  std::optional<Node> pointer_escape(std::uint32_t start, char32_t letter);
  std::optional<char32_t> code_escape(std::uint32_t start, char32_t letter, bool in_bracket);
  Node digit_escape(std::uint32_t start, bool in_bracket);
  Node property_escape(std::uint32_t start, bool negated);
  /// Whether to read the escape as other dialects do. If this one lacks it, that is noted.
  bool knows_escape(Dialects dialects, std::uint32_t start);

  Node bracket();
  Node bracket_item();
  Node bracket_member();
  std::optional<Node> posix_item();
  void check_bracket_literal(std::uint32_t start, char32_t c);

  Node vim_alternation();
  Node vim_branch();
  Node vim_piece(bool first);
  Node vim_atom(bool first);
  Node vim_group(Node node);
  Node vim_escape(std::uint32_t start);
  Node vim_percent(std::uint32_t start);
  Node vim_bracket_escape(std::uint32_t start);
  std::optional<char32_t> vim_code();
  [[nodiscard]] std::uint32_t vim_operator(char c) const;
  bool take_vim(char c);

  /// Each ends where the reader stands.
  [[nodiscard]] Node made(Kind kind, std::uint32_t start) const;
  [[nodiscard]] Node joined(Kind kind, std::uint32_t start, std::vector<Node> children) const;
  [[nodiscard]] Node character(std::uint32_t start, char32_t c) const;
  Node anchor(std::uint32_t start, Anchor which);
  [[nodiscard]] Node special(std::uint32_t start, Special which, std::string name = "") const;
  Node named_class(std::uint32_t start, CharSet members, bool negated, std::string plural);
  Node named_class(std::uint32_t start, Named named, bool negated);
  Node wrapped(Kind kind, Node body);

  [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
  [[nodiscard]] char32_t peek(std::uint32_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0;
  }
  /// The token is ASCII.
  [[nodiscard]] bool sees(std::string_view token) const {
    return text_.size() - at_ >= token.size() &&
           std::equal(token.begin(), token.end(), text_.begin() + at_);
  }
  bool take(std::string_view token) {
    if (!sees(token)) return false;
    at_ += static_cast<std::uint32_t>(token.size());
    return true;
  }
  /// Reads from `least` to `most` digits, or else none. It saturates.
  std::optional<std::uint32_t> number(std::uint32_t base, std::uint32_t least = 1,
                                      std::uint32_t most = max_length);
  static bool among(char32_t c, std::string_view ascii) {
    return c < 0x80 && ascii.find(static_cast<char>(c)) != std::string_view::npos;
  }

  [[nodiscard]] bool in(Dialects dialects) const { return dialects.has(dialect_); }
  /// JavaScript under `u` or `v` refuses much that it otherwise takes as plain text.
  [[nodiscard]] bool is_strict() const { return in({Dialect::javascript}) && flags_.unicode; }
  [[nodiscard]] std::string typed_since(std::uint32_t start) const;
  /// Notes that the text from `start` on is foreign. `what` follows the dialect's name.
  void note(std::uint32_t start, const std::string& what, bool refused = true);
  void need(const Feature& feature, std::uint32_t start);
  [[noreturn]] void fail(std::uint32_t start, std::string what) const;
  void descend();
  void count_ranges(const CharSet& members);

  Source& source_;
  std::u32string_view text_;
  Dialect dialect_;
  const Hindsight* hindsight_;
  Flags flags_;
  std::uint32_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t ranges_ = 0;
  std::uint32_t captures_ = 0;
  std::vector<std::uint32_t> open_captures_;
  bool guessed_ = false;
  /// Between `\Q` and `\E`.
  bool quoting_ = false;
  /// Where the flags that open the regex end.
  std::uint32_t preamble_end_ = 0;
  /// The operators that need no backslash under Vim's current `\v`, `\m`, `\M` or `\V`.
  std::string_view vim_bare_ = "^$.*[~";
  bool vim_ignores_case_ = false;
  /// Just past the last `]` and the last `@<`, or 0.
  std::size_t vim_last_closing_ = text_.rfind(']') + 1;
  std::size_t vim_last_lookbehind_ = text_.rfind(U"@<") + 1;
};

/// Sets or clears the flag that a letter stands for inside a regex. False if the dialect has none.
bool set_flag(Flags& flags, char32_t letter, bool on, Dialect dialect);

}  // namespace inferex::source
