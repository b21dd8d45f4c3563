#include "engine/dialects/substitution.h"

#include <algorithm>
#include <utility>

#include "engine/dialects/classes.h"
#include "engine/dialects/syntax.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

CharSet members_of(SimpleClass::Base base) {
  using enum SimpleClass::Base;
  switch (base) {
    case digit:
      return chars::digit();
    case lower:
      return chars::lower();
    case upper:
      return chars::upper();
    case letter:
      return chars::letter();
    case word:
      return chars::word();
    case space:
      return chars::space();
    default:
      return {};
  }
}

/// Writes the pattern, and notes the number that the engine gives each group.
class AtomWriter {
 public:
  using Atom = Substitution::Atom;

  AtomWriter(Dialect dialect, const Scripts& scripts)
      : dialect_(dialect),
        scripts_(scripts),
        syntax_(printing::syntax_of(dialect)),
        options_{.dialect = dialect, .hazards = scripts.hazards},
        out_(syntax_.prefix) {
    if (dialect != Dialect::ere) syntax_.ascii_shorthands |= !scripts.other_digits;
    needs_unicode_flag_ = scripts.hazards.astral;
  }

  /// `fills_group` if it is all that a group holds.
  void write(const Atom& atom, bool fills_group) {
    using enum Atom::Kind;
    switch (atom.kind) {
      case text:
        return literal(atom.text);
      case optional:
        grouped(decode_utf8(atom.text).size() > 1, [&] { literal(atom.text); });
        return out_.push_back('?');
      case choice:
        return grouped(!fills_group, [&] { words(atom.text); });
      case again:
        if (!Replacer{dialect_}.abilities().backreferences) refuse("backreferences");
        return void(out_ += '\\' + std::to_string(number_of(atom.count)));
      case run:
        members(atom.members, atom.is_open);
        return quantifier(atom);
      case fields:
        return counted_fields(atom);
      case nested:
        return with_nesting(atom);
      case line_start:
        return out_.push_back('^');
      case line_end:
        return out_.push_back('$');
      case word_start:
      case word_end:
        return word_edge(atom.kind == word_start);
      case not_after:
      case not_before:
        return refusing(atom.kind == not_after, [&] { literal(atom.text); });
      case open:
        numbers_.push_back(next_group());
        return out_.push_back('(');
      case close:
        return out_.push_back(')');
    }
  }

  [[nodiscard]] std::size_t number_of(std::size_t group) const { return numbers_.at(group - 1); }

  [[nodiscard]] Pattern pattern() const {
    return {.text = out_,
            .needs_unicode_flag = needs_unicode_flag_ && dialect_ == Dialect::javascript,
            .needs_decoded_text = scripts_.hazards.past_ascii};
  }

 private:
  [[noreturn]] void refuse(std::string_view lack) const {
    throw Inexpressible(std::string(syntax_.title) + " has no " + std::string(lack));
  }

  std::size_t next_group() {
    if (group_count_ == Substitution::max_groups) refuse("more than nine groups");
    return ++group_count_;
  }

  void open_plain_group() {
    if (dialect_ == Dialect::ere) next_group();
    out_ += syntax_.group;
  }

  template <class Body>
  void grouped(bool needs_group, Body body) {
    if (needs_group) open_plain_group();
    body();
    if (needs_group) out_ += ')';
  }

  void words(std::string_view text) {
    for (std::size_t bar = 0; (bar = text.find('|')) != text.npos; text.remove_prefix(bar + 1)) {
      literal(text.substr(0, bar));
      out_ += '|';
    }
    literal(text);
  }

  void literal(std::string_view text) {
    for (const char32_t c : decode_utf8(text)) {
      if (is_combining_mark(c)) {
        append_utf8(out_, c);
      } else if (c == '\t' && dialect_ == Dialect::ere) {
        out_ += "\\t";  // A pasted tab would be lost to the shell's completion.
      } else {
        printing::append_character(out_, c, dialect_);
      }
    }
  }

  [[nodiscard]] bool has_wide_shorthands() const {
    return !printing::syntax_of(dialect_).ascii_shorthands && dialect_ != Dialect::erlang;
  }

