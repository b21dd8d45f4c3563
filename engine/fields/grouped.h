#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/dialects/print.h"
#include "engine/fields/request.h"
#include "engine/lines/sample.h"
#include "engine/regex/regex.h"

namespace inferex {

/// A regex with named groups, and the samples from which they capture.
class Grouped {
 public:
  /// The samples are those of `options`, and must outlive it.
  Grouped(Regex regex, const PrintOptions& options, std::stop_token stop);

  [[nodiscard]] const Regex& regex() const { return regex_; }
  [[nodiscard]] const PrintOptions& options() const { return options_; }
  /// The same samples and settled fields, with a part of the regex.
  [[nodiscard]] Grouped with_regex(Regex regex) const;
  /// The first samples, which are enough to show and to tell a field's kind.
  [[nodiscard]] Lines first_samples() const;
  /// Whether the user has pinned or freed it.
  [[nodiscard]] bool is_settled(const Regex& capture) const;

  /// What a real engine captures from the lines, each value once. It stops at `most`.
  [[nodiscard]] std::vector<std::string> values_of(const Regex& capture, Lines lines,
                                                   std::size_t most) const;
  [[nodiscard]] std::vector<CapturedField> table() const;

  /// Throws InputError if there is no such field, or the edit cannot be made.
  void apply(const FieldEdit& edit);
  /// Lets the field hold anything up to what follows it. False if that would move its ends.
  bool free(const Regex& capture);
  /// Holds it to the values in the samples. False if they are too many.
  bool pin(const Regex& capture);
  void replace(const Regex& capture, const Regex& instead);

  /// Prints it with each capture as `spell` writes it, for a syntax with placeholders of its own.
  [[nodiscard]] std::string print_with(Dialect dialect,
                                       const std::function<std::string(const Regex&)>& spell) const;
  [[nodiscard]] std::string print_body(const Regex& capture, Dialect dialect) const;

 private:
  [[nodiscard]] Regex capture_named(const std::string& name) const;
  [[nodiscard]] std::string printed_name(const Regex& capture) const;

  Regex regex_;
  PrintOptions options_;
  std::stop_token stop_;
  std::set<std::string, std::less<>> settled_;
};

}  // namespace inferex
