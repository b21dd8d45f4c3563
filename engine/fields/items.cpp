#include "engine/fields/items.h"

#include <algorithm>
#include <array>

#include "engine/formats/catalogue.h"
#include "engine/regex/parse.h"
#include "engine/template/tokens.h"
#include "engine/template/words.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using Text = std::u32string_view;
using Kind = Item::Kind;

constexpr int deepest_nesting = 8;
constexpr std::string_view time_groups = " timestamp date time ";
constexpr std::string_view address_groups = " ip mac prefix url uri arn digest fingerprint ";
/// Programs have their own styles of timestamp, which the catalogue does not list.
constexpr std::string_view own_timestamp =
    R"((?:\d{6}|\d{8}|\d\d[./]\d\d)[ T_-]\d\d?:\d\d?:\d\d?(?:[.,:]\d+)?)"
    R"(|\d\d[01]\d[0-3]\d [0-2]\d[0-5]\d[0-5]\d)";
constexpr std::string_view time_after_date = R"((?: |, | - |[T_])\d\d?:\d\d(?::\d\d)?)";
constexpr std::string_view time_ending =
    R"((?:[.,:]\d{3,9})?(?: ?[AP]M)?)"
    R"((?:Z| ?[+-]\d\d:?\d\d| (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST))?)";
/// None of these three takes more characters.
constexpr std::size_t longest_time = 40;

bool is_among(char32_t c, Text marks) { return marks.find(c) != Text::npos; }
bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
bool is_letter(char32_t c) { return chars::unicode_letter().contains(c); }
bool is_alphanumeric(char32_t c) { return is_digit(c) || is_letter(c); }

std::size_t digits_at(Text text, std::size_t from) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text.substr(from), is_digit) -
                                  text.substr(from).begin());
}

bool is_shouted_level(Text word) {
  return chars::upper().includes(CharSet::of(word)) &&
         grouping::meaning_of(encode_utf8(word)) == grouping::Meaning::level;
}

std::size_t length_matched(Matcher& matcher, Text text) {
  return matcher.longest_prefix(encode_utf8(text.substr(0, longest_time))).value_or(0);
}

/// The length of the quoted text at the front, or 0. An apostrophe is no quote.
std::size_t quoted_length(Text text) {
  for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    const bool ends_word = i + 1 == text.size() || !is_alphanumeric(text[i + 1]);
    // SQL doubles a quote within its strings.
    if (i > 1 && text.substr(i).starts_with(U"''") && text[0] == '\'') {
      ++i;
    } else if (text[i] == text[0] && (text[0] == '"' || ends_word))
      return i + 1;
  }
  return 0;
}

/// The same for any quotes or brackets.
std::size_t enclosure_length(Text text) {
  if (is_among(text[0], U"\"'")) return quoted_length(text);
  const std::size_t pair = Text(U"([{<").find(text[0]);
  // `a < b` and `<=` compare.
  if (pair == Text::npos || text.starts_with(U"< ") || text.starts_with(U"<=")) return 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') i += std::max<std::size_t>(quoted_length(text.substr(i)), 1) - 1;
    depth += int{text[i] == text[0]} - int{text[i] == Text(U")]}>")[pair]};
    if (depth == 0) return i + 1;
  }
  return 0;
}

/// The `#` of `#12` or `41#7`, the `*` of `*12`, the `/` of `/10.0.0.1`, or an arrow.
std::size_t lone_mark_length(Text text) {
  if (text.starts_with(U"->") || text.starts_with(U"=>")) return 2;
  const std::size_t digits = digits_at(text, 1);
  const Text rest = text.substr(1 + digits);
  if (digits == 0) return 0;
  if (text[0] == '/') return std::ranges::count(rest.substr(0, rest.find(' ')), U'.') == 3 ? 1 : 0;
  return is_among(text[0], U"#*") && (rest.empty() || !is_letter(rest[0])) ? 1 : 0;
}

}  // namespace

Text text_of(Items items) {
  return items.empty() ? Text() : Text(items.front().text.begin(), items.back().text.end());
}

ItemReader::ItemReader(bool cuts_paths)
    : marks_(cuts_paths ? U" \t/?&=#" : U" \t\"()[]{}<>=,;|:\x1B，：；（）"),
      cuts_paths_(cuts_paths),
      number_(parse_regex(R"([+-]?\d+(?:[.,]\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)")),
      own_timestamp_(parse_regex(own_timestamp)),
      time_after_date_(parse_regex(time_after_date)),
      time_ending_(parse_regex(time_ending)) {}

