#include "engine/explain/problems.h"

#include <algorithm>
#include <utility>

#include "engine/automata/compare.h"
#include "engine/explain/examples.h"
#include "engine/explain/wording.h"
#include "engine/formats/catalogue.h"
#include "engine/source/features.h"
#include "engine/source/lower.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Anchor;
using source::Node;
using source::Span;
using Nodes = std::span<const Node>;

constexpr std::size_t emptiness_states = 1000;

bool is_start(const Node& node) {
  return node.kind == source::Kind::anchor &&
         (node.anchor == Anchor::start || node.anchor == Anchor::line_start);
}

bool is_end(const Node& node) {
  return node.kind == source::Kind::anchor &&
         (node.anchor == Anchor::end || node.anchor == Anchor::last_break ||
          node.anchor == Anchor::line_end);
}

/// The letters and digits that the nodes start with.
std::u32string word_at(Nodes items) {
  std::u32string word;
  for (const Node& item : items) {
    if (item.kind != source::Kind::character || !is_alphanumeric(item.character)) break;
    word += item.character;
  }
  return word;
}

/// Marks are few, and a range of them tells a reader nothing.
std::string stray_in_words(const CharSet& stray) {
  if (stray.intersects(chars::letter() | chars::digit())) return plural_for(stray);
  std::vector<std::string> marks;
  for (const auto [first, last] : stray.ranges()) {
    for (char32_t c = first; c <= last; ++c) marks.push_back(excerpt({&c, 1}));
  }
  return listed(marks, "and");
}

bool is_value_of(std::string_view id, const std::u32string& word) {
  const formats::Format* format = formats::find(id);
  return format != nullptr && formats::surprise(*format, word);
}

bool matches_nothing(const source::Source& source) {
  const Regex texts = lower(source, {.search = true, .line_breaks = true}).regex;
  // The comparison ranges over line feeds only if a literal holds one.
  const Regex none = Regex::both({Regex::literal(U"\n"), Regex()});
  return surely_same_language(texts, none, emptiness_states);
}

class Inspector {
 public:
  Inspector(const source::Source& source, source::Extent extent)
      : source_(source), extent_(extent) {}

  std::vector<RegexProblem> all() && {
    problems_ = lookalikes_in(source_);
    for (const source::Foreign& foreign : source_.foreign) {
      if (problems_.size() < max_problems)
        add({"dialect",
             foreign.span,
             foreign.message + ".",
             {},
             native_spelling(source_, foreign)});
    }
    walk(source_.root, [&](const Node& node) {
      if (problems_.size() >= max_problems) return;
      if (node.kind == source::Kind::bracket) check_bracket(node);
      if (node.kind == source::Kind::sequence) check_dots(node.children);
      if (node.kind == source::Kind::sequence) check_backspaces(node.children);
    });
    if (extent_ != source::Extent::whole) check_anchors();
    std::ranges::stable_sort(problems_, {},
                             [](const RegexProblem& problem) { return problem.span.start; });
    return std::move(problems_);
  }

 private:
  void add(RegexProblem problem) {
    if (problems_.size() < max_problems) problems_.push_back(std::move(problem));
  }
  [[nodiscard]] std::string typed(Span span) const { return encode_utf8(source_.text_of(span)); }

  void check_bracket(const Node& bracket) {
    for (const Node& item : bracket.children) {
      if (item.kind == source::Kind::range && item.span.size() <= 4) check_range(bracket, item);
    }
    // `[jpg|png]`
    const std::string text = typed({bracket.span.start + 1, bracket.span.end - 1});
    const bool is_words =
        std::ranges::all_of(text, [](unsigned char c) { return c == '|' || is_alphanumeric(c); });
    if (!is_words || text.find('|') == std::string::npos || text.starts_with('|') ||
        text.ends_with('|') || text.find("||") != std::string::npos)
      return;
    std::string letters = text;
    std::erase(letters, '|');
    const bool are_letters = letters.size() * 2 == text.size() + 1;
    const std::string meant = are_letters ? "[" + letters + "]" : grouped(text);
    add({"bar",
         bracket.span,
         "Brackets take one character, and the bar in them is a plain \"|\".",
         {},
         source_.dialect == Dialect::vim && !are_letters
             ? std::nullopt
             : std::optional(Fix{"Write " + meant, replaced(source_, bracket.span, meant)})});
  }

