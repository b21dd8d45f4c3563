#include "engine/source/reader.h"

#include <utility>

#include "engine/source/classes.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex::source {
namespace {

/// 16 MB of classes, or about 2,500 of Unicode's largest.
constexpr std::size_t max_ranges = 2'000'000;

std::size_t height_of(const Node& node) {
  return node.kind == Kind::repeat ? 1 + height_of(node.body()) : 0;
}

}  // namespace

Source read(std::u32string text, Dialect dialect, Flags flags) {
  if (text.size() > max_length)
    throw LimitError("the regex is longer than " + counted(max_length, "character"));
  flags.sets |= dialect == Dialect::html;
  flags.unicode |= flags.sets;
  Source source{.text = std::move(text), .dialect = dialect, .flags = flags};
  if (const auto hindsight = Reader(source, nullptr).read()) {
    source = {.text = std::move(source.text), .dialect = dialect, .flags = flags};
    Reader(source, &*hindsight).read();
  }
  std::ranges::stable_sort(source.foreign, {}, [](const Foreign& one) { return one.span.start; });
  return source;
}

Source read(std::string_view utf8, Dialect dialect, Flags flags) {
  if (!is_valid_utf8(utf8)) throw InputError("the regex is not valid UTF-8");
  return read(decode_utf8(utf8), dialect, flags);
}

Reader::Reader(Source& source, const Hindsight* hindsight)
    : source_(source),
      text_(source.text),
      dialect_(source.dialect),
      hindsight_(hindsight),
      flags_(source.flags) {
  if (hindsight == nullptr) return;
  flags_.ignore_case |= hindsight->ignore_case;
  if (dialect_ != Dialect::ruby) return;
  // Ruby's plain groups capture only if no group has a name.
  flags_.named_only = !std::ranges::all_of(hindsight->group_names, &std::string::empty);
}

std::optional<Reader::Hindsight> Reader::read() {
  source_.root = dialect_ == Dialect::vim ? vim_alternation() : alternation();
  if (!at_end()) fail(at_++, "a ) that closes no group");
  if (!guessed_) return std::nullopt;
  Hindsight hindsight{source_.group_names, vim_ignores_case_};
  std::vector<std::string>& names = hindsight.group_names;
  // .NET numbers the named groups after the others.
  if (dialect_ == Dialect::dotnet) std::ranges::stable_partition(names, &std::string::empty);
  if (dialect_ == Dialect::ruby && !std::ranges::all_of(names, &std::string::empty))
    std::erase(names, "");
  return hindsight;
}

Node Reader::alternation(bool resets_numbers) {
  const std::uint32_t start = at_;
  const std::uint32_t first_number = captures_;
  std::uint32_t last_number = captures_;
  std::vector<Node> branches;
  do {
    if (resets_numbers) captures_ = first_number;
    branches.push_back(sequence());
    last_number = std::max(last_number, captures_);
  } while (take("|"));
  captures_ = last_number;
  return joined(Kind::alternation, start, std::move(branches));
}

Node Reader::sequence() {
  const std::uint32_t start = at_;
  std::vector<Node> items;
  for (skip_ignored(); !at_end() && (quoting_ || !among(peek(), "|)")); skip_ignored()) {
    CancellationScope::poll();
    const Flags before = flags_;
    items.push_back(repeated(atom()));
    // In Ruby `a(?i)b|c` is `a(?i:b|c)`.
    if (dialect_ == Dialect::ruby && flags_ != before && items.size() > 1) {
      descend();
      items.push_back(alternation());
      --depth_;
    }
  }
  return joined(Kind::sequence, start, std::move(items));
}

void Reader::skip_ignored() {
  while (!at_end() && !quoting_) {
    const std::uint32_t start = at_;
    if (take("(?#")) {
      text_until(')', start);
      need(features::comment, start);
    } else if (flags_.verbose && take("#")) {
      while (!at_end() && peek() != '\n') ++at_;
    } else if (flags_.verbose && chars::space().contains(peek())) {
      ++at_;
      continue;
    } else {
      return;
    }
    source_.comments.push_back({start, at_});
  }
}

