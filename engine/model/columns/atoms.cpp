#include "engine/model/columns/atoms.h"

#include <utf8proc.h>

#include <bit>
#include <cmath>

#include "engine/text/unicode.h"

namespace inferex::model {
namespace {

constexpr auto ascii_atoms = [] {
  std::array<Atoms, 128> atoms{};
  for (std::size_t c = 0; c < atoms.size(); ++c) atoms[c] = atom::of_ascii(static_cast<char>(c));
  return atoms;
}();

struct Block {
  Atoms atom;
  char32_t first;
  char32_t last;
};

constexpr Atoms script(unsigned index) { return atom::bit(atom::first_script + index); }

// The ranges that people type for each script, which every dialect can express.
constexpr std::array blocks{
    Block{atom::han, 0x4E00, 0x9FFF},   Block{atom::kana, 0x3041, 0x30FF},
    Block{script(2), U'가', U'힣'},     Block{script(3), U'А', U'я'},
    Block{script(3), U'Ё', U'Ё'},       Block{script(3), U'ё', U'ё'},
    Block{script(4), U'Ά', U'ώ'},       Block{script(5), 0x0621, 0x0652},  // Arabic
    Block{script(6), 0x05D0, 0x05EA},                                      // Hebrew
    Block{script(7), 0x0900, 0x0963},                                      // Devanagari
    Block{script(8), 0x0E01, 0x0E4E},                                      // Thai
    Block{script(9), 0x0660, 0x0669},                                      // Arabic-Indic digits
    Block{script(10), 0xFF10, 0xFF19},                                     // full-width digits
    Block{atom::emoji, 0x200D, 0x200D}, Block{atom::emoji, 0x2300, 0x23FF},
    Block{atom::emoji, 0x2600, 0x27BF}, Block{atom::emoji, 0x2B00, 0x2BFF},
    Block{atom::emoji, 0xFE0F, 0xFE0F}, Block{atom::emoji, 0x1F000, 0x1FAFF},
};

CharSet ascii_members(Atoms atoms) {
  std::vector<CharSet::Range> ranges;
  const auto held = [&](char32_t c) {
    return c < ascii_atoms.size() && any_of(ascii_atoms[c], atoms);
  };
  for (char32_t c = 0; c < ascii_atoms.size(); ++c) {
    if (!held(c)) continue;
    const char32_t first = c;
    while (held(c + 1)) ++c;
    ranges.push_back({first, c});
  }
  return CharSet::of_ranges(std::move(ranges));
}

}  // namespace

Atoms atom_of(char32_t c) {
  if (c < ascii_atoms.size()) return ascii_atoms[c];
  for (const Block& block : blocks) {
    if (c >= block.first && c <= block.last) return block.atom;
  }
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) {
    return atom::other_letter;
  }
  return is_combining_mark(c) ? atom::mark : atom::symbol;
}

CharSet members_of(Atoms atoms) {
  if (atoms == atom::digit) return chars::digit();
  if (any_of(atoms, atom::symbol)) {
    const CharSet members = ~ascii_members(~atoms);
    return any_of(atoms, atom::blank | atom::newline) ? members : members - chars::space();
  }
  CharSet members = ascii_members(atoms);
  for (const Block& block : blocks) {
    if (any_of(atoms, block.atom)) members = members | CharSet::range(block.first, block.last);
  }
  if (any_of(atoms, atom::other_letter)) members = members | chars::unicode_letter();
  if (any_of(atoms, atom::mark)) members = members | chars::unicode_mark();
  return members;
}

float log_size(Atoms atoms) {
  const auto size_if = [&](Atoms among, int size) { return any_of(atoms, among) ? size : 0; };
  int size = size_if(atom::digit, 10) + size_if(atom::lower_hex, 6) + size_if(atom::upper_hex, 6) +
             size_if(atom::lower & ~atom::lower_hex, 20) +
             size_if(atom::upper & ~atom::upper_hex, 20) +
             size_if(atom::foreign | atom::emoji | atom::symbol, 30);
  if (const Atoms marks = atoms & (atom::punctuation | atom::blank)) size += std::popcount(marks);
  static const auto logs = [] {
    std::array<float, 128> all{};
    for (std::size_t i = 1; i < all.size(); ++i) all[i] = std::log(static_cast<float>(i));
    return all;
  }();
  return logs[size];
}

}  // namespace inferex::model
