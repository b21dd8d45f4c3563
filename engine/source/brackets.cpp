// All between `[` and `]`.
#include <utility>

#include "engine/source/classes.h"
#include "engine/source/reader.h"
#include "engine/text/utf8.h"

namespace inferex::source {

using enum Dialect;

Node Reader::bracket() {
  const std::uint32_t start = at_++;
  descend();
  Node node = made(Kind::bracket, start);
  node.negated = take("^");
  const std::uint32_t first = at_;
  // The items since the last operator, and what stands before it.
  std::vector<CharSet::Range> ranges;
  CharSet left;
  char32_t operation = 0;
  const auto so_far = [&] {
    CharSet right = CharSet::of_ranges(std::exchange(ranges, {}));
    if (operation == '~') return (left | right) - (left & right);
    return operation == '&' ? left & right : operation == '-' ? left - right : right;
  };
  while (quoting_ || (at_ == first && !in({javascript})) || !take("]")) {
    if (at_end()) throw SyntaxError("a [ that is never closed", {start, start + 1});
    const char32_t c = peek();
    if (!quoting_ && flags_.verbose && in({java, rust, icu}) && chars::space().contains(c)) {
      ++at_;
      continue;
    }
    const bool subtracts = dialect_ == dotnet && at_ > first && sees("-[");
    if (subtracts ||
        (!quoting_ && at_ > first &&
         (((in(features::nests_brackets) || flags_.sets) && sees("&&")) ||
          ((in({rust, icu}) || flags_.sets) && sees("--")) || (in({rust}) && sees("~~"))))) {
      at_ += subtracts ? 1 : 2;
      left = so_far();
      operation = c;
      node.has_operators = true;
      // .NET negates before it subtracts.
      if (subtracts && node.negated)
        operation = 0, ranges.assign(left.ranges().begin(), left.ranges().end());
      if (!subtracts) continue;
    }
    Node item = subtracts ? bracket() : bracket_item();
    if (item.kind == Kind::mode) continue;
    ranges.insert(ranges.end(), item.members.ranges().begin(), item.members.ranges().end());
    node.children.push_back(std::move(item));
  }
  --depth_;
  node.members = node.negated ? ~so_far() : so_far();
  count_ranges(node.members);
  node.span.end = at_;
  const std::u32string_view inside = text_.substr(start + 1, at_ - start - 2);
  if (inside.size() > 2 && inside.front() == ':' && inside.back() == ':' &&
      posix_class(encode_utf8(inside.substr(1, inside.size() - 2)), re2, {})) {
    if (dialect_ == icu) {
      node.members = posix_class(encode_utf8(inside.substr(1, inside.size() - 2)), icu, flags_)
                         .value_or(NamedSet{})
                         .members;
      node.has_operators = true;
    } else if (depth_ == 0 || text_[start - 1] != '[') {
      note(start,
           "reads " + typed_since(start) + " as a list of letters, not as a class with a name",
           in({pcre}));
    }
  }
  return node;
}

Node Reader::bracket_item() {
  Node low = bracket_member();
  const bool has_operator =
      (dialect_ == dotnet && sees("-[")) || ((in({rust, icu}) || flags_.sets) && sees("--"));
  if (quoting_ || peek() != '-' || peek(1) == ']' || at_ + 1 >= text_.size() || has_operator ||
      low.kind == Kind::mode)
    return low;
  const std::uint32_t start = low.span.start;
  const std::uint32_t dash = at_;
  const auto refuse_dash = [&] {
    source_.foreign.push_back({{dash, dash + 1},
                               std::string(title_of(dialect_)) +
                                   " needs a backslash before a - that stands next to a class"});
  };
  const bool is_lax = (dialect_ == javascript && !is_strict()) || dialect_ == vim;
  if (low.kind != Kind::character) {
    if (!is_lax && !in({java, dotnet, re2, icu})) refuse_dash();
    return low;
  }
  ++at_;
  const std::size_t notes = source_.foreign.size();
  // A nested bracket is not read here, or each level would be read twice.
  const bool opens = peek() == '[' && (in({java, ruby, icu}) || flags_.sets);
  // Rust ends a range with it.
  Node high = opens                           ? Node{}
              : dialect_ == rust && take("[") ? character(dash + 1, '[')
                                              : bracket_member();
  if (high.kind != Kind::character) {
    at_ = dash;
    quoting_ = false;
    source_.foreign.resize(notes);
    if (!is_lax && !opens) refuse_dash();
    return low;
  }
  if (low.character > high.character) fail(start, "a range out of order, " + typed_since(start));
  if (in(features::takes_longest) && peek() == '-' && peek(1) != ']')
    note(start, "takes no - right after a range");
  Node range = made(Kind::range, start);
  range.members = with_cases(CharSet::range(low.character, high.character), dialect_, flags_);
  range.children.push_back(std::move(low));
  range.children.push_back(std::move(high));
  return range;
}

Node Reader::bracket_member() {
  const std::uint32_t start = at_;
  if (quoting_) {
    quoting_ = !take("\\E");
    return quoting_ ? character(start, text_[at_++]) : made(Kind::mode, start);
  }
  if (auto item = posix_item()) return std::move(*item);
  if (peek() == '[' && (in(features::nests_brackets) || flags_.sets)) return bracket();
  const char32_t c = text_[at_++];
  if (c == '\\' && dialect_ == vim) return vim_bracket_escape(start);
  if (c == '\\' && dialect_ != ere) return escape(true);
  check_bracket_literal(start, c);
  return character(start, c);
}

void Reader::check_bracket_literal(std::uint32_t start, char32_t c) {
  if (c == '\\' && among(peek(), "dDwWsS") && text_[start - 1] != '\\') {
    source_.foreign.push_back({{start, at_ + 1},
                               "In POSIX ERE brackets, \\" + encode_utf8(text_.substr(at_, 1)) +
                                   " is a backslash and a letter",
                               false});
  }
  if (flags_.sets && (among(c, "(){}/-|") || (peek() == c && among(c, "&!#$%*+,.:;<=>?@^`~"))))
    note(start, "needs a backslash before this " + typed_since(start) +
                    (dialect_ == html ? "" : " under the v flag"));
}

std::optional<Node> Reader::posix_item() {
  const std::uint32_t start = at_;
  // An equivalence class or a collating element of one character.
  if (in(features::takes_longest) && peek() == '[' && among(peek(1), ".=") && peek(3) == peek(1) &&
      peek(4) == ']') {
    at_ += 5;
    return character(start, text_[start + 2]);
  }
  if (!take("[:")) return std::nullopt;
  const bool negated = take("^");
  std::string name;
  while (chars::lower().contains(peek())) append_utf8(name, text_[at_++]);
  const bool is_closed = take(":]");
  auto set = is_closed ? posix_class(name, dialect_, flags_) : std::nullopt;
  if (!set && is_closed && in({pcre, re2, ere, postgresql}))
    fail(start, "an unknown class, " + typed_since(start));
  if (set && in(features::posix_class.dialects)) {
    if (name == "upper" || name == "lower")
      set->members = with_cases(std::move(set->members), dialect_, flags_);
    return named_class(start, std::move(set->members), negated, std::move(set->plural));
  }
  if (set)
    note(start, "has no " + typed_since(start) + ", and reads it as a list of letters", false);
  at_ = start;
  return std::nullopt;
}

}  // namespace inferex::source
