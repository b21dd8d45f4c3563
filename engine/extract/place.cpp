#include "engine/extract/place.h"

#include <algorithm>

#include "engine/extract/view.h"

namespace inferex {
namespace {

using extraction::Offset;
using extraction::View;
namespace kind = extraction::kind;

/// Whether the character at `at` ties the words on its two sides into one token.
bool joins(const View& view, Offset at) {
  if (view.is(at - 1, kind::digit) && view.is(at + 1, kind::digit) && view.text[at] == ':')
    return true;
  return view.is_one_of(at, "-.@/+'") && view.is(at - 1, kind::word) && view.is(at + 1, kind::word);
}

bool is_inside_token(const View& view, Offset at) {
  return view.is(at, kind::word) || (!view.is_edge(at) && joins(view, at));
}

}  // namespace

Place token_at(std::string_view line, Place cursor) {
  const View view({&line, 1});
  auto origin = static_cast<Offset>(cursor.start + 1);
  if (!view.is(origin - 1, kind::word) && view.is_one_of(origin, "-+/$#@") &&
      view.is(origin + 1, kind::word))
    ++origin;
  Offset start = origin;
  Offset end = origin;
  const auto grow = [&](const auto& takes) {
    while (takes(start - 1)) --start;
    while (takes(end)) ++end;
  };
  const auto result = [&] { return Place{cursor.line, start - 1, end - 1}; };

  grow([&](Offset at) { return view.is(at, kind::visible) && !view.is_one_of(at, "\"'<>()[],|"); });
  const std::size_t scheme = view.slice({start, end}).find("://");
  if (scheme != std::string_view::npos) {
    start += static_cast<Offset>(scheme);
    while (view.is(start - 1, kind::letter)) --start;
    while (view.is_one_of(end - 1, ".;:")) --end;
    if (start <= origin) return result();
  }

  start = end = origin;
  const auto is_unspaced = [&](Offset at) { return view.is(at, kind::unspaced); };
  if (!is_unspaced(start)) grow([&](Offset at) { return is_inside_token(view, at); });
  if (start == end) grow(is_unspaced);
  if (start == end) return cursor;
  const bool is_signed = view.text[start - 1] == '-' && view.is(start, kind::digit);
  const bool is_rooted = view.text[start - 1] == '/';
  if ((is_signed || is_rooted) && !view.is(start - 2, kind::word) &&
      !view.is_one_of(start - 2, "-/<")) {
    --start;
  }
  return result();
}

std::vector<std::size_t> occurrences(std::string_view line, std::string_view text,
                                     bool whole_tokens) {
  std::vector<std::size_t> found;
  for (std::size_t at = line.find(text); at != std::string_view::npos;
       at = line.find(text, at + std::max<std::size_t>(text.size(), 1))) {
    found.push_back(at);
  }
  if (found.empty() || !whole_tokens) return found;
  const View view({&line, 1});
  const auto cuts = [&](std::size_t at) {
    return is_inside_token(view, at) && is_inside_token(view, at + 1);
  };
  std::erase_if(found, [&](std::size_t at) { return cuts(at) || cuts(at + text.size()); });
  return found;
}

}  // namespace inferex
