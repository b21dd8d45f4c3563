#include "server/selection/prose.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "server/strings.h"

namespace inferex::server {
namespace {

constexpr std::size_t longest_text_read = 400;

// In the singular, each between spaces.
constexpr std::string_view pattern_words =
    " address alphanumeric amount asterisk backslash begin beginning brace bracket capital char"
    " character code colon color colour comma consonant contain containing currency dash date"
    " decimal digit domain dot e-mail email end ending float followed guid hash hex hexadecimal"
    " hostname hyphen identifier integer ip ipv4 ipv6 letter lower lowercase mac match matche"
    " number numeral numeric optional optionally parenthese parenthesi path percentage period"
    " phone plus prefix punctuation quote quoted regex semicolon semver separated sign slash"
    " slashe space start starting string suffix symbol tab time timestamp underscore upper"
    " uppercase url uuid version vowel whitespace word zip ";

constexpr std::string_view linking_words =
    " a after all an and any anything are at be before between by can case each eight either"
    " exactly first five followed four from have ha i in is it last least like line long may maybe"
    " more most must nine no not of once one only or seven should six some ten than that the then"
    " three to twice two up valid which with without zero ";

struct Tally {
  std::size_t tokens = 0;  ///< Numbers aside.
  std::size_t words = 0;
  std::size_t pattern_words = 0;
  std::size_t linking_words = 0;
  bool has_number = false;
};

bool is_letter(unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; }

/// In any case, and in the plural too.
bool is_among(std::string_view list, std::string_view word) {
  std::string key;
  for (const unsigned char c : word) key += static_cast<char>(std::tolower(c));
  if (key.size() < 2) return !key.empty() && is_listed(list, key);
  return is_listed(list, key) || (key.ends_with('s') && is_listed(list, key.erase(key.size() - 1)));
}

void count_token(std::string_view token, Tally& tally) {
  consume(token, "(");
  token = token.substr(0, token.find_last_not_of(",.:;)") + 1);
  if (!token.empty() && token.size() <= 5 &&
      token.find_first_not_of("0123456789-+") == std::string_view::npos) {
    tally.has_number = true;
    return;
  }
  ++tally.tokens;
  // As in "4-digit".
  if (const auto dash = token.find('-');
      dash <= 2 && is_among(pattern_words, token.substr(dash + 1))) {
    token.remove_prefix(dash + 1);
  }
  const bool names_pattern = is_among(pattern_words, token);
  const bool is_word = !token.empty() && std::all_of(token.begin(), token.end(), is_letter);
  tally.words += names_pattern || is_word ? 1 : 0;
  tally.pattern_words += names_pattern ? 1 : 0;
  tally.linking_words += !names_pattern && is_among(linking_words, token) ? 1 : 0;
}

std::string_view first_token(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t"));
}

Tally tally_of(std::string_view text) {
  Tally tally;
  text = text.substr(0, longest_text_read);
  while (!(text = trim_start(text)).empty()) {
    const std::string_view token = first_token(text);
    count_token(token, tally);
    text.remove_prefix(token.size());
  }
  return tally;
}

/// As opposed to code or a log line that holds some words.
bool is_plain_english(std::string_view text) {
  return text.find_first_of(";=[]{}") == std::string_view::npos && !contains(text, "  ");
}

bool is_mostly_words(std::string_view text) {
  const Tally tally = tally_of(text);
  return 2 * tally.words > tally.tokens;
}

}  // namespace

bool is_prose(std::string_view text) {
  const Tally tally = tally_of(text);
  if (tally.words >= 2) return 2 * tally.words >= tally.tokens;
  return tally.pattern_words == 1 && tally.tokens <= 2;
}

bool describes_a_pattern(std::string_view text) {
  const Tally tally = tally_of(text);
  return tally.pattern_words > 0 && (tally.tokens > 1 || tally.has_number) &&
         2 * (tally.pattern_words + tally.linking_words) >= tally.tokens;
}

std::size_t count_description_lines(std::span<const std::string_view> comments) {
  if (comments.empty() || !is_prose(comments[0])) return 0;
  if (comments.size() == 1) return 1;
  // Samples repeat their first word, as in "Order number 12"; a description moves on.
  const std::string_view opening = first_token(comments[0]);
  if (opening == first_token(comments[1]) && opening.size() > 2) return 0;
  const auto described = std::find_if_not(comments.begin(), comments.end(), describes_a_pattern);
  if (described != comments.begin()) return static_cast<std::size_t>(described - comments.begin());
  const bool is_title = is_plain_english(comments[0]) &&
                        std::none_of(comments.begin() + 1, comments.end(), is_mostly_words);
  return is_title ? 1 : 0;
}

}  // namespace inferex::server
