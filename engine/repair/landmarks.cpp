#include "engine/repair/landmarks.h"

namespace inferex::repair {

CharSet landmarks_of(const source::Node& node) {
  using source::Kind;
  static const CharSet marks = CharSet::range('!', '~') - chars::word();
  // A lone `.` was most likely meant as a full stop, but not a run of them.
  if (node.named == source::Named::any) return CharSet::of('.');
  if (node.kind == Kind::repeat && node.body().named == source::Named::any) return {};
  if (node.is_class()) return node.members.size() == 1 ? node.members & marks : CharSet();
  const bool needs_children = node.kind == Kind::sequence ||
                              (node.kind == Kind::group && !node.is_lookaround()) ||
                              (node.kind == Kind::repeat && node.counts.min > 0);
  CharSet found;
  if (node.kind == Kind::alternation) {
    found = marks;
    for (const source::Node& branch : node.children) found = found & landmarks_of(branch);
  } else if (needs_children) {
    for (const source::Node& child : node.children) found = found | landmarks_of(child);
  }
  return found;
}

}  // namespace inferex::repair
