#include "engine/model/column.h"

#include <array>
#include <bit>
#include <limits>

namespace inferex::full {
namespace {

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

struct Skeleton {
  std::uint64_t tokens = 0;
  std::uint64_t punctuation = 0;
  std::uint32_t length = 0;
};

Skeleton scan(const Value& value, Column& column) {
  Skeleton skeleton;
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
    skeleton.tokens = skeleton.tokens * 67 + symbol;
    if (!any_of(one, atom::alnum)) skeleton.punctuation = skeleton.punctuation * 67 + symbol;
    ++skeleton.length;
  }
  column.atoms |= seen;
  column.common_atoms &= seen;
  column.digit_count += digits;
  column.letter_count += letters;
  column.blank_count += blanks;
  column.other_count += value.size - digits - letters - blanks;
  return skeleton;
}

bool is_capitalised(const Value& value) {
  return value.size == 0 ||
         (any_of(value.atoms[0], atom::upper) && value.run_end(atom::lower, 1) == value.size);
}

Content content_of(Atoms atoms, Values values) {
  using namespace atom;
  if (atoms == digit) return Content::digits;
  if (within(atoms, lower)) return Content::lower;
  if (within(atoms, upper)) return Content::upper;
  if (within(atoms, ascii_letter)) {
    return all_of(values, is_capitalised) ? Content::capitalised : Content::letters;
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

Evidence evidence_of(std::uint32_t distinct, std::uint32_t present) {
  if (present == 1) return Evidence::lone;
  if (distinct == 1) return present <= 3 ? Evidence::same_few : Evidence::same_many;
  if (distinct == 2) return present <= 3 ? Evidence::two : Evidence::two_repeated;
  if (distinct == 3) return Evidence::three;
  return distinct <= 5 ? Evidence::several : Evidence::many;
}

Shapes shapes_of(std::uint32_t skeletons, std::uint32_t punctuations, std::uint32_t tokens) {
  if (skeletons == 1 && tokens == 1) return Shapes::one_token;
  if (skeletons == 1) return tokens <= 3 ? Shapes::same_short : Shapes::same_long;
  if (punctuations == 1) return Shapes::same_punctuation;
  return punctuations == 2 ? Shapes::two : Shapes::many;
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
  if (is_hex && changes >= 2 && last - first >= 6) return Boundary::inside_hash;
  return changes >= 4 ? Boundary::inside_code : Boundary::field;
}

unsigned sequel_of(Values values) {
  const Value& model = values[0];
  unsigned shared = 4;
  bool all_end = true;
  for (const Value& value : values) {
    all_end &= value.after() == atom::none;
    unsigned length = 0;
    while (length < shared && value.atoms[value.size + length] != atom::none &&
           value.chars[value.size + length] == model.chars[model.size + length]) {
      ++length;
    }
    shared = length;
  }
  return all_end ? 0 : shared + 1;
}

Agreement agreement_of(Atoms next, bool some_end) {
  if (!any_of(next, atom::alnum)) {
    if (std::popcount(next) > 1) return Agreement::separators;
    return some_end && next != atom::none ? Agreement::separator_or_end : Agreement::same_separator;
  }
  if (next != atom::digit && !within(next, atom::letter)) return Agreement::mixed;
  return some_end ? Agreement::text_or_end : Agreement::same_kind;
}

Neighbour common_neighbour(Atoms atoms) {
  if (within(atoms, atom::letter) || std::has_single_bit(atoms)) return neighbour_of(atoms);
  return Neighbour::mixed;
}

}  // namespace

Neighbour neighbour_of(Atoms one) {
  if (one == atom::none) return Neighbour::edge;
  if (any_of(one, atom::blank)) return Neighbour::space;
  if (one == atom::digit) return Neighbour::digit;
  if (any_of(one, atom::letter)) return Neighbour::letter;
  if (one == atom::of("=")) return Neighbour::equals;
  if (one == atom::of(":")) return Neighbour::colon;
  if (any_of(one, atom::of("()[]{}<>"))) return Neighbour::bracket;
  if (any_of(one, atom::of("\"'`"))) return Neighbour::quote;
  if (any_of(one, atom::of("/\\"))) return Neighbour::slash;
  if (one == atom::of("-")) return Neighbour::dash;
  if (one == atom::of(".")) return Neighbour::dot;
  if (one == atom::of("_")) return Neighbour::underscore;
  return any_of(one, atom::of(",;|")) ? Neighbour::comma : Neighbour::other;
}

Boundary boundary_at(const Value& value, Position at) {
  const Atoms last = value.atoms[at - 1];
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
  if (value.chars[at - 1] == value.chars[at]) return Boundary::inside_run;
  if (last == atom::digit && next == atom::digit) return Boundary::inside_number;
  if (last == atom::digit || next == atom::digit) return Boundary::letter_digit;
  const bool case_changes = within(last | next, atom::ascii_letter) &&
                            any_of(last, atom::upper) != any_of(next, atom::upper);
  return case_changes ? Boundary::case_change : Boundary::inside_word;
}

Column::Column(Values all) : values(all), shortest(std::numeric_limits<Position>::max()) {
  Variety<std::u32string_view, 9> texts;
  Variety<std::uint64_t, 2> skeletons;
  Variety<std::uint64_t, 3> punctuations;
  std::uint32_t tokens = 0;
  Atoms previous_atoms = atom::none;
  bool some_end = false;
  Atoms after_skipping = atom::none;
  Atoms after_taking = atom::none;
  for (const Value& value : values) {
    next_atoms |= value.after();
    some_end |= value.after() == atom::none;
    (value.size == 0 ? after_skipping : after_taking) |=
        value.after() == atom::none ? atom::newline : kind_of(value.after());
    if (value.size == 0) continue;
    ++present;
    shortest = std::min(shortest, value.size);
    longest = std::max(longest, value.size);
    previous_atoms |= value.before();
    boundary = std::max(boundary, boundary_at(value, value.size));
    texts.add(value.text());
    const Skeleton skeleton = scan(value, *this);
    skeletons.add(skeleton.tokens);
    punctuations.add(skeleton.punctuation);
    tokens = skeleton.length;
  }
  distinct = texts.count();
  content = content_of(atoms, values);
  evidence = evidence_of(distinct, present);
  shapes = shapes_of(skeletons.count(), punctuations.count(), tokens);
  before = common_neighbour(previous_atoms);
  after = common_neighbour(next_atoms);
  agreement = agreement_of(next_atoms, some_end);
  sequel = sequel_of(values);
  parts_ways = !any_of(after_skipping, after_taking);
}

Broad Column::broad() const {
  if (content == Content::digits) return Broad::digits;
  if (content == Content::upper) return Broad::upper;
  if (within(atoms, atom::letter)) return Broad::letters;
  if (within(atoms, atom::alnum)) return Broad::alnum;
  return any_of(atoms, atom::alnum) ? Broad::text : Broad::symbols;
}

bool Column::is_optional_unit() const {
  if (!optional() || shapes != Shapes::same_short || !within(atoms, atom::alnum)) return false;
  const auto unit_of = [](const Value& value) {
    return value.from(value.run_end(atom::digit)).text();
  };
  const Value& model = first_present();
  return model.atoms[0] == atom::digit && model.atoms[model.size - 1] != atom::digit &&
         all_of(values, [&](const Value& value) {
           return value.size == 0 || unit_of(value) == unit_of(model);
         });
}

Share Column::share() const {
  if (present == 1) return Share::one;
  return present + 1 == values.size() ? Share::all_but_one : Share::some;
}

Digits Column::digits() const {
  const char32_t lead = first_present().chars[0];
  bool shared = true;
  bool years = true;
  bool shared_second = shortest > 2;
  bool high = false;
  bool low = false;
  for (const Value& value : values) {
    if (value.size == 0) continue;
    if (value.size > 1 && value.chars[0] == U'0') return Digits::padded;
    shared &= value.chars[0] == lead;
    shared_second = shared_second && value.chars[1] == first_present().chars[1];
    low |= value.chars[0] == U'1';
    high |= value.chars[0] >= U'8' && value.chars[0] <= U'9';
    years &= value.size == 4 && value.text() >= U"1900" && value.text() <= U"2099";
  }
  if (years) return Digits::year;
  if (shared) return shared_second ? Digits::shared_pair : Digits::shared_lead;
  if (high) return Digits::high_lead;
  return low ? Digits::low_lead : Digits::varied;
}

const Value& Column::first_present() const {
  return *std::find_if(values.begin(), values.end(), [](const Value& v) { return v.size > 0; });
}

std::vector<Value> Column::present_values() const {
  std::vector<Value> taken(values.begin(), values.end());
  std::erase_if(taken, [](const Value& value) { return value.size == 0; });
  return taken;
}

}  // namespace inferex::full
