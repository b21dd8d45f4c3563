#include "engine/candidates/line_list.h"

#include <set>
#include <utility>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex {

std::optional<LineList> list_of(Lines lines, const Regex& filter, std::size_t max_bytes,
                                const std::stop_token& stop) {
  Matcher matcher(filter);
  std::set<std::string_view> distinct;
  std::size_t bytes = 0;
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    if (matcher.matches(line) && distinct.insert(line).second) bytes += line.size() + 1;
    if (bytes > max_bytes) return std::nullopt;
  }
  std::vector<Regex> literals;
  literals.reserve(distinct.size());
  for (const std::string_view line : distinct) {
    literals.push_back(Regex::literal(decode_utf8(line)));
  }
  return LineList{Regex::either(std::move(literals)), bytes};
}

}  // namespace inferex
