#include "engine/repair/spelling.h"

#include <algorithm>

#include "engine/dialects/bracket.h"
#include "engine/dialects/syntax.h"
#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

constexpr std::size_t most_ranges_listed = 20;

bool has_text(const Outline& outline, std::u32string_view part) {
  return outline.source.text.find(part) != std::u32string::npos;
}

bool is_plain_bracket(const Node& atom) {
  return atom.kind == source::Kind::bracket && !atom.has_operators && !atom.children.empty();
}

/// A character's `members` may hold its other case too.
CharSet typed_members(const Node& member) {
  using source::Kind;
  if (member.kind == Kind::character) return CharSet::of(member.character);
  if (member.kind != Kind::range) return member.members;
  return CharSet::range(member.children[0].character, member.children[1].character);
}

}  // namespace

Spelling::Spelling(const Outline& outline)
    : outline_(outline),
      dialect_(outline.source.dialect),
      escapes_specials_(dialect_ == Dialect::vim && !has_text(outline, U"\\v")) {
  source::walk(outline.source.root, [&](const Node& node) { skips_spaces_ |= node.flags.verbose; });
  const bool has_shorthand = printing::syntax_of(dialect_).ascii_shorthands;
  const bool uses_shorthand =
      dialect_ != Dialect::ere &&
      (has_text(outline, U"\\d") ||
       ((has_shorthand || has_text(outline, U"\\w")) && !has_text(outline, U"0-9")));
  digit_ = uses_shorthand ? "\\d" : "[0-9]";
}

std::string Spelling::special(std::string_view mark) const {
  return (escapes_specials_ ? "\\" : "") + std::string(mark);
}

bool Spelling::has_lookahead() const { return printing::syntax_of(dialect_).lookahead; }

std::string Spelling::group(const std::string& body) const {
  return special(printing::syntax_of(dialect_).group) + body + special(")");
}

std::string Spelling::ahead(const std::string& body, bool negated) const {
  if (dialect_ == Dialect::vim) return group(body) + special(negated ? "@!" : "@=");
  return (negated ? "(?!" : "(?=") + body + ')';
}

std::optional<std::string> Spelling::caseless(const std::string& body) const {
  using enum Dialect;
  for (const Dialect lacking : {javascript, html, ere, vim, postgresql}) {
    if (dialect_ == lacking) return std::nullopt;
  }
  return "(?i:" + body + ')';
}

std::string Spelling::start() const {
  return dialect_ == Dialect::ruby || has_text(outline_, U"\\Z") || has_text(outline_, U"\\z")
             ? std::string(printing::syntax_of(dialect_).start)
             : "^";
}

std::string Spelling::end() const {
  return (dialect_ == Dialect::ruby && !has_text(outline_, U"$")) || has_text(outline_, U"\\A")
             ? std::string(printing::syntax_of(dialect_).end)
             : "$";
}

std::string Spelling::boundary(bool is_start) const {
  if (dialect_ == Dialect::vim) return special(is_start ? "<" : ">");
  return dialect_ == Dialect::postgresql ? "\\y" : "\\b";
}

std::string Spelling::count(Bounds counts) const {
  const auto [least, most] = counts;
  const bool is_open = most == Regex::unbounded;
  if (least == 1 && most == 1) return "";
  if (least == 0 && is_open) return "*";
  if (least == 1 && is_open) return special("+");
  if (least == 0 && most == 1) return special("?");
  return special("{") + std::to_string(least) +
         (least == most ? "" : ',' + (is_open ? "" : std::to_string(most))) + '}';
}

std::string Spelling::counted(const Item& item, const std::string& atom, Bounds counts) const {
  if (counts.max == 0) return "";
  if (counts == item.counts) return atom + outline_.text_of({item.atom->span.end, item.span.end});
  // A count on a count would be read as laziness.
  const std::string body = item.atom->kind == source::Kind::repeat ? group(atom) : atom;
  if (counts.min == counts.max) return body + count(counts);
  const bool is_marked = (item.greed == source::Greed::lazy) != item.atom->flags.ungreedy;
  if (dialect_ == Dialect::vim && is_marked) {
    return body + special("{-") + std::to_string(counts.min) + ',' +
           (counts.max == Regex::unbounded ? "" : std::to_string(counts.max)) + '}';
  }
  return body + count(counts) +
         (item.greed == source::Greed::possessive ? "+"
          : is_marked                             ? "?"
                                                  : "");
}

std::string Spelling::counted(const Item& item, Bounds counts) const {
  return counted(item, outline_.text_of(item.atom->span), counts);
}

std::string Spelling::literal(std::u32string_view text) const {
  std::string out;
  for (const char32_t c : text) {
    if (escapes_specials_ && printing::is_one_of(c, "|?+(){}%&<=>@")) {
      append_utf8(out, c);
      continue;
    }
    if (skips_spaces_ && (c == ' ' || c == '#')) out += '\\';
    if (c == '/' && has_text(outline_, U"\\/")) out += '\\';
    printing::append_character(out, c, dialect_);
  }
  return out;
}

std::string Spelling::items(const CharSet& members) const {
  if (members.empty()) return "";
  const std::string bracket = printing::spell({.listed = members}, dialect_, false);
  std::string out;
  for (const char c : std::string_view(bracket).substr(1, bracket.size() - 2)) {
    // Java and Rust skip spaces inside a class too.
    if (skips_spaces_ && (c == ' ' || c == '#')) out += '\\';
    out += c;
  }
  return out;
}

