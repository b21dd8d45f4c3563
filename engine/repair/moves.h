// A move is one edit of a kind that people make. Its price, in nats, says how seldom they make it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/repair/alignment.h"
#include "engine/repair/outline.h"
#include "engine/repair/spelling.h"

namespace inferex::repair {

struct Splice {
  Span span;
  std::string text;
};

struct Move {
  /// They do not overlap.
  std::vector<Splice> splices;
  float price = 0;
  /// What the faults that are then left in the line may cost.
  float rest = 0;
  bool narrows = false;
  Resort resort = Resort::none;
};

/// Gathers the moves for one regex.
class Moves {
 public:
  explicit Moves(const Outline& of) : outline(of), spell(of) {}

  void add(Span span, std::optional<std::string> text, float price);
  void add(std::vector<Splice> splices, float price);
  /// Also offers the same edit of the item's twins: the items that are typed alike, in like places.
  /// `span` is that of the item or of its atom.
  void add_with_twins(const Site& item, Span span, const std::optional<std::string>& text,
                      float price);
  /// Only the edit of the item and all that are typed alike, if there are any.
  void add_for_all_like(const Site& item, Span span, const std::string& text, float price);
  /// For each move within a group that is typed alike elsewhere, offers it in all those groups.
  void add_for_copied_groups();
  /// Gives the site another branch, in the group that it fills or in a new one.
  void add_branch(const Site& site, const std::string& branch, float price);
  /// Takes one of several branches away, unless it captures.
  void drop_branch(const Row& row, float price);

  [[nodiscard]] std::string text_of(const Site& site) const { return outline.text_of(site.span()); }

  const Outline& outline;
  const Spelling spell;
  std::vector<Move> list;
  /// Each count that a line has needed past its limit, with where that item starts.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> excesses;
  /// These go into each move that is added.
  float rest = 0;
  bool narrows = false;
};

/// Moves that bring the regex nearer to a line that it does not match.
void add_widenings(Moves& moves, Alignment& line);
/// Moves that may make it refuse one of the lines, and are likely to keep the `examples`.
void add_narrowings(Moves& moves, std::span<Alignment> lines, std::span<Alignment> examples);

/// A branch of the whole regex. `has_bar` says that it is several.
void add_whole_branch(Moves& moves, const std::string& branch, bool has_bar, float price);
/// A lookahead that refuses exactly these lines, if the dialect has one.
void add_exclusion(Moves& moves, std::span<const std::u32string_view> lines, float price);

// The parts of the first two.

/// Anchors or word boundaries, for a search that finds its match inside a longer line.
void add_anchors(Moves& moves, Fit fit);
/// Rules about the whole line that it breaks and the examples keep, as a lookahead at its start.
void add_conditions(Moves& moves, const Alignment& line, std::span<const Alignment> examples);

/// The letters that a person adds for one of them.
[[nodiscard]] CharSet alphabet_of(char32_t letter);
/// Lets the site's one class take all of the text's characters.
void widen_class(Moves& moves, const Site& site, std::u32string_view text);
/// If the site's words hold the text in another case, lets them take it.
void widen_case(Moves& moves, const Site& site, std::u32string_view text);
/// If the site takes a range of numbers, extends that to the text. Says whether it takes one.
bool widen_range(Moves& moves, const Site& site, std::u32string_view text);
/// If the site takes numbers, cuts them down to a well-known range without the one in the line.
/// `values` are those that it takes from the examples.
void narrow_range(Moves& moves, const Site& site, std::u32string_view line, Span number,
                  std::span<const std::u32string_view> values);
/// Whether it takes digits and nothing else.
[[nodiscard]] bool takes_digits(const Outline& outline, const Item& item);

struct Generalised {
  std::string text;
  /// The same, or nothing.
  std::string optional;
  /// Whether it spells out a word.
  bool has_word = false;
  float price = 0;
};

/// Ways to write a regex for new text, as a person would generalise it.
[[nodiscard]] std::vector<Generalised> generalise(const Moves& moves, std::u32string_view text);

}  // namespace inferex::repair
