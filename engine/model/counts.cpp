#include "engine/model/counts.h"

namespace inferex::full {

Counts::Counts(const Column& column, bool is_fine) {
  constexpr std::uint32_t open = Regex::unbounded;
  // RE2 refuses counts over 1000, and nobody means one near that.
  constexpr Position longest_counted = 256;
  constexpr Position longest_range = 12;
  const Position low = column.shortest;
  const Position high = column.longest;
  add({CountKind::plus, 1, open});
  if (!column.optional()) add({CountKind::star, 0, open});
  const bool is_text = any_of(column.atoms, atom::alnum) && !within(column.atoms, atom::alnum);
  const bool is_encoded = low == high && high >= 20 && !any_of(column.atoms, atom::blank);
  if (high > longest_counted || (is_text && high > 1 && !is_encoded && !is_fine)) return;
  add({low == high ? CountKind::exact : CountKind::range, low, high});
  if (high > longest_range && !is_fine) return;
  if (low > 1) add({CountKind::at_least, low, open});
  if (low > 1) add({CountKind::up_to, 1, high});
  add({CountKind::one_longer, low, high + 1});
  if (low <= 2 || !is_fine) return;
  add({CountKind::one_shorter, low - 1, high});
  add({CountKind::at_least_shorter, low - 1, open});
}

}  // namespace inferex::full