  void check_range(const Node& bracket, const Node& range) {
    const char32_t low = range.children[0].character;
    const char32_t high = range.children[1].character;
    const CharSet members = CharSet::range(low, high);
    const CharSet alphanumeric = chars::letter() | chars::digit();
    const CharSet ends = CharSet::of(low) | CharSet::of(high);
    if (high > '~' || low < '!') return;
    CharSet others;
    for (const Node& item : bracket.children) {
      if (&item != &range) others = others | item.members;
    }
    // No range of ASCII's punctuation starts at one of these, but they often stand before a dash.
    const bool is_often_listed = low == '+' || low == '.' || low == '_';
    std::string meant;
    CharSet stray;
    if (alphanumeric.includes(ends)) {
      stray = members - alphanumeric - others;
      for (const CharSet* kind : {&chars::digit(), &chars::upper(), &chars::lower()}) {
        const CharSet part = members & *kind;
        for (const auto [first, last] : part.ranges())
          meant +=
              encode_utf8(first == last ? std::u32string{first} : std::u32string{first, '-', last});
      }
      // `[D-d]`
      if ((low | 0x20) == high) meant = encode_utf8(std::u32string{low, high});
    } else if (high != '~' && ((members - ends).intersects(others & alphanumeric) ||
                               (is_often_listed && !is_alphanumeric(high)))) {
      // A dash between two marks, as in `[a-z0-9.-_]`. The range takes again what is listed beside
      // it.
      stray = members - ends - others - CharSet::of('-');
      if (source_.dialect != Dialect::ere)
        meant = typed(range.children[0].span) + "\\-" + typed(range.children[1].span);
    }
    if (stray.empty()) return;
    add({"range",
         range.span,
         "The range " + typed(range.span) +
             (bracket.negated ? " also leaves out " : " also takes ") + stray_in_words(stray) + ".",
         {},
         meant.empty() ? std::nullopt
                       : std::optional(Fix{"Write " + meant + " for " + typed(range.span),
                                           replaced(source_, range.span, meant)})});
  }

  /// Whether the dot before these items is meant as one: a domain or a file's extension follows.
  static bool ends_name(Nodes items) {
    if (items.empty()) return false;
    if (items[0].kind == source::Kind::group && !items[0].is_lookaround()) {
      return std::ranges::all_of(branches_of(items[0].body()),
                                 [](const Node& branch) { return ends_name(items_of(branch)); });
    }
    const std::u32string word = word_at(items);
    const bool goes_on =
        word.size() < items.size() &&
        (items[word.size()].named == source::Named::any || items[word.size()].character == ' ');
    return word.size() > 1 &&
           (is_value_of("known-extension", word) || (!goes_on && is_value_of("top-level", word)) ||
            word == U"com" || word == U"org");
  }

  void check_dots(Nodes items) {
    const auto is_dot = [&](std::size_t i) {
      return items[i].named == source::Named::any && items[i].span.size() == 1;
    };
    const auto is_name = [&](std::size_t i) {
      return items[i].kind == source::Kind::character &&
             (chars::word().contains(items[i].character) || items[i].character == '-' ||
              items[i].character == '.');
    };
    const auto is_number = [&](std::size_t i) {
      const Node& one = items[i].kind == source::Kind::group ? items[i].body() : items[i];
      const Node& digit = one.kind == source::Kind::repeat ? one.body() : one;
      return digit.is_class() && digit.members.intersects(chars::digit()) &&
             chars::digit().includes(digit.members & chars::ascii());
    };
    for (std::size_t start = 0, end = 0; start < items.size() && problems_.size() < max_problems;
         start = end + 1) {
      std::vector<std::size_t> dots;
      bool is_evident = false;
      std::size_t between_numbers = 0;
      for (end = start; end < items.size() && (is_dot(end) || is_name(end) || is_number(end));
           ++end) {
        const bool is_last = end + 1 == items.size();
        const bool follows_www = end >= 3 && word_at(items.subspan(end - 3, 3)) == U"www";
        if (!is_dot(end) || end == 0 || (is_last ? !follows_www : is_dot(end + 1)) ||
            is_dot(end - 1) || items[end - 1].character == '.')
          continue;
        dots.push_back(end);
        between_numbers += !is_last && is_number(end - 1) && is_number(end + 1) ? 1 : 0;
        is_evident |= follows_www || ends_name(items.subspan(end + 1));
      }
      constexpr std::size_t dots_in_address = 3;
      if (is_evident || between_numbers >= dots_in_address) add_dots(items, dots);
    }
  }

  void add_dots(Nodes items, const std::vector<std::size_t>& dots) {
    std::u32string fixed = source_.text;
    std::uint32_t added = 0;
    for (const std::size_t dot : dots)
      fixed.insert(fixed.begin() + items[dot].span.start + added++, U'\\');
    const bool one = dots.size() == 1;
    const Span span{items[dots.front()].span.start, items[dots.back()].span.end};
    add({"dot",
         span,
         one ? "This dot takes any character, not only \".\"."
             : "These dots take any character, not only \".\".",
         {},
         Fix{one ? "Escape the dot" : "Escape the dots", encode_utf8(fixed)}});
  }

  void check_backspaces(Nodes items) {
    const auto found = std::ranges::find_if(
        items, [&](const Node& item) { return source_.text_of(item.span) == U"\b"; });
    if (found == items.end() || source_.dialect == Dialect::vim ||
        source_.dialect == Dialect::postgresql)
      return;
    std::u32string fixed;
    for (const char32_t c : source_.text)
      fixed += c == '\b' ? std::u32string(U"\\b") : std::u32string{c};
    add({"backspace",
         found->span,
         "This is a backspace: the string took the \\b before the regex could.",
         {},
         Fix{"Make it a word boundary", encode_utf8(fixed)}});
  }

