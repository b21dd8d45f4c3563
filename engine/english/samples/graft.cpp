#include <algorithm>

#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/samples/refine.h"
#include "engine/english/words/spelled.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

constexpr std::size_t most_pieces = 24;

// The runs, choices and words of a regex, in order, each of which `change` may replace.
Regex with_slots(const Regex& regex, const std::function<Regex(const Regex&)>& change) {
  if (regex.kind() == Kind::literal) {
    const std::string text = encode_utf8(regex.text());
    std::vector<Regex> runs;
    for (const std::string_view run : runs_of(text))
      runs.push_back(change(Regex::literal(decode_utf8(run))));
    return Regex::concat(std::move(runs));
  }
  const bool is_run =
      as_class(regex.kind() == Kind::repeat && regex.max() > 1 ? regex.body() : regex).has_value();
  if (is_run || regex.kind() == Kind::either) return change(regex);
  return map_children(regex, [&](const Regex& child) { return with_slots(child, change); });
}

}  // namespace

void add_pieces(TermId phrase, Denoter& denoter, std::vector<Regex>& pieces) {
  const Term term = denoter.terms()[phrase];
  if (term.op == Op::cat || term.op == Op::pair || term.op == Op::optional ||
      term.op == Op::joined || term.op == Op::run) {
    add_pieces(term.first, denoter, pieces);
    if (term.op != Op::joined) add_pieces(term.second, denoter, pieces);
    return;
  }
  const Regex piece = unmarked(denoter.regex_of(phrase));
  const Regex& unit = piece.kind() == Kind::repeat ? piece.body() : piece;
  const bool is_plain = piece.kind() != Kind::either && term.op != Op::repeat &&
                        term.op != Op::set && term.op != Op::mix;
  if (is_plain || (unit.kind() != Kind::set && piece.kind() != Kind::either) ||
      unit == any_character())
    return;
  if (pieces.size() < most_pieces && std::ranges::count(pieces, piece) == 0)
    pieces.push_back(piece);
}

Regex grafted(const Regex& regex, std::span<const Regex> pieces,
              const std::function<bool(const Regex&)>& fits) {
  std::vector<Regex> before, slots;
  with_slots(regex, [&](const Regex& slot) { return before.emplace_back(slot); });
  slots = before;
  const auto whole = [&] {
    std::size_t next = 0;
    return with_slots(regex, [&](const Regex&) { return slots[next++]; });
  };
  std::vector<bool> is_stated(slots.size());
  const auto try_at = [&](std::size_t i, const Regex& piece) {
    const bool is_choice = piece.kind() == Kind::either || piece.kind() == Kind::set;
    if (is_stated[i] || (slots[i].kind() == Kind::literal && !is_choice) ||
        !characters_used(piece).intersects(characters_used(slots[i])))
      return false;
    slots[i] = piece;
    is_stated[i] = piece == before[i] || fits(whole());
    if (!is_stated[i]) slots[i] = before[i];
    return static_cast<bool>(is_stated[i]);
  };
  std::vector<std::size_t> used;
  for (const Regex& piece : pieces) {
    for (std::size_t step = 1, last = used.empty() ? slots.size() - 1 : used.back();
         step <= slots.size(); ++step) {
      if (!try_at((last + step) % slots.size(), piece)) continue;
      used.push_back((last + step) % slots.size());
      break;
    }
  }
  for (const std::size_t model : used) {
    for (std::size_t i = 0; slots[model].kind() == Kind::repeat && i < slots.size(); ++i) {
      if (characters_used(before[i]) == characters_used(slots[model]) &&
          before[i].max() == Regex::unbounded)
        try_at(i, slots[model]);
    }
  }
  return whole();
}

}  // namespace inferex::english
