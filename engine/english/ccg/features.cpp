#include "engine/english/ccg/features.h"

#include <algorithm>

namespace inferex::english {
namespace {

constexpr Symbol edge("<edge>");

// The kinds of statement that a discourse remembers: item, starts, ends, any other condition,
// alphabet, field and list.
constexpr std::string_view statement_letters = "isecafl";
constexpr std::size_t statement_sets = 1 << statement_letters.size();

constexpr std::uint8_t bit_of(char letter) { return 1 << statement_letters.find(letter); }

std::uint8_t bit_of(Op kind) {
  switch (kind) {
    case Op::item:
    case Op::lead:
      return bit_of('i');
    case Op::starts:
      return bit_of('s');
    case Op::ends:
      return bit_of('e');
    case Op::allow:
      return bit_of('a');
    case Op::field:
      return bit_of('f');
    case Op::separator:
    case Op::then:
      return bit_of('l');
    default:
      return kind > Op::then || kind == Op::none ? 0 : bit_of('c');
  }
}

constexpr auto statement_set_names = [] {
  std::array<std::array<char, statement_letters.size()>, statement_sets> names{};
  for (std::size_t set = 0; set < statement_sets; ++set) {
    for (std::size_t i = 0; i < statement_letters.size(); ++i) {
      names[set][i] = (set >> i & 1) != 0 ? statement_letters[i] : '-';
    }
  }
  return names;
}();

Symbol statements_of(const Derivation& discourse) {
  return Symbol({statement_set_names[discourse.statements].data(), statement_letters.size()});
}

// A name that is hashed at compile time.
consteval Symbol operator""_s(const char* text, std::size_t size) { return Symbol({text, size}); }

}  // namespace

void note_statement(Derivation& discourse, Op kind) {
  if (kind == Op::none) return;
  if (kind == Op::field) discourse.statements &= bit_of('l');
  discourse.statements |= bit_of(kind);
  discourse.last_statement = kind;
}

Features::List::List(std::initializer_list<Feature> features) : size_(features.size()) {
  std::copy(features.begin(), features.end(), features_.begin());
}

Features::Features(const Sentence& sentence, const Lexicon& lexicon, const Terms& terms)
    : sentence_(sentence), terms_(terms), words_{edge} {
  for (const Token& token : sentence.tokens) {
    const bool by_word = token.placeholder != placeholder::number && lexicon.knows(token.word);
    words_.emplace_back(by_word ? token.word : token.placeholder);
  }
  words_.push_back(edge);
}

Features::List Features::of_step(const Derivation& step) const {
  switch (step.step) {
    case Step::lexical: {
      const Meaning& meaning = *step.head->meaning;
      return {{"entry"_s, meaning.whole, step.head->phrase},
              {"meaning"_s, meaning.whole},
              {"after"_s, meaning.whole, before(step.begin)},
              {"before"_s, meaning.whole, at(step.end)},
              {"after"_s, meaning.category_name, before(step.begin)},
              {"before"_s, meaning.category_name, at(step.end)}};
    }
    case Step::silent: {
      const Symbol& rule = step.head->meaning->whole;
      return {{"meaning"_s, rule},
              {"takes"_s, rule, shape_of(step.argument->term)},
              {"takes noun"_s, rule, step.argument->noun->meaning->whole},
              {"after"_s, rule, before(step.begin)},
              {"before"_s, rule, at(step.end)}};
    }
    case Step::applied: {
      const Symbol& function = step.function->head->meaning->whole;
      const bool left = step.function->category.looks_left();
      return {
          {left ? "left"_s : "right"_s, function, shape_of(step.argument->term)},
          {left ? "left"_s : "right"_s, step.function->head->phrase, shape_of(step.argument->term)},
          {left ? "left noun"_s : "right noun"_s, function, step.argument->noun->meaning->whole},
          {left ? "left head"_s : "right head"_s, function, step.argument->head->meaning->whole},
          {left ? "left after"_s : "right before"_s, function,
           left ? before(step.begin) : at(step.end)}};
    }
    case Step::statement: {
      const Symbol& kind = name_of(terms_[step.argument->term].op);
      return {{"follows"_s, kind, name_of(step.function->last_statement)},
              {"joins"_s, kind, statements_of(*step.function)},
              {"after"_s, kind, before(step.argument->begin)},
              {"before"_s, kind, at(step.end)}};
    }
    case Step::closing:
      return {{"closes"_s, name_of(step.last_statement), statements_of(step)},
              {"closes"_s, {}, statements_of(step)}};
    case Step::opening:
      break;
  }
  return {};
}

Features::List Features::of_skip(std::uint32_t token, Gap gap) const {
  const Symbol place = gap == Gap::within_phrase ? "skip within"_s : "skip between"_s;
  return {{place, at(token)},
          {place, {}, Symbol(sentence_.tokens[token].placeholder)},
          {"skip"_s, at(token)},
          {"skip after"_s, at(token), before(token)},
          {"skip before"_s, at(token), at(token + 1)}};
}

Symbol Features::shape_of(TermId id) const {
  const Term term = terms_[id];
  if (term.op == Op::text) {
    return terms_.string_of(id).size() == 1 ? "character"_s : name_of(Op::text);
  }
  if (term.op != Op::repeat && term.op != Op::count) return name_of(term.op);
  const Term count = term.op == Op::count ? term : terms_[term.second];
  if (count.op != Op::count) return "counted exactly"_s;
  if (count.first == count.second) return "counted"_s;
  return terms_[count.second].op == Op::many ? "counted at least"_s : "counted between"_s;
}

}  // namespace inferex::english
