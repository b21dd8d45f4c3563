// Formats, and what a description changes in them. Until `unmarked`, a format's regex has a capture
// around each part that can be changed by name, such as "year" or "fraction".
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/english/meaning/denote.h"
#include "engine/formats/catalogue.h"

namespace inferex::english {

/// A format, a mask or any other thing, and the changes to it in the order given.
struct Varied {
  Varied(TermId term, const Terms& terms);

  TermId base;
  const formats::Format* format = nullptr;
  std::vector<TermId> changes;
};

/// The format that a run of statements names, if it says nothing else.
[[nodiscard]] const formats::Format* sole_format(TermId discourse, const Terms& terms);
/// The changes that choose among the catalogue's variants.
[[nodiscard]] formats::Wishes wishes_of(std::span<const TermId> changes, const Terms& terms);
/// Makes any other change. Gives `Regex::nothing()` if it does not apply.
[[nodiscard]] Regex changed(const Regex& marked, TermId change, Denoter& denoter);
[[nodiscard]] Regex with_changes(Regex marked, std::vector<TermId> changes, Denoter& denoter);
[[nodiscard]] std::optional<Regex> part_of(const Regex& marked, std::string_view name);
/// In a format of hex digits, "a digit" and the X of a mask are any of those.
[[nodiscard]] CharSet digits_of(const Regex& format);
[[nodiscard]] Regex with_part(const Regex& marked, std::string_view name, const Regex& part);
[[nodiscard]] Regex unmarked(const Regex& marked);

/// The text that `body` describes, when it is said to be of the format.
[[nodiscard]] Regex spelled_out(const Regex& format, Regex body);
/// What a mask such as `YYYY-MM-DD`, `AAA-999` or `(###) ###-####` stands for. Each character of
/// the `legend` is a part that has yet to be described.
[[nodiscard]] Regex masked(std::string_view mask, const formats::Wishes& wishes,
                           std::string_view legend = {});
/// `Regex::nothing()` unless every change can be made.
[[nodiscard]] Regex varied(TermId term, Denoter& denoter);

}  // namespace inferex::english
