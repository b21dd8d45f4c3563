#include "tests/regex/oracles.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <memory>
#include <stdexcept>

#include "engine/automata/matcher.h"
#include "engine/text/utf8.h"

namespace inferex::test {
namespace {

using Kind = Regex::Kind;

/// One bit for each position in a line.
using Positions = std::uint32_t;

Positions ends(const Regex& regex, std::u32string_view line, std::size_t start);

Positions ends_from_any(const Regex& regex, std::u32string_view line, Positions starts) {
  Positions all = 0;
  for (std::size_t start = 0; start <= line.size(); ++start) {
    if ((starts >> start & 1) != 0) all |= ends(regex, line, start);
  }
  return all;
}

/// Where the matches that begin at `start` end.
Positions ends(const Regex& regex, std::u32string_view line, std::size_t start) {
  const Positions here = 1U << start;
  const Positions onward = (2U << line.size()) - here;
  const auto is_word = [line](std::size_t i) {
    return i < line.size() && chars::word().contains(line[i]);
  };
  Positions found = 0;
  switch (regex.kind()) {
    case Kind::nothing:
      return 0;
    case Kind::empty:
      return here;
    case Kind::boundary:
      return is_word(start - 1) != is_word(start) ? here : 0;
    case Kind::literal:
      return line.substr(start).starts_with(regex.text()) ? here << regex.text().size() : 0;
    case Kind::set:
      return start < line.size() && regex.members().contains(line[start]) ? here << 1 : 0;
    case Kind::capture:
      return ends(regex.body(), line, start);
    case Kind::negation:
      return onward & ~ends(regex.body(), line, start);
    case Kind::concat:
      found = here;
      for (const Regex& part : regex.children()) found = ends_from_any(part, line, found);
      return found;
    case Kind::either:
      for (const Regex& child : regex.children()) found |= ends(child, line, start);
      return found;
    case Kind::both:
      found = onward;
      for (const Regex& child : regex.children()) found &= ends(child, line, start);
      return found;
    case Kind::repeat: {
      Positions reached = here;
      for (std::size_t turns = 0; turns <= regex.max() && reached != 0; ++turns) {
        if (turns >= regex.min()) found |= reached;
        reached = ends_from_any(regex.body(), line, reached) & ~found;
      }
      return found;
    }
  }
  return 0;
}

template <class Predicate>
Lines filter(const Lines& lines, Predicate predicate) {
  Lines kept;
  std::copy_if(lines.begin(), lines.end(), std::back_inserter(kept), predicate);
  return kept;
}

Regex random_leaf(std::mt19937& random, Operators operators) {
  switch (random() % 10) {
    case 0:
      return Regex::literal(U"ab");
    case 1:
      return Regex::set(CharSet::of(U"ab"));
    case 2:
      return Regex::set(CharSet::of(U"b1é"));
    case 3:
      return Regex::set(chars::word());
    case 4:
      return Regex::set(chars::dot());
    case 5:
      return Regex::set(chars::dot() - CharSet::of('a'));
    case 6:
      return operators == Operators::plain ? Regex() : Regex::boundary();
    default:
      return Regex::literal(std::u32string_view(U"aab-é").substr(random() % 5, 1));
  }
}

Regex random_repeat(std::mt19937& random, const Regex& body) {
  constexpr std::uint32_t many = Regex::unbounded;
  constexpr std::array<std::uint32_t, 10> mins{0, 0, 0, 0, 1, 1, 1, 2, 2, 2};
  constexpr std::array<std::uint32_t, 10> maxes{1, 1, many, many, many, many, 2, 2, 3, many};
  const std::size_t choice = random() % mins.size();
  return Regex::repeat(body, mins[choice], maxes[choice]);
}

}  // namespace

Lines all_lines(std::u32string_view alphabet, std::size_t max_length) {
  Lines lines{""};
  for (std::size_t i = 0; decode_utf8(lines[i]).size() < max_length; ++i) {
    for (const char32_t c : alphabet) lines.push_back(lines[i] + encode_utf8({&c, 1}));
  }
  return lines;
}

std::vector<Regex> all_trees(std::size_t max_nodes) {
  std::vector<std::vector<Regex>> by_size(max_nodes + 1);
  by_size[1] = {Regex::literal(U"a"), Regex::literal(U"b"), Regex::boundary()};
  std::vector<Regex> all = by_size[1];
  for (std::size_t size = 2; size <= max_nodes; ++size) {
    auto& trees = by_size[size];
    for (const Regex& body : by_size[size - 1]) {
      trees.insert(trees.end(), {Regex::optional(body), Regex::repeat(body, 0, Regex::unbounded),
                                 Regex::repeat(body, 2, 3), Regex::negation(body)});
    }
    for (std::size_t left = 1; left + 1 < size; ++left) {
      for (const Regex& a : by_size[left]) {
        for (const Regex& b : by_size[size - 1 - left]) {
          trees.insert(trees.end(),
                       {Regex::concat({a, b}), Regex::either({a, b}), Regex::both({a, b})});
        }
      }
    }
    all.insert(all.end(), trees.begin(), trees.end());
  }
  return all;
}

Regex random_tree(std::mt19937& random, int depth, Operators operators) {
  if (depth == 0) return random_leaf(random, operators);
  const auto child = [&] { return random_tree(random, depth - 1, operators); };
  const auto run = [&] { return random_repeat(random, random_leaf(random, operators)); };
  switch (random() % (operators == Operators::all ? 10 : 7)) {
    case 0:
      return child();
    case 1:
      return Regex::concat({child(), child()});
    case 2:
      return Regex::concat({run(), child(), run()});
    case 3:
      return Regex::concat({child(), run()});
    case 4:
      return Regex::either({child(), child()});
    case 5:
    case 6:
      return random_repeat(random, child());
    case 7:
      return Regex::negation(child());
    default:
      return Regex::both({child(), Regex::concat({run(), child(), run()})});
  }
}

std::string show(const Regex& regex) {
  const char* separator = regex.kind() == Kind::either ? "|"
                          : regex.kind() == Kind::both ? "&"
                                                       : "";
  std::string inner = encode_utf8(regex.text());
  for (const Regex& child : regex.children())
    inner += (&child == &regex.children()[0] ? "" : separator) + show(child);
  switch (regex.kind()) {
    case Kind::nothing:
      return "~(.*)";
    case Kind::boundary:
      return "\\b";
    case Kind::negation:
      return "~(" + inner + ")";
    case Kind::repeat:
      return inner + "{" + std::to_string(regex.min()) + "," +
             (regex.max() == Regex::unbounded ? "" : std::to_string(regex.max())) + "}";
    case Kind::set:
      for (const char32_t c : tree_alphabet) {
        if (regex.members().contains(c)) inner += c == '-' ? "\\-" : encode_utf8({&c, 1});
      }
      return "[" + inner + "]";
    default:
      return "(" + inner + ")";
  }
}

Lines matched_by_definition(const Regex& regex, const Lines& lines) {
  return filter(lines, [&](const std::string& bytes) {
    const std::u32string line = decode_utf8(bytes);
    return (ends(regex, line, 0) >> line.size() & 1) != 0;
  });
}

Lines matched_by_automaton(const Regex& regex, const Lines& lines) {
  Matcher matcher(regex);
  return filter(lines, [&](const std::string& line) { return matcher.matches(line); });
}

Lines matched_by_pcre2(const std::string& pattern, const Lines& lines) {
  const auto bytes = [](const std::string& text) {
    return reinterpret_cast<PCRE2_SPTR>(text.data());
  };
  int error = 0;
  PCRE2_SIZE offset = 0;
  const std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code(
      pcre2_compile(bytes(pattern), pattern.size(), PCRE2_UTF, &error, &offset, nullptr),
      pcre2_code_free);
  if (!code) throw std::runtime_error("PCRE2 refuses " + pattern);
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const PCRE2_SIZE* span = pcre2_get_ovector_pointer(match.get());
  return filter(lines, [&](const std::string& line) {
    return pcre2_match(code.get(), bytes(line), line.size(), 0, 0, match.get(), nullptr) >= 0 &&
           span[0] == 0 && span[1] == line.size();
  });
}

}  // namespace inferex::test
