#include "engine/rewrite/reach.h"

#include <algorithm>
#include <array>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

using Bits = Reach::Bits;
using Places = Reach::Places;
using Mask = const std::uint64_t*;

constexpr std::size_t word_bits = 64;
constexpr std::size_t ascii_count = 128;
constexpr std::size_t copies_of_edits = 3;

void set_bit(Places bits, std::size_t first_word, std::size_t at) {
  bits[first_word + at / word_bits] |= std::uint64_t{1} << at % word_bits;
}

bool any_in(std::span<const std::uint64_t> words) {
  std::uint64_t any = 0;
  for (const std::uint64_t word : words) any |= word;
  return any != 0;
}

void keep(Places places, Mask allowed) {
  for (std::size_t i = 0; i < places.size(); ++i) places[i] &= allowed[i];
}

void drop(Places places, Mask refused) {
  for (std::size_t i = 0; i < places.size(); ++i) places[i] &= ~refused[i];
}

void join(Places places, Mask more) {
  for (std::size_t i = 0; i < places.size(); ++i) places[i] |= more[i];
}

void move_on(Places places, std::size_t bytes) {
  while (bytes > 0) {
    const std::size_t shift = std::min(bytes, word_bits - 1);
    for (std::size_t i = places.size(); i-- > 1;)
      places[i] = places[i] << shift | places[i - 1] >> (word_bits - shift);
    if (!places.empty()) places[0] <<= shift;
    bytes -= shift;
  }
}

/// Adds the places that any number of `members` lead to.
void spread(Places places, Mask members) {
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint64_t partial = (places[i] & members[i]) + members[i];
    const std::uint64_t sum = partial + carry;
    carry = partial < members[i] || sum < partial ? 1 : 0;
    places[i] |= sum ^ members[i];
  }
}

}  // namespace

Reach::Reach(const Vocabulary& vocabulary, std::span<const LinePair> edits,
             std::span<const std::string_view> spared)
    : vocabulary_(vocabulary), edit_count_(edits.size()) {
  std::size_t words = 0;
  const auto add = [&](std::string_view text) {
    rows_.push_back({text, words, words + text.size() / word_bits + 1});
    words = rows_.back().end_word;
  };
  for (std::size_t i = 0; i < copies_of_edits * edits.size(); ++i)
    add(edits[i % edits.size()].before);
  for (const LinePair& edit : edits)
    first_changes_.push_back(common_prefix(edit.before, edit.after));
  edit_words_ = words / copies_of_edits;
  for (const std::string_view line : spared) add(line);
  pair_words_ = words;
  first_neighbour_ = rows_.size();
  for (const Neighbours::Line& line : vocabulary.neighbours.lines()) add(line.text);

  everywhere_ = line_starts_ = line_ends_ = continuations_ = Bits(words);
  ascii_.resize(ascii_count * words);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const auto [text, first, end] = rows_[i];
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (is_ascii(text[at])) {
        set_bit(ascii_, static_cast<unsigned char>(text[at]) * words + first, at);
      } else {
        past_ascii_.emplace_back(i, at);
        if (is_continuation(text[at])) set_bit(continuations_, first, at);
      }
    }
    set_bit(line_starts_, first, 0);
    set_bit(line_ends_, first, text.size());
    std::ranges::fill(Places(everywhere_).subspan(first, end - first), ~std::uint64_t{0});
    everywhere_[end - 1] >>= word_bits - 1 - text.size() % word_bits;
  }
  drop(everywhere_, continuations_.data());
  Bits in_words = bits_of(Vocabulary::word_class);
  before_no_word_ = after_no_word_ = start_ = everywhere_;
  drop(before_no_word_, in_words.data());
  move_on(in_words, 1);
  drop(after_no_word_, in_words.data());
  std::ranges::fill(Places(start_).subspan(edit_words_, 2 * edit_words_), 0);
}

