// A variant of a row, parsed on first use, and the text that its references take from a value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "engine/formats/catalogue.h"

namespace inferex::formats {

/// By the index of the row referred to.
using Taken = std::map<std::size_t, std::vector<std::u32string_view>>;

class ParsedVariant {
 public:
  /// Lives as long as the program.
  [[nodiscard]] static const ParsedVariant& of(const Format& format, std::size_t variant);

  /// Whether it matches with some variant of each reference. If so, adds what they took.
  [[nodiscard]] bool divide(std::u32string_view value, Taken& taken) const;
  /// The rows that it refers to, each once.
  [[nodiscard]] const std::vector<std::size_t>& references() const { return references_; }
  [[nodiscard]] Regex filled(const std::function<Regex(std::size_t row)>& fill) const;

 private:
  /// Of a backtracking program, in which a reference is a choice among the variants of its row.
  struct Step {
    enum class Op : std::uint8_t { accept, character, set, fork, open, close };
    Op op;
    std::uint32_t next = 0;
    /// The character, the second way of a fork, or the row of a reference.
    std::uint32_t operand = 0;
    const CharSet* members = nullptr;
  };

  explicit ParsedVariant(std::string_view pattern);
  std::uint32_t add(Step step);
  std::uint32_t compile(const Regex& regex, std::uint32_t next, bool outermost);

  Regex tree_;
  std::vector<std::size_t> references_;
  std::vector<Step> steps_;
  std::uint32_t start_;
};

}  // namespace inferex::formats