Node Reader::atom() {
  const std::uint32_t start = at_;
  if (quoting_) {
    quoting_ = !take("\\E");
    if (!quoting_) return made(Kind::mode, start);
    Node node = character(start, text_[at_++]);
    // A quantifier after the `\E` repeats the last character.
    if (sees("\\E") && among(peek(2), "*+?{")) {
      quoting_ = false;
      node.span.end = at_ += 2;
    }
    return node;
  }
  if (quantifier()) fail(start, "a " + typed_since(start) + " with nothing to repeat");
  if (peek() == '(') return group();
  if (peek() == '[') return bracket();
  const char32_t c = text_[at_++];
  const bool by_line = flags_.multiline || dialect_ == Dialect::ruby;
  switch (c) {
    case '\\':
      return escape(false);
    case '.':
      return named_class(start, Named::any, false);
    case '^':
      return anchor(start, by_line ? Anchor::line_start : Anchor::start);
    case '$':
      if (by_line) return anchor(start, Anchor::line_end);
      return anchor(start, in(features::lenient_end) && !flags_.strict_end ? Anchor::last_break
                                                                           : Anchor::end);
    default:
      if ((is_strict() && among(c, "{}]")) || (c == '{' && in(features::refuses_bare_brace)) ||
          (c == '}' && dialect_ == Dialect::icu)) {
        note(start, "needs a backslash before this " + typed_since(start));
      }
      return character(start, c);
  }
}

Node Reader::repeated(Node node) {
  for (bool stacked = false; !quoting_; stacked = true) {
    skip_ignored();
    const std::uint32_t start = at_;
    const std::optional<Bounds> counts = quantifier();
    if (!counts) break;
    if (node.kind == Kind::mode) fail(start, "a " + typed_since(start) + " with nothing to repeat");
    if (stacked && !in(features::stacks_repeats)) {
      if (text_[start] != '{') fail(start, "a repeat of a repeat");
      if (!in({Dialect::pcre})) note(start, "cannot repeat a repeat without a group");
    }
    const bool is_fixed = in({Dialect::javascript}) && (is_strict() || node.group >= Group::behind);
    if (node.kind == Kind::anchor
            ? !in(features::repeats_anchors) ||
                  (dialect_ == Dialect::icu && text_[node.span.start] == '\\')
            : node.is_lookaround() && (is_fixed || in({Dialect::postgresql, Dialect::icu}))) {
      note(node.span.start, "cannot repeat what takes no text");
    }
    const bool is_braced = text_[start] == '{';
    // Ruby reads `a{2}?` and `a{1,2}+` as a repeat of a repeat.
    const bool is_ruby_count = dialect_ == Dialect::ruby && is_braced;
    const bool is_exact = typed_since(start).find(',') == std::string::npos;
    Greed greed = flags_.ungreedy ? Greed::lazy : Greed::greedy;
    if (peek() == '?' && !in(features::lazy.dialects)) {
      source_.foreign.push_back({{start, at_ + 1},
                                 "POSIX ERE has no lazy repeats: this ? makes the repeat optional",
                                 false});
    } else if (!(is_ruby_count && is_exact) && take("?")) {
      greed = flags_.ungreedy ? Greed::greedy : Greed::lazy;
    } else if (!is_ruby_count && !in({Dialect::ere, Dialect::rust}) && take("+")) {
      greed = Greed::possessive;
      need(features::possessive, start);
    }
    node = wrapped(Kind::repeat, std::move(node));
    node.counts = *counts;
    node.greed = greed;
  }
  return node;
}

std::optional<Bounds> Reader::quantifier() {
  switch (peek()) {
    case '*':
      ++at_;
      return Bounds{0, Regex::unbounded};
    case '+':
      ++at_;
      return Bounds{1, Regex::unbounded};
    case '?':
      ++at_;
      return Bounds{0, 1};
    case '{':
      return braces();
    default:
      return std::nullopt;
  }
}

std::optional<Bounds> Reader::braces() {
  const std::uint32_t start = at_++;
  const auto min = number(10);
  const bool has_comma = take(",");
  const auto max = has_comma ? number(10) : min;
  const bool takes_bare_comma = has_comma && in({Dialect::python, Dialect::ere});
  bool is_count = take("}") && (min || max || takes_bare_comma);
  if (is_count && !min && !in(features::open_minimum.dialects)) {
    is_count = is_strict() || in(features::refuses_bare_brace);
    if (source_.foreign.empty() || source_.foreign.back().span.start != start) {
      note(start,
           is_count ? "needs a 0 before this comma"
                    : "reads " + typed_since(start) + " as plain text, not as a count",
           is_count);
    }
  }
  if (!is_count) {
    at_ = start;
    return std::nullopt;
  }
  const Bounds counts{min.value_or(0), max.value_or(Regex::unbounded)};
  if (counts.min > counts.max) fail(start, "counts out of order in " + typed_since(start));
  if (max.value_or(counts.min) > max_count_of(dialect_))
    note(start, "takes no count above " + with_commas(max_count_of(dialect_)));
  return counts;
}

