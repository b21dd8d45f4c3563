#include "server/host/lexer.h"

#include <algorithm>
#include <utility>

#include "engine/text/errors.h"
#include "server/host/openings.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Kind = Token::Kind;

/// Real files waste far less. Past it the rest counts as a literal, so no input takes long.
constexpr std::size_t most_wasted_bytes = std::size_t{32} << 20;
constexpr std::string_view words_before_values =
    "and case default do else elsif grep if in map not of or return split then typeof unless until "
    "when while yield await print";

Kind kind_of(Opening::Holds holds) {
  using enum Opening::Holds;
  if (holds == text) return Kind::string;
  if (holds == regex) return Kind::regex;
  return holds == comment ? Kind::block_comment : Kind::other;
}

char escape_of(Escapes escapes) {
  using enum Escapes;
  if (escapes == backtick) return '`';
  return escapes == backslash || escapes == quote_only || escapes == kept ? '\\' : '\0';
}

}  // namespace

Lexer::Lexer(Lexed& lexed, Span interest, std::stop_token stop)
    : lexed_(lexed),
      notation_(*lexed.notation),
      text_(lexed.text),
      interest_(interest),
      stop_(std::move(stop)) {}

void Lexer::run() {
  if (text_.starts_with(byte_order_mark)) at_ = byte_order_mark.size();
  fill({0, at_}, ' ');
  switch (notation_.frame) {
    case Notation::Frame::none:
      code("");
      break;
    case Notation::Frame::markup:
      return markup_page();
    case Notation::Frame::php:
      return php_page();
    case Notation::Frame::yaml:
      return yaml();
  }
}

bool Lexer::code(std::string_view until) {
  const char opener = until == "}" ? '{' : until == ")" ? '(' : '\0';
  for (std::size_t open = 0; !at_end();) {
    throw_if_cancelled(stop_);
    const char c = text_[at_];
    if (open == 0 && !until.empty() && rest().starts_with(until)) return true;
    if (c == '\n') {
      line_break();
    } else if (is_space(c)) {
      ++at_;
    } else if (c == notation_.escape && c != '\0') {
      at_ += is_space(text_[at_ + 1]) ? 1 : 2;
    } else if (!section() && !heredoc_name() && !comment(until) && !literal() && !jsx() &&
               !at_end()) {
      if (opener != '\0' && c == opener) ++open;
      if (opener != '\0' && c == until[0]) --open;
      at_ += std::max<std::size_t>(1, first_word(rest()).size());
    }
  }
  return false;
}

void Lexer::line_break() {
  const std::string_view before = text_.substr(0, at_ - (at_ > 0 && text_[at_ - 1] == '\r'));
  const std::string_view next = text_.substr(at_ + 1);
  if ((notation_.escape != 0 && before.ends_with(notation_.escape)) ||
      (notation_.joins_previous != 0 &&
       next.substr(indentation_of(next).size()).starts_with(notation_.joins_previous))) {
    lexed_.skeleton[at_++] = Lexed::joined;
    return;
  }
  const std::size_t start = at_;
  for (const Heredoc& heredoc : std::exchange(heredocs_, {})) heredoc_body(heredoc);
  if (at_ == start) ++at_;
}

bool Lexer::comment(std::string_view until) {
  const auto [open, close] = notation_.block_comment;
  if (!open.empty() && rest().starts_with(open)) {
    std::size_t end = at_ + open.size();
    for (std::size_t depth = 1; depth > 0 && end < text_.size();) {
      const bool closes = text_.substr(end).starts_with(close);
      const bool opens = notation_.comments_nest && text_.substr(end).starts_with(open);
      depth = closes ? depth - 1 : depth + (opens ? 1 : 0);
      end += closes ? close.size() : opens ? open.size() : 1;
    }
    const std::size_t body = at_ + open.size();
    take(Kind::block_comment, end, {body, std::max(body, end - close.size())});
    return true;
  }
  for (std::string_view markers = notation_.line_comments; !markers.empty();) {
    const std::string_view marker = take_line(markers, ' ');
    if (!rest().starts_with(marker)) continue;
    const std::string_view before = text_.substr(0, at_);
    if (notation_.comments_follow_space && !before.empty() && before != byte_order_mark &&
        !is_space(before.back()) && before.back() != ';') {
      return false;
    }
    // A quote is a comment only where no string can be, and Lua's `--[[` starts a long one.
    if (marker == "\"" && !is_blank(before.substr(before.rfind('\n') + 1))) return false;
    if (notation_.read_opening != nullptr && notation_.read_opening(before, rest(), false)) break;
    std::string_view line = trim_end(rest().substr(0, rest().find('\n')));
    if (until.size() > 1) line = line.substr(0, line.find(until));
    const std::size_t end = at_ + line.size();
    // In C and Make, such a comment takes the next line too.
    const bool may_go_on = notation_.escape == '\\' && line.ends_with('\\');
    take(may_go_on ? Kind::other : Kind::line_comment, end, {at_ + marker.size(), end});
    return true;
  }
  return false;
}

