#include "engine/repair/mend.h"

#include <algorithm>
#include <utility>

#include "engine/infer/infer.h"
#include "engine/text/cancellation.h"
#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

using Views = std::vector<std::string_view>;

/// Of each kind: lines that the draft gets wrong, lines that it gets right, and lines of the file.
constexpr std::size_t most_lines_searched = 4;
constexpr std::size_t most_rounds = 4;
/// Each state costs more on a longer line, so the budget grows between these lengths.
constexpr std::size_t usual_length = 50;
constexpr std::size_t most_budgeted_length = 200;
/// Spares, for those that turn out to be equal or unsafe.
constexpr std::size_t spare_repairs = 5;
/// However few are asked for, since ranking may bring any of these to the top.
constexpr std::size_t repairs_ranked = 12;
constexpr std::size_t most_context_read = 400;
/// Past this price, a new branch may well be the better repair.
constexpr float price_of_fallback = 11;
/// A long one has most likely copied its few lines.
constexpr float price_of_branch_character = 0.2F;
constexpr std::size_t longest_priced_branch = 80;
/// The code around the regex relies on what its groups take from the lines that match now.
constexpr float price_of_moved_captures = 4;
constexpr std::size_t most_captures_priced = 4;
/// A longer list of lines is no repair that anyone would keep.
constexpr std::size_t most_excluded_bytes = 2000;
/// Lines on which the engine gives up before the draft counts as too slow to run.
constexpr std::size_t most_runaways = 3;

struct Mistakes {
  Views missed;
  Views wrongly_matched;

  [[nodiscard]] bool empty() const { return missed.empty() && wrongly_matched.empty(); }
};

/// At most `most` of each kind. A line on which the engine gives up is one.
Mistakes mistakes_of(Judge& judge, const Request& request, std::size_t most) {
  Mistakes mistakes;
  std::size_t runaways = 0;
  const auto check = [&](std::span<const std::string_view> lines, bool must_match, Views& wrong) {
    for (const std::string_view line : lines) {
      if (wrong.size() == most || runaways == most_runaways) return;
      CancellationScope::poll();
      const std::optional<bool> matches = judge.matches(line);
      runaways += matches ? 0 : 1;
      if (matches != must_match) wrong.push_back(line);
    }
  };
  check(request.examples, true, mistakes.missed);
  check(request.negatives, false, mistakes.wrongly_matched);
  return mistakes;
}

/// Adds a few of the lines, from all over the list. Says whether any was new.
bool add_some(std::vector<std::u32string>& chosen, std::span<const std::string_view> lines) {
  const std::size_t known = chosen.size();
  const std::size_t count = std::min(lines.size(), most_lines_searched);
  for (std::size_t i = 0; i < count; ++i) {
    std::u32string line = decode_utf8(lines[i * lines.size() / count]);
    if (std::ranges::find(chosen, line) == chosen.end()) chosen.push_back(std::move(line));
  }
  return chosen.size() > known;
}

/// ASCII, and the alphabets that the lines use.
CharSet scripts_of(const Views& lines) {
  CharSet scripts = chars::ascii();
  for (const std::string_view line : lines) {
    for (const char32_t c : decode_utf8(line)) {
      if (!scripts.contains(c)) scripts = scripts | alphabet_of(c) | CharSet::of(c);
    }
  }
  return scripts;
}

class Mender {
 public:
  Mender(const source::Source& draft, const Request& request) : draft_(draft), request_(request) {}

  std::vector<Verified> run(std::size_t steps) && {
    Judge judge(draft_, request_.fit);
    const Mistakes wrong =
        mistakes_of(judge, request_, request_.examples.size() + request_.negatives.size());
    if (wrong.empty()) {
      admit({draft_.text});
      return std::move(verified_);
    }
    Lines lines = first_lines(judge, wrong);
    note_captures(judge);
    // The cheapest that fits the lines that were searched, though not all.
    Edited nearest{draft_.text};
    std::size_t longest = 0;
    for (const std::u32string& line : lines.examples) longest = std::max(longest, line.size());
    Budget budget(steps * std::clamp(longest, usual_length, most_budgeted_length) / usual_length);
    for (std::size_t round = 0; round < most_rounds && verified_.empty(); ++round) {
      bool has_learnt = false;
      for (const Edited& edited :
           search(draft_, lines, request_.fit,
                  std::max(request_.top + spare_repairs, repairs_ranked), budget)) {
        const Mistakes left = admit(edited);
        if (left.empty() || has_learnt) continue;
        nearest = edited;
        has_learnt = add_some(lines.examples, left.missed);
        has_learnt = add_some(lines.negatives, left.wrongly_matched) || has_learnt;
      }
      if (!has_learnt) break;
    }
    if (std::ranges::all_of(verified_, [](const Verified& each) {
          return each.edited.price > price_of_fallback;
        })) {
      fall_back({draft_.text});
      if (nearest.text != draft_.text) fall_back(nearest);
    }
    return std::move(verified_);
  }

