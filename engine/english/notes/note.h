// Most descriptions are notes: a head, such as a format or a name, and a few facts about it, in any
// order. A written grammar (model/notes) reads every word of a note as a list of such facts. The
// cheapest list whose facts agree gives the regex.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/english/interpret.h"
#include "engine/english/meaning/denote.h"

namespace inferex::english {

struct NoteReading {
  Regex regex;
  double probability = 0;
  /// Set if the whole regex spells one format of the catalogue.
  const formats::Format* format = nullptr;
  bool is_search = false;
  /// They list the words that were taken as a name, or as literal text though not quoted.
  std::vector<std::string> notes;
};

/// Best first. Empty unless the description is a note that is understood whole. Each reading
/// matches the samples, which say how a format is written.
[[nodiscard]] std::vector<NoteReading> read_note(const Query& query);

/// Nothing if the facts disagree, or do not describe anything.
[[nodiscard]] std::optional<NoteReading> reading_of(TermId facts, Denoter& denoter,
                                                    const SampleModel& guess);

}  // namespace inferex::english
