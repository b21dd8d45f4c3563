#include "engine/rewrite/neighbours.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <functional>
#include <iterator>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"
#include "engine/rewrite/replace.h"
#include "engine/rewrite/traits.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::rewriting {
namespace {

/// The sample's size in blocks of 64 bytes, of which each line takes a whole number. The search
/// does a machine operation for each.
constexpr std::size_t sample_blocks = 64;
constexpr std::size_t block_bytes = 64;
/// Lines that are sampled for holding one word of an edit.
constexpr std::size_t lines_for_each_word = 12;
/// Lines, evenly spaced, that are looked through for new shapes, and for the uniformity.
constexpr std::size_t lines_for_shapes = 4000;
constexpr std::size_t lines_for_uniformity = 100;
/// In a table, even a row that looks different is probably meant.
constexpr float least_likeness = 0.3F;
/// Steps for each byte. A pattern that needs more would be slow in the user's engine too.
constexpr std::size_t judging_effort = 60;

/// 0 up to `low`, 1 from `high` on.
float ramp(float value, float low, float high) {
  return std::clamp((value - low) / (high - low), 0.0F, 1.0F);
}

/// What a line is made of, with all letters alike and all digits alike.
struct Makeup {
  std::bitset<128> symbols;
  std::size_t tokens = 0;
  /// Their order, with the lengths of numbers.
  std::uint64_t shape = 1;

  explicit Makeup(std::string_view line) {
    char last = 0;
    for (std::size_t at = 0; at < line.size(); at = next_character(line, at)) {
      const Sort sort = sort_at(line, at);
      const char symbol = is_letter(sort)       ? 'a'
                          : sort == Sort::digit ? '0'
                          : is_ascii(line[at])  ? line[at]
                                                : '\x7F';
      symbols.set(static_cast<unsigned char>(symbol));
      if (symbol != last) ++tokens;
      if (symbol != last || symbol == '0' || !is_ascii(line[at]))
        shape = mixed_in(shape, static_cast<unsigned char>(symbol));
      last = symbol;
    }
  }
};

std::uint64_t nesting_of(std::string_view line) {
  std::uint64_t hash = 1;
  for (const char c : line.substr(0, limits::rewrite_pair_bytes)) {
    if (c == '(' || c == ')' || c == ',' || c == '"' || c == '[')
      hash = mixed_in(hash, static_cast<unsigned char>(c));
  }
  return hash;
}

bool is_comment(std::string_view line) { return line.starts_with("# ") || line.starts_with("//"); }

bool looks_like_code(std::string_view line) {
  const std::size_t bracket = line.find('(');
  const bool is_call = bracket != std::string_view::npos && is_letter(sort_before(line, bracket));
  return is_call || sort_at(line, 0) == Sort::space || line.ends_with(");") ||
         line.ends_with('{') || line.find(" = ") != std::string_view::npos;
}

/// Whether four words in small letters follow each other.
bool is_sentence(std::string_view line) {
  static const SimpleClass small(SimpleClass::Base::lower);
  std::size_t words = 0;
  for (std::size_t at = 0; at < line.size() && words < 4; ++at) {
    const std::size_t end = end_of_run(small, line, at);
    const bool is_word = end > at && (at == 0 || line[at - 1] == ' ');
    words = is_word ? words + 1 : 0;
    at = end;
  }
  return words == 4;
}

/// The text that the pair changes first, and the words at and around that place.
std::vector<std::string_view> words_of_edit(const LinePair& pair) {
  const std::string_view line = pair.before;
  const auto start_of = [&](std::size_t at, bool of_word) {
    while (at > 0 && is_word(sort_before(line, at)) == of_word) at = previous_character(line, at);
    return at;
  };
  const auto end_of = [&](std::size_t at, bool of_word) {
    while (at < line.size() && is_word(sort_at(line, at)) == of_word) at = next_character(line, at);
    return at;
  };
  const std::size_t first = common_prefix(line, pair.after);
  const std::size_t begin = start_of(first, true);
  const std::size_t end = end_of(first, true);
  const std::size_t left = start_of(begin, false);
  const std::size_t right = end_of(end, false);
  const std::size_t last = std::max(first, line.size() - common_suffix(line, pair.after));
  const auto part = [&](std::size_t from, std::size_t to) { return line.substr(from, to - from); };
  return {part(begin, end), part(start_of(left, true), left), part(right, end_of(right, true)),
          part(first, last), part(left, right)};
}

}  // namespace

