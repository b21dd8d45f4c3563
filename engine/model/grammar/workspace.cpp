#include "engine/model/grammar/workspace.h"

#include <algorithm>
#include <utility>

namespace inferex::model {
namespace {

constexpr std::size_t nesting_budget = 150'000;
constexpr std::size_t whole_budget = 4'000'000;
/// What a column costs besides its characters.
constexpr std::size_t work_per_column = 100;

constexpr std::size_t usual_factor_count = 256;

/// Wider margins solve no more held-out tasks, and on long lines they cost the most time.
constexpr float short_margin = 3;
constexpr float long_margin = 2;
constexpr float usual_tolerance = 4;
/// Negatives can rule out all the likely options.
constexpr float fine_tolerance = 7;

/// One short token with a letter tripled, or with its case all over the place, has a pattern
/// inside.
bool need_fine_grammar(const Samples& samples) {
  const auto has_inner_pattern = [](const Value& line) {
    const Position capital = line.run_end(~atom::upper, line.run_end(~atom::lower));
    const bool is_hump = any_of(line.at(capital + 1), atom::lower);
    return (stutters(line) && !within(line.all_atoms(), atom::digit | atom::upper_hex)) ||
           (capital < line.size && !is_hump);
  };
  const auto is_token = [](const Value& line) {
    return !any_of(line.all_atoms(), atom::blank | atom::of("-_./:,"));
  };
  constexpr std::size_t longest = 16;
  const Values lines = samples.values();
  return total_length(lines) <= longest * lines.size() && all_of(lines, is_token) &&
         std::ranges::any_of(lines, has_inner_pattern);
}

CharSet members_of(const Run& run, const Column& column) {
  if (run.members == Run::Members::atoms) return model::members_of(run.atoms);
  CharSet seen;
  for (const Value& value : column.values) seen = seen | CharSet::of(value.text());
  if (run.members == Run::Members::seen) return seen;
  return CharSet::range(seen.ranges().front().first, seen.ranges().back().last);
}

Regex cell_regex(Atoms plain, const Column& column) {
  const Regex quote = Regex::literal(U"\"");
  Regex inner = Regex::set(~CharSet::of(U'"'));
  std::vector<Regex> forms(1);
  for (const Value& value : column.present_values()) {
    if (value.chars[0] != U'"') {
      forms.resize(2);
      plain |= value.all_atoms();
    } else if (value.text().find(U'"', 1) + 1 < value.size && inner.kind() == Regex::Kind::set) {
      inner = Regex::either({inner, Regex::concat({quote, quote})});
    }
  }
  forms[0] = Regex::concat({quote, Regex::repeat(inner, 0, Regex::unbounded), quote});
  if (forms.size() > 1)
    forms[1] = Regex::repeat(Regex::set(model::members_of(plain)), 1, Regex::unbounded);
  return Regex::either(std::move(forms));
}

Regex regex_of(const Run& run, const Column& column) {
  if (run.members == Run::Members::cell) return cell_regex(run.atoms, column);
  const Regex member = Regex::set(members_of(run, column));
  if (run.lead == atom::none) return Regex::repeat(member, run.min, run.max);
  return Regex::concat({Regex::set(model::members_of(run.lead)),
                        Regex::repeat(member, run.min - 1, Regex::unbounded)});
}

}  // namespace

Workspace::Workspace(const Problem& problem, const Model& model, float slack)
    : problem(problem), model(model), samples(problem.examples), slack(slack) {
  Terms traits;
  add_traits(samples, traits);
  factors_.reserve(usual_factor_count);
  fine_ = need_fine_grammar(samples);
  shared_traits_ = model.weights.plus({}, traits.all());
}

void Workspace::make_fine() {
  fine_ = true;
  solved.clear();
}

float Workspace::tolerance() const { return (fine_ ? fine_tolerance : usual_tolerance) + slack; }

float Workspace::margin() const {
  return fine_ ? tolerance() : (samples.are_long ? long_margin : short_margin) + slack;
}

bool Workspace::can_afford_nesting() const { return work_ < nesting_budget * (slack > 0 ? 2 : 1); }

bool Workspace::out_of_budget() const { return work_ >= whole_budget; }

const Column& Workspace::add_column(std::vector<Value> values, const Setting& setting) {
  const Column& column = columns_.emplace_back(std::move(values), setting);
  spend(column.char_count() + work_per_column);
  return column;
}

Profile Workspace::profile_of(const Column& column) const {
  Terms traits;
  add_traits(column, samples, traits);
  return rectified(model.weights.plus(shared_traits_, traits.all()));
}

FactorId Workspace::add(Shape shape, const Column& column, float cost) {
  factors_.push_back({std::move(shape), &column, cost});
  return static_cast<FactorId>(factors_.size() - 1);
}

Regex Workspace::regex_of(FactorId id) {
  Factor& factor = factors_[id];
  if (factor.regex) return *factor.regex;
  const Regex regex = build(factor.shape, *factor.column);
  return factor.regex.emplace(factor.column->optional() ? Regex::optional(regex) : regex);
}

Regex Workspace::regex_of(const Sequence& sequence) {
  std::vector<Regex> parts;
  parts.reserve(sequence.size());
  for (const FactorId id : sequence) parts.push_back(regex_of(id));
  return Regex::concat(std::move(parts));
}

Regex Workspace::build(const Shape& shape, const Column& column) {
  const auto either = [](const auto& alternatives, auto to_regex) {
    std::vector<Regex> regexes(alternatives.size());
    std::ranges::transform(alternatives, regexes.begin(), to_regex);
    return Regex::either(std::move(regexes));
  };
  return std::visit(
      Overloaded{
          [&](const Text&) { return Regex::literal(column.first_present().text()); },
          [&](const Choice&) { return either(column.distinct_texts(), Regex::literal); },
          [&](const Run& run) { return model::regex_of(run, column); },
          [&](const Known& known) { return known.regex.value_or(Regex::nothing()); },
          [&](const Group& group) {
            return either(group.branches, [&](const Sequence& branch) { return regex_of(branch); });
          },
          [&](const List& list) {
            const Regex item = regex_of(list.item);
            const Regex next = Regex::concat({Regex::literal(list.separator), item});
            const Regex tail = Regex::repeat(next, list.min, list.max);
            return list.separator_leads ? tail : Regex::concat({item, tail});
          },
          [](const Rule&) { return Regex(); },
      },
      shape);
}

float Offers::price(const Shape& shape) {
  Terms labels;
  add_labels(shape, column, workspace.samples, labels);
  float cost = 0;
  for (const auto& [label, amount] : labels.all()) {
    if (!is_known_[label]) label_costs_[label] = workspace.model.weights.cost(label, profile_);
    is_known_[label] = true;
    cost += amount * label_costs_[label];
  }
  if (const Known* known = std::get_if<Known>(&shape))
    cost += workspace.model.cost_of(*known->format);
  for_each_inner(shape, [&](FactorId id) { cost += workspace.factor(id).cost; });
  return cost;
}

void Offers::offer(Shape shape) {
  const float cost = price(shape);
  if (!is_worthwhile(cost)) return;
  best_ = std::min(best_, cost);
  offered_.push_back(workspace.add(std::move(shape), column, cost));
}

float Offers::tolerance() const {
  // Only the best few paths of a nested search are kept.
  return slack_ + workspace.tolerance() / (column.setting.depth == 0 ? 1.F : 2.F);
}

}  // namespace inferex::model
