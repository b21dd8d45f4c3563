// Runs a substitution as a backtracking engine would. A search tries thousands, each on a few
// short lines, so nothing is compiled.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "engine/dialects/substitution.h"

namespace inferex::rewriting {

struct Match {
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view in(std::string_view line) const {
      return line.substr(begin, end - begin);
    }
  };

  Span whole;
  std::array<Span, Substitution::max_groups> groups;
  std::size_t group_count = 0;
};

class Replacing {
 public:
  /// Without `wide_words`, `\w` and `\b` know only ASCII. `effort` is the steps that it may take
  /// for each byte of a line.
  explicit Replacing(const Substitution& substitution, std::size_t effort, bool wide_words = true);

  /// Whether anything matched; only then is `out` the new line. `on_match` gets each match, with
  /// its replacement.
  template <class OnMatch>
  bool replace_all(std::string_view line, std::string& out, OnMatch on_match) {
    if (!start(line)) return false;
    out.clear();
    std::size_t done = 0;
    bool matched = false;
    while (find(done)) {
      matched = true;
      out += line.substr(done, match_.whole.begin - done);
      const std::size_t size = out.size();
      append_replacement(out);
      on_match(match_, std::string_view(out).substr(size));
      done = match_.whole.end;
      // Only a pattern that is tied to an end of the line may match nothing.
      if (is_anchored_ || done == line.size()) break;
    }
    if (matched) out += line.substr(done);
    return matched;
  }

  bool replace_all(std::string_view line, std::string& out) {
    return replace_all(line, out, [](const Match&, std::string_view) {});
  }

  /// The last line took too many steps, so its result is void.
  [[nodiscard]] bool gave_up() const { return steps_left_ < 0; }

 private:
  using Atom = Substitution::Atom;

  bool start(std::string_view line);
  bool find(std::size_t from);
  bool match(std::size_t index, std::size_t at, std::size_t groups);
  bool match_run(std::size_t index, std::size_t at, std::size_t groups);
  bool match_nested(std::size_t index, std::size_t at, std::size_t groups);
  [[nodiscard]] std::size_t after(const Atom& atom, std::size_t at) const;
  [[nodiscard]] bool is_word_at(std::size_t at) const;
  void append_replacement(std::string& out) const;

  const Substitution& substitution_;
  std::size_t effort_;
  bool wide_words_;
  bool is_anchored_ = false;
  /// The first atom that takes characters, if any.
  const Atom* leader_ = nullptr;
  bool may_skip_runs_ = true;
  /// The longest text that every match holds.
  std::string_view required_;
  std::string_view line_;
  std::ptrdiff_t steps_left_ = 0;
  Match match_;
};

}  // namespace inferex::rewriting
