// The work behind `lex`. Code is read in lexer.cpp, tags in lexer_markup.cpp and YAML in
// lexer_yaml.cpp. In doubt it takes text for a literal, since that only moves an edit further on.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string_view>
#include <vector>

#include "server/host/lexed.h"

namespace inferex::server {

class Lexer {
 public:
  Lexer(Lexed& lexed, Span interest, std::stop_token stop);

  void run();

 private:
  struct Heredoc {
    std::string_view name;
    bool may_be_indented = false;
  };

  /// Where an attempt began.
  struct Mark {
    std::size_t at;
    std::size_t tokens;
  };

  /// Deeper strings and tags are taken for plain text, which keeps the stack small.
  static constexpr std::size_t deepest_nesting = 64;

  // Each of these reads its subject if it starts at `at_`, and says whether it did. One that fails
  // leaves `at_` where it was, or at the end if the lexer has given up.

  /// Stops before `until`; a closing bracket counts only if it matches none within.
  bool code(std::string_view until);
  bool comment(std::string_view until);
  bool section();
  bool heredoc_name();
  bool literal();
  bool literal(const Opening& opening, Token::Kind kind);
  bool contents(const Opening& opening, std::vector<Span>& runs);
  bool hole(std::string_view opener);
  /// `opener` is the length of what starts it.
  bool code_hole(std::size_t opener);
  void line_break();
  void heredoc_body(const Heredoc& heredoc);
  [[nodiscard]] bool expects_value() const;

  void php_page();
  void markup_page();
  void script(std::string_view until);
  bool tag(bool is_jsx);
  bool jsx();
  bool jsx_element();

  void yaml();
  void yaml_block_scalar(std::ptrdiff_t parent);
  void yaml_plain_scalar(std::ptrdiff_t parent, bool in_flow);

  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  [[nodiscard]] std::size_t find(std::string_view part, std::size_t from) const;
  [[nodiscard]] Mark mark() const { return {at_, lexed_.tokens.size()}; }
  /// Undoes a failed attempt, and returns false.
  bool back_to(Mark mark);
  void fill(Span span, char with);
  void join_lines(Span span);
  void keep(Token token);
  /// Takes the text up to `end` as one token.
  void take(Token::Kind kind, std::size_t end, Span contents);
  void take_other(std::size_t end) { take(Token::Kind::other, end, {at_, end}); }

  Lexed& lexed_;
  const Notation& notation_;
  std::string_view text_;
  Span interest_;
  std::stop_token stop_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::vector<Heredoc> heredocs_;
  /// Bytes that failed attempts have read.
  std::size_t wasted_ = 0;
};

}  // namespace inferex::server
