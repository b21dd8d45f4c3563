// Anchors and lookaround are no nodes of the tree. They are parsed as captures with their symbol
// for a name, and then turned into `\b`, `&` and `~`.
#include "engine/dialects/read.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/dialects/syntax.h"
#include "engine/regex/parser.h"
#include "engine/text/errors.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;
using Parts = std::vector<Regex>;

CharSet high_units() { return CharSet::range(0xD800, 0xDBFF); }
CharSet low_units() { return CharSet::range(0xDC00, 0xDFFF); }

Regex word_look(const char* symbol) { return Regex::capture(symbol, Regex::set(chars::word())); }

/// Some groups of lookaround spell a `\b`, or one class without another.
Regex plain_if_known(const Regex& group) {
  if (!group.holds(Kind::capture) || group.children().size() != 2) return group;
  if (group == Regex::either({Regex::concat({word_look("<="), word_look("!")}),
                              Regex::concat({word_look("<!"), word_look("=")})})) {
    return Regex::boundary();
  }
  const Regex& look = group.children()[0];
  const auto members = as_class(group.children()[1]);
  const auto refused = look.name() == "!" ? as_class(look.body()) : std::nullopt;
  return group.kind() == Kind::concat && members && refused ? Regex::set(*members - *refused)
                                                            : group;
}

class Reader : public Parser {
 public:
  Reader(std::u32string_view text, Dialect dialect, const Syntax& syntax, const Hazards& hazards)
      : Parser(text, Notation::standard, syntax.max_count),
        dialect_(dialect),
        syntax_(syntax),
        hazards_(hazards) {
    if (dialect == Dialect::vim) take("\\%#=2");
    if (!take(syntax.prefix)) fail("no " + std::string(syntax.prefix) + " at its start");
  }

 private:
  Regex atom() override {
    if (rest_.empty() || !is_one_of(rest_[0], "\\$(%")) return Parser::atom();
    if (take(syntax_.end)) return Regex::capture("$", {});
    if (take("$") || take(syntax_.line_end)) {
      const Regex last_break = Regex::set(CharSet::of(syntax_.dot_refuses));
      return Regex::capture("$", hazards_.line_breaks ? Regex::optional(last_break) : Regex());
    }
    if (!syntax_.boundary.empty() && take(syntax_.boundary)) return Regex::boundary();
    const bool vim = dialect_ == Dialect::vim;
    if (syntax_.lookahead && !vim) {
      if (const auto symbol = take_look("(?")) return Regex::capture(*symbol, group_body());
    }
    const bool is_group = take(syntax_.group);
    const bool is_named = !syntax_.named_group.empty() && sees(syntax_.named_group);
    if (!is_group && !is_named && sees("(?")) fail("a kind of group that the dialect lacks");
    if (!is_group && !sees(syntax_.start) &&
        std::ranges::any_of(assertions, [this](auto escape) { return sees(escape); }))
      fail("an assertion that the dialect lacks, or reads otherwise");
    const Regex body = is_group ? plain_if_known(group_body()) : Parser::atom();
    const auto symbol = vim ? take_look("@") : std::nullopt;
    if (symbol) return Regex::capture(*symbol, body);
    return body.kind() == Kind::capture && is_named ? body.body() : body;
  }

  std::optional<std::string> take_look(const std::string& opening) {
    if (!sees(opening)) return std::nullopt;
    for (const char* symbol : {"=", "!", "<=", "<!"}) {
      if (take(opening + symbol)) return symbol;
    }
    return std::nullopt;
  }

  std::optional<CharSet> named_class(bool in_bracket) override {
    if (!in_bracket && take("."))
      return hazards_.line_breaks ? ~CharSet::of(syntax_.dot_refuses) : chars::dot();
    if (in_bracket && syntax_.space != "\\s") {
      if (take("[:space:]")) return spaces();
      if (take("[:cntrl:]")) return controls();
      if (take("[:alpha:]"))
        return chars::unicode_letter() | (chars::unicode_digit() - chars::digit());
    }
    if (!sees("\\") || dialect_ == Dialect::ere || (in_bracket && dialect_ == Dialect::vim))
      return std::nullopt;
    if (take("\\p{Cs}")) return high_units() | low_units();
    if (take("\\P{Cs}")) return ~(high_units() | low_units());
    if (syntax_.space == "\\s" && take("\\s")) return spaces();
    if (syntax_.space == "\\s" && take("\\S")) return ~spaces();
    if (!syntax_.ascii_shorthands) {
      if (take("\\d")) return syntax_.ascii_digits ? chars::digit() : chars::unicode_digit();
      if (take("\\D")) return ~chars::unicode_digit();
      if (dialect_ == Dialect::python && take("\\w")) return python_word();
      if (dialect_ == Dialect::python && take("\\W")) return ~python_word();
    }
    const bool is_known = sees("\\p") || sees("\\P")
                              ? syntax_.properties
                              : syntax_.ascii_shorthands && !sees("\\s") && !sees("\\S");
    return is_known ? Parser::named_class(in_bracket) : std::nullopt;
  }

  char32_t character(bool in_bracket) override {
    if (dialect_ == Dialect::ere && in_bracket) return next();
    if (dialect_ == Dialect::ere && take("\\")) {
      if (rest_.empty() || !is_one_of(rest_[0], "\\^$.|?*+()[]{}"))
        fail("an escape that ERE lacks");
      return next();
    }
    if (dialect_ == Dialect::vim && !in_bracket) {
      if (take("%x")) return code_point(2);
      if (take("%u")) return code_point(4);
      if (take("%U")) return code_point(8);
    }
    const std::string_view specials = in_bracket                 ? syntax_.class_specials.substr(1)
                                      : dialect_ == Dialect::vim ? "%&<=>@~"
                                                                 : "";
    if (!rest_.empty() && is_one_of(rest_[0], specials)) fail("a character that needs a backslash");
    return Parser::character(in_bracket);
  }

