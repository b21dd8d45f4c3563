// Phrases that the command line, the hover and the pickers share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/infer/infer.h"

namespace inferex::server {

/// "62%". Never rounds to certainty or to nothing.
[[nodiscard]] std::string percentage(double probability);

/// "accepts" or "rejects", as the candidate does with its witness.
[[nodiscard]] std::string verb_for(const Witness& witness);

/// How a candidate differs from the first, with its witness; empty for the first.
[[nodiscard]] std::string contrast_of(const Candidate& candidate);

/// `Should "25:00" match?`, on one line. Spaces that stand together are drawn, so they can be
/// counted.
[[nodiscard]] std::string prompt_for(std::string_view text);

inline constexpr std::string_view nothing_to_ask =
    "no question is left that would change the regex";

/// Adds the notes on the candidate at `index` that are not yet given. Past the first, they say so.
void add_new_notes(std::vector<std::string>& notes, const std::vector<std::string>& more,
                   std::size_t index);

/// Leaves out those on other candidates, which mean nothing where these are not listed.
[[nodiscard]] std::vector<std::string> notes_on_first(std::vector<std::string> notes);

/// `"GET", "POST"`
[[nodiscard]] std::string values_phrase(const CapturedField& field);

/// A line for each field: its name, and the values that it captures.
[[nodiscard]] std::vector<std::string> table_of(const std::vector<CapturedField>& fields);

/// Joins the phrases that are not empty with " · ".
[[nodiscard]] std::string joined(const std::vector<std::string>& phrases);

}  // namespace inferex::server
