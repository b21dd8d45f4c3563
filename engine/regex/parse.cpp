#include "engine/regex/parse.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

struct Counts {
  std::uint32_t min;
  std::uint32_t max;
};

int hex_value(char32_t c) {
  if (c >= '0' && c <= '9') return static_cast<int>(c - '0');
  const char32_t lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? static_cast<int>(lower - 'a' + 10) : -1;
}

class Parser {
 public:
  Parser(std::u32string_view pattern, Notation notation)
      : pattern_(pattern), rest_(pattern), boolean_(notation == Notation::boolean) {}

  Regex whole() {
    Regex regex = alternation();
    if (!rest_.empty()) fail("a ) that closes no group");
    return regex;
  }

 private:
  [[noreturn]] void fail(const std::string& what) const {
    throw InputError("the regex has " + what + ", near character " +
                     std::to_string(std::max<std::size_t>(pattern_.size() - rest_.size(), 1)));
  }

  bool take(std::u32string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  char32_t next() {
    if (rest_.empty()) fail("an unfinished class, group or escape");
    const char32_t c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  void check_nesting(std::size_t levels) const {
    if (levels > max_pattern_nesting) {
      fail("more than " + std::to_string(max_pattern_nesting) + " levels of nesting");
    }
  }

  Regex alternation() {
    std::vector<Regex> alternatives{conjunction()};
    while (take(U"|")) alternatives.push_back(conjunction());
    return Regex::either(std::move(alternatives));
  }

  Regex conjunction() {
    std::vector<Regex> conditions{sequence()};
    while (boolean_ && take(U"&")) conditions.push_back(sequence());
    return Regex::both(std::move(conditions));
  }

  [[nodiscard]] bool ends_sequence() const {
    return rest_.empty() || rest_[0] == '|' || rest_[0] == ')' || (boolean_ && rest_[0] == '&');
  }

  Regex sequence() {
    const bool may_anchor = !boolean_ && depth_ == 0;
    if (may_anchor && !take(U"^")) take(U"\\A");
    std::vector<Regex> parts;
    while (!ends_sequence()) {
      if (may_anchor && (take(U"$") || take(U"\\z") || take(U"\\Z"))) {
        if (!ends_sequence()) fail("an anchor that is not at either end");
      } else {
        parts.push_back(repeated());
      }
    }
    return Regex::concat(std::move(parts));
  }

  Regex repeated() {
    // Stacked repeats deepen all that is under them, so they count from its deepest level.
    const std::size_t deepest_before = std::exchange(deepest_, depth_);
    Regex regex = atom();
    for (bool stacked = false; const auto counts = quantifier(); stacked = true) {
      if (stacked && !boolean_) fail("a repeat of a repeat");
      if (stacked) check_nesting(++deepest_);
      if (!boolean_) take(U"?");  // Laziness does not change which whole lines match.
      regex = Regex::repeat(std::move(regex), counts->min, counts->max);
    }
    deepest_ = std::max(deepest_, deepest_before);
    return regex;
  }

  std::optional<Counts> quantifier() {
    if (take(U"*")) return Counts{0, Regex::unbounded};
    if (take(U"+")) return Counts{1, Regex::unbounded};
    if (take(U"?")) return Counts{0, 1};
    const auto start = rest_;
    if (const auto min = take(U"{") ? count() : std::nullopt) {
      const std::uint32_t max = take(U",") ? count().value_or(Regex::unbounded) : *min;
      if (take(U"}")) {
        if (*min > max) fail("counts out of order");
        return Counts{*min, max};
      }
    }
    rest_ = start;
    return std::nullopt;
  }

  std::optional<std::uint32_t> count() {
    std::optional<std::uint32_t> value;
    while (!rest_.empty() && chars::digit().contains(rest_[0])) {
      value = value.value_or(0) * 10 + (next() - '0');
      if (*value > max_pattern_count) fail("a count above " + std::to_string(max_pattern_count));
    }
    return value;
  }

  Regex atom() {
    if (quantifier()) fail("a repeat of nothing");
    if (take(U"(")) return nested(&Parser::group);
    if (boolean_ && take(U"~")) return Regex::negation(nested(&Parser::negated));
    if (take(U"[")) return Regex::set(bracket());
    if (take(U".")) return Regex::set(chars::dot());
    if (take(U"\\b")) return Regex::boundary();
    if (auto members = shorthand()) return Regex::set(std::move(*members));
    if (!boolean_ && (take(U"^") || take(U"$"))) fail("an anchor that is not at either end");
    const char32_t c = character();
    return Regex::literal({&c, 1});
  }

  Regex nested(Regex (Parser::*read)()) {
    check_nesting(++depth_);
    deepest_ = std::max(deepest_, depth_);
    Regex regex = (this->*read)();
    --depth_;
    return regex;
  }

  Regex negated() {
    if (ends_sequence()) fail("a ~ before nothing");
    return atom();
  }

  Regex group() {
    std::string name;
    if (take(U"?<") || take(U"?P<")) {
      while (!rest_.empty() && chars::word().contains(rest_[0])) append_utf8(name, next());
      if (name.empty() || !take(U">")) fail("a lookbehind or a bad group name");
    } else if (take(U"?") && !take(U":") && !take(U"a:") && !take(U"-u:")) {
      fail("an unsupported kind of group");
    }
    Regex body = alternation();
    if (!take(U")")) fail("a ( that is never closed");
    return name.empty() ? body : Regex::capture(std::move(name), std::move(body));
  }

  CharSet bracket() {
    const bool inverted = take(U"^");
    std::vector<CharSet::Range> ranges;
    do {
      if (const auto members = shorthand()) {
        ranges.insert(ranges.end(), members->ranges().begin(), members->ranges().end());
        continue;
      }
      const char32_t first = character();
      const char32_t last = !rest_.starts_with(U"-]") && take(U"-") ? character() : first;
      if (first > last) fail("a range out of order");
      ranges.push_back({first, last});
    } while (!take(U"]"));
    const CharSet members = CharSet::of_ranges(std::move(ranges));
    return inverted ? ~members : members;
  }

  std::optional<CharSet> shorthand() {
    if (!rest_.starts_with(U'\\')) return std::nullopt;
    if (take(U"\\d")) return chars::digit();
    if (take(U"\\w")) return chars::word();
    if (take(U"\\s")) return chars::space();
    if (take(U"\\D")) return ~chars::digit();
    if (take(U"\\W")) return ~chars::word();
    if (take(U"\\S")) return ~chars::space();
    if (take(U"\\p{L}")) return chars::unicode_letter();
    if (take(U"\\p{M}")) return chars::unicode_mark();
    return std::nullopt;
  }

  char32_t character() {
    if (!take(U"\\")) return next();
    switch (const char32_t c = next()) {
      case 't':
        return '\t';
      case 'n':
        return '\n';
      case 'v':
        return '\v';
      case 'f':
        return '\f';
      case 'r':
        return '\r';
      case 'x':
        return code_point(2);
      case 'u':
        return code_point(4);
      case 'U':
        return code_point(8);
      default:
        if (c != '_' && chars::word().contains(c)) fail("an unsupported escape");
        return c;
    }
  }

  /// Reads that many hex digits, or any number of them in braces.
  char32_t code_point(int digits) {
    const bool braced = take(U"{");
    char32_t value = 0;
    do {
      const int digit = hex_value(next());
      value = value * 16 + digit;
      if (digit < 0 || value > CharSet::last_code_point) fail("a bad character code");
    } while (braced ? !take(U"}") : --digits > 0);
    return value;
  }

  std::u32string_view pattern_;
  std::u32string_view rest_;
  bool boolean_;
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;
};

}  // namespace

Regex parse_regex(std::string_view pattern, Notation notation) {
  if (!is_valid_utf8(pattern)) throw InputError("the regex is not valid UTF-8");
  return Parser(decode_utf8(pattern), notation).whole();
}

}  // namespace inferex