  [[nodiscard]] CharSet spaces() const { return chars::space() | odd_spaces(syntax_); }
  static CharSet python_word() {
    return chars::unicode_letter() | chars::unicode_number() | chars::word();
  }

  static constexpr std::string_view assertions[] = {"\\A", "\\z", "\\Z", "\\b"};

  Dialect dialect_;
  const Syntax& syntax_;
  const Hazards& hazards_;
};

/// Next to a word character, one lookaround is enough for a `\b`.
Regex with_boundaries(const Regex& regex) {
  if (!regex.holds(Kind::capture)) return regex;
  Regex node = map_children(regex, with_boundaries);
  if (node.kind() != Kind::concat) return node;
  Parts parts(node.children().begin(), node.children().end());
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    if (part->kind() != Kind::capture) continue;
    const bool behind = *part == word_look("<!");
    if (!behind && *part != word_look("!")) continue;
    Parts others = behind ? Parts(part + 1, parts.end()) : Parts(parts.begin(), part);
    std::erase_if(others, [](const Regex& other) { return other.kind() == Kind::capture; });
    const Regex side = Regex::concat(std::move(others));
    const CharSet nearest = behind ? first_characters(side) : last_characters(side);
    if (!may_be_empty(side) && chars::word().includes(nearest)) *part = Regex::boundary();
  }
  return Regex::concat(std::move(parts));
}

/// What `regex` and then `rest` match, where `rest` runs to the end of the line.
Regex followed_by(const Regex& regex, Regex rest) {
  if (!regex.holds(Kind::capture)) return Regex::concat({regex, std::move(rest)});
  const auto children = regex.children();
  if (regex.kind() == Kind::either || is_optional(regex)) {
    Parts ways;
    for (const Regex& child : children) ways.push_back(followed_by(child, rest));
    if (is_optional(regex)) ways.push_back(rest);
    return Regex::either(std::move(ways));
  }
  if (regex.kind() == Kind::concat) {
    // The plain parts are joined a run at a time, since one by one would take quadratic time.
    for (auto end = children.rbegin(); end != children.rend();) {
      const auto start =
          std::find_if(end, children.rend(), [](auto& part) { return part.holds(Kind::capture); });
      rest = Regex::concat({Regex::concat({start.base(), end.base()}), rest});
      if (start == children.rend()) break;
      rest = followed_by(*start, rest);
      end = start + 1;
    }
    return rest;
  }
  if (regex.name() == "$") return may_be_empty(rest) ? regex.body() : Regex::nothing();
  if (regex.name() != "=" && regex.name() != "!")
    throw InputError("the regex has a lookbehind, or a lookahead or an anchor in a repeat");
  const Regex ahead = followed_by(regex.body(), any_text());
  return Regex::both({regex.name() == "=" ? ahead : Regex::negation(ahead), std::move(rest)});
}

/// Turns a tree over UTF-16 units into one over characters.
Regex with_pairs_joined(const Regex& regex, bool in_run) {
  if (regex.kind() == Kind::set) {
    const bool takes_pairs = in_run && regex.members().includes(high_units() | low_units());
    return takes_pairs ? regex : Regex::set(regex.members() - chars::astral());
  }
  if (regex.kind() != Kind::concat && regex.kind() != Kind::literal) {
    const bool is_run = regex.max() == Regex::unbounded && regex.min() <= 1;
    return map_children(regex,
                        [is_run](const Regex& child) { return with_pairs_joined(child, is_run); });
  }
  Parts parts;
  const auto add = [&](Regex part) {
    const auto low = as_class(part);
    const auto high = parts.empty() ? std::nullopt : as_class(parts.back());
    if (!low || !high || !low_units().includes(*low) || !high_units().includes(*high))
      return parts.push_back(std::move(part));
    std::vector<CharSet::Range> pairs;
    for (const auto& [first, last] : high->ranges()) {
      for (char32_t unit = first; unit <= last; ++unit) {
        for (const auto& range : low->ranges())
          pairs.push_back({of_surrogates(unit, range.first), of_surrogates(unit, range.last)});
      }
    }
    parts.back() = Regex::set(CharSet::of_ranges(std::move(pairs)));
  };
  for (const Regex& part : factors_of(regex)) {
    for (const char32_t& unit : part.text()) add(Regex::literal({&unit, 1}));
    if (part.kind() != Kind::literal) add(with_pairs_joined(part, false));
  }
  return Regex::concat(std::move(parts));
}

}  // namespace
}  // namespace inferex::printing

namespace inferex {

Regex read_pattern(const Pattern& pattern, Dialect dialect, const Hazards& hazards) {
  using namespace printing;
  const bool is_ascii_python =
      dialect == Dialect::python && pattern.text.starts_with(ascii_python().prefix);
  Syntax syntax = is_ascii_python ? ascii_python() : syntax_of(dialect);
  const bool is_flagless = dialect == Dialect::javascript && !pattern.needs_unicode_flag;
  syntax.properties &= !is_flagless;
  const bool reads_units = hazards.astral && (is_flagless || dialect == Dialect::dotnet);
  std::u32string text;
  for (const char32_t c : decode_utf8(pattern.text)) {
    if (reads_units && is_astral(c)) text += high_surrogate(c);
    text += reads_units && is_astral(c) ? low_surrogate(c) : c;
  }
  const Regex parsed = Reader(text, dialect, syntax, hazards).whole();
  const Regex regex = followed_by(with_boundaries(parsed), {});
  return reads_units ? with_pairs_joined(regex, false) : regex;
}

}  // namespace inferex
