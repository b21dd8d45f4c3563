#include "engine/extract/rule.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "engine/dialects/syntax.h"
#include "engine/dialects/writer.h"
#include "engine/extract/view.h"
#include "engine/regex/properties.h"
#include "engine/text/utf8.h"

namespace inferex::extraction {
namespace {

using Type = Piece::Kind;

bool is_among(Dialect dialect, std::initializer_list<Dialect> dialects) {
  return std::ranges::find(dialects, dialect) != dialects.end();
}

bool has_unicode_words(Dialect dialect) {
  using enum Dialect;
  return is_among(dialect, {python, rust, dotnet, icu, ruby, ere, postgresql});
}

void replace_all(std::string& text, std::string_view old, std::string_view replacement) {
  for (auto at = text.find(old); at != std::string::npos;
       at = text.find(old, at + replacement.size()))
    text.replace(at, old.size(), replacement);
}

/// Every group of ERE captures, so one that only repeats a field is written out.
Regex without_counted_groups(const Regex& regex) {
  const bool is_counted_group =
      regex.kind() == Regex::Kind::repeat && regex.min() == regex.max() && !as_class(regex.body());
  if (!is_counted_group) return map_children(regex, without_counted_groups);
  return Regex::concat(std::vector(regex.min(), without_counted_groups(regex.body())));
}

std::size_t count_ere_groups(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    count += text[at] == '(' ? 1 : 0;
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '[') {
      // A `]` that comes first is a member, and a named class has brackets of its own.
      at += text[at + 1] == '^' ? 2 : 1;
      for (bool first = true; first || text[at] != ']'; ++at, first = false) {
        if (text.substr(at).starts_with("[:")) at = text.find(":]", at) + 1;
      }
    }
  }
  return count;
}

/// A negated class at the end of a value would take the line break that a line was read with.
Regex without_line_breaks(const Regex& regex, const CharSet& breaks) {
  if (regex.kind() != Regex::Kind::set)
    return map_children(regex,
                        [&](const Regex& child) { return without_line_breaks(child, breaks); });
  return Regex::set(regex.members() - breaks);
}

/// No byte past ASCII, and no control from the line feed up. Eight at a time, for long documents.
bool is_plain_ascii(std::string_view line) {
  constexpr std::uint64_t each = 0x0101'0101'0101'0101;
  std::uint64_t unusual = 0;
  const auto note = [&](std::uint64_t block) {
    unusual |= block | ((block + (0x80 - '\n') * each) & ~(block + (0x80 - ' ') * each));
  };
  for (std::uint64_t block = 0; line.size() >= sizeof block; line.remove_prefix(sizeof block)) {
    std::memcpy(&block, line.data(), sizeof block);
    note(block);
  }
  for (const char c : line) note(static_cast<unsigned char>(c));
  return (unusual & 0x80 * each) == 0;
}

class RulePrinter {
 public:
  explicit RulePrinter(const Spelling& spelling)
      : spelling_(spelling),
        dialect_(spelling.dialect),
        syntax_(printing::syntax_of(dialect_)),
        prefix_(std::exchange(syntax_.prefix, "")),
        options_{.dialect = dialect_, .hazards = spelling.script.hazards} {
    const Script& script = spelling.script;
    if (dialect_ == Dialect::ere) return;
    if (boundary_agrees(false) && dialect_ != Dialect::vim)
      syntax_.boundary = dialect_ == Dialect::postgresql ? "\\y" : "\\b";
    syntax_.ascii_digits |= !script.has_foreign_digits;
    syntax_.ascii_shorthands |= !script.has_foreign_digits && !script.has_foreign_letters &&
                                !script.has_unspaced_letters && !script.hazards.odd_spaces;
    if (dialect_ != Dialect::vim && !script.hazards.odd_spaces) syntax_.space = "\\s";
  }

