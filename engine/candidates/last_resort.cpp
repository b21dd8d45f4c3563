#include "engine/candidates/last_resort.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/candidates/cover.h"
#include "engine/candidates/line_list.h"
#include "engine/candidates/line_sample.h"
#include "engine/candidates/parts.h"
#include "engine/candidates/validate.h"
#include "engine/candidates/widen.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t max_listed_bytes = 20'000;

Regex loose_run(Lines lines, const std::stop_token& stop) {
  std::array<bool, 256> seen{};
  bool has_empty_line = false;
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    has_empty_line |= line.empty();
    for (const char byte : line) seen[static_cast<unsigned char>(byte)] = true;
  }
  std::u32string bytes;
  for (char32_t byte = 0; byte < seen.size(); ++byte) {
    if (seen[byte]) bytes += byte;
  }
  const bool is_one_word = std::all_of(bytes.begin(), bytes.end(),
                                       [](char32_t byte) { return byte > ' ' && byte < 0x7F; });
  const CharSet any = seen['\n'] || seen['\r'] ? ~CharSet() : chars::dot();
  return Regex::repeat(Regex::set(is_one_word ? class_for(CharSet::of(bytes)) : any),
                       has_empty_line ? 0 : 1, Regex::unbounded);
}

std::optional<Regex> from_samples_alone(Request request, const Evidence& evidence) {
  if (request.negatives.empty() && !has_description(request)) return std::nullopt;
  request.negatives = {};
  request.description = {};
  Evidence samples{evidence.examples, LineCheck({}, false, request.stop)};
  const Hypotheses found = cover(request, samples, 1);
  if (found.ranked.empty()) return std::nullopt;
  return found.ranked.front().regex;
}

/// One sample, with its numbers freed, stretched over the others.
Regex from_one_sample(const Request& request, LineCheck examples) {
  const std::string_view sample = examples.core(1).front();
  std::vector<Regex> tokens = tokens_of(Regex::literal(decode_utf8(sample)));
  for (Regex& token : tokens) {
    if (chars::digit().contains(token.text().front())) {
      token = CharRun{chars::digit(), 1, Regex::unbounded}.regex();
    }
  }
  return stretch_over({.regex = Regex::concat(std::move(tokens))}, examples, request.stop).regex;
}

}  // namespace

std::vector<Hypothesis> last_resorts(const Request& request, const Evidence& evidence) {
  const Regex run = loose_run(request.examples, request.stop);
  const auto samples = list_of(request.examples, run, max_listed_bytes, request.stop);
  std::vector<Hypothesis> resorts;
  const auto add = [&](Regex regex) {
    resorts.push_back({.regex = std::move(regex), .probability = 1});
  };
  const auto add_less_negatives = [&](const Regex& base) {
    const auto excluded = list_of(request.negatives, base, max_listed_bytes, request.stop);
    if (!excluded || (samples && samples->bytes < excluded->bytes)) return;
    add(excluded->bytes == 0 ? base : Regex::both({base, Regex::negation(excluded->regex)}));
  };
  if (const std::optional<Regex> base = from_samples_alone(request, evidence)) {
    add_less_negatives(*base);
  }
  add_less_negatives(from_one_sample(request, evidence.examples));
  add_less_negatives(run);
  if (samples) add(samples->regex);
  return resorts;
}

}  // namespace inferex
