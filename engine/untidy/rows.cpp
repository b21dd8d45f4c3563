#include <algorithm>

#include "engine/text/errors.h"
#include "engine/untidy/finders.h"

namespace inferex {
namespace {

constexpr std::size_t rows_surveyed = 20;
/// A quote that stays open for more lines than this was never closed.
constexpr std::size_t tallest_cell = 50;

/// The delimiter that most lines have, or 0.
char delimiter_of(Lines lines) {
  const std::vector<std::string_view> some = evenly_spaced(lines, rows_surveyed);
  for (const char mark : {'\t', ';', ',', '|'}) {
    const auto is_row = [&](std::string_view line) {
      return line.find(mark) != std::string_view::npos && std::ranges::any_of(line, [](char c) {
               return byte_kind(c) == 'a' || byte_kind(c) == '0';
             });
    };
    if (std::ranges::count_if(some, is_row) * 2 > std::ssize(some)) return mark;
  }
  return 0;
}

bool has_open_quote(std::string_view line) {
  return line.find('"') != std::string_view::npos && std::ranges::count(line, '"') % 2 == 1;
}

/// How many lines the first row takes. Its last cell opens with a quote that a later line closes.
std::size_t height_of_row(Lines lines, char mark) {
  const std::string_view first = lines[0];
  if (!has_open_quote(first) ||
      (!first.starts_with('"') && first.find(std::string{mark, '"'}) == std::string_view::npos)) {
    return 1;
  }
  for (std::size_t i = 1; i < std::min(lines.size(), tallest_cell); ++i) {
    if (!has_open_quote(lines[i])) continue;
    const bool closes_cell =
        lines[i].ends_with('"') || lines[i].find(std::string{'"', mark}) != std::string_view::npos;
    return closes_cell ? i + 1 : 1;
  }
  return 1;
}

}  // namespace

std::vector<OddLine> broken_rows_in(Lines lines, const std::stop_token& stop) {
  const char mark = delimiter_of(lines);
  if (mark == 0) return {};
  const auto is_filler = [&](char c) { return c == mark || c == '"' || c == ' '; };
  std::vector<OddLine> broken;
  for (std::size_t i = 0; i < lines.size();) {
    throw_if_cancelled(stop);
    const std::size_t height = height_of_row(lines.subspan(i), mark);
    const bool is_empty =
        std::ranges::all_of(lines[i], is_filler) && lines[i].find(mark) != std::string_view::npos;
    for (const std::size_t end = i + height; i < end; ++i) {
      if (height > 1 || is_empty)
        broken.push_back({i, height > 1 ? Oddity::wrapped : Oddity::empty});
    }
  }
  // They are no exception if there are as many of them as of whole rows.
  if (broken.size() * 2 >= lines.size()) broken.clear();
  return broken;
}

}  // namespace inferex