  Printed print(Rule rule) && {
    for (Piece& piece : rule.before) {
      if (dialect_ == Dialect::ere) piece.regex = without_counted_groups(piece.regex);
    }
    const std::string before = text_of(rule.before);
    const std::string after = text_of(rule.after);
    const auto takes_text = [](const Piece& piece) {
      return piece.kind == Type::plain || piece.kind == Type::lazy;
    };
    const bool has_left = std::ranges::any_of(rule.before, takes_text);
    const bool has_right = std::ranges::any_of(rule.after, takes_text);
    std::string value = value_text(rule, has_right);
    const bool is_choice =
        rule.value.size() > 1 || rule.value[0].regex.kind() == Regex::Kind::either;
    const bool has_inner_group = dialect_ == Dialect::ere && count_ere_groups(value) > 0;

    std::size_t group = 0;
    std::string& out = pattern_.text = prefix_;
    if (spelling_.form == Form::group && (has_left || has_right || has_inner_group || is_choice)) {
      group = dialect_ == Dialect::ere ? count_ere_groups(before) + 1 : 1;
      out += before + '(' + value + ')' + after;
    } else {
      if (is_choice) value = grouped(value);
      out += bare(before, has_left, value, after, has_right);
    }
    if (dialect_ == Dialect::vim && !options_.hazards.line_breaks) {
      replace_all(out, "[^[:space:]]", "\\S");
      replace_all(out, "[[:space:]]", "\\s");
    }
    if (group > 1) {
      pattern_.notes.push_back("Every group of POSIX ERE captures, so the value is group " +
                               std::to_string(group) + ".");
    }
    return {std::move(pattern_), group};
  }

 private:
  [[nodiscard]] std::string grouped(const std::string& text) const {
    return std::string(syntax_.group) + text + ')';
  }

  [[nodiscard]] std::string bare(const std::string& before, bool has_left, const std::string& value,
                                 const std::string& after, bool has_right) const {
    if (dialect_ == Dialect::vim)
      return before + (has_left ? "\\zs" : "") + value + (has_right ? "\\ze" : "") + after;
    const std::string rest = value + (has_right ? look("=", after) : after);
    if (spelling_.form == Form::bare_in_turn)
      return "(?:^|\\G" + after + ").*?" + before + "\\K" + rest;
    if (!has_left) return before + rest;
    return (dialect_ == Dialect::pcre ? before + "\\K" : look("<=", before)) + rest;
  }

  std::string value_text(Rule& rule, bool has_right) {
    const bool keeps_cr = spelling_.run_on == RunOn::crlf_lines && !syntax_.carriage_return.empty();
    const bool keeps_lf = spelling_.run_on != RunOn::values && syntax_.line_end != syntax_.end;
    const CharSet breaks =
        CharSet::of(keeps_cr ? U"\r" : U"") | CharSet::of(keeps_lf ? U"\n" : U"");
    const CharSet last = last_characters(rule.value.back().regex);
    const bool may_take_break = rule.reaches_line_end && !has_right && last.contains('\r') &&
                                (keeps_cr || (keeps_lf && last != chars::dot()));
    if (may_take_break) {
      options_.hazards.line_breaks = true;
      for (Piece& piece : rule.value) piece.regex = without_line_breaks(piece.regex, breaks);
    }
    std::string text = rule.value.size() == 1 && rule.value[0].kind == Type::plain
                           ? written(rule.value[0].regex)
                           : text_of(rule.value);
    if (may_take_break && keeps_cr && dialect_ == Dialect::ere)
      pattern_.notes.emplace_back("On CRLF lines this value takes the CR, which ERE cannot name.");
    options_.hazards = spelling_.script.hazards;
    return text;
  }

  std::string written(const Regex& regex) {
    if (regex.kind() == Regex::Kind::empty) return "";
    Pattern part = printing::write(regex, {false, false}, syntax_, options_);
    pattern_.needs_unicode_flag |= part.needs_unicode_flag;
    pattern_.needs_decoded_text |= part.needs_decoded_text;
    for (std::string& note : part.notes) {
      // The document has no such spaces, or the writer would have listed the ASCII ones.
      const bool is_idle = note.find("Unicode spaces") != std::string::npos;
      if (!is_idle && std::ranges::find(pattern_.notes, note) == pattern_.notes.end())
        pattern_.notes.push_back(std::move(note));
    }
    return std::move(part.text);
  }

  std::string text_of(const Pieces& pieces) {
    std::string out;
    for (const Piece& piece : pieces) out += text_of(piece);
    return out;
  }

