#include "engine/candidates/fields.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "engine/automata/matcher.h"
#include "engine/candidates/parts.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

/// A field has this name if it takes the typical value but neither unlike one.
struct Probe {
  std::string_view name;
  std::string_view meaning;
  std::string_view typical;
  std::string_view too_short;
  std::string_view too_long;
};

constexpr Probe probes[] = {
    {"date", "a date", "2024-01-15", "2024-01", "20245-01-15"},
    {"date", "a date", "2024/01/15", "2024/01", "20245/01/15"},
    {"date", "a date", "15/01/2024", "15/01", "15/01/20245"},
    {"date", "a date", "15.01.2024", "15.01", "15.01.20245"},
    {"date", "a date", "15-01-2024", "15-01", "15-01-20245"},
    {"time", "a time", "12:30:45", "12", "12:30:45:10:20"},
    {"time", "a time", "12:30", "12", "12:305"},
    {"ip", "an IPv4 address", "10.20.30.40", "10.20.30", "10.20.30.40.50"},
    {"ip", "an IPv4 address", "192.168.1.20", "10.20.30", "10.20.30.40.50"},
    {"version", "a version", "1.2.3", "1", "1.2.3 4"},
    {"path", "a path", "/usr/bin", "usr", "/usr bin"},
};

bool offers(const Regex& options, std::u32string_view word) {
  return std::any_of(options.children().begin(), options.children().end(),
                     [&](const Regex& option) { return option.text() == word; });
}

Piece recognised(const Regex& regex) {
  if (is_enum(regex)) {
    if (offers(regex, U"INFO") || offers(regex, U"ERROR")) return {regex, "level"};
    return {regex, offers(regex, U"GET") ? "method" : ""};
  }
  if (as_run(regex)) return {regex};
  Matcher matcher(regex);
  for (const Probe& probe : probes) {
    if (matcher.matches(probe.typical) && !matcher.matches(probe.too_short) &&
        !matcher.matches(probe.too_long)) {
      return {regex, probe.name, probe.meaning};
    }
  }
  return {regex};
}

bool is_sign(const Regex& regex) {
  return regex.kind() != Kind::literal && CharSet::of(U"+-").includes(characters_used(regex));
}

bool is_optional_text(const Regex& regex) {
  return regex.kind() == Kind::repeat && regex.max() == 1 && regex.body().kind() == Kind::literal;
}

/// Constant text, or a word with an optional letter such as `https?://`.
bool is_spelled_out(const Regex& regex) {
  const auto factors = factors_of(regex);
  return !factors.empty() && factors.front().kind() == Kind::literal &&
         std::all_of(factors.begin(), factors.end(), [](const Regex& factor) {
           return factor.kind() == Kind::literal ||
                  (is_optional_text(factor) && factor.body().text().size() == 1 &&
                   chars::lower().includes(characters_used(factor)));
         });
}

/// The `(?:-rc1)?` after a version.
bool is_suffix(const Regex& regex) {
  return is_optional_text(regex) && !has_alphanumerics(first_characters(regex));
}

bool is_loose_field(const Piece& part) {
  return part.name.empty() && !is_separator(part.regex) && !is_clause(part) &&
         !is_suffix(part.regex) && has_alphanumerics(characters_used(part.regex));
}

bool belong_together(const Piece& a, const Piece& b) {
  if (is_spelled_out(a.regex)) {
    const bool ends_in_word = chars::lower().includes(last_characters(a.regex));
    return b.regex.kind() == Kind::literal ||
           (ends_in_word && is_spelled_out(Regex::concat({a.regex, b.regex})));
  }
  return is_loose_field(a) && is_loose_field(b);
}

/// Joins neighbours that no constant text divides.
Format merged(const Format& format) {
  Format parts;
  for (const Piece& part : taken_apart(format)) {
    const bool is_signed = !parts.empty() && is_sign(parts.back().regex) &&
                           is_numeric(part.regex) &&
                           (parts.size() == 1 || is_separator(parts[parts.size() - 2].regex));
    if (is_signed || (!parts.empty() && belong_together(parts.back(), part))) {
      parts.back() = {normal_form(Regex::concat({parts.back().regex, part.regex}))};
    } else {
      parts.push_back(part);
    }
  }
  return parts;
}

