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

}  // namespace inferex
