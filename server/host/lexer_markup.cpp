// Pages with code inside them, and JSX, which is markup inside code.
#include <algorithm>

#include "engine/text/errors.h"
#include "server/host/lexer.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Kind = Token::Kind;

/// In these, a comment would be text, or its line break would show.
constexpr std::string_view verbatim_elements = "style pre textarea title";

bool starts_tag(std::string_view text) {
  return consume(text, "<") && !first_word(text).empty() && !is_digit(text[0]);
}

}  // namespace

void Lexer::php_page() {
  // An excerpt has no opening tag.
  if (!contains(text_, "<?")) code("");
  while (!at_end()) {
    const std::size_t opener = find("<?", at_);
    take_other(std::min(opener + 2, text_.size()));
    code("?>");
  }
}

void Lexer::script(std::string_view until) {
  const std::size_t begin = at_;
  code(until);
  lexed_.scripts.push_back({begin, std::min(at_, text_.size())});
}

void Lexer::markup_page() {
  if (rest().starts_with("---")) {  // Astro's code comes first.
    at_ += 3;
    script("\n---");
  }
  while (!at_end()) {
    throw_if_cancelled(stop_);
    if (rest().starts_with("<!--")) {
      const std::size_t end = find("-->", at_ + 4);
      take(Kind::block_comment, std::min(end + 3, text_.size()), {at_ + 4, end});
    } else if (rest().starts_with("<![CDATA[")) {
      take_other(find("]]>", at_));
    } else if (rest().starts_with("<!") || rest().starts_with("<?")) {
      take_other(find(">", at_));
    } else if (starts_tag(rest())) {
      const Mark start = mark();
      const std::string_view name = first_word(rest().substr(1));
      if (!tag(false)) {
        back_to(start);
        at_ += at_end() ? 0 : 1;
        continue;
      }
      join_lines({start.at, at_});
      const std::string_view written = text_.substr(start.at, at_ - start.at);
      const bool holds_data = contains(written, "json") || contains(written, "importmap");
      if (written.ends_with("/>")) continue;
      if (name == "script" && !holds_data) {
        script("</script");
      } else if (name == "script" || is_listed(verbatim_elements, name)) {
        take_other(find("</" + std::string(name), at_));
      }
    } else if (const std::size_t begin = at_; text_[at_] == '{' && hole("{")) {
      keep({Kind::other, {begin, at_}, {{begin, at_}}});
    } else if (!at_end()) {
      ++at_;
    }
  }
}

bool Lexer::tag(bool is_jsx) {
  std::string_view name;
  for (++at_; !at_end();) {
    const char c = text_[at_];
    if (c == '>') {
      ++at_;
      return true;
    }
    if (c == '"' || c == '\'') {
      const Quote quote{.escapes = Escapes::entities,
                        .spans_lines = true,
                        .specials = notation_.attribute_specials};
      // Vue's bindings hold code.
      const bool is_bound =
          name.starts_with(':') || name.starts_with('@') || name.starts_with("v-");
      literal({quote, 1, std::string(1, c)}, is_bound ? Kind::other : Kind::attribute);
    } else if (c == '{') {
      if (!(is_jsx ? code_hole(1) : hole("{"))) return false;
    } else if (is_jsx && c == '<' && is_word_character(text_[at_ - 1])) {
      // Type arguments, as in `<List<Id> />`.
      for (std::size_t open = 0; text_[at_] != '\n' && (open > 0 || text_[at_] == '<'); ++at_) {
        if (text_[at_] == '<') ++open;
        if (text_[at_] == '>') --open;
      }
    } else if (is_jsx && comment("")) {
      continue;
    } else if (is_jsx && !is_space(c) && !is_word_character(c) && !is_one_of(c, "=-:./$")) {
      return false;
    } else {
      if (is_space(text_[at_ - 1]) && !is_space(c) && c != '=') name = rest();
      ++at_;
    }
  }
  return false;
}

bool Lexer::jsx() {
  if (!notation_.has_jsx || !(starts_tag(rest()) || rest().starts_with("<>")) || !expects_value()) {
    return false;
  }
  // TypeScript's casts and generics start alike, but never close.
  const Mark start = mark();
  if (!jsx_element()) return back_to(start);
  join_lines({start.at, at_});
  lexed_.skeleton[start.at] = lexed_.skeleton[at_ - 1] = Lexed::literal;
  return true;
}

bool Lexer::jsx_element() {
  for (std::size_t open = 0; !at_end();) {
    throw_if_cancelled(stop_);
    if (rest().starts_with("</")) {
      at_ = std::min(find(">", at_) + 1, text_.size());
      --open;
    } else if (text_[at_] == '<') {
      if (!tag(true)) return false;
      open += text_[at_ - 2] == '/' ? 0 : 1;
    } else if (text_[at_] == '{') {
      if (!code_hole(1)) return false;
    } else if (is_one_of(text_[at_], ">}")) {
      return false;
    } else {
      take_other(std::min(text_.find_first_of("<>{}", at_), text_.size()));
    }
    if (open == 0) return true;
  }
  return false;
}

}  // namespace inferex::server