Neighbours::Neighbours(std::span<const LinePair> pairs, std::span<const std::string_view> document,
                       const Substitution* earlier, bool allows_parts)
    : pairs_(pairs), has_parts_(allows_parts) {
  choose(document, earlier);
  for (const LinePair& pair : pairs) {
    const std::string_view word = pair.before == pair.after ? "" : words_of_edit(pair).front();
    if (!is_letter(sort_at(word, 0))) continue;
    for (Line& line : lines_) line.has_word |= has_whole(line.text, word);
  }
  for (Line& line : lines_) {
    const bool is_aside = is_comment(line.text) && !is_comment(pairs.front().before);
    line.likeness =
        is_blank_text(line.text) || is_aside ? 0 : std::max(likeness_of(line.text), least_likeness);
    all_.add(line);
    note_marks(line.text);
  }
  for (const LinePair& pair : pairs) note_marks(pair.before);

  find_delimiter();

  float likeness = 0;
  float code = 0;
  float sentences = 0;
  float count = 0;
  const std::size_t stride = document.size() / lines_for_uniformity + 1;
  for (std::size_t i = 0; i < document.size(); i += stride) {
    const std::string_view line = document[i].substr(0, limits::rewrite_pair_bytes);
    if (is_blank_text(line)) continue;
    likeness += likeness_of(line);
    code += looks_like_code(line) ? 1 : 0;
    sentences += is_sentence(line) ? 1 : 0;
    ++count;
  }
  if (count == 0) return;
  // Rows are neither code nor sentences, and none of them must stay as it is.
  const bool spares_a_line =
      std::ranges::any_of(pairs, [](const LinePair& pair) { return pair.before == pair.after; });
  uniformity_ =
      (has_parts_ ? ramp(likeness / count, 0.85F, 0.95F) : ramp(likeness / count, 0.35F, 0.8F)) *
      (1 - ramp(code / count, 0.1F, 0.4F)) * (1 - 0.6F * ramp(sentences / count, 0.2F, 0.5F)) *
      (spares_a_line ? 0.4F : 1);
}

