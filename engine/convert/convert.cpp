#include "engine/convert/convert.h"

#include <algorithm>

#include "engine/convert/parts.h"
#include "engine/convert/target.h"
#include "engine/source/features.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Node;

/// What a regex has that decides the target's flags.
struct Survey {
  /// Typed one by one or as ranges, or as a Unicode property.
  CharSet named;
  std::vector<CharSet::Range> typed;
  bool all_ignore_case = true;
  bool any_ignores_case = false;
  bool is_about_lines = false;
  bool counts_astral = false;
};

void survey(const source::Source& source, const Node& node, bool in_run, Survey& found) {
  if (node.is_class() || node.kind == source::Kind::reference) {
    found.all_ignore_case &= node.flags.ignore_case;
    found.any_ignores_case |= node.flags.ignore_case;
    found.counts_astral |= !in_run && node.members.intersects(chars::astral());
  }
  if (node.kind == source::Kind::character) found.typed.push_back({node.character, node.character});
  if (node.kind == source::Kind::range)
    found.typed.push_back({node.children[0].character, node.children[1].character});
  const std::u32string_view text = source.text_of(node.span);
  const bool has_script = text.starts_with(U"\\p") || text.starts_with(U"\\P");
  if (node.kind == source::Kind::named_class && has_script &&
      source::features::property.dialects.has(source.dialect))
    found.named = found.named | (node.negated ? ~node.members : node.members);
  found.is_about_lines |= node.flags.multiline || node.flags.dot_all;
  const bool is_run = node.kind == source::Kind::repeat && node.counts.min <= 1 &&
                      node.counts.max == Regex::unbounded;
  for (const Node& child : node.children)
    survey(source, child, is_run || (in_run && node.is_class()), found);
}

CharSet domain_for(const Survey& found, const ConvertOptions& options) {
  CharSet domain = ~CharSet::range(0xD800, 0xDFFF);
  if (options.fidelity == Fidelity::plain)
    domain = CharSet::range(' ', '~') | CharSet::of(found.is_about_lines ? U"\t\n" : U"\t");
  // ERE's tools work on one line at a time, and cannot be given a NUL.
  if (options.dialect == Dialect::ere)
    return (domain | found.named) - CharSet::of('\n') - CharSet::of(0);
  return domain | found.named;
}

std::optional<std::string> spelled(const Regex& regex, converting::Target& target,
                                   const std::vector<const Node*>& classes) {
  using Kind = Regex::Kind;
  const auto one = [&](const CharSet& members) {
    const auto typed = std::ranges::find(classes, members, &Node::members);
    return target.spell_class(members, typed == classes.end() ? nullptr : *typed);
  };
  if (regex.kind() == Kind::set) return one(regex.members());
  if (regex.kind() == Kind::nothing || regex.kind() > Kind::repeat) return std::nullopt;
  std::string text;
  for (const char32_t c : regex.text()) {
    const auto character = one(CharSet::of(c));
    if (!character) return std::nullopt;
    text += *character;
  }
  for (const Regex& child : regex.children()) {
    const auto part = spelled(child, target, classes);
    if (!part) return std::nullopt;
    const bool needs_group =
        child.kind() == Kind::either || (regex.kind() == Kind::repeat && !as_class(child));
    if (regex.kind() == Kind::either && &child != regex.children().data()) text += '|';
    text += needs_group ? target.grouped(*part) : *part;
  }
  return regex.kind() == Kind::repeat ? text + target.quantifier({regex.min(), regex.max()}, false)
                                      : text;
}

}  // namespace

Conversion convert(const source::Source& source, const ConvertOptions& options) {
  Survey found;
  survey(source, source.root, false, found);
  found.named = found.named | CharSet::of_ranges(std::move(found.typed));
  const bool is_script = options.dialect == Dialect::javascript;
  source::Flags flags;
  flags.ignore_case = found.all_ignore_case && found.any_ignores_case &&
                      (source::features::inline_flags.dialects.has(options.dialect) ||
                       (is_script && options.takes_flags));
  flags.unicode_case = flags.ignore_case && options.dialect == Dialect::java &&
                       !chars::ascii().includes(found.named);
  const bool counts_astral =
      options.fidelity == Fidelity::exact && found.counts_astral && !source.reads_units();
  flags.unicode = is_script && (counts_astral || found.named.intersects(chars::astral()));
  const CharSet domain = domain_for(found, options);
  Conversion result = converting::convert_under(source, options, flags, domain);
  // Another flag may help: `u` brings Unicode's classes, and without `i` each case can be listed.
  for (const bool ignore_case : {flags.ignore_case, false}) {
    if (result.obstacles.empty()) break;
    source::Flags other = flags;
    other.ignore_case = ignore_case;
    other.unicode = is_script;
    if (other == flags) continue;
    Conversion again = converting::convert_under(source, options, other, domain);
    if (again.obstacles.size() < result.obstacles.size()) result = std::move(again);
  }
  const std::string& text = result.pattern.text;
  result.pattern.needs_decoded_text = counts_astral || !chars::ascii().includes(found.named) ||
                                      text.find("\\p{") != std::string::npos ||
                                      text.find("\\P{") != std::string::npos ||
                                      text.find("\\x{") != std::string::npos;
  return result;
}

std::optional<std::string> spell_within(const Regex& regex, const source::Source& source,
                                        const Node& node) {
  std::vector<const Node*> classes;
  walk(node, [&](const Node& part) {
    // An item of a bracket is no atom.
    const bool is_item = !classes.empty() && part.span.start < classes.back()->span.end;
    if (part.is_class() && !is_item) classes.push_back(&part);
  });
  converting::Target target(source, source.dialect, node.flags,
                            ~CharSet::range(0xD800, 0xDFFF) - CharSet::of('\n'));
  const auto text = spelled(regex, target, classes);
  return text && regex.kind() == Regex::Kind::either ? target.grouped(*text) : text;
}

}  // namespace inferex
