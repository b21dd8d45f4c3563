// With samples, a description need not be understood whole. Its phrases are clues: formats, masks,
// changes to them, conditions and counted classes. Each that the samples bear out proposes a regex
// or refines one, and a fitted model ranks them all by their features.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/english/interpret.h"
#include "engine/english/parsed.h"

namespace inferex::english {

/// Without samples, a reading this far behind the best parse, in nats, is a guess.
inline constexpr double dearest_reading = 7;

struct Proposal {
  Regex regex;
  std::map<std::string, double> features;
  const formats::Format* format = nullptr;
  /// The parse that it follows, if any.
  const Derivation* parse = nullptr;
  /// Set if it is the reading of a note.
  std::optional<std::vector<std::string>> notes;
  double score = 0;
};

/// The sum of its features' weights of one kind: "rank" or "trust".
[[nodiscard]] double score_of(const Proposal& proposal, const Model& model, std::string_view kind);

/// Each matches every sample and no negative. Without samples, they are the readings that use the
/// whole description.
[[nodiscard]] std::vector<Proposal> proposals_for(Parsed& parsed, const Query& query);

}  // namespace inferex::english