 private:
  Lines first_lines(Judge& judge, const Mistakes& wrong) const {
    Lines lines;
    add_some(lines.examples, wrong.missed);
    add_some(lines.examples, request_.examples);
    add_some(lines.negatives, wrong.wrongly_matched);
    add_some(lines.negatives, request_.negatives);
    Views kept;
    for (const std::string_view line :
         request_.context.first(std::min(request_.context.size(), most_context_read))) {
      if (wrong.wrongly_matched.empty()) break;
      const std::optional<bool> matches = judge.matches(line);
      if (!matches) break;
      if (*matches && std::ranges::find(request_.negatives, line) == request_.negatives.end())
        kept.push_back(line);
    }
    add_some(lines.kept, kept);
    return lines;
  }

  void note_captures(Judge& judge) {
    for (const auto lines : {request_.examples, request_.context}) {
      for (const std::string_view line : lines.first(std::min(lines.size(), most_context_read))) {
        if (draft_.group_names.empty() || captures_.size() == 2 * most_lines_searched) return;
        const std::optional<bool> matches = judge.matches(line);
        if (!matches) return;
        if (auto groups = *matches ? judge.groups(line) : std::nullopt)
          captures_.emplace_back(line, std::move(*groups));
      }
    }
  }

  [[nodiscard]] bool moves_captures(Judge& judge) const {
    return std::ranges::any_of(captures_, [&](const auto& known) {
      auto groups = judge.groups(known.first);
      if (groups) groups->resize(known.second.size());
      return groups && groups != known.second;
    });
  }

  /// Keeps the repair if it makes no mistakes, and returns a few of them.
  Mistakes admit(Edited edited) {
    auto source = read_like(draft_, edited.text);
    if (!source) return {};
    auto outline = std::make_unique<Outline>(std::move(*source));
    auto judge = std::make_unique<Judge>(outline->source, request_.fit);
    Mistakes mistakes = mistakes_of(*judge, request_, most_lines_searched);
    if (!mistakes.empty()) return mistakes;
    if (moves_captures(*judge)) edited.price += price_of_moved_captures;
    verified_.push_back({std::move(edited), 0, std::move(outline), std::move(judge)});
    return {};
  }

  /// A regex for the lines alone, with no part that takes lookaround to write.
  [[nodiscard]] std::optional<Regex> inferred(const Views& lines) const {
    for (const bool exactly : {false, true}) {
      try {
        const inferex::Result result = infer({.examples = lines,
                                              .negatives = request_.negatives,
                                              .top = 1,
                                              .exactly = exactly,
                                              .stop = request_.stop});
        if (result.candidates.empty()) continue;
        const Regex& regex = result.candidates[0].hypothesis.regex;
        using enum Regex::Kind;
        if (!regex.holds(both) && !regex.holds(negation) && !regex.holds(boundary)) return regex;
      } catch (const LimitError&) {
        continue;
      }
    }
    return std::nullopt;
  }

  void fall_back(Edited edited) {
    for (const bool widens : {true, false}) {
      auto source = read_like(draft_, edited.text);
      if (!source) return;
      const Outline outline(std::move(*source));
      Judge judge(outline.source, request_.fit);
      const Mistakes wrong =
          mistakes_of(judge, request_, request_.examples.size() + request_.negatives.size());
      if ((widens ? wrong.missed : wrong.wrongly_matched).empty()) continue;
      Moves moves(outline);
      if (widens) {
        const auto regex = inferred(wrong.missed);
        if (!regex) return;
        const std::string branch = moves.spell.tree(*regex, scripts_of(wrong.missed));

        add_whole_branch(
            moves, branch, regex->kind() == Regex::Kind::either,
            price_of_fallback +
                (price_of_branch_character *
                 static_cast<float>(std::min(branch.size(), longest_priced_branch))) +
                (price_of_moved_captures *
                 static_cast<float>(std::min(draft_.group_names.size(), most_captures_priced))));
      } else {
        std::vector<std::u32string> lines;
        std::size_t bytes = 0;
        for (const std::string_view line : wrong.wrongly_matched) {
          bytes += line.size() + 1;
          if (bytes > most_excluded_bytes) return;
          lines.push_back(decode_utf8(line));
        }
        add_exclusion(moves, std::vector<std::u32string_view>(lines.begin(), lines.end()),
                      price_of_fallback);
      }
      if (moves.list.empty()) return;
      edited = after(edited, moves.list[0]);
    }
    admit(std::move(edited));
  }

  const source::Source& draft_;
  const Request& request_;
  /// Lines that match now, and what the groups take from them.
  std::vector<std::pair<std::string_view, std::vector<std::optional<Span>>>> captures_;
  std::vector<Verified> verified_;
};

}  // namespace

std::vector<Verified> mend(const source::Source& draft, const Request& request, std::size_t steps) {
  return Mender(draft, request).run(steps);
}

}  // namespace inferex::repair
