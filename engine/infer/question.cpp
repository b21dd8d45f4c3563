// The best question is the string that splits the hypotheses' probability most evenly. A line of
// the file is the easiest to judge, then a sample with another value in one place, and
// last a made-up string.
#include "engine/infer/question.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/automata/comparison.h"
#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// What a question of each source is worth, for the same split.
constexpr double worth_from_file = 1.6;
constexpr double worth_of_other_value = 1;
constexpr double worth_of_slip = 0.6;
constexpr double worth_made_up = 0.3;
/// A string that only this share of the probability disputes is not worth asking about.
constexpr double least_dissent = 0.002;

constexpr std::size_t most_file_lines = 2'000;
constexpr std::size_t most_witnessed = 6;
/// The samples that are changed, up to this many bytes in all.
constexpr std::size_t most_changed = 4;
constexpr std::size_t bytes_changed = 300;

class Chooser {
 public:
  Chooser(std::span<const Hypothesis> ranked, const std::stop_token& stop)
      : ranked_(ranked), stop_(stop) {
    for (const Hypothesis& hypothesis : ranked) {
      matchers_.emplace_back(hypothesis.regex);
      total_ += hypothesis.probability;
    }
  }

  /// Samples and negatives split nothing, so they are never chosen.
  void consider(std::string_view text, double worth) {
    throw_if_cancelled(stop_);
    if (text.empty() || text.find('\n') != std::string_view::npos) return;
    double yes = 0;
    for (std::size_t i = 0; i < matchers_.size(); ++i)
      yes += matchers_[i].matches(text) ? ranked_[i].probability : 0;
    const double dissent = std::min(yes, total_ - yes) / total_;
    if (dissent >= least_dissent && worth * dissent > best_worth_) {
      best_worth_ = worth * dissent;
      best = text;
    }
  }

  std::optional<std::string> best;

 private:
  std::span<const Hypothesis> ranked_;
  const std::stop_token& stop_;
  std::vector<Matcher> matchers_;
  double total_ = std::numeric_limits<double>::min();
  double best_worth_ = 0;
};

/// Digits, small letters, capitals and other scripts each form tokens.
char32_t kind_of(char32_t c) {
  if (chars::digit().contains(c)) return U'0';
  if (chars::upper().contains(c)) return U'A';
  return chars::lower().contains(c) ? U'a' : chars::ascii().contains(c) ? c : U'é';
}

using Texts = std::vector<std::u32string>;

/// Text of one kind and any length, which reads as a real value might.
std::u32string plausible(char32_t kind, std::size_t length) {
  constexpr std::array<std::u32string_view, 12> words{
      U"x",       U"up",       U"sky",       U"jump",       U"quick",       U"wizard",
      U"journey", U"keyboard", U"pineapple", U"strawberry", U"marketplace", U"thunderstorm"};
  constexpr std::u32string_view digits = U"7294163850";
  const std::u32string_view source =
      kind == U'0' ? digits : words[std::clamp<std::size_t>(length, 1, words.size()) - 1];
  std::u32string text;
  for (std::size_t i = 0; i < length; ++i) text += source[i % source.size()];
  for (char32_t& c : text) c += kind == U'A' ? U'A' - U'a' : 0;
  return text;
}

/// Other values that could stand where a number or a word does.
Texts values_like(const std::u32string& token, char32_t kind) {
  // Far longer, so that one yes settles that there is no bound.
  constexpr std::size_t many_more = 9;
  const std::size_t size = token.size();
  Texts values;
  for (const std::size_t length :
       {size, size + 1, size - 1, size + 2, std::size_t{1}, size + many_more})
    values.push_back(plausible(kind, length));
  if (kind == U'0') {
    values.insert(values.end(), {U'0' + token.substr(1), U'9' + token.substr(1), U'0' + token, U"0",
                                 U'-' + token, token + U".5"});
    return values;
  }
  const std::u32string other_case = plausible(kind == U'a' ? U'A' : U'a', size);
  values.insert(values.end(), {token + U'2', other_case[0] + plausible(kind, size).substr(1),
                               other_case, U'2' + token});
  for (const char32_t mark : std::u32string_view(U"-_. /"))
    values.push_back(token + mark + plausible(kind, 3));
  return values;
}

/// Changes of one character. They look like slips, so they are harder to judge.
Texts slips_of(const std::u32string& token, char32_t kind) {
  const char32_t last = token.back();
  const std::u32string head = token.substr(0, token.size() - 1);
  Texts slips{token + last, head, U""};
  if (kind != U'0' && kind != U'a' && kind != U'A' && kind != U'é') return slips;
  slips.push_back(token + last + last);
  const std::u32string_view others = kind == U'0' ? U"709kK" : kind == U'A' ? U"KZk7" : U"kzK7";
  for (const char32_t other : others)
    slips.insert(slips.end(), {head + other, other + token.substr(1), token + other});
  return slips;
}

void consider_changes(std::string_view sample, Chooser& chooser) {
  const std::u32string line = decode_utf8(sample);
  for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
    const char32_t kind = kind_of(line[start]);
    while (end < line.size() && kind_of(line[end]) == kind) ++end;
    const auto consider = [&](const Texts& changes, double worth) {
      for (const std::u32string& change : changes)
        chooser.consider(encode_utf8(std::u32string(line).replace(start, end - start, change)),
                         worth);
    };
    const std::u32string token = line.substr(start, end - start);
    if (kind == U'0' || kind == U'a' || kind == U'A')
      consider(values_like(token, kind), worth_of_other_value);
    consider(slips_of(token, kind), worth_of_slip);
  }
}

}  // namespace

std::optional<std::string> choose_question(std::span<const Hypothesis> ranked, Lines samples,
                                           Lines file, const std::stop_token& stop) {
  if (ranked.size() < 2) return std::nullopt;
  Chooser chooser(ranked, stop);
  for (const std::string_view line : file.first(std::min(file.size(), most_file_lines)))
    chooser.consider(line, worth_from_file);
  std::vector<std::string_view> changed(std::min(samples.size(), most_changed));
  std::ranges::partial_sort_copy(samples, changed);
  std::size_t bytes = 0;
  for (const std::string_view sample : changed) {
    bytes += sample.size();
    if (bytes <= bytes_changed) consider_changes(sample, chooser);
  }
  for (const Hypothesis& other : ranked.subspan(1, std::min(ranked.size() - 1, most_witnessed))) {
    const std::optional<Comparison> comparison = compare(other.regex, ranked.front().regex);
    if (!comparison) continue;
    for (const auto& witness : {comparison->gained, comparison->lost}) {
      if (witness) chooser.consider(encode_utf8(*witness), worth_made_up);
    }
  }
  return chooser.best;
}

}  // namespace inferex
