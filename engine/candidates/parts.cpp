#include "engine/candidates/parts.h"

#include <algorithm>
#include <utility>

#include "engine/formats/catalogue.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

constexpr std::size_t max_listed_marks = 6;

bool in_one_token(char32_t a, char32_t b) {
  const auto is_letter = [](char32_t c) { return c > 0x7F || chars::letter().contains(c); };
  const auto is_digit = [](char32_t c) { return chars::digit().contains(c); };
  return (is_letter(a) && is_letter(b)) || (is_digit(a) && is_digit(b)) || (a == ' ' && b == ' ');
}

/// Hexadecimal digits if that is all there is, or else the whole alphabet.
CharSet letters_for(const CharSet& seen, char32_t a, const CharSet& alphabet) {
  if (!seen.intersects(alphabet)) return {};
  const CharSet hex = CharSet::range(a, a + 5);
  const bool is_hex = seen.intersects(chars::digit()) && (hex | chars::digit()).includes(seen);
  return is_hex ? hex : alphabet;
}

}  // namespace

std::vector<Format> formats_in(const Template& shape) {
  std::vector<Format> lines;
  const auto add = [&](const Parts& parts) {
    Format& format = lines.emplace_back();
    for (const Part& part : parts) {
      format.push_back({part.regex, part.name, part.format != nullptr ? part.format->name() : ""});
    }
  };
  if (shape.parts.size() == 1 && shape.parts[0].branches.size() > 1) {
    for (const Parts& branch : shape.parts[0].branches) add(branch);
  } else if (!shape.parts.empty()) {
    add(shape.parts);
  }
  return lines;
}

Template template_for(const std::vector<Format>& formats) {
  std::vector<Parts> branches;
  std::vector<Regex> regexes;
  for (const Format& format : formats) {
    branches.emplace_back();
    for (const auto& [regex, name, meaning] : format) {
      const formats::Format* row = formats::find_by_name(meaning.substr(meaning.find(' ') + 1));
      branches.back().push_back({regex, row, std::string(name)});
    }
    regexes.push_back(joined(format));
  }
  if (branches.size() == 1) return {branches[0]};
  return {{{.regex = Regex::either(regexes), .branches = branches}}};
}

std::optional<CharRun> as_run(const Regex& regex) {
  const bool repeated = regex.kind() == Kind::repeat;
  std::optional<CharSet> members = as_class(repeated ? regex.body() : regex);
  if (!members) return std::nullopt;
  return CharRun{std::move(*members), repeated ? regex.min() : 1, repeated ? regex.max() : 1};
}

bool is_enum(const Regex& regex) {
  const auto options = regex.children();
  return regex.kind() == Kind::either &&
         std::all_of(options.begin(), options.end(),
                     [](const Regex& option) { return option.kind() == Kind::literal; });
}

bool has_alphanumerics(const CharSet& members) {
  return members.intersects(chars::digit()) || members.intersects(chars::letter()) ||
         !chars::ascii().includes(members);
}

CharSet class_for(const CharSet& seen) {
  CharSet members =
      seen | letters_for(seen, 'a', chars::lower()) | letters_for(seen, 'A', chars::upper());
  if (seen.intersects(chars::digit())) members = members | chars::digit();
  CharSet marks = members - chars::word();
  if (!chars::ascii().includes(seen) && seen.intersects(chars::unicode_letter() - chars::ascii())) {
    members = members | chars::unicode_letter();
    marks = marks - chars::unicode_letter();
  }
  if (marks.size() <= max_listed_marks) return members;
  return seen | (seen.contains(' ') ? chars::dot() : ~CharSet::of(' '));
}

Regex joined(std::span<const Piece> parts) {
  std::vector<Regex> factors;
  factors.reserve(parts.size());
  for (const Piece& part : parts) factors.push_back(part.regex);
  return Regex::concat(std::move(factors));
}

Format parts_of(const Regex& regex) {
  Format parts;
  if (regex.kind() == Kind::empty) return parts;
  for (const Regex& factor : factors_of(regex)) parts.push_back({factor});
  return parts;
}

Format taken_apart(const Format& format) {
  Format parts;
  for (const Piece& part : format) {
    const Format factors = part.name.empty() ? parts_of(part.regex) : Format{part};
    parts.insert(parts.end(), factors.begin(), factors.end());
  }
  return parts;
}

std::vector<Format> formats_of(const Hypothesis& hypothesis) {
  std::vector<Format> formats = formats_in(hypothesis.shape);
  for (Format& format : formats) {
    for (Piece& part : format) part.regex = normal_form(part.regex);
  }
  if (!formats.empty()) return formats;
  const Regex& regex = hypothesis.regex;
  if (regex.kind() != Kind::either || is_enum(regex)) return {parts_of(regex)};
  for (const Regex& branch : regex.children()) formats.push_back(parts_of(branch));
  return formats;
}

std::vector<Regex> tokens_of(const Regex& regex) {
  std::vector<Regex> tokens;
  for (const Regex& factor : factors_of(regex)) {
    if (factor.kind() != Kind::literal && factor.kind() != Kind::empty) tokens.push_back(factor);
    for (std::u32string_view text = factor.text(); !text.empty();) {
      std::size_t length = 1;
      while (length < text.size() && in_one_token(text[0], text[length])) ++length;
      tokens.push_back(Regex::literal(text.substr(0, length)));
      text.remove_prefix(length);
    }
  }
  return tokens;
}

}  // namespace inferex
