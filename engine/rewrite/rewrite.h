// Finds the replace-all behind a few edited lines.
//
// An edit is first aligned: its result is text copied from the line, and constant text (align.h).
// An alignment that fits the other edits too is a plan (plans.h). Each plan gives a lattice of ways
// to match the line, with or without context (lattice.h). A best-first search walks these, and
// follows each partial pattern through the edits and a sample of the document at once (search.h,
// reach.h). A finished pattern is run on every edit (replace.h), and priced by what it does to the
// sample (judge.h). The prices are fitted (features.h).
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dialects/substitution.h"

namespace inferex {

namespace limits {
inline constexpr std::size_t rewrite_pairs = 100;
/// For each side of a pair. The document's lines may be longer.
inline constexpr std::size_t rewrite_pair_bytes = 2'000;
inline constexpr std::size_t rewrite_lines = 2'000'000;
}  // namespace limits

/// A whole line and what it must become. If the two are equal, the line must stay as it is.
struct LinePair {
  std::string_view before;
  std::string_view after;

  [[nodiscard]] bool is_edit() const { return before != after; }
};

/// The best substitutions of the latest requests. A correction is judged by the answer that it
/// corrects, and this saves finding that again. It changes no result. Threads may share it.
class RecentRewrites {
 public:
  void add(std::uint64_t request, const Substitution& best);
  [[nodiscard]] std::optional<Substitution> find(std::uint64_t request) const;

 private:
  mutable std::mutex mutex_;
  std::deque<std::pair<std::uint64_t, Substitution>> entries_;
};

struct RewriteRequest {
  std::span<const LinePair> pairs;
  /// The document, with the edited lines as they were or as they are.
  std::span<const std::string_view> lines;
  /// Only what it can do is looked for.
  Replacer replacer;
  std::size_t top = 5;
  /// If no pair is a line of the document, they are taken for parts of lines.
  bool allows_parts = false;
  RecentRewrites* recent = nullptr;
};

struct Rewrite {
  Substitution substitution;
  /// To print it with.
  Scripts scripts;
  double probability = 0;
};

/// Best first. Each turns every `before` into its `after`, and no two do the same to the lines
/// that were sampled. Empty if no replacement was found. Throws InputError, LimitError or
/// Cancelled.
[[nodiscard]] std::vector<Rewrite> infer_rewrites(const RewriteRequest& request);

/// Why `infer_rewrites` found none, for the user. It searches again, on fewer pairs.
[[nodiscard]] std::string why_no_rewrite(const RewriteRequest& request);

struct ChangedLine {
  std::size_t index = 0;
  std::string text;
  bool operator==(const ChangedLine&) const = default;
};

/// The lines that a replace-all in each would change. Throws LimitError or Cancelled.
[[nodiscard]] std::vector<ChangedLine> changed_lines(const Substitution& substitution,
                                                     std::span<const std::string_view> lines);

}  // namespace inferex
