#include "engine/rewrite/align.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"
#include "engine/text/cancellation.h"

namespace inferex::rewriting {
namespace {

using Case = Substitution::Case;

/// Partial alignments that are kept for each place in the result.
constexpr std::size_t beam_width = 14;
/// Places in the old line, nearest first, from which a copy may start.
constexpr std::size_t most_sources = 12;
/// A copy may stop so many tokens short of all that it could take.
constexpr std::size_t most_backoffs = 4;
/// An edit that is repeated along the line is looked for among so many of its first copies.
constexpr std::size_t most_splits = 6;

/// A stretch of the result. A constant has `from == constant`.
struct Stretch {
  static constexpr std::size_t constant = std::string_view::npos;

  std::size_t at = 0;
  std::size_t size = 0;
  std::size_t from = constant;
  Case letter_case = Case::kept;
  /// Of the alignment up to here.
  float cost = 0;

  [[nodiscard]] bool is_copy() const { return from != constant; }
  [[nodiscard]] std::size_t to() const { return from + size; }
};

float separators_at_ends(std::string_view text) {
  constexpr std::string_view separators = " \t,;|";
  return static_cast<float>(text.find_first_not_of(separators) + text.size() - 1 -
                            text.find_last_not_of(separators));
}

/// Finds whole-line alignments. Each starts with a copy of the line's start and ends with a copy of
/// its end, and either may be empty.
class Aligner {
 public:
  Aligner(const LinePair& pair, bool case_changes)
      : old_(pair.before), new_(pair.after), beams_(new_.size() + 1) {
    versions_[0] = old_;
    for (const Case letter_case : {Case::upper, Case::lower}) {
      std::string& version = versions_.at(static_cast<std::size_t>(letter_case));
      if (case_changes) append_in_case(version, old_, letter_case);
      if (version.size() != old_.size()) version.clear();
    }
  }

  std::vector<std::vector<Stretch>> run() {
    for (const std::size_t size : sizes_to_try(0, 0, common_prefix(old_, new_), true))
      add(beams_[size], {{0, size, 0, Case::kept, 0}, no_step, size});
    const std::size_t shared_end = common_suffix(old_, new_);
    for (std::size_t at = 0; at <= new_.size(); at = next_character(new_, at)) {
      CancellationScope::poll();
      if (beams_[at].empty()) continue;
      const std::vector<Stretch> copies = copies_at(at, beams_[at].front().reached);
      for (const Step& step : beams_[at]) {
        steps_.push_back(step);
        if (new_.size() - at <= shared_end) finish(at);
        for (const Stretch& copy : copies) add_copy(copy);
        if (at < new_.size()) add_constant(at);
      }
    }
    std::vector<std::vector<Stretch>> all;
    for (const Step& last : finished_) all.push_back(path_to(last));
    return all;
  }

 private:
  static constexpr std::size_t no_step = std::string_view::npos;

  struct Step {
    Stretch stretch;
    std::size_t previous = no_step;
    /// The end of the last copy, in the old line.
    std::size_t reached = 0;
  };

  static void add(std::vector<Step>& beam, const Step& step) {
    const auto place = std::ranges::upper_bound(beam, step.stretch.cost, {},
                                                [](const Step& kept) { return kept.stretch.cost; });
    if (place == beam.end() && beam.size() == beam_width) return;
    beam.insert(place, step);
    if (beam.size() > beam_width) beam.pop_back();
  }

  /// What it costs for a copy to start or end at these places in the two lines.
  [[nodiscard]] float cut_cost(std::size_t from, std::size_t at, bool is_start) const {
    const Cut in_old = cut_at(old_, from);
    const Cut in_new = cut_at(new_, at);
    if (in_old != Cut::inside) {
      if (in_new == Cut::inside)
        return is_letter(sort_at(new_, at)) ? costs::join_words : costs::join_numbers;
      return in_old == Cut::hump || in_new == Cut::hump ? costs::cut_at_hump : 0;
    }
    const Sort sort = sort_at(old_, from);
    if (sort == Sort::space) return costs::cut_in_spaces;
    if (in_new == Cut::inside) return costs::cut_in_both;
    return is_letter(sort) && is_start ? costs::copy_end_of_word : costs::cut_in_token;
  }

  /// The longest copy, shorter ones that end with a token, and an initial.
  [[nodiscard]] std::vector<std::size_t> sizes_to_try(std::size_t from, std::size_t at,
                                                      std::size_t most, bool is_prefix) const {
    std::vector<std::size_t> sizes{most};
    for (std::size_t size = most; size > 0 && sizes.size() <= most_backoffs;) {
      size = previous_character(old_, from + size) - from;
      if (cut_at(old_, from + size) != Cut::inside || cut_at(new_, at + size) != Cut::inside)
        sizes.push_back(size);
    }
    const std::size_t least = is_prefix ? 0 : character_at(old_, from).size();
    if (std::ranges::find(sizes, least) == sizes.end()) sizes.push_back(least);
    return sizes;
  }

