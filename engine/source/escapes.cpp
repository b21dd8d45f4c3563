// All that starts with a backslash, outside Vim.
#include <utility>

#include "engine/source/classes.h"
#include "engine/source/reader.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::source {

using enum Dialect;
using features::all_but;

Node Reader::escape(bool in_bracket) {
  const std::uint32_t start = at_ - 1;
  if (at_end()) fail(start, "a backslash with nothing after it");
  if (chars::digit().contains(peek())) return digit_escape(start, in_bracket);
  const char32_t c = text_[at_++];
  const std::size_t notes = source_.foreign.size();
  if (auto node = class_escape(start, c)) return std::move(*node);
  if (!in_bracket) {
    if (auto node = place_escape(start, c)) return std::move(*node);
    if (auto node = pointer_escape(start, c)) return std::move(*node);
  }
  if (among(c, "QE") && knows_escape(features::quoting.dialects, start)) {
    quoting_ = c == 'Q';
    return made(Kind::mode, start);
  }
  if (source_.foreign.size() == notes) {
    if (const auto code = code_escape(start, c, in_bracket)) return character(start, *code);
  }
  if (source_.foreign.size() > notes) return character(start, c);
  const bool is_refused =
      is_strict() ? !among(c, "^$\\.*+?()[]{}|/") &&
                        !(in_bracket && among(c, flags_.sets ? "&-!#%,:;<=>@`~" : "-"))
                  : (chars::letter().contains(c) && !in(features::ignores_unknown_escapes)) ||
                        (c == '_' && dialect_ == dotnet) || (c > 0x7F && in({re2, rust}));
  if (is_refused)
    note(start, "has no escape " + typed_since(start) + (is_strict() ? " under the u flag" : ""));
  return character(start, c);
}

bool Reader::knows_escape(Dialects dialects, std::uint32_t start) {
  if (in(dialects)) return true;
  const bool refused = is_strict() || !in(features::ignores_unknown_escapes);
  const std::string typed = typed_since(start);
  note(start,
       refused ? "has no " + typed
               : "has no " + typed + ", and reads it as a plain " + typed.substr(1),
       refused);
  return refused;
}

std::optional<Node> Reader::class_escape(std::uint32_t start, char32_t letter) {
  const bool negated = chars::upper().contains(letter);
  switch (negated ? letter | 0x20 : letter) {
    case 'd':
      if (!knows_escape(all_but({ere}), start)) break;
      return named_class(start, Named::digit, negated);
    case 'w':
      return named_class(start, Named::word, negated);
    case 's':
      return named_class(start, Named::space, negated);
    case 'h':
      if (dialect_ == ruby)
        return named_class(start, CharSet::of(U"0123456789abcdefABCDEF"), negated, "hex digits");
      if (!knows_escape({pcre, java, icu}, start)) break;
      return named_class(start, horizontal_space(), negated, "spaces or tabs");
    case 'v':
      if (!in({pcre, java, icu})) break;
      return named_class(start, vertical_space(), negated, "line breaks");
    case 'p':
      if (dialect_ == javascript && !is_strict()) {
        if (peek() == '{')
          note(start, "reads " + typed_since(start) + "{…} as plain text without the u flag",
               false);
        break;
      }
      if (dialect_ == ere && !knows_escape({}, start)) break;
      if (dialect_ == ruby && peek() != '{') break;
      return property_escape(start, negated);
    case 'n':
      if (!negated) break;
      if (in({python, java, icu, pcre}) && peek() == '{' && chars::letter().contains(peek(1))) {
        ++at_;
        const std::string name = text_until('}', start);
        source_.unknown.push_back({start, at_});
        return named_class(start, ~CharSet(), false, "characters named " + name);
      }
      if (!knows_escape({pcre}, start)) break;
      return named_class(start, CharSet::of('\n'), true, "line feeds");
    default:
      break;
  }
  return std::nullopt;
}

Node Reader::property_escape(std::uint32_t start, bool negated) {
  const bool braced = take("{");
  if (!braced && !chars::letter().contains(peek())) fail(start, "a \\p with no name after it");
  std::string name = braced ? text_until('}', start) : encode_utf8(text_.substr(at_++, 1));
  need(braced || !in(features::property.dialects) ? features::property : features::short_property,
       start);
  if (name.starts_with('^')) {
    negated = !negated;
    name.erase(0, 1);
  }
  auto set = property(name, dialect_, flags_);
  if (!set) {
    const bool may_be_block =
        (in({java, dotnet, ruby, icu, pcre, rust}) && name.starts_with("I")) ||
        (in({java, icu, rust}) &&
         (name.starts_with("java") || name.find('=') != std::string::npos));
    if (!may_be_block) fail(start, "an unknown Unicode property, " + typed_since(start));
    source_.unknown.push_back({start, at_});
    return named_class(start, ~CharSet(), false,
                       (negated ? "characters outside " : "characters of ") + name);
  }
  if (set->script == name && in({javascript, java}))
    note(start, "names a script as \\p{Script=" + name + "}");
  if (!set->script.empty() && set->script != name && in({re2, ruby}))
    note(start, "names a script as \\p{" + set->script + "}");
  // Where case is ignored, most engines let \p{Lu} take lowercase letters too.
  if (!in({pcre}) && !set->members.includes(chars::letter()))
    set->members = with_cases(std::move(set->members), dialect_, flags_);
  return named_class(start, std::move(set->members), negated, std::move(set->plural));
}