void Neighbours::choose(std::span<const std::string_view> document, const Substitution* earlier) {
  tsl::robin_set<std::size_t> seen;
  // A copy of an edited line is evidence, but not the line itself.
  std::size_t last_edit = 0;
  for (const LinePair& pair : pairs_) {
    auto found = std::ranges::find(document, pair.before);
    if (found == document.end()) found = std::ranges::find(document, pair.after);
    last_edit = found == document.end() ? 0 : static_cast<std::size_t>(found - document.begin());
    if (found != document.end()) seen.insert(last_edit);
  }
  has_parts_ &= seen.empty() && !document.empty();
  const std::size_t passed = earlier != nullptr || pairs_.size() == 1 ? last_edit : 0;
  passed_cost_ = earlier == nullptr                            ? costs::passed_before_first_edit
                 : pairs_.back().before == pairs_.back().after ? costs::passed_before_refusal
                                                               : costs::passed_before_edit;
  std::optional<Replacing> preview;
  if (earlier != nullptr) preview.emplace(*earlier, judging_effort);
  std::string out;
  std::size_t blocks = 0;
  const auto take = [&](std::size_t index, std::size_t limit) {
    const std::string_view line = document[index];
    const std::size_t size = line.size() / block_bytes + 1;
    if (line.size() > limits::rewrite_pair_bytes || blocks + size > limit) return false;
    if (!seen.insert(index).second) return false;
    Line& taken = lines_.emplace_back(Line{line});
    const bool changed = preview && preview->replace_all(line, out) && out != line;
    taken.was_spared = preview && !changed && pairs_.back().before == pairs_.back().after;
    if (index < passed) {
      taken.is_passed_as_changed = changed;
      taken.passed = changed ? std::string_view(passed_texts_.emplace_back(out)) : line;
    }
    blocks += size;
    return true;
  };
  for (std::size_t i = passed; preview && i > 0 && passed - i < lines_for_shapes; --i) {
    if (lines_.size() < lines_for_each_word && preview->replace_all(document[i - 1], out))
      take(i - 1, sample_blocks / 3);
  }
  std::vector<std::string_view> words;
  for (const LinePair& pair : pairs_) {
    if (pair.before == pair.after || words.size() > lines_for_each_word) continue;
    for (const std::string_view word : words_of_edit(pair)) {
      if (!is_blank_text(word) && std::ranges::find(words, word) == words.end())
        words.push_back(word);
    }
  }
  const std::size_t for_words = sample_blocks * 2 / 3;
  for (const std::string_view word : words) {
    // Past the first few, only those whose brackets and commas fall in a new way.
    tsl::robin_set<std::uint64_t> nestings;
    std::size_t taken = 0;
    std::size_t met = 0;
    for (std::size_t i = 0; i < document.size() && taken < lines_for_each_word &&
                            met < lines_for_shapes && blocks < for_words;
         ++i) {
      if (document[i].find(word) == std::string_view::npos) continue;
      const bool is_new = nestings.insert(nesting_of(document[i])).second;
      if (++met <= lines_for_each_word / 2 || is_new) taken += take(i, for_words) ? 1 : 0;
    }
  }
  // One line of each shape, and then any.
  tsl::robin_set<std::uint64_t> shapes;
  const std::size_t stride = document.size() / lines_for_shapes + 1;
  for (std::size_t i = 0; i < document.size() && blocks < sample_blocks; i += stride) {
    if (shapes.insert(Makeup(document[i].substr(0, limits::rewrite_pair_bytes)).shape).second)
      take(i, sample_blocks);
  }
  const std::size_t wide_stride = 2 * document.size() / sample_blocks + 1;
  for (std::size_t i = 0; i < document.size(); i += wide_stride) {
    if (!document[i].empty()) take(i, sample_blocks);
  }
}

float Neighbours::likeness_of(std::string_view line) const {
  const Makeup ours(line);
  float best = 0;
  for (const LinePair& pair : pairs_) {
    if (pair.before == pair.after) continue;
    const Makeup theirs(pair.before);
    const auto ratio = [](std::size_t a, std::size_t b) {
      return static_cast<float>(std::min(a, b)) /
             static_cast<float>(std::max<std::size_t>({a, b, 1}));
    };
    const float shared =
        ratio((ours.symbols & theirs.symbols).count(), (ours.symbols | theirs.symbols).count());
    best =
        std::max(best, ramp(shared, 0.3F, 0.8F) * ramp(ratio(ours.tokens, theirs.tokens), 0, 0.4F));
  }
  return best;
}

void Neighbours::find_delimiter() {
  for (const std::string_view delimiter : {"\t", ",", ";", "|"}) {
    const std::size_t count = columns_before(pairs_.front().before, delimiter);
    const auto alike = std::ranges::count_if(
        lines_, [&](const Line& line) { return columns_before(line.text, delimiter) == count; });
    if (count > 0 && 4 * static_cast<std::size_t>(alike) > 3 * lines_.size())
      return void(delimiter_ = delimiter);
  }
}

