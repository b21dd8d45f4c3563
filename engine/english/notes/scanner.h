// A note is not cut into tokens first, since only its grammar can tell `a-z` from `ID-` and
// `3-digit`. The scanner says what can be read at a place, and where each such thing ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/english/words/sentence.h"

namespace inferex::english {

class Scanner {
 public:
  struct Found {
    std::size_t end;
    std::string value;
  };

  explicit Scanner(std::string_view note);

  [[nodiscard]] std::string_view text() const { return text_; }
  /// Past any spaces, or the hyphen of "comma-separated".
  [[nodiscard]] std::size_t word_start(std::size_t at) const { return word_starts_[at]; }
  [[nodiscard]] char letter_at(std::size_t at) const { return lower_[at]; }
  /// Where `word` ends, if it starts here in any case, perhaps with the ending of a plural.
  [[nodiscard]] std::optional<std::size_t> word_end(std::size_t start, std::string_view word,
                                                    bool plural = false) const;
  /// `kind` is one of those in docs/english-model.md, such as `<number>`.
  [[nodiscard]] std::vector<Found> scan(std::string_view kind, std::size_t at) const;

 private:
  [[nodiscard]] std::string_view run(std::size_t at, bool (*is_member)(char)) const;
  [[nodiscard]] bool splits_word(std::size_t at) const;
  [[nodiscard]] std::vector<Found> chunks(std::size_t at, std::size_t most) const;
  [[nodiscard]] std::vector<Found> numbers(std::size_t at, bool is_whole) const;
  [[nodiscard]] std::vector<Found> named(std::string_view kind, std::size_t at) const;

  std::string text_, lower_;
  std::vector<std::size_t> word_starts_;
  /// Their bounds are offsets in the text.
  std::vector<Name> names_;
};

}  // namespace inferex::english
