// The cost model's tables: TABLE(name, axis, axis, axis). An axis is an enum of traits.h, or
// Upto<n> for a plain index. A factor's cost is the sum of the cells that it touches.

// Any factor: where it leaves the lines, and whether some of them skip it.
TABLE(arrival, Boundary, Agreement, Upto<2>)  // last: the factor is a literal
TABLE(arrival_by_content, Boundary, Broad, Evidence)
TABLE(arrival_by_sequel, Boundary, Sequel, Upto<2>)
TABLE(optional_by_share, Share, Broad, Upto<1>)
TABLE(optional_parts_ways, Upto<1>, Upto<1>, Upto<1>)
TABLE(optional_by_agreement, Agreement, Broad, Upto<1>)

// Specificity: per character that the factor leaves open, and per nat that its class wastes.
TABLE(open_chars, Upto<4>, Upto<1>, Upto<1>)  // digits, letters, blanks, others
TABLE(mixing, Content, Upto<1>, Upto<1>)
TABLE(widening, Broad, Upto<2>, Upto<1>)  // second: the class is negated

// A field that a class describes.
TABLE(field, Upto<1>, Upto<1>, Upto<1>)
TABLE(field_by_shapes, Content, Shapes, Upto<2>)  // last: the values are all the same
TABLE(field_by_sequel, Broad, Sequel, Alignment)
TABLE(field_by_evidence, Content, Evidence, Upto<1>)
TABLE(field_by_width, Broad, Width, Upto<2>)  // last: the values are all the same
TABLE(field_by_before, Broad, Neighbour, Upto<2>)
TABLE(field_by_after, Broad, Neighbour, Upto<2>)
TABLE(field_by_neighbours, Neighbour, Neighbour, Upto<2>)  // last: the content is text
TABLE(field_by_alignment, Content, Alignment, Upto<2>)     // last: it ends the line

// What the values share, and a factor loses by taking them as one. Where the last axis is a flag,
// it says that there are only two different values.
TABLE(lost_lead, Lump, Upto<5>, Upto<3>)  // tokens of one kind; equal tokens
TABLE(lost_trail, Lump, Upto<5>, Upto<3>)
TABLE(lost_chars, Lump, Upto<4>, Upto<4>)  // equal characters at the start; at the end
TABLE(lost_marks, Lump, Upto<4>, Upto<2>)
TABLE(lost_words, Lump, Upto<3>, Upto<2>)
TABLE(lost_stutter, Lump, Upto<3>, Upto<1>)
TABLE(lost_balance, Lump, Upto<1>, Upto<1>) // it opens or closes a bracket or quote, but not both
TABLE(lost_separator, Lump, Upto<1>, Upto<1>)  // one that every line has equally often
TABLE(lost_numbers, Lump, Upto<4>, Upto<2>)  // numbers that every value has; and no more

TABLE(class_kind, ClassKind, Upto<1>, Upto<1>)
TABLE(class_by_content, ClassKind, Content, Upto<1>)
TABLE(class_by_evidence, ClassKind, Evidence, Upto<1>)
TABLE(class_by_shapes, ClassKind, Shapes, Upto<1>)
TABLE(class_by_before, ClassKind, Neighbour, Upto<1>)
TABLE(class_by_after, ClassKind, Neighbour, Upto<1>)
TABLE(class_by_width, ClassKind, Width, Upto<1>)
TABLE(class_among_hex, ClassKind, Broad, Upto<1>)
TABLE(class_by_extras, ClassKind, Upto<6>, Upto<1>)  // punctuation marks in the values
TABLE(class_overlap, Broad, Upto<1>, Upto<1>)        // it also holds what follows

// Unless noted, the last axis is 1 when the values have one length.
TABLE(count_kind, CountKind, Upto<2>, Upto<2>)  // second: the factor is optional
TABLE(count_by_content, CountKind, Content, Upto<2>)
TABLE(count_by_class, CountKind, ClassKind, Upto<2>)
TABLE(count_by_width, CountKind, Broad, Width)
TABLE(count_by_spread, CountKind, Upto<4>, Upto<6>)  // longest - shortest; longest
TABLE(count_by_shortest, CountKind, Upto<5>, Upto<2>)
TABLE(count_by_evidence, CountKind, Broad, Evidence)
TABLE(count_by_digits, CountKind, Digits, Upto<6>)  // last: the width
TABLE(count_by_before, CountKind, Broad, Neighbour)
TABLE(count_by_after, CountKind, Broad, Neighbour)
TABLE(count_bounds, Upto<6>, Upto<7>, Upto<2>)  // least; most, or 0; of one character

