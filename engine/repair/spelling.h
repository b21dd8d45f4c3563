// New text for a regex, in its dialect and in the manner of what is there.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/regex/regex.h"
#include "engine/repair/outline.h"

namespace inferex::repair {

class Spelling {
 public:
  explicit Spelling(const Outline& outline);

  [[nodiscard]] bool has_lookahead() const;
  [[nodiscard]] std::string group(const std::string& body) const;
  /// Branches that can stand in the site's place: in a group, unless the site is a whole row.
  [[nodiscard]] std::string choice(const Site& site, const std::string& branches) const {
    return site.is_whole_row() ? branches : group(branches);
  }
  [[nodiscard]] std::string bar() const { return special("|"); }
  /// Only if `has_lookahead`.
  [[nodiscard]] std::string ahead(const std::string& body, bool negated) const;
  /// Nothing if the dialect cannot ignore case in one part.
  [[nodiscard]] std::optional<std::string> caseless(const std::string& body) const;
  [[nodiscard]] std::string start() const;
  [[nodiscard]] std::string end() const;
  [[nodiscard]] std::string boundary(bool is_start) const;

  [[nodiscard]] std::string count(Bounds counts) const;
  /// The item with another atom or other counts. It stays as lazy as it was.
  [[nodiscard]] std::string counted(const Item& item, const std::string& atom, Bounds counts) const;
  [[nodiscard]] std::string counted(const Item& item, Bounds counts) const;

  [[nodiscard]] std::string literal(std::u32string_view text) const;
  [[nodiscard]] std::string set(const CharSet& members) const;
  /// The class with more members, or fewer. Its own text stays as far as it can.
  [[nodiscard]] std::optional<std::string> with(const Node& atom, const CharSet& added) const;
  [[nodiscard]] std::optional<std::string> without(const Node& atom, const CharSet& removed) const;
  /// A tree of literals, sets, counts and branches. Its outermost branches have no group. A set
  /// too long to list, such as all letters, is cut down to `scripts`.
  [[nodiscard]] std::string tree(const Regex& regex, const CharSet& scripts = chars::ascii()) const;

 private:
  /// Vim's usual mode wants a backslash before it.
  [[nodiscard]] std::string special(std::string_view mark) const;
  [[nodiscard]] std::string items(const CharSet& members) const;
  [[nodiscard]] std::string listing(const Node& bracket, const CharSet& added) const;
  [[nodiscard]] std::string unlisting(const Node& bracket, const CharSet& removed) const;
  [[nodiscard]] std::string inside(const Node& atom) const;

  const Outline& outline_;
  Dialect dialect_;
  bool escapes_specials_;
  bool skips_spaces_ = false;
  /// `\d` or `[0-9]`, whichever the regex has.
  std::string digit_;
};

}  // namespace inferex::repair
