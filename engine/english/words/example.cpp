#include "engine/english/words/example.h"

#include <algorithm>
#include <set>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/ccg/pieces.h"
#include "engine/english/words/spelled.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

bool is_enclosed(std::string_view text) {
  return text.size() > 2 && text.front() == text.back() && text.find_first_of("'\"`") == 0 &&
         text.find(text.front(), 1) == text.size() - 1;
}

// Unquoted text with a word of the lexicon goes on describing: "like 3 digits".
bool is_example(std::string_view text, const Lexicon& lexicon) {
  if (std::none_of(text.begin(), text.end(), is_digit)) return false;
  if (is_enclosed(text)) return !is_mask(text.substr(1, text.size() - 2));
  const std::vector<std::string_view> chunks = pieces(text, " ");
  return std::none_of(chunks.begin(), chunks.end(), [&](std::string_view chunk) {
    return is_mask(chunk) || (consists_of(chunk, is_letter) && lexicon.knows(to_lower(chunk)));
  });
}

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  for (const std::string_view choice : pieces(list, " or ")) {
    if (is_enclosed(choice)) {
      items.push_back(choice);
    } else {
      for (const std::string_view item : pieces(choice, ", ")) items.push_back(item);
    }
  }
  return items;
}

}  // namespace

std::optional<Exemplified> split_examples(std::string_view description, const Lexicon& lexicon) {
  for (const std::string_view marker : {" like ", " such as ", "e.g. ", "e.g., ", "for example "}) {
    const std::size_t at = description.find(marker);
    if (at == std::string_view::npos) continue;
    const std::string_view list = description.substr(at + marker.size());
    std::set<std::u32string> examples;
    for (std::string_view item : items_of(list)) {
      item = item.substr(0, item.find_last_not_of(" \t\r\n.,?)") + 1);
      if (!is_example(item, lexicon)) return std::nullopt;
      examples.insert(decode_utf8(is_enclosed(item) ? item.substr(1, item.size() - 2) : item));
    }
    if (examples.empty()) return std::nullopt;
    return Exemplified{description.substr(0, at), {examples.begin(), examples.end()}};
  }
  return std::nullopt;
}

}  // namespace inferex::english
