// This folder answers questions about what a regex means: whether it matches a line, how two
// differ, how it can be said otherwise, and how it backtracks. All but the last run on the
// derivative automaton of terms.h, whose states are made only as a question reaches them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex {

/// A DFA that is built as the input needs it. Cheap to create; one thread at a time may use it.
class Matcher {
 public:
  explicit Matcher(const Regex& regex);
  Matcher(Matcher&&) noexcept;
  Matcher& operator=(Matcher&&) noexcept;
  ~Matcher();

  /// Whether the whole line matches.
  [[nodiscard]] bool matches(std::string_view utf8);
  [[nodiscard]] bool matches(std::u32string_view line);
  /// The index of the first line that does not match, or else the number of lines. It is a few
  /// times quicker than a call of `matches` for each.
  [[nodiscard]] std::size_t first_miss(std::span<const std::string_view> lines);
  /// As quickly, sets each line's verdict to 1 if it matches, or else to 0.
  void match_each(std::span<const std::string_view> lines, std::span<char> verdicts);
  /// Sets `lengths` to the size in bytes of each prefix that matches, shortest first.
  void prefix_lengths(std::string_view utf8, std::vector<std::size_t>& lengths);

  /// The length in bytes of the longest prefix that matches.
  [[nodiscard]] std::optional<std::size_t> longest_prefix(std::string_view utf8);

 private:
  class Automaton;
  std::unique_ptr<Automaton> automaton_;
};

}  // namespace inferex
