#include "tools/train_english/writing.h"

namespace inferex::english {

std::string write_term(TermId id, const Terms& terms) {
  const Term term = terms[id];
  switch (term.op) {
    case Op::hole:
      return {static_cast<char>('x' + term.index)};
    case Op::slot:
      return '$' + std::to_string(term.index);
    case Op::text:
      return '"' + std::string(terms.string_of(id)) + '"';
    case Op::pattern:
      return '`' + std::string(terms.string_of(id)) + '`';
    default:
      break;
  }
  std::string text(name_of(term.op).text);
  if (term.first == Terms::none && term.second == Terms::none) return text;
  text += '(' + write_term(term.first, terms);
  if (term.second != Terms::none) text += ", " + write_term(term.second, terms);
  return text + ')';
}

}  // namespace inferex::english
