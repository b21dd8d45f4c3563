#include "engine/english/notes/scanner.h"

#include <algorithm>
#include <set>

#include "engine/english/ccg/symbol.h"
#include "engine/english/words/spelled.h"
#include "engine/formats/catalogue.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

/// A mask or an example may have spaces in it, as `(###) ###-####` has.
constexpr std::size_t most_chunks = 6;

bool is_plain(char c) { return is_lower(c) || is_upper(c) || is_digit(c); }
bool is_plain_letter(char c) { return is_lower(c) || is_upper(c); }
bool is_one_of(char c, std::string_view marks) { return marks.find(c) != marks.npos; }
bool is_one_character(std::string_view text) { return decode_utf8(text).size() == 1; }

// As "cat" and "Monday" are, but not "ID" or "camelCase".
bool is_ordinary(std::string_view word) {
  return consists_of(word, is_plain_letter) && std::ranges::none_of(word.substr(1), is_upper);
}

bool is_balanced(std::string_view text) {
  return std::ranges::count(text, '(') == std::ranges::count(text, ')');
}

bool is_set(std::string_view text) {
  const bool is_bracketed = text.size() > 2 && text.starts_with('[') && text.ends_with(']');
  return is_bracketed ? text.find('-') != text.npos && text.find(']') == text.size() - 1
                      : is_character_ranges(text);
}

bool are_marks(std::string_view text) {
  return text.size() > 1 && std::ranges::none_of(text, is_plain) && !is_one_character(text) &&
         std::set(text.begin(), text.end()).size() + (text.size() / 8) >= text.size();
}

bool is_code(std::string_view text) {
  // A longer word than "www." ends a sentence.
  constexpr std::size_t longest_with_dot = 4;
  if (text.size() > longest_with_dot && text.ends_with('.')) text.remove_suffix(1);
  return !is_ordinary(text) && !consists_of(text, is_digit) && !is_one_character(text) &&
         !is_one_of(text[0], "'\"`") &&
         (is_balanced(text) || text.find_first_not_of("()") == text.npos);
}

}  // namespace

Scanner::Scanner(std::string_view note) : text_(with_plain_punctuation(note)) {
  std::ranges::replace_if(text_, [](char c) { return is_one_of(c, "\t\r\n\f\v"); }, ' ');
  text_.erase(text_.find_last_not_of(' ') + 1);
  lower_ = to_lower(text_);
  std::vector<Token> tokens;
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at <= text_.size(); ++at) {
    const bool joins =
        at > 0 && text_[at] == '-' && is_plain(text_[at - 1]) && is_plain_letter(text_[at + 1]);
    word_starts_.push_back(joins ? at + 1
                                 : std::min(text_.find_first_not_of(' ', at), text_.size()));
    if (at == text_.size() || text_[at] == ' ' || splits_word(at)) continue;
    const std::string word = text_.substr(at, std::max<std::size_t>(run(at, is_plain).size(), 1));
    // The dot of "E.164" does not end a name.
    if (word == "." && is_plain(text_[at + 1]) && at > 0 && is_plain(text_[at - 1])) continue;
    const std::size_t chunk = text_.rfind(' ', at) + 1;
    const bool is_masked =
        is_mask(std::string_view(text_).substr(chunk, text_.find(' ', at) - chunk));
    const bool ends_name = is_masked || (!is_plain(word[0]) && !is_one_of(word[0], "-/'+#_"));
    tokens.push_back({to_lower(word), ends_name ? placeholder::mask : placeholder::word, word});
    starts.push_back(at);
  }
  names_ = names_in(tokens);
  for (Name& name : names_) {
    name.begin = static_cast<std::uint32_t>(starts[name.begin]);
    name.end = static_cast<std::uint32_t>(starts[name.end - 1] + tokens[name.end - 1].word.size());
  }
}

std::string_view Scanner::run(std::size_t at, bool (*is_member)(char)) const {
  const std::string_view rest = std::string_view(text_).substr(at);
  return {rest.begin(), std::ranges::find_if_not(rest, is_member)};
}

bool Scanner::splits_word(std::size_t at) const {
  return at > 0 && at < text_.size() && is_plain(text_[at - 1]) && is_plain(text_[at]);
}

