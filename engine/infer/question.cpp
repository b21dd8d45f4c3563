// The best question is the string that splits the hypotheses' probability most evenly. A line of
// the file is the easiest to judge, then a sample with a small change, and last a made-up string.
#include "engine/infer/question.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/automata/comparison.h"
#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

/// What a question of each source is worth, for the same split.
constexpr double worth_from_file = 1.6;
constexpr double worth_from_sample = 1;
constexpr double worth_made_up = 0.4;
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

/// Far longer, so that one yes settles that there is no bound.
std::u32string lengthened(const std::u32string& token) {
  constexpr std::size_t more = 9;
  std::u32string longer = token;
  for (std::size_t i = 0; i < more; ++i) longer += token[(token.size() - 1 + i) % token.size()];
  return longer;
}

/// What a token might have been instead, smallest change first.
std::vector<std::u32string> changes_of(const std::u32string& token) {
  const char32_t last = token.back();
  const char32_t kind = kind_of(last);
  const std::u32string head = token.substr(0, token.size() - 1);
  std::vector<std::u32string> changes{token + last, head, U""};
  if (kind != U'0' && kind != U'a' && kind != U'A' && kind != U'é') return changes;
  const std::u32string_view others = kind == U'0' ? U"709" : kind == U'A' ? U"KZ" : U"kz";
  for (const char32_t other : others) {
    changes.insert(changes.end(), {head + other, other + token.substr(1), token + other});
  }
  changes.insert(changes.end(), {token + last + last, token.substr(0, 1), lengthened(token)});
  for (const char32_t stranger : std::u32string_view(U"kK7")) {
    changes.insert(changes.end(), {head + stranger, stranger + token.substr(1)});
  }
  for (const char32_t mark : std::u32string_view(U"-_. /!")) changes.push_back(token + mark + last);
  changes.push_back(U'-' + token);
  return changes;
}

void consider_changes(std::string_view sample, Chooser& chooser) {
  const std::u32string line = decode_utf8(sample);
  for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
    while (end < line.size() && kind_of(line[end]) == kind_of(line[start])) ++end;
    for (const std::u32string& change : changes_of(line.substr(start, end - start))) {
      chooser.consider(encode_utf8(std::u32string(line).replace(start, end - start, change)),
                       worth_from_sample);
    }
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
