#include "engine/english/meaning/term.h"

#include <algorithm>
#include <cctype>

#include "engine/text/errors.h"

namespace inferex::english {
namespace {

class TermReader {
 public:
  TermReader(std::string_view text, Terms& terms) : whole_(text), rest_(text), terms_(terms) {}

  TermId read_all() {
    const TermId result = term();
    if (!rest_.empty()) fail();
    return result;
  }

 private:
  TermId term() {
    if (take('"')) return terms_.text(up_to('"'));
    if (take('`')) return terms_.pattern(up_to('`'));
    const std::string_view name = cut(rest_.find_first_of("(,)"));
    if (name.empty()) fail();
    if (name[0] == '$') return terms_.numbered(Op::slot, name.back() - '0');
    if (std::isdigit(name.back()) != 0) return terms_.text(name);
    if (name.size() == 1 && name[0] >= 'x') return terms_.numbered(Op::hole, name[0] - 'x');
    const Op op = op_named(name);
    if (op == Op::none && name != name_of(op).text) fail();
    return take('(') ? operation(op) : terms_.make(op);
  }

  // More than two operands make a chain.
  TermId operation(Op op) {
    const TermId first = term();
    return terms_.make(op, first, take(')') ? Terms::none : later_operands(op));
  }

  TermId later_operands(Op op) {
    if (!take(',')) fail();
    take(' ');
    const TermId operand = term();
    return take(')') ? operand : terms_.make(op, operand, later_operands(op));
  }

  // The first character is never the closing mark, so `"""` is a double quote.
  std::string_view up_to(char mark) {
    const std::string_view inside = cut(rest_.find(mark, 1));
    if (!take(mark)) fail();
    return inside;
  }

  std::string_view cut(std::size_t length) {
    const std::string_view front = rest_.substr(0, length);
    rest_.remove_prefix(front.size());
    return front;
  }

  bool take(char c) { return rest_.starts_with(c) && !cut(1).empty(); }

  [[noreturn]] void fail() const { throw InputError("malformed term: " + std::string(whole_)); }

  std::string_view whole_;
  std::string_view rest_;
  Terms& terms_;
};

}  // namespace

TermId read_term(std::string_view text, Terms& terms) { return TermReader(text, terms).read_all(); }

}  // namespace inferex::english
