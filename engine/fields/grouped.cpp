#include "engine/fields/grouped.h"

#include <algorithm>
#include <utility>

#include "engine/automata/backtracking.h"
#include "engine/automata/matcher.h"
#include "engine/dialects/group_names.h"
#include "engine/dialects/syntax.h"
#include "engine/fields/quotes.h"
#include "engine/pcre/pcre.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"
#include "engine/template/tokens.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::size_t samples_shown = 100;
constexpr std::size_t values_shown = 3;
/// A field with more values than this is no closed set.
constexpr std::size_t most_pinned = 50;
constexpr std::size_t longest_name = 28;

/// The characters that can come right after a capture, when `follow` come after the whole regex.
CharSet followers(const Regex& regex, const Regex& capture, const CharSet& follow) {
  if (regex == capture) return follow;
  CharSet found;
  CharSet next = follow;
  const auto children = regex.children();
  for (std::size_t i = children.size(); i-- > 0;) {
    const Regex* child = &children[i];
    if (child->holds(Regex::Kind::capture)) found = found | followers(*child, capture, next);
    if (regex.kind() == Regex::Kind::concat) {
      next = first_characters(*child) | (may_be_empty(*child) ? next : CharSet());
    }
  }
  return found;
}

/// A PCRE2 pattern whose groups are numbered as the captures of the tree are ordered.
Pcre compiled(const Regex& regex, const PrintOptions& options) {
  std::size_t count = 0;
  const Regex numbered = map_captures(regex, [&](const Regex& capture) {
    return Regex::capture("g" + std::to_string(++count), capture.body());
  });
  const auto spell = printing::syntax_of(options.dialect).lookahead ? print_groups : print;
  return Pcre(spell(numbered, {.dialect = Dialect::pcre, .hazards = options.hazards}).text);
}

/// For each group, its distinct values. `wanted` counts from 1; 0 stands for all the groups.
std::vector<std::vector<std::string>> captured(const Pcre& pcre, Lines lines, std::size_t most,
                                               std::size_t wanted, const std::stop_token& stop) {
  std::vector<std::vector<std::string>> all(pcre.group_count() + 1);
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    if (wanted != 0 && all.at(wanted).size() == most) break;
    if (!pcre.matches(line)) continue;
    for (std::size_t group = 1; group < all.size(); ++group) {
      const std::optional<Pcre::Span> span = pcre.span(group);
      if (!span || (wanted != 0 && group != wanted) || all[group].size() == most) continue;
      const std::string_view value = line.substr(span->start, span->end - span->start);
      if (std::ranges::count(all[group], value) == 0) all[group].emplace_back(value);
    }
  }
  return all;
}

/// Without the flag that makes Python's classes ASCII, which may stand only at a pattern's start.
std::string printed_piece(const Regex& regex, const PrintOptions& options) {
  constexpr std::string_view ascii_flag = "(?a)";
  const std::string text = print(regex, options).text;
  return text.substr(text.starts_with(ascii_flag) ? ascii_flag.size() : 0);
}

void check_name(const std::string& name) {
  const std::u32string text = decode_utf8(name);
  if (name.size() > longest_name ||
      !Matcher(parse_regex("[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")).matches(text)) {
    throw InputError(excerpt(name) + " cannot name a group: start with a letter, and use up to " +
                     std::to_string(longest_name) + " ASCII letters, digits and inner underscores");
  }
}

}  // namespace

Grouped::Grouped(Regex regex, const PrintOptions& options, std::stop_token stop)
    : regex_(std::move(regex)), options_(options), stop_(std::move(stop)) {}

Grouped Grouped::with_regex(Regex regex) const {
  Grouped other = *this;
  other.regex_ = std::move(regex);
  return other;
}

Lines Grouped::first_samples() const {
  return options_.samples.first(std::min(options_.samples.size(), samples_shown));
}

bool Grouped::is_settled(const Regex& capture) const { return settled_.contains(capture.name()); }

std::vector<std::string> Grouped::values_of(const Regex& capture, Lines lines,
                                            std::size_t most) const {
  const std::vector<Regex> captures = captures_in(regex_);
  const auto group =
      static_cast<std::size_t>(std::ranges::find(captures, capture.name(), &Regex::name) -
                               captures.begin()) +
      1;
  return captured(compiled(regex_, options_), lines, most, group, stop_).at(group);
}

std::vector<CapturedField> Grouped::table() const {
  const std::vector<Regex> captures = captures_in(regex_);
  if (captures.empty()) return {};
  auto values = captured(compiled(regex_, options_), first_samples(), values_shown, 0, stop_);
  std::vector<CapturedField> fields;
  fields.reserve(captures.size());
  for (const Regex& capture : captures) {
    fields.push_back({printed_name(capture), print_body(capture, options_.dialect),
                      std::move(values.at(fields.size() + 1))});
  }
  return fields;
}

std::string Grouped::printed_name(const Regex& capture) const {
  return printing::group_name(capture.name(), {}, options_.dialect);
}

Regex Grouped::capture_named(const std::string& name) const {
  std::string names;
  for (const Regex& capture : captures_in(regex_)) {
    if (capture.name() == name || printed_name(capture) == name) return capture;
    names += (names.empty() ? "" : ", ") + printed_name(capture);
  }
  throw InputError("there is no field " + excerpt(name) +
                   (names.empty() ? ": the regex has none" : "; the fields are " + names));
}

void Grouped::replace(const Regex& capture, const Regex& instead) {
  regex_ = map_captures(
      regex_, [&](const Regex& each) { return each.name() == capture.name() ? instead : each; });
}

