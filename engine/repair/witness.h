// Strings that show how a repair differs from its draft.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/regex/regex.h"
#include "engine/repair/judge.h"

namespace inferex::repair {

/// The first few lines, each with one character dropped, doubled or changed.
[[nodiscard]] std::vector<std::string> probes_near(std::span<const std::string_view> lines);

/// A regex that can be run, and compared on ASCII lines.
struct Compared {
  Compared(const source::Source& source, Judge& its_judge, Fit fit);

  Judge& judge;
  Regex language;
};

/// Serves one request. Once automata have proved too costly for it, it does without them.
class Witnesses {
 public:
  explicit Witnesses(const Request& request) : request_(request) {}

  /// A line that only the repair matches: one of the file that looks like an example, if any
  /// serves.
  [[nodiscard]] std::optional<std::string> gained(const Compared& repair, const Compared& draft);
  /// A line that only the draft matches. The user would rather learn of one that looks good, so it
  /// is one of the file or one near the examples, if any serves.
  [[nodiscard]] std::optional<std::string> lost(const Compared& repair, const Compared& draft);
  [[nodiscard]] bool surely_same(const Compared& a, const Compared& b);

 private:
  /// The first of `preferred` that only the taker matches, else a shortest line, else one near
  /// those `given`, or one of them.
  [[nodiscard]] std::optional<std::string> only_in(const Compared& taker, const Compared& refuser,
                                                   std::span<const std::string_view> preferred,
                                                   std::span<const std::string_view> given);
  [[nodiscard]] std::optional<std::u32string> shortest(const Compared& taker,
                                                       const Compared& refuser);

  const Request& request_;
  bool is_too_costly_ = false;
};

}  // namespace inferex::repair
