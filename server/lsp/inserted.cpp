#include "server/lsp/inserted.h"

#include <algorithm>

#include "engine/text/errors.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using protocol::Span;
using protocol::Text;

constexpr std::size_t most_literals = 128;
constexpr std::size_t most_older_bytes = std::size_t{16} << 20;
constexpr std::size_t large_bytes = std::size_t{16} << 10;
/// How far to look on either side of a cursor, beyond the length of the longest regex.
constexpr std::size_t margin = 1024;

std::size_t distance(std::size_t a, std::size_t b) { return a > b ? a - b : b - a; }

}  // namespace

void InsertedRegexes::remember(const std::shared_ptr<const Answer>& answer) {
  const std::vector<std::string>& samples = answer->samples->values;
  for (auto choice = answer->choices.rbegin(); choice != answer->choices.rend(); ++choice) {
    // Without anchors, a constant is its own regex, and must remain a sample.
    const std::string& pattern = choice->candidate.pattern.text;
    if (pattern.empty() || (!samples.empty() && samples.front() == pattern)) continue;
    std::erase_if(known_, [&](const Known& old) { return old.literal == choice->written; });
    known_.insert(known_.begin(), {answer, choice->written});
  }
  forget_oldest();
}

void InsertedRegexes::forget_large() {
  std::erase_if(known_,
                [](const Known& known) { return known.answer->sample_bytes > large_bytes; });
}

void InsertedRegexes::forget_oldest() {
  std::size_t bytes = 0;
  for (std::size_t i = 1; i < known_.size(); ++i) {
    if (known_[i].answer == known_[i - 1].answer) continue;
    bytes += known_[i].answer->sample_bytes;
    if (i >= most_literals || bytes > most_older_bytes) known_.resize(i);
  }
}

std::optional<Proposal> InsertedRegexes::at(const Text& text, Span span) const {
  if (known_.empty()) return std::nullopt;
  std::size_t reach = margin;
  for (const Known& known : known_) reach = std::max(reach, margin + known.literal.size());
  const Span line = text.line_at(span.begin);
  if (span.end > line.end || span.size() > reach) return std::nullopt;

  const std::size_t begin = span.begin - std::min(reach, span.begin - line.begin);
  const std::string nearby = text.slice({begin, std::min(line.end, span.end + reach)});
  for (const Known& known : known_) {
    for (auto at = known.find_in(nearby); at != npos; at = known.find_in(nearby, at + 1)) {
      const bool in_indentation = is_blank(std::string_view(nearby).substr(0, at));
      if ((in_indentation || begin + at <= span.end) &&
          span.begin <= begin + at + known.literal.size()) {
        return known.at(text, begin + at);
      }
    }
  }
  return std::nullopt;
}

std::vector<Proposal> InsertedRegexes::all_in(const Text& text, const std::stop_token& stop) const {
  std::vector<Proposal> all;
  const std::string whole = known_.empty() ? "" : text.str();
  std::vector<Proposal> copies;
  for (auto known = known_.begin(); known != known_.end(); ++known) {
    for (auto from = whole.find(known->literal); from != npos;) {
      throw_if_cancelled(stop);
      const Span line = text.line_at(from);
      const auto at = known->find_in(std::string_view(whole).substr(line.begin, line.size()));
      if (at != npos && copies.size() < most_literals)
        copies.push_back(known->at(text, line.begin + at));
      from = whole.find(known->literal, std::max(line.end, from + 1));
    }
    const Answer& answer = *known->answer;
    if (known + 1 != known_.end() && known[1].answer == known->answer) continue;
    std::stable_sort(copies.begin(), copies.end(), [&](const Proposal& a, const Proposal& b) {
      return distance(a.target.range.start.line, answer.line) <
             distance(b.target.range.start.line, answer.line);
    });
    // Without anchors, any but the nearest may be the user's own.
    if (!answer.style.anchors && !copies.empty()) copies.resize(1);
    all.insert(all.end(), copies.begin(), copies.end());
    copies.clear();
  }
  return all;
}

void InsertedRegexes::remove_from(std::vector<SelectedLine>& lines) const {
  std::erase_if(lines, [&](const SelectedLine& selected) {
    return std::any_of(known_.begin(), known_.end(), [&](const Known& known) {
      const std::size_t at = known.find_in(selected.line);
      const std::size_t begin = offset_in(selected.line, selected.part);
      return at != npos && at < begin + selected.part.size() && begin < at + known.literal.size();
    });
  });
}

std::size_t InsertedRegexes::Known::find_in(std::string_view line, std::size_t from) const {
  // A short pattern without anchors could be part of anything.
  const bool may_share_line = answer->style.anchors || answer->shares_line;
  return may_share_line || trim(line) == trim(literal) ? line.find(literal, from) : npos;
}

Proposal InsertedRegexes::Known::at(const Text& text, std::size_t offset) const {
  return {
      answer,
      {.range = text.range_of({offset, offset + literal.size()}), .current = std::string(literal)}};
}

}  // namespace inferex::server
