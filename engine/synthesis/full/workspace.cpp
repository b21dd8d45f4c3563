#include "engine/synthesis/full/workspace.h"

#include <cmath>
#include <utility>

#include "engine/synthesis/full/column.h"
#include "engine/synthesis/full/known_formats.h"

namespace inferex::full {
namespace {

constexpr std::size_t nesting_budget = 400'000;
constexpr std::size_t whole_budget = 4'000'000;

template <typename... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};
template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

bool has_time_of_day(const Value& line) {
  constexpr Atoms separators = atom::of(":.");
  for (Position i = 1; i + 4 < line.size; ++i) {
    if (!any_of(line.atoms[i], separators) || line.atoms[i - 1] != atom::digit) continue;
    const Position end = line.run_end(atom::digit, i + 1);
    if (end == i + 3 && line.at(end) == line.atoms[i] && line.at(end + 1) == atom::digit) {
      return true;
    }
  }
  return false;
}

/// People who make up an example type `123` or `abc`.
bool looks_made_up(const Value& line) {
  for (Position i = 2; i < line.size; ++i) {
    const char32_t* const c = line.chars + i;
    const bool ascends = c[-2] + 1 == c[-1] && c[-1] + 1 == c[0];
    if (ascends && any_of(line.atoms[i], atom::alnum)) return true;
  }
  return false;
}

Scope scope_of(const Problem& problem, Values examples, std::size_t mean_length, bool long_lines) {
  if (long_lines) {
    const bool timed =
        mean_length > 45 && 2 * static_cast<std::size_t>(std::count_if(
                                    examples.begin(), examples.end(), has_time_of_day)) >
                                examples.size();
    return timed ? Scope::logs : Scope::lines;
  }
  const Column whole(examples);
  const bool is_formatted =
      any_of(whole.atoms, atom::digit) && !within(whole.common_atoms, atom::alnum);
  if (!problem.negatives.empty() && !is_formatted) return Scope::deliberate;
  if (examples.size() == 1) return Scope::single;
  const auto made_up = std::count_if(examples.begin(), examples.end(), looks_made_up);
  return examples.size() <= 3 || made_up >= 2 ? Scope::few : Scope::values;
}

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
  const std::size_t mean_length = (chars_.size() - 1 - count) / count;
  long_lines_ = mean_length > (any_of(seen_, atom::blank) ? 20 : 26);
  scope_ = scope_of(problem, examples_, mean_length, long_lines_);
  weights_ = weights[static_cast<std::size_t>(scope_)].data();
  value_weight_ = (1 + std::log(static_cast<float>(count)) / 2) / static_cast<float>(count);
  tolerance_ = 4 + slack;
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