  void wide_word(std::string_view listed) {
    // 'iskeyword' decides what Vim's `\k` takes of ASCII.
    if (dialect_ == Dialect::vim) {
      out_.append("%([0-9A-Za-z_").append(listed).append("]|[^ -~]&\\k)");
      return;
    }
    const bool is_native = has_wide_shorthands();
    if (is_native && listed.empty() && dialect_ != Dialect::ere) return void(out_ += "\\w");
    needs_unicode_flag_ = true;
    out_ += dialect_ == Dialect::ere ? "[[:alnum:]_" : is_native ? "[\\w" : "[\\p{L}\\p{N}_";
    for (const char32_t c : decode_utf8(listed)) printing::append_member(out_, c, dialect_);
    out_ += ']';
  }

  void members(const SimpleClass& simple, bool in_run) {
    if (simple.base == SimpleClass::Base::word && scripts_.wide_words)
      return wide_word(simple.listed);
    const CharSet named = members_of(simple.base) | CharSet::of(decode_utf8(simple.listed));
    const CharSet all = !simple.negated ? named : named.empty() ? chars::dot() : ~named;
    std::string text = printing::print_class(all, in_run, syntax_, options_).text;
    if (dialect_ == Dialect::ere) {
      if (text.starts_with('(')) next_group();
      if (const auto tab = text.find('\t'); tab != std::string::npos) text.replace(tab, 1, "\\t");
    }
    out_ += text;
  }

  void quantifier(const Atom& atom) {
    if (!atom.is_open) {
      if (atom.count != 1) out_.append("{").append(std::to_string(atom.count)).push_back('}');
    } else if (atom.is_lazy && dialect_ == Dialect::vim) {
      out_ += atom.count == 0 ? "{-}" : "{-1,}";
    } else {
      if (atom.is_lazy && !Replacer{dialect_}.abilities().lazy_runs) refuse("lazy repeats");
      out_.append(atom.count == 0 ? "*" : "+").append(atom.is_lazy ? "?" : "");
    }
  }

  void all_but(std::string_view characters) {
    members(SimpleClass(SimpleClass::Base::none, characters, true), true);
    out_ += '*';
  }

  void counted_fields(const Atom& atom) {
    open_plain_group();
    all_but(atom.text);
    literal(atom.text);
    out_ += ')';
    quantifier(atom);
  }

  void with_nesting(const Atom& atom) {
    open_plain_group();
    members(atom.members, true);
    for (std::size_t i = 0; i < atom.text.size(); i += 2) {
      const std::string pair = atom.text.substr(i, 2);
      out_ += '|';
      literal(pair.substr(0, 1));
      all_but(pair);
      literal(pair.substr(1));
    }
    out_ += ")+";
  }

  template <class Body>
  void refusing(bool behind, Body body) {
    if (!syntax_.lookahead) refuse("lookaround");
    const bool vim = dialect_ == Dialect::vim;
    out_ += vim ? "%(" : behind ? "(?<!" : "(?!";
    body();
    out_ += !vim ? ")" : behind ? ")@<!" : ")@!";
  }

  void word_edge(bool is_start) {
    if (dialect_ == Dialect::postgresql) return void(out_ += "\\y");
    if (scripts_.wide_words && !has_wide_shorthands())
      return refusing(is_start, [this] { wide_word({}); });
    // Vim's `<` and `>` follow 'iskeyword'.
    out_ += dialect_ != Dialect::vim ? "\\b" : is_start ? "\\w@<!" : "\\w@!";
  }

  Dialect dialect_;
  const Scripts& scripts_;
  printing::Syntax syntax_;
  PrintOptions options_;
  std::string out_;
  bool needs_unicode_flag_ = false;
  std::size_t group_count_ = 0;
  std::vector<std::size_t> numbers_;
};

/// How one program reads a replacement.
struct ReplacementSyntax {
  /// What starts a reference to a group.
  char sigil = '$';
  /// Characters that need a backslash, and one that is written twice.
  std::string_view escaped;
  char doubled = 0;
  /// What goes around a number that the next character would lengthen. Where this is empty, a
  /// reference has one digit, or as many as name a group.
  std::string_view guard_open;
  std::string_view guard_close;
  /// Letters would lengthen it too, into a name.
  bool has_names = false;
};