  std::string text_of(const Piece& piece) {
    switch (piece.kind) {
      case Type::plain:
        return piece.regex.kind() == Regex::Kind::either ? grouped(written(piece.regex))
                                                         : written(piece.regex);
      case Type::lazy:
        return lazy(piece.regex);
      case Type::line_start:
        return "^";
      case Type::line_end:
        return std::string(spelling_.run_on == RunOn::crlf_lines ? syntax_.carriage_return : "") +
               '$';
      case Type::ahead:
        return look("=", written(piece.regex));
      case Type::not_ahead:
        return look("!", written(piece.regex));
      case Type::behind:
        return look("<=", written(piece.regex));
      case Type::bar:
        return "|";
      default:
        return word_edge(piece);
    }
  }

  std::string lazy(const Regex& repeat) {
    if (!has_lazy_repeats(dialect_))
      throw Inexpressible(std::string(syntax_.title) + " has no lazy repeat");
    std::string text = written(repeat);
    if (dialect_ != Dialect::vim) return text + '?';
    text.pop_back();
    return text + (repeat.min() == 0 ? "{-}" : "{-1,}");
  }

  [[nodiscard]] std::string look(std::string_view symbol, const std::string& body) const {
    if (!has_lookaround(dialect_))
      throw Inexpressible(std::string(syntax_.title) + " has no lookaround");
    if (dialect_ != Dialect::vim) return std::string("(?").append(symbol) + body + ')';
    return (body == "\\w" ? body : grouped(body)) + "@" + std::string(symbol);
  }

  /// Whether the engine's own `\b` means the same on this document as the boundary that is wanted.
  [[nodiscard]] bool boundary_agrees(bool is_wide) const {
    const Script& script = spelling_.script;
    if (has_unicode_words(dialect_)) return !script.has_unspaced_letters;
    const bool varies = dialect_ == Dialect::java || dialect_ == Dialect::erlang;
    return varies ? !script.has_foreign_letters && !script.has_unspaced_letters : !is_wide;
  }

  /// `\b` wherever it will do, since that is what people write.
  std::string word_edge(const Piece& piece) {
    const bool is_start = piece.kind == Type::word_start;
    const CharSet word = piece.is_wide ? chars::word() | chars::unicode_letter() : chars::word();
    const CharSet inner = is_start ? first_characters(piece.regex) : last_characters(piece.regex);
    const bool touches_word = word.includes(inner) && !may_be_empty(piece.regex);
    if (touches_word && boundary_agrees(piece.is_wide) && dialect_ != Dialect::vim)
      return dialect_ == Dialect::postgresql ? "\\y" : "\\b";
    if (touches_word && !piece.is_wide && !syntax_.boundary.empty() && dialect_ != Dialect::ere)
      return std::string(syntax_.boundary);
    return look(is_start ? "<!" : "!", written(Regex::set(word)));
  }

  const Spelling& spelling_;
  Dialect dialect_;
  printing::Syntax syntax_;
  std::string_view prefix_;
  PrintOptions options_;
  Pattern pattern_;
};

}  // namespace

Script::Script(std::span<const std::string_view> lines) {
  std::vector<bool> seen;
  for (std::string_view rest : lines) {
    if (is_plain_ascii(rest)) continue;
    seen.resize(CharSet::last_code_point + 1);
    while (!rest.empty()) {
      const std::string_view from = rest;
      const char32_t c = take_character(rest);
      if (seen[c]) continue;
      seen[c] = true;
      hazards.scan(from.substr(0, from.size() - rest.size()));
      has_foreign_letters |= kind_of(c) == kind::foreign;
      has_unspaced_letters |= kind_of(c) == kind::unspaced;
      const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
      has_foreign_digits |= c > '9' && category == UTF8PROC_CATEGORY_ND;
    }
  }
}

bool has_lookaround(Dialect dialect) { return printing::syntax_of(dialect).lookahead; }

bool has_lazy_repeats(Dialect dialect) {
  return dialect != Dialect::ere && dialect != Dialect::postgresql;
}

Printed print_rule(const Rule& rule, const Spelling& spelling) {
  return RulePrinter(spelling).print(rule);
}

}  // namespace inferex::extraction