bool Lexer::section() {
  if (at_ > 0 && text_[at_ - 1] != '\n') return false;
  for (const auto& [open, close] : notation_.sections) {
    if (!rest().starts_with(open)) continue;
    const std::size_t last = close.empty() ? text_.size() : find('\n' + std::string(close), at_);
    take_other(find("\n", last + 1));
    return true;
  }
  return false;
}

bool Lexer::heredoc_name() {
  std::string_view after = rest();
  if (notation_.heredoc.empty() || !consume(after, notation_.heredoc)) return false;
  const bool may_be_indented = consume(after, "-") || consume(after, "~") ||
                               consume(after, " trim") || notation_.heredoc.size() > 2;
  // Where `<<` is an operator too, a space makes it one.
  if (!notation_.has_regex_literals) after.remove_prefix(indentation_of(after).size());
  const bool quoted = is_one_of(after[0], "\"'\\");
  std::string_view name = first_word(after.substr(quoted ? 1 : 0));
  if (quoted && after[0] != '\\') {
    name = after.substr(1, after.find_first_of(std::string{after[0], '\n'}, 1) - 1);
  }
  if (name.empty() || is_digit(name[0]) || (at_ > 0 && text_[at_ - 1] == '<')) return false;
  // As in Ruby's `out <<"\""`, which appends.
  if (name.ends_with('\\')) return false;
  const std::size_t end = offset_in(text_, name) + name.size();
  heredocs_.push_back({name, may_be_indented});
  take_other(end + (quoted && text_[end] == after[0] ? 1 : 0));
  return true;
}

void Lexer::heredoc_body(const Heredoc& heredoc) {
  const Mark start = mark();
  for (std::string_view lines = text_.substr(std::min(at_ + 1, text_.size())); !lines.empty();) {
    std::string_view line = take_line(lines);
    if (heredoc.may_be_indented) line = trim_start(line);
    // PHP's statement goes on after the name.
    if (notation_.frame == Notation::Frame::php) line = first_word(line);
    if (line != heredoc.name) continue;
    take_other(offset_in(text_, line) + line.size());
    return fill({start.at, at_}, Lexed::joined);
  }
  at_ = text_.size();  // With no end, it was a shift.
  back_to(start);
}

bool Lexer::expects_value() const {
  const std::string_view before = lexed_.code_before(at_);
  if (before.empty()) return true;
  const std::string_view word = last_word(before);
  if (word.empty()) return !is_one_of(before.back(), ")]}\"") && !before.ends_with("++");
  const std::string_view rest = before.substr(0, before.size() - word.size());
  return is_listed(words_before_values, word) && !rest.ends_with('$') && !rest.ends_with('.');
}

bool Lexer::literal() {
  const bool may_be_value = is_one_of(text_[at_], "/%?") && expects_value();
  if (notation_.read_opening != nullptr) {
    const auto opening = notation_.read_opening(text_.substr(0, at_), rest(), may_be_value);
    if (opening) return literal(*opening, kind_of(opening->holds));
  }
  for (const Quote& quote : notation_.quotes) {
    if (!rest().starts_with(quote.open)) continue;
    return literal({quote, quote.open.size(), std::string(quote.close)}, Kind::string);
  }
  return notation_.has_regex_literals && may_be_value && text_[at_] == '/' &&
         literal({{.escapes = Escapes::kept}, 1, "/"}, Kind::regex);
}

bool Lexer::literal(const Opening& opening, Kind kind) {
  const Mark start = mark();
  Token token{kind, {at_, at_}, {}, opening.quote};
  at_ += opening.length;
  const bool closed = contents(opening, token.runs);
  if (!closed && !opening.quote.spans_lines) return back_to(start);
  if (closed && opening.has_second_part) {
    // The second part has brackets of its own, or starts at the end of the first.
    at_ = opening.nests == 0 ? at_ - 1 : offset_in(text_, trim_start(rest()));
    if (!at_end()) literal(openings::delimited(rest(), 0, opening.quote, {}), Kind::other);
  } else if (closed && kind == Kind::regex) {
    at_ += first_word(rest()).size();
  }
  if (at_end()) token.kind = Kind::other;
  token.whole.end = at_;
  const char mask = token.is_comment() ? ' ' : Lexed::literal;
  fill({token.whole.begin, token.runs.front().begin}, mask);
  for (const Span run : token.runs) fill(run, mask);
  fill({token.runs.back().end, at_}, mask);
  if (token.runs.size() > 1) join_lines(token.whole);
  keep(std::move(token));
  return true;
}

