// Runs a typed regex of any dialect. The tree is spelled for PCRE2 with nothing left to its flags
// or defaults, so that the answers are those of the dialect's own engine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/source/source.h"

namespace inferex::source {

/// Spans are in code points of the line.
struct Match {
  Span span;
  /// Groups 1, 2 and so on. Nothing for one that took no part.
  std::vector<std::optional<Span>> groups;
};

/// The furthest that any attempt came on a line that does not match.
struct Stop {
  /// The text that the attempt took. It failed at the end of this.
  Span taken;
  /// The part of the regex that failed there. Null if it was the end of a whole match.
  const Node* expected = nullptr;
};

/// Where a match must lie: anywhere, at the start of the line, or from end to end.
enum class Extent : std::uint8_t { search, whole, prefix };

/// One thread at a time may use it. Lines are valid UTF-8. Each call throws LimitError if the line
/// takes too many steps.
class Runner {
 public:
  /// The source must outlive it. Throws InputError for the little that cannot be run, such as
  /// embedded code.
  explicit Runner(const Source& source, Extent extent = Extent::search);
  Runner(Runner&&) noexcept;
  Runner& operator=(Runner&&) noexcept;
  ~Runner();

  [[nodiscard]] bool matches(std::string_view line);
  [[nodiscard]] std::optional<Match> match(std::string_view line);
  [[nodiscard]] Stop stop(std::string_view line);

  /// Whether an engine that takes no short cuts runs out of steps on the line. It does not throw.
  [[nodiscard]] bool is_slow(std::string_view line);

  /// The steps that one line may take. The default is a few milliseconds' worth. All lines together
  /// may take a few times as many, and beyond that a number in proportion to their length.
  void limit_steps(std::uint32_t steps);

 private:
  class Program;
  std::unique_ptr<Program> program_;
};

}  // namespace inferex::source
