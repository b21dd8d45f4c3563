// Two ways to meet halfway: mend what the words say, or correct what the samples suggest.
#pragma once

#include <functional>
#include <vector>

#include "engine/english/interpret.h"
#include "engine/english/parsed.h"

namespace inferex::english {

/// The readings that match every sample and no negative, as they are or after the repairs in
/// model/repairs.txt. Stops after about `most_work` characters have been read.
[[nodiscard]] std::vector<Reading> reconcile(Parsed& parsed, const Query& query,
                                             std::size_t most_work);

/// Adds the counted classes, ranges and choices within a phrase, such as "2 to 5 letters".
void add_pieces(TermId phrase, Denoter& denoter, std::vector<Regex>& pieces);

/// Puts each piece in the next slot where the regex still `fits`, and in the slots like it that no
/// other piece wants.
[[nodiscard]] Regex grafted(const Regex& regex, std::span<const Regex> pieces,
                            const std::function<bool(const Regex&)>& fits);

}  // namespace inferex::english
