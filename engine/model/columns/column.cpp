#include "engine/model/columns/column.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace inferex::model {
namespace {

/// More than there are atoms.
constexpr std::uint64_t hash_base = 67;
/// In tokens, as in `AB-12`.
constexpr std::uint32_t short_layout = 3;
constexpr std::ptrdiff_t shortest_hash = 6;
/// From letters to digits or back, as in `K1A0B1`.
constexpr unsigned changes_in_a_code = 4;

/// Counts different keys, up to a few.
template <typename Key, std::size_t Most>
class Variety {
 public:
  void add(const Key& key) {
    if (count_ < Most &&
        std::find(keys_.begin(), keys_.begin() + count_, key) == keys_.begin() + count_) {
      keys_[count_++] = key;
    }
  }
  [[nodiscard]] std::uint32_t count() const { return count_; }

 private:
  std::array<Key, Most> keys_;
  std::uint32_t count_ = 0;
};

/// Hashes of a value's kinds of token, with and without its words and numbers.
struct Outline {
  std::uint64_t tokens = 0;
  std::uint64_t punctuation = 0;
  std::uint32_t length = 0;
};

Outline scan(const Value& value, Column& column) {
  Outline outline;
  Atoms seen = atom::none;
  Atoms last_kind = atom::none;
  std::uint32_t digits = 0;
  std::uint32_t letters = 0;
  std::uint32_t blanks = 0;
  for (const Atoms one : std::span(value.atoms, value.size)) {
    seen |= one;
    digits += one == atom::digit ? 1 : 0;
    letters += any_of(one, atom::letter) ? 1 : 0;
    blanks += any_of(one, atom::blank) ? 1 : 0;
    if (any_of(one, last_kind)) continue;
    last_kind = kind_of(one);
    const auto symbol = static_cast<unsigned>(std::countr_zero(last_kind)) + 1;
    outline.tokens = outline.tokens * hash_base + symbol;
    if (!any_of(one, atom::alnum)) outline.punctuation = outline.punctuation * hash_base + symbol;
    ++outline.length;
  }
  column.atoms |= seen;
  column.in_every_value &= seen;
  column.digit_count += digits;
  column.letter_count += letters;
  column.blank_count += blanks;
  column.other_count += value.size - digits - letters - blanks;
  return outline;
}

bool is_capitalised(const Value& value) {
  return value.size == 0 ||
         (any_of(value.atoms[0], atom::upper) && value.run_end(atom::lower, 1) == value.size);
}

/// `camelCase` or `PascalCase`: every capital leads a small letter.
bool is_camel_case(const Value& value) {
  for (Position at = 0; at < value.size; ++at) {
    if (any_of(value.atoms[at], atom::upper) && !any_of(value.at(at + 1), atom::lower))
      return false;
  }
  return true;
}

Content content_of(Atoms atoms, Values values) {
  using namespace atom;
  if (atoms == digit) return Content::digits;
  if (within(atoms, lower)) return Content::lower;
  if (within(atoms, upper)) return Content::upper;
  if (within(atoms, ascii_letter)) {
    if (all_of(values, is_capitalised)) return Content::capitalised;
    return all_of(values, is_camel_case) ? Content::camel : Content::letters;
  }
  if (within(atoms, digit | lower_hex) || within(atoms, digit | upper_hex)) return Content::hex;
  if (within(atoms, digit | lower)) return Content::lower_digits;
  if (within(atoms, digit | upper)) return Content::upper_digits;
  if (within(atoms, digit | ascii_letter)) return Content::alnum;
  if (within(atoms, alnum)) return Content::foreign;
  if (within(atoms, blank)) return Content::blanks;
  if (!any_of(atoms, alnum)) return Content::symbols;
  if (!any_of(atoms, blank)) return any_of(atoms, letter) ? Content::name : Content::numeric;
  return within(atoms, alnum | blank) ? Content::words : Content::prose;
}

Layout layout_of(std::uint32_t outlines, std::uint32_t punctuations, std::uint32_t tokens) {
  if (outlines == 1 && tokens == 1) return Layout::one_token;
  if (outlines == 1) return tokens <= short_layout ? Layout::same_short : Layout::same_long;
  if (punctuations == 1) return Layout::same_punctuation;
  return punctuations == 2 ? Layout::two : Layout::many;
}

/// Whether the letters and digits round a position are a hash or a code; else `Boundary::field`.
Boundary code_around(const Value& value, Position at) {
  constexpr std::ptrdiff_t furthest = 12;
  const Atoms* const here = value.atoms + at;
  const Atoms* first = here;
  while (here - first < furthest && any_of(first[-1], atom::alnum)) --first;
  const Atoms* last = first + 1;
  Atoms seen = *first;
  unsigned changes = 0;
  for (; last - here < furthest && any_of(*last, atom::alnum); ++last) {
    seen |= *last;
    changes += kind_of(*last) != kind_of(last[-1]) ? 1 : 0;
  }
  const bool is_hex = within(seen, atom::digit | atom::lower_hex);
  if (is_hex && changes > 1 && last - first >= shortest_hash) return Boundary::inside_hash;
  return changes >= changes_in_a_code ? Boundary::inside_code : Boundary::field;
}

Agreement agreement_of(Atoms next, bool some_end) {
  if (!any_of(next, atom::alnum)) {
    if (std::popcount(next) > 1) return Agreement::separators;
    return some_end && next != atom::none ? Agreement::separator_or_end : Agreement::same_separator;
  }
  if (next != atom::digit && !within(next, atom::letter)) return Agreement::mixed;
  return some_end ? Agreement::text_or_end : Agreement::same_kind;
}

}  // namespace

