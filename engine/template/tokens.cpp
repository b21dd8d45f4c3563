#include "engine/template/tokens.h"

#include <algorithm>
#include <utility>

#include "engine/regex/properties.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

bool in_one_token(char32_t a, char32_t b) {
  const auto is_letter = [](char32_t c) { return c > 0x7F || chars::letter().contains(c); };
  const auto is_digit = [](char32_t c) { return chars::digit().contains(c); };
  return (is_letter(a) && is_letter(b)) || (is_digit(a) && is_digit(b)) || (a == ' ' && b == ' ');
}

}  // namespace

Regex run_of(const CharSet& members, std::uint32_t min) {
  return Regex::repeat(Regex::set(members), min, Regex::unbounded);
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
