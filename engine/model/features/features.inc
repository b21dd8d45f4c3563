// FEATURE(family, use, axis, axis). An axis is a named enum, {n} for the numbers below n, or {}.
// Refit the weights after a change.

// The samples as a whole.
FEATURE(sample_count, trait, {7}, {})
FEATURE(line_length, trait, {7}, {})
FEATURE(lines_equally_long, trait, {}, {})
FEATURE(line_layout, trait, of_enum<Layout>, {})
FEATURE(line_content, trait, of_enum<Content>, {})
FEATURE(lines_recite, trait, {3}, {})
FEATURE(lines_stutter, trait, {3}, {})
FEATURE(line_digit_share, trait, {5}, {})
FEATURE(lines_at_limits, trait, {4}, {})
FEATURE(line_mark, trait, of_enum<Mark>, {})
FEATURE(lines_echo, trait, {3}, {})
FEATURE(lines_are_rows, trait, {}, {})
FEATURE(lines_padded, trait, {}, {})

// A column's values.
FEATURE(content, trait, of_enum<Content>, {})
FEATURE(layout, trait, of_enum<Layout>, {})
FEATURE(distinct, trait, {6}, {4})  // second: how many values repeat another
FEATURE(constant_content, trait, of_enum<Content>, {})
FEATURE(longest, trait, {18}, {})
FEATURE(fixed_width, trait, {18}, {})
FEATURE(fixed_width_evidence, trait, {6}, {})
FEATURE(shortest, trait, {7}, {})
FEATURE(spread, trait, {7}, {})
FEATURE(digest_width, trait, {}, {})
FEATURE(first, trait, of_enum<Role>, {})
FEATURE(last, trait, of_enum<Role>, {})
FEATURE(mark, trait, of_enum<Mark>, {2})  // second: it is in every value
FEATURE(marks, trait, {6}, {})
FEATURE(digits, trait, of_enum<Digits>, {})
FEATURE(magnitude, trait, {9}, {})
FEATURE(vowel_share, trait, {5}, {})
FEATURE(hex_letters, trait, {5}, {})
FEATURE(recites, trait, {}, {})
FEATURE(stutters, trait, {2}, {})  // in some value; in all

// What the values share, and one class for all of them would lose.
FEATURE(same_first_characters, trait, {5}, {})
FEATURE(same_last_characters, trait, {5}, {})
FEATURE(alike_first_tokens, trait, {5}, {3})  // second: how many of them are equal
FEATURE(alike_last_tokens, trait, {5}, {3})
FEATURE(shared_marks, trait, {5}, {})
FEATURE(shared_words, trait, {4}, {})
FEATURE(shared_numbers, trait, {5}, {2})  // second: no value has more
FEATURE(token_count, trait, {6}, {})
FEATURE(unbalanced, trait, {}, {})
FEATURE(holds_record_separator, trait, {}, {})

// Where it stands.
FEATURE(before, trait, of_enum<Role>, {})
FEATURE(before_mark, trait, of_enum<Mark>, {})
FEATURE(second_before, trait, of_enum<Role>, {})
FEATURE(after, trait, of_enum<Role>, {})
FEATURE(after_mark, trait, of_enum<Mark>, {})
FEATURE(second_after, trait, of_enum<Role>, {})
FEATURE(same_text_before, trait, {5}, {})
FEATURE(same_text_after, trait, {5}, {})
FEATURE(starts_at, trait, of_enum<Boundary>, {})
FEATURE(ends_at, trait, of_enum<Boundary>, {})
FEATURE(agreement, trait, of_enum<Agreement>, {})
FEATURE(enclosure, trait, of_enum<Mark>, {})
FEATURE(fills_enclosure, trait, {}, {})
FEATURE(whole_cell, trait, {}, {})
FEATURE(alignment, trait, of_enum<Alignment>, {})
FEATURE(search_ends, trait, {2}, {2})  // it starts its search; it ends it
FEATURE(nested, trait, {2}, {2})       // depth - 1; in a list
FEATURE(among_hex, trait, {}, {})
FEATURE(presence, trait, of_enum<Presence>, {})
FEATURE(skipping_diverges, trait, {}, {})
FEATURE(optional_unit, trait, {}, {})

