#include "engine/model/structure.h"

#include <bit>

namespace inferex::full {
namespace {

constexpr unsigned most_tokens = 4;

/// What the values share at one end.
struct SharedEnd {
  unsigned tokens_of_a_kind = most_tokens;
  unsigned equal_tokens = most_tokens;
  Position equal_chars = 3;
};

template <bool Backwards>
SharedEnd shared_end(const Column& column) {
  const auto index = [](const Value& value, Position n) {
    return Backwards ? value.size - 1 - n : n;
  };
  const auto token_after = [&](const Value& value, Position n) {
    const Position at = index(value, n);
    return Backwards ? value.first(at + 1).from(value.run_start(kind_of(value.atoms[at]), at))
                     : value.first(value.token_end(at)).from(at);
  };
  const Value& model = column.first_present();
  SharedEnd shared;
  for (const Value& value : column.values) {
    if (value.size == 0) continue;
    Position chars = 0;
    while (chars < std::min({shared.equal_chars, value.size, model.size}) &&
           value.chars[index(value, chars)] == model.chars[index(model, chars)]) {
      ++chars;
    }
    shared.equal_chars = chars;
    unsigned alike = 0;
    unsigned equal = 0;
    for (Position a = 0, b = 0; alike < shared.tokens_of_a_kind && a < model.size && b < value.size;
         ++alike) {
      const Value ours = token_after(model, a);
      const Value theirs = token_after(value, b);
      if (kind_of(ours.atoms[0]) != kind_of(theirs.atoms[0])) break;
      if (equal == alike && ours.atoms[0] != atom::digit && ours.text() == theirs.text()) ++equal;
      a += ours.size;
      b += theirs.size;
    }
    shared.tokens_of_a_kind = alike;
    shared.equal_tokens = std::min(shared.equal_tokens, equal);
  }
  return shared;
}

bool in_every_value(const Column& column, std::u32string_view text) {
  return all_of(column.values, [&](const Value& value) {
    return value.size == 0 || value.text().find(text) != std::u32string_view::npos;
  });
}

/// The fewest and the most numbers in a value.
std::pair<unsigned, unsigned> number_counts(const Column& column) {
  std::pair<unsigned, unsigned> counts{column.longest, 0};
  for (const Value& value : column.values) {
    if (value.size == 0) continue;
    unsigned count = value.atoms[0] == atom::digit ? 1 : 0;
    for (Position at = 1; at < value.size; ++at) {
      count += value.atoms[at] == atom::digit && value.atoms[at - 1] != atom::digit ? 1 : 0;
    }
    counts = {std::min(counts.first, count), std::max(counts.second, count)};
  }
  return counts;
}

/// 2 if every value doubles the same character, 1 if the first one triples some character.
unsigned stutter(const Column& column) {
  const std::u32string_view model = column.first_present().text();
  unsigned found = 0;
  for (std::size_t i = 1; i < model.size(); ++i) {
    if (model[i] != model[i - 1]) continue;
    if (in_every_value(column, model.substr(i - 1, 2))) return 2;
    if (i > 1 && model[i - 2] == model[i]) found = 1;
  }
  return found;
}

}  // namespace

bool is_balanced(const Value& value) {
  int depth = 0;
  bool in_quotes = false;
  for (const Atoms one : std::span(value.atoms, value.size)) {
    depth += (any_of(one, atom::of("([{")) ? 1 : 0) - (any_of(one, atom::of(")]}")) ? 1 : 0);
    in_quotes ^= one == atom::of("\"");
    if (depth < 0) return false;
  }
  return depth == 0 && !in_quotes &&
         (value.before() != atom::of("'") || !any_of(value.all_atoms(), atom::of("'")));
}

unsigned shared_words(const Column& column) {
  constexpr Position furthest = 80;
  const Value& model = column.first_present();
  unsigned count = 0;
  for (Position start = 0, end = 0; start < std::min(model.size, furthest) && count < 2;
       start = end) {
    end = model.token_end(start);
    const bool is_word = any_of(model.atoms[start], atom::letter) && end - start >= 2;
    // With the character before it, so that a short word is not found inside another.
    if (is_word && start > 0 && in_every_value(column, model.first(end).from(start - 1).text())) {
      ++count;
    }
  }
  return count;
}

void add_lost_structure(Price& price, const Offers& offers, Lump lump) {
  const Column& column = offers.column;
  constexpr Position longest_typed = 20;
  const bool is_token = column.shapes == Shapes::one_token;
  if (lump <= Lump::alnum && column.longest > 1 && column.longest <= longest_typed) {
    price.add({Table::lost_stutter, lump, stutter(column)});
  }
  if (any_of(column.atoms, atom::of("()[]{}\"'")) && !all_of(column.values, is_balanced)) {
    price.add({Table::lost_balance, lump});
  }
  if (column.constant()) return;
  const SharedEnd lead = shared_end<false>(column);
  const SharedEnd trail = shared_end<true>(column);
  price.add({Table::lost_chars, lump, lead.equal_chars, trail.equal_chars});
  if (is_token) return;
  if (any_of(column.atoms, offers.frontier.workspace.record_separators())) {
    price.add({Table::lost_separator, lump});
  }
  const bool few = column.distinct <= 2;
  price.add({Table::lost_lead, lump, lead.tokens_of_a_kind, lead.equal_tokens})
      .add({Table::lost_trail, lump, trail.tokens_of_a_kind, trail.equal_tokens})
      .add({Table::lost_marks, lump,
            std::popcount(column.common_atoms & ~atom::alnum & ~atom::space), few});
  if (any_of(column.common_atoms, atom::digit) && column.content != Content::hex) {
    const auto [fewest, most] = number_counts(column);
    price.add({Table::lost_numbers, lump, fewest, fewest == most});
  }
  if (lump > Lump::alnum) price.add({Table::lost_words, lump, shared_words(column), few});
}

}  // namespace inferex::full
