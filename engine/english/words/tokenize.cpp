// Text is cut at spaces into chunks. A chunk is quoted text, a literal such as `.txt`, or words and
// numbers with the punctuation of the sentence around them.
#include "engine/english/words/sentence.h"

#include <utility>

#include "engine/english/ccg/lexicon.h"
#include "engine/english/words/spelled.h"

namespace inferex::english {
namespace {

constexpr std::string_view spaces = " \t\r\n\f\v";
constexpr std::string_view quotes = "'\"`";
constexpr std::string_view closing_pauses = ",.;:!?)";

bool is_in(std::string_view set, char c) { return set.find(c) != npos; }

class Tokenizer {
 public:
  Tokenizer(std::string_view text, const Lexicon& lexicon)
      : rest_(text), lexicon_(lexicon), shouts_(text.size() > 12 && to_upper(text) == text) {}

  std::vector<Token> read() && {
    for (std::size_t start = 0; (start = rest_.find_first_not_of(spaces)) != npos;) {
      follows_space_ = start > 0 || tokens_.empty();
      rest_.remove_prefix(start);
      if (read_quotation() || read_bracketed_set() || read_spaced_mask()) continue;
      read_chunk(cut(chunk_length()));
    }
    return std::move(tokens_);
  }

 private:
  std::string_view cut(std::size_t length) {
    const std::string_view front = rest_.substr(0, length);
    rest_.remove_prefix(front.size());
    return front;
  }

  // A quotation may follow a bracket or a comma with no space.
  [[nodiscard]] std::size_t chunk_length() const {
    const std::string_view chunk = rest_.substr(0, rest_.find_first_of(spaces));
    const std::size_t bracket = chunk.find('(', 1);
    if (bracket != npos && lexicon_.knows(to_lower(chunk.substr(0, bracket)))) return bracket;
    const std::size_t quote = chunk.find_first_of(quotes, 1);
    if (quote == npos || is_letter(chunk[quote - 1])) return chunk.size();
    return closing_quote(rest_.substr(quote)) == npos ? chunk.size() : quote;
  }

  bool read_quotation() {
    const std::size_t end = is_in(quotes, rest_[0]) ? closing_quote(rest_) : npos;
    if (end == npos) return false;
    const std::string_view inside = cut(end + 1).substr(1, end - 1);
    const bool is_format = is_mask(inside) && !consists_of(inside, is_letter);
    const std::string_view kind = is_format ? placeholder::mask : placeholder::quoted;
    tokens_.push_back({std::string(kind), kind, std::string(inside)});
    if (rest_.starts_with('s')) cut(1);
    return true;
  }

  bool read_bracketed_set() {
    const std::size_t end = rest_[0] == '[' ? rest_.find(']', 2) : npos;
    if (end == npos || rest_.substr(0, end).find('-') == npos) return false;
    add(cut(end + 1).substr(1, end - 1), placeholder::set);
    return true;
  }

  // `(###) ###-####` and `YYYY-MM-DD hh:mm`, without the punctuation that follows
  bool read_spaced_mask() {
    std::size_t length = 0;
    for (std::size_t begin = 0; begin < rest_.size(); begin = length + 1) {
      std::string_view chunk = rest_.substr(begin, rest_.find_first_of(spaces, begin) - begin);
      const bool is_enclosed = chunk.starts_with('(') && chunk.ends_with(')');
      if (!is_enclosed) chunk = chunk.substr(0, chunk.find_last_not_of(closing_pauses) + 1);
      const bool is_next = length == 0 || rest_[length] == ' ';
      if (!is_next || !is_mask(chunk) || (chunk[0] == '(' && chunk.find(')') == npos)) break;
      length = begin + chunk.size();
    }
    const std::string_view mask = rest_.substr(0, length);
    if (mask.find(' ') == npos && (!mask.starts_with('(') || mask.ends_with(')'))) return false;
    add(cut(length), placeholder::mask);
    return true;
  }

  void read_chunk(std::string_view chunk) {
    const bool is_bare = std::none_of(chunk.begin(), chunk.end(), is_alphanumeric);
    if (is_bare && (follows_space_ || chunk[0] == '(')) return read_symbols(chunk);
    if (chunk[0] == '(') {
      add("(", placeholder::pause);
      chunk.remove_prefix(1);
    }
    const std::size_t core_length = chunk.find_last_not_of(closing_pauses) + 1;
    if (core_length > 0) read_core(chunk.substr(0, core_length));
    for (const char& pause : chunk.substr(core_length)) add({&pause, 1}, placeholder::pause);
  }

  // `#`, `->`, `_,` and `(-)`
  void read_symbols(std::string_view chunk) {
    const bool then_pauses =
        chunk.size() > 1 && is_in(",.", chunk.back()) && chunk != ".." && chunk != "...";
    std::string_view core = chunk.substr(0, chunk.size() - (then_pauses ? 1 : 0));
    const bool is_aside = core.size() > 2 && core.front() == '(' && core.back() == ')';
    if (is_aside) add("(", placeholder::pause);
    if (is_aside) core = core.substr(1, core.size() - 2);
    const bool is_format = core.size() > 3 && is_mask(core);
    add(core, core.size() == 1 ? placeholder::symbol
                               : (is_format ? placeholder::mask : placeholder::code));
    if (is_aside) add(")", placeholder::pause);
    if (then_pauses) add(chunk.substr(core.size() + (is_aside ? 2 : 0)), placeholder::pause);
  }