std::optional<std::size_t> Scanner::word_end(std::size_t start, std::string_view word,
                                             bool plural) const {
  // "8chars" has lost a space, but "3a" has not.
  constexpr std::size_t shortest_after_digit = 4;
  const std::string_view rest = std::string_view(lower_).substr(start);
  if (!rest.starts_with(word)) return {};
  if (splits_word(start) && (!is_digit(text_[start - 1]) || word.size() < shortest_after_digit))
    return {};
  const std::string_view ending = plural ? plural_ending(word) : "";
  const std::size_t end = start + word.size() + ending.size();
  if (!rest.substr(word.size()).starts_with(ending) || splits_word(end)) return {};
  return end;
}

// The text up to each of the next spaces, with and without the punctuation of the sentence.
std::vector<Scanner::Found> Scanner::chunks(std::size_t at, std::size_t most) const {
  std::vector<Found> found;
  for (std::size_t begin = at; most-- > 0 && begin < text_.size() && text_[begin] != ' ';) {
    const std::size_t space = std::min(text_.find(' ', begin), text_.size());
    for (std::size_t end = space; end > begin; --end) {
      const char last = text_[end - 1];
      // After a word, a comma or a final full stop is the sentence's.
      const bool is_pause =
          end > begin + 1 &&
          (last == ',' || (last == '.' && end == text_.size() && text_[end - 2] != '.'));
      if (!is_pause) found.push_back({end, text_.substr(at, end - at)});
      if (!is_one_of(last, ",.;:)?")) break;
    }
    begin = space + 1;
  }
  return found;
}

std::vector<Scanner::Found> Scanner::numbers(std::size_t at, bool is_whole) const {
  if (auto number = number_named(to_lower(run(at, is_plain)))) {
    std::size_t end = at + run(at, is_plain).size();
    const std::string_view next = run(word_start(end), is_plain);
    const int units = number_named(next).value_or(0);
    if ((*number >= 20 && units > 0 && units < 10) || units == 100) {
      *number = units == 100 ? *number * units : *number + units;
      end = word_start(end) + next.size();
    }
    return {{end, std::to_string(*number)}};
  }
  const std::size_t first = at + (!is_whole && is_one_of(text_[at], "+-$") ? 1 : 0);
  std::string digits(run(first, is_digit));
  if (digits.empty()) return {};
  std::size_t end = first + digits.size();
  for (; text_[end] == ',' && run(end + 1, is_digit).size() == 3; end += 4)
    digits += run(end + 1, is_digit);
  if (text_[end] == '.' && is_digit(text_[end + 1])) {
    if (is_whole) return {};
    digits += '.' + std::string(run(end + 1, is_digit));
    end += 1 + run(end + 1, is_digit).size();
  }
  return {{end, text_[at] == '-' ? '-' + digits : digits}};
}

std::vector<Scanner::Found> Scanner::named(std::string_view kind, std::size_t at) const {
  std::vector<Found> found;
  for (const Name& name : names_) {
    const std::string_view words = std::string_view(lower_).substr(0, name.end);
    const bool is_plural = words.ends_with('s') && !words.ends_with("ss") &&
                           !words.ends_with("us") && !words.ends_with("https");
    const bool are_formats = name.placeholder == "<format>" && is_plural;
    const bool is_wanted =
        kind == "<findable>"
            ? are_formats && formats::find(name.value)->use() == formats::Use::anywhere
            : (are_formats ? "<formats>" : name.placeholder) == kind;
    if (name.begin == at && is_wanted) found.push_back({name.end, std::string(name.value)});
  }
  return found;
}

