#include "server/host/lexed.h"

#include <algorithm>

#include "server/host/lexer.h"
#include "server/strings.h"

namespace inferex::server {

std::string_view Lexed::code_before(std::size_t offset) const {
  return trim_end(std::string_view(skeleton).substr(0, offset));
}

std::string_view Lexed::code_after(std::size_t offset) const {
  return trim_start(std::string_view(skeleton).substr(offset));
}

bool Lexed::ends_line(std::size_t offset) const {
  const std::size_t next = skeleton.find_first_not_of(" \t\r", offset);
  return next == std::string::npos || text[next] == '\n';
}

std::size_t Lexed::line_start(std::size_t offset) const {
  const std::size_t start = std::string_view(skeleton).substr(0, offset).rfind('\n') + 1;
  return start == 0 && text.starts_with(byte_order_mark) ? byte_order_mark.size() : start;
}

std::string_view Lexed::indentation_at(std::size_t offset) const {
  return indentation_of(std::string_view(text).substr(line_start(offset)));
}

std::size_t Lexed::open_bracket(std::size_t offset) const {
  for (std::size_t closed = 0; offset-- > 0;) {
    if (is_one_of(skeleton[offset], ")]}")) ++closed;
    if (is_one_of(skeleton[offset], "([{") && closed-- == 0) return offset;
  }
  return std::string::npos;
}

bool Lexed::is_markup(std::size_t offset) const {
  return notation->frame == Notation::Frame::markup &&
         std::none_of(scripts.begin(), scripts.end(),
                      [&](Span script) { return script.begin <= offset && offset <= script.end; });
}

Lexed lex(std::string text, const Notation& notation, Span interest, const std::stop_token& stop) {
  const bool varies = notation.variant != nullptr && text.starts_with(notation.variant_mark);
  Lexed lexed{.text = std::move(text += '\n'), .notation = varies ? notation.variant : &notation};
  lexed.skeleton = lexed.text;
  Lexer(lexed, interest, stop).run();
  return lexed;
}

}  // namespace inferex::server