// Constant text, token by token.
TABLE(literal_chars, Token, Upto<1>, Upto<1>)
TABLE(literal_token, Token, Evidence, Upto<2>)  // last: it is part of a longer token
TABLE(literal_by_width, Token, Width, Upto<1>)
TABLE(literal_by_before, Token, Neighbour, Upto<1>)
TABLE(literal_by_after, Token, Neighbour, Upto<1>)
TABLE(literal_zeros, Upto<2>, Upto<1>, Upto<1>)  // a number that is all zeros; part of a longer one
TABLE(literal_partial, Token, Upto<2>, Upto<2>)  // the token starts before it; ends after it
TABLE(optional_literal, Token, Share, Upto<1>)
TABLE(optional_literal_chars, Token, Upto<1>, Upto<1>)

// A choice among the values seen.
TABLE(choice_by_repeats, Upto<7>, Upto<5>, Upto<1>)  // distinct values - 2; repeats
TABLE(choice_by_content, Content, Upto<2>, Upto<1>)  // second: some value repeats
TABLE(choice_by_before, Neighbour, Upto<1>, Upto<1>)
TABLE(choice_by_after, Neighbour, Upto<1>, Upto<1>)
TABLE(choice_chars, Broad, Upto<1>, Upto<1>)

// Well-known formats.
TABLE(known, Upto<1>, Upto<1>, Upto<1>)
TABLE(known_format, FormatIndex, Upto<1>, Upto<1>)
TABLE(known_constant, FormatIndex, Upto<1>, Upto<1>)
TABLE(known_unwitnessed, FormatIndex, Upto<1>, Upto<1>)  // some of its punctuation never appears
TABLE(known_embedded, FormatIndex, Upto<1>, Upto<1>)     // the text goes on in the same way
TABLE(known_by_shapes, FormatIndex, Upto<2>, Upto<1>)    // second: the values have one shape
TABLE(known_chars, Upto<1>, Upto<1>, Upto<1>)
TABLE(known_always_signed, Upto<1>, Upto<1>, Upto<1>)

// Factors that hold other factors.
TABLE(group, Token, Share, Upto<1>)  // by its first token
TABLE(group_size, Upto<6>, Upto<1>, Upto<1>)
TABLE(optional_unit, Upto<1>, Upto<1>, Upto<1>)
TABLE(nested_optionals, Upto<2>, Upto<1>, Upto<1>)  // each one inside a group; inside a list
TABLE(list_by_separator, Neighbour, Upto<2>, Upto<2>)  // it leads the list; it has blanks round it
TABLE(list_by_items, Upto<3>, Upto<5>, Upto<3>)        // fewest; most; `*`, `+` or a count
TABLE(list_by_item, Neighbour, Content, Upto<1>)
TABLE(list_by_variety, Upto<4>, Upto<5>, Upto<1>)      // different item counts; factors in an item
TABLE(alternation, Upto<2>, Upto<3>, Upto<2>)          // branches - 2; lone ones; of whole lines
TABLE(alternation_by_contrast, Upto<8>, Upto<2>, Upto<1>)
TABLE(alternation_by_content, Content, Upto<1>, Upto<1>)
TABLE(alternation_by_fit, Upto<3>, Upto<3>, Upto<3>)       // untidy branches; lone ones; contrast
TABLE(alternation_by_likeness, Upto<6>, Upto<2>, Upto<1>)  // across branches; they start differently
TABLE(alternation_branch, Shapes, Upto<4>, Upto<1>)        // second: its lines - 1

// From the posterior to the chance of being right: two intercepts, two slopes.
TABLE(calibration, Upto<4>, Upto<1>, Upto<1>)
