// Vim's syntax, as `match()` reads it with 'magic' set. Which operators need a backslash changes
// along the way, and lookaround follows its body.
#include <utility>

#include "engine/source/classes.h"
#include "engine/source/reader.h"
#include "engine/text/utf8.h"

namespace inferex::source {
namespace {

constexpr std::string_view very_magic = "^$.*[~()|&+=?{@%<>";

struct VimClass {
  char letter;
  std::string_view plural;
  /// Pairs of a first and a last character.
  std::u32string_view ranges;
};

/// Their capitals are their opposites.
constexpr VimClass vim_classes[] = {
    {'x', "hex digits", U"09AFaf"},
    {'o', "octal digits", U"07"},
    {'h', "letters or underscores", U"AZ__az"},
    {'a', "letters", U"AZaz"},
    {'l', "lowercase letters", U"az"},
    {'u', "capital letters", U"AZ"},
};

/// These follow options, here at their defaults. Their capitals leave out the digits.
constexpr VimClass vim_option_classes[] = {
    {'i', "identifier characters", U"09AZ__azµµÀÿ"},
    {'k', "keyword characters", U"09AZ__azµµÀ\u1FFF\u3040\uD7FF"},
    {'f', "file name characters", U"#%+9==AZ__az~~\u00A0\U0010FFFF"},
    {'p', "printable characters", U" ~\u00A0\U0010FFFF"},
};

CharSet members_of(const VimClass& row) {
  CharSet members;
  for (std::size_t i = 0; i < row.ranges.size(); i += 2)
    members = members | CharSet::range(row.ranges[i], row.ranges[i + 1]);
  return members;
}

std::optional<char32_t> vim_control(char32_t letter) {
  const std::size_t at = std::u32string_view(U"etrbn").find(letter);
  return at == std::u32string_view::npos ? std::nullopt : std::optional(U"\x1B\t\r\b\n"[at]);
}

}  // namespace

/// The length of the operator, or 0 if it does not come next.
std::uint32_t Reader::vim_operator(char c) const {
  const auto wide = static_cast<char32_t>(c);
  if (among(wide, vim_bare_)) return peek() == wide ? 1 : 0;
  return peek() == '\\' && peek(1) == wide ? 2 : 0;
}

bool Reader::take_vim(char c) {
  const std::uint32_t length = vim_operator(c);
  at_ += length;
  return length > 0;
}

Node Reader::vim_alternation() {
  const std::uint32_t start = at_;
  std::vector<Node> branches;
  do branches.push_back(vim_branch());
  while (take_vim('|'));
  return joined(Kind::alternation, start, std::move(branches));
}

Node Reader::vim_branch() {
  const std::uint32_t start = at_;
  std::uint32_t concat_start = at_;
  std::vector<Node> conditions;
  std::vector<Node> items;
  for (bool first = true; !at_end() && vim_operator('|') + vim_operator(')') == 0;) {
    if (vim_operator('&') == 0) {
      items.push_back(vim_piece(first));
      const Node& last = items.back();
      first &= last.kind == Kind::mode || (last.kind == Kind::anchor && vim_operator('*') > 0);
      continue;
    }
    // `a\&b` is `b` where `a` matches too.
    Node condition = joined(Kind::sequence, concat_start, std::exchange(items, {}));
    take_vim('&');
    conditions.push_back(wrapped(Kind::group, std::move(condition)));
    conditions.back().group = Group::ahead;
    concat_start = at_;
    first = true;
  }
  std::ranges::move(items, std::back_inserter(conditions));
  return joined(Kind::sequence, start, std::move(conditions));
}

Node Reader::vim_piece(bool first) {
  Node node = vim_atom(first);
  if (node.kind == Kind::mode ||
      (node.kind == Kind::anchor && node.anchor == Anchor::start && vim_operator('*') > 0))
    return node;
  const std::uint32_t start = at_;
  if (take_vim('@')) {
    number(10);
    for (const auto& [symbol, which] : {std::pair{"=", Group::ahead},
                                        {"!", Group::not_ahead},
                                        {"<=", Group::behind},
                                        {"<!", Group::not_behind},
                                        {">", Group::atomic}}) {
      if (!take(symbol)) continue;
      node = wrapped(Kind::group, std::move(node));
      node.group = which;
      return node;
    }
    fail(start, "an @ that starts no lookaround");
  }
  Bounds counts{0, Regex::unbounded};
  bool lazy = false;
  if (take_vim('+')) {
    counts.min = 1;
  } else if (take_vim('=') || take_vim('?')) {
    counts.max = 1;
  } else if (take_vim('{')) {
    lazy = take("-");
    const auto min = number(10);
    const auto max = take(",") ? number(10) : min;
    if (!take("}") && !take("\\}")) fail(start, "a bad count, " + typed_since(start));
    const auto [low, high] = std::minmax({min.value_or(0), max.value_or(Regex::unbounded)});
    counts = {low, high};
  } else if (!take_vim('*')) {
    return node;
  }
  if (node.kind == Kind::special && counts.max > 1)
    note(node.span.start, "cannot repeat what takes no text");
  if (vim_bare_ == very_magic && take("?")) {
    note(start, "writes a lazy repeat with {-}");
    lazy = true;
  }
  node = wrapped(Kind::repeat, std::move(node));
  node.counts = counts;
  node.greed = lazy ? Greed::lazy : Greed::greedy;
  return node;
}

Node Reader::vim_atom(bool first) {
  const std::uint32_t start = at_;
  const bool is_very = vim_bare_ == very_magic;
  if (first && take_vim('*')) return character(start, '*');
  for (const char c : std::string_view("*+=?{@")) {
    if (take_vim(c)) fail(start, "a " + typed_since(start) + " with nothing to repeat");
  }
  if (take_vim('^'))
    return first || is_very || vim_bare_.empty() ? anchor(start, Anchor::start)
                                                 : character(start, '^');
  if (take_vim('$')) {
    const std::uint32_t after = at_;
    while (peek() == '\\' && among(peek(1), "cCmMvVZ")) at_ += 2;
    const bool is_last = at_end() || vim_operator('|') + vim_operator(')') + vim_operator('&') > 0;
    at_ = after;
    return is_last || is_very || vim_bare_.empty() ? anchor(start, Anchor::end)
                                                   : character(start, '$');
  }
  if (take_vim('.')) return named_class(start, Named::any, false);
  if (take_vim('<')) return anchor(start, Anchor::word_start);
  if (take_vim('>')) return anchor(start, Anchor::word_end);
  if (take_vim('~')) return special(start, Special::outside, "the last substitute string");
  if (take_vim('%')) return vim_percent(start);
  if (take_vim('(')) {
    constexpr std::uint32_t max_captures = 9;
    if (captures_ == max_captures) note(start, "takes at most nine groups that capture");
    return capture(start, "");
  }
  if (take_vim('[')) {
    // With no `]` to come, it is a plain character.
    if (at_ + (peek() == '^' ? 2 : 1) >= vim_last_closing_) return character(start, '[');
    --at_;
    Node node = bracket();
    node.span.start = start;
    return node;
  }
  const char32_t c = text_[at_++];
  return c == '\\' && !at_end() ? vim_escape(start) : character(start, c);
}

Node Reader::vim_group(Node node) {
  descend();
  node.children.push_back(vim_alternation());
  --depth_;
  if (!take_vim(')')) throw SyntaxError("a ( that is never closed", node.span);
  node.span.end = at_;
  return node;
}

Node Reader::vim_escape(std::uint32_t start) {
  const char32_t c = text_[at_++];
  if (among(c, "vmMVcCZ")) {
    if (among(c, "vmMV"))
      vim_bare_ = very_magic.substr(0, c == 'v'   ? very_magic.size()
                                       : c == 'm' ? 6
                                       : c == 'M' ? 2
                                                  : 0);
    vim_ignores_case_ |= c == 'c';
    guessed_ |= c == 'c';
    return made(Kind::mode, start);
  }
  if (among(c, "123456789")) return pointer(Kind::reference, start, typed_since(start + 1));
  if (c == 'z' && take("s")) return special(start, Special::match_start);
  if (c == 'z' && take("e")) return special(start, Special::match_end);
  if (c == '_' && !at_end()) {
    if (take("^")) return anchor(start, Anchor::start);
    if (take("$")) return anchor(start, Anchor::end);
    if (take(".")) return named_class(start, Named::any, false);
    if (peek() != '[' && !chars::letter().contains(peek())) fail(start, "a \\_ before no class");
    Node node = peek() == '[' ? bracket() : vim_escape(start);
    if (!node.is_class() || node.kind == Kind::character) fail(start, "a \\_ before no class");
    node.span.start = start;
    node.members = node.members | CharSet::of('\n');
    return node;
  }
  const bool is_capital = chars::upper().contains(c);
  const char32_t letter = is_capital ? c | 0x20 : c;
  if (among(letter, "dws"))
    return named_class(start,
                       letter == 'd'   ? Named::digit
                       : letter == 'w' ? Named::word
                                       : Named::space,
                       is_capital);
  for (const VimClass& row : vim_classes) {
    if (letter == static_cast<char32_t>(row.letter))
      return named_class(start, members_of(row), is_capital, std::string(row.plural));
  }
  for (const VimClass& row : vim_option_classes) {
    if (letter != static_cast<char32_t>(row.letter)) continue;
    return named_class(start, members_of(row) - (is_capital ? chars::digit() : CharSet()), false,
                       std::string(row.plural) + (is_capital ? " other than digits" : ""));
  }
  if (c == 'b') note(start, "reads \\b as a backspace; its word boundaries are \\< and \\>", false);
  return character(start, vim_control(c).value_or(c));
}

Node Reader::vim_percent(std::uint32_t start) {
  if (take("(")) return vim_group(made(Kind::group, start));
  if (take("^")) return anchor(start, Anchor::start);
  if (take("$")) return anchor(start, Anchor::end);
  if (take("#=") && number(10, 1, 1)) return made(Kind::mode, start);
  if (const auto code = vim_code()) return character(start, *code);
  if (take("[")) {
    descend();
    const std::uint32_t first = at_;
    std::vector<Node> atoms;
    while (!at_end() && peek() != ']') atoms.push_back(vim_atom(false));
    --depth_;
    Node node = made(Kind::group, start);
    node.group = Group::prefix;
    node.children.push_back(joined(Kind::sequence, first, std::move(atoms)));
    if (!take("]")) fail(start, "a [ that is never closed");
    node.span.end = at_;
    return node;
  }
  if (among(peek(), "<>")) ++at_;
  const bool is_place =
      take("V") || take("#") || take("C") ||
      (take("'") ? !at_end() && ++at_ > 0
                 : (take(".") || number(10)) && (take("l") || take("c") || take("v")));
  if (!is_place) fail(start, "an unknown item, " + typed_since(start));
  return special(start, Special::outside, "a place in the buffer");
}

std::optional<char32_t> Reader::vim_code() {
  for (const auto& [letter, base, most] :
       {std::tuple{"d", 10U, 7U}, {"o", 8U, 3U}, {"x", 16U, 2U}, {"u", 16U, 4U}, {"U", 16U, 8U}}) {
    if (!take(letter)) continue;
    if (const auto code = number(base, 1, most)) return *code;
    --at_;
  }
  return std::nullopt;
}

Node Reader::vim_bracket_escape(std::uint32_t start) {
  if (const auto code = vim_code()) return character(start, *code);
  if (const auto control = vim_control(peek()); control || among(peek(), "\\]^-")) {
    const char32_t c = text_[at_++];
    return character(start, control.value_or(c));
  }
  if (among(peek(), "dDwWsS")) {
    source_.foreign.push_back({{start, at_ + 1},
                               "In Vim's brackets, \\" + encode_utf8(text_.substr(at_, 1)) +
                                   " is a backslash and a letter",
                               false});
  }
  return character(start, '\\');
}

}  // namespace inferex::source
