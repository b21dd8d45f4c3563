#pragma once

#include <string>
#include <vector>

#include "engine/english/interpret.h"
#include "engine/english/meaning/denote.h"

namespace inferex::english {

/// A term after one change, and how unlikely it is, in nats, that the writer meant it.
struct Repair {
  TermId term;
  double cost;
};

/// The slips that writers make: a count off by one, the wrong class, a forgotten "optional".
class Repairs {
 public:
  Repairs(Terms& terms, Denoter& denoter, const Query& query);

  /// Every single change, cheapest first. A discourse that matches the examples may get one more
  /// condition, to rule out a negative.
  [[nodiscard]] std::vector<Repair> repairs_of(TermId discourse, bool matches_examples);

 private:
  using List = std::vector<Repair>;

  List changes_of(TermId id);
  TermId made_inclusive(TermId id);
  void add_list_shapes(TermId discourse, List& repairs);
  void add_conditions(TermId discourse, List& repairs);
  void change_count(TermId id, List& repairs);
  void change_class(TermId id, List& repairs);
  void change_text(TermId id, List& repairs);
  void change_part(TermId id, List& repairs);
  void change_operator(TermId id, List& repairs);
  void add_to_class(TermId id, List& repairs);

  TermId count(std::uint32_t min, std::uint32_t max);
  [[nodiscard]] std::size_t examples_with(std::u32string_view text) const;

  Terms& terms_;
  Denoter& denoter_;
  const Query& query_;
  CharSet used_;
  /// Characters that every example has.
  std::u32string shared_;
  std::vector<TermId> classes_;
};

}  // namespace inferex::english
