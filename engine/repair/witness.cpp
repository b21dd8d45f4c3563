#include "engine/repair/witness.h"

#include <algorithm>
#include <set>

#include "engine/automata/compare.h"
#include "engine/repair/alignment.h"
#include "engine/source/lower.h"
#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

constexpr std::size_t most_lines_probed = 4;
constexpr std::size_t most_places_probed = 40;
constexpr std::size_t most_lines_tried = 300;
/// Besides one for each character of constant text. A millisecond buys about so many.
constexpr std::size_t witness_states = 300;
constexpr std::size_t longest_witness = 2000;

std::vector<std::string_view> first_lines_of(std::span<const std::string_view> lines) {
  lines = lines.first(std::min(lines.size(), most_lines_tried));
  return {lines.begin(), lines.end()};
}

/// A bit for each kind of character in the line.
unsigned kinds_in(std::string_view line) {
  unsigned kinds = 0;
  while (!line.empty()) kinds |= 1U << static_cast<unsigned>(kind_of(take_character(line)));
  return kinds;
}

}  // namespace

std::vector<std::string> probes_near(std::span<const std::string_view> lines) {
  std::set<std::string> probes;
  for (const std::string_view given : lines.first(std::min(lines.size(), most_lines_probed))) {
    if (given.size() > longest_witness) continue;
    const std::u32string line = decode_utf8(given);
    for (std::size_t at = 0; at < line.size(); at += 1 + (line.size() / most_places_probed)) {
      for (const std::u32string& text :
           {std::u32string(), std::u32string(2, line[at]), {U"0"}, {U"9"}, {U"x"}, {U"X"}, {U"-"}})
        probes.insert(encode_utf8(std::u32string(line).replace(at, 1, text)));
    }
  }
  return {probes.begin(), probes.end()};
}

Compared::Compared(const source::Source& source, Judge& its_judge, Fit fit)
    : judge(its_judge),
      language(source::lower(source, {.search = fit == Fit::anywhere, .ascii = true}).regex) {
  if (fit == Fit::prefix) language = Regex::concat({language, any_text()});
}

std::optional<std::u32string> Witnesses::shortest(const Compared& taker, const Compared& refuser) {
  if (is_too_costly_) return std::nullopt;
  try {
    const std::size_t length =
        std::min<std::size_t>(length_bounds(taker.language).min, longest_witness);
    return shortest_only_in(taker.language, refuser.language, witness_states + (2 * length));
  } catch (const LimitError&) {
    is_too_costly_ = true;
    return std::nullopt;
  }
}

std::optional<std::string> Witnesses::gained(const Compared& repair, const Compared& draft) {
  std::vector<std::string_view> lines = first_lines_of(request_.context);
  std::erase_if(lines, [&](std::string_view line) {
    return request_.examples.empty() || kinds_in(line) != kinds_in(request_.examples[0]);
  });
  return only_in(repair, draft, lines, request_.examples);
}

std::optional<std::string> Witnesses::lost(const Compared& repair, const Compared& draft) {
  if (request_.negatives.empty()) return only_in(draft, repair, {}, {});
  std::vector<std::string_view> lines = first_lines_of(request_.context);
  const std::vector<std::string> probes = probes_near(request_.examples);

  for (const std::string& probe : probes) {
    if (kinds_in(probe) == kinds_in(request_.examples[0])) lines.emplace_back(probe);
  }
  return only_in(draft, repair, lines, request_.negatives);
}

std::optional<std::string> Witnesses::only_in(const Compared& taker, const Compared& refuser,
                                              std::span<const std::string_view> preferred,
                                              std::span<const std::string_view> given) {
  bool has_run_away = false;
  const auto tells = [&](std::string_view line) {
    if (has_run_away) return false;
    const std::optional<bool> is_taken = taker.judge.matches(line);
    const std::optional<bool> is_shared = is_taken == true ? refuser.judge.matches(line) : is_taken;
    has_run_away = !is_shared.has_value();
    return is_taken == true && is_shared == false;
  };
  for (const std::string_view line : preferred) {
    if (tells(line) && std::ranges::find(given, line) == given.end()) return std::string(line);
  }
  const auto found = shortest(taker, refuser);
  if (found && tells(encode_utf8(*found))) return encode_utf8(*found);
  const auto own = std::ranges::find_if(given, tells);
  if (own == given.end()) return std::nullopt;
  const std::vector<std::string> probes = probes_near({&*own, 1});
  const auto probe = std::ranges::find_if(
      probes, [&](const std::string& line) { return line != *own && tells(line); });
  return probe == probes.end() ? std::string(*own) : *probe;
}

bool Witnesses::surely_same(const Compared& a, const Compared& b) {
  return !shortest(a, b) && !shortest(b, a) && !is_too_costly_;
}

}  // namespace inferex::repair
