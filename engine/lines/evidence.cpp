#include "engine/lines/evidence.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/automata/comparison.h"
#include "engine/template/tokens.h"
#include "engine/text/ascii.h"
#include "engine/text/errors.h"
#include "engine/text/parallel.h"

namespace inferex {
namespace {

/// A kind of line that makes one in 500 is all but sure to be among this many.
constexpr std::size_t sample_size = 2'048;
/// Below this many lines, a pass costs less than a comparison of two languages.
constexpr std::size_t cheap_pass = 5'000;
constexpr std::size_t lines_per_poll = 1'000;

}  // namespace

std::vector<std::string_view> unmatched(Lines lines, const Regex& regex, Matcher& matcher,
                                        std::size_t most, const std::stop_token& stop) {
  std::array<std::vector<std::string_view>, 2> missed;
  in_halves(lines.size(), [&](std::size_t half, std::size_t at, std::size_t end) {
    std::optional<Matcher> second;
    Matcher& own = half == 0 ? matcher : second.emplace(regex);
    while (at < end && missed.at(half).size() < most) {
      throw_if_cancelled(stop);
      const Lines block = lines.subspan(at, std::min(lines_per_poll, end - at));
      const std::size_t index = own.first_miss(block);
      if (index < block.size()) missed.at(half).push_back(block[index]);
      at += std::min(index + 1, block.size());
    }
  });
  missed[0].insert(missed[0].end(), missed[1].begin(), missed[1].end());
  return std::move(missed[0]);
}

std::vector<char> verdicts_on(Lines lines, const Regex& regex, const std::stop_token& stop) {
  std::vector<char> verdicts(lines.size());
  in_halves(lines.size(), [&](std::size_t, std::size_t at, std::size_t end) {
    for (Matcher matcher(regex); at < end; at += lines_per_poll) {
      throw_if_cancelled(stop);
      matcher.match_each(lines.subspan(at, std::min(lines_per_poll, end - at)),
                         std::span(verdicts).subspan(at));
    }
  });
  return verdicts;
}

LineCheck::LineCheck(Lines lines, bool must_match, std::stop_token stop)
    : lines_(lines), must_match_(must_match), stop_(std::move(stop)), sample_(sample_size) {
  LineSample second(sample_size);
  std::array<bool, 2> has_line_feed{};
  std::array<bool, 2> is_plain{true, true};
  in_halves(lines_.size(), [&](std::size_t half, std::size_t begin, std::size_t end) {
    bool found = false;
    bool plain = true;
    for (const std::string_view line : lines_.subspan(begin, end - begin)) {
      throw_if_cancelled(stop_);
      (half == 0 ? sample_ : second).add(line);
      plain = plain && is_ascii_from(' ', line);
      found |= !plain && line.find('\n') != std::string_view::npos;
    }
    has_line_feed.at(half) = found;
    is_plain.at(half) = plain;
  });
  sample_.merge(second);
  has_line_feed_ = has_line_feed[0] || has_line_feed[1];
  is_plain_ascii_ = is_plain[0] && is_plain[1];
  probe_ = sample_.lines();
}

std::vector<std::string_view> LineCheck::core(std::size_t count) const {
  if (lines_.size() <= count) return {lines_.begin(), lines_.end()};
  return sample_.varied_with_copies(count);
}

LineSample LineCheck::misses(const Regex& regex, Matcher& matcher) {
  LineSample missed(sample_size);
  const auto collect = [&](Lines lines) {
    for (const std::string_view line : lines) {
      if (is_wrong(line, matcher)) missed.add(line);
    }
  };
  collect(probe_);
  if (!missed.empty() || probe_suffices(regex)) return missed;
  collect(must_match_ ? Lines(unmatched(lines_, regex, matcher, lines_.size(), stop_)) : lines_);
  const std::vector<std::string_view> found = missed.lines();
  probe_.insert(probe_.end(), found.begin(), found.end());
  if (missed.complete()) proven_ = regex;
  return missed;
}

bool LineCheck::passes(const Regex& regex, Matcher& matcher) const {
  const auto all_right = [&](Lines lines) {
    return std::none_of(lines.begin(), lines.end(),
                        [&](std::string_view line) { return is_wrong(line, matcher); });
  };
  if (!all_right(probe_)) return false;
  if (probe_suffices(regex)) return true;
  return must_match_ ? unmatched(lines_, regex, matcher, 1, stop_).empty() : all_right(lines_);
}

bool LineCheck::is_wrong(std::string_view line, Matcher& matcher) const {
  throw_if_cancelled(stop_);
  return matcher.matches(line) != must_match_;
}

bool LineCheck::probe_suffices(const Regex& regex) const {
  if (sample_.complete() || regex == proven_) return true;
  if (!proven_ || has_line_feed_ || lines_.size() < cheap_pass) return false;
  const Regex& wide = must_match_ ? regex : *proven_;
  const Regex& narrow = must_match_ ? *proven_ : regex;
  if (!is_plain_ascii_) return surely_includes(wide, narrow);
  // A dialect's `\S` may differ from ours, but only on characters that no line has.
  const Regex plain = run_of(CharSet::range(' ', 0x7F), 0);
  return surely_includes(wide, Regex::both({narrow, plain}));
}

}  // namespace inferex