  [[nodiscard]] std::vector<Stretch> copies_at(std::size_t at, std::size_t near) const {
    std::vector<Stretch> sources;
    for (std::size_t i = 0; i < versions_.size() && at < new_.size(); ++i) {
      const std::string& version = versions_[i];
      for (auto from = version.find(new_[at]); from != std::string::npos;
           from = version.find(new_[at], from + 1)) {
        const bool is_recased = i > 0 && character_at(old_, from) != character_at(version, from);
        // `JOHN` to `John` changes case from inside the word.
        const bool is_sensible = i > 0 ? is_recased && (cut_at(old_, from) != Cut::inside ||
                                                        cut_at(old_, from - 1) != Cut::inside)
                                       : cut_cost(from, at, true) < costs::cut_in_both;
        if (is_sensible) sources.push_back({at, 0, from, static_cast<Case>(i)});
      }
    }
    if (sources.size() > most_sources) {
      std::ranges::stable_sort(sources, {}, [near](const Stretch& source) {
        return std::max(source.from, near) - std::min(source.from, near);
      });
      sources.resize(most_sources);
    }
    std::vector<Stretch> copies;
    for (const Stretch& source : sources) add_sizes(source, copies);
    return copies;
  }

  void add_sizes(Stretch copy, std::vector<Stretch>& copies) const {
    const std::string_view version = versions_.at(static_cast<std::size_t>(copy.letter_case));
    const std::size_t most = common_prefix(version.substr(copy.from), new_.substr(copy.at));
    if (most == 0) return;
    for (const std::size_t size : sizes_to_try(copy.from, copy.at, most, false)) {
      if (!has_alphanumeric(new_.substr(copy.at, size))) continue;
      copy.size = size;
      const float start = cut_cost(copy.from, copy.at, true);
      const float end = cut_cost(copy.to(), copy.at + size, false);
      const bool is_initial = size == character_at(old_, copy.from).size();
      copy.cost = costs::copy + (copy.letter_case == Case::kept
                                     ? start + end
                                     : costs::change_case + (is_initial ? 0 : end));
      copy.cost += costs::copy_separator * separators_at_ends(new_.substr(copy.at, size));
      copies.push_back(copy);
    }
  }

  /// What the copy costs, beyond itself, after the newest step.
  [[nodiscard]] float order_cost(const Stretch& copy) const {
    float cost = copy.from < steps_.back().reached ? costs::copy_backwards : 0;
    for (auto i = steps_.size() - 1; i != no_step; i = steps_[i].previous) {
      const Stretch& earlier = steps_[i].stretch;
      if (earlier.is_copy() &&
          std::max(earlier.from, copy.from) < std::min(earlier.to(), copy.to()))
        return cost + costs::copy_twice;
    }
    return cost;
  }

  /// The newest step's cost. The first copy pays for its end only if no change of case follows.
  [[nodiscard]] float cost_before(const Stretch& next) const {
    const Step& step = steps_.back();
    const bool ends_prefix =
        step.previous == no_step && (next.letter_case == Case::kept || next.from != step.reached);
    return step.stretch.cost + (ends_prefix ? cut_cost(step.reached, step.reached, false) : 0);
  }

  [[nodiscard]] bool continues(const Stretch& copy) const {
    const Stretch& last = steps_.back().stretch;
    return last.is_copy() && last.to() == copy.from && last.letter_case == copy.letter_case;
  }

  void add_copy(Stretch copy) {
    const bool is_suffix = copy.to() == old_.size() && copy.at + copy.size == new_.size() &&
                           copy.letter_case == Case::kept;
    if (continues(copy) || (is_suffix && order_cost(copy) == 0)) return;
    copy.cost += cost_before(copy) + order_cost(copy);
    add(beams_[copy.at + copy.size], {copy, steps_.size() - 1, copy.to()});
  }

  void add_constant(std::size_t at) {
    const Step& step = steps_.back();
    const Sort sort = sort_at(new_, at);
    const bool goes_on = !step.stretch.is_copy() && is_word(sort_before(new_, at));
    Stretch constant{at, character_at(new_, at).size()};
    constant.cost = cost_before(constant) + (!is_alphanumeric(sort) ? costs::new_mark
                                             : !goes_on             ? costs::new_word
                                             : sort == Sort::digit  ? costs::new_digit
                                                                    : costs::new_letter);
    add(beams_[at + constant.size], {constant, steps_.size() - 1, step.reached});
  }

