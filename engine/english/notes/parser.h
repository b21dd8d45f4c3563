#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <unordered_map>
#include <vector>

#include "engine/english/meaning/term.h"
#include "engine/english/notes/rules.h"
#include "engine/english/notes/scanner.h"

namespace inferex::english {

/// A top-down parser that remembers the few cheapest terms of each phrase. It skips no word.
class NoteParser {
 public:
  struct Phrase {
    std::size_t end;
    TermId term;
    float cost;
  };

  NoteParser(const Rules& rules, const Scanner& scanner, Terms& terms);

  /// By their ends, and then cheapest first. Some are missing once the work has run out.
  const std::vector<Phrase>& phrases(std::uint32_t rules, std::size_t at);
  [[nodiscard]] bool is_spent() const;

 private:
  struct State {
    std::size_t at;
    float cost = 0;
    bool is_plural = false;
    std::uint8_t count = 0;
    std::array<TermId, 8> values{};
  };
  using States = std::vector<State>;

  const std::vector<Phrase>& scanned(std::string_view kind, std::size_t at);
  /// Each adds to `states` the ways in which the elements can be read from `from`.
  void read_all(std::span<const Element> elements, const State& from, States& states);
  void read(const Element& element, const State& from, States& states);
  void read_words(const Element& element, const State& from, States& states) const;
  void finish(const Rule& rule, const States& states, std::vector<Phrase>& found);

  const Rules& rules_;
  const Scanner& scanner_;
  Terms& terms_;
  /// At each place in the text.
  std::vector<Initials> initials_;
  std::unordered_map<std::uint64_t, std::vector<Phrase>> known_, scans_;
  /// One list for each level of `read_all`, kept so that it need not allocate.
  std::deque<States> scratch_;
  std::size_t depth_ = 0;
  ByHash<TermId> rule_terms_;
  std::size_t work_ = 0;
};

}  // namespace inferex::english
