#include "engine/rewrite/ends.h"

#include <algorithm>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"

namespace inferex::rewriting {
namespace {

/// In tokens, and for each place.
constexpr std::size_t longest_lookaround = 16;
constexpr std::size_t most_lookarounds = 16;

std::string_view token_at(std::string_view text, std::size_t at) {
  std::size_t end = std::min(next_character(text, at), text.size());
  while (is_word(sort_at(text, end)) && cut_at(text, end) != Cut::clean)
    end = next_character(text, end);
  return text.substr(at, end - at);
}

std::string_view token_before(std::string_view text, std::size_t at) {
  std::size_t begin = at == 0 ? 0 : previous_character(text, at);
  while (is_word(sort_at(text, begin)) && cut_at(text, begin) != Cut::clean)
    begin = previous_character(text, begin);
  return text.substr(begin, at - begin);
}

/// What stands beside the token in the pairs' results, where it is not to change again.
std::vector<std::string_view> other_surroundings(std::span<const LinePair> pairs,
                                                 std::string_view line, std::string_view token,
                                                 std::size_t here, bool is_left) {
  std::vector<std::string_view> found;
  for (const LinePair& pair : pairs) {
    const std::string_view text = pair.after;
    const std::size_t most_tokens = pair.before == pair.after ? longest_lookaround : 2;
    for (auto at = text.find(token); at != text.npos; at = text.find(token, at + 1)) {
      const std::size_t end = at + token.size();
      for (std::size_t size = 0, tokens = 0;
           tokens < most_tokens && found.size() < most_lookarounds; ++tokens) {
        size += (is_left ? token_before(text, at - size) : token_at(text, end + size)).size();
        const std::string_view side = text.substr(is_left ? at - size : end, size);
        const bool is_here =
            is_left ? line.substr(0, here).ends_with(side) : line.substr(here).starts_with(side);
        // Only a line that is much like the edited ones needs a long one.
        const bool is_tried = tokens < 4 || tokens % 4 == 3;
        if (is_tried && !is_here && std::ranges::find(found, side) == found.end())
          found.push_back(side);
      }
    }
  }
  return found;
}

}  // namespace

void add_ends(const Alignment& alignment, const Vocabulary& vocabulary, std::size_t at,
              bool is_start, std::vector<Edge>& edges) {
  const std::string_view line = alignment.line;
  const Neighbours& neighbours = vocabulary.neighbours;
  using enum Edge::Kind;
  const auto offer = [&](Edge::Kind kind, float cost, std::string_view refused = {}) {
    const auto place = static_cast<std::uint16_t>(at);
    edges.push_back({.kind = kind,
                     .text = refused,
                     .from = is_start ? Lattice::start : place,
                     .to = is_start ? place : Lattice::finish,
                     .cost = cost});
  };
  const Cut cut = cut_at(line, at);
  const Sort inner = is_start ? sort_at(line, at) : sort_before(line, at);
  // `_(\w)` ends inside a word, to capitalise it.
  const bool is_between = cut == Cut::clean || inner == Sort::space ||
                          (alignment.changes_case && !is_start && at == alignment.end);
  float cost = is_between ? 0
                          : neighbours.blend(cut != Cut::hump ? costs::ends_in_token
                                             : !is_start && sort_at(line, at) == Sort::digit
                                                 ? costs::ends_before_number
                                                 : costs::ends_at_hump,
                                             costs::ends_in_word_in_table);
  if (!is_between && inner == Sort::digit && cut == Cut::inside) cost = costs::ends_in_token;
  const bool is_outermost = at == (is_start ? 0 : line.size());
  if (neighbours.has_parts() && !is_outermost) {
    const bool replaces_word = std::ranges::any_of(alignment.segments, [&](const auto& segment) {
      return segment.is_overwritten && is_letter(sort_at(line, segment.begin));
    });
    cost += replaces_word ? costs::ends_within_part_at_word : costs::ends_within_part;
  }
  // A part is anchored only if it looks like a whole row.
  if (is_outermost && (!neighbours.has_parts() || neighbours.uniformity() == 1)) {
    offer(is_start ? line_start : line_end,
          neighbours.blend(costs::anchor, costs::anchor_in_table));
    cost += neighbours.blend(0, costs::no_anchor_in_table);
  }
  offer(text, cost);
  if (cut == Cut::clean && is_word(inner)) offer(is_start ? word_start : word_end, cost);
  const std::size_t distance = is_start ? alignment.begin - at : at - alignment.end;
  if (!vocabulary.abilities.lookaround || cut != Cut::clean) return;
  const std::string_view token = is_start ? token_at(line, at) : token_before(line, at);
  if (token.empty() || distance > token.size()) return;
  for (const std::string_view refused :
       other_surroundings(vocabulary.pairs, line, token, at, is_start)) {
    const bool is_added = std::ranges::any_of(alignment.outputs, [&](const auto& output) {
      return is_start ? output.text.ends_with(refused) : output.text.starts_with(refused);
    });
    offer(
        is_start ? not_after : not_before,
        cost + (is_added && refused != " "
                    ? costs::lookaround_for_done
                    : costs::lookaround + (has_alphanumeric(refused) ? costs::lookaround_word : 0) +
                          costs::lookaround_letter * static_cast<float>(refused.size())),
        refused);
  }
}

}  // namespace inferex::rewriting