  void finish(std::size_t at) {
    Stretch suffix{at, new_.size() - at, old_.size() - (new_.size() - at)};
    const Stretch& last = steps_.back().stretch;
    if (suffix.size > 0 && (continues(suffix) || order_cost(suffix) > 0)) return;
    const bool follows_recased = last.letter_case != Case::kept && last.to() == suffix.from;
    suffix.cost = cost_before(suffix) + (follows_recased ? 0 : cut_cost(suffix.from, at, true));
    add(finished_, {suffix, steps_.size() - 1, old_.size()});
  }

  [[nodiscard]] std::vector<Stretch> path_to(const Step& last) const {
    std::vector<Stretch> path{last.stretch};
    for (std::size_t i = last.previous; i != no_step; i = steps_[i].previous) {
      const Stretch& stretch = steps_[i].stretch;
      if (!stretch.is_copy() && !path.back().is_copy()) {
        path.back().at = stretch.at;
        path.back().size += stretch.size;
      } else {
        path.push_back(stretch);
      }
    }
    std::ranges::reverse(path);
    return path;
  }

  std::string_view old_;
  std::string_view new_;
  /// The old line in each Case; empty where that is not to be tried.
  std::array<std::string, 3> versions_;
  std::vector<std::vector<Step>> beams_;
  std::vector<Step> steps_;
  std::vector<Step> finished_;
};

/// `XXXX` hides a value rather than setting one.
bool is_new_value(std::string_view text) {
  const bool repeats = std::ranges::adjacent_find(text) != text.end();
  const auto first = std::ranges::find_if(text, [](char c) { return c == 'X' || c == 'x'; });
  const bool is_mask = repeats && first != text.end() && std::ranges::all_of(text, [&](char c) {
                         return c == *first || !has_alphanumeric({&c, 1});
                       });
  return has_alphanumeric(text) && !is_mask;
}

bool shares_word(std::string_view text, std::string_view line) {
  static const SimpleClass word(SimpleClass::Base::word);
  for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
    const std::size_t end = end_of_run(word, text, at);
    if (end > at && has_whole(line, text.substr(at, end - at))) return true;
    at = end;
  }
  return false;
}

/// Marks the kept segments that new letters lengthen into another name.
void mark_renamed(Alignment& alignment) {
  const auto& outputs = alignment.outputs;
  const auto text_of = [&](const Alignment::Output& output) {
    if (!output.segment) return output.text;
    const Alignment::Segment& segment = alignment.segments[*output.segment];
    return alignment.line.substr(segment.begin, segment.end - segment.begin);
  };
  for (std::size_t i = 1; i < outputs.size(); ++i) {
    const auto [left, right] = std::pair(text_of(outputs[i - 1]), text_of(outputs[i]));
    if (!is_word(sort_before(left, left.size())) || !is_word(sort_at(right, 0))) continue;
    if (outputs[i - 1].segment.has_value() == outputs[i].segment.has_value()) continue;
    const std::size_t index = outputs[i].segment.value_or(outputs[i - 1].segment.value_or(0));
    alignment.segments[index].is_renamed = true;
  }
}

/// Marks the dropped segments that lie beside the copies on either side of a new value.
void mark_overwritten(Alignment& alignment) {
  const auto& outputs = alignment.outputs;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].segment || !is_new_value(outputs[i].text)) continue;
    const std::size_t index = i == 0 ? 0 : outputs[i - 1].segment.value_or(0) + 1;
    if (index < alignment.segments.size() && !alignment.segments[index].is_kept)
      alignment.segments[index].is_overwritten = true;
  }
}

/// `stretches` are what stands for the old line's part from `begin` to `end`.
Alignment alignment_of(const LinePair& pair, std::vector<Stretch> stretches, std::size_t begin,
                       std::size_t end, float cost) {
  Alignment alignment{.line = pair.before, .begin = begin, .end = end, .cost = cost};
  for (const Stretch& stretch : stretches) {
    if (stretch.is_copy()) alignment.begin = std::min(alignment.begin, stretch.from);
  }
  if (alignment.begin < begin) {
    stretches.insert(stretches.begin(),
                     {alignment.begin, begin - alignment.begin, alignment.begin});
  }
  std::vector<std::size_t> cuts{alignment.begin, end};
  std::size_t reached = 0;
  for (const Stretch& stretch : stretches) {
    if (!stretch.is_copy()) continue;
    cuts.insert(cuts.end(), {stretch.from, stretch.to()});
    alignment.reorders |= stretch.from < reached;
    reached = stretch.to();
  }
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  for (std::size_t i = 1; i < cuts.size(); ++i)
    alignment.segments.push_back({cuts[i - 1], cuts[i]});
  for (const Stretch& stretch : stretches) {
    if (!stretch.is_copy()) {
      if (stretch.size > 0)
        alignment.outputs.push_back({.text = pair.after.substr(stretch.at, stretch.size)});
      continue;
    }
    for (std::size_t i = 0; i < alignment.segments.size(); ++i) {
      Alignment::Segment& segment = alignment.segments[i];
      if (segment.begin < stretch.from || segment.end > stretch.to()) continue;
      segment.is_kept = true;
      alignment.outputs.push_back({.segment = i, .letter_case = stretch.letter_case});
    }
  }
  const auto& outputs = alignment.outputs;
  alignment.repeats = std::ranges::count_if(outputs, [](const auto& out) {
                        return out.segment.has_value();
                      }) > std::ranges::count_if(alignment.segments, &Alignment::Segment::is_kept);
  alignment.retypes = std::ranges::any_of(
      outputs, [&](const auto& output) { return shares_word(output.text, pair.before); });
  if (alignment.segments.empty() && alignment.begin < common_prefix(pair.before, pair.after) &&
      outputs.size() == 1 && !outputs.front().text.ends_with('.')) {
    alignment.cost += costs::early_insertion;
  }
  mark_renamed(alignment);
  mark_overwritten(alignment);
  return alignment;
}

