#include "server/lsp/contrast.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "engine/text/utf8.h"

namespace inferex::server {
namespace {

/// With two lines for each, their links fit in the 250 pixels that VS Code gives a hover.
constexpr std::size_t most_alternatives = 3;
/// An alternative this probable is shown even if it does to the file what another does.
constexpr double likely = 0.1;
/// Bytes of a pattern to keep on each side of its change.
constexpr std::size_t most_context = 16;

void skip_past(std::string_view& text, char end) {
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (c == static_cast<char32_t>(end)) return;
    if (c == '\\' && !text.empty()) take_character(text);
  }
}

/// Characters, escapes, classes and brackets, each with the count that follows it.
std::vector<std::string_view> pieces_of(std::string_view pattern) {
  std::vector<std::string_view> pieces;
  for (std::string_view rest = pattern; !rest.empty();) {
    const std::string_view start = rest;
    const char32_t c = take_character(rest);
    if (c == '\\' && !rest.empty()) take_character(rest);
    if (c == '[') skip_past(rest, ']');
    if (c == '(' && rest.starts_with("?:")) rest.remove_prefix(2);
    while (rest.find_first_of("{*+?") == 0) {
      if (take_character(rest) == '{') skip_past(rest, '}');
    }
    pieces.push_back(start.substr(0, start.size() - rest.size()));
  }
  return pieces;
}

}  // namespace

std::vector<const Choice*> telling_alternatives(const Proposal& proposal) {
  const auto is_due = [&](const Choice& choice) {
    return choice.kind != Choice::Kind::ranked || proposal.target.holds(choice);
  };
  const auto is_likely = [](const Choice& choice) {
    return choice.candidate.hypothesis.probability >= likely;
  };
  std::vector<const Choice*> others;
  for (const Choice& choice : std::span(proposal.answer->choices).subspan(1)) {
    // The user may have ruled out what the regex in the file rejects, or asked for the lines that
    // it takes.
    const auto& witness = choice.candidate.witness;
    const bool is_safe = witness && !witness->matched_by_candidate && choice.lost.count == 0;
    if (is_safe || proposal.answer->choices[0].kind != Choice::Kind::in_file)
      others.push_back(&choice);
  }
  std::ranges::stable_sort(others, std::greater(), [&](const Choice* choice) {
    return std::pair(is_due(*choice),
                     is_likely(*choice) || choice->gained.count + choice->lost.count > 0);
  });
  std::set<std::tuple<std::size_t, std::size_t, bool>> effects;
  std::vector<const Choice*> shown;
  for (const Choice* choice : others) {
    const auto& witness = choice->candidate.witness;
    const bool is_wider = witness && witness->matched_by_candidate;
    const bool is_new = effects.emplace(choice->gained.count, choice->lost.count, is_wider).second;
    if (shown.size() < most_alternatives && (is_new || is_due(*choice) || is_likely(*choice))) {
      shown.push_back(choice);
    }
  }
  return shown;
}

Difference difference_in(std::string_view pattern, std::string_view original) {
  const std::vector<std::string_view> pieces = pieces_of(pattern);
  const std::vector<std::string_view> old = pieces_of(original);
  std::size_t begin = 0;
  std::size_t end = pieces.size();
  std::size_t old_end = old.size();
  while (begin < std::min(end, old_end) && pieces[begin] == old[begin]) ++begin;
  for (; begin < std::min(end, old_end) && pieces[end - 1] == old[old_end - 1]; --old_end) --end;
  if (begin == end && begin > 0) --begin;
  if (begin == end && end < pieces.size()) ++end;

  const auto text = [&](std::size_t from, std::size_t to) {
    return from == to ? "" : std::string_view(pieces[from].begin(), pieces[to - 1].end());
  };
  std::size_t first = begin;
  std::size_t last = end;
  while (first > 0 && text(first - 1, begin).size() <= most_context) --first;
  while (last < pieces.size() && text(end, last + 1).size() <= most_context) ++last;
  return {text(first, begin), text(begin, end), text(end, last), first > 0, last < pieces.size()};
}

}  // namespace inferex::server