Item ItemReader::known_value(Text text, bool follows_colon) {
  Item best{text.substr(0, length_matched(own_timestamp_, text)), Kind::time};
  if (digits_at(text, best.text.size()) > 0) best.text = {};
  for (const formats::Format* format : formats::starting(std::array{text}, false)) {
    const bool is_time = is_listed(format->group(), time_groups);
    // Any two numbers with a space between them are some country's phone number.
    const bool is_phone = format->group() == "phone" && text[0] == '+';
    if (!is_time && (cuts_paths_ || (!is_phone && !is_listed(format->group(), address_groups))))
      continue;
    Text value = text.substr(0, formats::longest_sign(*format, text));
    if (format->group() == "url") value = value.substr(0, value.find_first_of(U"\"<>"));
    value = value.substr(0, value.find_last_not_of(U".,;") + 1);
    // In `a.c:10:15`, those are a line and a column.
    const bool is_position = follows_colon && is_time && std::ranges::count(value, U':') == 1;
    if (value.empty() || is_position || digits_at(value, 0) == value.size()) continue;
    const auto go_on = [&](Matcher& rest) {
      value = text.substr(0, value.size() + length_matched(rest, text.substr(value.size())));
    };
    if (format->group() == "date") go_on(time_after_date_);
    if (is_time) go_on(time_ending_);
    // A firewall logs two addresses and a type as one.
    if (format->group() == "mac")
      value = text.substr(
          0, std::max(value.size(), text.find_first_not_of(U"0123456789abcdefABCDEF:")));
    const Text after = text.substr(value.size());
    const bool ends_word = after.empty() || is_among(after[0], marks_) || after[0] == '#' ||
                           after == U"." || after.starts_with(U". ");
    if (ends_word && value.size() > best.text.size() && has_alphanumerics(CharSet::of(value)))
      best = {value, is_time ? Kind::time : Kind::address};
  }
  return best;
}

std::size_t ItemReader::word_length(Text text) const {
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const char32_t c = text[end];
    const bool follows_digit = is_digit(text[end - 1]);
    // A number keeps its commas if it stands apart: `1,200` and `3,5`, but not `1,2,3`.
    const std::size_t digits = c == ',' && follows_digit ? digits_at(text, end + 1) : 0;
    const bool is_in_number = digits == 3 || (digits > 0 && digits_at(text, 0) == end &&
                                              text.substr(end + 1 + digits).starts_with(' '));
    const bool is_drive = end == 1 && text.substr(1).starts_with(U":\\");
    if (is_in_number || is_drive) continue;
    // A file's name may end in a time: `app.log.2024-03-15_09:30:00`.
    if (c == ':' && end > 3 && digits_at(text, end - 2) == 2 && is_among(text[end - 3], U"_-T") &&
        digits_at(text, end + 1) == 2 && text.substr(end + 3).starts_with(':') &&
        digits_at(text, end + 4) == 2) {
      end += 3;
      continue;
    }
    if (is_among(c, marks_) || text.substr(end).starts_with(U"->") || (c == '#' && follows_digit))
      break;
    // `INFO/worker` and `app.INFO` are two values.
    const Text next = text.substr(end + 1, text.substr(end + 1).find_first_of(marks_));
    if (is_among(c, U"/.") && (is_shouted_level(text.substr(0, end)) || is_shouted_level(next)))
      break;
  }
  // The stop that ends a sentence is no part of its last word.
  const std::size_t last = text.substr(0, end).find_last_not_of(U".!?");
  return last == Text::npos || !is_alphanumeric(text[last]) ? end : last + 1;
}

Item ItemReader::word(Text text) {
  const CharSet seen = CharSet::of(text);
  if (!has_alphanumerics(seen)) return {text, Kind::symbol};
  if (number_.matches(text)) return {text, Kind::number};
  if (is_shouted_level(text)) return {text, Kind::level};
  const auto is_in_word = [](char32_t c) { return is_letter(c) || is_among(c, U"-_'’"); };
  if (!std::ranges::all_of(text, is_in_word)) return {text, Kind::code};
  const bool is_shouted = (chars::upper() | CharSet::of(U"-_")).includes(seen);
  return {text, is_shouted ? Kind::capitals : Kind::plain, grouping::meaning_of(encode_utf8(text))};
}

std::vector<Item> ItemReader::read(Text text, int depth) {
  std::vector<Item> items;
  for (; !text.empty(); text.remove_prefix(items.back().text.size())) {
    const bool follows_word = !items.empty() && items.back().is_word();
    const bool follows_colon = !items.empty() && items.back().text == U":";
    const std::size_t enclosed =
        depth < deepest_nesting && !cuts_paths_ ? enclosure_length(text) : 0;
    if (is_among(text[0], U" \t")) {
      items.push_back({text.substr(0, text.find_first_not_of(U" \t")), Kind::space});
    } else if (const std::size_t end = text.find_first_not_of(U"0123456789;", 2);
               text.starts_with(U"\x1B[") && end != Text::npos && text[end] == 'm') {
      items.push_back({text.substr(0, end + 1), Kind::colour});
    } else if (enclosed > 0) {
      Item& item = items.emplace_back(Item{text.substr(0, enclosed), Kind::enclosure});
      item.inside = read(text.substr(1, enclosed - 2), depth + 1);
    } else if (const std::size_t length = lone_mark_length(text); length > 0 || follows_word) {
      items.push_back({text.substr(0, std::max<std::size_t>(length, 1))});
    } else if (Item value = known_value(text, follows_colon); !value.text.empty()) {
      items.push_back(std::move(value));
    } else if (is_among(text[0], marks_)) {
      items.push_back({text.substr(0, 1)});
    } else {
      items.push_back(word(text.substr(0, word_length(text))));
    }
  }
  return items;
}

}  // namespace inferex
