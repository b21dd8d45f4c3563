#include "engine/english/words/spelled.h"

#include <array>
#include <utility>

namespace inferex::english {
namespace {

bool is_range(std::string_view text) {
  if (text.size() < 3 || text[1] != '-' || text[0] >= text[2]) return false;
  const auto both = [&](bool (*is_member)(char)) {
    return is_member(text[0]) && is_member(text[2]);
  };
  return both(is_digit) || both(is_lower) || both(is_upper);
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string to_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::string with_plain_punctuation(std::string_view text) {
  static constexpr auto plain = std::to_array<std::pair<std::string_view, char>>({{"‘", '\''},
                                                                                  {"’", '\''},
                                                                                  {"´", '\''},
                                                                                  {"“", '"'},
                                                                                  {"”", '"'},
                                                                                  {"–", '-'},
                                                                                  {"—", '-'},
                                                                                  {"\u00a0", ' '},
                                                                                  {"\ufeff", ' '}});
  std::string result(text);
  for (const auto& [fancy, replacement] : plain) {
    for (std::size_t at = 0; (at = result.find(fancy, at)) != text.npos;) {
      result.replace(at, fancy.size(), 1, replacement);
    }
  }
  return result;
}

// Writers mix their marks, so any will do if the matching one does not come.
std::size_t closing_quote(std::string_view text) {
  const auto closes = [&](std::size_t at) {
    const std::size_t after = at + (text.substr(at + 1).starts_with('s') ? 2 : 1);
    return after >= text.size() || !is_alphanumeric(text[after]);
  };
  for (std::size_t at = 2; at < text.size(); ++at) {
    if (text[at] != text[0]) continue;
    if (closes(at)) return at;
    if (text[at - 1] == ' ') break;
  }
  const std::size_t other = text.find_first_of("'\"`", 2);
  return other < text.find(' ') && closes(other) ? other : text.npos;
}

std::string_view plural_ending(std::string_view noun) {
  const bool hisses =
      noun.ends_with('s') || noun.ends_with('x') || noun.ends_with("sh") || noun.ends_with("ch");
  return hisses ? "es" : "s";
}

std::optional<int> number_named(std::string_view word) {
  static constexpr auto small = std::to_array<std::string_view>(
      {"zero",     "one",     "two",     "three",     "four",     "five",    "six",
       "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
       "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"});
  static constexpr auto tens = std::to_array<std::string_view>(
      {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred"});
  if (const auto* found = std::find(small.begin(), small.end(), word); found != small.end()) {
    return static_cast<int>(found - small.begin());
  }
  if (const auto* found = std::find(tens.begin(), tens.end(), word); found != tens.end()) {
    return 10 * static_cast<int>(found - tens.begin() + 2);
  }
  return std::nullopt;
}

std::optional<std::string> without_thousands_commas(std::string_view text) {
  std::string digits;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool wants_comma = (text.size() - i) % 4 == 0;
    if (wants_comma ? text[i] != ',' || i == 0 : !is_digit(text[i])) return std::nullopt;
    if (!wants_comma) digits += text[i];
  }
  return digits.size() < text.size() ? std::optional(digits) : std::nullopt;
}

bool is_character_ranges(std::string_view text) {
  // `1-4` alone is more often a count, so the parser gets it in three tokens.
  if (!is_range(text) || (is_digit(text[0]) && text.size() == 3 && text != "0-9")) return false;
  if (is_digit(text[0]) && text.size() > 3 && !is_range(text.substr(3))) return false;
  while (is_range(text)) text.remove_prefix(3);
  return std::none_of(text.begin(), text.end(), is_alphanumeric);
}

std::string_view take_run(std::string_view& text) {
  const auto* const end = is_letter(text[0]) ? std::ranges::find_if_not(text, is_letter)
                                             : std::ranges::find_if_not(text, is_digit);
  const std::string_view run(text.begin(), std::max(end, text.begin() + 1));
  text.remove_prefix(run.size());
  return run;
}

std::vector<std::string_view> runs_of(std::string_view text) {
  std::vector<std::string_view> runs;
  while (!text.empty()) runs.push_back(take_run(text));
  return runs;
}

// A word of a mask is literal unless it is all stand-ins, or ends with three, as in `ORD####`.
std::vector<MaskPiece> mask_pieces(std::string_view mask) {
  std::vector<MaskPiece> all;
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || c == '#'; };
  while (!mask.empty()) {
    const std::string_view word = mask.substr(
        0, std::max<std::size_t>(1, std::ranges::find_if_not(mask, is_in_word) - mask.begin()));
    mask.remove_prefix(word.size());
    const std::string lower = to_lower(word);
    const bool is_shape = word.find_first_not_of("AL9N0") == word.npos &&
                          word.find_first_of("9N0") != word.npos && !consists_of(word, is_digit);
    std::vector<MaskPiece> runs;
    bool is_plain = true;
    for (std::size_t at = 0; at < word.size(); at += runs.back().text.size()) {
      const std::string_view run = lower == "mon" || lower == "month"
                                       ? word
                                       : word.substr(at, word.find_first_not_of(word[at], at) - at);
      const bool is_alone = run == word || lower == "vx";
      const std::string_view stand_ins = run.size() > 1 ? "x#ymdhsnal9f*"
                                         : is_alone     ? "xyzmdhn#a9*"
                                                        : "#";
      runs.push_back({run, is_shape || (stand_ins.find(lower[at]) != word.npos &&
                                        (lower[at] != '9' || run == word))});
      is_plain = is_plain && (runs.back().stands_in || is_digit(run[0]) || run == "T" ||
                              run == "Z" || lower == "vx");
    }
    const MaskPiece last = runs.back();
    if (!is_plain) runs = {{word}};
    if (!is_plain && last.text.size() > 2 && last.text.find_first_of("xXN#") == 0)
      runs = {{word.substr(0, word.size() - last.text.size())}, last};
    all.insert(all.end(), runs.begin(), runs.end());
  }
  return all;
}

bool is_mask(std::string_view text) {
  std::size_t doubled = 0, stand_ins = 0;
  for (const auto& [piece, stands_in] : mask_pieces(text)) {
    stand_ins += stands_in ? 1 : 0;
    doubled += stands_in ? piece.size() - 1 : 0;
  }
  const bool punctuated = !consists_of(text, is_letter);
  if (std::ranges::none_of(to_lower(text), is_lower) && text.find('#') == text.npos) {
    return text.find_first_of("012345678*") == text.npos && !consists_of(text, is_digit) &&
           doubled >= 3;
  }
  if (to_lower(text) == "mon" || to_lower(text) == "month") return false;
  const bool is_glob = text.find("*.") != text.npos;
  const bool is_version = (stand_ins >= 3 || (stand_ins > 0 && is_digit(text[0]))) &&
                          to_lower(text).find(".x") != text.npos;
  if (to_lower(text).ends_with("x.y.z")) return true;
  return is_glob || is_version ||
         doubled >= (text.find_first_not_of('#') == text.npos ? 3
                     : punctuated                             ? 1
                                                              : 2);
}

}  // namespace inferex::english
