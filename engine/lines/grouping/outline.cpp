#include "engine/lines/grouping/outline.h"

#include <optional>

#include "engine/lines/grouping/vocabulary.h"
#include "engine/lines/grouping/words.h"
#include "engine/text/hash.h"

namespace inferex::grouping {
namespace {

using Type = Outline::Type;

/// The marks around a number, if it is one. A decimal comma makes another kind of number.
std::optional<Key> number_key(std::string_view value) {
  const auto is_affix = [](char c) { return is_past_ascii(c) || is_among(c, "$% "); };
  if (is_among(value[0], "+-")) value.remove_prefix(1);
  std::size_t at = end_of_run(value, 0, is_affix);
  Key key = at > 0 ? stable_hash(value.substr(0, at)) : 0;
  if (at > 0 && at < value.size() && value[at] == '-') ++at;
  const std::size_t start = at;
  at = end_of_run(value, at, is_digit);
  if (at == start) return std::nullopt;
  // The mark that comes last is the decimal one: `1,200.50` and `1.200,50`.
  const std::size_t comma = value.find(',');
  const char grouping_mark = comma != std::string_view::npos && value.find('.') < comma ? '.' : ',';
  const bool may_group = at - start <= 3;
  while (may_group && at < value.size() && value[at] == grouping_mark &&
         end_of_run(value, at + 1, is_digit) == at + 4) {
    at += 4;
  }
  if (at + 1 < value.size() && is_among(value[at], ".,") && is_digit(value[at + 1])) {
    if (value[at] == ',') key = mix(key, ',');
    at = end_of_run(value, at + 1, is_digit);
  }
  if (at == value.size()) return key;
  if (is_all(value.substr(at), is_affix)) return mix(key, stable_hash(value.substr(at)));
  constexpr std::size_t longest_unit = 3;
  const std::string_view unit = value.substr(value[at] == ' ' ? at + 1 : at);
  const bool is_unit =
      (unit.size() <= longest_unit && is_all(unit, is_lower)) || meaning_of(unit) == Meaning::unit;
  return is_unit ? std::optional(mix(key, value[at] == ' ' ? 1 : 2)) : std::nullopt;
}

/// `report-2.pdf` or `mail.example.org`, whose marks may vary.
bool is_file_or_host(std::string_view value) {
  constexpr std::size_t longest_ending = 5;
  const std::size_t dot = value.rfind('.');
  if (dot == 0 || dot == std::string_view::npos) return false;
  const std::string_view ending = value.substr(dot + 1);
  return ending.size() <= longest_ending && is_all(ending, is_alnum) && is_lower(ending[0]) &&
         is_all(value, [](char c) { return is_alnum(c) || is_among(c, "._- "); }) &&
         !has(value, "..");
}

bool is_email(std::string_view value) {
  const std::size_t at = value.find('@');
  if (at == 0 || at == std::string_view::npos || has(value, "..")) return false;
  const std::string_view domain = value.substr(at + 1);
  return is_all(value.substr(0, at), [](char c) { return is_alnum(c) || is_among(c, "._%+-'"); }) &&
         is_all(domain, [](char c) { return is_alnum(c) || c == '.' || c == '-'; }) &&
         has(domain, ".") && is_alnum(domain.front()) && is_letter(domain.back());
}

/// Which kind of address it is, or 0.
Key address_key(std::string_view value) {
  constexpr std::ptrdiff_t colons_of_ipv6 = 7;
  if (is_email(value)) return '@';
  if (is_file_or_host(value)) return '.';
  // Each country groups the digits of its phone numbers in its own way.
  if (value[0] == '+' && has(value, " ") &&
      is_all(value.substr(1), [](char c) { return is_digit(c) || c == ' '; }))
    return '+';
  if (value[0] == '/' || value.starts_with("./") || value.starts_with("../") ||
      value.starts_with("~/")) {
    return '/';
  }
  if (value.substr(1).starts_with(":\\")) return '\\';
  const std::size_t scheme = end_of_run(value, 0, is_alnum);
  if (scheme > 0 && value.substr(scheme).starts_with("://") && value.size() > scheme + 3 &&
      !has(value, " ")) {
    return 'u';
  }
  const bool is_ipv6 = is_all(value, [](char c) { return is_hex(c) || c == ':'; }) &&
                       (has(value, "::") || std::ranges::count(value, ':') == colons_of_ipv6);
  return is_ipv6 ? ':' : 0;
}

Outline trimmed_outline(std::string_view value) {
  const bool is_comment =
      value.starts_with("// ") || (value[0] == '#' && (value.size() == 1 || !is_alnum(value[1])));
  if (is_comment) return {Type::open, '#'};
  if (const std::optional<Key> key = number_key(value)) return {Type::number, *key};
  if (!has_any(value, is_alnum) || meaning_of(value) == Meaning::nothing)
    return {Type::nothing, stable_hash(value)};
  if (const Key key = address_key(value); key != 0) return {Type::open, key};
  // A dot with no space after it joins the parts of a host or a file, and not words.
  const auto is_in_words = [&](const char& c) {
    const bool is_last = &c == &value.back();
    return is_letter(c) || is_among(c, " '-,&()_") ||
           (c == '.' && (is_last || !is_lower(*(&c + 1))));
  };
  if (is_letter(value[0]) && std::ranges::all_of(value, is_in_words)) return {Type::words};
  // The place of its year tells one kind of date from another.
  const bool is_date = is_stamp(value);
  Key key = 0;
  for (std::size_t index = 0; !value.empty(); ++index) {
    const std::string_view rest = value;
    const std::string_view run = take_run(value);
    for (const char mark : std::string_view(rest.begin(), run.begin()))
      key = mix(key, static_cast<unsigned char>(mark));
    const bool is_year = is_date && index < 3 && end_of_run(run, 0, is_digit) == 4;
    if (!run.empty()) key = mix(key, is_year ? 'y' : 'r');
  }
  return {Type::runs, key};
}

}  // namespace

Outline outline_of(std::string_view value) {
  const std::size_t start = end_of_run(value, 0, is_blank);
  if (start == value.size()) return {Type::nothing, value.empty() ? 0U : 1U};
  const std::size_t end = value.find_last_not_of(" \t") + 1;
  Outline outline = trimmed_outline(value.substr(start, end - start));
  const Key padding = (start > 0 ? 1 : 0) + (end < value.size() ? 2 : 0);
  outline.key = mix(mix(outline.key, static_cast<Key>(outline.type)), padding);
  return outline;
}

std::string_view take_run(std::string_view& value) {
  const std::size_t start = end_of_run(value, 0, [](char c) { return !is_alnum(c); });
  std::size_t end = end_of_run(value, start, is_alnum);
  if (is_all(value.substr(start, end - start), is_letter)) {
    // Capitals or hex digits around a hyphen are the parts of a code, and not a double name.
    const auto goes_on = [&] {
      return end < value.size() &&
             (is_among(value[end], " '") || (value[end] == '-' && is_lower(value[end - 1]) &&
                                             !is_all(value.substr(start, end - start), is_hex)));
    };
    while (goes_on()) {
      const std::size_t next = end_of_run(value, end + 1, is_alnum);
      if (!is_all(value.substr(end + 1, next - end - 1), is_letter)) break;
      end = next;
    }
    // The dot of an abbreviation.
    const bool is_followed = end + 1 < value.size() && is_alnum(value[end + 1]);
    if (end < value.size() && value[end] == '.' && !is_followed) ++end;
  }
  const std::string_view run = value.substr(start, end - start);
  value.remove_prefix(end);
  return run;
}

}  // namespace inferex::grouping
