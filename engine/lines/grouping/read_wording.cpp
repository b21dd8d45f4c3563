#include <iterator>

#include "engine/lines/grouping/wordings.h"
#include "engine/text/hash.h"

namespace inferex::grouping {
namespace {

/// Later words are left unread: they would tell no more kinds apart, and merging has a bit for
/// each.
constexpr std::size_t max_symbols = 64;

/// The mark that closes it, or 0 if it opens nothing.
char closing_mark(std::string_view open) {
  constexpr std::string_view opening = "\"'`([<{";
  constexpr std::string_view closing = "\"'`)]>}";
  const std::size_t index = open.size() == 1 ? opening.find(open[0]) : std::string_view::npos;
  return index == std::string_view::npos ? '\0' : closing[index];
}

bool is_closed_by(std::string_view open, std::string_view close) {
  return close.size() == 1 && close[0] != 0 &&
         (close[0] == closing_mark(open) || (open == "`" && close == "'"));
}

/// Follows the outermost double quotes and brackets of a message.
class Enclosures {
 public:
  void pass(std::string_view mark) {
    if (close_ != 0) {
      if (mark[0] == close_) close_ = 0;
    } else if (is_among(mark[0], "\"([")) {
      close_ = closing_mark(mark);
      ++count_;
    }
  }
  [[nodiscard]] std::uint8_t current() const { return close_ != 0 ? count_ : 0; }

 private:
  char close_ = 0;
  std::uint8_t count_ = 0;
};

/// Drops the last few symbols if they repeat those before, so that a list of any length is one.
void drop_repeat(std::vector<Symbol>& symbols) {
  constexpr std::ptrdiff_t longest_item = 8;
  for (std::ptrdiff_t size = 2; size <= longest_item && 2 * size <= std::ssize(symbols);
       size += 1) {
    const auto last = symbols.end() - size;
    if (std::ranges::equal(last - size, last, last, symbols.end(), {}, &Symbol::word,
                           &Symbol::word)) {
      symbols.erase(last, symbols.end());
      return;
    }
  }
}

/// Whether some bracket or quote is left open, as in a line that was cut short.
bool is_unclosed(std::span<const Token> tokens) {
  int depth = 0;
  bool is_quoted = false;
  std::string_view previous;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::mark && previous != "\\") {
      const char mark = token.text[0];
      is_quoted ^= mark == '"';
      if (!is_quoted) depth += int{is_among(mark, "([{")} - int{is_among(mark, ")]}")};
    }
    previous = previous == "\\" ? "" : token.text;
  }
  return depth > 0 || is_quoted;
}

bool is_proper_name(const Token& token) {
  return token.kind == Token::Kind::word && token.meaning == Meaning::unknown &&
         is_upper(token.text[0]) && is_all(token.text.substr(1), is_lower);
}

/// `before` is the last token that is no space.
Cue cue_between(const Token& before, const Token& word, std::string_view next) {
  if (before.meaning == Meaning::lead || before.text == "=" || is_closed_by(before.text, next))
    return Cue::strong;
  const bool ends_clause = next.empty() || is_among(next[0], ",;)].");
  const bool is_currency =
      before.kind == Token::Kind::value && word.text.size() == 3 && is_all(word.text, is_upper);
  return before.meaning == Meaning::preposition || (before.text == ":" && ends_clause) ||
                 is_currency
             ? Cue::weak
             : Cue::none;
}

}  // namespace

void Wording::read(std::span<const Token> tokens) {
  symbols.clear();
  const Token none;
  Enclosures enclosures;
  const auto at = [&](std::size_t i) -> const Token& {
    return i < tokens.size() ? tokens[i] : none;
  };
  starts_with_key = at(0).kind == Token::Kind::word && (at(1).text == ":" || at(1).text == "=");
  for (std::size_t i = 0; i < tokens.size() && symbols.size() < max_symbols; ++i) {
    const Token& token = tokens[i];
    const bool is_quoted_value =
        token.text == "\"" && enclosures.current() == 0 && ends_in_key(tokens.first(i));
    if (is_quoted_value) {
      for (++i; i < tokens.size() && (at(i).text != "\"" || at(i - 1).text == "\\");) ++i;
    } else if (token.kind == Token::Kind::mark) {
      enclosures.pass(token.text);
    }
    // After `key=` there is a value, even if it is empty.
    if (token.kind == Token::Kind::value || token.text == "=" || is_quoted_value) {
      if (symbols.empty() || !symbols.back().is_slot())
        symbols.push_back({.enclosure = enclosures.current()});
      drop_repeat(symbols);
    }
    if (token.kind != Token::Kind::word) continue;
    const bool is_method = at(i - 1).text == ":" && at(i - 2).text == ":";
    const Token& before =
        is_method ? none : at(at(i - 1).kind == Token::Kind::space ? i - 2 : i - 1);
    // The value of any other key is a slot already.
    const bool is_message =
        at(i - 1).text == "=" ||
        (at(i - 1).text == "\"" && at(i + 1).text == "\"" && at(i - 2).text == "=");
    Key word = stable_hash(token.text);
    // "New York" stands where "Paris" does.
    for (; is_proper_name(at(i)) && at(i + 1).text == " " && is_proper_name(at(i + 2)); i += 2)
      word = mix(word, stable_hash(at(i + 2).text));
    const std::string_view next = at(i + 1).text;
    symbols.push_back(
        {.word = word | 1U,
         .is_telling = token.meaning != Meaning::unknown || next == "=" || is_message,
         .is_attached = (next == ":" || next == "[") && at(i + 2).kind == Token::Kind::value,
         .cue = cue_between(before, token, next),
         .enclosure = enclosures.current()});
  }
  if (symbols.size() < max_symbols && is_unclosed(tokens))
    symbols.push_back({.word = 1, .is_telling = true});
}

}  // namespace inferex::grouping
