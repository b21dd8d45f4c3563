#include "engine/dialects/token_edges.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/dialects/syntax.h"
#include "engine/regex/properties.h"

namespace inferex::printing {
namespace {

CharSet outer_characters(const Regex& regex, End end) {
  return end == End::start ? first_characters(regex) : last_characters(regex);
}

Regex with_boundary(const Regex& regex, End end) {
  if (!may_cut_word(regex, end)) return regex;
  if (!may_be_empty(regex) && chars::word().includes(outer_characters(regex, end)))
    return end == End::start ? Regex::concat({Regex::boundary(), regex})
                             : Regex::concat({regex, Regex::boundary()});
  if (regex.kind() == Regex::Kind::either || regex.kind() == Regex::Kind::capture)
    return map_children(regex, [end](const Regex& child) { return with_boundary(child, end); });
  if (regex.kind() != Regex::Kind::concat) return regex;
  const auto parts = regex.children();
  Regex outer = end == End::start ? parts.front() : parts.back();
  Regex rest = concat_of(end == End::start ? parts.subspan(1) : parts.first(parts.size() - 1));
  // In `-?\d+` the boundary goes after the sign.
  if (!may_be_empty(outer)) {
    outer = with_boundary(outer, end);
  } else if (!characters_used(outer).intersects(chars::word())) {
    rest = with_boundary(rest, end);
  }
  return end == End::start ? Regex::concat({outer, rest}) : Regex::concat({rest, outer});
}

}  // namespace

CharSet outer_run(const Regex& regex, End end) {
  const auto factors = factors_of(regex);
  const Regex& outer = end == End::start ? factors.front() : factors.back();
  if (outer.kind() == Regex::Kind::capture) return outer_run(outer.body(), end);
  if (outer.kind() != Regex::Kind::repeat || outer.max() != Regex::unbounded) return {};
  if (auto members = as_class(outer.body())) return std::move(*members);
  return outer_run(outer.body(), end);
}

bool may_cut_word(const Regex& regex, End end) {
  if (regex.kind() == Regex::Kind::boundary) return false;
  if (regex.kind() == Regex::Kind::either)
    return std::ranges::any_of(regex.children(),
                               [end](const Regex& branch) { return may_cut_word(branch, end); });
  if (regex.kind() == Regex::Kind::capture) return may_cut_word(regex.body(), end);
  if (regex.kind() != Regex::Kind::concat)
    return outer_characters(regex, end).intersects(chars::word()) &&
           !outer_run(regex, end).includes(chars::word());
  const auto parts = regex.children();
  const Regex& outer = end == End::start ? parts.front() : parts.back();
  // A greedy `\S*\w` ends where a word does.
  const bool closes_run = end == End::end &&
                          as_class(outer).value_or(CharSet()).includes(chars::word()) &&
                          outer_run(parts[parts.size() - 2], end).includes(chars::word());
  if (closes_run) return false;
  if (may_cut_word(outer, end)) return true;
  if (!may_be_empty(outer) || outer.kind() == Regex::Kind::boundary ||
      outer_run(outer, end).includes(chars::word()))
    return false;
  return may_cut_word(
      concat_of(end == End::start ? parts.subspan(1) : parts.first(parts.size() - 1)), end);
}

Regex with_token_boundaries(const Regex& regex) {
  return with_boundary(with_boundary(regex, End::start), End::end);
}

void guard_loose_ends(Pattern& pattern, const Regex& regex, Dialect dialect) {
  const bool start = may_cut_word(regex, End::start);
  const bool end = may_cut_word(regex, End::end);
  if (!start && !end) return;
  const Syntax& syntax = syntax_of(dialect);
  if (!syntax.lookahead) {
    pattern.notes.push_back(std::string(syntax.title) +
                            " has no lookaround, so a search may find this inside a longer word.");
    return;
  }
  std::string& text = pattern.text;
  const std::string_view prefix =
      text.starts_with(ascii_python().prefix) ? ascii_python().prefix : syntax.prefix;
  const std::size_t body = text.find(prefix) + prefix.size();
  if (regex.kind() == Regex::Kind::either) text.insert(body, syntax.group).push_back(')');
  const std::string word = syntax.ascii_shorthands || !prefix.empty() ? "\\w" : "[A-Za-z0-9_]";
  if (start) text.insert(body, dialect == Dialect::vim ? "\\w@<!" : "(?<!" + word + ")");
  if (end) text += dialect == Dialect::vim ? "\\w@!" : "(?!" + word + ")";
}

}  // namespace inferex::printing
