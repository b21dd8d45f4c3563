#include "engine/rewrite/lattice.h"

#include <algorithm>
#include <limits>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"
#include "engine/rewrite/edges.h"

namespace inferex::rewriting {
namespace {

/// Collects the atoms of a path, and what stands for each part of the line in the replacement.
class Assembly {
 public:
  using Part = Substitution::Part;
  using Edges = std::span<const Edge* const>;

  explicit Assembly(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  void add(Edge::Kind kind) { result_.pattern.push_back({kind}); }

  void add_dropped(Edges edges) {
    for (const Edge* edge : edges) {
      auto& pattern = result_.pattern;
      if (edge->kind == Edge::Kind::text && !pattern.empty() && pattern.back().kind == edge->kind) {
        pattern.back().text += edge->text;
      } else if (edge->kind != Edge::Kind::text || !edge->text.empty()) {
        pattern.push_back({edge->kind, std::string(edge->text), vocabulary_[edge->members],
                           edge->count, edge->is_open, edge->is_lazy});
      }
    }
  }

  /// Literal text at either end stays outside the group, and is written again.
  std::vector<Part> add_kept(Edges edges) {
    const auto varies = [](const Edge* edge) { return edge->kind != Edge::Kind::text; };
    const auto first = std::ranges::find_if(edges, varies);
    const auto last =
        std::find_if(edges.rbegin(), std::make_reverse_iterator(first), varies).base();
    std::vector<Part> parts{text_of({edges.begin(), first})};
    if (first == last) return parts;
    add(Edge::Kind::open);
    add_dropped({first, last});
    add(Edge::Kind::close);
    parts.push_back({.group = ++groups_});
    parts.push_back(text_of({last, edges.end()}));
    return parts;
  }

  void output(std::span<const Part> parts, Substitution::Case letter_case = {}) {
    auto& replacement = result_.replacement;
    for (const Part& part : parts) {
      if (part.group != 0) {
        replacement.push_back({.group = part.group, .letter_case = letter_case});
      } else if (!part.text.empty()) {
        if (replacement.empty() || replacement.back().group != 0) replacement.emplace_back();
        append_in_case(replacement.back().text, part.text, letter_case);
      }
    }
  }

  std::optional<Substitution> result() && {
    if (groups_ > Substitution::max_groups) return std::nullopt;
    return std::move(result_);
  }

 private:
  Part text_of(Edges edges) {
    add_dropped(edges);
    Part part;
    for (const Edge* edge : edges) part.text += edge->text;
    return part;
  }

  const Vocabulary& vocabulary_;
  Substitution result_;
  std::size_t groups_ = 0;
};

/// Engines differ on an empty match next to another match, which only an anchor rules out.
bool has_one_meaning(std::span<const Edge* const> path) {
  const auto takes_text = [](const Edge* edge) {
    return edge->kind == Edge::Kind::text ? !edge->text.empty() : edge->count > 0;
  };
  const bool is_bare_end = path.size() == 2 && path.back()->kind == Edge::Kind::line_end;
  return path.front()->kind == Edge::Kind::line_start || is_bare_end ||
         std::ranges::any_of(path, takes_text);
}

}  // namespace

Vocabulary::Vocabulary(std::span<const LinePair> pairs, const Neighbours& neighbours,
                       Abilities abilities)
    : pairs(pairs), neighbours(neighbours), abilities(abilities), classes_(1) {}

std::uint16_t Vocabulary::index_of(SimpleClass::Base base, std::string_view listed, bool negated) {
  std::uint16_t index = 0;
  for (const SimpleClass& known : classes_) {
    if (known.base == base && known.negated == negated && known.listed == listed) return index;
    ++index;
  }
  classes_.emplace_back(base, listed, negated);
  return index;
}

Lattice::Lattice(const Alignment& alignment, Vocabulary& vocabulary)
    : alignment_(alignment), vocabulary_(vocabulary), edges_(alignment.line.size() + 1) {
  constexpr float unreachable = std::numeric_limits<float>::infinity();
  const auto rank = [&](std::vector<Edge>& edges) {
    for (Edge& edge : edges) {
      edge.outlook = edge.to == finish         ? edge.cost
                     : edges_[edge.to].empty() ? unreachable
                                               : edge.cost + edges_[edge.to].front().outlook;
    }
    std::erase_if(edges, [&](const Edge& edge) { return edge.outlook == unreachable; });
    std::ranges::stable_sort(edges, {}, &Edge::outlook);
  };
  for (const Edge& edge : edges_of(alignment, vocabulary))
    (edge.from == start ? openings_ : edges_[edge.from]).push_back(edge);
  std::for_each(edges_.rbegin(), edges_.rend(), rank);
  rank(openings_);
}

/// `end` starts or ends the pattern at `at`, and `inner` is the edge beside it.
float Lattice::end_cost(const Edge& end, const Edge& inner, std::size_t at) const {
  if (end.kind == Edge::Kind::line_start || end.kind == Edge::Kind::line_end) return 0;
  const std::string_view line = alignment_.line;
  const bool is_start = end.from == start;
  if (inner.is_wide) return costs::ends_with_wide_run;
  // `\w+` stops at the edge of a word by itself, and `\d+` at that of a number.
  if (inner.is_open || end.kind != Edge::Kind::text || cut_at(line, at) != Cut::clean) return 0;
  return is_word(is_start ? sort_at(line, at) : sort_before(line, at)) ? costs::no_word_edge : 0;
}

std::optional<float> Lattice::link_cost(const Edge& last, const Edge& next) const {
  // `\b` means the edge of a word only beside an atom that takes a word's character.
  const auto needs_no_edge = [&](const Edge& edge) {
    return edge.is_wide || edge.from == start || edge.to == finish ||
           (edge.is_open && (edge.count == 0 || !vocabulary_[edge.members].listed.empty() ||
                             vocabulary_[edge.members].base == SimpleClass::Base::word));
  };
  if ((last.kind == Edge::Kind::word_start && needs_no_edge(next)) ||
      (next.kind == Edge::Kind::word_end && needs_no_edge(last))) {
    return std::nullopt;
  }
  // Context that takes anything, and leads to no anchor, says nothing.
  if ((last.from == start && last.kind != Edge::Kind::line_start && next.is_wide &&
       next.to <= alignment_.begin) ||
      (next.to == finish && next.kind != Edge::Kind::line_end && last.is_wide &&
       last.from >= alignment_.end)) {
    return std::nullopt;
  }
  if (last.from == start) return end_cost(last, next, last.to);
  if (next.to == finish) return end_cost(next, last, next.from);
  // Nothing would say where one run ends and the next starts.
  const bool is_greedy = (last.is_open && !last.is_lazy) || last.kind == Edge::Kind::nested;
  const bool stretches = next.is_open || next.kind == Edge::Kind::nested ||
                         next.kind == Edge::Kind::fields || next.kind == Edge::Kind::optional;
  if (is_greedy && stretches && takes(vocabulary_[last.members], alignment_.line, next.from))
    return std::nullopt;
  if (last.is_lazy && next.is_wide) return std::nullopt;
  return last.is_wide && next.is_wide && last.kind != Edge::Kind::fields ? costs::adjacent_wide_runs
                                                                         : 0;
}

std::optional<Substitution> Lattice::substitution_of(std::span<const Edge* const> path) const {
  if (!has_one_meaning(path)) return std::nullopt;
  Assembly assembly(vocabulary_);
  // A lookaround beside a word does not stand in for the word's edge.
  const auto borders_word = [&](const Edge& end, const Edge& inner, std::size_t at) {
    return (end.kind == Edge::Kind::not_after || end.kind == Edge::Kind::not_before) &&
           inner.kind == Edge::Kind::text && is_word(sort_at(inner.text, 0)) &&
           cut_at(alignment_.line, at) == Cut::clean;
  };
  assembly.add_dropped(path.first(1));
  if (borders_word(*path[0], *path[1], path[0]->to)) assembly.add(Edge::Kind::word_start);
  auto next = path.begin() + 1;
  const auto up_to = [&](std::size_t end) {
    const auto first = next;
    while ((*next)->to <= end) ++next;
    return Assembly::Edges(first, next);
  };
  assembly.output(assembly.add_kept(up_to(alignment_.begin)));
  std::vector<std::vector<Assembly::Part>> copies;
  for (const Alignment::Segment& segment : alignment_.segments) {
    const Assembly::Edges edges = up_to(segment.end);
    if (!segment.is_kept) assembly.add_dropped(edges);
    copies.push_back(segment.is_kept ? assembly.add_kept(edges) : std::vector<Assembly::Part>());
  }
  for (const Alignment::Output& output : alignment_.outputs) {
    const Assembly::Part constant{std::string(output.text)};
    assembly.output(output.segment ? copies[*output.segment] : std::span(&constant, 1),
                    output.letter_case);
  }
  assembly.output(assembly.add_kept(up_to(alignment_.line.size())));
  if (borders_word(*path.back(), *path[path.size() - 2], path.back()->from))
    assembly.add(Edge::Kind::word_end);
  assembly.add_dropped(path.last(1));
  return std::move(assembly).result();
}

}  // namespace inferex::rewriting
