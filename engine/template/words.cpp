#include "engine/template/words.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/regex/char_set.h"

namespace inferex {
namespace {

/// PCRE2 takes 32 characters, which leaves room for a number.
constexpr std::size_t max_name_length = 26;

/// From А to Я, in Latin letters.
constexpr std::array<std::u32string_view, 32> cyrillic{
    U"a",  U"b",  U"v",  U"g",    U"d", U"e", U"zh", U"z", U"i",  U"y", U"k",
    U"l",  U"m",  U"n",  U"o",    U"p", U"r", U"s",  U"t", U"u",  U"f", U"kh",
    U"ts", U"ch", U"sh", U"shch", U"",  U"y", U"",   U"e", U"yu", U"ya"};

std::u32string in_plain_letters(std::u32string_view text) {
  const bool has_small = CharSet::of(text).intersects(CharSet::range(U'а', U'я'));
  std::u32string plain;
  for (const char32_t c : text) {
    if (c >= U'А' && c <= U'я') {
      const std::size_t start = plain.size();
      plain += cyrillic.at((c - U'А') % cyrillic.size());
      if (c <= U'Я' && plain.size() > start) {
        for (char32_t& letter :
             std::span(plain).subspan(start, has_small ? 1 : plain.size() - start))
          letter -= 'a' - 'A';
      }
      continue;
    }
    std::array<utf8proc_int32_t, 8> pieces{};
    // Folding case is what spells out `ß`, but a capital may start a word.
    const int fold =
        utf8proc_islower(static_cast<utf8proc_int32_t>(c)) != 0 ? UTF8PROC_CASEFOLD : 0;
    const auto count = utf8proc_decompose_char(
        static_cast<utf8proc_int32_t>(c), pieces.data(), pieces.size(),
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | fold), nullptr);
    if (count > 0 && count <= std::ssize(pieces))
      plain.append(pieces.begin(), pieces.begin() + count);
  }
  return plain;
}

}  // namespace

bool is_listed(std::string_view word, std::string_view list) {
  return !word.empty() && list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

std::string camel_case(std::u32string_view text) {
  const std::u32string key = in_plain_letters(text);
  const auto is_lower = [](char32_t c) { return chars::lower().contains(c); };
  const auto is_upper = [](char32_t c) { return chars::upper().contains(c); };
  std::string name;
  bool starts_word = false;
  for (std::size_t i = 0; i < key.size(); ++i) {
    char32_t c = key[i];
    if (!chars::letter().contains(c) && (name.empty() || !chars::digit().contains(c))) {
      starts_word = !name.empty();
      continue;
    }
    // "orderID" and "HTTPStatus" have two words each.
    const bool leads_lower = i + 1 < key.size() && is_lower(key[i + 1]);
    if (is_upper(c) && !name.empty() && (is_lower(key[i - 1]) || leads_lower)) starts_word = true;
    if (is_upper(c)) c += 'a' - 'A';
    if (starts_word && chars::digit().contains(c) && chars::digit().contains(name.back()))
      name += '_';
    if (is_lower(c) && starts_word) c -= 'a' - 'A';
    name += static_cast<char>(c);
    starts_word = false;
  }
  if (name.starts_with("eMail")) name[1] = 'm';
  return name.substr(0, max_name_length);
}

std::string compound(std::string_view first, std::string_view second) {
  const std::string both = std::string(first) + ' ' + std::string(second);
  return camel_case(std::u32string(both.begin(), both.end()));
}

std::string nth(std::size_t index, std::string_view noun) {
  constexpr std::array<std::string_view, 20> ordinals{
      "first",     "second",      "third",      "fourth",     "fifth",
      "sixth",     "seventh",     "eighth",     "ninth",      "tenth",
      "eleventh",  "twelfth",     "thirteenth", "fourteenth", "fifteenth",
      "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth"};
  return index < ordinals.size() ? compound(ordinals.at(index), noun)
                                 : std::string(noun) + std::to_string(index + 1);
}

}  // namespace inferex
