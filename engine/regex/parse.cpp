// The notation of the catalogue and the English lexicon. What people type is read in engine/source.
#include "engine/regex/parse.h"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/regex/properties.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

int hex_value(char32_t c) {
  if (c >= '0' && c <= '9') return static_cast<int>(c - '0');
  const char32_t lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? static_cast<int>(lower - 'a' + 10) : -1;
}

/// Whether it is itself in every dialect.
bool is_plain(char32_t c) { return c == ' ' || c > '~' || chars::word().contains(c); }

class Parser {
 public:
  /// The pattern must outlive the parser.
  Parser(std::u32string_view pattern, Notation notation)
      : rest_(pattern), size_(pattern.size()), boolean_(notation == Notation::boolean) {}

  /// Throws InputError.
  [[nodiscard]] Regex whole();

 private:
  /// What a count may follow.
  Regex atom();
  /// A class with a name, such as `\d`, if one comes next.
  std::optional<CharSet> named_class(bool in_bracket);
  char32_t character();

  /// Reads up to the `)` of a group that is open.
  Regex group_body();
  /// Reads that many hex digits, or any number of them in braces.
  char32_t code_point(int digits);
  /// The token is ASCII.
  [[nodiscard]] bool sees(std::string_view token) const {
    return rest_.size() >= token.size() && std::equal(token.begin(), token.end(), rest_.begin());
  }
  bool take(std::string_view token) {
    if (!sees(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  char32_t next();
  [[noreturn]] void fail(const std::string& what) const;

  Regex alternation();
  Regex conjunction();
  Regex sequence();
  Regex repeated();
  Regex group();
  Regex nested(Regex (Parser::*read)());
  CharSet bracket();
  std::optional<Bounds> quantifier();
  std::optional<std::uint32_t> count();
  [[nodiscard]] bool ends_sequence() const;
  void check_nesting(std::size_t levels) const;

  std::u32string_view rest_;
  std::size_t size_;
  bool boolean_;
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;
  bool at_start_ = true;
};

Regex Parser::whole() {
  Regex regex = alternation();
  if (!rest_.empty()) fail("a ) that closes no group");
  return regex;
}

void Parser::fail(const std::string& what) const {
  throw InputError("the regex has " + what + ", near character " +
                   std::to_string(std::max<std::size_t>(size_ - rest_.size(), 1)));
}

char32_t Parser::next() {
  if (rest_.empty()) fail("an unfinished class, group or escape");
  return std::exchange(rest_, rest_.substr(1)).front();
}

void Parser::check_nesting(std::size_t levels) const {
  if (levels > max_pattern_nesting) {
    fail("more than " + std::to_string(max_pattern_nesting) + " levels of nesting");
  }
}

Regex Parser::alternation() {
  std::vector<Regex> alternatives{conjunction()};
  while (take("|")) alternatives.push_back(conjunction());
  return Regex::either(std::move(alternatives));
}

Regex Parser::conjunction() {
  std::vector<Regex> conditions{sequence()};
  while (boolean_ && take("&")) conditions.push_back(sequence());
  return Regex::both(std::move(conditions));
}

bool Parser::ends_sequence() const {
  return rest_.empty() || sees("|") || sees(")") || (boolean_ && sees("&"));
}

Regex Parser::sequence() {
  std::vector<Regex> parts;
  for (at_start_ = true; !ends_sequence(); at_start_ = false) {
    // Text is taken a run at a time, but for the last character, which a count may follow.
    const std::size_t run = std::ranges::find_if_not(rest_, is_plain) - rest_.begin();
    parts.push_back(run > 1 ? Regex::literal(rest_.substr(0, run - 1)) : repeated());
    if (run > 1) rest_.remove_prefix(run - 1);
  }
  return Regex::concat(std::move(parts));
}

Regex Parser::repeated() {
  if (quantifier()) fail("a repeat of nothing");
  // Stacked repeats deepen all that is under them, so they count from its deepest level.
  const std::size_t deepest_before = std::exchange(deepest_, depth_);
  Regex regex = atom();
  for (bool stacked = false; const auto counts = quantifier(); stacked = true) {
    if (stacked && !boolean_) fail("a repeat of a repeat");
    if (stacked) check_nesting(++deepest_);
    if (!boolean_) take("?");  // Laziness does not change which whole lines match.
    regex = Regex::repeat(std::move(regex), counts->min, counts->max);
  }
  deepest_ = std::max(deepest_, deepest_before);
  return regex;
}

std::optional<Bounds> Parser::quantifier() {
  if (take("*")) return Bounds{0, Regex::unbounded};
  if (take("+")) return Bounds{1, Regex::unbounded};
  if (take("?")) return Bounds{0, 1};
  const auto start = rest_;
  if (const auto min = take("{") ? count() : std::nullopt) {
    const std::uint32_t max = take(",") ? count().value_or(Regex::unbounded) : *min;
    if (take("}")) {
      if (*min > max) fail("counts out of order");
      return Bounds{*min, max};
    }
  }
  rest_ = start;
  return std::nullopt;
}

std::optional<std::uint32_t> Parser::count() {
  std::optional<std::uint32_t> value;
  while (!rest_.empty() && chars::digit().contains(rest_[0])) {
    value = value.value_or(0) * 10 + (next() - '0');
    if (*value > max_pattern_count) fail("a count above " + std::to_string(max_pattern_count));
  }
  return value;
}

Regex Parser::atom() {
  if (ends_sequence() || quantifier()) fail("a ~ before nothing");
  if (take("(")) return group();
  if (boolean_ && take("~")) return Regex::negation(nested(&Parser::atom));
  if (take("[")) return Regex::set(bracket());
  if (take("\\b")) return Regex::boundary();
  if (auto members = named_class(false)) return Regex::set(std::move(*members));
  const bool starts = !boolean_ && (take("^") || take("\\A"));
  if (starts || (!boolean_ && (take("$") || take("\\z") || take("\\Z")))) {
    if (depth_ > 0 || !(starts ? at_start_ : ends_sequence()))
      fail("an anchor that is not at either end");
    return {};
  }
  const char32_t c = character();
  return Regex::literal({&c, 1});
}

Regex Parser::nested(Regex (Parser::*read)()) {
  check_nesting(++depth_);
  deepest_ = std::max(deepest_, depth_);
  Regex regex = (this->*read)();
  --depth_;
  return regex;
}

Regex Parser::group() {
  std::string name;
  if (take("?<") || take("?P<")) {
    while (!rest_.empty() && chars::word().contains(rest_[0])) append_utf8(name, next());
    if (name.empty() || !take(">")) fail("a lookbehind or a bad group name");
  } else if (take("?") && !take(":") && !take("a:") && !take("-u:")) {
    fail("an unsupported kind of group");
  }
  return name.empty() ? group_body() : Regex::capture(std::move(name), group_body());
}

Regex Parser::group_body() {
  Regex body = nested(&Parser::alternation);
  if (!take(")")) fail("a ( that is never closed");
  return body;
}

CharSet Parser::bracket() {
  const bool inverted = take("^");
  std::vector<CharSet::Range> ranges;
  do {
    if (const auto members = named_class(true)) {
      ranges.insert(ranges.end(), members->ranges().begin(), members->ranges().end());
      continue;
    }
    const char32_t first = character();
    const char32_t last = !sees("-]") && take("-") ? character() : first;
    if (first > last) fail("a range out of order");
    ranges.push_back({first, last});
  } while (!take("]"));
  const CharSet members = CharSet::of_ranges(std::move(ranges));
  return inverted ? ~members : members;
}

std::optional<CharSet> Parser::named_class(bool in_bracket) {
  if (!in_bracket && take(".")) return chars::dot();
  if (!sees("\\")) return std::nullopt;
  for (const auto& [name, others, members] : {std::tuple{"\\d", "\\D", &chars::digit},
                                              {"\\w", "\\W", &chars::word},
                                              {"\\s", "\\S", &chars::space},
                                              {"\\p{L}", "\\P{L}", &chars::unicode_letter},
                                              {"\\p{M}", "\\P{M}", &chars::unicode_mark}}) {
    if (take(name)) return members();
    if (take(others)) return ~members();
  }
  return std::nullopt;
}

char32_t Parser::character() {
  if (!take("\\")) return next();
  const char32_t c = next();
  if (const auto at = std::u32string_view(U"tnvfr").find(c); at != rest_.npos) return '\t' + at;
  if (const auto at = std::u32string_view(U"xuU").find(c); at != rest_.npos)
    return code_point(2 << at);
  if (c != '_' && chars::word().contains(c)) fail("an unsupported escape");
  return c;
}

char32_t Parser::code_point(int digits) {
  const bool braced = take("{");
  char32_t value = 0;
  do {
    const int digit = hex_value(next());
    value = value * 16 + digit;
    if (digit < 0 || value > CharSet::last_code_point) fail("a bad character code");
  } while (braced ? !take("}") : --digits > 0);
  return value;
}

}  // namespace

Regex parse_regex(std::string_view pattern, Notation notation) {
  if (!is_valid_utf8(pattern)) throw InputError("the regex is not valid UTF-8");
  return Parser(decode_utf8(pattern), notation).whole();
}

}  // namespace inferex
