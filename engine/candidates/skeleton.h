// A format whose fields and words can give way to a line that nearly matches. Its punctuation
// holds.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/candidates/parts.h"

namespace inferex {

/// How far a slot gives way.
enum class Slack {
  word,   ///< Simple fields and constant words take any word or number.
  token,  ///< Every field and word takes any text without a space.
};

/// A slot would have to take this text.
struct Change {
  std::size_t slot;
  std::string_view text;
};

struct Alignment {
  std::vector<Change> changes;
  /// How many slots, from the first, the line passed through.
  std::size_t depth = 0;
  /// Whether it passed through all of them, to its own end.
  bool complete = false;
};

class Skeleton {
 public:
  Skeleton(const Format& format, Slack slack);

  /// The fewest changes that let the line match, or failing that, a good start of it. Each step
  /// of the work lowers `budget`, and it stops early at zero.
  [[nodiscard]] Alignment align(std::string_view line, std::size_t max_changes,
                                std::size_t& budget);
  /// How many bytes of the text are strange to the slot. A new count alone has none.
  [[nodiscard]] std::size_t strangeness(const Change& change) const;

  /// Returns what the slot held, unless it took the text already.
  std::optional<Piece> apply(const Change& change);
  void replace(std::size_t slot, const Piece& part);
  /// Puts free text in place of the slots from `depth` on.
  void cut(std::size_t depth);

  [[nodiscard]] Format format() const;
  /// Matches every line that aligns, with however many changes.
  [[nodiscard]] Regex outline() const;

 private:
  struct Slot {
    Piece part;
    /// Slots that came from one part of the format have the same number.
    std::size_t origin;
    Regex relaxed;
    Matcher exact_matcher;
    Matcher relaxed_matcher;
  };

  [[nodiscard]] Slot slot_for(Piece part, std::size_t origin) const;

  Slack slack_;
  std::vector<Slot> slots_;
};

}  // namespace inferex
