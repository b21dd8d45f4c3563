#include "engine/infer/validate.h"

#include <tsl/robin_set.h>

#include <atomic>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/lines/sample.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/parallel.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

void check_limit(std::string_view what, std::size_t amount, std::size_t limit) {
  if (amount <= limit) return;
  throw LimitError(std::string(what) + " is " + with_commas(amount) + "; the limit is " +
                   with_commas(limit));
}

void check_sizes(const Request& request) {
  check_limit("the number of samples", request.examples.size(), limits::sample_count);
  check_limit("the number of negatives", request.negatives.size(), limits::negative_count);
  check_limit("the description's length in bytes", request.description.size(),
              limits::description_bytes);
  check_limit("top", request.top, limits::top);
  check_limit("the beam size", request.beam, limits::beam);
  if (request.exactly || !searches_every_line(request)) return;
  check_limit("the number of samples for the paper's grammar or an exact search",
              request.examples.size(), limits::exhaustive_count);
  check_limit("the number of negatives for the paper's grammar or an exact search",
              request.negatives.size(), limits::exhaustive_count);
}

void check_lines(Lines lines, const std::string& noun, const std::stop_token& stop) {
  std::atomic<std::size_t> bytes = 0;
  in_halves(lines.size(), [&](std::size_t, std::size_t begin, std::size_t end) {
    std::size_t own_bytes = 0;
    for (std::size_t i = begin; i < end; ++i) {
      throw_if_cancelled(stop);
      const auto name = [&] { return noun + " " + with_commas(i + 1); };
      if (lines[i].size() > limits::line_bytes) {
        check_limit("the length in bytes of " + name(), lines[i].size(), limits::line_bytes);
      }
      if (!is_valid_utf8(lines[i])) {
        throw InputError(name() + " is not valid UTF-8 (Latin-1?): " + excerpt(lines[i]));
      }
      own_bytes += lines[i].size();
    }
    bytes += own_bytes;
  });
  check_limit("the size in bytes of the " + noun + "s", bytes, limits::sample_bytes);
}

/// The least such line, so that the order of the lines does not choose it.
std::optional<std::string_view> line_in_both(Lines few, Lines many, const std::stop_token& stop) {
  if (few.size() > many.size()) std::swap(few, many);
  if (few.empty()) return std::nullopt;
  // A flat table, because freeing a million nodes would hold up a cancel.
  tsl::robin_set<std::string_view> known(2 * few.size());
  for (const std::string_view line : few) {
    throw_if_cancelled(stop);
    known.insert(line);
  }
  std::optional<std::string_view> least;
  for (const std::string_view line : many) {
    throw_if_cancelled(stop);
    if (known.contains(line) && (!least || line < *least)) least = line;
  }
  return least;
}

}  // namespace

bool has_description(const Request& request) {
  return request.description.find_first_not_of(" \t\r\n") != std::string_view::npos;
}

bool searches_every_line(const Request& request) {
  return request.grammar == Grammar::paper || request.search == Search::astar ||
         request.search == Search::vsa;
}

void validate(const Request& request) {
  if (request.examples.empty() && !has_description(request)) {
    throw InputError("nothing to infer from: give a sample or a description");
  }
  if (request.exactly && has_description(request)) {
    throw InputError("a list of exactly these strings takes no description");
  }
  if (request.top == 0) throw InputError("top must be at least 1");
  check_sizes(request);
  if (!is_valid_utf8(request.description)) throw InputError("the description is not valid UTF-8");
  check_lines(request.examples, "sample", request.stop);
  check_lines(request.negatives, "negative", request.stop);
  if (const auto line = line_in_both(request.examples, request.negatives, request.stop)) {
    throw InputError(excerpt(*line) + " is both a sample and a negative");
  }
}

}  // namespace inferex
