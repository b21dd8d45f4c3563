// YAML, where text needs no quotes and indentation says how far it runs. `parent` is the column of
// the key or dash that a scalar belongs to.
#include <algorithm>

#include "engine/text/errors.h"
#include "server/host/lexer.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Kind = Token::Kind;

constexpr std::string_view flow_marks = ",[]{}";

bool is_document_mark(std::string_view line) {
  return (consume(line, "---") || consume(line, "...")) && (line.empty() || is_space(line[0]));
}

/// How much of the line belongs to a scalar without quotes.
std::string_view plain_part(std::string_view line, bool in_flow) {
  std::size_t end = 0;
  for (; end < line.size() && line[end] != '\n'; ++end) {
    const char next = end + 1 < line.size() ? line[end + 1] : '\n';
    if ((line[end] == ':' && is_space(next)) || (is_space(line[end]) && next == '#') ||
        (in_flow && is_one_of(line[end], flow_marks))) {
      break;
    }
  }
  return trim_end(line.substr(0, end));
}

}  // namespace

void Lexer::yaml() {
  std::ptrdiff_t parent = -1;
  std::size_t flow = 0;
  std::size_t line = at_;
  std::size_t scalar = at_;
  while (!at_end()) {
    throw_if_cancelled(stop_);
    const char c = text_[at_];
    if (is_space(c)) {
      if (text_[at_++] == '\n') line = at_;
    } else if (at_ == line && is_document_mark(rest())) {
      at_ += 3;
      parent = -1;
    } else if (is_one_of(c, "-?:") && (is_space(text_[at_ + 1]) || (c == ':' && flow > 0))) {
      if (flow == 0)
        parent = static_cast<std::ptrdiff_t>((c == ':' && scalar >= line ? scalar : at_) - line);
      ++at_;
    } else if (is_one_of(c, flow_marks)) {
      flow = is_one_of(c, "[{") ? flow + 1 : flow - (c != ',' && flow > 0 ? 1 : 0);
      ++at_;
    } else if (is_one_of(c, "&!*")) {
      at_ = text_.find_first_of(flow > 0 ? " \n,]}" : " \n", at_);
    } else if (is_one_of(c, "|>") && flow == 0) {
      yaml_block_scalar(parent);
    } else if (!comment("")) {
      scalar = at_;
      if (!literal()) yaml_plain_scalar(parent, flow > 0);
    }
  }
}

void Lexer::yaml_block_scalar(std::ptrdiff_t parent) {
  const bool keeps_blank_lines = contains(rest().substr(0, rest().find_first_of(" \n")), "+");
  std::size_t end = find("\n", at_);
  for (std::string_view lines = text_.substr(end + 1); !lines.empty();) {
    const std::string_view line = take_line(lines);
    if (!is_blank(line) && (std::ssize(indentation_of(line)) <= parent || is_document_mark(line))) {
      break;
    }
    if (!is_blank(line) || keeps_blank_lines) end = offset_in(text_, line) + line.size();
  }
  // Where the file ends without a line break, a new one would join the value.
  take_other(end + 1 == text_.size() ? text_.size() : end);
}

void Lexer::yaml_plain_scalar(std::ptrdiff_t parent, bool in_flow) {
  std::size_t end = at_ + std::max<std::size_t>(1, plain_part(rest(), in_flow).size());
  for (;;) {
    const std::string_view next = trim_start(text_.substr(end));
    const std::string_view gap = text_.substr(end, offset_in(text_, next) - end);
    if (next.empty() || !contains(gap, "\n") || next[0] == '#' || is_document_mark(next)) break;
    const std::string_view more = plain_part(next, in_flow);
    if (more.empty() || (!in_flow && std::ssize(gap.substr(gap.rfind('\n') + 1)) <= parent)) break;
    end = offset_in(text_, more) + more.size();
  }
  take(Kind::unquoted, end, {at_, end});
}

}  // namespace inferex::server