void Neighbours::note_marks(std::string_view line) {
  for (const std::string_view pair : {"()", "[]", "{}", "\"\"", "''"}) {
    if (brackets_.find(pair) != std::string::npos) continue;
    for (auto open = line.find(pair[0]); open != std::string_view::npos;) {
      const std::size_t close = line.find(pair[1], open + 1);
      if (close == std::string_view::npos) break;
      if (line.substr(open, close - open).find(',') != std::string_view::npos) {
        brackets_ += pair;
        break;
      }
      open = line.find(pair[0], close + 1);
    }
  }
  if (std::ranges::all_of(line, is_ascii)) return;
  has_combining_marks_ |= std::ranges::any_of(decode_utf8(line), is_combining_mark);
}

float Neighbours::cost_of_reach(const Tally& changed, std::size_t faults) const {
  if (lines_.empty()) return 0;
  const auto log_of = [](std::size_t count) { return std::log1p(static_cast<float>(count)); };
  const float missed = std::max(all_.likeness - changed.likeness, 0.0F);
  float few = changed.count < std::size(costs::few_changes) ? costs::few_changes[changed.count] : 0;
  // A short file has no room for many.
  if (changed.count > 0) few *= ramp(static_cast<float>(lines_.size()), 0, 20);
  faults += all_.passed_as_changed - changed.passed_as_changed;
  return few + costs::missed_words * log_of(all_.with_word - changed.with_word) +
         (faults == 0 ? 0 : passed_cost_ * (1 + log_of(faults - 1) / 4)) +
         uniformity_ * (costs::missed_share_of_table * missed / (all_.likeness + 1) +
                        costs::missed_rows * std::log1p(missed));
}

Neighbours::Verdict Neighbours::judge(const Substitution& substitution, float risk) const {
  Replacing replacing(substitution, judging_effort);
  std::string out;
  const auto changes = [&](std::string_view line, Traits& traits) {
    return replacing.replace_all(line, out,
                                 std::bind_front(&Traits::add, &traits, line, delimiter_)) &&
           out != line;
  };
  std::vector<Traits> edited;
  for (const LinePair& pair : pairs_) {
    if (Traits traits; changes(pair.before, traits)) edited.push_back(traits);
  }
  for (Traits& traits : edited) {
    if (has_parts_ && uniformity_ < 1) traits.starts_line = traits.ends_line = false;
  }
  // A name has any number of words to capitalise, whatever the edited ones had.
  if (std::ranges::any_of(substitution.replacement, [](const auto& part) {
        return part.letter_case != Substitution::Case::kept;
      })) {
    for (Traits& traits : edited) ++traits.matches;
  }
  Verdict verdict;
  Tally tally;
  std::size_t faults = 0;
  float odd = 0;
  float newly_changed = 0;
  float unlike = 0;
  for (const Line& line : lines_) {
    Traits traits;
    const bool changed = changes(line.text, traits);
    verdict.effect = mixed_in(verdict.effect, changed ? std::hash<std::string>()(out) : 1);
    if (!changed) {
      odd += replacing.gave_up() ? 1 : 0;
      continue;
    }
    const float how_odd = line.passed == out         ? 0
                          : is_blank_text(line.text) ? 1
                                                     : oddness(traits, edited, uniformity_,
                                                               risk == costs::changes_by_word);
    odd += how_odd;
    newly_changed += line.was_spared ? 1 : 0;
    if (line.passed && line.passed != out && (!line.is_passed_as_changed || how_odd != 1)) ++faults;
    if (how_odd < 1) {
      tally.add(line);
      tally.likeness -= line.likeness * how_odd;
    }
    unlike += 1 - line.likeness * uniformity_;
  }
  verdict.cost = cost_of_reach(tally, faults) + costs::odd_changes * std::log1p(odd) +
                 costs::new_changes_after_refusal * std::log1p(newly_changed) +
                 risk * std::log1p(unlike);
  return verdict;
}

}  // namespace inferex::rewriting
