#pragma once

#include "engine/model/frontier.h"

namespace inferex::full {

/// Charges a factor for the structure that all its values share and that it does not spell out:
/// the same first and last tokens, punctuation, words or doubled letters.
void add_lost_structure(Price& price, const Offers& offers, Lump lump);

/// How many of the first words of the first value are in every value, up to 2.
[[nodiscard]] unsigned shared_words(const Column& column);

/// Whether its brackets and quotes pair up.
[[nodiscard]] bool is_balanced(const Value& value);

}  // namespace inferex::full
