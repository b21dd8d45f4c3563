// The grammar sees each character as one of some fifty atoms, so that a class is a bit mask.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/regex/char_set.h"

namespace inferex::model {

using Atoms = std::uint64_t;

namespace atom {

constexpr Atoms bit(unsigned index) { return Atoms{1} << index; }

/// Stands before and after every line.
inline constexpr Atoms none = 0;
inline constexpr Atoms digit = bit(0);
inline constexpr Atoms lower_hex = bit(1);
inline constexpr Atoms lower = lower_hex | bit(2);
inline constexpr Atoms upper_hex = bit(3);
inline constexpr Atoms upper = upper_hex | bit(4);
inline constexpr Atoms space = bit(5);
inline constexpr Atoms tab = bit(6);
inline constexpr Atoms newline = bit(7);

inline constexpr std::string_view punctuation_marks = R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)";
inline constexpr unsigned first_punctuation = 8;
inline constexpr unsigned first_script = first_punctuation + punctuation_marks.size();
inline constexpr unsigned script_count = 11;
inline constexpr Atoms punctuation = bit(first_script) - bit(first_punctuation);
inline constexpr Atoms scripts = bit(first_script + script_count) - bit(first_script);
inline constexpr Atoms han = bit(first_script);
inline constexpr Atoms kana = bit(first_script + 1);
/// A letter outside ASCII and the scripts that have an atom, such as an accented one.
inline constexpr Atoms other_letter = bit(first_script + script_count);
inline constexpr Atoms mark = other_letter << 1U;
inline constexpr Atoms emoji = other_letter << 2U;
/// Whatever is left. Only a negated class holds it.
inline constexpr Atoms symbol = other_letter << 3U;
inline constexpr Atoms all = (symbol << 1U) - 1;

inline constexpr Atoms ascii_letter = lower | upper;
inline constexpr Atoms foreign = scripts | other_letter | mark;
inline constexpr Atoms letter = ascii_letter | foreign;
inline constexpr Atoms alnum = letter | digit;
inline constexpr Atoms blank = space | tab;
inline constexpr Atoms separators = punctuation | blank | symbol;

constexpr Atoms of_ascii(char c) {
  if (c >= '0' && c <= '9') return digit;
  if (c >= 'a' && c <= 'z') return c <= 'f' ? lower_hex : lower & ~lower_hex;
  if (c >= 'A' && c <= 'Z') return c <= 'F' ? upper_hex : upper & ~upper_hex;
  if (c == ' ') return space;
  if (c == '\t') return tab;
  if (c == '\n') return newline;
  const std::size_t index = punctuation_marks.find(c);
  return index == std::string_view::npos ? symbol : bit(first_punctuation + index);
}

consteval Atoms of(std::string_view ascii) {
  Atoms atoms = none;
  for (const char c : ascii) atoms |= of_ascii(c);
  return atoms;
}

inline constexpr Atoms word = ascii_letter | digit | of("_");

}  // namespace atom

constexpr bool any_of(Atoms atoms, Atoms among) { return (atoms & among) != 0; }
constexpr bool within(Atoms atoms, Atoms among) { return (atoms & ~among) == 0; }
constexpr Atoms lowest(Atoms atoms) { return atoms & (~atoms + 1); }

template <typename Visit>
void for_each_atom(Atoms atoms, Visit visit) {
  for (; atoms != 0; atoms &= atoms - 1) visit(lowest(atoms));
}

/// The atoms that continue a token: all letters for a letter, else the atom itself.
constexpr Atoms kind_of(Atoms one) { return any_of(one, atom::letter) ? atom::letter : one; }

/// What closes a bracket or a quote; `atom::none` for any other atom.
constexpr Atoms closer_of(Atoms one) {
  if (one == atom::of("(")) return atom::of(")");
  if (one == atom::of("[")) return atom::of("]");
  if (one == atom::of("{")) return atom::of("}");
  if (one == atom::of("<")) return atom::of(">");
  return one & atom::of("\"'`");
}

[[nodiscard]] Atoms atom_of(char32_t c);
[[nodiscard]] CharSet members_of(Atoms atoms);
/// The log of how many characters a person would expect in the class.
[[nodiscard]] float log_size(Atoms atoms);

}  // namespace inferex::model
