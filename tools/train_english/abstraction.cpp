#include "tools/train_english/abstraction.h"

#include <algorithm>
#include <optional>

#include "engine/dialects/print.h"
#include "engine/english/ccg/lexicon.h"
#include "engine/english/meaning/denote.h"
#include "engine/english/meaning/regexes.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

// Turns a regex into a term whose slots are numbered by token.
class Abstractor {
 public:
  Abstractor(const std::vector<Token>& tokens, Terms& terms)
      : tokens_(tokens), terms_(terms), used_(tokens.size()) {}

  TermId term_of(const Regex& regex) {
    switch (regex.kind()) {
      case Kind::literal:
        return term_of_text(encode_utf8(regex.text()));
      case Kind::concat:
        return chain(Op::cat, regex.children());
      case Kind::either:
        return chain(Op::either, regex.children());
      case Kind::both:
        return chain(Op::both, regex.children());
      case Kind::negation:
        return terms_.make(Op::negation, term_of(regex.body()));
      case Kind::repeat:
        return term_of_repeat(regex);
      case Kind::boundary:
        return terms_.pattern("\\b");
      default:
        return constant(regex);
    }
  }

  [[nodiscard]] bool is_used(std::size_t token) const { return used_[token]; }

 private:
  TermId constant(const Regex& regex) {
    return terms_.pattern(print(regex, {.anchors = false}).text);
  }

  TermId chain(Op op, std::span<const Regex> operands) {
    if (operands.size() == 1) return term_of(operands[0]);
    if (op == Op::cat && operands[0] == anything() && operands[1] == anything()) {
      return chain(op, operands.subspan(1));
    }
    const TermId first = term_of(operands[0]);
    return terms_.make(op, first, chain(op, operands.subspan(1)));
  }

  TermId term_of_repeat(const Regex& repeat) {
    const bool is_star = repeat.min() <= 1 && repeat.max() == Regex::unbounded;
    if (is_star && repeat.body().kind() == Kind::set) return constant(repeat);
    const TermId body = term_of(repeat.body());
    const TermId min = term_of_number(repeat.min());
    const TermId max = repeat.max() == repeat.min() ? min : term_of_number(repeat.max());
    return terms_.make(Op::repeat, body, terms_.make(Op::count, min, max));
  }

  // "More than 3" gives 4.
  TermId term_of_number(std::uint32_t number) {
    if (number == Regex::unbounded) return terms_.make(Op::many);
    const auto slot_with = [&](std::uint32_t value) {
      return slot_for([&](const Token& token) {
        return token.placeholder == placeholder::number && token.text == std::to_string(value);
      });
    };
    if (const auto slot = slot_with(number)) return *slot;
    if (number > 1) {
      if (const auto slot = slot_with(number - 1)) return terms_.make(Op::next, *slot);
      if (const auto slot = slot_with(number + 1)) return terms_.make(Op::previous, *slot);
    }
    return terms_.text(std::to_string(number));
  }

  TermId term_of_text(std::string_view text) {
    for (std::size_t length = text.size(); length > 0; --length) {
      const auto slot = slot_for([&](const Token& token) {
        return token.placeholder == placeholder::quoted && token.text == text.substr(0, length);
      });
      if (!slot) continue;
      if (length == text.size()) return *slot;
      return terms_.make(Op::cat, *slot, term_of_text(text.substr(length)));
    }
    const auto slot = slot_for([&](const Token& token) { return token.text == text; });
    return slot ? *slot : terms_.text(text);
  }

  // Prefers a token that has not been used yet.
  template <typename Fits>
  std::optional<TermId> slot_for(Fits fits) {
    for (const bool again : {false, true}) {
      for (std::uint32_t i = 0; i < tokens_.size(); ++i) {
        if (used_[i] != again || !fits(tokens_[i])) continue;
        used_[i] = true;
        return terms_.numbered(Op::slot, i);
      }
    }
    return std::nullopt;
  }

  const std::vector<Token>& tokens_;
  Terms& terms_;
  std::vector<bool> used_;
};

}  // namespace

bool is_placeholder(std::string_view word) { return word.size() > 2 && word.starts_with('<'); }

Sentence bare_sentence(std::string_view description) {
  static const Lexicon no_words;
  Sentence sentence{read_sentence(description, no_words).tokens};
  std::erase_if(sentence.tokens,
                [](const Token& token) { return token.placeholder == placeholder::pause; });
  return sentence;
}

Abstraction abstraction_of(const Sentence& sentence, const Regex& regex, Terms& terms) {
  Abstractor abstractor(sentence.tokens, terms);
  const TermId by_token = abstractor.term_of(regex);
  Abstraction result{.whole = {.category = "R"}};
  std::vector<TermId> slots;
  for (std::size_t i = 0; i < sentence.tokens.size(); ++i) {
    const Token& token = sentence.tokens[i];
    slots.push_back(terms.numbered(Op::slot, static_cast<std::uint32_t>(result.values.size())));
    result.whole.phrase.emplace_back(abstractor.is_used(i) ? token.placeholder : token.word);
    if (is_placeholder(result.whole.phrase.back())) result.values.push_back(token.text);
  }
  result.whole.term = terms.with_slots(by_token, slots);
  return result;
}

Regex instance_of(TermId term, const std::vector<std::string>& values, Terms& terms) {
  std::vector<TermId> slots;
  slots.reserve(values.size());
  for (const std::string& value : values) slots.push_back(terms.text(value));
  return Denoter(terms).regex_of(terms.with_slots(term, slots));
}

}  // namespace inferex::english