/// Whether doing the same again, further along the line, could give the rest of the result.
bool may_recur(const Alignment& first, const LinePair& pair) {
  std::array<int, 256> gain{};
  for (const unsigned char c : pair.after) ++gain[c];
  for (const unsigned char c : pair.before) --gain[c];
  for (const Alignment::Output& output : first.outputs) {
    if (output.letter_case != Case::kept) return true;
    if (output.segment) continue;
    if (pair.after.find(output.text) == pair.after.rfind(output.text)) return false;
    for (const unsigned char c : output.text) gain[c] = 0;
  }
  if (first.repeats) return true;
  const bool drops = !std::ranges::all_of(first.segments, &Alignment::Segment::is_kept);
  return std::ranges::all_of(gain, [](int count) { return count <= 0; }) &&
         (drops || pair.after.size() >= pair.before.size());
}

/// Adds the readings that end before the copy `path[index]`, unless an earlier copy comes from
/// further on in the line.
void add_readings(const LinePair& pair, std::span<const Stretch> path, std::size_t index,
                  std::vector<Alignment>& readings) {
  std::size_t left = 0;
  std::size_t right = pair.before.size();
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (!path[i].is_copy()) continue;
    if (i < index) left = std::max(left, path[i].to());
    if (i >= index) right = std::min(right, path[i].from);
  }
  if (left > right) return;
  const std::size_t begin = path.front().size;
  const bool is_whole = index + 1 == path.size();
  std::vector<Stretch> stretches(path.begin() + 1, path.begin() + static_cast<long>(index));
  // The cut at the next copy is paid for, but not the copy.
  const float own_cost = std::max(path[index - 1].cost, path[index].cost - costs::copy);
  // The other places are taken to cost as much, however this path explains them.
  const auto places = static_cast<float>(std::ranges::count_if(path, &Stretch::is_copy) - 1);
  const float cost = is_whole ? path.back().cost : std::max(own_cost, path.back().cost / places);
  const auto add = [&](std::size_t end) {
    Alignment reading = alignment_of(pair, stretches, begin, end, cost);
    if (is_whole || may_recur(reading, pair)) readings.push_back(std::move(reading));
  };
  if (right == path[index].from && (begin < right || !stretches.empty())) add(right);
  if (is_whole || stretches.empty() || stretches.back().is_copy()) return;
  // Marks between two places of an edit are no copy: the `) (` of `(1,2) (3,4)` to `(2,1) (4,3)`.
  const std::string_view dropped = pair.before.substr(left, right - left);
  const std::string_view added = pair.after.substr(stretches.back().at, stretches.back().size);
  const std::size_t shared = dropped.find_first_of(added);
  if (shared == std::string_view::npos || sort_at(dropped, shared) < Sort::space ||
      !is_ascii(dropped[shared])) {
    return;
  }
  stretches.back().size = added.find(dropped[shared]);
  add(left + shared);
}

}  // namespace

std::vector<Alignment> align(const LinePair& pair, bool case_changes) {
  std::vector<Alignment> readings;
  for (const std::vector<Stretch>& path : Aligner(pair, case_changes).run()) {
    for (std::size_t i = 1, splits = 0; i < path.size(); ++i) {
      if (path[i].is_copy() && (splits++ < most_splits || i + 1 == path.size()))
        add_readings(pair, path, i, readings);
    }
  }
  std::ranges::stable_sort(readings, {}, &Alignment::cost);
  std::vector<Alignment> distinct;
  for (Alignment& reading : readings) {
    const auto is_same = [&](const Alignment& other) {
      return other.begin == reading.begin && other.segments == reading.segments &&
             other.outputs == reading.outputs;
    };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(reading));
  }
  return distinct;
}

}  // namespace inferex::rewriting
