#include "engine/rewrite/reach.h"

#include <algorithm>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

using Bits = Reach::Bits;

constexpr std::size_t word_bits = 64;
/// Further pairs are checked only once a pattern is finished.
constexpr std::size_t most_followed_pairs = 6;

void keep(Bits& places, const Bits& allowed) {
  for (std::size_t i = 0; i < places.size(); ++i) places[i] &= allowed[i];
}

/// Moves each place past one byte of `members`.
void step(Bits& places, const Bits& members) {
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint64_t moving = places[i] & members[i];
    places[i] = moving << 1U | carry;
    carry = moving >> (word_bits - 1);
  }
}

/// Adds the places that any number of `members` lead to.
void spread(Bits& places, const Bits& members) {
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint64_t partial = (places[i] & members[i]) + members[i];
    const std::uint64_t sum = partial + carry;
    carry = partial < members[i] || sum < partial ? 1 : 0;
    places[i] |= sum ^ members[i];
  }
}

}  // namespace

template <class Holds>
Bits Reach::bits_where(Holds holds) const {
  Bits bits(rows_.back().end_word);
  for (const Row& row : rows_) {
    for (std::size_t at = 0; at <= row.text.size(); ++at) {
      const std::uint64_t bit = holds(row.text, at) ? 1 : 0;
      bits[row.first_word + at / word_bits] |= bit << at % word_bits;
    }
  }
  return bits;
}

Reach::Reach(const Vocabulary& vocabulary) : vocabulary_(vocabulary), bytes_(256) {
  const auto add = [this](std::string_view text) {
    const std::size_t first = rows_.empty() ? 0 : rows_.back().end_word;
    rows_.push_back({text, first, first + text.size() / word_bits + 1});
  };
  std::vector<std::size_t> first_changes;
  for (const LinePair& pair : vocabulary.pairs) {
    if (pair.before == pair.after || rows_.size() == most_followed_pairs) continue;
    add(pair.before);
    first_changes.push_back(common_prefix(pair.before, pair.after));
  }
  edited_count_ = rows_.size();
  for (const LinePair& pair : vocabulary.pairs) {
    if (pair.before == pair.after && rows_.size() < 2 * most_followed_pairs) add(pair.before);
  }
  pair_count_ = rows_.size();
  for (const Neighbours::Line& line : vocabulary.neighbours.lines()) add(line.text);

  using Text = std::string_view;
  const auto is_inside = [](Text text, std::size_t at) {
    return at < text.size() && is_continuation(text[at]);
  };
  continuations_ = bits_where(is_inside);
  everywhere_ = bits_where([&](Text text, std::size_t at) { return !is_inside(text, at); });
  line_starts_ = bits_where([](Text, std::size_t at) { return at == 0; });
  line_ends_ = bits_where([](Text text, std::size_t at) { return at == text.size(); });
  after_no_word_ =
      bits_where([](Text text, std::size_t at) { return !is_word(sort_before(text, at)); });
  before_no_word_ =
      bits_where([](Text text, std::size_t at) { return !is_word(sort_at(text, at)); });
  before_changes_ = everywhere_;
  for (std::size_t i = 0; i < edited_count_; ++i) {
    for (std::size_t at = first_changes[i] + 1; at <= rows_[i].text.size(); ++at)
      before_changes_[rows_[i].first_word + at / word_bits] &=
          ~(std::uint64_t{1} << at % word_bits);
  }
}

const Bits& Reach::bits_of(std::uint16_t members) {
  if (members >= classes_.size()) classes_.resize(members + 1);
  if (classes_[members].empty()) {
    const SimpleClass& simple = vocabulary_[members];
    classes_[members] = bits_where([&](std::string_view text, std::size_t at) {
      return at < text.size() &&
             takes(simple, text, is_continuation(text[at]) ? previous_character(text, at + 1) : at);
    });
  }
  return classes_[members];
}

const Bits& Reach::bits_of_byte(char byte) {
  Bits& bits = bytes_[static_cast<unsigned char>(byte)];
  if (!bits.empty()) return bits;
  bits.resize(everywhere_.size());
  for (const Row& row : rows_) {
    for (auto at = row.text.find(byte); at != row.text.npos; at = row.text.find(byte, at + 1))
      bits[row.first_word + at / word_bits] |= std::uint64_t{1} << at % word_bits;
  }
  return bits;
}

void Reach::follow_text(std::string_view text, Bits& places) {
  for (const char byte : text) step(places, bits_of_byte(byte));
}

void Reach::follow_run(const Edge& edge, Bits& places) {
  const Bits& members = bits_of(edge.members);
  for (std::size_t i = 0; i < edge.count; ++i) {
    step(places, members);
    spread(places, continuations_);
    keep(places, everywhere_);
  }
  if (!edge.is_open) return;
  spread(places, members);
  keep(places, everywhere_);
}

void Reach::follow(const Edge& edge, Bits& places) {
  using enum Edge::Kind;
  switch (edge.kind) {
    case text:
      return follow_text(edge.text, places);
    case optional:
      scratch_ = places;
      follow_text(edge.text, scratch_);
      for (std::size_t i = 0; i < places.size(); ++i) places[i] |= scratch_[i];
      return;
    case run:
      return follow_run(edge, places);
    case fields:
      for (std::size_t i = 0; i < edge.count; ++i) {
        spread(places, bits_of(edge.members));
        follow_text(edge.text, places);
      }
      return;
    case nested:
      scratch_ = everywhere_;
      for (std::size_t i = 0; i < places.size(); ++i)
        scratch_[i] = (scratch_[i] | continuations_[i]) & ~line_ends_[i];
      step(places, scratch_);
      return spread(places, scratch_);
    case line_start:
      return keep(places, line_starts_);
    case line_end:
      return keep(places, line_ends_);
    case word_start:
      return keep(places, after_no_word_);
    case word_end:
      return keep(places, before_no_word_);
    case not_after:
      scratch_ = everywhere_;
      follow_text(edge.text, scratch_);
      for (std::size_t i = 0; i < places.size(); ++i) places[i] &= ~scratch_[i];
      return;
    default:
      return;
  }
}

void Reach::start_edit(Bits& places) const { keep(places, before_changes_); }

bool Reach::has_place(const Bits& places, const Row& row) {
  std::uint64_t any = 0;
  for (std::size_t i = row.first_word; i < row.end_word; ++i) any |= places[i];
  return any != 0;
}

bool Reach::meets_edits(const Bits& places) const {
  return std::ranges::all_of(std::span(rows_).first(edited_count_),
                             [&](const Row& row) { return has_place(places, row); });
}

bool Reach::meets_spared(const Bits& places) const {
  return std::ranges::any_of(std::span(rows_).first(pair_count_).subspan(edited_count_),
                             [&](const Row& row) { return has_place(places, row); });
}

Reach::Tally Reach::tally(const Bits& places) const {
  Tally tally;
  const std::span<const Neighbours::Line> lines = vocabulary_.neighbours.lines();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (has_place(places, rows_[pair_count_ + i])) tally.add(lines[i]);
  }
  return tally;
}

}  // namespace inferex::rewriting
