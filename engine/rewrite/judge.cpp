#include "engine/rewrite/judge.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/replace.h"

namespace inferex::rewriting {
namespace {

/// Steps for each byte. A pattern that needs more would be slow in the user's engine too.
constexpr std::size_t judging_effort = 60;
constexpr std::size_t most_compared_edits = 4;
constexpr float like_line = 0.9F;
constexpr float unlike_line = 0.4F;
/// Symbols from which a shape says something.
constexpr std::size_t telling_shape = 3;
/// Lines among which an edit is sure to be needed again.
constexpr float many_lines = 30;

constexpr std::uint64_t bit_of(Feature feature) {
  return std::uint64_t{1} << rows_between(Traits::first, feature);
}

std::uint64_t bit_if(Feature feature, bool holds) { return holds ? bit_of(feature) : 0; }

/// Where a change lies, which is what a refusal is mostly about.
constexpr std::array surroundings = {
    "other_left_word"_f, "other_right_word"_f, "other_left_mark"_f, "other_right_mark"_f,
    "other_head"_f,      "other_callee"_f,     "other_zone"_f};

/// In the order of the features from `same_left_word` on.
constexpr std::array telling_if_shared = {
    "other_left_word"_f,  "other_right_word"_f, "other_left_mark"_f, "other_right_mark"_f,
    "other_head"_f,       "other_callee"_f,     "other_old_text"_f,  "other_old_lengths"_f,
    "other_lost_words"_f, "other_token_shape"_f};

bool has_text(std::string_view line, std::string_view text) {
  return !is_blank_text(text) && has_whole(line, text);
}

}  // namespace

Judge::Judge(const Neighbours& neighbours) : neighbours_(neighbours) {
  for (const LinePair& pair : neighbours.pairs()) {
    if (!pair.is_edit() || edits_.size() == most_compared_edits) continue;
    edits_.push_back(pair);
    edit_traits_.emplace_back(pair, neighbours.delimiter(), neighbours.has_parts());
    compare_lines(pair);
  }
  for (Set& like : likes_) like &= ~done_;
  const auto lines = neighbours.lines();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    note("missed_line"_f, i, !lines[i].is_aside && !done_[i]);
    note("missed_like_line"_f, i, !lines[i].is_aside && !done_[i] && lines[i].likeness > like_line);
    note("missed_previewed"_f, i, lines[i].was_changed && !lines[i].passed);
    note("missed_passed"_f, i, lines[i].passed && lines[i].passed != lines[i].text);
    passed_unchanged_[i] = lines[i].passed == lines[i].text;
  }
  for (const Preview& preview : neighbours.previews()) {
    const LinePair& pair = neighbours.pairs()[preview.pair];
    if (!pair.is_edit() &&
        Replacing(preview.substitution, judging_effort).replace_all(pair.before, out_)) {
      refused_.emplace_back(LinePair{pair.before, out_}, neighbours.delimiter());
    }
  }
}

void Judge::note(Feature miss, std::size_t line, bool holds) {
  if (holds) likes_[rows_between(first_miss, miss)].set(line);
}

void Judge::compare_lines(const LinePair& edit) {
  const std::string_view text = edit.before;
  const Core core(edit);
  const std::size_t first_end = std::min(core.end, core.begin + head_of(core.old_text).size());
  const std::size_t last_begin = std::max(core.begin, start_of(text, core.end, true));
  const std::size_t left = start_of(text, start_of(text, core.begin, false), true);
  const std::size_t right = end_of(text, end_of(text, core.end, false), true);
  const auto is_mark_at = [&](std::size_t at) {
    return at < text.size() && is_ascii(text[at]) && !is_word(sort_at(text, at));
  };
  const std::string_view in_marks = slice(text, core.begin - (is_mark_at(core.begin - 1) ? 1 : 0),
                                          core.end + (is_mark_at(core.end) ? 1 : 0));
  const std::string_view lost = first_word_lost(core.old_text, edit.after);
  const std::string_view gained = first_word_lost(core.new_text, edit.before);
  const std::string shape = shape_of(text);
  const std::string result_shape = shape_of(edit.after);
  const std::string core_shape = shape_of(core.old_text);
  const std::string token_shape = shape_of(core.token);
  const auto lines = neighbours_.lines();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i].text;
    const std::string& own = lines[i].shape;
    if ((own == result_shape && own != shape) || line == edit.after ||
        (has_text(line, gained) && !has_text(line, lost))) {
      done_.set(i);
    }
    note("missed_same_shape"_f, i, own == shape);
    note("missed_same_head"_f, i, head_of(line) == head_of(text));
    note("missed_core"_f, i, has_text(line, core.old_text));
    note("missed_core_in_marks"_f, i, has_text(line, in_marks));
    note("missed_core_after_word"_f, i,
         !core.left_word.empty() && has_text(line, slice(text, left, first_end)));
    note("missed_core_before_word"_f, i,
         !core.right_word.empty() && has_text(line, slice(text, last_begin, right)));
    note("missed_core_shape"_f, i, core_shape.size() >= telling_shape && holds(own, core_shape));
    note("missed_token_shape"_f, i, token_shape.size() >= telling_shape && holds(own, token_shape));
    note("missed_lost_word"_f, i, has_text(line, lost));
    note("missed_left_word"_f, i, has_text(line, core.left_word));
    note("missed_right_word"_f, i, has_text(line, core.right_word));
    note("missed_callee"_f, i, has_text(line, core.callee));
  }
}

