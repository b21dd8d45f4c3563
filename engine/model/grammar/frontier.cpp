#include "engine/model/grammar/frontier.h"

namespace inferex::model {
namespace {

/// The share of small letters and spaces from which text reads as a sentence.
constexpr unsigned prose_percent = 70;

Position shared_length(Values rest) {
  // Looking further would make a long constant line quadratic.
  constexpr Position furthest = 160;
  Position shared = std::min(rest[0].size, furthest);
  for (const Value& other : rest.subspan(1)) {
    const char32_t* const end = other.chars + std::min(shared, other.size);
    shared =
        static_cast<Position>(std::mismatch(other.chars, end, rest[0].chars).first - other.chars);
  }
  return shared;
}

bool is_among_hex(const Value& rest) {
  constexpr Atoms hex_letters = atom::lower_hex | atom::upper_hex;
  constexpr Atoms joined = atom::alnum | atom::of(":-");
  constexpr std::ptrdiff_t furthest = 16;
  if (rest.follows_hex_prefix()) return true;
  if (rest.before() == atom::of("#")) {
    return rest.run_end(atom::digit) < rest.run_end(atom::digit | hex_letters);
  }
  const Atoms* first = rest.atoms;
  while (rest.atoms - first < furthest && any_of(first[-1], joined)) --first;
  Atoms seen = atom::none;
  Atoms after_digit = atom::none;
  for (const Atoms* one = first; one - rest.atoms < furthest && any_of(*one, joined); ++one) {
    if (any_of(seen, atom::digit)) after_digit |= *one;
    seen |= *one;
  }
  return any_of(after_digit, hex_letters) && within(seen & atom::letter, hex_letters);
}

bool are_in_step(Values rest, bool may_split_tokens) {
  const auto follows_alike = [&](const Value& line) { return line.before() == rest[0].before(); };
  const auto follows_text = [](const Value& line) {
    return any_of(line.before(), atom::alnum) || !any_of(line.at(0), atom::alnum);
  };
  const auto ends_token = [](const Value& line) {
    return !any_of(line.at(0), kind_of(line.before()));
  };
  return (all_of(rest, follows_alike) || all_of(rest, follows_text)) &&
         (may_split_tokens || all_of(rest, ends_token));
}

}  // namespace

const Column& Frontier::column(Positions lengths) const {
  std::vector<Value> taken(rest.begin(), rest.end());
  Setting here = setting;
  here.ends_search = true;
  for (std::size_t i = 0; i < taken.size(); ++i) {
    here.ends_search &= lengths[i] == taken[i].size;
    taken[i].size = lengths[i];
  }
  return workspace.add_column(std::move(taken), here);
}

FrontierReader::FrontierReader(Workspace& workspace, Values values, unsigned depth, Atoms forbidden)
    : workspace_(workspace),
      values_(values),
      depth_(depth),
      forbidden_(forbidden),
      tails_(total_length(values) + values.size()),
      rest_(values.size()) {
  first_tails_.reserve(values.size());
  std::size_t first = 0;
  for (const Value& value : values) {
    Tail tail;
    for (Position at = value.size; at-- > 0;) {
      tail.atoms |= value.atoms[at];
      tail.gaps +=
          any_of(value.atoms[at], atom::blank) && !any_of(value.at(at + 1), atom::blank) ? 1 : 0;
      tail.prose_chars +=
          any_of(value.atoms[at], atom::lower | atom::space | atom::foreign) ? 1 : 0;
      tails_[first + at] = tail;
    }
    first_tails_.push_back(first);
    first += value.size + 1;
  }
}

Frontier FrontierReader::at(Positions positions) {
  Frontier frontier{
      workspace_, rest_, {.depth = depth_, .forbidden = forbidden_, .starts_search = true}};
  for (std::size_t i = 0; i < values_.size(); ++i) {
    rest_[i] = values_[i].from(positions[i]);
    frontier.setting.starts_search &= positions[i] == 0;
    frontier.first_atoms |= rest_[i].at(0);
    frontier.in_every_rest &= tail(i, positions[i]).atoms;
  }
  frontier.in_step = are_in_step(rest_, workspace_.is_fine());
  frontier.setting.is_regrouped = workspace_.samples.are_regrouped;
  frontier.shared = shared_length(rest_);
  frontier.setting.alignment = alignment_at(positions);
  frontier.setting.among_hex = any_of(frontier.first_atoms, atom::alnum) &&
                               std::any_of(rest_.begin(), rest_.end(), is_among_hex);
  return frontier;
}

Alignment FrontierReader::alignment_at(Positions positions) const {
  Tail sum;
  bool ragged = false;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Tail& left = tail(i, positions[i]);
    ragged |= left.gaps != tail(0, positions[0]).gaps;
    sum.gaps += left.gaps;
    sum.prose_chars += left.prose_chars;
  }
  const bool prose =
      sum.gaps >= 2 * rest_.size() && 100 * sum.prose_chars >= prose_percent * total_length(rest_);
  if (prose) return ragged ? Alignment::ragged_prose : Alignment::equal_prose;
  if (ragged) return Alignment::ragged;
  return sum.gaps > 0 ? Alignment::equal : Alignment::last_field;
}

}  // namespace inferex::model
