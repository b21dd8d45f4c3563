#include "engine/english/notes/rules.h"

#include <algorithm>
#include <string>

#include "engine/english/ccg/decimal.h"
#include "engine/english/words/spelled.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

bool take_mark(std::string_view& rest, char mark) {
  const bool is_next = rest.starts_with(mark);
  rest.remove_prefix(is_next ? 1 : 0);
  return is_next;
}

bool has_rules(const Element& element) {
  return element.kind == Element::Kind::phrase || element.kind == Element::Kind::group;
}

Initials initials_of(std::string_view words) {
  Initials initials = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (at == 0 || words[at - 1] == '/') initials |= initial_of(words[at]);
  }
  return is_place(words) ? any_initial : initials;
}

// A line that starts with a bar goes on from the one before.
std::string_view take_rule(std::string_view& text) {
  std::size_t end = text.find('\n');
  while (end != text.npos && text.substr(end).starts_with("\n    |"))
    end = text.find('\n', end + 1);
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace

Rules::Rules(std::string_view text) {
  std::uint32_t current = 0;
  while (!text.empty()) {
    std::string_view line = take_rule(text);
    if (line.empty() || line[0] == '#' || line.starts_with("  # ")) continue;
    if (line[0] == '%') {
      const std::uint32_t group = declare(take_piece(line, " = "));
      read_choices(line, group, {});
    } else if (line[0] != ' ') {
      current = declare(take_piece(line, ":"));
    } else {
      std::string_view choices = take_piece(line, " => ");
      Rule rule;
      if (const auto cost = leading_decimal(line); cost && line.find(' ') < line.find('(')) {
        rule.cost = *cost;
        take_piece(line, " ");
      }
      rule.term = line;
      read_choices(choices, current, rule);
    }
  }
  for (const std::string_view name : names_) {
    if (rules_[index_of(name)].empty()) throw InputError("no rule for " + std::string(name));
  }
  std::vector<Initials> known(rules_.size());
  for (std::uint32_t index = 0; index < known.size(); ++index) find_initials(index, known);
  for (std::vector<Rule>& choices : rules_) {
    for (Rule& rule : choices) {
      for (Element& element : rule.elements) {
        if (has_rules(element)) element.initials = known[element.rules];
      }
    }
  }
}

// What can read nothing at all may stand before any word.
Initials Rules::find_initials(std::uint32_t index, std::vector<Initials>& known) {
  if (known[index] != 0) return known[index];
  known[index] = any_initial;
  Initials all = 0;
  for (Rule& rule : rules_[index]) {
    if (has_rules(rule.elements[0]) && rule.elements[0].rules == index) continue;
    Initials initials = 0;
    bool may_be_empty = true;
    for (const Element& element : rule.elements) {
      if (element.is_barred || !may_be_empty) continue;
      initials |= has_rules(element) ? find_initials(element.rules, known) : element.initials;
      may_be_empty = element.is_optional;
    }
    rule.initials = may_be_empty ? any_initial : initials;
    all |= rule.initials;
  }
  return known[index] = all;
}

std::uint32_t Rules::declare(std::string_view name) {
  const auto [found, is_new] =
      indexes_.try_emplace(hash_text(name), static_cast<std::uint32_t>(rules_.size()));
  if (is_new) {
    rules_.emplace_back();
    names_.push_back(name);
  }
  return found->second;
}

void Rules::read_choices(std::string_view& rest, std::uint32_t index, const Rule& model) {
  constexpr std::size_t usual_length = 4;
  do {
    Rule rule = model;
    rule.elements.reserve(usual_length);
    for (;;) {
      while (take_mark(rest, ' ') || take_mark(rest, '\n')) continue;
      if (rest.empty() || rest[0] == '|' || rest[0] == ')') break;
      rule.elements.push_back(read_element(rest));
    }
    rules_[index].push_back(std::move(rule));
  } while (take_mark(rest, '|'));
}

Element Rules::read_element(std::string_view& rest) {
  using Kind = Element::Kind;
  if (take_mark(rest, '\\')) {
    const std::string_view text = rest.substr(0, std::min(rest.find(' '), rest.find('\n')));
    rest.remove_prefix(text.size());
    return {.kind = Kind::literal, .initials = initial_of(text[0]), .text = text};
  }
  Element element{.is_barred = take_mark(rest, '!')};
  if (take_mark(rest, '(')) {
    element.kind = Kind::group;
    element.rules = static_cast<std::uint32_t>(rules_.size());
    rules_.emplace_back();
    read_choices(rest, element.rules, {});
    if (!take_mark(rest, ')')) throw InputError("a group of a rule is not closed");
  } else {
    const auto* const end = std::ranges::find_if(
        rest, [](char c) { return c == ' ' || c == '\n' || c == '|' || c == ')' || c == '?'; });
    std::string_view text(rest.begin(), end);
    if (text.empty()) throw InputError("a rule is malformed at " + std::string(rest));
    rest.remove_prefix(text.size());
    const bool is_named = text.size() > 1 && is_letter(text[1]);
    if (is_upper(text[0])) {
      element.kind = Kind::phrase;
      element.number = is_letter(text.back()) ? '\0' : text.back();
      element.rules = declare(text.substr(0, text.size() - (element.number != 0 ? 1 : 0)));
    } else if (is_named && text[0] == '%') {
      element.kind = Kind::group;
      element.rules = declare(text);
    } else if (is_named && text[0] == '<') {
      element.kind = Kind::scanned;
    } else {
      element.initials = initials_of(text);
    }
    element.text = text;
  }
  element.is_optional = take_mark(rest, '?');
  return element;
}

}  // namespace inferex::english
