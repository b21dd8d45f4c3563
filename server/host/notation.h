// How a language writes comments and strings: what it takes to tell its code from its text.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inferex::server {

enum class Escapes {
  backslash,
  quote_only,  ///< A backslash escapes only itself and the quote.
  kept,        ///< A backslash stays, but still keeps the next character from ending the string.
  doubled,     ///< A doubled quote, and nothing else
  backtick,
  entities,
  none,
};

/// One way to write a string.
struct Quote {
  std::string_view open;
  std::string_view close;
  Escapes escapes = Escapes::backslash;
  bool spans_lines = false;
  /// Starts embedded code, which ends with the bracket that matches its last character.
  std::string_view hole;
  /// Further characters that need an escape, as `$` does where it starts a variable.
  std::string_view specials;
  /// Characters that are written twice to stand for themselves.
  std::string_view doubles;
  /// Its type differs from that of the language's usual literal, as bytes do.
  bool has_own_type = false;

  bool operator==(const Quote&) const = default;
};

/// The start of a literal, with what will end it.
struct Opening {
  enum class Holds { text, regex, comment, other };

  Quote quote;
  std::size_t length = 0;
  std::string close;
  Holds holds = Holds::text;
  /// A bracket that must be closed before `close` counts.
  char nests = 0;
  /// As in Perl's `s/a/b/`.
  bool has_second_part = false;
};

/// Reads a literal whose delimiters the writer chooses, at the start of `rest`.
using OpeningReader = std::optional<Opening> (*)(std::string_view before, std::string_view rest,
                                                 bool expects_value);

struct Delimiters {
  std::string_view open;
  std::string_view close;
};

struct Notation {
  enum class Frame {
    none,
    markup,  ///< Tags and text, with code in `<script>`
    php,     ///< Text that is printed, with code between `<?` and `?>`
    yaml,
  };
  enum class Statements { other, indented, ended_by_semicolons };

  Frame frame = Frame::none;
  /// With a space between markers. The first is the one to write.
  std::string_view line_comments;
  /// A line comment starts only at the start of a word.
  bool comments_follow_space = false;
  /// An indented comment would be a command.
  bool comments_start_lines = false;
  Delimiters block_comment;
  bool comments_nest = false;
  /// Of two that start alike, the longer comes first.
  std::span<const Quote> quotes;
  OpeningReader read_opening = nullptr;
  /// Text that no string may hold as it is, with a space between entries.
  std::string_view not_in_strings;
  /// Stretches that are not code, each delimiter at the start of a line. One without a `close`
  /// runs to the end of the file.
  std::span<const Delimiters> sections;
  /// What starts a here document, before its name.
  std::string_view heredoc;
  /// Outside strings, it takes the meaning from the next character, or joins the next line on.
  char escape = 0;
  /// At the start of a line, it joins that line to the one before.
  char joins_previous = 0;
  /// `/a/` is a regex where a value is due.
  bool has_regex_literals = false;
  bool has_jsx = false;
  /// Inside a string, a pattern often stands between slashes.
  bool delimits_patterns = false;
  /// Its literal holds more than the pattern, such as delimiters or options, so it takes the place
  /// of an empty string.
  bool literal_adds_to_pattern = false;
  /// It is a shell's, so a pattern is often the argument of a command.
  bool runs_commands = false;
  /// After `=~`, quoted text stands for itself.
  bool quotes_defeat_patterns = false;
  /// Its engine reads bytes unless the pattern starts with `(*UTF)`.
  bool matches_bytes = false;
  /// Operators of its own that a pattern follows, with a space between entries.
  std::string_view match_operators;
  /// Characters that start code inside an attribute's value.
  std::string_view attribute_specials;
  /// Known where a literal alone can be a statement that does nothing.
  Statements statements = Statements::other;
  /// A file that starts with `variant_mark` is written in `variant`.
  std::string_view variant_mark;
  const Notation* variant = nullptr;
};

namespace notations {

extern const Notation javascript, markup, svelte, python, go, rust, c, java, scala, kotlin, groovy,
    dart, csharp, fsharp, swift, ruby, perl, php, elixir, r, shell, zsh, make, powershell, lua, vim,
    sql, json, jsonc, yaml, toml, hcl, nginx;

// For languages of which only the comments and plain strings are known.
extern const Notation css, slash_comments, hash_comments, dash_comments, semicolon_comments,
    percent_comments;

}  // namespace notations
}  // namespace inferex::server
