// Strings that a typed regex matches, which read as much like real text as the regex allows.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "engine/explain/known.h"
#include "engine/source/run.h"

namespace inferex {

/// Walks the tree once, making choices. It only tries to satisfy anchors and lookaround, so its
/// strings must be run. Seed 0 takes each optional part and first branch; seed 1 is as short as can
/// be; the others are random, and from `tame_seeds` on use any printable character.
class Sampler {
 public:
  static constexpr std::uint32_t tame_seeds = 8;

  Sampler(const source::Source& source, std::uint32_t seed,
          std::span<const KnownStretch> known = {});

  [[nodiscard]] std::u32string text_of(std::span<const source::Node> nodes) &&;
  /// The text from the start of the regex to where the node begins.
  [[nodiscard]] std::u32string text_before(const source::Node& node) &&;

 private:
  void add(const source::Node& node);
  void add_items(std::span<const source::Node> items);
  void add_group(const source::Node& node);
  void add_repeat(const source::Node& node);
  void add_anchor(const source::Node& node);
  void add_one(const CharSet& members, char32_t wished = 0);
  [[nodiscard]] std::u32string aside(const source::Node& node);
  [[nodiscard]] bool leads_to_goal(const source::Node& node) const;
  std::size_t below(std::size_t count) { return random_() % count; }

  const source::Source& source_;
  std::uint32_t seed_;
  std::span<const KnownStretch> known_;
  std::minstd_rand random_;
  std::u32string text_;
  /// What a lookahead wants to come next.
  std::u32string ahead_;
  std::map<std::uint32_t, std::u32string> captured_;
  const source::Node* goal_ = nullptr;
  std::size_t runs_ = 0;
  std::size_t calls_ = 0;
  std::size_t steps_ = 0;
};

[[nodiscard]] std::vector<std::string> examples_of(const source::Source& source,
                                                   source::Extent extent, source::Runner& runner,
                                                   std::span<const KnownStretch> known);

}  // namespace inferex
