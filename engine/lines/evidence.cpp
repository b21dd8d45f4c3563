#include "engine/lines/evidence.h"

#include <algorithm>
#include <utility>

#include "engine/automata/comparison.h"
#include "engine/text/errors.h"

namespace inferex {
namespace {

/// A kind of line that makes one in 500 is all but sure to be among this many.
constexpr std::size_t sample_size = 2'048;
/// Below this many lines, a pass costs less than a comparison of two languages.
constexpr std::size_t cheap_pass = 5'000;

}  // namespace

LineCheck::LineCheck(Lines lines, bool must_match, std::stop_token stop)
    : lines_(lines), must_match_(must_match), stop_(std::move(stop)), sample_(sample_size) {
  for (const std::string_view line : lines_) {
    throw_if_cancelled(stop_);
    sample_.add(line);
    has_line_feed_ |= line.find('\n') != std::string_view::npos;
  }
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
  collect(lines_);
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
  return all_right(probe_) && (probe_suffices(regex) || all_right(lines_));
}

bool LineCheck::is_wrong(std::string_view line, Matcher& matcher) const {
  throw_if_cancelled(stop_);
  return matcher.matches(line) != must_match_;
}

bool LineCheck::probe_suffices(const Regex& regex) const {
  if (sample_.complete() || regex == proven_) return true;
  if (!proven_ || has_line_feed_ || lines_.size() < cheap_pass) return false;
  return must_match_ ? surely_includes(regex, *proven_) : surely_includes(*proven_, regex);
}

}  // namespace inferex