void Grouped::apply(const FieldEdit& edit) {
  const Regex capture = capture_named(edit.field);
  const std::string name(capture.name());
  if (edit.kind == FieldEdit::Kind::rename) {
    const std::string wanted = edit.text.value_or("");
    check_name(wanted);
    const Regex renamed = Regex::capture(wanted, capture.body());
    for (const Regex& other : captures_in(regex_)) {
      if (other != capture && printed_name(other) == printed_name(renamed)) {
        throw InputError("another field is already named " + excerpt(wanted));
      }
    }
    if (settled_.erase(name) > 0) settled_.insert(wanted);
    return replace(capture, renamed);
  }
  settled_.insert(name);
  if (edit.kind == FieldEdit::Kind::free) {
    if (!free(capture))
      throw InputError(excerpt(edit.field) + " cannot be freed: nothing else shows where it ends");
  } else if (edit.text) {
    if (!is_valid_utf8(*edit.text) || edit.text->find('\n') != std::string::npos) {
      throw InputError("a pinned value must be one line of UTF-8");
    }
    replace(capture, Regex::capture(name, Regex::literal(decode_utf8(*edit.text))));
    options_.hazards.scan(*edit.text);
  } else if (!pin(capture)) {
    throw InputError(excerpt(edit.field) + " cannot be pinned: the samples must give it 1 to " +
                     std::to_string(most_pinned) + " values");
  }
}

bool Grouped::pin(const Regex& capture) {
  std::vector<std::string> values = values_of(capture, options_.samples, most_pinned + 1);
  if (values.empty() || values.size() > most_pinned) return false;
  std::ranges::sort(values);
  // An engine takes the first branch that fits, so `WARNING` must come before `WARN`.
  for (auto value = values.begin(); value != values.end(); ++value) {
    const auto longer = std::find_if_not(
        value, values.end(), [&](const std::string& other) { return other.starts_with(*value); });
    std::reverse(value, longer);
    value = longer - 1;
  }
  std::vector<Regex> literals;
  for (const std::string& value : values) {
    if (!value.empty()) literals.push_back(Regex::literal(decode_utf8(value)));
  }
  const bool may_be_missing = literals.size() < values.size();
  const Regex any = literals.empty() ? Regex() : Regex::either(std::move(literals));
  replace(capture,
          Regex::capture(std::string(capture.name()), may_be_missing ? Regex::optional(any) : any));
  return true;
}

bool Grouped::free(const Regex& capture) {
  const CharSet next = followers(regex_, capture, {});
  const CharSet marks = CharSet::of(U",;|\t");
  const auto factors = factors_of(regex_);
  // The last column ends as the others do.
  const bool is_last_column = factors.size() > 1 && factors.back() == capture &&
                              factors.end()[-2].text().size() == 1 &&
                              marks.includes(characters_used(factors.end()[-2]));
  const CharSet ends = is_last_column ? characters_used(factors.end()[-2]) : next;
  std::vector<CharSet> classes;
  if (!has_alphanumerics(ends) && !ends.empty() && !ends.contains(' ')) classes.push_back(~ends);
  if (!has_alphanumerics(ends)) classes.push_back(~(chars::space() | ends));
  classes.insert(classes.end(), {~chars::space(), chars::dot()});

  const auto all_captured = [&](const Regex& regex) {
    return captured(compiled(regex, options_), first_samples(), samples_shown, 0, stop_);
  };
  const Regex before = regex_;
  const auto values = all_captured(before);
  for (const CharSet& members : classes) {
    replace(capture, Regex::capture(std::string(capture.name()),
                                    run_of(members, may_be_empty(capture) ? 0 : 1)));
    Matcher was(before);
    Matcher is(regex_);
    const auto stays_matched = [&](std::string_view line) {
      return is.matches(line) || !was.matches(line);
    };
    if (!backtracks_exponentially(regex_) && all_captured(regex_) == values &&
        std::ranges::all_of(options_.samples, stays_matched)) {
      return true;
    }
    regex_ = before;
  }
  return false;
}

std::string Grouped::print_body(const Regex& capture, Dialect dialect) const {
  // Inside a group, the printer adds no brackets of its own.
  const PrintOptions bare{.dialect = dialect, .anchors = false, .hazards = options_.hazards};
  std::string text = printed_piece(Regex::capture("x", capture.body()), bare);
  const std::string empty = printed_piece(Regex::capture("x", Regex::literal(U"q")), bare);
  const std::size_t opening = empty.find('q');
  const std::string_view closing = std::string_view(empty).substr(opening + 1);
  if (!text.starts_with(empty.substr(0, opening)) || !text.ends_with(closing)) return text;
  return text.substr(opening, text.size() - opening - closing.size());
}

std::string Grouped::print_with(Dialect dialect,
                                const std::function<std::string(const Regex&)>& spell) const {
  const Regex token = Regex::literal(U"q");
  const PrintOptions bare{.dialect = dialect, .anchors = false, .hazards = options_.hazards};
  const Regex holed = map_captures(regex_, [&](const Regex& capture) {
    return Regex::capture(std::string(capture.name()), token);
  });
  std::string text = printed_piece(holed, bare);
  if (holed.kind() == Regex::Kind::either) text = "(?:" + text + ")";
  // The samples' own brackets are escaped, so their text cannot be taken for a hole.
  for (const Regex& capture : captures_in(regex_)) {
    const std::string hole =
        printed_piece(Regex::capture(std::string(capture.name()), token), bare);
    const std::string spelled = spell(capture);
    const std::size_t at = text.find(hole);
    const std::size_t end = at + hole.size();
    const bool is_counted =
        end < text.size() && std::string_view("?*+{").find(text[end]) != std::string_view::npos;
    text.replace(at, hole.size(), is_counted ? "(?:" + spelled + ")" : spelled);
  }
  return text;
}

}  // namespace inferex
