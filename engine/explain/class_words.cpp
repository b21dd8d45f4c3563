#include "engine/explain/class_words.h"

#include <algorithm>
#include <vector>

#include "engine/explain/wording.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

using source::Named;
using source::Node;

/// Enough for all of ASCII's punctuation.
constexpr std::size_t max_items_named = 36;

std::string_view name_of_character(char32_t c) {
  constexpr std::u32string_view named = U"\n\r\t\f\v \\\"";
  constexpr std::string_view names[] = {"line feed", "carriage return", "tab",
                                        "form feed", "vertical tab",    "space",
                                        "backslash", "double quote"};
  const std::size_t at = named.find(c);
  return at == std::u32string_view::npos ? "" : names[at];
}

std::string inflected(std::string_view noun, bool plural) {
  return plural ? std::string(noun) + (noun.ends_with("sh") ? "es" : "s")
                : "a " + std::string(noun);
}

/// The items of a class, with each character named once.
std::vector<std::string> items_in_words(std::span<const Node> items, bool plural,
                                        bool own_negation) {
  const auto is_shorthand = [&](const Node& item) {
    return item.kind == source::Kind::named_class && (!item.negated || own_negation) &&
           item.named != Named::other;
  };
  CharSet typed;
  for (const Node& item : items) {
    if (is_shorthand(item))
      typed = typed | (item.named == Named::word    ? chars::word()
                       : item.named == Named::digit ? chars::digit()
                                                    : chars::space());
    if (item.kind == source::Kind::character || item.kind == source::Kind::range)
      typed = typed | item.members;
  }
  std::vector<std::string> words;
  CharSet said;
  for (const auto& [digits, noun] : {std::pair{U"abcdefABCDEF", "hex digit"},
                                     {U"abcdef", "lowercase hex digit"},
                                     {U"ABCDEF", "capital hex digit"}}) {
    if ((typed & (chars::letter() | chars::digit())) != (CharSet::of(digits) | chars::digit()))
      continue;
    said = CharSet::of(digits) | chars::digit();
    words.push_back(inflected(noun, plural));
  }
  for (const auto& [members, noun] : {std::pair{&chars::word(), "word character"},
                                      {&chars::letter(), "letter"},
                                      {&chars::lower(), "lowercase letter"},
                                      {&chars::upper(), "capital letter"},
                                      {&chars::digit(), "digit"},
                                      {&chars::space(), "whitespace character"}}) {
    if (!typed.includes(*members) || said.includes(*members)) continue;
    // In most dialects `\w` takes more than `[A-Za-z0-9_]`.
    if (members == &chars::word() && std::ranges::count(items, Named::word, &Node::named) == 0)
      continue;
    said = said | *members;
    words.push_back(inflected(noun, plural));
  }
  for (const Node& item : items) {
    if (is_shorthand(item)) continue;
    if (words.size() == max_items_named) {
      words.emplace_back("more");
      break;
    }
    if (item.kind == source::Kind::bracket) {
      words.push_back(class_in_words(item, plural));
    } else if (item.kind == source::Kind::named_class) {
      const bool negated = item.negated && !own_negation;
      words.push_back((negated  ? inflected("character", plural) + " other than "
                       : plural ? ""
                                : "one of the ") +
                      item.name);
    } else if (item.kind == source::Kind::range) {
      const char32_t low = item.children[0].character;
      const char32_t high = item.children[1].character;
      if (low == high && !said.contains(low)) words.push_back(excerpt({&low, 1}));
      if (low < high && !said.includes(CharSet::range(low, high)))
        words.push_back(inflected("character", plural) + " from " + excerpt({&low, 1}) + " to " +
                        excerpt({&high, 1}));
    } else if (!said.contains(item.character)) {
      const std::string_view name = name_of_character(item.character);
      words.push_back(name.empty() ? excerpt({&item.character, 1}) : inflected(name, plural));
      said = said | CharSet::of(item.character);
    }
  }
  return words;
}

}  // namespace

std::string class_in_words(const Node& node, bool plural) {
  const bool is_bracket = node.kind == source::Kind::bracket;
  if (node.members == ~CharSet() && (is_bracket || node.named == Named::any))
    return plural ? "characters of any kind" : "any character";
  if (node.named == Named::any)
    return plural ? "characters other than line breaks" : "any character but a line break";

  if (node.members.empty()) return "nothing, so it always fails";
  if (node.has_operators) return plural ? plural_for(node.members) : singular_for(node.members);
  // `[^\S\n]`
  if (is_bracket && node.negated && node.children.size() > 1 && node.body().negated &&
      node.body().named != Named::other) {
    const std::string& name = node.body().name;
    return inflected(std::string_view(name).substr(0, name.size() - 1), plural) + " other than " +
           listed(items_in_words(std::span(node.children).subspan(1), true, false), "or");
  }
  std::string list =
      listed(items_in_words(is_bracket ? std::span(node.children) : std::span(&node, 1),
                            plural || node.negated, !is_bracket),
             "or");
  if (!node.negated) return list;
  return inflected("character", plural) + " other than " +
         (list == "whitespace characters" ? "whitespace" : list);
}

std::string text_in_words(std::u32string_view text) {
  const std::string_view name = text.size() == 1 ? name_of_character(text[0]) : "";
  return name.empty() ? excerpt(text) : inflected(name, false);
}

}  // namespace inferex