std::vector<Scanner::Found> Scanner::scan(std::string_view kind, std::size_t at) const {
  const std::size_t start = std::min(text_.find_first_not_of(' ', at), text_.size());
  if (start == text_.size() || splits_word(start)) return {};
  const auto one = [&](std::string_view text, bool is_wanted) {
    return is_wanted && !text.empty() ? std::vector<Found>{{start + text.size(), std::string(text)}}
                                      : std::vector<Found>();
  };
  const auto among = [&](std::size_t most, bool (*is_wanted)(std::string_view)) {
    std::vector<Found> found = chunks(start, most);
    std::erase_if(found, [&](const Found& each) { return !is_wanted(each.value); });
    return found;
  };
  const std::string_view word = run(start, is_plain);
  const std::string_view rest = std::string_view(text_).substr(start);
  switch (hash_text(kind)) {
    case hash_text("<number>"):
    case hash_text("<decimal>"):
      return numbers(start, kind == "<number>");
    case hash_text("<run>"):
      return one(word, true);
    case hash_text("<word>"):
      return one(word, word.size() > 1 && is_ordinary(word));
    case hash_text("<letter>"):
      return one(word, word.size() == 1 && !is_digit(word[0]));
    case hash_text("<digit>"):
      return one(word, word.size() == 1 && is_digit(word[0]));
    case hash_text("<digits>"):
      return one(word, consists_of(word, is_digit));
    case hash_text("<capital>"):
      return one(word, is_upper(rest[0]));
    case hash_text("<whole>"):
      for (const formats::Format& format : formats::catalogue()) {
        if (format.name().size() == rest.size() && to_lower(format.name()) == lower_)
          return {{text_.size(), std::string(format.id())}};
      }
      return {};
    case hash_text("<demonym>"):
      return one(word, word.ends_with("an") || word.ends_with("ese") || word.ends_with("ish"));
    case hash_text("<letters>"):
      return one(word, consists_of(word, is_plain_letter));
    case hash_text("<mark>"):
    case hash_text("<symbol>"): {
      std::size_t length = 1;
      while ((text_[start + length] & 0xC0) == 0x80) ++length;
      // A mark stands clear of words, and a bracket or a quote of everything.
      const char next = text_[start + length];
      const bool is_clear = (start == 0 || is_one_of(text_[start - 1], " (/|") ||
                             (text_[start - 1] == ',' && rest[0] != ',')) &&
                            !is_plain(next) &&
                            (!is_one_of(rest[0], "('\"") || next == '\0' || is_one_of(next, " ,"));
      return one(rest.substr(0, length), word.empty() && (kind == "<symbol>" || is_clear));
    }
    case hash_text("<quoted>"):
    case hash_text("<character>"): {
      const std::size_t end = is_one_of(rest[0], "'\"`") ? closing_quote(rest) : rest.npos;
      if (end == rest.npos || (kind != "<quoted>" && !is_one_character(rest.substr(1, end - 1))))
        return {};
      return {{start + end + 1, std::string(rest.substr(1, end - 1))}};
    }
    case hash_text("<code>"):
      return among(1, is_code);
    case hash_text("<digital>"):
      return among(1, [](std::string_view text) {
        return is_code(text) && std::ranges::any_of(text, is_digit);
      });
    case hash_text("<marks>"):
      return among(1, are_marks);
    case hash_text("<set>"): {
      std::vector<Found> found = among(most_chunks, is_set);
      for (Found& each : found) {
        if (each.value[0] == '[') each.value = each.value.substr(1, each.value.size() - 2);
      }
      return found;
    }
    case hash_text("<mask>"):
      return among(most_chunks, [](std::string_view text) {
        return is_balanced(text) && !is_one_of(text[0], "'\"`") &&
               !is_one_of(text.back(), ":;.?-_") && is_mask(text) &&
               std::ranges::all_of(pieces(text, " "), [&](std::string_view chunk) {
                 const bool stands_in =
                     std::ranges::any_of(mask_pieces(chunk), &MaskPiece::stands_in);
                 return chunk != "a" && (chunk == text || chunk.find('*') == chunk.npos) &&
                        (stands_in || chunk.starts_with('+')) &&
                        (!chunk.starts_with('(') || chunk.data() != text.data() || chunk != text);
               });
      });
    case hash_text("<chunk>"):
      // Brackets hold an example together, as in `rgb(1, 2, 3)`.
      return among(most_chunks, [](std::string_view text) {
        const bool is_one = text.find(' ') == text.npos ||
                            (text.find('(') < text.find(' ') && text.find(')') == text.size() - 1);
        return is_one && !is_one_of(text[0], "'\"`") && !is_one_of(text.back(), ":.?") &&
               is_balanced(text);
      });
    default:
      return named(kind, word_start(at));
  }
}

}  // namespace inferex::english