ReplacementSyntax replacement_syntax(Replacer replacer) {
  if (replacer.program == Replacer::Program::perl) return {'$', "\\$@", 0, "{", "}"};
  if (replacer.program == Replacer::Program::vscode) return {'$', "\\", '$'};
  switch (replacer.dialect) {
    case Dialect::javascript:
    case Dialect::html:
      return {'$', "", '$', "0", ""};
    case Dialect::python:
      return {'\\', "\\", 0, "g<", ">"};
    case Dialect::pcre:
      return {'$', "\\$", 0, "{", "}"};
    case Dialect::re2:
    case Dialect::rust:
      return {'$', "", '$', "{", "}", true};
    case Dialect::java:
    case Dialect::icu:
      return {'$', "\\$"};
    case Dialect::dotnet:
      return {'$', "", '$', "{", "}"};
    case Dialect::ruby:
    case Dialect::postgresql:
      return {'\\', "\\"};
    case Dialect::ere:
      return {'\\', "\\&"};
    case Dialect::vim:
      return {'\\', "\\&~"};
    case Dialect::erlang:
      return {'\\', "\\&", 0, "g{", "}"};
  }
  return {};
}

void append_constant(std::string& out, std::string_view text, bool follows_group,
                     Replacer replacer) {
  const ReplacementSyntax syntax = replacement_syntax(replacer);
  const bool reads_tab = replacer.program != Replacer::Program::usual ||
                         replacer.dialect == Dialect::ere || replacer.dialect == Dialect::vim ||
                         replacer.dialect == Dialect::python;
  // Perl reads `$1[0]`, `$1{a}` and `$1->[0]` as lookups.
  if (replacer.program == Replacer::Program::perl && follows_group &&
      (text.starts_with('[') || text.starts_with('{') || text.starts_with("->"))) {
    out += '\\';
  }
  for (const char c : text) {
    if (syntax.escaped.find(c) != std::string_view::npos) out += '\\';
    if (c == syntax.doubled) out += c;
    if (c == '\t' && reads_tab) {
      out += "\\t";
    } else {
      out += c;
    }
  }
}

void append_reference(std::string& out, std::size_t number, Substitution::Case letter_case,
                      std::string_view next, Replacer replacer) {
  const ReplacementSyntax syntax = replacement_syntax(replacer);
  const bool changes_case = letter_case != Substitution::Case::kept;
  if (changes_case) {
    if (!replacer.abilities().case_changes) {
      throw Inexpressible("a replacement in " +
                          std::string(printing::syntax_of(replacer.dialect).title) +
                          " cannot change case");
    }
    out += letter_case == Substitution::Case::upper ? "\\U" : "\\L";
  }
  const auto first = static_cast<unsigned char>(next.empty() ? ' ' : next.front());
  const bool lengthens = syntax.has_names ? first >= 0x80 || chars::word().contains(first)
                                          : chars::digit().contains(first);
  out += syntax.sigil;
  out.append(lengthens ? syntax.guard_open : "").append(std::to_string(number));
  out.append(lengthens ? syntax.guard_close : "");
  // In VS Code a change of case ends with its group.
  if (changes_case && replacer.program != Replacer::Program::vscode) out += "\\E";
}

}  // namespace

SimpleClass::SimpleClass(Base base, std::string_view listed, bool negated)
    : base(base), negated(negated), listed(listed) {
  const CharSet named = members_of(base);
  for (const CharSet::Range range : named.ranges()) {
    for (char32_t c = range.first; c <= range.last; ++c) ascii.set(c);
  }
  for (const unsigned char c : listed) {
    if (c < ascii.size()) ascii.set(c);
  }
  if (negated) ascii.flip();
}

Abilities Replacer::abilities() const {
  // PostgreSQL takes a whole pattern for lazy or for greedy.
  return {.lazy_runs = dialect != Dialect::ere && dialect != Dialect::postgresql,
          .lookaround = printing::syntax_of(dialect).lookahead,
          .case_changes =
              program != Program::usual || dialect == Dialect::ere || dialect == Dialect::vim,
          .backreferences = dialect != Dialect::re2 && dialect != Dialect::rust};
}

PrintedSubstitution print(const Substitution& substitution, Replacer replacer,
                          const Scripts& scripts) {
  AtomWriter writer(replacer.dialect, scripts);
  const auto& atoms = substitution.pattern;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    using enum Substitution::Atom::Kind;
    writer.write(atoms[i], i > 0 && atoms[i - 1].kind == open && atoms[i + 1].kind == close);
  }
  std::string replacement;
  const auto& parts = substitution.replacement;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].group == 0) {
      append_constant(replacement, parts[i].text, i > 0, replacer);
    } else {
      append_reference(replacement, writer.number_of(parts[i].group), parts[i].letter_case,
                       i + 1 < parts.size() ? parts[i + 1].text : "", replacer);
    }
  }
  return {writer.pattern(), std::move(replacement)};
}

}  // namespace inferex