  [[nodiscard]] std::string grouped(const std::string& text) const {
    return (source::features::plain_group.dialects.has(source_.dialect) ? "(?:" : "(") + text + ")";
  }

  /// `^a|b$`
  void check_anchors() {
    const Nodes branches = branches_of(source_.root);
    if (branches.size() < 2 || source_.dialect == Dialect::vim) return;
    std::size_t anchors = 0;
    walk(source_.root,
         [&](const Node& node) { anchors += is_start(node) || is_end(node) ? 1 : 0; });
    Nodes first = items_of(branches.front());
    while (!first.empty() && first[0].kind == source::Kind::mode) first = first.subspan(1);
    const Nodes last = items_of(branches.back());
    if (first.empty() || last.empty()) return;
    const bool starts = first.size() > 1 && is_start(first.front());
    const bool ends = last.size() > 1 && is_end(last.back());
    if (anchors == 0 || anchors != (starts ? 1U : 0U) + (ends ? 1U : 0U)) return;
    const Span inside{starts ? first.front().span.end : first.front().span.start,
                      ends ? last.back().span.start : last.back().span.end};
    // Trimming both ends, as `^\s+|\s+$` does, is meant. So may be one anchor, unless all are
    // words.
    const auto has_word = [&](const Node& branch) {
      const CharSet used = characters_used(text_taken(source_, branch, true));
      return used.intersects(chars::letter() | chars::digit()) &&
             !used.includes(CharSet::of(U" ~"));
    };
    const auto is_word = [&](const Node& branch) {
      return text_taken(source_, branch, true).text().size() > 1 &&
             chars::word().includes(characters_used(text_taken(source_, branch, true)));
    };
    const bool is_trim = branches.size() == 2 && typed({inside.start, branches[0].span.end}) ==
                                                     typed({branches[1].span.start, inside.end});
    if (is_trim || (!ends && extent_ == source::Extent::prefix) ||
        !(starts && ends ? std::ranges::all_of(branches, has_word)
                         : std::ranges::all_of(branches, is_word)))
      return;
    const std::string message =
        starts && ends
            ? "The start is anchored only in the first branch, and the end only in the last."
        : starts ? "Only the first branch is anchored at the start."
                 : "Only the last branch is anchored at the end.";
    RegexProblem::Input input{.prefix = U"x ", .suffix = Sampler(source_, 0).text_of(last)};
    if (!starts || extent_ == source::Extent::prefix)
      input = {.prefix = Sampler(source_, 0).text_of(first), .suffix = U" x"};
    add({"anchor", starts ? first.front().span : last.back().span, message, std::move(input),
         Fix{"Anchor every branch", replaced(source_, inside, grouped(typed(inside)))}});
  }

  const source::Source& source_;
  source::Extent extent_;
  std::vector<RegexProblem> problems_;
};

}  // namespace

std::string replaced(const source::Source& source, Span span, const std::string& text) {
  return encode_utf8(source.text_of({0, span.start})) + text +
         encode_utf8(std::u32string_view(source.text).substr(span.end));
}

std::vector<RegexProblem> slips_in(const source::Source& source, source::Extent extent) {
  return Inspector(source, extent).all();
}

std::optional<RegexProblem> never_matching(const source::Source& source) {
  if (!source.unknown.empty() || !matches_nothing(source)) return std::nullopt;
  RegexProblem problem{"never",
                       {0, static_cast<std::uint32_t>(source.text.size())},
                       "No text can match this regex."};
  if (source.text.find('\n') != std::u32string::npos ||
      source.text.find(U"\\n") != std::u32string::npos) {
    problem.message += " It has line breaks: does it lack the flag x or m?";
    return problem;
  }
  std::size_t tries = 0;
  walk(source.root, [&](const Node& node) {
    const Nodes items = node.kind == source::Kind::sequence ? Nodes(node.children) : Nodes();
    for (std::size_t i = 0; i < items.size() && !problem.fix; ++i) {
      const bool is_misplaced = is_end(items[i])
                                    ? i + 1 < items.size() && width(items[i + 1]).min > 0
                                    : is_start(items[i]) && i > 0 && width(items[i - 1]).min > 0;
      if (!is_misplaced || items[i].span.size() != 1) continue;
      const std::string mark = encode_utf8(source.text_of(items[i].span));
      // A fix that still matches nothing would mislead.
      if (++tries > max_problems ||
          matches_nothing(source::read(replaced(source, items[i].span, "\\" + mark), source.dialect,
                                       source.flags)))
        continue;
      problem = {"never",
                 items[i].span,
                 "No text can match this regex, since this " + mark + " is an anchor.",
                 {},
                 Fix{"Escape the " + mark, replaced(source, items[i].span, "\\" + mark)}};
    }
  });
  return problem;
}

}  // namespace inferex
