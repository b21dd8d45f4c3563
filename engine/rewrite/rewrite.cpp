#include "engine/rewrite/rewrite.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/regex/char_set.h"
#include "engine/rewrite/characters.h"
#include "engine/rewrite/replace.h"
#include "engine/rewrite/search.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using rewriting::Found;
using rewriting::mixed_in;
using rewriting::Replacing;

/// Steps for each byte of a document's line.
constexpr std::size_t rewriting_effort = 2'000;
/// With more lines past ASCII than this, `\w` is taken to meet their letters somewhere.
constexpr std::size_t most_compared_lines = 1'000;

constexpr std::size_t most_corrections = 2;
/// A rival that costs this much more than the best is under a tenth as likely.
constexpr float rival_margin = 2.5F;
/// For each search that only finds out why there is no rewrite.
constexpr float explaining_effort = 0.15F;

void validate(const RewriteRequest& request) {
  if (request.pairs.size() > limits::rewrite_pairs)
    throw LimitError("the edits are over the limit of " + counted(limits::rewrite_pairs, "pair"));
  if (request.lines.size() > limits::rewrite_lines)
    throw LimitError("the document is over the limit of " + counted(limits::rewrite_lines, "line"));
  for (const LinePair& pair : request.pairs) {
    for (const std::string_view line : {pair.before, pair.after}) {
      if (line.size() > limits::rewrite_pair_bytes) {
        throw LimitError("an edited line is over the limit of " +
                         counted(limits::rewrite_pair_bytes, "byte"));
      }
      if (!is_valid_utf8(line)) throw InputError("an edited line is not valid UTF-8");
      if (line.find_first_of(std::string_view("\n\r\0", 3)) != std::string_view::npos)
        throw InputError("an edit must keep to one line, with no line break or NUL in it");
    }
    for (const LinePair& other : request.pairs) {
      if (other.before != pair.before || other.after == pair.after) continue;
      throw InputError(excerpt(pair.before) + " cannot become both " + excerpt(pair.after) +
                       " and " + excerpt(other.after));
    }
  }
  if (std::ranges::none_of(request.pairs, &LinePair::is_edit))
    throw InputError("there is no edit to repeat: no line differs from what it was");
}

/// The lines on which engines may disagree.
class UnusualLines {
 public:
  explicit UnusualLines(const RewriteRequest& request) {
    for (const LinePair& pair : request.pairs) scan(pair.before);
    for (const std::string_view line : request.lines) scan(line);
  }

  [[nodiscard]] Scripts scripts_for(const Substitution& substitution) const {
    Scripts scripts = scripts_;
    Replacing wide(substitution, rewriting_effort, true);
    Replacing narrow(substitution, rewriting_effort, false);
    std::string a;
    std::string b;
    scripts.wide_words = lines_.size() > most_compared_lines ||
                         std::ranges::any_of(lines_, [&](std::string_view line) {
                           const bool matched = wide.replace_all(line, a);
                           return matched != narrow.replace_all(line, b) || (matched && a != b);
                         });
    return scripts;
  }

 private:
  void scan(std::string_view line) {
    unsigned unusual = 0;
    for (const char c : line) unusual |= static_cast<signed char>(c) < ' ' && c != '\t' ? 1U : 0U;
    if (unusual == 0) return;
    scripts_.hazards.scan(line);
    if (lines_.size() <= most_compared_lines) lines_.push_back(line);
    while (!line.empty() && !scripts_.other_digits) {
      // No digit lies between ASCII and the Arabic ones.
      constexpr char32_t first_other_digit = 0x660;
      const char32_t c = take_character(line);
      scripts_.other_digits = c >= first_other_digit && chars::unicode_digit().contains(c);
    }
  }

  Scripts scripts_;
  std::vector<std::string_view> lines_;
};

/// Of all that bears on the search but the pairs.
std::uint64_t hash_of_setting(const RewriteRequest& request) {
  const Abilities abilities = request.replacer.abilities();
  std::uint64_t hash = 1;
  for (const bool flag : {abilities.lazy_runs, abilities.lookaround, abilities.case_changes,
                          abilities.backreferences, request.allows_parts}) {
    hash = hash * 2 + (flag ? 1 : 0);
  }
  for (const std::string_view line : request.lines)
    hash = mixed_in(hash, std::hash<std::string_view>()(line));
  return hash;
}

