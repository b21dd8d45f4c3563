#include "server/lsp/last_answer.h"

#include <algorithm>

#include "server/strings.h"

namespace inferex::server {
namespace {

/// How far to look on either side of a cursor, beyond the length of the regex.
constexpr std::size_t cursor_margin = 1024;

}  // namespace

std::optional<Proposal> LastAnswer::at(const protocol::Text& text, protocol::Span span) const {
  if (!answer_) return std::nullopt;
  const protocol::Span line = text.line_at(span.begin);
  for (const Choice& choice : answer_->choices) {
    const std::size_t reach = cursor_margin + choice.written.size();
    if (span.end > line.end || span.size() > reach) continue;
    const std::size_t begin = span.begin - std::min(reach, span.begin - line.begin);
    const std::string nearby = text.slice({begin, std::min(line.end, span.end + reach)});
    for (auto at = find(choice, nearby, 0); at != std::string::npos;
         at = find(choice, nearby, at + 1)) {
      const bool in_indentation = is_blank(std::string_view(nearby).substr(0, at));
      if ((in_indentation || begin + at <= span.end) &&
          span.begin <= begin + at + choice.written.size())
        return placed(choice, text, begin + at);
    }
  }
  return std::nullopt;
}

std::optional<Proposal> LastAnswer::in(const protocol::Text& text) const {
  if (!answer_) return std::nullopt;
  const std::string whole = text.str();
  const auto distance = [&](const Proposal& copy) {
    const std::size_t line = copy.target.range.start.line;
    return std::max(line, answer_->line) - std::min(line, answer_->line);
  };
  std::optional<Proposal> nearest;
  for (const Choice& choice : answer_->choices) {
    for (auto from = whole.find(choice.written); from != std::string::npos;) {
      const protocol::Span line = text.line_at(from);
      const std::size_t at =
          find(choice, std::string_view(whole).substr(line.begin, line.size()), 0);
      if (at != std::string::npos) {
        Proposal copy = placed(choice, text, line.begin + at);
        if (!nearest || distance(copy) < distance(*nearest)) nearest = std::move(copy);
      }
      from = whole.find(choice.written, std::max(line.end, from + 1));
    }
  }
  return nearest;
}

std::size_t LastAnswer::find(const Choice& choice, std::string_view line, std::size_t from) const {
  // Without anchors, a constant is its own regex, and must remain a sample.
  const std::string& pattern = choice.candidate.pattern.text;
  const std::vector<std::string>& samples = answer_->samples->values;
  if (pattern.empty() || (!samples.empty() && samples.front() == pattern)) return std::string::npos;
  // A short pattern without anchors could be part of anything.
  const bool may_share_line = answer_->style.anchors || answer_->shares_line;
  return may_share_line || trim(line) == trim(choice.written) ? line.find(choice.written, from)
                                                              : std::string::npos;
}

Proposal LastAnswer::placed(const Choice& choice, const protocol::Text& text,
                            std::size_t offset) const {
  return {answer_,
          {.range = text.range_of({offset, offset + choice.written.size()}),
           .current = choice.written}};
}

}  // namespace inferex::server
