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

/// Scripts are laid out in blocks of about these sizes, within U+FFFF and past it.
constexpr char32_t script_block = 0x80;
constexpr char32_t astral_block = 0x1000;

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
  ClassPrinter(const CharSet& members, const Syntax& syntax, const PrintOptions& options)
      : options_(options), dialect_(options.dialect), syntax_(syntax) {
    bracket_.negated = members.size() > CharSet::last_code_point / 2;
    bracket_.listed = bracket_.negated ? ~members : members;
    const bool spells_line_feed = options.hazards.line_breaks && dialect_ != Dialect::ere;
    if (bracket_.negated && !spells_line_feed && !lists_spaces()) unlist(CharSet::of('\n'));
  }

  PrintedClass print(bool in_run) && {
    name_spaces();
    name_categories();
    if (dialect_ == Dialect::ere) do_without_escapes();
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

  [[nodiscard]] std::string spelled(const Bracket& bracket) const {
    return spell(bracket, dialect_, syntax_.ascii_shorthands);
  }

  void name_spaces() {
    if (!lists_spaces() || bracket_.listed.contains(0)) return;
    const CharSet extra = odd_spaces(syntax_);
    if (!bracket_.listed.includes(extra)) {
      if (options_.hazards.odd_spaces) return;
      // Where there are samples, they hold none, so the difference is of no use to know.
      if (options_.samples.empty())
        result_.note = "In this dialect the class of spaces also counts Unicode spaces.";
    }
    name(syntax_.space, chars::space() | extra);
  }

  void name_categories() {
    if (!is_intricate(bracket_.listed)) return;
    const bool letters = bracket_.listed.includes(chars::unicode_letter());
    const bool marks = bracket_.listed.includes(chars::unicode_mark());
    if (syntax_.properties) {
      if (letters) name_property("\\p{L}", chars::unicode_letter());
      if (marks) name_property("\\p{M}", chars::unicode_mark());
    } else if (dialect_ == Dialect::vim) {
      take_all_past_ascii();
    } else {
      if (marks) keep_familiar_marks();
      if (letters && dialect_ == Dialect::python) name_python_letters();
      if (letters && dialect_ != Dialect::python) name_posix_letters();
    }
  }

  void name_property(std::string_view item, const CharSet& category) {
    name(item, category);
    if (dialect_ != Dialect::dotnet || !options_.hazards.astral) return;
    const CharSet kept = near_samples(category & chars::astral(), astral_block, options_);
    bracket_.listed = bracket_.listed | kept;
    result_.note =
        ".NET's Unicode classes stop at U+FFFF; past it, only the samples' scripts match.";
  }

  void keep_familiar_marks() {
    const bool ere = dialect_ == Dialect::ere;
    CharSet kept = near_samples(chars::unicode_mark(), ere ? 1 : script_block, options_);
    if (kept.empty() && !ere) kept = CharSet::range(0x300, 0x36F);
    unlist(chars::unicode_mark() - kept);
    result_.note = "This dialect has no class of combining marks, so only some of them are listed.";
  }

  /// Python can only take digits and the underscore away from its Unicode `\w`.
  void name_python_letters() {
    const bool digits = bracket_.listed.includes(chars::digit());
    const bool underscore = bracket_.listed.contains('_');
    const CharSet numbers =
        digits ? chars::unicode_number() : chars::unicode_number() - chars::unicode_digit();
    const CharSet taken = chars::unicode_letter() | numbers | CharSet::of(underscore ? U"_" : U"");
    result_.note =
        "Python has no class of letters; the one used here also counts numerals such as ².";
    if (digits && underscore) return name("\\w", taken);
    unlist(taken);
    const std::string others = std::string("\\W") + (digits ? "" : "\\d") + (underscore ? "" : "_");
    if (!bracket_.negated) return branches_.push_back("[^" + others + "]");
    const std::string unlisted =
        is_empty() ? "" : "(?!" + spelled({false, bracket_.named, bracket_.listed}) + ")";
    branches_.push_back(unlisted.empty() ? "[" + others + "]"
                                         : "(?:" + unlisted + "[" + others + "])");
    bracket_ = {};
  }

  void name_posix_letters() {
    name("[:alpha:]", chars::unicode_letter());
    result_.note =
        "[[:alpha:]] follows the locale, which must be UTF-8; it also counts digits of other "
        "scripts.";
  }

  /// Lists the ASCII characters that the class leaves out, and so lets in all the others.
  void take_all_past_ascii() {
    if (!bracket_.negated)
      branches_.emplace_back(dialect_ == Dialect::vim ? "[^\\x00-\\x7F]" : "[^[:cntrl:] -~]");
    unlist(~chars::ascii());
    result_.note =
        "This dialect cannot name these characters, so the class takes every character past ASCII.";
  }

  void do_without_escapes() {
    if ((bracket_.listed - chars::ascii() - controls()).size() > max_listed_in_ere)
      take_all_past_ascii();
    const CharSet unwritable = (bracket_.listed & controls()) - CharSet::of(U"\t\n");
    const bool lists_all = bracket_.listed.includes(controls() - CharSet::of('\n'));
    if (!unwritable.empty() && !lists_all) {
      result_.note =
          "POSIX ERE has no escapes for control characters, so the pattern takes any of them.";
    }
    if (lists_all || (!bracket_.negated && !unwritable.empty())) name("[:cntrl:]", controls());
    unlist(unwritable);
    unlist(CharSet::of('\n'));
  }

  std::string spell_bracket(bool in_run) {
    if (dialect_ == Dialect::dotnet && (bracket_.listed.intersects(chars::astral()) ||
                                        (bracket_.negated && options_.hazards.astral && !in_run))) {
      return spell_utf16();
    }
    if (bracket_.negated && bracket_.named.empty()) {
      if (bracket_.listed.empty()) return spell_any();
      if (bracket_.listed == CharSet::of('\n') && syntax_.dot_refuses == U"\n") return ".";
    }
    if (!bracket_.negated && bracket_.named.empty() && bracket_.listed.size() == 1) {
      std::string character;
      append_character(character, bracket_.listed.ranges().front().first, dialect_);
      return character;
    }
    return spelled(bracket_);
  }

  [[nodiscard]] std::string spell_any() const {
    return options_.hazards.line_breaks && !syntax_.dot_refuses.empty() ? "[\\s\\S]" : ".";
  }

  /// .NET sees a character past U+FFFF as two, so each run of them becomes a branch.
  std::string spell_utf16() {
    const CharSet pairs =
        bracket_.negated ? chars::astral() - bracket_.listed : bracket_.listed & chars::astral();
    for (const auto& range : pairs.ranges()) add_surrogate_pairs(range.first, range.last);
    unlist(chars::astral());
    if (bracket_.negated) bracket_.named += "\\p{Cs}";
    if (!is_empty()) branches_.push_back(spelled(bracket_));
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
    std::string out(syntax_.group);
    for (const std::string& branch : branches_) out.append(branch).push_back('|');
    out.back() = ')';
    return out;
  }

  const PrintOptions& options_;
  Dialect dialect_;
  const Syntax& syntax_;
  Bracket bracket_;
  /// Alternatives, for a class that one bracket cannot hold.
  std::vector<std::string> branches_;
  PrintedClass result_;
};

}  // namespace

PrintedClass print_class(const CharSet& members, bool in_run, const Syntax& syntax,
                         const PrintOptions& options) {
  if (members == chars::digit())
    return {syntax.ascii_shorthands || syntax.ascii_digits ? "\\d" : "[0-9]"};
  return ClassPrinter(members, syntax, options).print(in_run);
}

bool is_unwritable_in_ere(char32_t c) { return c != '\t' && controls().contains(c); }

bool is_odd_space(char32_t c) {
  static const CharSet set =
      odd_spaces(syntax_of(Dialect::javascript)) | odd_spaces(syntax_of(Dialect::python));
  return set.contains(c);
}

const CharSet& emoji_joiners() {
  static const CharSet set = CharSet::of_ranges(
      {{0x200C, 0x200D}, {0x1F1E6, 0x1F1FF}, {0x1F3FB, 0x1F3FF}, {0xE0020, 0xE007F}});
  return set;
}

bool is_intricate(const CharSet& members) {
  // The combining marks, the smaller of the categories in use, have about 300.
  constexpr std::size_t many_ranges = 200;
  return members.ranges().size() > many_ranges;
}

}  // namespace inferex::printing
