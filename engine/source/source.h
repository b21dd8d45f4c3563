// A regex as someone typed it. The inner `Regex` is only a language; this tree also keeps where
// each part stands in the text, and all that an engine's answers depend on: order, laziness, flags,
// lookaround, groups and back-references. The reader settles what the dialect and the flags make of
// each part, so that users of the tree need to know neither. lower.h gives its language, and run.h
// runs it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/regex/char_set.h"
#include "engine/regex/properties.h"
#include "engine/source/dialect.h"
#include "engine/text/errors.h"

namespace inferex::source {

/// In code points. The end is not included.
struct Span {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  [[nodiscard]] std::uint32_t size() const { return end - start; }
  bool operator==(const Span&) const = default;
};

struct Flags {
  bool ignore_case = false;
  /// `^` and `$` match at each line.
  bool multiline = false;
  bool dot_all = false;
  /// Spaces and `#` comments are left out.
  bool verbose = false;
  /// `\d`, `\w`, `\s` and `\b` keep to ASCII, in a dialect where they would not.
  bool ascii = false;
  /// The opposite. In JavaScript it is the `u` flag instead, which leaves those ASCII.
  bool unicode = false;
  /// JavaScript's `v`, which allows operations on sets. It comes with `unicode`.
  bool sets = false;
  /// Repeats are lazy unless marked.
  bool ungreedy = false;
  /// Only named groups capture.
  bool named_only = false;
  /// `$` does not match before a last line feed.
  bool strict_end = false;
  /// Java's `u`: `ignore_case` goes past ASCII.
  bool unicode_case = false;
  /// Java's `d`: only the line feed ends a line.
  bool unix_lines = false;
  bool operator==(const Flags&) const = default;
};

enum class Kind : std::uint8_t {
  sequence,     ///< no children, or several
  alternation,  ///< two or more branches
  repeat,       ///< one child; the quantifier is the rest of the span
  group,        ///< one child, which spans all between the opening and the closing
  character,    ///< one, bare or escaped
  named_class,  ///< `.`, `\d`, `\p{L}`, `[:alpha:]`
  bracket,      ///< its children are characters, ranges, named classes and brackets
  range,        ///< in a bracket; its children are its two ends
  anchor,
  reference,    ///< the text that a group took: `\1`
  call,         ///< a group's pattern again: `(?1)`, and `(?R)` with number 0
  conditional,  ///< its children are a reference or a lookaround, and one or two branches
  mode,         ///< takes no text, but changes how the rest is read: `(?i)`, `\Q`, Vim's `\v`
  special,
};

enum class Group : std::uint8_t {
  plain,
  capture,
  atomic,
  ahead,
  not_ahead,
  behind,
  not_behind,
  /// `(?|…)`: each branch numbers its groups from the same start.
  reset,
  /// Ruby's `(?~…)`: text in which the body is nowhere found.
  absent,
  /// Vim's `\%[…]`: as much of the sequence as matches.
  prefix,
};

enum class Greed : std::uint8_t { greedy, lazy, possessive };

/// By meaning: `$` is one of three, by dialect and flags.
enum class Anchor : std::uint8_t {
  start,
  end,
  /// The end, or before a line break that ends the text.
  last_break,
  line_start,
  line_end,
  boundary,
  not_boundary,
  word_start,
  word_end,
  /// `\G`
  search_start,
};

enum class Named : std::uint8_t { any, digit, word, space, other };

enum class Special : std::uint8_t {
  line_break,   ///< `\R`
  grapheme,     ///< `\X`
  match_start,  ///< `\K`, `\zs`
  match_end,    ///< `\ze`
  verb,         ///< `(*SKIP)`; `name` is what stands after the star
  outside,      ///< depends on more than the text: code, the cursor. `name` says what it is.
};

struct Node {
  Kind kind = Kind::sequence;
  Span span;
  /// Those in force here. For a mode or a group, those that it puts in force.
  Flags flags;
  std::vector<Node> children;

