#include "engine/english/notes/examples.h"

#include <algorithm>
#include <array>

#include "engine/english/ccg/symbol.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/regex/offsets.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

/// A shorter run of capitals is rather a value than a fixed prefix.
constexpr std::size_t shortest_prefix = 3;
/// So long a number has a fixed width.
constexpr std::size_t shortest_fixed_number = 6;

// As "ABC" and "123" do.
bool only_counts(std::u32string_view text) {
  return std::ranges::any_of(std::array<std::u32string_view, 6>{U"ABCDEFGH", U"XYZ", U"AAAAA",
                                                                U"1234567890", U"abcdefgh", U"xyz"},
                             [&](std::u32string_view series) { return series.starts_with(text); });
}

// "ABC-123" stands for so many letters and digits, where "PROJ-42" is just one value.
Regex with_shown_counts(const Regex& guess, std::u32string_view example) {
  std::vector<Regex> factors(factors_of(guess).begin(), factors_of(guess).end());
  const auto taken = split(factors, example);
  for (std::size_t i = 0; taken && i < factors.size(); ++i) {
    const std::u32string_view text = (*taken)[i];
    const auto length = static_cast<std::uint32_t>(text.size());
    if (factors[i].kind() != Regex::Kind::repeat || length < 2) continue;
    const auto members = as_class(factors[i].body());
    if (members && ((only_counts(text) && text != U"12") || text.starts_with(U"00") ||
                    (*members == chars::digit() && length >= shortest_fixed_number)))
      factors[i] = Regex::repeat(factors[i].body(), length, length);
  }
  return Regex::concat(std::move(factors));
}

// Capitals and digits, in groups or not: `SN-12AB-3456`.
bool is_code(std::u32string_view example) {
  const CharSet used = CharSet::of(example);
  return used.intersects(chars::upper()) && used.intersects(chars::digit()) &&
         (chars::upper() | chars::digit() | CharSet::of(U"-_/#")).includes(used);
}

// Each run of a code keeps its kind and its length. Its first letters stay as they are if they are
// a word, or short for one of the note's, as in "employee id like E12345".
Regex shape_of_code(const std::string& code, std::string_view note) {
  const std::string words = ' ' + to_lower(note.substr(0, note.find(code)));
  const std::vector<std::string_view> runs = runs_of(code);
  const bool has_one_number = std::ranges::count_if(runs, is_digit, &std::string_view::front) == 1;
  std::vector<Regex> parts;
  for (const std::string_view run : runs) {
    const std::u32string text = decode_utf8(run);
    const auto length = static_cast<std::uint32_t>(run.size());
    const std::size_t word = words.find(' ' + to_lower(run.substr(0, 1)));
    const std::string_view name =
        word == words.npos ? "" : pieces(std::string_view(words).substr(word + 1), " ").front();
    const bool abbreviates = name.size() > 1 && name != "like" && name != "as" && name != "an" &&
                             name != "id" && !name.starts_with("e.g") && name != "such";
    const bool is_prefix = run.data() == code.data() && is_upper(run[0]) &&
                           (length == 1 || !only_counts(text)) &&
                           (abbreviates || length >= shortest_prefix);
    if (!is_alphanumeric(run[0]) || is_prefix) {
      parts.push_back(Regex::literal(text));
    } else if (is_digit(run[0]) && has_one_number && run.end() == runs.back().end() &&
               length <= 2 && run[0] != '0') {
      parts.push_back(run_of(chars::digit()));
    } else {
      const CharSet& members = is_digit(run[0]) ? chars::digit() : chars::upper();
      parts.push_back(Regex::repeat(Regex::set(members), length, length));
    }
  }
  return Regex::concat(std::move(parts));
}

}  // namespace

Regex shape_of(Lines examples, const Query& query, bool keeps_counts) {
  const std::u32string& first = examples[0];
  // A plain word is an example of a meaning, not of a shape.
  if (first.empty() ||
      (chars::letter().includes(CharSet::of(first)) && !chars::upper().contains(first.back())))
    return Regex::nothing();
  keeps_counts = keeps_counts && examples.size() == 1;
  if (keeps_counts && is_code(first)) return shape_of_code(encode_utf8(first), query.description);
  const std::vector<Guess> guesses = query.guess(examples, {}, 1);
  if (guesses.empty()) return Regex::nothing();
  return keeps_counts ? with_shown_counts(guesses[0].regex, first) : guesses[0].regex;
}

const formats::Format* kin_that_fits(const formats::Format& format, Lines examples) {
  const std::vector<std::u32string_view> values(examples.begin(), examples.end());
  const auto fits = [&](const formats::Format& row) {
    return !formats::spellings(row, values, {}, 1).empty();
  };
  if (fits(format)) return &format;
  const formats::Format* best = nullptr;
  for (const formats::Format& row : formats::catalogue()) {
    if (row.group() == format.group() && row.use() < formats::Use::named &&
        (best == nullptr || row.frequency() < best->frequency()) && fits(row))
      best = &row;
  }
  return best != nullptr ? best : &format;
}

bool form_series(Lines examples) {
  if (examples.size() < 2) return false;
  const std::u32string &first = examples.front(), &last = examples.back();
  const std::u32string_view shared(first.begin(), std::ranges::mismatch(first, last).in1);
  const auto is_letter = [](char32_t c) { return chars::letter().contains(c); };
  const auto letters = std::ranges::find_if_not(first, is_letter) - first.begin();
  return std::cmp_greater_equal(letters, shortest_prefix) && letters <= std::ssize(shared) &&
         chars::digit().contains(first.back()) && chars::digit().contains(last.back());
}

}  // namespace inferex::english
