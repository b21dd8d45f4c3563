#include "engine/lines/header.h"

#include <algorithm>
#include <array>

#include "engine/text/errors.h"

namespace inferex {
namespace {

/// Removes the first cell and returns it. Empty if nothing ends one.
std::string_view take_cell(std::string_view& line) {
  const auto ends_cell = [](char c) {
    return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|';
  };
  const auto* const mark = std::ranges::find_if(line, ends_cell);
  if (mark == line.end()) return {};
  const std::string_view cell =
      line.substr(0, line.find_first_not_of(' ', mark - line.begin() + 1));
  line.remove_prefix(cell.size());
  return cell;
}

/// Its first and last character, with all letters and digits alike, and the mark that ends it.
std::array<char, 3> outline_of(std::string_view cell) {
  const auto kind = [](char c) { return byte_kind(c) == '0' ? 'a' : byte_kind(c); };
  const std::size_t last = cell.find_last_not_of(" \t,;|");
  if (last == std::string_view::npos) return {0, 0, cell.front()};
  return {kind(cell.front()), kind(cell[last]), cell[last + 1]};
}

}  // namespace

std::size_t shared_cells(Lines lines, const std::stop_token& stop) {
  std::vector<std::array<char, 3>> shared;
  for (std::string_view rest = lines.front(), cell; !(cell = take_cell(rest)).empty();) {
    shared.push_back(outline_of(cell));
  }
  for (std::string_view line : lines) {
    throw_if_cancelled(stop);
    const auto differs = [&](const auto& outline) {
      const std::string_view cell = take_cell(line);
      return cell.empty() || outline_of(cell) != outline;
    };
    shared.erase(std::ranges::find_if(shared, differs), shared.end());
  }
  return shared.size();
}

std::string_view first_cells(std::string_view line, std::size_t count) {
  std::string_view rest = line;
  while (count-- > 0) take_cell(rest);
  return line.substr(0, line.size() - rest.size());
}

}  // namespace inferex