Boundary boundary_at(const Value& value, Position at) {
  const Atoms last = *(value.atoms + at - 1);
  const Atoms next = value.atoms[at];
  if (!any_of(last, atom::alnum) || !any_of(next, atom::alnum)) {
    const bool in_run = last == next && any_of(last, atom::blank | atom::emoji);
    if (in_run) return Boundary::inside_run;
    constexpr Atoms joiners = atom::of(".:-/");
    const bool joins =
        (last == atom::digit && any_of(next, joiners) && value.atoms[at + 1] == atom::digit) ||
        (next == atom::digit && any_of(last, joiners) && *(value.atoms + at - 2) == atom::digit);
    return joins ? Boundary::joint : Boundary::field;
  }
  if (value.from(at).follows_hex_prefix()) return Boundary::field;
  if (const Boundary code = code_around(value, at); code != Boundary::field) return code;
  if (*(value.chars + at - 1) == value.chars[at]) return Boundary::inside_run;
  if (last == atom::digit && next == atom::digit) return Boundary::inside_number;
  if (last == atom::digit || next == atom::digit) return Boundary::letter_digit;
  if (any_of(last, atom::scripts) != any_of(next, atom::scripts)) return Boundary::case_change;
  const bool case_changes = within(last | next, atom::ascii_letter) &&
                            any_of(last, atom::upper) != any_of(next, atom::upper);
  return case_changes ? Boundary::case_change : Boundary::inside_word;
}

Column::Column(std::vector<Value> all, const Setting& setting)
    : values(std::move(all)), setting(setting), shortest(std::numeric_limits<Position>::max()) {
  Variety<std::u32string_view, most_distinct> texts;
  Variety<std::uint64_t, 2> outlines;
  Variety<std::uint64_t, 3> punctuations;
  std::uint32_t tokens = 0;
  bool some_end = false;
  for (const Value& value : values) {
    next_atoms |= value.after();
    some_end |= value.after() == atom::none;
    if (value.size == 0) continue;
    ++present;
    shortest = std::min(shortest, value.size);
    longest = std::max(longest, value.size);
    first_atoms |= value.atoms[0];
    boundary = std::max(boundary, boundary_at(value, value.size));
    texts.add(value.text());
    const Outline outline = scan(value, *this);
    outlines.add(outline.tokens);
    punctuations.add(outline.punctuation);
    tokens = outline.length;
  }
  // Where one line has a mark, the others have a boundary too.
  if (setting.is_regrouped && any_of(next_atoms, atom::separators)) boundary = Boundary::field;
  distinct = texts.count();
  content = content_of(atoms, values);
  layout = layout_of(outlines.count(), punctuations.count(), tokens);
  agreement = agreement_of(next_atoms, some_end);
}