/// The last pairs may each correct the answer to those before it, so that answer is found first.
std::vector<Found> search_in_order(const RewriteRequest& request) {
  const std::span<const LinePair> all = request.pairs;
  const auto first_edit =
      static_cast<std::size_t>(std::ranges::find_if(all, &LinePair::is_edit) - all.begin());
  const std::size_t replayed = request.lines.empty() ? 0 : std::min(most_corrections, all.size());
  const std::size_t first = std::max(first_edit + 1, all.size() - replayed);
  std::uint64_t key = request.recent != nullptr ? mixed_in(hash_of_setting(request), first) : 0;
  std::vector<rewriting::Preview> previews;
  std::optional<Substitution> shown;
  for (std::size_t count = 1;; ++count) {
    const std::span<const LinePair> pairs = all.first(count);
    for (const std::string_view side : {pairs.back().before, pairs.back().after})
      key = mixed_in(key, std::hash<std::string_view>()(side));
    const bool is_last = count == all.size();
    if (count < first || (!is_last && shown && rewriting::explains(*shown, pairs))) continue;
    if (shown && !rewriting::explains(*shown, pairs)) previews.push_back({*shown, count - 1});
    shown = request.recent != nullptr && !is_last ? request.recent->find(key) : std::nullopt;
    if (shown) continue;
    std::vector<Found> found =
        rewriting::search({pairs, request.lines, previews, request.allows_parts},
                          {request.replacer.abilities(), rival_margin});
    if (!found.empty()) shown = found.front().substitution;
    if (shown && request.recent != nullptr) request.recent->add(key, *shown);
    if (is_last) return found;
  }
}

bool can_print(const Substitution& substitution, Replacer replacer, const Scripts& scripts) {
  try {
    return !print(substitution, replacer, scripts).pattern.text.empty();
  } catch (const Inexpressible&) {
    return false;
  }
}

bool has_rewrite(std::span<const LinePair> pairs, Abilities abilities) {
  return !rewriting::search({pairs, {}}, {abilities, 0, explaining_effort}).empty();
}

std::string described(const LinePair& pair) {
  return pair.is_edit() ? "turns " + excerpt(pair.before) + " into " + excerpt(pair.after)
                        : "leaves " + excerpt(pair.before) + " as it is";
}

}  // namespace

void RecentRewrites::add(std::uint64_t request, const Substitution& best) {
  constexpr std::size_t most_entries = 16;
  const std::scoped_lock lock(mutex_);
  entries_.emplace_front(request, best);
  if (entries_.size() > most_entries) entries_.pop_back();
}

std::optional<Substitution> RecentRewrites::find(std::uint64_t request) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, best] : entries_) {
    if (key == request) return best;
  }
  return std::nullopt;
}

std::vector<Rewrite> infer_rewrites(const RewriteRequest& request) {
  validate(request);
  std::vector<Found> found = search_in_order(request);
  if (found.empty()) return {};
  const UnusualLines unusual(request);
  std::vector<Rewrite> rewrites;
  std::vector<std::uint64_t> effects;
  double total = 0;
  for (Found& each : found) {
    // With no other line to tell them apart, all would count as one.
    if (request.lines.size() > request.pairs.size() &&
        std::ranges::find(effects, each.effect) != effects.end())
      continue;
    const double weight = std::exp(found.front().cost - each.cost);
    if (rewrites.size() < request.top) {
      const Scripts scripts = unusual.scripts_for(each.substitution);
      if (!can_print(each.substitution, request.replacer, scripts)) continue;
      rewrites.push_back({std::move(each.substitution), scripts, weight});
    }
    effects.push_back(each.effect);
    total += weight;
  }
  for (Rewrite& rewrite : rewrites) rewrite.probability /= total;
  return rewrites;
}

std::string why_no_rewrite(const RewriteRequest& request) {
  validate(request);
  const std::span<const LinePair> pairs = request.pairs;
  const Abilities abilities = request.replacer.abilities();
  if (!abilities.case_changes && has_rewrite(pairs, {abilities.lazy_runs, abilities.lookaround,
                                                     true, abilities.backreferences})) {
    return "these edits change the case of letters, which a replacement in this dialect cannot; "
           "one for sed, Vim, Perl or VS Code can";
  }
  if (!abilities.lookaround && has_rewrite(pairs, {})) {
    return "these edits need lookaround, a lazy repeat or a backreference, which this dialect "
           "lacks; "
           "Vim, Perl and VS Code have them";
  }
  const LinePair& first = *std::ranges::find_if(pairs, &LinePair::is_edit);
  constexpr std::size_t most_tried = 4;
  for (const LinePair& other : pairs.last(std::min(pairs.size(), most_tried))) {
    const std::array<LinePair, 2> two{first, other};
    if (&other == &first || (pairs.size() > 2 && has_rewrite(two, abilities))) continue;
    return "found no one replacement that " + described(first) + " and also " + described(other);
  }
  return pairs.size() == 1 ? "found no replacement that " + described(first)
                           : "found no one replacement that explains all " +
                                 counted(pairs.size(), "line") + "; try fewer at a time";
}

std::vector<ChangedLine> changed_lines(const Substitution& substitution,
                                       std::span<const std::string_view> lines) {
  Replacing replacing(substitution, rewriting_effort);
  std::vector<ChangedLine> changed;
  std::string out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    CancellationScope::poll();
    const bool matched = replacing.replace_all(lines[i], out);
    if (replacing.gave_up())
      throw LimitError("line " + with_commas(i + 1) + " is too long for this regex to run on");
    if (matched && out != lines[i]) changed.push_back({i, out});
  }
  return changed;
}

}  // namespace inferex
