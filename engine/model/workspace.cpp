#include "engine/model/workspace.h"

#include <cmath>
#include <utility>

#include "engine/model/known_formats.h"
#include "engine/model/scope.h"

namespace inferex::full {
namespace {

constexpr std::size_t nesting_budget = 250'000;
constexpr std::size_t whole_budget = 4'000'000;

template <typename... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};
template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

}  // namespace

Workspace::Workspace(const Problem& problem, const Weights& weights, Ledger* ledger, float slack)
    : problem_(problem), ledger_(ledger) {
  chars_.push_back(0);
  for (const std::u32string& example : problem.examples) chars_.append(example).push_back(0);
  atoms_.assign(chars_.size(), atom::none);
  std::size_t offset = 1;
  for (const std::u32string& example : problem.examples) {
    examples_.push_back({&chars_[offset], &atoms_[offset], static_cast<Position>(example.size())});
    for (const char32_t c : example) {
      atoms_[offset] = atom_of(c);
      seen_ |= atoms_[offset];
      padding_ |= c == U' ' && chars_[offset - 1] == U' ';
      ++offset;
    }
    ++offset;
  }
  const std::size_t count = examples_.size();
  record_separators_ = find_record_separators(examples_);
  long_lines_ = are_long_lines(examples_);
  scope_ = scope_of(examples_, long_lines_, !problem.negatives.empty());
  weights_ = weights[static_cast<std::size_t>(scope_)].data();
  value_weight_ = (1 + std::log(static_cast<float>(count)) / 2) / static_cast<float>(count);
  // A few short examples leave much open, and their search is cheap.
  tolerance_ = (scope_ <= Scope::few ? 7.0F : 4.0F) + slack;
  if (scope_ == Scope::deliberate) make_fine();
  factors_.reserve(long_lines_ ? 512 : 128);
}

void Workspace::make_fine() {
  fine_ = true;
  tolerance_ += 3;
  solved_.clear();
}

bool Workspace::can_afford_nesting() const { return work_ < nesting_budget; }

bool Workspace::out_of_budget() const { return work_ >= whole_budget; }

FactorId Workspace::add(Shape shape, bool optional, Atoms reach, const Price& price) {
  factors_.push_back({std::move(shape), optional, reach, price.total(), price.terms()});
  return static_cast<FactorId>(factors_.size() - 1);
}

Regex Workspace::regex_of(FactorId id) {
  if (const auto known = regexes_.find(id); known != regexes_.end()) return known->second;
  const Regex regex = build(factors_[id].shape);
  return regexes_.emplace(id, factors_[id].optional ? Regex::optional(regex) : regex).first->second;
}

Regex Workspace::regex_of(const Sequence& sequence) {
  std::vector<Regex> parts;
  parts.reserve(sequence.size());
  for (const FactorId id : sequence) parts.push_back(regex_of(id));
  return Regex::concat(std::move(parts));
}

Regex Workspace::build(const Shape& shape) {
  const auto either = [](const auto& alternatives, auto to_regex) {
    std::vector<Regex> regexes(alternatives.size());
    std::transform(alternatives.begin(), alternatives.end(), regexes.begin(), to_regex);
    return Regex::either(std::move(regexes));
  };
  return std::visit(
      Overloaded{
          [](const Literal& literal) { return Regex::literal(literal.text); },
          [](const Run& run) {
            const std::u32string_view listed(run.listed.data(), run.listed.size());
            const CharSet members = run.is_listed()
                                        ? CharSet::of(listed.substr(0, listed.find(U'\0')))
                                        : members_of(run.atoms);
            return Regex::repeat(Regex::set(members), run.min, run.max);
          },
          [&](const Choice& choice) { return either(choice.values, Regex::literal); },
          [](const Known& known) { return printed_regex(*known.format); },
          [&](const Group& group) {
            return either(group.branches, [&](const Sequence& branch) { return regex_of(branch); });
          },
          [&](const List& list) {
            const Regex item = regex_of(list.item);
            const Regex next = Regex::concat({Regex::literal(list.separator), item});
            const Regex tail = Regex::repeat(next, list.min, list.max);
            return list.separator_leads ? tail : Regex::concat({item, tail});
          },
      },
      shape);
}

}  // namespace inferex::full
