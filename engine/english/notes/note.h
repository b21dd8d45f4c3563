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
  /// Of its parse, and of facts that agree only in an unlikely way.
  float cost = 0;
  /// Of the description's characters, those that it reads.
  double share = 1;
  /// Set if the whole regex spells one format of the catalogue.
  const formats::Format* format = nullptr;
  bool is_search = false;
  /// They list the words that were taken as a name, or as literal text though not quoted.
  std::vector<std::string> notes;
};

struct Note {
  /// Best first. Empty unless the description is understood whole. Each matches the samples, which
  /// say how a format is written.
  std::vector<NoteReading> readings;
  /// Set if it asks for what no reading could give: a sentence that says so.
  std::string obstacle;
  /// The word after the longest start that is a note, if that is not all of it.
  std::string stumbling_word;
};

[[nodiscard]] Note read_note(const Query& query);
/// In prose, many a sentence starts as a note does. These are the readings of such stretches, each
/// with as many of those before it as the samples bear out.
[[nodiscard]] std::vector<NoteReading> read_notes_within(const Query& query);

/// Nothing if the facts disagree, or do not describe anything.
[[nodiscard]] std::optional<NoteReading> reading_of(TermId facts, Denoter& denoter,
                                                    const Query& query);

}  // namespace inferex::english
