#include "server/lsp/survey.h"

#include <algorithm>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/text/errors.h"
#include "engine/text/limits.h"
#include "server/lsp/selection.h"
#include "server/selection/markers.h"
#include "server/selection/quoted.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Span;

constexpr std::size_t most_context_lines = 2'000'000;
constexpr std::size_t most_matches = 1000;

/// Finds one candidate's matches, in whole entries or anywhere inside them.
class Finder {
 public:
  Finder(const Regex& language, bool partial) : partial_(partial), whole_(language) {
    if (!partial) return;
    const Regex anything = Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded);
    somewhere_.emplace(Regex::concat({anything, language, anything}));
  }

  bool finds(std::string_view value) { return (somewhere_ ? *somewhere_ : whole_).matches(value); }

  /// Takes the leftmost longest match from text in which `finds` succeeded; empty if there is none.
  std::string_view take_match(std::string_view& text, const std::stop_token& stop) {
    if (!partial_) return std::exchange(text, {});
    for (; !text.empty(); text.remove_prefix(1)) {
      if (protocol::is_continuation(text.front())) continue;
      throw_if_cancelled(stop);
      const std::string_view match = text.substr(0, whole_.longest_prefix(text).value_or(0));
      if (match.empty()) continue;
      text.remove_prefix(match.size());
      return match;
    }
    return {};
  }

 private:
  bool partial_;
  Matcher whole_;
  std::optional<Matcher> somewhere_;
};

}  // namespace

Survey::Survey(const protocol::Text& text, Layout layout, const Syntax& syntax,
               std::stop_token stop)
    : text_(text),
      whole_(copy_of(text, {0, text.size()}, stop)),
      layout_(std::move(layout)),
      syntax_(syntax),
      stop_(std::move(stop)) {}

template <class Visit>
void Survey::for_each_line(Visit visit) {
  CommentReader comments(syntax_);
  std::vector<Entry> entries;
  for (std::string_view rest = whole_; !rest.empty();) {
    throw_if_cancelled(stop_);
    const std::string_view line = take_line(rest);
    if (is_blank(line) || line.size() > limits::line_bytes) continue;
    entries.clear();
    read_entries(layout_.commented ? comments.body_of(line).value_or(trim(line)) : line, entries);
    const std::size_t begin = offset_in(whole_, line);
    if (!visit(Span{begin, begin + line.size()}, entries)) return;
  }
}

void Survey::read_entries(std::string_view content, std::vector<Entry>& entries) {
  if (layout_.quoted) {
    for (Quoted& string : strings_in(content, syntax_)) {
      const bool as_written = string.value == string.written;
      entries.push_back({string.written, as_written
                                             ? string.written
                                             : unescaped_.emplace_back(std::move(string.value))});
    }
    return;
  }
  if (layout_.listed) {
    const auto item = list_item_of(content);
    content = item ? item->body : trim(content);
  }
  if (!consume(content, layout_.indentation)) content = trim_start(content);
  if (!content.empty()) entries.push_back({content, content});
}

std::vector<std::string_view> Survey::context(std::span<const Span> selected) {
  std::vector<std::string_view> context;
  if (layout_.partial) return context;
  for_each_line([&](Span line, const std::vector<Entry>& entries) {
    while (!selected.empty() && selected.front().end <= line.begin) selected = selected.subspan(1);
    if (selected.empty() || selected.front().begin >= line.end) {
      for (const Entry& entry : entries) context.push_back(entry.value);
    }
    return context.size() < most_context_lines;
  });
  return context;
}

void Survey::find_matches(std::vector<Choice>& choices,
                          const std::optional<protocol::Range>& shown) {
  const auto locate = [&](Finder& finder, std::string_view text, Choice& choice) {
    while (choice.matches.size() < most_matches) {
      const std::string_view match = finder.take_match(text, stop_);
      if (match.empty()) return;
      const std::size_t begin = offset_in(whole_, match);
      choice.matches.push_back(text_.range_of({begin, begin + match.size()}));
    }
  };
  const Span visible = shown ? text_.span_of(*shown) : Span{};
  std::vector<Finder> finders;
  finders.reserve(choices.size());
  std::vector<Regex> languages;
  languages.reserve(choices.size());
  for (const Choice& choice : choices) {
    finders.emplace_back(languages.emplace_back(language_of(choice.candidate)), layout_.partial);
  }
  // The choices are alike, so one pass settles most of the lines that match at all.
  Matcher unanimous(Regex::both(std::move(languages)));
  const auto suits_all = [&](const Entry& entry) { return unanimous.matches(entry.value); };
  std::vector<std::size_t> counts(choices.size());
  for_each_line([&](Span line, const std::vector<Entry>& entries) {
    const bool is_visible = shown && line.end >= visible.begin && line.begin <= visible.end;
    if (!is_visible && std::any_of(entries.begin(), entries.end(), suits_all)) {
      for (std::size_t& count : counts) ++count;
      return true;
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
      bool found = false;
      for (const Entry& entry : entries) {
        if (!finders[i].finds(entry.value)) continue;
        found = true;
        if (is_visible) locate(finders[i], entry.written, choices[i]);
      }
      counts[i] += found ? 1 : 0;
    }
    return true;
  });
  for (std::size_t i = 0; i < choices.size(); ++i) choices[i].match_count = counts[i];
}

}  // namespace inferex::server