std::optional<std::uint32_t> Reader::number(std::uint32_t base, std::uint32_t least,
                                            std::uint32_t most) {
  std::uint64_t value = 0;
  std::uint32_t digits = 0;
  for (; digits < most; ++digits) {
    const char32_t c = peek(digits);
    const std::uint32_t digit = chars::digit().contains(c)    ? c - '0'
                                : chars::letter().contains(c) ? (c | 0x20) - 'a' + 10
                                                              : base;
    if (digit >= base) break;
    value = std::min<std::uint64_t>(value * base + digit, Regex::unbounded - 1);
  }
  if (digits < least) return std::nullopt;
  at_ += digits;
  return static_cast<std::uint32_t>(value);
}

Node Reader::made(Kind kind, std::uint32_t start) const {
  return {.kind = kind, .span = {start, at_}, .flags = flags_};
}

Node Reader::joined(Kind kind, std::uint32_t start, std::vector<Node> children) const {
  if (children.size() == 1) return std::move(children[0]);
  Node node = made(kind, start);
  node.children = std::move(children);
  return node;
}

Node Reader::wrapped(Kind kind, Node body) {
  if (depth_ + height_of(body) >= max_nesting)
    throw LimitError("the regex has more than " + counted(max_nesting, "level") + " of nesting");
  Node node = made(kind, body.span.start);
  node.children.push_back(std::move(body));
  return node;
}

Node Reader::character(std::uint32_t start, char32_t c) const {
  if (c > CharSet::last_code_point) fail(start, "a character code past U+10FFFF");
  Node node = made(Kind::character, start);
  node.character = c;
  node.members = with_cases(CharSet::of(c), dialect_, flags_);
  return node;
}

Node Reader::anchor(std::uint32_t start, Anchor which) {
  Node node = made(Kind::anchor, start);
  node.anchor = which;
  if (which >= Anchor::last_break && which <= Anchor::line_end)
    node.members = line_breaks(dialect_, flags_);
  if (which >= Anchor::boundary && which <= Anchor::word_end)
    node.members = boundary_word(dialect_, flags_);
  count_ranges(node.members);
  return node;
}

Node Reader::special(std::uint32_t start, Special which, std::string name) const {
  Node node = made(Kind::special, start);
  node.special = which;
  node.name = std::move(name);
  return node;
}

Node Reader::named_class(std::uint32_t start, CharSet members, bool negated, std::string plural) {
  count_ranges(members);
  Node node = made(Kind::named_class, start);
  node.members = negated ? ~members : std::move(members);
  node.negated = negated;
  node.name = std::move(plural);
  return node;
}

Node Reader::named_class(std::uint32_t start, Named named, bool negated) {
  constexpr const char* plurals[] = {"characters", "digits", "word characters",
                                     "whitespace characters"};
  Node node = named_class(start, shorthand(named, dialect_, flags_), negated,
                          plurals[static_cast<std::size_t>(named)]);
  node.named = named;
  return node;
}

std::string Reader::typed_since(std::uint32_t start) const {
  constexpr std::uint32_t max_shown = 40;
  std::string typed;
  for (const char32_t c : text_.substr(start, std::min(at_ - start, max_shown)))
    append_utf8(typed, c < ' ' ? U' ' : c);
  return at_ - start > max_shown ? typed + "…" : typed;
}

void Reader::note(std::uint32_t start, const std::string& what, bool refused) {
  source_.foreign.push_back({{start, at_}, std::string(title_of(dialect_)) + " " + what, refused});
}

void Reader::need(const Feature& feature, std::uint32_t start) {
  if (!in(feature.dialects)) note(start, "has no " + std::string(feature.name));
}

void Reader::fail(std::uint32_t start, std::string what) const {
  const auto size = static_cast<std::uint32_t>(text_.size());
  throw SyntaxError(std::move(what), {start, std::min(std::max(at_, start + 1), size)});
}

void Reader::descend() {
  if (++depth_ > max_nesting)
    throw LimitError("the regex has more than " + counted(max_nesting, "level") + " of nesting");
}

void Reader::count_ranges(const CharSet& members) {
  ranges_ += members.ranges().size();
  if (ranges_ > max_ranges) throw LimitError("the regex has too many Unicode classes");
}

}  // namespace inferex::source
