// A context under construction: steps taken through a view, at the marks and at every other site
// of the sample where the same steps succeed. Steps never give text back.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/extract/rule.h"
#include "engine/extract/view.h"

namespace inferex::extraction {

struct Step {
  /// Where it ends, or `nowhere`.
  std::function<Offset(Offset)> advance;
  Piece piece;
  /// About the nats that a reader pays for it. Rules that find the same values compete on this.
  float cost = 0;
  /// If it takes this text at every site, that is written instead: ` ` for `\s+`.
  std::optional<std::string> usual;
};

/// Makes the steps for one view, which must outlive them.
struct Steps {
  const View& view;

  /// Where the text ends with a word, so must the step.
  [[nodiscard]] Step literal(std::string_view bytes, float cost) const;
  /// The first of the texts that stands there. An empty one is the edge of the line.
  [[nodiscard]] Step choice(std::vector<std::string> texts, float cost) const;
  [[nodiscard]] Step run(Kinds kinds, Offset min, float cost) const;
  /// `\s*` or `\s+`, written as `usual` if the sample never needs more.
  [[nodiscard]] Step spaces(Offset min, std::string usual) const;
  /// `[^,]*,` for a comma, `times` over.
  [[nodiscard]] Step past(std::string_view delimiter, Offset times, float cost) const;
  [[nodiscard]] Step edge(float cost) const;
};

[[nodiscard]] CharSet members_of(Kinds kinds);
/// `[^…]`, which like `.` takes no line feed.
[[nodiscard]] CharSet all_but(const CharSet& members);

struct Site {
  Offset origin = 0;
  Offset at = 0;
  /// A bit for each step that took other than its usual text.
  std::uint32_t unusual = 0;
};

struct Path {
  static constexpr std::size_t max_steps = 32;

  std::vector<std::shared_ptr<const Step>> steps;
  /// Where it stands for each mark.
  std::vector<Offset> marks;
  std::vector<Site> sites;
  float cost = 0;

  /// Nothing if the step fails at a mark.
  [[nodiscard]] std::optional<Path> then(const View& view, Step step) const;
  /// In the order of the document.
  [[nodiscard]] Pieces pieces(const View& view) const;
};

}  // namespace inferex::extraction