std::string Spelling::set(const CharSet& members) const {
  if (members == chars::digit()) return digit_;
  if (members == chars::dot()) return ".";
  if (dialect_ != Dialect::ere && members == ~chars::space()) return "\\S";
  if (members.size() == 1) return literal(std::u32string(1, members.ranges()[0].first));
  if (members.contains(CharSet::last_code_point)) return "[^" + items(~members) + ']';
  return '[' + items(members) + ']';
}

/// The text of a bracket that also lists these. They take the place of the first item that they
/// cover, or else go last, though before a dash that ends the list.
std::string Spelling::listing(const Node& bracket, const CharSet& added) const {
  std::string out = outline_.text_of({bracket.span.start, bracket.children.front().span.start});
  std::string fresh = items(added);
  if (dialect_ == Dialect::ere && fresh.starts_with(']')) {
    out += ']';
    fresh.erase(0, 1);
  }
  for (const Node& member : bracket.children) {
    const std::string text = outline_.text_of(member.span);
    const bool is_covered = added.includes(typed_members(member)) && text != "-";
    const bool is_last_dash = text == "-" && &member == &bracket.children.back();
    if ((is_covered && !fresh.ends_with('-')) || is_last_dash) out += std::exchange(fresh, "");
    if (!is_covered) out += text;
  }
  return out + fresh + outline_.text_of({bracket.children.back().span.end, bracket.span.end});
}

/// Empty if it would list nothing.
std::string Spelling::unlisting(const Node& bracket, const CharSet& removed) const {
  std::string out;
  bool keeps_dash = false;
  for (const Node& member : bracket.children) {
    const CharSet members = typed_members(member);
    if (!members.intersects(removed)) {
      out += outline_.text_of(member.span);
      continue;
    }
    const CharSet left =
        (member.kind == source::Kind::named_class ? members & chars::ascii() : members) - removed;
    keeps_dash = keeps_dash || left.contains('-');
    out += items(left - CharSet::of('-'));
  }
  if (keeps_dash) out += items(CharSet::of('-'));
  if (out.empty()) return out;
  if (out.starts_with('^') && !bracket.negated) out.insert(0, "\\");
  return outline_.text_of({bracket.span.start, bracket.children.front().span.start}) + out + ']';
}

/// How a named class is written inside brackets. Empty if it cannot be.
std::string Spelling::inside(const Node& atom) const {
  const bool takes_escapes = dialect_ != Dialect::ere && dialect_ != Dialect::vim;
  if (atom.kind != source::Kind::named_class || atom.named == source::Named::any) return "";
  if (takes_escapes) return outline_.text_of(atom.span);
  return atom.negated ? "" : items(atom.members & chars::ascii());
}

std::optional<std::string> Spelling::with(const Node& atom, const CharSet& added) const {
  if (atom.kind == source::Kind::character) return set(added | CharSet::of(atom.character));
  if (is_plain_bracket(atom) && !atom.negated) {
    if ((atom.members | added) == chars::digit()) return digit_;
    // A range that the new letters or digits touch grows to hold them.
    CharSet grown = added;
    for (const Node& member : atom.children) {
      const CharSet joined = typed_members(member) | (added & (chars::letter() | chars::digit()));
      if (member.kind == source::Kind::range && joined.ranges().size() == 1 &&
          joined != typed_members(member))
        grown = grown | joined;
    }
    return listing(atom, grown);
  }
  if (is_plain_bracket(atom)) {
    const std::string text = unlisting(atom, added);
    return text.empty() ? "." : text;
  }
  if (atom.named == source::Named::space && atom.negated) return ".";
  const std::string name = inside(atom);
  if (name.empty()) return std::nullopt;
  return '[' + name + items(added) + ']';
}

std::optional<std::string> Spelling::without(const Node& atom, const CharSet& removed) const {
  if (is_plain_bracket(atom)) {
    const std::string text = atom.negated ? listing(atom, removed) : unlisting(atom, removed);
    return text.empty() ? std::nullopt : std::optional(text);
  }
  if (atom.kind != source::Kind::named_class) return std::nullopt;
  if (atom.named == source::Named::any) {
    if (removed == CharSet::of(' ') && dialect_ != Dialect::ere) return "\\S";
    // A negated class would take the line feed, which `.` does not.
    const bool lists_break = !atom.members.contains('\n') && dialect_ != Dialect::ere;
    return "[^" + items(lists_break ? removed | CharSet::of('\n') : removed) + ']';
  }
  std::string name = inside(atom);
  // Where `\w` takes other scripts, they must stay.
  if (atom.negated ||
      (atom.named != source::Named::digit && !chars::ascii().includes(atom.members))) {
    if (!name.starts_with('\\')) return std::nullopt;
    name[1] ^= 'a' ^ 'A';
    return "[^" + name + items(removed) + ']';
  }
  const CharSet left = (atom.members & chars::ascii()) - removed;
  return left.empty() ? std::nullopt : std::optional(set(left));
}

std::string Spelling::tree(const Regex& regex, const CharSet& scripts) const {
  using enum Regex::Kind;
  std::string out;
  if (regex.kind() == Regex::Kind::literal) return this->literal(regex.text());
  if (regex.kind() == Regex::Kind::set)
    return this->set(regex.members().ranges().size() > most_ranges_listed
                         ? regex.members() & scripts
                         : regex.members());
  if (regex.kind() == repeat) {
    const std::string body = tree(regex.body(), scripts);
    return (as_class(regex.body()) ? body : group(body)) + count({regex.min(), regex.max()});
  }
  for (const Regex& child : regex.children()) {
    if (regex.kind() == either && &child != regex.children().data()) out += bar();
    out += child.kind() == either ? group(tree(child, scripts)) : tree(child, scripts);
  }
  return out;
}

}  // namespace inferex::repair
