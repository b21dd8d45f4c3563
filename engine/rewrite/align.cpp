#include "engine/rewrite/align.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

using Case = Substitution::Case;

/// An edit that is repeated along the line is looked for among so many of its first copies.
constexpr std::size_t most_splits = 6;

/// `XXXX` hides a value rather than setting one, and so does one `x` for a number.
bool is_new_value(std::string_view text, std::string_view old) {
  const bool may_hide =
      std::ranges::adjacent_find(text) != text.end() || sort_at(old, 0) == Sort::digit;
  const auto first = std::ranges::find_if(text, [](char c) { return c == 'X' || c == 'x'; });
  const bool is_mask = may_hide && first != text.end() && std::ranges::all_of(text, [&](char c) {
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
    return output.segment ? alignment.text_of(alignment.segments[*output.segment]) : output.text;
  };
  for (std::size_t i = 1; i < outputs.size(); ++i) {
    const auto [left, right] = std::pair(text_of(outputs[i - 1]), text_of(outputs[i]));
    static const SimpleClass word(SimpleClass::Base::word);
    if (const auto& kept = outputs[i].segment;
        kept && i == 1 && left == "." && !outputs[0].segment && is_letter(sort_at(right, 0))) {
      alignment.segments[*kept].follows_dot = end_of_run(word, right, 0) == right.size();
    }
    if (!is_word(sort_before(left, left.size())) || !is_word(sort_at(right, 0))) continue;
    if (outputs[i - 1].segment.has_value() == outputs[i].segment.has_value()) continue;
    const std::size_t index = outputs[i].segment.value_or(outputs[i - 1].segment.value_or(0));
    alignment.segments[index].is_renamed = true;
    alignment.segments[index].is_padded |=
        outputs[i].segment && left.ends_with('0') && sort_at(right, 0) == Sort::digit;
  }
}

/// Marks the dropped segments that lie beside the copies on either side of a new value.
void mark_overwritten(Alignment& alignment) {
  const auto& outputs = alignment.outputs;
  // Wherever it lies, text that is typed again in another form is no text to discard.
  std::string typed;
  for (const Alignment::Output& output : outputs)
    append_in_case(typed.append(" "), output.text, Case::lower);
  // And a new number may stand for an old one, or for a word, as `03` does for `March`.
  const auto has_digit = [](std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
  };
  for (Alignment::Segment& segment : alignment.segments) {
    std::string dropped;
    append_in_case(dropped, alignment.text_of(segment), Case::lower);
    const bool may_be_renumbered =
        has_digit(dropped) || (alignment.reorders && has_alphanumeric(dropped));
    segment.is_overwritten = !segment.is_kept && (shares_word(dropped, typed) ||
                                                  (may_be_renumbered && has_digit(typed)));
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].segment) continue;
    const std::size_t index = i == 0 ? 0 : outputs[i - 1].segment.value_or(0) + 1;
    if (index >= alignment.segments.size()) continue;
    Alignment::Segment& segment = alignment.segments[index];
    segment.is_overwritten |=
        !segment.is_kept && is_new_value(outputs[i].text, alignment.text_of(segment));
  }
}

}  // namespace

Alignment alignment_of(const LinePair& pair, std::vector<Stretch> stretches, std::size_t begin,
                       std::size_t end, float cost) {
  Alignment alignment{.line = pair.before, .begin = begin, .end = end, .cost_of_stretches = cost};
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
    alignment.changes_case |= stretch.letter_case != Case::kept;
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
  alignment.inserts_early = alignment.segments.empty() && outputs.size() == 1 &&
                            alignment.begin < common_prefix(pair.before, pair.after) &&
                            !outputs.front().text.ends_with('.');
  std::string typed;
  for (const Alignment::Output& output : outputs) typed += output.text;
  alignment.types_unpaired = !is_balanced(typed);
  const std::size_t suffix = pair.before.size() - common_suffix(pair.before, pair.after);
  const std::size_t prefix = common_prefix(pair.before, pair.after);
  for (std::size_t at = alignment.begin + 1; at < end; ++at) {
    if ((at <= prefix || at >= suffix) && cut_at(pair.before, at) == Cut::clean)
      ++alignment.shared_tokens;
  }
  mark_renamed(alignment);
  mark_overwritten(alignment);
  return alignment;
}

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

namespace {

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
  // The other places are taken to cost as much, however this path explains them.
  const auto places = static_cast<float>(std::ranges::count_if(path, &Stretch::is_copy) - 1);
  const float cost =
      is_whole ? path.back().cost : std::max(path[index - 1].cost, path.back().cost / places);
  const auto add = [&](std::size_t end) {
    Alignment reading = alignment_of(pair, stretches, begin, end, cost);
    reading.is_whole = is_whole;
    const bool is_idle = reading.segments.empty() && reading.outputs.empty();
    if (!is_idle && (is_whole || may_recur(reading, pair))) readings.push_back(std::move(reading));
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

void Alignment::charge(Account& account) const {
  const std::size_t variant = is_carried_over ? 2 : is_whole ? 0 : 1;
  const auto pay = [&](Feature feature, bool applies) {
    if (applies) account.pay(feature + variant);
  };
  pay("alignment"_f, true);
  account.pay("cost_of_stretches"_f + variant, cost_of_stretches);
  account.pay("widens_edit"_f + variant, std::log1p(static_cast<float>(shared_tokens)));
  pay("cut_in_token"_f, cut_at(line, begin) == Cut::inside);
  for (const Segment& segment : segments) {
    pay("kept_segment"_f, segment.is_kept);
    pay("cut_in_token"_f, cut_at(line, segment.end) == Cut::inside);
  }
  for (const Output& output : outputs) pay("typed_word"_f, has_alphanumeric(output.text));
  pay("reorders"_f, reorders);
  pay("repeats"_f, repeats);
  pay("retypes"_f, retypes);
  pay("early_insertion"_f, inserts_early);
  pay("types_unpaired"_f, types_unpaired);
}

std::vector<Alignment> align(const LinePair& pair, std::span<const LinePair> all,
                             bool case_changes) {
  std::vector<Alignment> readings;
  for (const std::vector<Stretch>& path : stretches_of(pair, all, case_changes)) {
    for (std::size_t i = 1, splits = 0; i < path.size(); ++i) {
      if (path[i].is_copy() && (splits++ < most_splits || i + 1 == path.size()))
        add_readings(pair, path, i, readings);
    }
  }
  std::ranges::stable_sort(readings, {}, &Alignment::cost_of_stretches);
  std::vector<Alignment> distinct;
  for (Alignment& reading : readings) {
    const auto is_same = [&](const Alignment& other) { return other.is_same_as(reading); };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(reading));
  }
  return distinct;
}

}  // namespace inferex::rewriting
