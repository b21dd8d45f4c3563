#include "engine/rewrite/neighbours.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <functional>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/replace.h"
#include "engine/rewrite/traits.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::rewriting {
namespace {

/// The sample's size in blocks of 64 bytes, of which each line takes a whole number. The search
/// does a machine operation for each.
constexpr std::size_t sample_blocks = 112;
constexpr std::size_t block_bytes = 64;
static_assert(sample_blocks <= Neighbours::most_lines);
/// Lines that are sampled for holding one word of an edit, or for having been in a preview.
constexpr std::size_t lines_for_each_word = 24;
constexpr std::size_t most_words = 12;
/// Lines that are looked through for new shapes, and for the uniformity.
constexpr std::size_t lines_for_shapes = 2000;
constexpr std::size_t lines_for_uniformity = 64;
/// Steps for each byte.
constexpr std::size_t preview_effort = 60;

/// 0 up to `low`, 1 from `high` on.
float ramp(float value, float low, float high) {
  return std::clamp((value - low) / (high - low), 0.0F, 1.0F);
}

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

/// Picks the lines that bear most on the edits.
class Sampler {
 public:
  Sampler(std::span<const std::string_view> document, std::span<const std::size_t> edited)
      : document_(document), seen_(edited.begin(), edited.end()) {}

  /// What the preview changed above its correction, nearest first.
  void take_passed(const Substitution& preview, std::size_t correction) {
    Replacing replacing(preview, preview_effort);
    std::string out;
    for (std::size_t i = correction; i > 0 && correction - i < lines_for_shapes; --i) {
      if (blocks_ < sample_blocks / 4 && replacing.replace_all(document_[i - 1], out))
        take(i - 1, sample_blocks / 4);
    }
  }

  /// Past the first few, only those whose brackets and commas fall in a new way.
  void take_holding(std::string_view word) {
    constexpr std::size_t room = sample_blocks * 3 / 4;
    tsl::robin_set<std::uint64_t> nestings;
    std::size_t count = 0;
    std::size_t met = 0;
    for (std::size_t i = 0; i < document_.size() && count < lines_for_each_word &&
                            met < lines_for_shapes && blocks_ < room;
         ++i) {
      if (!holds(document_[i], word)) continue;
      const bool is_new = nestings.insert(nesting_of(document_[i])).second;
      if (++met <= lines_for_each_word * 2 / 3 || is_new) count += take(i, room) ? 1 : 0;
    }
  }

  /// One line of each shape, and then any.
  void take_varied() {
    tsl::robin_set<std::size_t> shapes;
    const std::size_t stride = document_.size() / lines_for_shapes + 1;
    for (std::size_t i = 0; i < document_.size() && blocks_ < sample_blocks; i += stride) {
      const std::string_view line = document_[i].substr(0, limits::rewrite_pair_bytes);
      std::string shape = shape_of(line);
      shape += static_cast<char>(std::ranges::count_if(line, [](char c) { return c <= '9'; }));
      if (shapes.insert(std::hash<std::string>()(shape)).second) take(i, sample_blocks);
    }
    // More rows of the shapes that are there already would only cost time.
    const std::size_t wide_stride = 4 * document_.size() / sample_blocks + 1;
    for (std::size_t i = 0; i < document_.size(); i += wide_stride) {
      if (!document_[i].empty()) take(i, sample_blocks);
    }
  }

  std::vector<std::size_t> taken;

 private:
  bool take(std::size_t index, std::size_t room) {
    const std::size_t bytes = document_[index].size();
    const std::size_t size = bytes / block_bytes + 1;
    if (bytes > limits::rewrite_pair_bytes || blocks_ + size > room) return false;
    if (!seen_.insert(index).second) return false;
    taken.push_back(index);
    blocks_ += size;
    return true;
  }

  std::span<const std::string_view> document_;
  tsl::robin_set<std::size_t> seen_;
  std::size_t blocks_ = 0;
};

/// The text that the edits change, and the words at and around those places.
std::vector<std::string_view> words_of_edits(std::span<const LinePair> pairs) {
  std::vector<std::string_view> words;
  for (const LinePair& pair : pairs) {
    if (!pair.is_edit() || words.size() > most_words) continue;
    const Core core(pair);
    const std::string_view marks = slice(pair.before, start_of(pair.before, core.begin, false),
                                         end_of(pair.before, core.begin, false));
    for (const std::string_view word : {core.old_text, first_word_lost(core.old_text, pair.after),
                                        core.left_word, core.right_word, core.callee, marks}) {
      if (!is_blank_text(word) && std::ranges::find(words, word) == words.end())
        words.push_back(word);
    }
  }
  return words;
}

}  // namespace

