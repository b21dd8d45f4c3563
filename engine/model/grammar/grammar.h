// The default grammar. At a node of the version space it proposes a few cuts (cuts.h), each cut
// gives a column, and each function here offers one kind of shape for that column. It decides what
// is possible; what is likely is left to the weights.
#pragma once

#include <map>
#include <vector>

#include "engine/model/columns/clusters.h"
#include "engine/model/grammar/frontier.h"
#include "engine/search/beam.h"

namespace inferex::model {

/// The version space over some values: whole samples, or what a group or a list item takes of them.
class Space final : public VersionSpace {
 public:
  Space(Workspace& workspace, Values values, unsigned depth = 0, Atoms forbidden = atom::none);

  [[nodiscard]] Positions goal() const override { return goal_; }
  void expand(NodeId from, Lattice& lattice) override;

  [[nodiscard]] Regex regex_of(FactorId factor) override { return workspace_.regex_of(factor); }

 private:
  [[nodiscard]] bool add_quoted_cell(const Frontier& frontier, NodeId from, Lattice& lattice);
  void add_edges(const Offers& offers, NodeId from, Lattice& lattice);

  Workspace& workspace_;
  FrontierReader frontiers_;
  std::vector<Position> goal_;
  std::vector<Position> target_;
  /// The cheapest way to each node so far, and to any node that has consumed at least so much.
  std::vector<float> costs_{0};
  std::map<std::size_t, float> cheapest_beyond_;
};

/// How much of the shared text one factor takes: up to the next place where a field may begin or
/// end. Every constant ends at such a place, so a regex has one path however long its text is.
[[nodiscard]] Position text_length(const Frontier& frontier);

/// Spaces that align a number to the right, and that a longer number would not have.
[[nodiscard]] bool pads_a_number(const Column& column);
/// Blanks that line up the next field, so their number means nothing.
[[nodiscard]] bool is_gap(const Column& column, const Samples& samples);
/// Whether a column that has one value has it by chance: padding, half a number, or a number,
/// cell or list item that only one line has.
[[nodiscard]] bool is_accident(const Column& column, const Samples& samples);

/// A choice among the values.
void offer_choice(Offers& offers);
/// The classes that cover the column, each with the counts that fit it.
void offer_runs(Offers& offers, bool may_count = true);
/// Optional groups, separated lists and alternations. A smaller search finds what they hold.
void offer_nested(Offers& offers, bool in_step);

/// A format whose sign every line goes on with, and the most that it takes from each.
struct Sighting {
  const formats::Format* format;
  std::vector<Position> lengths;
};

[[nodiscard]] std::vector<Sighting> sight_formats(const Frontier& frontier);
/// Those of the formats whose sign fits each value of the cut, least surprising first.
[[nodiscard]] std::vector<Known> formats_fitting(std::span<const Sighting> sightings, Values rest,
                                                 Positions cut);
/// A month or a weekday beside a number. Neighbouring lines share it, and the next ones will not.
[[nodiscard]] bool is_part_of_a_date(const Column& column, std::span<const Known> fitting);
/// A log level or an HTTP method. That `INFO` and `WARN` are equally long says nothing of `ERROR`.
[[nodiscard]] bool is_a_keyword(std::span<const Known> fitting);
void offer_formats(Offers& offers, std::span<const Known> fitting);

/// An alternation with a branch for each group, and nothing in them yet.
[[nodiscard]] Group alternation_of(const Partition& partition);
/// Splits the values at the list's separator, and notes in it what the items are like. There are
/// none if an item would be empty.
[[nodiscard]] std::vector<Value> items_of(Values values, List& list);

/// The best paths for the values alone; perhaps none.
[[nodiscard]] std::span<const Path> solve_nested(Workspace& workspace, Values values,
                                                 unsigned depth, Atoms forbidden);

}  // namespace inferex::model
