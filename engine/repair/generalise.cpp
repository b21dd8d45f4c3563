// What a person writes for text that the regex has no part for: marks stay as they are, and numbers
// and words become classes.
#include <algorithm>
#include <array>

#include "engine/repair/moves.h"

namespace inferex::repair {
namespace {

using Tokens = std::vector<std::u32string_view>;

namespace new_text {
constexpr float each_token = 0.8F;
constexpr float less_usual_count = 0.7F;
/// About what ranking gives back for a letter that is predicted exactly.
constexpr float spelled_letter = 0.3F;
constexpr float word_as_class = 1;
/// It comes off the price, since such a word is expected.
constexpr float keyword = 1;
constexpr float anything = 3;
/// Text of more tokens is not spelled out.
constexpr std::size_t most_tokens = 12;
/// Longer words seldom have a fixed width.
constexpr std::size_t widest_fixed = 4;
}  // namespace new_text

/// Words of programming languages, which stay as they are where other words stand for any word.
constexpr auto keywords = std::to_array<std::u32string_view>(
    {U"abstract", U"as",       U"async",  U"await",   U"const",     U"default",
     U"export",   U"extends",  U"extern", U"final",   U"from",      U"implements",
     U"inline",   U"local",    U"mut",    U"private", U"protected", U"pub",
     U"public",   U"readonly", U"static", U"sudo",    U"unsigned"});

Tokens tokens_of(std::u32string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    std::size_t size = 1;
    // What stands in quotes or brackets is one value.
    const std::size_t close = text.find(closer_of(text[0]), 1);
    const bool is_enclosed =
        close != std::u32string_view::npos && text[0] != '\'' &&
        (text[0] == '"' || CharSet::of(text.substr(0, close)).intersects(chars::letter()));
    if (is_enclosed) size = close + 1;
    while (size < text.size() && continues_token(text[size - 1], text[size])) ++size;
    tokens.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return tokens;
}

/// Whether it has numbers, and a limit on the digits of each.
bool counts_digits(const Outline& outline) {
  bool has_digits = false;
  for (const Row& row : outline.rows) {
    for (const Item& item : row.items) {
      if (!is_digits(item)) continue;
      if (item.counts.max == Regex::unbounded) return false;
      has_digits = true;
    }
  }
  return has_digits;
}

/// Nothing for a word of another script.
std::optional<CharSet> letters_of(std::u32string_view word) {
  const CharSet used = CharSet::of(word);
  if (!chars::letter().includes(used)) return std::nullopt;
  return chars::lower().includes(used)   ? chars::lower()
         : chars::upper().includes(used) ? chars::upper()
                                         : chars::letter();
}

struct Manner {
  bool has_usual_counts = true;
  bool has_word_classes = false;
};

Generalised spelled(const Moves& moves, const Tokens& tokens, Manner manner) {
  Generalised out;
  const bool has_open = !counts_digits(moves.outline);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::u32string_view token = tokens[i];
    const bool is_number = kind_of(token[0]) == CharacterKind::digit;
    if (tokens.size() > 1 && std::ranges::count(keywords, token) > 0 &&
        std::ranges::count(tokens, std::u32string_view(U" ")) > 0) {
      out.text += moves.spell.literal(token);
      out.price -= new_text::keyword;
      continue;
    }
    // The sign of a time zone.
    if ((token == U"+" || token == U"-") && tokens.size() == i + 4 && tokens[i + 1].size() == 2 &&
        tokens[i + 2] == U":") {
      out.text += "[+-]";
      continue;
    }
    const auto members = is_number                 ? chars::digit()
                         : manner.has_word_classes ? letters_of(token)
                                                   : std::nullopt;
    out.price += new_text::each_token;
    if (token.size() > 1 && kind_of(token[0]) == CharacterKind::mark) {
      out.text += moves.spell.literal(token.substr(0, 1)) +
                  moves.spell.set(~CharSet::of(token.back())) + '*' +
                  moves.spell.literal(token.substr(token.size() - 1));
      out.price += new_text::word_as_class;
      continue;
    }
    if (token.size() > 1 && kind_of(token[0]) == CharacterKind::space) {
      const bool has_shorthand = moves.outline.source.dialect != Dialect::ere;
      const std::string space = has_shorthand ? "\\s" : "[[:space:]]";
      out.text += space + moves.spell.count({1, Regex::unbounded});
      if (tokens.size() == 1) out.optional = space + '*';
      continue;
    }
    if (!members) {
      out.text += moves.spell.literal(token);
      if (is_mark_or_space(token[0])) continue;
      out.has_word = true;
      out.price += new_text::spelled_letter * static_cast<float>(token.size() + 1);
      continue;
    }
    const std::u32string_view before = i > 0 ? tokens[i - 1] : U"";
    const bool is_usually_fixed =
        is_number ? before == U":" && token.size() == 2
                        ? true
                        : before != U"." && !has_open && (token.size() > 1 || i == 0)
                  : *members == chars::upper() && token.size() <= new_text::widest_fixed;
    const auto size = static_cast<std::uint32_t>(token.size());
    const Bounds counts = is_usually_fixed == manner.has_usual_counts ? Bounds{size, size}
                                                                      : Bounds{1, Regex::unbounded};
    const bool is_name = !is_number && counts.max == Regex::unbounded &&
                         moves.outline.source.text.find(U"\\w") != std::u32string::npos;
    const std::string atom = is_name ? "\\w" : moves.spell.set(*members);
    out.text += atom + moves.spell.count(counts);
    if (tokens.size() == 1 && counts.min == 1)
      out.optional = atom + moves.spell.count({0, counts.max});
    out.price += (manner.has_usual_counts ? 0 : new_text::less_usual_count) +
                 (is_number ? 0 : new_text::word_as_class);
  }
  // Some engines read a character past ASCII as several.
  const bool is_atom = tokens.size() == 1 && tokens[0].size() == 1 && tokens[0][0] <= '~';
  if (out.optional.empty())
    out.optional = (is_atom ? out.text : moves.spell.group(out.text)) + moves.spell.count({0, 1});
  return out;
}

}  // namespace

