#include "tools/train_english/splitter.h"

#include <algorithm>
#include <set>

#include "engine/english/ccg/category.h"

namespace inferex::english {
namespace {

constexpr unsigned most_arguments = 2;

bool is_chain(Op op) { return op == Op::cat || op == Op::either || op == Op::both; }

struct Argument {
  TermId term;
  char category;
  auto operator<=>(const Argument&) const = default;
};

class Splitter {
 public:
  Splitter(const Template& entry, Terms& terms) : entry_(entry), terms_(terms) {}

  std::vector<Split> run() && {
    const unsigned arity = Category(entry_.category).arity();
    if (arity == most_arguments || entry_.category == "I") return {};
    collect(entry_.term, 'R');
    const TermId hole = terms_.numbered(Op::hole, arity);
    for (const Argument& argument : arguments_) {
      const TermId function = replaced(entry_.term, 'R', argument, hole);
      for (std::size_t cut = 1; cut < entry_.phrase.size(); ++cut) add(function, argument, cut);
    }
    return std::move(splits_);
  }

 private:
  TermId chain_of(Op op, std::span<const TermId> operands) {
    if (operands.size() == 1) return operands[0];
    return terms_.make(op, operands[0], chain_of(op, operands.subspan(1)));
  }

  // Every subterm without holes, and every stretch of a chain.
  void collect(TermId id, char category) {
    const Term term = terms_[id];
    if (term.op == Op::none || term.op == Op::many) return;
    if (term.holes == 0 && term.op != Op::count) arguments_.insert({id, category});
    if (!is_chain(term.op)) {
      collect(term.first, category);
      collect(term.second, term.op == Op::repeat ? 'I' : category);
      return;
    }
    const std::vector<TermId> operands = terms_.operands(term.op, id);
    for (std::size_t begin = 0; begin < operands.size(); ++begin) {
      collect(operands[begin], category);
      for (std::size_t count = 2; begin + count <= operands.size(); ++count) {
        const TermId stretch = chain_of(term.op, std::span(operands).subspan(begin, count));
        if (terms_[stretch].holes == 0) arguments_.insert({stretch, category});
      }
    }
  }

  // The term with the hole wherever the argument was.
  TermId replaced(TermId id, char category, const Argument& argument, TermId hole) {
    if (Argument{id, category} == argument) return hole;
    const Term term = terms_[id];
    if (term.first == Terms::none) return id;
    if (is_chain(term.op) && terms_[argument.term].op == term.op) {
      const std::vector<TermId> operands = terms_.operands(term.op, id);
      const std::vector<TermId> stretch = terms_.operands(term.op, argument.term);
      if (operands.size() > stretch.size() &&
          std::equal(stretch.begin(), stretch.end(), operands.begin())) {
        const TermId rest = chain_of(term.op, std::span(operands).subspan(stretch.size()));
        return terms_.make(term.op, hole, replaced(rest, category, argument, hole));
      }
    }
    const TermId first = replaced(term.first, category, argument, hole);
    const char second_category = term.op == Op::repeat ? 'I' : category;
    return terms_.make(term.op, first, replaced(term.second, second_category, argument, hole));
  }

  // A bit for each slot.
  [[nodiscard]] std::uint64_t slots_in(TermId id) const {
    const Term term = terms_[id];
    if (term.op == Op::slot) return std::uint64_t{1} << term.index;
    return term.first == Terms::none ? 0 : slots_in(term.first) | slots_in(term.second);
  }

  void add(TermId function, const Argument& argument, std::size_t cut) {
    const auto middle = entry_.phrase.begin() + static_cast<std::ptrdiff_t>(cut);
    const auto on_left =
        static_cast<std::uint32_t>(std::count_if(entry_.phrase.begin(), middle, is_placeholder));
    const std::uint64_t left_slots = (std::uint64_t{1} << on_left) - 1;
    for (const bool forward : {true, false}) {
      const TermId left = forward ? function : argument.term;
      const TermId right = forward ? argument.term : function;
      if ((slots_in(left) & ~left_slots) != 0 || (slots_in(right) & left_slots) != 0) continue;
      const std::string atom(1, argument.category);
      const std::string functor = entry_.category + (forward ? '/' : '\\') + atom;
      splits_.push_back(
          {{{entry_.phrase.begin(), middle}, forward ? functor : atom, left},
           {{middle, entry_.phrase.end()}, forward ? atom : functor, renumbered(right, on_left)}});
    }
  }

  TermId renumbered(TermId term, std::uint32_t first_slot) {
    std::vector<TermId> slots(first_slot);
    for (std::uint32_t i = 0; i < entry_.phrase.size(); ++i) {
      slots.push_back(terms_.numbered(Op::slot, i));
    }
    return terms_.with_slots(term, slots);
  }

  const Template& entry_;
  Terms& terms_;
  std::set<Argument> arguments_;
  std::vector<Split> splits_;
};

}  // namespace

std::vector<Split> splits_of(const Template& entry, Terms& terms) {
  return Splitter(entry, terms).run();
}

}  // namespace inferex::english
