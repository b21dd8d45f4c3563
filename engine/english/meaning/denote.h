#pragma once

#include <cstdint>
#include <optional>

#include "engine/english/meaning/term.h"
#include "engine/regex/properties.h"

namespace inferex::english {

/// Works out the regex of a term, and remembers it.
class Denoter {
 public:
  explicit Denoter(Terms& terms) : terms_(terms) {}

  /// `Regex::nothing()` if the term makes no sense.
  [[nodiscard]] Regex regex_of(TermId term) { return denote(term, Use::whole); }
  /// The characters of "letters, digits and dashes".
  [[nodiscard]] Regex unit_of(TermId term) { return regex_of(singular(term)); }
  [[nodiscard]] std::optional<Bounds> count_of(TermId id) const;
  TermId singular(TermId id);
  [[nodiscard]] bool is_word(TermId id) const;
  [[nodiscard]] std::string_view text_of(TermId id) const;
  [[nodiscard]] Terms& terms() const { return terms_; }

 private:
  /// Only a word that is sought within a line needs `\b` around it.
  enum class Use : std::uint8_t { whole, sought };

  Regex denote(TermId id, Use use);
  Regex operation(TermId id, Use use);
  Regex thing(TermId id, Use use);
  Regex condition(const Term& term);

  Regex in_turn(const Term& series, Use use);
  Regex counted(TermId body, TermId count, Use use);
  Regex plural(TermId id, Use use);
  Regex repeated(TermId body, Bounds count, Use use);
  Regex qualified(TermId noun, TermId condition, Use use);
  Regex joined(TermId parts, const Regex& separator, Use use);
  [[nodiscard]] Regex range(TermId low, TermId high) const;
  Regex found(Op search, TermId sought);
  Regex at_edge(TermId sought, Op edge);

  [[nodiscard]] std::optional<std::uint32_t> number_of(TermId id) const;

  Terms& terms_;
  ByHash<Regex> known_;
  std::size_t nonsense_ = 0;
};

[[nodiscard]] bool is_plural(TermId id, const Terms& terms);

/// Puts a run of statements together: items go end to end, conditions narrow what is being
/// described, and "the second part" changes what that is.
[[nodiscard]] Regex read_discourse(TermId discourse, Denoter& denoter);

}  // namespace inferex::english
