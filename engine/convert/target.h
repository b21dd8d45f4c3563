// Finds spellings in the target dialect, and checks each with its reader.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/convert/convert.h"

namespace inferex::converting {

class Target {
 public:
  /// Meanings are compared on the characters of `domain`.
  Target(const source::Source& source, Dialect dialect, source::Flags flags, CharSet domain);

  /// One atom with these members. `typed` is the source's own text for it, if it has any.
  [[nodiscard]] std::optional<std::string> spell_class(const CharSet& members,
                                                       const source::Node* typed = nullptr);
  [[nodiscard]] std::optional<std::string> spell_anchor(const source::Node& anchor);

  /// Null if the target refuses the text or misreads it. `why` then says so.
  [[nodiscard]] std::optional<source::Node> read(const std::string& text,
                                                 std::string* why = nullptr) const;

  [[nodiscard]] std::string grouped(const std::string& body) const;
  [[nodiscard]] std::string looking(source::Group which, const std::string& body) const;
  [[nodiscard]] std::string quantifier(Bounds counts, bool lazy) const;
  [[nodiscard]] bool has_line_breaks() const { return domain_.contains('\n'); }

  /// Those in force where the next part will stand.
  source::Flags flags;

 private:
  [[nodiscard]] bool means(const std::string& text, const CharSet& members) const;
  [[nodiscard]] std::optional<std::string> new_class(const CharSet& members,
                                                     const source::Node* typed);
  [[nodiscard]] std::optional<std::string> covered(const CharSet& members, bool negated,
                                                   const std::vector<std::string>& names);
  [[nodiscard]] std::optional<std::string> by_lookaround(const source::Node& anchor);
  [[nodiscard]] source::Anchor seen_as(source::Anchor anchor) const;

  const source::Source& source_;
  Dialect dialect_;
  CharSet domain_;
  /// By typed text, members and `ignore_case`, since a long regex has the same classes again and
  /// again.
  std::map<std::tuple<std::u32string_view, CharSet, bool>, std::optional<std::string>> known_;
};

}  // namespace inferex::converting
