#include "engine/candidates/difference.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/candidates/excerpt.h"
#include "engine/candidates/parts.h"
#include "engine/candidates/wording.h"
#include "engine/regex/print.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;
using Parts = std::span<const Part>;

/// Past this length, a piece of regex is easier to read than its description.
constexpr std::size_t max_phrase = 48;
constexpr std::size_t max_diff_cells = 40'000;

/// The alternative has `added` where the first candidate has `removed`.
struct Hunk {
  Parts added;
  Parts removed;
};

bool same_part(const Part& a, const Part& b) { return a.regex == b.regex; }

/// Well-known formats stay whole, so that they can be named.
Format diff_tokens(const Format& format) {
  Format tokens;
  for (const Part& part : format) {
    if (!part.meaning.empty()) {
      tokens.push_back(part);
      continue;
    }
    for (const Regex& token : tokens_of(part.regex)) tokens.push_back({token});
  }
  return tokens;
}

Hunk trimmed(Parts added, Parts removed) {
  while (!added.empty() && !removed.empty() && same_part(added.front(), removed.front())) {
    added = added.subspan(1);
    removed = removed.subspan(1);
  }
  while (!added.empty() && !removed.empty() && same_part(added.back(), removed.back())) {
    added = added.first(added.size() - 1);
    removed = removed.first(removed.size() - 1);
  }
  return {added, removed};
}

/// What lies between the members of a longest common subsequence.
std::vector<Hunk> hunks_of(Parts added, Parts removed) {
  const Hunk whole = trimmed(added, removed);
  const auto [a, b] = whole;
  if (a.empty() && b.empty()) return {};
  if (a.size() < 2 || b.size() < 2 || a.size() * b.size() > max_diff_cells) return {whole};
  std::vector<std::uint32_t> table((a.size() + 1) * (b.size() + 1));
  const auto common = [&](std::size_t i, std::size_t j) -> std::uint32_t& {
    return table[i * (b.size() + 1) + j];
  };
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      common(i, j) = same_part(a[i], b[j]) ? common(i + 1, j + 1) + 1
                                           : std::max(common(i + 1, j), common(i, j + 1));
    }
  }
  std::vector<Hunk> hunks;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size(); ++i, ++j) {
    const std::size_t from_i = i;
    const std::size_t from_j = j;
    while (i < a.size() && j < b.size() && !same_part(a[i], b[j])) {
      ++(common(i + 1, j) >= common(i, j + 1) ? i : j);
    }
    if (i == a.size() || j == b.size()) {
      i = a.size();
      j = b.size();
    }
    if (i > from_i || j > from_j) {
      hunks.push_back({a.subspan(from_i, i - from_i), b.subspan(from_j, j - from_j)});
    }
  }
  return hunks;
}

/// Empty when neither words nor a pattern would be short.
std::string phrase_for(Parts parts, Dialect dialect) {
  const Regex regex = joined(parts);
  std::string words = parts.size() == 1 ? in_words(parts.front()) : in_words(regex);
  if (words.size() <= max_phrase) return words;
  try {
    std::string pattern = print(regex, {.dialect = dialect, .anchors = false}).text;
    return pattern.size() <= max_phrase ? pattern : "";
  } catch (const Inexpressible&) {
    return "";
  }
}

std::string change_in(const Format& alternative, const Format& first, Dialect dialect);

std::string change_in(const Hunk& hunk, Dialect dialect) {
  const auto phrase = [&](Parts parts) {
    const std::string words = phrase_for(parts, dialect);
    return words.empty() ? counted(parts.size(), "other part") : words;
  };
  if (hunk.removed.empty()) return "adds " + phrase(hunk.added);
  if (hunk.added.empty()) return "drops " + phrase(hunk.removed);
  if (hunk.added.size() == 1 && hunk.removed.size() == 1) {
    const Part& added = hunk.added.front();
    const Part& removed = hunk.removed.front();
    if (!added.meaning.empty() && added.meaning == removed.meaning) {
      return change_in(parts_of(added.regex), parts_of(removed.regex), dialect) + " (" +
             std::string(added.name) + ")";
    }
    const auto is_group = [](const Regex& r) { return r.kind() == Kind::repeat && !as_run(r); };
    if (is_group(added.regex) && is_group(removed.regex) && added.meaning == removed.meaning &&
        added.regex.min() == removed.regex.min() && added.regex.max() == removed.regex.max()) {
      return change_in(parts_of(added.regex.body()), parts_of(removed.regex.body()), dialect);
    }
  }
  return phrase(hunk.added) + " instead of " + phrase(hunk.removed);
}

bool is_field(const Part& part) { return part.regex.kind() != Kind::literal; }

/// Where the removed parts stand, unless it is plain: by the word before, or by position.
std::string place_of(Parts removed, Parts all) {
  const Parts before(all.data(), removed.data());
  const Parts after(removed.data() + removed.size(), all.data() + all.size());
  const auto fields_before = std::count_if(before.begin(), before.end(), is_field);
  if (fields_before == 0 && std::none_of(after.begin(), after.end(), is_field)) return "";
  if (before.empty()) return " at the start";
  for (auto part = before.rbegin(); part != before.rend() && !is_field(*part); ++part) {
    const std::u32string_view text = part->regex.text();
    if (text.size() > 1 && chars::letter().contains(text.front())) return " after " + excerpt(text);
  }
  if (after.empty()) return " at the end";
  if (!before.empty() && !before.back().meaning.empty()) {
    return " after the " + std::string(before.back().name);
  }
  return " in field " + std::to_string(fields_before + 1);
}

std::string change_in(const Format& alternative, const Format& first, Dialect dialect) {
  const Format added = diff_tokens(alternative);
  const Format removed = diff_tokens(first);
  const std::vector<Hunk> hunks = hunks_of(added, removed);
  if (hunks.empty()) return "other fields";
  std::string words = change_in(hunks.front(), dialect);
  const bool is_placed = words.ends_with(')') && !hunks.front().removed.empty() &&
                         !hunks.front().removed.front().meaning.empty();
  if (!is_placed) words += place_of(hunks.front().removed, removed);
  if (hunks.size() > 1) words += ", and " + counted(hunks.size() - 1, "more change");
  return words;
}

std::string change_in(const std::vector<Format>& alternative, const std::vector<Format>& first,
                      Dialect dialect) {
  if (alternative.size() != first.size()) {
    return counted(alternative.size(), "format") + " instead of " + std::to_string(first.size());
  }
  std::size_t i = 0;
  while (i + 1 < first.size() && joined(alternative[i]) == joined(first[i])) ++i;
  const std::string words = change_in(alternative[i], first[i], dialect);
  return first.size() == 1 ? words : "in format " + std::to_string(i + 1) + ", " + words;
}

}  // namespace

std::string difference(const Hypothesis& alternative, const Hypothesis& first,
                       const Comparison& comparison, Dialect dialect) {
  const char* const relation = !comparison.gained ? "stricter: "
                               : !comparison.lost ? "looser: "
                                                  : "";
  return relation + change_in(formats_of(alternative), formats_of(first), dialect);
}

}  // namespace inferex
