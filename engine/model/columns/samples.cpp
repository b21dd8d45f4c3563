#include "engine/model/columns/samples.h"

#include <algorithm>
#include <cmath>

#include "engine/model/columns/column.h"

namespace inferex::model {
namespace {

/// What a Value may read beyond its line.
constexpr std::size_t margin = 2;
/// The mean length up to which samples are single values, such as a date or a code.
constexpr std::size_t longest_value = 24;
/// Fewer lines than this agree by chance.
constexpr std::size_t fewest_rows = 3;

Atoms find_record_separators(Values lines) {
  if (lines.size() < fewest_rows) return atom::none;
  Atoms regular = lines[0].all_atoms() & atom::of(",;|\t/:=");
  for_each_atom(regular, [&](Atoms one) {
    const auto count = [&](const Value& line) {
      return std::count(line.atoms, line.atoms + line.size, one);
    };
    const auto expected = count(lines[0]);
    if (!all_of(lines, [&](const Value& line) { return count(line) == expected; })) regular &= ~one;
  });
  return regular;
}

}  // namespace

Samples::Samples(std::span<const std::u32string> lines) {
  std::size_t size = margin;
  for (const std::u32string& line : lines) size += line.size() + margin;
  chars_.reserve(size);
  chars_.resize(margin);
  atoms_.resize(size);
  enclosures_.resize(size);
  for (const std::u32string& line : lines) append(line);
  record_separators = find_record_separators(values_);
  are_balanced = all_of(values_, is_balanced);
  are_long = total_length(values_) > longest_value * lines.size();
  const auto count = static_cast<float>(lines.size());
  weight = (1 + std::log(count) / 2) / count;
}

void Samples::append(const std::u32string& line) {
  const std::size_t start = chars_.size();
  chars_.append(line).append(margin, 0);
  values_.push_back({&chars_[start], &atoms_[start], static_cast<Position>(line.size())});
  std::vector<Atoms> open{atom::none};
  for (std::size_t at = start; at < start + line.size(); ++at) {
    const Atoms one = atoms_[at] = atom_of(chars_[at]);
    atoms |= one;
    have_padding |= one == atom::space && atoms_[at - 1] == atom::space;
    enclosures_[at] = open.back();
    const bool is_apostrophe = one == atom::of("'") && any_of(atoms_[at - 1], atom::letter);
    if (one == closer_of(open.back())) {
      open.pop_back();
    } else if (closer_of(one) != atom::none && !is_apostrophe) {
      open.push_back(one);
    }
  }
}

}  // namespace inferex::model