/// How many parts at the front are numbers with one and the same mark between them.
std::size_t chain_length(std::span<const Piece> parts) {
  const auto is_number = [](const Piece& part) {
    return part.name.empty() && is_numeric(part.regex);
  };
  if (parts.size() < 3 || !is_number(parts[0])) return 1;
  const std::u32string_view mark = parts[1].regex.text();
  if (mark != U"." && mark != U":" && mark != U"-" && mark != U"/") return 1;
  std::size_t length = 1;
  while (length + 1 < parts.size() && parts[length].regex.text() == mark &&
         is_number(parts[length + 1])) {
    length += 2;
  }
  return length;
}

/// Whether the parts at the front are a whole number with thousands, a point and digits.
bool starts_with_decimal(std::span<const Piece> parts) {
  const auto is_point = [&](std::size_t i) {
    return i < parts.size() && parts[i].regex.text() == U".";
  };
  if (parts.size() < 3 || !is_point(1) || is_point(3)) return false;
  const CharSet whole = characters_used(parts[0].regex);
  return !parts[0].name.empty() && is_numeric(parts[0].regex) && whole.contains(',') &&
         !whole.contains('.') && characters_used(parts[2].regex) == chars::digit();
}

}  // namespace

bool is_separator(const Regex& regex) {
  if (is_spelled_out(regex) || regex.kind() == Kind::boundary) return true;
  const CharSet alphabet = characters_used(regex);
  const bool is_optional = regex.kind() == Kind::repeat && regex.min() == 0;
  return !has_alphanumerics(alphabet) && (is_optional || alphabet.intersects(chars::space()));
}

bool is_clause(const Piece& part) {
  const Regex& regex = part.regex;
  const auto has_label = [](const Regex& branch) {
    const auto factors = branch.children();
    return branch.kind() == Kind::concat &&
           std::any_of(factors.begin(), factors.end(), [](const Regex& factor) {
             return factor.text().find_first_of(U" \t,;:=|([") != std::u32string_view::npos;
           });
  };
  const bool is_choice =
      regex.kind() == Kind::either || (regex.kind() == Kind::repeat && regex.max() == 1);
  return part.name.empty() && is_choice &&
         std::any_of(regex.children().begin(), regex.children().end(), has_label);
}

bool is_numeric(const Regex& regex) {
  const CharSet alphabet = characters_used(regex);
  return regex.kind() != Kind::literal && alphabet.intersects(chars::digit()) &&
         CharSet::of(U"0123456789+-.,").includes(alphabet);
}

Format fields_of(const Format& format) {
  const Format parts = merged(format);
  Format fields;
  for (std::span<const Piece> rest = parts; !rest.empty();) {
    if (starts_with_decimal(rest)) {
      fields.push_back(
          {joined(rest.first(3)), rest.front().name, "a decimal number with thousands"});
      rest = rest.subspan(3);
      continue;
    }
    const std::span<const Piece> chain = rest.first(chain_length(rest));
    rest = rest.subspan(chain.size());
    if (!chain.front().name.empty() || is_separator(chain.front().regex)) {
      fields.push_back(chain.front());
      continue;
    }
    const Piece whole = recognised(joined(chain));
    // Two numbers are more often a range or a ratio than one value, unless it is a decimal.
    const bool is_pair = chain.size() == 3 && chain[1].regex.text() != U".";
    const bool leads_time = rest.size() > 2 && chain_length(rest.subspan(1)) > 3;
    if (!whole.name.empty() || !is_pair || leads_time) {
      fields.push_back(whole);
    } else {
      fields.insert(fields.end(), chain.begin(), chain.end());
    }
  }
  return fields;
}

}  // namespace inferex
