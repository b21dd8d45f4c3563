// Which short values are of one kind. They are first sorted by outline: their punctuation, or a
// type that has many, such as an email address. Then a kind gives up the few values that break a
// habit of the others: a width, a case, a sign, or a small set of words.
#pragma once

#include <stop_token>
#include <vector>

#include "engine/lines/grouping/groups.h"

namespace inferex::grouping {

[[nodiscard]] std::vector<Group> group_by_shape(Lines lines, const Members& values,
                                                const std::stop_token& stop);

}  // namespace inferex::grouping
