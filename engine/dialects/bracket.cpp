#include "engine/dialects/bracket.h"

#include <algorithm>
#include <array>

#include "engine/dialects/syntax.h"
#include "engine/text/unicode.h"

namespace inferex::printing {
namespace {

using Range = CharSet::Range;

constexpr Range digits{'0', '9'};
constexpr Range capitals{'A', 'Z'};
constexpr Range small_letters{'a', 'z'};
constexpr Range graphic{'!', '~'};
constexpr Range low_controls{0, ' ' - 1};
constexpr Range past_ascii{0x7F, CharSet::last_code_point};
/// `]`, `[`, `^` and `-` are left out, since their place matters.
constexpr std::array<Range, 7> punctuation{
    {{'_', '_'}, {' ', ','}, {'.', '/'}, {':', '@'}, {'\\', '\\'}, {'`', '`'}, {'{', '~'}}};

class Items {
 public:
  Items(std::string& out, const CharSet& members, Dialect dialect)
      : out_(out), members_(members), dialect_(dialect) {}

  void write_all(std::string_view named) {
    const bool bracket_first = dialect_ == Dialect::ere && !covers(graphic);
    if (bracket_first) write_each({']', ']'});
    out_ += named;
    if (covers(graphic)) return write_ranges({0, CharSet::last_code_point});
    write_alphanumerics();
    write_ranges(past_ascii);
    for (const Range range : punctuation) write_each(range);
    write_ranges(low_controls);
    write_each({'[', '['});
    if (!bracket_first) write_each({']', ']'});
    write_caret_and_dash();
  }

 private:
  [[nodiscard]] bool covers(Range wanted) const {
    const auto ranges = members_.ranges();
    return std::any_of(ranges.begin(), ranges.end(), [wanted](Range range) {
      return range.first <= wanted.first && wanted.last <= range.last;
    });
  }

  /// People write `[0-9a-f]`, but `[a-z0-9]`.
  void write_alphanumerics() {
    const bool digits_last = covers(capitals) || covers(small_letters);
    if (!digits_last) write_ranges(digits);
    write_ranges(capitals);
    write_ranges(small_letters);
    if (digits_last) write_ranges(digits);
  }

  void write_caret_and_dash() {
    const bool dash = members_.contains('-');
    if (members_.contains('^')) {
      const bool would_negate = out_ == "[";
      if (would_negate && dialect_ == Dialect::ere) return void(out_ += "-^");
      out_ += would_negate ? "\\^" : "^";
    }
    if (dash) append_member(out_, '-', dialect_);
  }

  template <class Write>
  void for_each_within(Range limits, Write write) {
    for (const Range range : members_.ranges()) {
      if (range.first > limits.last) return;
      if (range.last < limits.first) continue;
      write(Range{std::max(range.first, limits.first), std::min(range.last, limits.last)});
    }
  }

  void list(Range range) {
    for (char32_t c = range.first; c <= range.last; ++c) append_member(out_, c, dialect_);
  }

  void write_each(Range limits) {
    for_each_within(limits, [this](Range range) { list(range); });
  }

  void write_ranges(Range limits) {
    for_each_within(limits, [this](Range range) {
      // No engine takes a surrogate as the end of a range.
      if (is_surrogate(range.first)) range.first = 0xE000;
      if (is_surrogate(range.last)) range.last = 0xD7FF;
      const bool depends_on_locale = dialect_ == Dialect::ere && range.last > past_ascii.first;
      // People write `[01]` and `[abc]`, but `[0-2]` and `[a-d]`.
      const char32_t longest_list = range.last <= digits.last ? 2 : 3;
      if (range.last < range.first + longest_list || depends_on_locale) return list(range);
      append_member(out_, range.first, dialect_);
      out_ += '-';
      append_member(out_, range.last, dialect_);
    });
  }

  std::string& out_;
  const CharSet& members_;
  Dialect dialect_;
};

void name_shorthands(Bracket& bracket, Dialect dialect) {
  const CharSet& listed = bracket.listed;
  if (!listed.includes(chars::digit())) return;
  const bool word = listed.includes(chars::word());
  if (listed.includes(CharSet::range(graphic.first, graphic.last))) return;
  if (!word && listed.intersects(chars::letter())) return;
  CharSet rest = listed - (word ? chars::word() : chars::digit());
  if (dialect == Dialect::vim && !(rest.empty() && bracket.named.empty())) return;
  bracket.named += word ? "\\w" : "\\d";
  bracket.listed = std::move(rest);
}

}  // namespace

std::string spell(Bracket bracket, Dialect dialect, bool ascii_shorthands) {
  if (ascii_shorthands) name_shorthands(bracket, dialect);
  std::string& named = bracket.named;
  const bool is_one_escape =
      named.size() == 2 || (named.starts_with("\\p") && named.find('}') + 1 == named.size());
  if (bracket.listed.empty() && is_one_escape) {
    if (bracket.negated) named[1] ^= 'a' ^ 'A';
    return named;
  }
  std::string out = bracket.negated ? "[^" : "[";
  Items(out, bracket.listed, dialect).write_all(named);
  return out += ']';
}

}  // namespace inferex::printing
