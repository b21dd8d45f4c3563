#include "server/selection/likeness.h"

#include <algorithm>
#include <functional>
#include <span>
#include <string>

#include "server/selection/prose.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Values = std::span<const std::string>;

/// Two words may be a name; more make a phrase.
constexpr std::size_t most_words_in_name = 2;
/// Sentences have these too, so they show no format.
constexpr std::string_view sentence_marks = ".,;:!?'\"()`*";
constexpr std::string_view format_marks = "#$%&+-/<=>@[\\]^_{|}~";
constexpr std::string_view statement_words =
    "import from use using package include return let const var def class if for while export";

bool has_digit(std::string_view text) { return std::any_of(text.begin(), text.end(), is_digit); }

std::string_view first_field(std::string_view text) {
  text = trim_start(text);
  return text.substr(0, text.find_first_of(" \t"));
}

template <class Test>
bool most(Values values, Test test) {
  return 2 * std::count_if(values.begin(), values.end(), test) > std::ssize(values);
}

struct Fields {
  std::size_t all = 0;
  std::size_t words = 0;
};

Fields fields_of(std::string_view text) {
  Fields fields;
  while (!(text = trim_start(text)).empty()) {
    std::string_view field = first_field(text);
    text.remove_prefix(field.size());
    field.remove_prefix(std::min(field.find_first_not_of(sentence_marks), field.size()));
    field = field.substr(0, field.find_last_not_of(sentence_marks) + 1);
    ++fields.all;
    const auto is_letter = [](char c) {
      return (is_word_character(c) && !is_digit(c) && c != '_') || c == '\'' || c == '-';
    };
    fields.words += std::all_of(field.begin(), field.end(), is_letter) ? 1 : 0;
  }
  return fields;
}

bool is_phrase(std::string_view text) {
  const Fields fields = fields_of(text);
  return fields.words > most_words_in_name && 2 * fields.words > fields.all;
}

/// As in `@param a` or `:returns: b`.
bool is_doc_tag(std::string_view text) {
  if (text.empty() || !is_one_of(text[0], "@\\:")) return false;
  return is_listed("param return returns throws brief type typedef see deprecated",
                   first_word(text.substr(1)));
}

/// A name has a capital in each word, and a sentence only in its first.
bool is_short_sentence(std::string_view text) {
  const std::string_view last = text.substr(text.find_last_of(' ') + 1);
  return !last.empty() && text[0] >= 'A' && text[0] <= 'Z' && last[0] >= 'a' && last[0] <= 'z';
}

/// Log lines are mostly words too, but start with a time or a number, or start alike and hold one.
bool are_records(Values values) {
  const std::string_view opening = first_field(values.back());
  const bool start_alike = std::count_if(values.begin(), values.end(), [&](std::string_view text) {
                             return first_field(text) == opening;
                           }) > 1;
  return most(values, [](std::string_view text) { return has_digit(first_field(text)); }) ||
         most(values, [&](std::string_view text) {
           const std::string_view field = first_field(text);
           const bool is_level =
               field.size() > 2 && std::none_of(field.begin(), field.end(),
                                                [](char c) { return c >= 'a' && c <= 'z'; });
           return has_digit(text) && ((start_alike && field == opening) || is_level);
         });
}

bool share_a_format(Values values) {
  const auto is_shared = [&](char mark) {
    return most(values, [&](std::string_view text) { return is_one_of(mark, text); });
  };
  return most(values, has_digit) ||
         std::any_of(format_marks.begin(), format_marks.end(), is_shared) ||
         most(values, [](std::string_view text) {
           return fields_of(text).all == 1 &&
                  text.substr(0, text.size() - 1).find_first_of(".:") != npos;
         });
}

}  // namespace

bool is_statement(std::string_view text) {
  text = trim(text);
  if (text.empty() || is_digit(text[0])) return false;
  const std::size_t call = text.find('(');
  return is_one_of(text.back(), ";{}:,") || contains(text, " = ") ||
         (call != npos && call > 0 && is_word_character(text[call - 1]) && text.back() == ')') ||
         (is_listed(statement_words, first_field(text)) && contains(text, " "));
}

bool is_pasted_data(std::string_view text) {
  text = trim(text);
  if (text.empty()) return false;
  const std::string_view first = first_field(text);
  // `x-1` is as likely to be arithmetic, and `a1.b` a member.
  const bool is_value =
      first.find_first_of("=(){};,\"'") == npos && first != first_word(first) &&
      (is_digit(first[0]) || first.find('@', 1) != npos ||
       (has_digit(first) && first.find_first_of("-/:") != npos && first_word(first).size() > 1));
  if (first == text) return is_value || (is_digit(text[0]) && text == first_word(text));
  return is_value && is_digit(first[0]) && !is_one_of(text.back(), ";{(,:");
}

bool look_like_samples(const Samples& samples, const Syntax& syntax) {
  const Values values = samples.values;
  if (samples.is_ordinary_code && samples.description.empty()) return false;
  if (!samples.description.empty() && !values.empty() && describes_a_pattern(samples.description)) {
    return !most(values, is_statement) && !most(values, is_phrase) &&
           (samples.layout.commented || samples.layout.quoted || syntax.notation == nullptr);
  }
  if (std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) == values.end()) {
    return false;
  }
  const Layout& layout = samples.layout;
  const bool is_wrapped = layout.commented || layout.quoted || layout.listed;
  if (syntax.notation != nullptr && !is_wrapped) return most(values, is_pasted_data);
  if (!layout.quoted && most(values, is_statement)) return false;
  if (layout.commented && std::any_of(values.begin(), values.end(), is_doc_tag)) return false;
  if (syntax.notation != nullptr && layout.listed &&
      most(values, [](std::string_view text) { return contains(text, ": "); })) {
    return false;
  }
  if (std::any_of(values.begin(), values.end(), is_phrase)) {
    return are_records(values) || (most(values, std::not_fn(is_phrase)) && most(values, has_digit));
  }
  // In code, a list of plain words is ordinary; in text, little else is set out so.
  return share_a_format(values) || (syntax.notation == nullptr && !most(values, is_short_sentence));
}

}  // namespace inferex::server
