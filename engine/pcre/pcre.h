// Runs patterns as text on PCRE2, for what the automata cannot do: captures, lookaround and
// back-references. It shares no mistakes with them, so it also serves as their judge.
#pragma once

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inferex {

/// One compiled pattern and its last match, so each thread needs its own. Texts must be UTF-8.
class Pcre {
 public:
  /// In bytes.
  struct Span {
    std::size_t start;
    std::size_t end;
  };

  /// `options` are those of pcre2_compile, besides UTF. Throws InputError if PCRE2 rejects it.
  explicit Pcre(std::string_view pattern, std::uint32_t options = 0);

  /// Searches from a byte offset, with the options of pcre2_match; a partial match counts. Throws
  /// LimitError on runaway backtracking.
  [[nodiscard]] bool matches(std::string_view text, std::size_t from = 0,
                             std::uint32_t options = 0) const;
  [[nodiscard]] std::size_t count(std::span<const std::string> lines) const;

  /// What a group took in the last match, where group 0 is all of it.
  [[nodiscard]] std::optional<Span> span(std::size_t group = 0) const;
  [[nodiscard]] std::size_t group_count() const;
  /// What the named group captures in the line; empty if there is no such group.
  [[nodiscard]] std::string group(std::string_view line, const char* name) const;

  /// The steps that one search may take.
  void limit_steps(std::uint32_t steps);

  /// Where a search stands at a `(?C)`, in bytes of the pattern and of the text.
  struct Callout {
    std::size_t pattern_position;
    /// From the start of group 1, which must be set, to where the search stands.
    Span taken;
  };
  /// Calls `visit` at each `(?C)`. If it returns false, the search backtracks from there.
  void on_callout(std::function<bool(const Callout&)> visit);

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  Owned<pcre2_code> code_{nullptr, pcre2_code_free};
  Owned<pcre2_match_data> match_{nullptr, pcre2_match_data_free};
  Owned<pcre2_match_context> context_{nullptr, pcre2_match_context_free};
  std::unique_ptr<std::function<bool(const Callout&)>> visit_;
  mutable std::size_t bytes_searched_ = 0;
};

}  // namespace inferex