std::optional<Node> Reader::place_escape(std::uint32_t start, char32_t letter) {
  struct Row {
    char letter;
    Anchor anchor;
    Dialects dialects;
    /// Whether it is so well known that other dialects are told that they lack it.
    bool famous = true;
  };
  static constexpr Row rows[] = {
      {'b', Anchor::boundary, all_but({postgresql})},
      {'B', Anchor::not_boundary, all_but({postgresql})},
      {'A', Anchor::start, all_but({javascript, ere})},
      {'z', Anchor::end, all_but({javascript, ere, python, postgresql})},
      {'Z', Anchor::end, {python, postgresql}, false},
      {'Z', Anchor::last_break, {pcre, java, dotnet, ruby, icu}},
      {'G', Anchor::search_start, {pcre, java, dotnet, ruby, icu}},
      {'y', Anchor::boundary, {postgresql}, false},
      {'Y', Anchor::not_boundary, {postgresql}, false},
      {'m', Anchor::word_start, {postgresql}, false},
      {'M', Anchor::word_end, {postgresql}, false},
      {'<', Anchor::word_start, {ere, rust}, false},
      {'>', Anchor::word_end, {ere, rust}, false},
      {'`', Anchor::start, {ere}, false},
      {'\'', Anchor::end, {ere}, false},
  };
  if (dialect_ == postgresql && among(letter, "bB")) {
    if (letter == 'b') note(start, "reads \\b as a backspace; its word boundary is \\y", false);
    return character(start, letter == 'b' ? '\b' : '\\');
  }
  for (const Row& row : rows) {
    if (letter != static_cast<char32_t>(row.letter) || !(row.famous || in(row.dialects))) continue;
    if (knows_escape(row.dialects, start)) return anchor(start, row.anchor);
  }
  if (letter == 'R' && knows_escape({pcre, java, ruby, icu}, start))
    return special(start, Special::line_break);
  if (letter == 'X' && knows_escape({pcre, java, ruby, icu}, start))
    return special(start, Special::grapheme);
  if (letter == 'K' && knows_escape({pcre, ruby}, start))
    return special(start, Special::match_start);
  return std::nullopt;
}

std::optional<Node> Reader::pointer_escape(std::uint32_t start, char32_t letter) {
  if (!among(letter, "kg")) return std::nullopt;
  const char32_t opening = peek();
  if (letter == 'g' && in({pcre}) && (opening == '-' || chars::digit().contains(opening))) {
    take("-");
    number(10);
    return pointer(Kind::reference, start, typed_since(start + 2));
  }
  if (!among(opening, in({pcre}) ? "<'{" : "<'") || dialect_ == ere) return std::nullopt;
  if (in({javascript}) && !is_strict()) {
    // Without the flag, `\k` is a reference only if some group has a name.
    guessed_ = true;
    if (letter == 'g' || hindsight_ == nullptr ||
        std::ranges::all_of(hindsight_->group_names, &std::string::empty))
      return std::nullopt;
  }
  ++at_;
  const std::string target = text_until(opening == '<' ? '>' : opening == '{' ? '}' : '\'', start);
  const bool calls = letter == 'g' && opening != '{';
  need(calls           ? features::g_call
       : letter == 'g' ? features::g_reference
                       : features::k_reference,
       start);
  return pointer(calls ? Kind::call : Kind::reference, start, target);
}