std::vector<Generalised> generalise(const Moves& moves, std::u32string_view text) {
  const Tokens tokens = tokens_of(text);
  std::vector<Generalised> ways;
  for (const Manner manner : {Manner{}, Manner{false}, Manner{true, true}, Manner{false, true}}) {
    if (tokens.size() > new_text::most_tokens) break;
    Generalised way = spelled(moves, tokens, manner);
    if (std::ranges::find(ways, way.text, &Generalised::text) == ways.end())
      ways.push_back(std::move(way));
  }
  // After a mark such as `/`, `?` or `#`, a tail may hold anything.
  const std::size_t lead = std::ranges::find_if_not(text, is_mark_or_space) - text.begin();
  const CharSet marks = CharSet::of(text.substr(lead)) - chars::word();
  // After a dash or a plus it is rather a label, such as `rc.1`.
  if (lead == 1 && (text[0] == '-' || text[0] == '+') && tokens.size() > 2 &&
      CharSet::of(U".-+").includes(marks)) {
    const std::string label = moves.spell.literal(text.substr(0, 1)) +
                              moves.spell.set(marks | chars::letter() | chars::digit()) +
                              moves.spell.count({1, Regex::unbounded});
    ways.push_back({label, moves.spell.group(label) + moves.spell.count({0, 1}), false,
                    new_text::anything + new_text::each_token});
  } else if (lead > 0 && tokens.size() > lead + 1) {
    const std::string tail = moves.spell.literal(text.substr(0, lead)) + ".*";
    // The more words it swallows, the likelier it is that the regex has parts for them.
    const auto words = static_cast<std::size_t>(std::ranges::count(text.substr(lead), ' '));
    ways.push_back(
        {tail, moves.spell.group(tail) + moves.spell.count({0, 1}), false,
         new_text::anything + (new_text::each_token * static_cast<float>(lead + words))});
  }
  return ways;
}

}  // namespace inferex::repair
