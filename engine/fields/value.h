// What one field may hold. A few samples say little about the next line, and what follows a field
// shows where it ends. So only numbers, levels, times and addresses are held to their shape.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/fields/reading.h"

namespace inferex {

[[nodiscard]] Part text_part(Regex regex);

/// `anything` is all that the field can hold.
[[nodiscard]] Part value_part(std::vector<std::u32string> values, const Regex& anything);

/// A field that has its values, and no regex yet.
[[nodiscard]] Part open_field(std::vector<std::u32string> values);

/// Lets each open field hold anything up to what follows it, and gives each clause the regex of
/// its branches. A clause with one branch is optional. `rest` follows the parts.
void close_fields(Parts& parts, Regex rest);

/// Reads `count` of the lines, and again with those that it misses, until it matches all.
[[nodiscard]] std::optional<Template> reading_of_all(
    Lines lines, std::size_t count, const std::function<std::optional<Template>(Lines)>& reading_of,
    const std::stop_token& stop);

}  // namespace inferex