const Bits& Reach::bits_of(std::uint16_t members) {
  if (members >= classes_.size()) classes_.resize(members + 1);
  Bits& bits = classes_[members];
  if (!bits.empty()) return bits;
  const SimpleClass& simple = vocabulary_[members];
  bits.resize(everywhere_.size());
  if (simple.negated) {
    join(bits, everywhere_.data());
    drop(bits, line_ends_.data());
  }
  for (std::size_t c = 0; c < ascii_count; ++c) {
    if (simple.ascii[c] != simple.negated)
      (simple.negated ? drop : join)(bits, &ascii_[c * bits.size()]);
  }
  for (const auto& [row, at] : past_ascii_) {
    const std::string_view text = rows_[row].text;
    std::uint64_t& word = bits[rows_[row].first_word + at / word_bits];
    const std::uint64_t bit = std::uint64_t{1} << at % word_bits;
    word = takes(simple, text, previous_character(text, at + 1)) ? word | bit : word & ~bit;
  }
  return bits;
}

const Bits& Reach::bits_of(std::string_view text) {
  const auto [entry, is_new] = texts_.try_emplace(text);
  Bits& bits = entry.value();
  if (!is_new) return bits;
  bits.resize(everywhere_.size());
  if (text.size() == 1 && is_ascii(text[0])) {
    join(bits, &ascii_[static_cast<unsigned char>(text[0]) * bits.size()]);
    return bits;
  }
  for (const Row& row : rows_) {
    for (auto at = row.text.find(text); at != row.text.npos; at = row.text.find(text, at + 1))
      set_bit(bits, row.first_word, at);
  }
  return bits;
}

std::vector<Reach::Checkpoint> Reach::checkpoints_of(const Plan& plan) const {
  std::vector<Checkpoint> checkpoints;
  for (std::size_t border = 0; border < plan.borders.size(); ++border) {
    if (border > 0 && plan.borders[border] == plan.borders[border - 1]) continue;
    Bits allowed(edit_words_);
    for (std::size_t i = 0; i < edit_count_; ++i) {
      const Row& row = rows_[i];
      for (const Borders& way : plan.ways[i]) set_bit(allowed, row.first_word, way[border]);
      if (!plan.ways[i].empty()) continue;
      // The first match starts no later than the first change.
      const std::size_t last = border == 0 ? first_changes_[i] : row.text.size();
      for (std::size_t at = 0; at <= last; ++at) set_bit(allowed, row.first_word, at);
    }
    checkpoints.push_back({plan.borders[border], std::move(allowed)});
  }
  return checkpoints;
}

void Reach::follow_text(std::string_view text, Places places, std::size_t first) {
  if (text.empty()) return;
  keep(places, bits_of(text).data() + first);
  move_on(places, text.size());
}

void Reach::follow_run(const Edge& edge, Places places, std::size_t first) {
  const Mask members = bits_of(edge.members).data() + first;
  for (std::size_t i = 0; i < edge.count; ++i) {
    keep(places, members);
    move_on(places, 1);
    if (past_ascii_.empty()) continue;
    spread(places, continuations_.data() + first);
    keep(places, everywhere_.data() + first);
  }
  if (edge.is_open) spread(places, members);
  if (!past_ascii_.empty()) keep(places, everywhere_.data() + first);
}

void Reach::follow(const Edge& edge, Places places, std::size_t first) {
  using enum Edge::Kind;
  switch (edge.kind) {
    case text:
      return follow_text(edge.text, places, first);
    case optional:
      scratch_.assign(places.begin(), places.end());
      follow_text(edge.text, scratch_, first);
      return join(places, scratch_.data());
    case choice:
      gathered_.assign(places.size(), 0);
      any_part(edge.text, '|', [&](std::string_view word) {
        scratch_.assign(places.begin(), places.end());
        follow_text(word, scratch_, first);
        join(gathered_, scratch_.data());
        return false;
      });
      return void(std::ranges::copy(gathered_, places.begin()));
    case run:
      return follow_run(edge, places, first);
    case fields:
      for (std::size_t i = 0; i < edge.count; ++i) {
        spread(places, bits_of(edge.members).data() + first);
        follow_text(edge.text, places, first);
      }
      return;
    case again:
    case nested:
      return follow_run({.members = Vocabulary::any_class, .count = 1, .is_open = true}, places,
                        first);
    case line_start:
      return keep(places, line_starts_.data() + first);
    case line_end:
      return keep(places, line_ends_.data() + first);
    case word_start:
      return keep(places, after_no_word_.data() + first);
    case word_end:
      return keep(places, before_no_word_.data() + first);
    default:
      any_part(edge.text, '\n', [&](std::string_view refused) {
        const Mask starts = bits_of(refused).data() + first;
        scratch_.assign(starts, starts + places.size());
        if (edge.kind == not_after) move_on(scratch_, refused.size());
        drop(places, scratch_.data());
        return false;
      });
  }
}