Node Reader::digit_escape(std::uint32_t start, bool in_bracket) {
  const std::uint32_t first = at_;
  const auto octal = [&](std::uint32_t most) -> Node {
    at_ = first;
    // Three digits must make a byte, in JavaScript.
    const auto code = number(8, 1, in({javascript}) && peek() > '3' ? 2 : most);
    if (!code) ++at_;
    const bool is_nul = code == 0U && at_ == first + 1 && !chars::digit().contains(peek());
    if (is_strict() ? !is_nul
                    : in({rust}) || (in({icu}) && is_nul) ||
                          (in({java}) && (is_nul || text_[first] != '0')) ||
                          (in({re2}) && at_ == first + 1 && !is_nul && code != 0U) ||
                          (!code && in({python, dotnet})) || (in({python}) && code > 0xFFU))
      note(start, "has no escape " + typed_since(start));
    return character(start, code.value_or(text_[first]));
  };
  if (dialect_ == ere && take("0")) return character(start, '0');
  if (peek() == '0') return octal(in({java, icu}) ? 4 : 3);
  if (in_bracket || (in({python}) && number(8, 3, 3)) || (in({re2}) && number(8, 2, 3)))
    return octal(3);
  guessed_ = true;
  const std::size_t groups = hindsight_ != nullptr ? hindsight_->group_names.size() : max_length;
  std::uint32_t group = number(10, 1, in({ere}) ? 1 : in({python}) ? 2 : max_length).value_or(0);
  // Java takes as many digits as make the number of a group.
  for (; in({java, icu}) && group > 9 && group > groups; --at_) group /= 10;
  const bool is_code =
      in({javascript}) ? !is_strict() : group > 9 && in({pcre, ruby, dotnet, postgresql});
  if (group > groups && is_code) return octal(3);
  need(features::reference, start);
  return pointer(Kind::reference, start, std::to_string(group));
}

std::optional<char32_t> Reader::code_escape(std::uint32_t start, char32_t letter, bool in_bracket) {
  const auto braced = [&](std::uint32_t base, Dialects dialects) -> char32_t {
    const auto code = number(base);
    if (!code || !take("}")) fail(start, "a bad character code, " + typed_since(start));
    if (!in(dialects)) note(start, "has no " + typed_since(start).substr(0, 2) + "{…}");
    return *code;
  };
  const auto sized = [&](std::uint32_t least, std::uint32_t most) -> std::optional<char32_t> {
    if (const auto code = number(16, least, most)) return *code;
    if (dialect_ == javascript && !is_strict()) return std::nullopt;
    fail(start, "too few hex digits after " + typed_since(start));
  };
  const auto known = [&](Dialects dialects, char32_t code) {
    return knows_escape(dialects, start) ? std::optional(code) : std::nullopt;
  };
  const bool is_lax_script = dialect_ == javascript && !is_strict();
  if (is_lax_script && among(letter, "xu") && peek() == '{') {
    note(start,
         letter == 'x' ? "has no \\x{…}, and reads it as plain text"
                       : "reads \\u{…} as plain text without the u flag",
         false);
    return std::nullopt;
  }
  switch (letter) {
    case 't':
    case 'n':
    case 'v':
    case 'f':
    case 'r':
      return known(all_but({ere}), '\t' + std::u32string_view(U"tnvfr").find(letter));
    case 'a':
      return known(all_but({javascript, ere}), '\a');
    case 'e':
      return known({pcre, java, dotnet, ruby, icu, postgresql}, '\x1B');
    case 'b':
      return in_bracket ? known(all_but({re2, rust, java, icu}), '\b') : std::nullopt;
    case 'c':
      if (!chars::letter().contains(peek()) && (in({javascript}) || !among(peek(), "@[\\]^_?")))
        return std::nullopt;
      if (!knows_escape(all_but({python, re2, rust, ere}), start)) return std::nullopt;
      return text_[at_++] == '?' ? 0x7F : text_[at_ - 1] & 0x1F;
    case 'o':
      if (!in({pcre}) || !take("{")) return std::nullopt;
      return braced(8, {pcre});
    case 'x':
      if (!knows_escape(all_but({ere}), start)) return std::nullopt;
      if (take("{")) return braced(16, {pcre, re2, rust, java, icu});
      if (in({pcre})) return number(16, 0, 2);
      return sized(in({ruby, postgresql, icu}) ? 1 : 2, in({postgresql}) ? max_length : 2);
    case 'U':
      if (dialect_ == rust && take("{")) return braced(16, {rust});
      if (!in({python, rust, icu, postgresql})) return std::nullopt;
      return sized(8, 8);
    case 'u':
      break;
    default:
      return std::nullopt;
  }
  if (dialect_ == ere) return known({}, 0);
  if (take("{")) return braced(16, {javascript, ruby, rust});
  const auto code = sized(4, 4);
  if (in({pcre, re2})) note(start, "has no \\u; it writes \\x{…}");
  if (!code || !is_surrogate(*code) || !(is_strict() || in({java, icu}))) return code;
  const std::uint32_t before = at_;
  constexpr char32_t first_low = 0xDC00;
  const auto low = take("\\u") ? number(16, 4, 4) : std::nullopt;
  if (*code < first_low && low && *low >= first_low && is_surrogate(*low))
    return of_surrogates(*code, *low);
  at_ = before;
  return code;
}

}  // namespace inferex::source
