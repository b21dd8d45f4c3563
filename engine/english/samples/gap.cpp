#include "engine/english/samples/gap.h"

#include <algorithm>

#include "engine/automata/matcher.h"
#include "engine/english/samples/fit.h"
#include "engine/regex/properties.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

/// In nats: for having a gap, and for each part that is dropped and each class or character put in.
constexpr double gap_cost = 9;
constexpr double cost_per_part = 0.75;

using Texts = std::vector<std::u32string>;

Regex joined(std::span<const Regex> parts) { return Regex::concat({parts.begin(), parts.end()}); }

std::size_t size_of(const Regex& regex) {
  if (regex.kind() == Regex::Kind::literal) return regex.text().size();
  std::size_t size = 0;
  for (const Regex& child : regex.children()) size += size_of(child);
  return std::max<std::size_t>(size, 1);
}

std::u32string reversed(std::u32string_view text) { return {text.rbegin(), text.rend()}; }

Regex reversed(const Regex& regex) {
  if (regex.kind() == Regex::Kind::literal) return Regex::literal(reversed(regex.text()));
  Regex inside = map_children(regex, [](const Regex& child) { return reversed(child); });
  if (inside.kind() != Regex::Kind::concat) return inside;
  return Regex::concat({inside.children().rbegin(), inside.children().rend()});
}

// What is left of each line after its longest start that matches, if each has one.
std::optional<Texts> after(const Regex& start, const Texts& lines) {
  Matcher matcher(start);
  Texts rests;
  for (const std::u32string& line : lines) {
    const std::string bytes = encode_utf8(line);
    const auto length = matcher.longest_prefix(bytes);
    if (!length) return std::nullopt;
    rests.push_back(decode_utf8(std::string_view(bytes).substr(*length)));
  }
  return rests;
}

// Takes the longest run of parts that starts every line off both, and returns the run.
Regex take_start(std::vector<Regex>& parts, Texts& lines) {
  for (std::size_t count = parts.size(); count > 0; --count) {
    Regex start = joined(std::span(parts).first(count));
    if (auto rests = after(start, lines)) {
      lines = std::move(*rests);
      parts.erase(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count));
      return start;
    }
  }
  return {};
}

void turn_round(std::vector<Regex>& parts, Texts& lines) {
  std::reverse(parts.begin(), parts.end());
  for (Regex& part : parts) part = reversed(part);
  for (std::u32string& line : lines) line = reversed(line);
}

}  // namespace

std::optional<Reading> fill_gap(const Reading& reading, const Query& query) {
  std::vector<Regex> parts(factors_of(reading.regex).begin(), factors_of(reading.regex).end());
  Texts gap(query.samples.begin(), query.samples.end());
  const Regex start = take_start(parts, gap);
  turn_round(parts, gap);
  const Regex end = reversed(take_start(parts, gap));
  turn_round(parts, gap);
  const bool has_gap =
      std::any_of(gap.begin(), gap.end(), [](const std::u32string& rest) { return !rest.empty(); });
  if (!has_gap || !query.guess || may_be_empty(Regex::concat({start, end}))) return std::nullopt;

  std::sort(gap.begin(), gap.end());
  gap.erase(std::unique(gap.begin(), gap.end()), gap.end());
  for (const Guess& filling : query.guess(gap, {}, 5)) {
    Regex whole = Regex::concat({start, filling.regex, end});
    const Fit fit = fit_of(whole, query, 0);
    if (fit.misfit > 0) continue;
    const double cost =
        gap_cost + cost_per_part * static_cast<double>(parts.size() + size_of(filling.regex));
    return Reading{
        .regex = std::move(whole), .cost = reading.cost + cost + fit.cost, .parse = reading.parse};
  }
  return std::nullopt;
}

}  // namespace inferex::english