/// Adds the rivals that the edge gives rise to. False if one has come to where the path is.
bool Reach::follow_rivals(const Plan& plan, const Edge& edge, Places places) const {
  const Row& row = rows_[2 * edit_count_ + plan.edit];
  const Places own = places.subspan(row.first_word, row.end_word - row.first_word);
  if (edge.kind == Edge::Kind::nested || edge.kind == Edge::Kind::again) std::ranges::fill(own, 0);
  if (edge.to == Lattice::finish) return true;
  if ((own[edge.to / word_bits] >> edge.to % word_bits & 1U) != 0) return false;
  if (!edge.is_open) return true;
  const std::size_t from = edge.is_lazy ? edge.from + edge.count : edge.to + 1;
  const std::size_t to =
      edge.is_lazy ? edge.to : end_of_run(vocabulary_[edge.members], row.text, edge.to) + 1;
  for (std::size_t at = from; at < to; ++at) set_bit(own, 0, at);
  keep(own, everywhere_.data() + row.first_word);
  return true;
}

Reach::Outcome Reach::follow_in_pairs(const Plan& plan, std::span<const Checkpoint> checkpoints,
                                      const Edge& edge, Places places) {
  if (edge.from == Lattice::start) {
    const Row& row = rows_[2 * edit_count_ + plan.edit];
    for (std::size_t at = 0; at < edge.to; at = next_character(row.text, at))
      set_bit(places, row.first_word, at);
  }
  follow(edge, places.first(pair_words_), 0);
  const auto checkpoint = std::ranges::find(checkpoints, edge.to, &Checkpoint::at);
  if (checkpoint == checkpoints.begin()) {
    for (std::size_t i = 0; i < edit_count_; ++i) {
      for (std::size_t word = rows_[i].first_word; word < rows_[i].end_word; ++word) {
        if (!plan.ways[i].empty())
          places[edit_words_ + word] = places[word] & ~checkpoint->allowed[word];
      }
    }
  }
  if (checkpoint != checkpoints.end()) keep(places.first(edit_words_), checkpoint->allowed.data());
  for (const Row& row : std::span(rows_).first(edit_count_)) {
    if (!any_in(places.subspan(row.first_word, row.end_word - row.first_word)))
      return Outcome::loses_an_edit;
  }
  return follow_rivals(plan, edge, places) ? Outcome::goes_on : Outcome::is_overtaken;
}

Neighbours::Set Reach::follow_in_neighbours(const Edge& edge, Places places) {
  follow(edge, places.subspan(pair_words_), pair_words_);
  static_assert(Neighbours::most_lines == 2 * word_bits);
  std::array<std::uint64_t, 2> alive{};
  for (std::size_t i = 0; first_neighbour_ + i < rows_.size(); ++i) {
    const Row& row = rows_[first_neighbour_ + i];
    std::uint64_t any = places[row.first_word];
    for (std::size_t word = row.first_word + 1; word < row.end_word; ++word) any |= places[word];
    alive[i / word_bits] |= std::uint64_t{any != 0 ? 1U : 0U} << i % word_bits;
  }
  return Neighbours::Set(alive[1]) << word_bits | Neighbours::Set(alive[0]);
}

bool Reach::meets_spared(Places places) const {
  return any_in(places.first(pair_words_).subspan(copies_of_edits * edit_words_));
}

bool Reach::has_other_matches(Places places, bool is_anchored) const {
  return any_in(places.first(copies_of_edits * edit_words_)
                    .subspan(is_anchored ? 2 * edit_words_ : edit_words_));
}

}  // namespace inferex::rewriting
