// What a reading of an edit costs, roughly in nats. The figures were chosen, not fitted, with an
// eye on tests/data/rewrites.txt; docs/rewrite.md says how they do on others.
#pragma once

namespace inferex::rewriting::costs {

// Aligning: each stretch of the result is a copy or is typed anew.
inline constexpr float copy = 0.5F;
inline constexpr float copy_backwards = 0.5F;
/// A separator is more often typed again than moved along with a value.
inline constexpr float copy_separator = 0.45F;
inline constexpr float copy_twice = 1.5F;
/// In code a word that is typed again is seldom a copy, and in a table it mostly is.
inline constexpr float copy_twice_outside_table = 1.2F;
inline constexpr float retyped_word_in_table = 2.0F;
/// Where an insertion could lie in several places, people add at the last.
inline constexpr float early_insertion = 0.7F;
/// `).trim(` is `.trim()` read from the wrong place.
inline constexpr float unpaired_brackets = 0.8F;
inline constexpr float change_case = 1.6F;
inline constexpr float new_word = 2.6F;
inline constexpr float new_letter = 0.15F;
inline constexpr float new_digit = 0.8F;
inline constexpr float padding_zero = 1.0F;
inline constexpr float new_mark = 0.2F;

// Where a copy starts or ends other than between tokens. Two words share letters by accident.
inline constexpr float cut_at_hump = 0.4F;
inline constexpr float cut_in_spaces = 0.3F;
inline constexpr float cut_in_token = 0.6F;
inline constexpr float join_numbers = 0.6F;
inline constexpr float join_words = 1.4F;
inline constexpr float copy_end_of_word = 1.6F;
inline constexpr float cut_in_both = 3.0F;

// Literal text in the pattern. What is dropped is seldom variable, and what is moved seldom fixed.
inline constexpr float dropped_word = 0.2F;
inline constexpr float dropped_number = 0.8F;
inline constexpr float kept_word = 0.9F;
inline constexpr float kept_word_in_table = 1.6F;
/// `size` in `size` to `self.size`
inline constexpr float touching_word = 0.5F;
inline constexpr float context_word = 1.0F;
inline constexpr float kept_number = 2.2F;
inline constexpr float rest_of_word = 0.05F;
inline constexpr float edited_mark = 0.1F;
inline constexpr float context_mark = 0.35F;
inline constexpr float context_space = 0.2F;
inline constexpr float several_spaces = 1.0F;
inline constexpr float optional_mark = 2.8F;

// Classes.
inline constexpr float digits = 0.5F;
inline constexpr float word = 0.55F;
inline constexpr float capitals = 0.8F;
inline constexpr float letters = 0.95F;
inline constexpr float non_spaces = 0.85F;
inline constexpr float word_with_marks = 1.15F;
inline constexpr float non_digits = 1.3F;
inline constexpr float spaces = 0.3F;
inline constexpr float one_space_as_class = 0.5F;
inline constexpr float separators = 1.8F;
inline constexpr float up_to_delimiter = 0.8F;
inline constexpr float anything = 0.95F;
inline constexpr float anything_again = 0.25F;
inline constexpr float adjacent_wide_runs = 1.0F;
inline constexpr float lazy = 0.3F;
inline constexpr float nested = 1.5F;
inline constexpr float counted_fields = 1.5F;
/// For each token that one run swallows, up to `swallowed_most` in all.
inline constexpr float swallowed_token = 0.06F;
inline constexpr float swallowed_most = 0.5F;
/// For `*` where `+` is usual, or the reverse.
inline constexpr float other_least_count = 0.2F;
inline constexpr float narrow_run_may_be_empty = 1.3F;
inline constexpr float counted_token = 0.25F;
inline constexpr float counted_part_of_token = -0.15F;
inline constexpr float open_part_of_number = 0.5F;
/// `3` to `03` is not meant for `12`, even in a table.
inline constexpr float padded_to_any_length = 6.0F;
inline constexpr float counted_word = 2.4F;
inline constexpr float run_stops_early = 0.35F;
inline constexpr float class_as_context = 1.5F;
inline constexpr float class_as_context_in_table = 0.2F;
inline constexpr float wide_class_as_context = 0.5F;
/// The `write` of `write` to `write_all` is a name, not a value.
inline constexpr float class_in_new_name = 1.5F;
/// Only a name may follow the dot of `config.host`.
inline constexpr float no_name_after_dot = 3.0F;
inline constexpr float non_spaces_for_marks = 0.35F;
inline constexpr float column = 0.45F;
/// Dropping varied words loses what they said, which is usual only in a table.
inline constexpr float dropped_class = 1.8F;
inline constexpr float dropped_class_in_table = 0.2F;
/// A class for some letters of a word, as if `colour` to `color` dropped any fifth letter.
inline constexpr float part_of_word = 2.0F;
/// Paid once, for writing one new value over many.
inline constexpr float overwritten_number = 2.5F;
inline constexpr float overwritten_word = 6.0F;
inline constexpr float overwritten_class_in_table = 14.0F;

// The ends of the pattern.
inline constexpr float anchor = 0.5F;
inline constexpr float anchor_in_table = 0.0F;
inline constexpr float no_anchor_in_table = 0.4F;
/// Whoever types a part of a line means all of it, the more so if no word is replaced.
inline constexpr float ends_within_part = 3.5F;
inline constexpr float ends_within_part_at_word = 1.8F;
inline constexpr float no_word_edge = 0.5F;
inline constexpr float ends_at_hump = 0.9F;
/// `item1` and `item2` are of one family.
inline constexpr float ends_before_number = 0.3F;
inline constexpr float ends_in_token = 1.5F;
inline constexpr float ends_in_word_in_table = 0.4F;
inline constexpr float ends_with_wide_run = 0.7F;
inline constexpr float lookaround = 2.3F;
/// It refuses what the edit adds, so that nothing is done twice.
inline constexpr float lookaround_for_done = 0.6F;
inline constexpr float lookaround_letter = 0.02F;
inline constexpr float lookaround_word = 0.4F;

// What it does to the other lines. Most are paid for the logarithm of a count of lines.
/// People repeat an edit because it is needed again: by the number of other lines that change.
inline constexpr float few_changes[] = {6.0F, 1.3F, 0.7F, 0.3F};
inline constexpr float missed_share_of_table = 5.0F;
inline constexpr float missed_rows = 1.1F;
/// Lines that hold the pattern's first word, and stay as they are.
inline constexpr float near_misses = 1.0F;
/// Lines that hold the word which was edited, and stay as they are.
inline constexpr float missed_words = 0.8F;
/// People work from the top down. So they have passed the lines above their first edit, and those
/// above a correction, and probably found no fault there. Paid for differing on any of them.
inline constexpr float passed_before_first_edit = 0.7F;
inline constexpr float passed_before_edit = 2.0F;
inline constexpr float passed_before_refusal = 3.5F;
/// A refusal narrows an edit, and seldom brings in further lines.
inline constexpr float new_changes_after_refusal = 0.7F;
inline constexpr float odd_changes = 1.6F;
/// Changing many lines is a risk, the more so the less the pattern names.
inline constexpr float changes_by_word = 0.05F;
inline constexpr float changes_by_mark = 0.35F;
inline constexpr float changes_by_shape = 1.8F;
/// What is left of that for each further mark or number in the shape.
inline constexpr float share_for_each_detail = 0.45F;
inline constexpr float changes_by_rare_shape = 0.1F;

}  // namespace inferex::rewriting::costs
