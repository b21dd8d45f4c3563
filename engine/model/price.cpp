// Prices a template that no search found, by reading it back into the grammar's shapes.
#include <algorithm>
#include <numeric>

#include "engine/model/grammar/grammar.h"
#include "engine/model/grammar/recognise.h"
#include "engine/model/model.h"
#include "engine/regex/offsets.h"
#include "engine/regex/properties.h"

namespace inferex::model {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

/// The atoms of which the class holds a typical member.
Atoms atoms_of(const CharSet& members) {
  Atoms atoms = atom::none;
  for (char32_t c = U'\t'; c <= U'~'; ++c)
    atoms |= members.contains(c) ? atom_of(c) & ~atom::symbol : 0;
  if (members.contains(U'№') && members.contains(U'é'))
    return atoms | (atom::all & ~(atom::bit(atom::first_script) - 1));
  for (const CharSet::Range& range : members.ranges())
    atoms |= atom_of(range.first) & ~atom::symbol;
  return atoms;
}

Run run_of(const ClassRun& run, const Column& column) {
  const Atoms atoms = atoms_of(run.members);
  const bool is_partial =
      !any_of(atoms, atom::symbol) && run.members.size() < members_of(atoms).size();
  const auto members = !is_partial                                 ? Run::Members::atoms
                       : run.members.size() <= column.char_count() ? Run::Members::seen
                                                                   : Run::Members::span;
  return {atoms, members, run.lead == run.members ? atom::none : atoms_of(run.lead), run.min,
          run.max};
}

class Pricer {
 public:
  explicit Pricer(Workspace& workspace) : workspace_(workspace) {}

  double of(const Parts& parts, Values values, unsigned depth = 0, Atoms forbidden = atom::none) {
    std::vector<Regex> regexes;
    for (const Part& part : parts) regexes.push_back(part.regex);
    const auto columns = columns_of(regexes, values);
    if (!columns) return impossible;
    FrontierReader frontiers(workspace_, values, depth, forbidden);
    std::vector<Position> at(values.size());
    std::vector<Position> lengths(values.size());
    double cost = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      std::ranges::transform((*columns)[i], lengths.begin(), &Value::size);
      // Constant text is priced in the pieces in which the grammar takes it.
      for (auto left = static_cast<Position>(parts[i].regex.text().size()); left > 0;) {
        const Frontier frontier = frontiers.at(at);
        std::ranges::fill(lengths, std::min(left, text_length(frontier)));
        cost += Offers(workspace_, frontier.column(lengths)).price(Text{});
        for (Position& position : at) position += lengths[0];
        left -= lengths[0];
      }
      if (!parts[i].regex.text().empty() || total_length((*columns)[i]) == 0) continue;
      cost += of_field(parts[i], frontiers.at(at).column(lengths));
      std::ranges::transform(at, lengths, at.begin(), std::plus());
    }
    return cost;
  }

 private:
  static Parts parts_of(const Regex& regex) {
    if (as_class_run(regex) || as_separated(regex)) return {{regex}};
    Parts parts;
    for (const Regex& factor : factors_of(regex)) parts.push_back({factor});
    return parts;
  }

  double of_field(const Part& part, const Column& column) {
    const Regex& regex = is_optional(part.regex) ? part.regex.body() : part.regex;
    const std::vector<Value> values = column.present_values();
    const unsigned depth = column.setting.depth;
    Offers offers(workspace_, column);
    if (const std::optional<Known> known = as_known(part, column)) return offers.price(*known);
    if (regex.kind() == Regex::Kind::literal) return offers.price(Text{});
    if (const std::optional<ClassRun> run = as_class_run(regex))
      return offers.price(run_of(*run, column));
    if (const std::optional<Separated> separated = as_separated(regex)) {
      List list{{},
                separated->separator.text(),
                separated->separator_leads,
                separated->min,
                separated->max};
      const std::vector<Value> items = items_of(values, list);
      const Parts item = parts_of(separated->item);
      const Atoms mark = atoms_of(CharSet::of(list.separator));
      const double inside = items.empty() ? impossible : of(item, items, depth + 1, mark);
      if (inside < impossible) return offers.price(list) + inside;
    } else if (regex.kind() == Regex::Kind::either) {
      return of_alternation(part, regex.children(), offers);
    } else if (regex.kind() == Regex::Kind::concat) {
      const Parts inside = part.branches.empty() ? parts_of(regex) : part.branches[0];
      return column.optional() ? offers.price(Group{{{}}}) + of(inside, values, depth + 1)
                               : of(inside, values, depth);
    }
    return offers.price(Run{atom::all}) + offers.price(Rule{RuleKind::unknown});
  }

  std::optional<Known> as_known(const Part& part, const Column& column) {
    if (part.format == nullptr || column.optional()) return std::nullopt;
    std::vector<Position> lengths;
    lengths.reserve(column.values.size());
    for (const Value& value : column.values) lengths.push_back(value.size);
    std::vector<Sighting> sightings = sight_formats({workspace_, column.values});
    for (const Known& known : formats_fitting(sightings, column.values, lengths)) {
      if (known.format == part.format)
        return Known{known.format, known.variant, known.surprise, known.lag, part.regex};
    }
    return std::nullopt;
  }

  double of_alternation(const Part& part, std::span<const Regex> branches, Offers& offers) {
    if (std::ranges::none_of(branches, [](const Regex& branch) { return branch.text().empty(); })) {
      return offers.column.constant() ? offers.price(Text{}) : offers.price(Choice{});
    }
    std::vector<Value> left = offers.column.present_values();
    std::vector<std::vector<Value>> groups;
    double cost = 0;
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const auto taken = std::ranges::stable_partition(
          left, [&](const Value& value) { return !matches_whole(branches[i], value.text()); });
      if (taken.empty()) continue;
      const Parts inside =
          part.branches.size() == branches.size() ? part.branches[i] : parts_of(branches[i]);
      cost += of(inside, groups.emplace_back(taken.begin(), taken.end()),
                 offers.column.setting.depth + 1);
      left.erase(taken.begin(), taken.end());
    }
    return groups.size() < 2 ? cost : cost + offers.price(alternation_of(measure(groups)));
  }

  Workspace& workspace_;
};

}  // namespace

double price(const Template& shape, const Problem& problem) {
  Workspace workspace(problem, fitted_model());
  const Values samples = workspace.samples.values();
  double cost = Pricer(workspace).of(shape.parts, samples);
  if (shape.conditions.empty() || total_length(samples) == 0) return cost;
  Offers line(workspace, workspace.add_column({samples.begin(), samples.end()}, {}));
  for (const Regex& condition : shape.conditions) {
    const bool holds = all_of(
        samples, [&](const Value& sample) { return matches_whole(condition, sample.text()); });
    cost += holds ? line.price(Rule{RuleKind::unknown}) : impossible;
  }
  return cost;
}

}  // namespace inferex::model
