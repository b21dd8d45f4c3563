#include "engine/template/fields.h"

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>

#include "engine/formats/catalogue.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

/// A format with this many fields may be a record, such as a log line, and not one value.
constexpr std::ptrdiff_t fields_in_record = 3;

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

bool is_loose_field(const Part& part) {
  return part.format == nullptr && !is_separator(part) && !is_clause(part) &&
         !is_suffix(part.regex) && has_alphanumerics(characters_used(part.regex));
}

/// Whether `next` goes on with the last of the fields.
bool continues(const Parts& fields, const Part& next) {
  const Regex& last = fields.back().regex;
  if (is_spelled_out(last)) {
    const bool ends_in_word = chars::lower().includes(last_characters(last));
    return next.regex.kind() == Kind::literal ||
           (ends_in_word && is_spelled_out(Regex::concat({last, next.regex})));
  }
  const bool starts_field = fields.size() == 1 || is_separator(fields[fields.size() - 2]);
  return (is_sign(last) && starts_field && is_numeric(next.regex)) ||
         (is_loose_field(fields.back()) && is_loose_field(next));
}

/// How many parts at the front are one value made of numbers, with the same mark between them.
std::size_t chain_length(std::span<const Part> parts) {
  const auto is_number = [](const Part& part) {
    return part.format == nullptr && is_numeric(part.regex);
  };
  if (parts.size() < 3 || !is_number(parts[0])) return 1;
  const std::u32string_view mark = parts[1].regex.text();
  if (mark != U"." && mark != U":" && mark != U"-" && mark != U"/") return 1;
  std::size_t length = 1;
  while (length + 1 < parts.size() && parts[length].regex.text() == mark &&
         is_number(parts[length + 1])) {
    length += 2;
  }
  // Two numbers are more often a range or a ratio than one value, unless it is a decimal.
  return length == 3 && mark != U"." ? 1 : length;
}

/// Whether it is only ever a whole line, or else has several words.
bool may_be_record(const Part& part) {
  return part.format != nullptr && !part.values.empty() &&
         (part.format->use() == formats::Use::alone ||
          std::ranges::count(part.values.front(), U' ') >= fields_in_record);
}

}  // namespace

bool is_separator(const Part& part) {
  const Regex& regex = part.regex;
  if (part.format != nullptr) return false;
  if (is_spelled_out(regex) || regex.kind() == Kind::boundary) return true;
  const CharSet alphabet = characters_used(regex);
  const bool is_optional = regex.kind() == Kind::repeat && regex.min() == 0;
  return !has_alphanumerics(alphabet) && (is_optional || alphabet.intersects(chars::space()));
}

bool is_clause(const Part& part) {
  const auto is_label = [](const Part& piece) {
    return piece.regex.text().find_first_of(U" \t,;:=|([") != std::u32string_view::npos;
  };
  const bool repeats = part.regex.kind() == Kind::repeat && part.regex.max() > 1;
  return part.format == nullptr && !repeats &&
         std::ranges::any_of(part.branches, [&](const Parts& branch) {
           return (branch.size() > 1 && std::ranges::any_of(branch, is_label)) ||
                  std::ranges::count(branch, Captured::whole, &Part::grouping) > 0;
         });
}

bool is_numeric(const Regex& regex) {
  const CharSet alphabet = characters_used(regex);
  return regex.kind() != Kind::literal && alphabet.intersects(chars::digit()) &&
         CharSet::of(U"0123456789+-.,").includes(alphabet);
}

Parts fields_of(const Parts& parts) {
  if (parts.size() == 1 && may_be_record(parts.front())) {
    const Parts inner = parts_within(parts.front());
    Parts fields = inner.size() > 1 ? fields_of(inner) : inner;
    if (std::ranges::count_if(fields, std::not_fn(is_separator)) >= fields_in_record) return fields;
  }
  Parts values;
  for (const Part& part : parts) {
    if (!values.empty() && continues(values, part)) {
      values.back() = joined(Parts{values.back(), part});
    } else {
      values.push_back(part);
    }
  }
  Parts fields;
  for (std::span<const Part> rest = values; !rest.empty();) {
    const std::size_t length = chain_length(rest);
    Part& field = fields.emplace_back(length == 1 ? rest.front() : joined(rest.first(length)));
    if (field.branches.empty()) field.regex = normal_form(field.regex);
    rest = rest.subspan(length);
  }
  return fields;
}

std::vector<Parts> layouts_of(const Template& shape) {
  if (shape.parts.empty()) return {{}};
  const Part& last = shape.parts.back();
  const bool is_whole_line = shape.parts.size() == 1 && last.format == nullptr;
  if (last.branches.size() < 2 || last.regex.kind() == Kind::repeat || is_enum(last.regex) ||
      !(is_whole_line || is_clause(last))) {
    return {shape.parts};
  }
  std::vector<Parts> layouts;
  for (const Parts& branch : last.branches) {
    Parts& layout = layouts.emplace_back(shape.parts.begin(), shape.parts.end() - 1);
    layout.insert(layout.end(), branch.begin(), branch.end());
  }
  return layouts;
}

}  // namespace inferex
