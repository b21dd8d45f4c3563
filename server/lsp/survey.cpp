#include "server/lsp/survey.h"

#include <algorithm>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/lines/evidence.h"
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

enum class Reach { whole_entry, whole_words, anywhere };

Regex any_text() { return Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded); }

/// Finds one candidate's matches, in whole entries or inside them.
class Finder {
 public:
  Finder(const Regex& language, Reach reach) : reach_(reach), whole_(language) {
    if (reach != Reach::whole_entry) somewhere_.emplace(anywhere(language));
  }

  bool finds(std::string_view value, const std::stop_token& stop) {
    if (!(somewhere_ ? *somewhere_ : whole_).matches(value)) return false;
    return reach_ != Reach::whole_words || !next_match(value, 0, stop).empty();
  }

  /// The leftmost longest match at or after `from`, in text that `finds`; empty if there is none.
  std::string_view next_match(std::string_view text, std::size_t from,
                              const std::stop_token& stop) {
    if (reach_ == Reach::whole_entry) return text.substr(from);
    for (; from < text.size(); ++from) {
      if (protocol::is_continuation(text[from])) continue;
      if (reach_ == Reach::whole_words && from > 0 && is_word_character(text[from - 1])) continue;
      std::string_view match = text.substr(from);
      for (;;) {
        throw_if_cancelled(stop);
        match = match.substr(0, whole_.longest_prefix(match).value_or(0));
        if (match.empty()) break;
        const std::size_t end = from + match.size();
        if (reach_ == Reach::anywhere || end == text.size() || !is_word_character(text[end]))
          return match;
        // It ends inside a word, so try again without that word and what leads up to it.
        match.remove_suffix(std::min(match.size(), last_word(match).size() + 1));
      }
    }
    return {};
  }

 private:
  Reach reach_;
  Matcher whole_;
  std::optional<Matcher> somewhere_;
};

}  // namespace

Regex anywhere(const Regex& language) { return Regex::concat({any_text(), language, any_text()}); }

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
    std::vector<Quoted> items = layout_.numbers
                                    ? number_row_of(content, syntax_).value_or(QuotedRow{}).strings
                                    : strings_in(content, syntax_);
    for (Quoted& string : items) {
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

void Survey::find_matches(std::vector<Choice>& choices, bool anchors,
                          const std::optional<protocol::Range>& shown) {
  const Reach reach = !layout_.partial      ? Reach::whole_entry
                      : layout_.whole_words ? Reach::whole_words
                                            : Reach::anywhere;
  const auto locate = [&](Finder& finder, std::string_view text, Choice& choice) {
    for (std::size_t from = 0; choice.matches.size() < most_matches;) {
      const std::string_view match = finder.next_match(text, from, stop_);
      if (match.empty()) return;
      from = offset_in(text, match) + match.size();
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
    finders.emplace_back(languages.emplace_back(language_of(choice.candidate)), reach);
  }
  std::vector<std::string_view> values;
  std::vector<Entry> all_entries;
  std::vector<std::pair<Span, std::size_t>> lines_and_sizes;
  for_each_line([&](Span line, const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) values.push_back(all_entries.emplace_back(entry).value);
    lines_and_sizes.emplace_back(line, entries.size());
    return true;
  });
  // The choices are alike, so these two quick passes settle most lines.
  const std::vector<char> suit_all = verdicts_on(values, Regex::both(languages), stop_);
  const Regex any = Regex::either(std::move(languages));
  const std::vector<char> suit_any =
      verdicts_on(values, reach == Reach::whole_entry ? any : anywhere(any), stop_);
  const auto disagree = [&](Disagreement& lines, const Entry& entry) {
    const auto is_here = [&](const Choice& choice) {
      return contains(entry.written, choice.written);
    };
    // That a loose regex matches the inserted one is no news.
    if (anchors && std::ranges::any_of(choices, is_here)) return;
    if (lines.count++ == 0) lines.example = entry.value;
  };
  std::vector<std::size_t> counts(choices.size());
  std::size_t next = 0;
  for (const auto& [line, size] : lines_and_sizes) {
    throw_if_cancelled(stop_);
    const std::size_t first = std::exchange(next, next + size);
    const auto holds_one = [first, count = size](std::span<const char> verdicts) {
      return std::ranges::count(verdicts.subspan(first, count), 1) > 0;
    };
    if (!holds_one(suit_any)) continue;
    const bool is_visible = shown && line.end >= visible.begin && line.begin <= visible.end;
    if (!is_visible && holds_one(suit_all)) {
      for (std::size_t& count : counts) ++count;
      continue;
    }
    const auto entries = std::span(all_entries).subspan(first, size);
    const Entry* found_by_first = nullptr;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const Entry* found = nullptr;
      for (const Entry& entry : entries) {
        if (!finders[i].finds(entry.value, stop_)) continue;
        found = &entry;
        if (is_visible) locate(finders[i], entry.written, choices[i]);
      }
      counts[i] += found != nullptr ? 1 : 0;
      if (i == 0) found_by_first = found;
      if (found != nullptr && found_by_first == nullptr) disagree(choices[i].gained, *found);
      if (found == nullptr && found_by_first != nullptr) disagree(choices[i].lost, *found_by_first);
    }
  }
  for (std::size_t i = 0; i < choices.size(); ++i) choices[i].match_count = counts[i];
}

}  // namespace inferex::server
