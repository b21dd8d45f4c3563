#include "engine/convert/target.h"

#include <algorithm>

#include "engine/dialects/bracket.h"
#include "engine/dialects/syntax.h"
#include "engine/source/classes.h"
#include "engine/source/features.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::converting {
namespace {

using source::Anchor;
using source::Group;
using source::Node;

/// A class that takes more ranges than this, besides those that the user typed, is unreadable.
constexpr std::size_t max_listed_ranges = 24;

const Node& innermost(const Node& node) {
  if (node.is_group(Group::plain)) return innermost(node.body());
  // Vim's `\v` stands first.
  const bool has_mode = node.kind == source::Kind::sequence && node.children.size() == 2 &&
                        node.children[0].kind == source::Kind::mode;
  return has_mode ? innermost(node.children[1]) : node;
}

/// How else dialects write a class with a name, as an item of a bracket.
void add_names(const source::Source& source, const Node& node, std::vector<std::string>& names) {
  const std::string typed = encode_utf8(source.text_of(node.span));
  if (node.kind != source::Kind::named_class || node.named == source::Named::any) return;
  names.push_back(typed);
  if (!typed.starts_with("\\p") && !typed.starts_with("\\P")) return;
  std::string name = typed.substr(std::max(typed.find_last_of("{=:^") + 1, std::size_t{2}));
  if (name.ends_with('}')) name.pop_back();
  if (name.starts_with("Is")) name.erase(0, 2);
  for (const char* opening :
       {"\\p{", "\\p{Script=", "\\p{Script_Extensions=", "\\P{", "\\P{Script="})
    names.push_back(opening + name + "}");
}

}  // namespace

Target::Target(const source::Source& source, Dialect dialect, source::Flags flags, CharSet domain)
    : flags(flags), source_(source), dialect_(dialect), domain_(std::move(domain)) {}