bool Lexer::contents(const Opening& opening, std::vector<Span>& runs) {
  const Quote& quote = opening.quote;
  const char escape = escape_of(quote.escapes);
  // Only JavaScript lets a class hold a bare slash, and only its regexes have no hole or special.
  const bool has_classes = opening.close == "/" && quote.specials.empty();
  bool in_class = false;
  runs.push_back({at_, at_});
  for (std::size_t open = 0; !at_end(); runs.back().end = at_) {
    throw_if_cancelled(stop_);
    const char c = text_[at_];
    const bool twice = at_ + 1 < text_.size() && text_[at_ + 1] == c;
    if (twice && (is_one_of(c, quote.doubles) ||
                  (quote.escapes == Escapes::doubled && c == opening.close[0]))) {
      at_ += 2;
    } else if (open == 0 && !in_class && rest().starts_with(opening.close)) {
      at_ += opening.close.size();
      return true;
    } else if (!quote.hole.empty() && rest().starts_with(quote.hole) && hole(quote.hole)) {
      runs.push_back({at_, at_});
    } else if (c == '\n' && !quote.spans_lines) {
      return false;
    } else if (c == escape && escape != '\0' && at_ + 1 < text_.size()) {
      at_ += is_one_of(text_[at_ + 1], quote.doubles) ? 1 : rest().starts_with("\\\r\n") ? 3 : 2;
    } else if (!at_end()) {
      if (has_classes && (c == '[' || c == ']')) in_class = c == '[';
      if (opening.nests != 0 && c == opening.nests) ++open;
      if (open > 0 && c == opening.close[0]) --open;
      ++at_;
    }
  }
  return false;
}

bool Lexer::hole(std::string_view opener) {
  if (opener != "{") return code_hole(opener.size());
  // It may end in a format such as `:#x`, which is not code.
  const Mark start = mark();
  for (std::size_t open = 0; !at_end();) {
    const char c = text_[at_++];
    if (c == '{') ++open;
    if (c != '}' || --open > 0) continue;
    fill({start.at, at_}, Lexed::literal);
    return true;
  }
  return back_to(start);
}

bool Lexer::code_hole(std::size_t opener) {
  if (depth_ == deepest_nesting) return false;
  const Mark start = mark();
  at_ += opener;
  ++depth_;
  const bool closed = code(text_[at_ - 1] == '(' ? ")" : "}");
  --depth_;
  if (!closed) return back_to(start);
  ++at_;
  return true;
}

std::size_t Lexer::find(std::string_view part, std::size_t from) const {
  return std::min(text_.find(part, from), text_.size());
}

bool Lexer::back_to(Mark mark) {
  const std::size_t size = std::min(at_, text_.size()) - mark.at;
  lexed_.tokens.resize(mark.tokens);
  wasted_ += size;
  if (wasted_ > most_wasted_bytes) {
    at_ = text_.size();
    fill({mark.at, at_}, Lexed::literal);
  } else {
    at_ = mark.at;
    lexed_.skeleton.replace(at_, size, text_.substr(at_, size));
  }
  return false;
}

void Lexer::fill(Span span, char with) {
  for (std::size_t at = span.begin; at < span.end; ++at) {
    lexed_.skeleton[at] = with == ' ' && text_[at] == '\n' ? Lexed::joined : with;
  }
}

void Lexer::join_lines(Span span) {
  char* const skeleton = lexed_.skeleton.data();
  std::replace(skeleton + span.begin, skeleton + span.end, '\n', Lexed::joined);
}

void Lexer::keep(Token token) {
  if (token.whole.end < interest_.begin || token.whole.begin > interest_.end) return;
  lexed_.tokens.push_back(std::move(token));
}

void Lexer::take(Kind kind, std::size_t end, Span contents) {
  Token token{kind, {at_, end}, {contents}};
  fill(token.whole, token.is_comment() ? ' ' : Lexed::literal);
  at_ = end;
  keep(std::move(token));
}

}  // namespace inferex::server
