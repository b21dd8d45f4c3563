#include "tools/train_english/alignment.h"

#include <algorithm>
#include <cmath>

namespace inferex::english {
namespace {

constexpr int rounds = 8;
/// Keeps a rare cause from claiming everything that it was seen with.
constexpr double unseen_effects = 3;
constexpr double least_chance = 1e-3;
/// The cause of whatever has no other.
constexpr std::uint64_t no_cause = 0;

std::vector<std::uint64_t> words_of(const Template& entry) {
  std::vector<std::uint64_t> words;
  for (const std::string& word : entry.phrase) {
    if (word != placeholder::quoted) words.push_back(hash_text(word));
  }
  return words;
}

double best_chance(const std::unordered_map<std::uint64_t, double>& table, std::uint64_t effect,
                   std::vector<std::uint64_t> causes) {
  causes.push_back(no_cause);
  double best = least_chance;
  for (const std::uint64_t cause : causes) {
    if (const auto found = table.find(hash_pair(cause, effect)); found != table.end()) {
      best = std::max(best, found->second);
    }
  }
  return best;
}

}  // namespace

Alignment::Alignment(std::span<const Template> sentences, const Terms& terms) : terms_(terms) {
  std::vector<Bag> words;
  std::vector<Bag> pieces;
  for (const Template& sentence : sentences) {
    words.push_back(words_of(sentence));
    pieces.push_back(pieces_of(sentence.term));
  }
  word_given_piece_ = fit(pieces, words);
  piece_given_word_ = fit(words, pieces);
}

float Alignment::score(const Template& entry) const {
  const Bag words = words_of(entry);
  const Bag pieces = pieces_of(entry.term);
  double score = 0;
  for (const std::uint64_t word : words) {
    score += std::log(best_chance(word_given_piece_, word, pieces) /
                      best_chance(word_given_piece_, word, {}));
  }
  for (const std::uint64_t piece : pieces)
    score += std::log(best_chance(piece_given_word_, piece, words));
  return static_cast<float>(score);
}

Alignment::Table Alignment::fit(std::span<const Bag> causes, std::span<const Bag> effects) {
  Table chances;
  for (int round = 0; round < rounds; ++round) {
    std::unordered_map<std::uint64_t, std::pair<std::uint64_t, double>> counts;
    Table totals;
    for (std::size_t i = 0; i < causes.size(); ++i) {
      Bag possible = causes[i];
      possible.push_back(no_cause);
      for (const std::uint64_t effect : effects[i]) {
        const auto chance = [&](std::uint64_t cause) {
          return round == 0 ? 1 : chances.at(hash_pair(cause, effect));
        };
        double sum = 0;
        for (const std::uint64_t cause : possible) sum += chance(cause);
        for (const std::uint64_t cause : possible) {
          counts.try_emplace(hash_pair(cause, effect), cause, 0).first->second.second +=
              chance(cause) / sum;
          totals[cause] += chance(cause) / sum;
        }
      }
    }
    for (const auto& [pair, count] : counts) {
      chances[pair] = count.second / (totals[count.first] + unseen_effects);
    }
  }
  return chances;
}

// A part of a sequence with a star on one side only is at the start or the end of something.
Alignment::Bag Alignment::edges_in(std::span<const TermId> sequence) const {
  const auto pattern_at = [&](std::size_t i) {
    const bool is_pattern = i < sequence.size() && terms_[sequence[i]].op == Op::pattern;
    return is_pattern ? terms_.string_of(sequence[i]) : std::string_view();
  };
  Bag edges;
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    if (pattern_at(i).ends_with('*') || pattern_at(i) == "\\b") continue;
    const bool star_before = i > 0 && pattern_at(i - 1).ends_with('*');
    const bool star_after = pattern_at(i + 1).ends_with('*');
    if (star_before != star_after) edges.push_back(hash_text(star_after ? "at start" : "at end"));
  }
  return edges;
}

// The distinct constants and operators. Sequence and `.*` are everywhere, so they say nothing.
Alignment::Bag Alignment::pieces_of(TermId id) const {
  const Term term = terms_[id];
  if (term.op == Op::none || term.op == Op::hole || term.op == Op::slot) return {};
  if (term.op == Op::pattern || term.op == Op::text) {
    std::string_view text = terms_.string_of(id);
    if (text == ".*") return {};
    if (text.ends_with("]*") || text.ends_with("]+"))
      return {hash_text(text.substr(0, text.size() - 1))};
    return {hash_text(text)};
  }
  const std::vector<TermId> operands =
      term.op == Op::cat ? terms_.operands(Op::cat, id) : std::vector{term.first, term.second};
  Bag pieces = term.op == Op::cat ? edges_in(operands) : Bag();
  for (const TermId operand : operands) {
    for (const std::uint64_t piece : pieces_of(operand)) pieces.push_back(piece);
  }
  if (term.op != Op::cat && term.op != Op::count) pieces.push_back(name_of(term.op).hash);
  std::sort(pieces.begin(), pieces.end());
  pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
  return pieces;
}

}  // namespace inferex::english
