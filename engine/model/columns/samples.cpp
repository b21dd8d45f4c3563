#include "engine/model/columns/samples.h"

#include <algorithm>
#include <bit>
#include <cmath>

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

/// Bit n is set if a group ends after n letters and digits.
std::uint64_t group_ends(const Value& line) {
  constexpr Position longest_grouped = 40;
  std::uint64_t ends = 0;
  for (Position at = 0, count = 0; at < line.size && line.size <= longest_grouped; ++at) {
    if (!any_of(line.atoms[at], atom::alnum)) continue;
    ++count;
    if (!any_of(line.at(at + 1), atom::alnum)) ends |= std::uint64_t{1} << count;
  }
  return ends;
}

bool differ_in_grouping(Values lines, Atoms atoms) {
  constexpr int fewest_characters = 5;
  // Points and commas alone make decimals and thousands.
  if (!any_of(atoms, atom::of(" -/")) ||
      !within(atoms, atom::digit | atom::upper | atom::of(" -/.()")))
    return false;
  std::uint64_t in_any = 0;
  for (const Value& line : lines) in_any |= group_ends(line);
  const auto is_as_long = [&](const Value& line) {
    return std::bit_width(group_ends(line)) == std::bit_width(in_any) &&
           any_of(line.all_atoms(), atom::digit);
  };
  const auto has_every_group = [&](const Value& line) { return group_ends(line) == in_any; };
  return static_cast<int>(std::bit_width(in_any)) > fewest_characters &&
         all_of(lines, is_as_long) && std::ranges::any_of(lines, has_every_group) &&
         !all_of(lines, has_every_group);
}

bool is_echo(const Value& line, const Value& other) {
  const std::u32string_view a = line.text();
  const std::u32string_view b = other.text();
  const auto shorter = static_cast<Position>(std::min(a.size(), b.size()));
  const auto start = static_cast<Position>(std::ranges::mismatch(a, b).in1 - a.begin());
  Position end = 0;
  while (start + end < shorter && a[a.size() - 1 - end] == b[b.size() - 1 - end]) ++end;
  const auto is_one_token = [&](const Value& value) {
    const Value changed = value.first(value.size - end).from(start);
    return changed.size == 0 || changed.token_end(0) == changed.size;
  };
  return 2 * (start + end) > shorter && (is_one_token(line) || is_one_token(other));
}

std::uint32_t count_echoes(Values lines) {
  /// A search that takes every line may have thousands.
  constexpr std::size_t most_compared = 32;
  std::uint32_t count = 0;
  for (std::size_t i = 1; i < lines.size() && lines.size() <= most_compared; ++i) {
    const auto is_source = [&](const Value& other) { return is_echo(lines[i], other); };
    count += std::ranges::any_of(lines.first(i), is_source) ? 1 : 0;
  }
  return count + 1 < lines.size() ? count : 0;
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
  for (const char separator : {'\t', '|', ';', ','}) {
    cell_separator = atom::of_ascii(separator) & atoms;
    if (are_rows()) break;
    cell_separator = atom::none;
  }
  are_aligned = have_padding && values_.size() > 1 && all_of(values_, holds_gap);
  echoes = count_echoes(values_);
  are_balanced = all_of(values_, is_balanced);
  are_long = total_length(values_) > longest_value * lines.size();
  are_regrouped = differ_in_grouping(values_, atoms);
  const auto count = static_cast<float>(lines.size());
  weight = (1 + std::log(count) / 2) / count;
}

bool Samples::ends_cell(const Value& value, Position at) const {
  return value.atoms[at] == cell_separator && enclosure_of(value.from(at)) == atom::none;
}

Position Samples::cell_end(const Value& value) const {
  Position end = 0;
  while (end < value.size && !ends_cell(value, end)) ++end;
  return end;
}

Position Samples::cell_ends_in(const Value& value) const {
  Position count = 0;
  for (Position at = 0; cell_separator != atom::none && at < value.size; ++at)
    count += ends_cell(value, at) ? 1 : 0;
  return count;
}

bool Samples::are_rows() const {
  const Position count = cell_ends_in(values_[0]);
  // With fewer, numbers may just have thousands separators, and two lines agree by chance.
  const Position fewest = !any_of(atoms, atom::letter) ? 3 : values_.size() < fewest_rows ? 2 : 1;
  const auto is_prose = [&](const Value& line) {
    return any_of(cell_separator, atom::of(",;")) && line.at(cell_end(line) + 1) == atom::space;
  };
  return values_.size() > 1 && count >= fewest && !all_of(values_, is_prose) &&
         all_of(values_, [&](const Value& line) { return cell_ends_in(line) == count; });
}

void Samples::append(const std::u32string& line) {
  const std::size_t start = chars_.size();
  chars_.append(line).append(margin, 0);
  values_.push_back({&chars_[start], &atoms_[start], static_cast<Position>(line.size())});
  std::vector<Atoms> open{atom::none};
  for (std::size_t at = start; at < start + line.size(); ++at) {
    const Atoms one = atoms_[at] = atom_of(chars_[at]);
    atoms |= one;
    have_padding |= any_of(one, atom::blank) && any_of(atoms_[at - 1], atom::blank);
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