// Any shape.
FEATURE(factor, label, {}, {})
FEATURE(shape, label, of_enum<ShapeKind>, {})
FEATURE(optional, label, of_enum<ShapeKind>, {})
FEATURE(text_tokens, label, of_enum<Token>, {})
FEATURE(choice_size, label, {6}, {})

FEATURE(run_class, label, of_enum<ClassKind>, {})
FEATURE(unseen, label, of_enum<Unseen>, {})
FEATURE(widening, label, {2}, {})  // the class is negated
FEATURE(overlaps_next, label, {}, {})
FEATURE(lead, label, of_enum<Lead>, {})
FEATURE(count, label, of_enum<Low>, of_enum<High>)
FEATURE(class_bounded, label, of_enum<ClassKind>, {})

FEATURE(format_frequency, label, {3}, {2})  // second: it is only recognised alone
FEATURE(format_gain, label, {10}, {})
FEATURE(format_evidence, label, {7}, {})
FEATURE(format_surprise, label, {7}, {})
FEATURE(format_lag, label, {6}, {})
FEATURE(format_unseen_marks, label, {}, {})
FEATURE(format_free_text, label, {}, {})
FEATURE(format_drops_start, label, {}, {})  // a word that all the values start with
FEATURE(format_size, label, {}, {})
FEATURE(format_variant, label, of_enum<Variant>, {})

FEATURE(group_size, label, {6}, {})
FEATURE(branches, label, {2}, {3})  // branches - 2; lone ones
FEATURE(branch_contrast, label, {6}, {})
FEATURE(branch_likeness, label, {5}, {})
FEATURE(untidy_branches, label, {3}, {})
FEATURE(list_count, label, {3}, {2})  // `*`, `+` or a count; the separator leads
FEATURE(list_varies, label, {3}, {})
FEATURE(list_size, label, {5}, {})
FEATURE(list_layout, label, of_enum<Layout>, {})

FEATURE(rule, label, of_enum<RuleKind>, {})

FEATURE(open_characters, flat, {4}, {})  // digits, letters, blanks, others
FEATURE(text_characters, flat, of_enum<Token>, {})
FEATURE(choice_characters, flat, {}, {})
FEATURE(bounds, flat, {7}, {10})  // least; most, or 0
FEATURE(format_gain_by_frequency, flat, {10}, {3})
FEATURE(format_lag_nats, flat, {}, {})
FEATURE(list_separator, flat, of_enum<Mark>, {2})  // second: it has blanks round it
FEATURE(list_content, flat, of_enum<Content>, {})
FEATURE(list_items, flat, {4}, {6})  // fewest - 1; most - 1
// Second: the low or the high end of a number, a length or a span of characters.
FEATURE(rule_roundness, flat, of_enum<Roundness>, {6})
FEATURE(rule_touch, flat, of_enum<Touch>, {6})
FEATURE(rule_size, flat, of_enum<RuleKind>, {})
FEATURE(rule_rejects_more, flat, of_enum<RuleKind>, {})
FEATURE(rule_usual_word, flat, {}, {})
FEATURE(rule_rivals, flat, {4}, {})

// The log odds that the first answer is right.
FEATURE(sure_by_samples, flat, {6}, {})
FEATURE(sure_by_negatives, flat, of_enum<Negatives>, {})
FEATURE(sure_by_share, flat, {}, {})
FEATURE(sure_by_doubt, flat, {}, {})
FEATURE(sure_by_shapes, flat, of_enum<ShapeKind>, {})
FEATURE(sure_by_classes, flat, of_enum<ClassKind>, {})
FEATURE(sure_by_optionals, flat, {}, {})
FEATURE(sure_by_rule, flat, of_enum<RuleKind>, {})
FEATURE(sure_by_format, flat, {4}, {})
FEATURE(sure_by_layout, flat, of_enum<Layout>, {})
FEATURE(sure_by_stutter, flat, {}, {})
FEATURE(sure_by_length, flat, {4}, {})
// The log odds that, if it is wrong, one of the next few is right.
FEATURE(sure_of_another, flat, {}, {})