Neighbours::Makeup::Makeup(std::string_view line) {
  const std::string shape = shape_of(line);
  tokens = shape.size();
  for (const unsigned char symbol : shape) symbols.set(symbol);
}

Neighbours::Neighbours(std::span<const LinePair> pairs, std::span<const std::string_view> document,
                       std::span<const Preview> previews, bool allows_parts)
    : pairs_(pairs), previews_(previews), has_parts_(allows_parts) {
  // A copy of an edited line is evidence, but not the line itself.
  std::vector<std::size_t> places;
  for (const LinePair& pair : pairs) {
    const auto found = std::ranges::find_if(
        document, [&](std::string_view line) { return line == pair.before || line == pair.after; });
    places.push_back(static_cast<std::size_t>(found - document.begin()));
    has_parts_ &= found == document.end();
    if (pair.is_edit()) edited_.emplace_back(pair.before);
    note_marks(pair.before);
  }
  Sampler sampler(document, places);
  std::ranges::replace(places, document.size(), std::size_t{0});
  if (!previews.empty())
    sampler.take_passed(previews.back().substitution, places[previews.back().pair]);
  for (const std::string_view word : words_of_edits(pairs)) sampler.take_holding(word);
  sampler.take_varied();
  for (const std::size_t index : sampler.taken) {
    describe(lines_.emplace_back(Line{document[index]}), index, places);
    note_marks(document[index]);
  }
  find_delimiter();

  const LinePair& first = *std::ranges::find_if(pairs, &LinePair::is_edit);
  const Core core(first);
  const auto is_name = [](std::string_view text) {
    return is_word(sort_at(text, 0)) && sort_at(text, 0) != Sort::digit && !is_one_of(' ', text);
  };
  const std::size_t shared =
      common_prefix(first.before, first.after) + common_suffix(first.before, first.after);
  auto& degrees = circumstances_.degrees;
  degrees[Circumstances::table] = lines_.empty() ? 0 : uniformity_of(document);
  degrees[Circumstances::renames] = is_name(core.old_text) && is_name(core.new_text) ? 1 : 0;
  degrees[Circumstances::inserts] = shared >= first.before.size() ? 1 : 0;
  degrees[Circumstances::refused] = edited_.size() < pairs.size() ? 1 : 0;
  degrees[Circumstances::parts] = has_parts_ && !lines_.empty() ? 1 : 0;
  degrees[Circumstances::short_document] =
      lines_.empty() ? 0 : 1 - ramp(static_cast<float>(document.size()), 10, 30);
  degrees[Circumstances::no_document] = lines_.empty() ? 1 : 0;
}

/// `places` are where the pairs stand in the document.
void Neighbours::describe(Line& line, std::size_t index,
                          std::span<const std::size_t> places) const {
  line.shape = shape_of(line.text);
  line.likeness = likeness_of(line.text);
  line.is_aside =
      is_blank_text(line.text) || (is_comment(line.text) && !is_comment(pairs_.front().before));
  line.is_first = index == 0;
  line.is_above_first_edit = index < places.front();
  std::string out;
  for (const Preview& preview : previews_) {
    Replacing replacing(preview.substitution, preview_effort);
    line.was_changed = replacing.replace_all(line.text, out) && out != line.text;
    if (index < places[preview.pair]) line.passed = line.was_changed ? out : line.text;
  }
}

float Neighbours::likeness_of(std::string_view line) const {
  const Makeup ours(line);
  float best = 0;
  for (const Makeup& theirs : edited_) {
    const auto ratio = [](std::size_t a, std::size_t b) {
      return static_cast<float>(std::min(a, b)) /
             static_cast<float>(std::max({a, b, std::size_t{1}}));
    };
    const float shared =
        ratio((ours.symbols & theirs.symbols).count(), (ours.symbols | theirs.symbols).count());
    best =
        std::max(best, ramp(shared, 0.3F, 0.8F) * ramp(ratio(ours.tokens, theirs.tokens), 0, 0.4F));
  }
  return best;
}

/// 1 where the lines are rows of one kind, as the edited ones are; 0 in code and prose.
float Neighbours::uniformity_of(std::span<const std::string_view> document) const {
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
  if (count == 0) return 0;
  return (has_parts_ ? ramp(likeness / count, 0.85F, 0.95F) : ramp(likeness / count, 0.35F, 0.8F)) *
         (1 - ramp(code / count, 0.1F, 0.4F)) * (1 - 0.6F * ramp(sentences / count, 0.2F, 0.5F));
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

}  // namespace inferex::rewriting