  /// What a character, class, bracket or range matches, with negation and `ignore_case` applied.
  /// For an anchor, the line breaks or the word characters that it looks at.
  CharSet members;
  /// A character as it was typed.
  char32_t character = 0;
  /// For a bracket or a named class.
  bool negated = false;
  /// A bracket with `&&` or `--`, which is not the union of its children.
  bool has_operators = false;
  Named named = Named::other;

  Bounds counts;
  Greed greed = Greed::greedy;
  Group group = Group::plain;
  Anchor anchor = Anchor::start;
  Special special = Special::outside;
  /// Of a capture, or of the group that a reference or a call means.
  std::uint32_t number = 0;
  /// The same group's name, if one is written here. For a named class, a plural: "hex digits".
  std::string name;

  /// Whether it takes exactly one character, one of `members`.
  [[nodiscard]] bool is_class() const { return kind >= Kind::character && kind <= Kind::range; }
  [[nodiscard]] bool is_group(Group which) const { return kind == Kind::group && group == which; }
  [[nodiscard]] bool is_lookaround() const {
    return kind == Kind::group && group >= Group::ahead && group <= Group::not_behind;
  }
  [[nodiscard]] const Node& body() const { return children.front(); }
};

/// Syntax of another dialect, which this one lacks.
struct Foreign {
  Span span;
  /// A sentence without its full stop: "RE2 has no lookahead".
  std::string message;
  /// The engine refuses the regex, and the tree holds what other dialects mean by it. Otherwise
  /// the engine takes it as something else, as JavaScript takes `\z` for a z, and the tree holds
  /// that.
  bool refused = true;
};

struct Source {
  std::u32string text;
  Dialect dialect = Dialect::javascript;
  /// Those given from outside the text.
  Flags flags;
  Node root;
  /// Of groups 1, 2 and so on. Empty for a group without a name.
  std::vector<std::string> group_names;
  /// `(?#…)`, and `# …` in verbose mode. Like skipped spaces, they are in no node of their own.
  std::vector<Span> comments;
  std::vector<Foreign> foreign;
  /// Classes and characters that go by a name for which there is no table here, such as a Unicode
  /// block. Their `members` are a guess.
  std::vector<Span> unknown;

  [[nodiscard]] std::u32string_view text_of(Span span) const {
    return std::u32string_view(text).substr(span.start, span.size());
  }
  /// The first syntax for which the dialect's engine refuses the regex, or null.
  [[nodiscard]] const Foreign* refusal() const;
  /// The first group with that number, the root for 0, or null.
  [[nodiscard]] const Node* group(std::uint32_t number) const;
  /// Whether its engine sees a character past U+FFFF as two.
  [[nodiscard]] bool reads_units() const;
};

/// No dialect can read the regex. `what()` is "the regex has a ( that is never closed, at
/// character 3".
struct SyntaxError : InputError {
  SyntaxError(std::string found, Span where);
  /// "a ( that is never closed"
  std::string fault;
  Span span;
};

inline constexpr std::size_t max_length = 100'000;
inline constexpr std::size_t max_nesting = 200;

/// Throws SyntaxError, and LimitError past the limits above.
[[nodiscard]] Source read(std::u32string text, Dialect dialect, Flags flags = {});
/// Also throws InputError for bad UTF-8.
[[nodiscard]] Source read(std::string_view utf8, Dialect dialect, Flags flags = {});

/// The flags that letters stand for after a literal, as in `/…/gi`. Ruby's `m` is `dot_all`.
/// Letters that do not change what matches, such as `g`, are passed over.
[[nodiscard]] Flags flags_of(std::string_view letters, Dialect dialect);

/// How many characters the node can take. A reference or a call can take any number.
[[nodiscard]] Bounds width(const Node& node);

/// The nodes of a sequence, or else the node alone.
[[nodiscard]] std::span<const Node> items_of(const Node& node);
/// The branches of an alternation, or else the node alone.
[[nodiscard]] std::span<const Node> branches_of(const Node& node);

/// Calls `visit` on the node and on all below it, parents first.
template <class Visit>
void walk(const Node& node, const Visit& visit) {
  visit(node);
  for (const Node& child : node.children) walk(child, visit);
}

}  // namespace inferex::source