bool Column::is_optional_unit() const {
  if (!optional() || layout != Layout::same_short || !within(atoms, atom::alnum)) return false;
  const auto unit_of = [](const Value& value) {
    return value.from(value.run_end(atom::digit)).text();
  };
  const Value& model = first_present();
  return model.atoms[0] == atom::digit && model.atoms[model.size - 1] != atom::digit &&
         all_of(values, [&](const Value& value) {
           return value.size == 0 || unit_of(value) == unit_of(model);
         });
}

const Value& Column::first_present() const {
  return *std::find_if(values.begin(), values.end(), [](const Value& v) { return v.size > 0; });
}

std::vector<Value> Column::present_values() const {
  std::vector<Value> taken(values.begin(), values.end());
  std::erase_if(taken, [](const Value& value) { return value.size == 0; });
  return taken;
}

std::vector<std::u32string_view> Column::distinct_texts() const {
  std::vector<std::u32string_view> texts;
  for (const Value& value : values) {
    if (value.size > 0) texts.push_back(value.text());
  }
  std::sort(texts.begin(), texts.end());
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  return texts;
}

unsigned Column::shared_words() const {
  constexpr Position furthest = 80;
  constexpr unsigned enough = 3;
  const Value& model = first_present();
  unsigned count = 0;
  for (Position start = model.token_end(0), end = 0;
       start < std::min(model.size, furthest) && count < enough; start = end) {
    end = model.token_end(start);
    if (!any_of(model.atoms[start], atom::letter) || end - start == 1) continue;
    // With the character before it, so that a short word is not found inside another.
    const std::u32string_view word = model.first(end).from(start - 1).text();
    count +=
        all_of(values,
               [&](const Value& value) {
                 return value.size == 0 || value.text().find(word) != std::u32string_view::npos;
               })
            ? 1
            : 0;
  }
  return count;
}

bool holds_gap(const Value& value) {
  Position at = value.before() == atom::none ? value.run_end(atom::blank) : 0;
  for (; at < value.size; ++at) {
    if (value.atoms[at] == atom::tab ||
        (value.atoms[at] == atom::space && any_of(*(value.atoms + at - 1), atom::blank)))
      return true;
  }
  return false;
}

bool is_balanced(const Value& value) {
  int depth = 0;
  bool in_quotes = false;
  for (const Atoms one : std::span(value.atoms, value.size)) {
    depth += (any_of(one, atom::of("([{")) ? 1 : 0) - (any_of(one, atom::of(")]}")) ? 1 : 0);
    in_quotes ^= one == atom::of("\"");
    if (depth < 0) return false;
  }
  return depth == 0 && !in_quotes &&
         (value.before() != atom::of("'") || !any_of(value.all_atoms(), atom::of("'")));
}

bool recites(const Value& value) {
  // Three in a row happen by chance inside a longer token.
  constexpr Position telling = 4;
  for (const int step : {1, -1}) {
    Position run = 1;
    for (Position i = 1; i < value.size; ++i) {
      run = value.chars[i] == value.chars[i - 1] + step ? run + 1 : 1;
      if (run + 1 < telling) continue;
      const bool is_whole_token =
          !any_of(value.atoms[i + 1] | *(value.atoms + i - run), kind_of(value.atoms[i]));
      if (run == telling || (is_whole_token && step == 1)) return true;
    }
  }
  return false;
}

bool stutters(const Value& value) {
  for (Position i = 2; i < value.size; ++i) {
    const char32_t c = value.chars[i];
    if (c == value.chars[i - 1] && c == value.chars[i - 2] && c != U'0' && c != U' ') return true;
  }
  return false;
}

}  // namespace inferex::model