  void read_core(std::string_view core) {
    const bool hangs =
        core.ends_with('-') && (rest_.starts_with(" or ") || rest_.starts_with(" to "));
    if (hangs && core.size() > 1) core.remove_suffix(1);  // 2- or 3-digit
    if (is_character_ranges(core)) return add(core, placeholder::set);
    if (is_mask(core)) return add(core, placeholder::mask);
    if (const auto digits = without_thousands_commas(core))
      return add(*digits, placeholder::number);
    const std::vector<std::string_view> runs = runs_of(core);
    if (runs.size() == 1) return read_run(core);
    if (lexicon_.knows(to_lower(core))) return add(core, placeholder::code);
    if (read_contraction(core)) return;
    if (!is_run_together(runs)) return add(core, placeholder::code);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const bool joins_words = runs[i] == "-" && i + 1 < runs.size() &&
                               (is_letter(runs[i - 1][0]) || is_letter(runs[i + 1][0]));
      if (!joins_words) read_run(runs[i]);
    }
  }

  // "can't", "it's", and the plurals "7s" and "x's"
  bool read_contraction(std::string_view core) {
    const std::string lower = to_lower(core);
    if (lower.ends_with("n't") && lower.size() > 3) {
      read_run(core.substr(0, core.size() - (lower == "can't" ? 2 : 3)));
      add("not", placeholder::word);
      return true;
    }
    const std::size_t apostrophe = core.find('\'');
    const std::string_view stem = core.substr(0, std::min(apostrophe, core.size() - 1));
    const bool is_plural =
        apostrophe == npos ? consists_of(stem, is_digit) && stem.size() == 1 : stem.size() == 1;
    if (is_plural && core.ends_with('s')) {
      tokens_.push_back({std::string(placeholder::plural), placeholder::plural, std::string(stem)});
      return true;
    }
    if (apostrophe == npos || !consists_of(stem, is_alphanumeric)) return false;
    read_core(stem);
    return true;
  }

  // Whether it is like `3-digit`, `2-4` and `upper/lower`, and not like `AB-12` and `a.txt`.
  [[nodiscard]] bool is_run_together(const std::vector<std::string_view>& runs) const {
    if (!is_alphanumeric(runs[0][0])) return false;
    std::size_t numbers = 0;
    bool known = true;
    bool lower = true;
    std::string marks;
    for (const std::string_view run : runs) {
      if (is_digit(run[0])) {
        ++numbers;
      } else if (is_letter(run[0])) {
        const std::string word = to_lower(run);
        known = known && run.size() > 1 && (lexicon_.knows(word) || number_named(word));
        lower = lower && word.substr(1) == run.substr(1);
      } else {
        marks += run;
      }
    }
    // As in `low/medium/high`.
    if (marks.size() >= 2 && marks.find_first_not_of('/') == npos &&
        runs.size() == 2 * marks.size() + 1 && is_letter(runs[0][0]))
      return true;
    if (numbers > 0 && !is_digit(runs[0][0])) return false;
    if (numbers + marks.size() == runs.size()) {
      return (numbers == 2 && (marks == "-" || marks == "..")) || (numbers == 1 && marks == "+");
    }
    if (known) return marks.find_first_not_of("-/,.+():@=") == npos && !marks.ends_with("//");
    return lower && is_letter(runs.back()[0]) && !marks.empty() &&
           marks.find_first_not_of("-,") == npos;
  }

  void read_run(std::string_view run) {
    if (is_digit(run[0])) return add(run, placeholder::number);
    if (!is_letter(run[0])) {
      return add(run, is_in(",():-/", run[0]) ? placeholder::pause : placeholder::symbol);
    }
    if (const auto number = number_named(to_lower(run))) return read_number_word(run, *number);
    if (run.size() == 1) return read_letter(run);
    const bool has_odd_case = !shouts_ && std::any_of(run.begin() + 1, run.end(), is_upper);
    add(run, has_odd_case ? placeholder::code : placeholder::word);
  }

  // Within a sentence, a capital A is no article.
  void read_letter(std::string_view letter) {
    const bool opens = tokens_.empty() || is_in(".!?:", tokens_.back().word[0]);
    const bool is_listed = rest_.starts_with(" or ") || rest_.starts_with(" followed ");
    add(letter, placeholder::letter);
    if (letter == "A" && !shouts_ && (!opens || is_listed)) tokens_.back().word[0] = 'A';
  }

  void read_number_word(std::string_view word, int number) {
    const auto before = tokens_.empty() ? std::nullopt : number_named(tokens_.back().word);
    if (before && *before >= 20 && *before % 10 == 0 && number < 10) {
      tokens_.back().text = std::to_string(*before + number);
    } else if (before && *before < 10 && number == 100) {
      tokens_.back().text = std::to_string(*before * number);
    } else {
      tokens_.push_back({to_lower(word), placeholder::number, std::to_string(number)});
    }
  }

  void add(std::string_view text, std::string_view kind) {
    tokens_.push_back({to_lower(text), kind, std::string(text)});
  }

  std::string_view rest_;
  const Lexicon& lexicon_;
  bool shouts_;
  bool follows_space_ = true;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, const Lexicon& lexicon) {
  const std::string plain = with_plain_punctuation(text);
  return Tokenizer(plain, lexicon).read();
}

}  // namespace inferex::english