std::optional<Node> Target::read(const std::string& text, std::string* why) const {
  try {
    const source::Source back =
        source::read((dialect_ == Dialect::vim ? "\\v" : "") + text, dialect_, flags);
    if (back.foreign.empty() && back.unknown.empty()) return innermost(back.root);
    if (why != nullptr && !back.foreign.empty()) *why = back.foreign[0].message;
  } catch (const source::SyntaxError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

bool Target::means(const std::string& text, const CharSet& members) const {
  const auto node = read(text);
  if (!node || !node->is_class()) return false;
  // Engines differ on whether these two are cases of s and k.
  const CharSet domain = node->flags.ignore_case || source_.flags.ignore_case ||
                                 members.contains(U'ſ') != members.contains(U'é')
                             ? domain_ - CharSet::of(U"ſ\u212A")
                             : domain_;
  return (node->members & domain) == (members & domain);
}

std::optional<std::string> Target::spell_class(const CharSet& members, const Node* typed) {
  const auto [entry, is_new] = known_.try_emplace(
      {typed != nullptr ? source_.text_of(typed->span) : U"", members, flags.ignore_case});
  if (is_new) entry->second = new_class(members, typed);
  return entry->second;
}

std::optional<std::string> Target::new_class(const CharSet& members, const Node* typed) {
  std::vector<std::string> spellings;
  std::vector<std::string> names;
  const std::u32string_view text = typed != nullptr ? source_.text_of(typed->span) : U"";
  const bool is_character = typed != nullptr && typed->kind == source::Kind::character;
  // Other escapes, such as `\0`, could swallow a digit that follows.
  const bool is_code = text.size() >= 4 && (text.starts_with(U"\\x") || text.starts_with(U"\\u"));
  if (typed != nullptr && (!is_character || is_code) && std::ranges::all_of(text, is_visible))
    spellings.push_back(encode_utf8(text));
  if (is_character || members.size() == 1) {
    const char32_t c = is_character ? typed->character : members.ranges()[0].first;
    if (flags.verbose && (c == ' ' || c == '#')) return "\\" + encode_utf8({&c, 1});
    if (is_surrogate(c) || (dialect_ == Dialect::ere && (c == '\n' || c == 0))) {
      if (!is_code) return std::nullopt;
    } else {
      printing::append_character(spellings.emplace_back(), c, dialect_);
    }
  }
  if (typed != nullptr) walk(*typed, [&](const Node& item) { add_names(source_, item, names); });
  if (members.includes(domain_ - source::vertical_space()))
    spellings.insert(spellings.end(), {".", "[^\\n]", "[\\s\\S]"});
  for (const std::string& spelling : spellings) {
    if (means(spelling, members)) return spelling;
  }
  const bool uses_names = typed == nullptr || !names.empty();
  const std::size_t typed_ranges = typed != nullptr ? typed->children.size() * 3 : 0;
  if ((members & domain_).ranges().size() > max_listed_ranges) {
    // They go before `\d` and `\w`, which would only repeat a part of them.
    auto at = std::ranges::find_if(names, [](const std::string& name) { return name.size() == 2; });
    for (const char* category : {"L", "N", "M", "P", "S", "Lu", "Ll", "Nd", "Nl", "No", "Mn", "Pc"})
      at = names.insert(at, std::string("\\p{") + category + "}") + 1;
  }
  if (uses_names) names.insert(names.end(), {"\\w", "\\d", "\\s", "[:space:]"});
  std::optional<std::string> best;
  // A class that is open to what lies outside the domain stays so.
  const bool is_open = members.contains(CharSet::last_code_point);
  for (const bool negated : {is_open, !is_open}) {
    if (best) break;
    best = covered(negated ? ~members : members, negated, names);
    const std::size_t ranges = best ? std::ranges::count(*best, '-') : 0;
    if (best && (ranges > max_listed_ranges + typed_ranges || !means(*best, members))) best.reset();
  }
  return best;
}

std::optional<std::string> Target::covered(const CharSet& members, bool negated,
                                           const std::vector<std::string>& names) {
  const CharSet wanted = members & domain_;
  printing::Bracket bracket{.negated = negated, .listed = wanted};
  for (const std::string& name : names) {
    const auto node = read("[" + name + "]");
    if (!node || node->children.size() != 1 || node->body().kind != source::Kind::named_class)
      continue;
    const CharSet named = node->members & domain_;
    if (!wanted.includes(named) || (bracket.listed & named).size() <= 1) continue;
    bracket.named += name;
    bracket.listed = bracket.listed - named;
  }
  if (bracket.named.empty() && bracket.listed.empty()) return std::nullopt;
  // ERE lists each character past ASCII, and .NET cannot list those past U+FFFF.
  constexpr std::size_t max_listed_in_ere = 200;
  if (dialect_ == Dialect::ere && bracket.listed.size() > max_listed_in_ere) return std::nullopt;
  if (flags.ignore_case)
    bracket.listed =
        bracket.listed - (bracket.listed.includes(chars::lower()) ? chars::upper() : CharSet());
  return printing::spell(std::move(bracket), dialect_, false);
}

Anchor Target::seen_as(Anchor anchor) const {
  if (has_line_breaks()) return anchor;
  if (anchor == Anchor::line_start) return Anchor::start;
  return anchor == Anchor::line_end || anchor == Anchor::last_break ? Anchor::end : anchor;
}

std::optional<std::string> Target::spell_anchor(const Node& anchor) {
  const std::string typed = encode_utf8(source_.text_of(anchor.span));
  const bool is_word = anchor.anchor >= Anchor::boundary && anchor.anchor <= Anchor::word_end;
  std::vector<std::string> spellings{typed, "^", "$", "\\A", "\\z", "\\Z", "(?m:^)", "(?m:$)"};
  if (is_word)
    spellings = {typed, "\\b", "\\B",      "\\y",      "\\Y",       "<",       ">",
                 "\\m", "\\M", "(?a:\\b)", "(?a:\\B)", "(?-u:\\b)", "(?U:\\b)"};
  for (const std::string& spelling : spellings) {
    const auto node = read(spelling);
    if (!node || node->kind != source::Kind::anchor ||
        seen_as(node->anchor) != seen_as(anchor.anchor))
      continue;
    // Java's `\b` changed its meaning in version 19, and Rust gained `\<` late.
    if (is_word && dialect_ == Dialect::java && !node->flags.unicode && domain_.contains(U'é'))
      continue;
    if (dialect_ == Dialect::rust && node->anchor > Anchor::not_boundary) continue;
    if ((node->members & domain_) == (anchor.members & domain_)) return spelling;
  }
  if (dialect_ == Dialect::vim && anchor.anchor == Anchor::boundary && !domain_.contains(U'é'))
    return "%(<|>)";
  return source::features::lookahead.dialects.has(dialect_) ? by_lookaround(anchor) : std::nullopt;
}

std::optional<std::string> Target::by_lookaround(const Node& anchor) {
  if (anchor.anchor == Anchor::search_start || anchor.members.empty()) return std::nullopt;
  const bool by_line = anchor.anchor == Anchor::line_start || anchor.anchor == Anchor::line_end;
  const auto set = spell_class(by_line ? ~anchor.members : anchor.members);
  if (!set) return std::nullopt;
  const auto around = [&](bool behind, bool ahead) {
    return looking(behind ? Group::behind : Group::not_behind, *set) +
           looking(ahead ? Group::ahead : Group::not_ahead, *set);
  };
  switch (anchor.anchor) {
    case Anchor::line_start:
      return looking(Group::not_behind, *set);
    case Anchor::line_end:
      return looking(Group::not_ahead, *set);
    case Anchor::last_break: {
      const auto end = spell_anchor({.kind = source::Kind::anchor, .anchor = Anchor::end});
      const bool pairs = anchor.members.contains('\r');
      return looking(Group::ahead,
                     (pairs ? grouped("\\r\\n|" + *set) : *set) + "?" + end.value_or("$"));
    }
    case Anchor::boundary:
      return grouped(around(true, false) + "|" + around(false, true));
    case Anchor::not_boundary:
      return grouped(around(true, true) + "|" + around(false, false));
    default:
      return around(anchor.anchor == Anchor::word_end, anchor.anchor == Anchor::word_start);
  }
}

std::string Target::grouped(const std::string& body) const {
  return std::string(printing::syntax_of(dialect_).group) + body + ")";
}

std::string Target::looking(Group which, const std::string& body) const {
  constexpr const char* symbols[] = {">", "=", "!", "<=", "<!"};
  const char* symbol = symbols[static_cast<int>(which) - static_cast<int>(Group::atomic)];
  return dialect_ == Dialect::vim ? grouped(body) + "@" + symbol : "(?" + (symbol + body) + ")";
}

std::string Target::quantifier(Bounds counts, bool lazy) const {
  const auto [min, max] = counts;
  const bool is_open = max == Regex::unbounded;
  const std::string range =
      std::to_string(min) + (min == max ? "" : "," + (is_open ? "" : std::to_string(max)));
  lazy &= min != max;
  if (lazy && dialect_ == Dialect::vim) return is_open && min == 0 ? "{-}" : "{-" + range + "}";
  const std::string plain = is_open && min <= 1    ? (min == 0 ? "*" : "+")
                            : min == 0 && max == 1 ? "?"
                                                   : "{" + range + "}";
  return lazy != flags.ungreedy && min != max ? plain + "?" : plain;
}

}  // namespace inferex::converting
