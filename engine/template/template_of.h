#pragma once

#include <span>
#include <string>

#include "engine/template/template.h"

namespace inferex {

/// Takes apart a regex that came with no template. The fields get their values from the samples,
/// and a stretch whose values are of a catalogue format becomes one field of that format.
[[nodiscard]] Template template_of(const Regex& regex, std::span<const std::u32string> samples);

/// Takes a field of a known format apart in the same way.
[[nodiscard]] Parts parts_within(const Part& field);

/// The common format that every value fits, and that has most support. Null if none has any.
[[nodiscard]] const formats::Format* format_of(const Part& field);

/// The size principle: how much likelier the values are under the format, less its price.
/// The format deserves to be named if this is positive.
[[nodiscard]] double support_for(const formats::Format& format, const Part& field);

}  // namespace inferex
