// The two moves that need no insight: a branch for the lines that are missed, and a lookahead that
// names those that must not match.
#include <algorithm>

#include "engine/repair/moves.h"

namespace inferex::repair {

void add_whole_branch(Moves& moves, const std::string& branch, bool has_bar, float price) {
  const Outline& outline = moves.outline;
  const Spelling& spell = moves.spell;
  const Row& last = outline.rows[outline.branches.back()];
  const Site body = body_of(last);
  // In ERE a new group would take the number of another.
  const bool may_group =
      outline.source.dialect != Dialect::ere || outline.source.group_names.empty();

  const auto anchors = [&](std::size_t first, std::size_t end) {
    std::string text;
    for (const Item& item : Site{&last, first, end}.items())
      text += item.shape == Shape::anchor ? outline.text_of(item.span) : "";
    return text;
  };
  const std::uint32_t end = Site{&last, 0, last.items.size()}.span().end;
  if (outline.branches.size() == 1 && may_group && body.first < body.end) {
    moves.add_branch(body, branch, price);
  } else {
    moves.add({end, end},
              spell.bar() + anchors(0, body.first) + (has_bar ? spell.group(branch) : branch) +
                  anchors(body.end, last.items.size()),
              price);
  }
  moves.list.back().resort = Resort::branch;
}

void add_exclusion(Moves& moves, std::span<const std::u32string_view> lines, float price) {
  const Spelling& spell = moves.spell;
  if (!spell.has_lookahead()) return;
  std::string list;
  for (const std::u32string_view& line : lines)
    list += (&line == lines.data() ? "" : spell.bar()) + spell.literal(line);
  const std::string rule =
      spell.ahead((lines.size() > 1 ? spell.group(list) : list) + spell.end(), true);
  std::vector<Splice> splices;
  for (const std::size_t branch : moves.outline.branches) {
    const std::uint32_t start = body_of(moves.outline.rows[branch]).span().start;
    splices.push_back({{start, start}, rule});
  }
  moves.add(std::move(splices), price);
  moves.list.back().resort = Resort::exclusion;
}

}  // namespace inferex::repair