void Judge::charge_for_misses(const Set& changed, Account& account) const {
  const std::size_t all = neighbours_.lines().size();
  if (all == 0) return;
  for (std::size_t i = 0; i < likes_.size(); ++i) {
    if (const Set missed = likes_[i] & ~changed; missed.any())
      account.pay_for_lines(first_miss + i * variants, missed.count(), likes_[i].count());
  }
  for (std::size_t most = changed.count(); most < variants; ++most) {
    account.pay("few_changes"_f + most);
    account.pay("few_changes_of_many"_f + most,
                std::min(static_cast<float>(all) / many_lines, 1.0F));
  }
}

Traits Judge::traits_of(const LinePair& pair) {
  const std::hash<std::string_view> hash;
  const auto [entry, is_new] =
      known_.try_emplace(mixed_in(hash(pair.before) * 3, hash(pair.after)), traits_.size());
  if (is_new) traits_.emplace_back(pair, neighbours_.delimiter());
  return traits_[entry->second];
}

/// A bit for each feature from `Traits::first` on that holds of the neighbour's change.
std::uint64_t Judge::oddities_of(std::size_t index, const Traits& traits,
                                 std::span<const Traits> edits) const {
  const Neighbours::Line& line = neighbours_.lines()[index];
  std::uint64_t odd = ~std::uint64_t{0};
  for (const Traits& edit : edits) odd &= traits.differences_from(edit);
  const auto differs = [&](Feature feature) { return (odd & bit_of(feature)) != 0; };
  const bool is_like_refused = std::ranges::any_of(refused_, [&](const Traits& refused) {
    return std::ranges::any_of(surroundings, [&](Feature feature) {
      return differs(feature) && refused[feature] == traits[feature];
    });
  });
  const bool has_same_shape = likes_[rows_between(first_miss, "missed_same_shape"_f)][index];
  return odd |
         bit_if("other_words_around"_f,
                differs("other_left_word"_f) && differs("other_right_word"_f)) |
         bit_if("other_marks_around"_f,
                differs("other_left_mark"_f) && differs("other_right_mark"_f)) |
         bit_if("other_result_of_like_line"_f, has_same_shape && differs("other_result_shape"_f)) |
         bit_if("changed_unlike_line"_f, line.likeness < unlike_line) |
         bit_if("changed_aside"_f, line.is_aside) |
         bit_if("changed_heading"_f, line.is_first && !has_same_shape) |
         bit_if("changed_done_line"_f, done_[index]) |
         bit_if("changed_like_refused"_f, is_like_refused) |
         bit_if("changed_anew"_f, !neighbours_.previews().empty() && !line.was_changed) |
         bit_if("changed_above_first_edit"_f, line.is_above_first_edit) |
         bit_if("changed_passed"_f, line.passed.has_value());
}

std::uint64_t Judge::charge(const Substitution& substitution, const Set& matched, bool names_word,
                            Account& account) {
  Replacing replacing(substitution, judging_effort);
  const auto changes = [&](std::string_view line, Matches& matches) {
    return replacing.replace_all(line, out_, std::bind_front(&Matches::add, &matches, line)) &&
           out_ != line;
  };
  const bool changes_case = std::ranges::any_of(substitution.replacement, [](const auto& part) {
    return part.letter_case != Substitution::Case::kept;
  });
  // A literal may well end within a token. A class that does so has left a part of its value.
  const auto is_run = [](const Substitution::Atom& atom) {
    return atom.kind == Substitution::Atom::Kind::run;
  };
  unsigned whole_edges = ~3U | (is_run(substitution.pattern.front()) ? 1U : 0U) |
                         (is_run(substitution.pattern.back()) ? 2U : 0U);
  for (std::size_t i = 0; i < edits_.size(); ++i) {
    Matches matches;
    changes(edits_[i].before, matches);
    // A name has any number of words to capitalise, whatever the edited ones had.
    matches.count += changes_case ? 1 : 0;
    edit_traits_[i].take(matches);
    whole_edges &= matches.whole_edges;
  }

  static_assert(rows_between(Traits::first, "same_left_word"_f) <= 64);
  std::array<std::size_t, rows_between(Traits::first, "same_left_word"_f)> counts{};
  Set changed;
  std::uint64_t effect = 0;
  const auto lines = neighbours_.lines();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!matched[i]) continue;
    Matches matches;
    std::uint64_t odd = 0;
    if (changes(lines[i].text, matches)) {
      changed.set(i);
      effect = mixed_in(effect + i, std::hash<std::string>()(out_));
      if (lines[i].passed == out_) continue;
      Traits traits = traits_of({lines[i].text, out_});
      traits.take(matches);
      odd = oddities_of(i, traits, edit_traits_) | bit_of("changed_line"_f) |
            bit_if("other_token_edges"_f, (whole_edges & ~matches.whole_edges) != 0) |
            bit_if("changed_by_shape"_f, !names_word);
    }
    odd |= bit_if("changed_with_effort"_f, replacing.gave_up());
    for (; odd != 0; odd &= odd - 1) ++counts[std::countr_zero(odd)];
  }
  charge_for_misses(changed, account);
  const std::size_t count = std::max<std::size_t>(changed.count(), 1);
  for (std::size_t i = 0; i < counts.size(); ++i)
    account.pay_for_lines(Traits::first + i * variants, counts[i], count);
  for (std::size_t i = 0; i < telling_if_shared.size(); ++i) {
    const std::size_t others = counts[rows_between(Traits::first, telling_if_shared[i])];
    if (others > 0) account.pay_for_lines("same_left_word"_f + i * variants, count - others, count);
  }
  return effect;
}

}  // namespace inferex::rewriting
