#include "engine/dialects/classes.h"

#include <utility>
#include <vector>

#include "engine/dialects/bracket.h"
#include "engine/dialects/syntax.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

/// ERE has to list characters past ASCII one by one.
constexpr std::size_t max_listed_in_ere = 140;

CharSet astral() { return CharSet::range(0x10000, CharSet::last_code_point); }

CharSet odd_spaces(Dialect dialect) {
  const CharSet common =
      CharSet::of(U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000") | CharSet::range(0x2000, 0x200A);
  switch (dialect) {
    case Dialect::javascript:
      return common | CharSet::of(0xFEFF);
    case Dialect::python:
      return common | CharSet::of(U"\x1C\x1D\x1E\x1F\x85");
    case Dialect::dotnet:
      return common | CharSet::of(0x85);
    case Dialect::ere:
      return common - CharSet::of(U"\u00A0\u2007\u202F");
    default:
      return {};
  }
}

/// What `[:cntrl:]` takes in a UTF-8 locale.
const CharSet& controls() {
  static const CharSet set = CharSet::of_ranges({{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x2029}});
  return set;
}

/// The members of `wanted` that share a block of `block_size` with one that the samples hold.
CharSet near_samples(const CharSet& wanted, char32_t block_size, const PrintOptions& options) {
  CharSet blocks;
  for (std::string_view rest : options.samples) {
    while (!rest.empty()) {
      const char32_t c = take_character(rest);
      if (c < 0x80 || blocks.contains(c) || !wanted.contains(c)) continue;
      const char32_t first = c - c % block_size;
      blocks = blocks | CharSet::range(first, first + block_size - 1);
    }
  }
  return wanted & blocks;
}

/// Works on the side of the class that gets listed: its members, or else all the others.
class ClassPrinter {
 public:
  ClassPrinter(const CharSet& members, const PrintOptions& options)
      : options_(options), dialect_(options.dialect), members_(members) {
    bracket_.negated = members.size() > CharSet::last_code_point / 2;
    bracket_.listed = bracket_.negated ? ~members : members;
    const bool spells_line_feed = options.hazards.line_breaks && dialect_ != Dialect::ere;
    if (bracket_.negated && !spells_line_feed && !lists_spaces()) unlist(CharSet::of('\n'));
  }

  PrintedClass print(bool in_run) && {
    name_spaces();
    name_categories();
    if (dialect_ == Dialect::ere) name_posix_classes();
    if (bracket_.negated || !is_empty()) branches_.push_back(spell_bracket(in_run));
    result_.text = join_branches();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_empty() const { return bracket_.named.empty() && bracket_.listed.empty(); }
  [[nodiscard]] bool lists_spaces() const { return bracket_.listed.includes(chars::space()); }
  void unlist(const CharSet& members) { bracket_.listed = bracket_.listed - members; }

  void name(std::string_view item, const CharSet& members) {
    bracket_.named += item;
    unlist(members);
  }

  /// Records that the listed side gains and loses characters.
  void stand_in(std::string_view note, const CharSet& gained, const CharSet& lost = {}) {
    const CharSet now = result_.meaning.value_or(members_);
    const CharSet next = bracket_.negated ? (now | lost) - gained : (now - lost) | gained;
    if (next == now) return;
    result_.meaning = next;
    result_.note = note;
  }

  void name_spaces() {
    if (!lists_spaces() || bracket_.listed.contains(0)) return;
    const CharSet extra = odd_spaces(dialect_);
    if (options_.hazards.odd_spaces && !bracket_.listed.includes(extra)) return;
    name(syntax_of(dialect_).space, chars::space() | extra);
    stand_in("In this dialect the class of spaces also counts Unicode spaces.", extra);
  }

  void name_categories() {
    if (!is_intricate(bracket_.listed)) return;
    const bool letters = bracket_.listed.includes(chars::unicode_letter());
    const bool marks = bracket_.listed.includes(chars::unicode_mark());
    if (syntax_of(dialect_).properties) {
      if (letters) name_property("\\p{L}", chars::unicode_letter());
      if (marks) name_property("\\p{M}", chars::unicode_mark());
    } else if (dialect_ == Dialect::vim) {
      take_all_past_ascii();
    } else {
      if (marks) keep_familiar_marks();
      if (letters && dialect_ == Dialect::python) name_python_letters();
    }
  }

  void name_property(std::string_view item, const CharSet& category) {
    name(item, category);
    if (dialect_ != Dialect::dotnet || !options_.hazards.astral) return;
    const CharSet kept = near_samples(category & astral(), 0x1000, options_);
    bracket_.listed = bracket_.listed | kept;
    stand_in(".NET's Unicode classes stop at U+FFFF; past it, only the samples' scripts match.",
             kept, category & astral());
  }

  void keep_familiar_marks() {
    const bool ere = dialect_ == Dialect::ere;
    CharSet kept = near_samples(chars::unicode_mark(), ere ? 1 : 0x80, options_);
    if (kept.empty() && !ere) kept = CharSet::range(0x300, 0x36F);
    unlist(chars::unicode_mark() - kept);
    stand_in("This dialect has no class of combining marks, so only some of them are listed.", kept,
             chars::unicode_mark());
  }

  /// Python can only take digits and the underscore away from its Unicode `\w`.
  void name_python_letters() {
    const bool digits = bracket_.listed.includes(chars::digit());
    const bool underscore = bracket_.listed.contains('_');
    const CharSet numbers =
        digits ? chars::unicode_number() : chars::unicode_number() - chars::unicode_digit();
    const CharSet taken = chars::unicode_letter() | numbers | CharSet::of(underscore ? U"_" : U"");
    stand_in("Python has no class of letters; the one used here also counts numerals such as ².",
             numbers);
    if (digits && underscore) return name("\\w", taken);
    unlist(taken);
    const std::string others = std::string("\\W") + (digits ? "" : "\\d") + (underscore ? "" : "_");
    if (!bracket_.negated) return branches_.push_back("[^" + others + "]");
    const std::string unlisted =
        is_empty() ? "" : "(?!" + spell({false, bracket_.named, bracket_.listed}, dialect_) + ")";
    branches_.push_back(unlisted.empty() ? "[" + others + "]"
                                         : "(?:" + unlisted + "[" + others + "])");
    bracket_ = {};
  }

  /// Lists the ASCII characters that the class leaves out, and so lets in all the others.
  void take_all_past_ascii() {
    const CharSet wide = ~chars::ascii();
    const std::string_view note =
        "This dialect cannot name these characters, so the class takes every character past ASCII.";
    if (bracket_.negated) {
      stand_in(note, {}, wide);
      return unlist(wide);
    }
    stand_in(note, wide);
    if (dialect_ == Dialect::vim) {
      branches_.emplace_back("[^\\x00-\\x7F]");
    } else {
      branches_.emplace_back("[^[:cntrl:] -~]");
      stand_in(note, {}, controls() & wide);
    }
    unlist(wide);
  }

  void name_posix_classes() {
    const CharSet wide = bracket_.listed - chars::ascii() - controls();
    if (wide.size() > max_listed_in_ere) {
      if (is_intricate(wide) && bracket_.listed.includes(chars::unicode_letter())) {
        name("[:alpha:]", chars::unicode_letter());
        stand_in(
            "[[:alpha:]] follows the locale, which must be UTF-8; it also counts digits of other "
            "scripts.",
            chars::unicode_digit() - chars::digit());
        return name_posix_classes();
      }
      take_all_past_ascii();
    }
    const CharSet unwritable = (bracket_.listed & controls()) - CharSet::of(U"\t\n");
    const std::string_view note =
        "POSIX ERE has no escapes for control characters, so the pattern takes any of them.";
    if (bracket_.negated && !bracket_.listed.includes(controls() - CharSet::of('\n'))) {
      stand_in(note, {}, unwritable);
      unlist(unwritable);
    } else if (!unwritable.empty()) {
      name("[:cntrl:]", controls());
      stand_in(note, controls());
    }
    unlist(CharSet::of('\n'));
  }

  std::string spell_bracket(bool in_run) {
    if (dialect_ == Dialect::dotnet && (bracket_.listed.intersects(astral()) ||
                                        (bracket_.negated && options_.hazards.astral && !in_run))) {
      return spell_utf16();
    }
    if (bracket_.negated && bracket_.named.empty()) {
      if (bracket_.listed.empty()) return spell_any();
      if (bracket_.listed == CharSet::of('\n') && syntax_of(dialect_).exact_dot) return ".";
    }
    if (!bracket_.negated && bracket_.named.empty() && bracket_.listed.size() == 1) {
      std::string character;
      append_character(character, bracket_.listed.ranges().front().first, dialect_);
      return character;
    }
    return spell(bracket_, dialect_);
  }

  [[nodiscard]] std::string spell_any() const {
    const bool dot_takes_all = dialect_ == Dialect::ere || dialect_ == Dialect::vim;
    return options_.hazards.line_breaks && !dot_takes_all ? "[\\s\\S]" : ".";
  }

  /// .NET sees a character past U+FFFF as two, so each run of them becomes a branch.
  std::string spell_utf16() {
    const CharSet pairs =
        bracket_.negated ? astral() - bracket_.listed : bracket_.listed & astral();
    for (const auto& range : pairs.ranges()) add_surrogate_pairs(range.first, range.last);
    unlist(astral());
    if (bracket_.negated) bracket_.named += "\\p{Cs}";
    if (!is_empty()) branches_.push_back(spell(bracket_, dialect_));
    std::string last = std::move(branches_.back());
    branches_.pop_back();
    return branches_.empty() ? "(?:" + last + ")" : last;
  }

  void add_surrogate_pairs(char32_t first, char32_t last) {
    constexpr char32_t block = 0x3FF;
    const bool whole_blocks = (first & block) == 0 && (last & block) == block;
    if (!whole_blocks && high_surrogate(first) != high_surrogate(last)) {
      const char32_t cut = (first & block) != 0 ? (first | block) + 1 : last & ~block;
      add_surrogate_pairs(first, cut - 1);
      return add_surrogate_pairs(cut, last);
    }
    std::string& branch = branches_.emplace_back();
    if (first == last) return append_character(branch, first, dialect_);
    append_units(branch, high_surrogate(first), high_surrogate(last));
    append_units(branch, low_surrogate(first), low_surrogate(last));
  }

  void append_units(std::string& out, char32_t first, char32_t last) const {
    if (first == last) return append_member(out, first, dialect_);
    append_member(out += '[', first, dialect_);
    append_member(out += '-', last, dialect_);
    out += ']';
  }

  std::string join_branches() {
    if (branches_.empty())
      throw Inexpressible("POSIX ERE works line by line, so it cannot match a line feed");
    if (branches_.size() == 1) return std::move(branches_.front());
    std::string out(syntax_of(dialect_).group);
    for (const std::string& branch : branches_) out.append(branch).push_back('|');
    out.back() = ')';
    return out;
  }

  const PrintOptions& options_;
  Dialect dialect_;
  const CharSet& members_;
  Bracket bracket_;
  /// Alternatives, for a class that one bracket cannot hold.
  std::vector<std::string> branches_;
  PrintedClass result_;
};

}  // namespace

PrintedClass print_class(const CharSet& members, bool in_run, const PrintOptions& options) {
  if (members == chars::digit())
    return {syntax_of(options.dialect).ascii_shorthands ? "\\d" : "[0-9]"};
  return ClassPrinter(members, options).print(in_run);
}

bool is_unwritable_in_ere(char32_t c) { return c != '\t' && controls().contains(c); }

bool is_odd_space(char32_t c) {
  static const CharSet set = odd_spaces(Dialect::javascript) | odd_spaces(Dialect::python);
  return set.contains(c);
}

const CharSet& emoji_joiners() {
  static const CharSet set = CharSet::of_ranges(
      {{0x200C, 0x200D}, {0x1F1E6, 0x1F1FF}, {0x1F3FB, 0x1F3FF}, {0xE0020, 0xE007F}});
  return set;
}

bool is_intricate(const CharSet& members) { return members.ranges().size() > 200; }

}  // namespace inferex::printing
