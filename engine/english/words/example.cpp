#include "engine/english/words/sentence.h"

#include <algorithm>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/ccg/symbol.h"
#include "engine/english/words/spelled.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

// Takes one example off the front. Unquoted, it ends where the sentence's words or pauses resume.
std::string_view take_example(std::string_view& rest, const Lexicon& lexicon) {
  const std::size_t quote = rest.find_first_of("'\"`") == 0 ? rest.find(rest[0], 2) : npos;
  std::size_t length = quote == npos ? 0 : quote + 1;
  for (std::size_t begin = 0; quote == npos && begin < rest.size(); begin = length + 1) {
    const std::string_view chunk = rest.substr(begin, rest.find(' ', begin) - begin);
    const bool has_bracket = rest.substr(0, begin + chunk.size()).find('(') != npos;
    const auto core = chunk.substr(0, chunk.find_last_not_of(has_bracket ? ".,;:?" : ".,;:?)") + 1);
    if (lexicon.knows(core) && core != "am" && core != "pm" &&
        (consists_of(core, is_lower) || core == "i.e")) {
      // "Like 3 digits" goes on describing.
      const bool is_count =
          consists_of(rest.substr(0, length), is_digit) && core != "or" && core != "and";
      if (is_count || core == "followed" || core == "then" || core == "plus") return {};
      break;
    }
    if (core.empty() || (begin > 0 && core[0] == '(')) break;
    length = begin + core.size();
    if (core.size() < chunk.size() && (!has_bracket || rest.substr(0, length).find(')') != npos))
      break;
  }
  const std::string_view example =
      quote == npos ? rest.substr(0, length) : rest.substr(1, quote - 1);
  if (example.size() < 2 || is_mask(example) ||
      (quote == npos && consists_of(example, is_letter) &&
       consists_of(example.substr(1), is_lower)))
    return {};
  rest.remove_prefix(length);
  return example;
}

}  // namespace

Exemplified split_examples(std::string_view description, const Lexicon& lexicon) {
  const std::string lower = to_lower(description);
  for (const std::string_view marker :
       pieces("like|such as|e.g.|e.g|eg|for example|examples|example|ex|as in|format|form", "|")) {
    const std::size_t at = lower.find(marker);
    const std::size_t end = at + marker.size();
    if (at == npos || (at > 0 && is_letter(lower[at - 1])) ||
        lower.find_first_of(" ,:", end) != end)
      continue;
    Exemplified split;
    std::string_view rest = description.substr(end);
    for (std::string_view next = rest;; rest = next) {
      next.remove_prefix(std::min(next.size(), next.find_first_not_of(" ,:")));
      if (next.starts_with("or ") || next.starts_with("and ")) take_piece(next, " ");
      const std::string_view example = take_example(next, lexicon);
      const bool is_unlike =
          !split.examples.empty() &&
          (example.starts_with('(') || consists_of(example.substr(0, example.find(' ')), is_lower));
      if (example.empty() || is_unlike) break;
      split.examples.push_back(decode_utf8(example));
    }
    split.subject = std::string(description.substr(0, at)) + std::string(rest);
    std::ranges::sort(split.examples);
    if (!split.examples.empty()) return split;
  }
  // As in "a v1.2.3 style tag".
  const std::size_t end = lower.find(" style"),
                    begin = end == npos ? 0 : lower.rfind(' ', end - 1) + 1;
  const std::string_view model = description.substr(begin, end - begin);
  if (end == npos || std::ranges::none_of(model, is_digit) || is_mask(model)) return {};
  return {std::string(description.substr(0, begin)) + std::string(description.substr(end)),
          {decode_utf8(model)}};
}

}  // namespace inferex::english
