#include "engine/rewrite/lattice.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/edges.h"

namespace inferex::rewriting {
namespace {

/// No atom is free, or a pattern could take any amount of context for nothing.
constexpr float least_atom_cost = 0.06F;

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
      } else if (edge->kind == Edge::Kind::again) {
        const auto group =
            std::ranges::find(groups_, Span(edge->count, edge->count + edge->text.size()));
        is_possible_ &= group != groups_.end();
        pattern.push_back(
            {.kind = edge->kind, .count = static_cast<std::uint32_t>(group - groups_.begin()) + 1});
      } else if (edge->kind == Edge::Kind::not_after || edge->kind == Edge::Kind::not_before) {
        any_part(edge->text, '\n', [&](std::string_view text) {
          pattern.push_back({edge->kind, std::string(text)});
          return false;
        });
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
    groups_.emplace_back((*first)->from, last[-1]->to);
    parts.push_back({.group = groups_.size()});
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
    if (!is_possible_ || groups_.size() > Substitution::max_groups) return std::nullopt;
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
  /// What each group takes of the line.
  using Span = std::pair<std::size_t, std::size_t>;
  std::vector<Span> groups_;
  bool is_possible_ = true;
};

/// Engines differ on an empty match next to another match, which only an anchor rules out.
bool has_one_meaning(std::span<const Edge* const> path) {
  const auto takes_text = [](const Edge* edge) {
    return edge->kind == Edge::Kind::text ? !edge->text.empty() : edge->count > 0 || edge->is_word;
  };
  const bool is_bare_end = path.size() == 2 && path.back()->kind == Edge::Kind::line_end;
  return path.front()->kind == Edge::Kind::line_start || is_bare_end ||
         std::ranges::any_of(path, takes_text);
}

}  // namespace

Vocabulary::Vocabulary(const Neighbours& neighbours, std::span<const LinePair> edits,
                       Abilities abilities, const Weights& weights)
    : neighbours(neighbours),
      edits(edits),
      abilities(abilities),
      prices(prices_under(neighbours.circumstances(), weights)) {
  index_of(SimpleClass::Base::none);
  index_of(SimpleClass::Base::word);
  index_of(SimpleClass::Base::none, "", true);
}

std::uint16_t Vocabulary::index_of(SimpleClass::Base base, std::string_view listed, bool negated) {
  std::uint64_t key = mixed_in(static_cast<std::uint64_t>(base) + 1, negated ? 64 : 0);
  for (const unsigned char c : listed) key = mixed_in(key, c);
  const auto [entry, is_new] = class_indexes_.try_emplace(key, classes_.size());
  if (is_new) classes_.push_back(std::make_unique<SimpleClass>(base, listed, negated));
  return entry->second;
}

Lattice::Lattice(const Plan& plan, Vocabulary& vocabulary)
    : alignment_(plan.alignment),
      vocabulary_(vocabulary),
      edges_(edges_of(plan, vocabulary)),
      ranked_(edges_.size()),
      exits_(alignment_.line.size() + 2) {
  const auto node_of = [&](const Edge& edge) {
    return edge.from == start ? exits_.size() - 1 : edge.from;
  };
  std::vector<std::size_t> ends(exits_.size() + 1);
  for (const Edge& edge : edges_) ++ends[node_of(edge) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (const Edge& edge : edges_) ranked_[ends[node_of(edge)]++] = &edge;

  const auto rank = [&](std::size_t node) {
    const std::size_t first = node == 0 ? 0 : ends[node - 1];
    std::size_t count = first;
    for (std::size_t i = first; i < ends[node]; ++i) {
      Edge& edge = edges_[static_cast<std::size_t>(ranked_[i] - edges_.data())];
      if (edge.to != finish && exits_[edge.to].empty()) continue;
      Account account(vocabulary.prices);
      edge.bill.charge(account, edge.variant);
      edge.cost = account.total() + (edge.from == start || edge.to == finish ? 0 : least_atom_cost);
      edge.outlook = edge.cost + (edge.to == finish ? 0 : exits_[edge.to].front()->outlook);
      ranked_[count++] = &edge;
    }
    exits_[node] = std::span(ranked_).subspan(first, count - first);
    std::ranges::sort(exits_[node], [](const Edge* a, const Edge* b) {
      return std::tie(a->outlook, a) < std::tie(b->outlook, b);
    });
  };
  for (std::size_t node = exits_.size() - 1; node-- > 0;) rank(node);
  rank(exits_.size() - 1);
}

/// `end` starts or ends the pattern at `at`, and `inner` is the edge beside it.
void Lattice::charge_for_end(const Edge& end, const Edge& inner, std::size_t at,
                             Account& account) const {
  if (end.kind == Edge::Kind::line_start || end.kind == Edge::Kind::line_end) return;
  const std::string_view line = alignment_.line;
  const Sort sort = end.from == start ? sort_at(line, at) : sort_before(line, at);
  const bool is_number =
      !inner.is_wide && vocabulary_[inner.members].base == SimpleClass::Base::digit;
  if (inner.members != 0 && !is_number) account.pay("ends_with_class"_f + end.variant);
  if (inner.is_wide) account.pay("ends_with_wide_class"_f + end.variant);
  // `\w+` stops at the edge of a word by itself, and `\d+` at that of a number.
  if (!inner.is_open && !inner.is_wide && end.kind == Edge::Kind::text &&
      cut_at(line, at) == Cut::clean && is_word(sort)) {
    account.pay("no_word_edge"_f + end.variant);
    if (sort == Sort::digit) account.pay("no_edge_of_number"_f + end.variant);
  }
}

bool Lattice::link(const Edge& last, const Edge& next, Account& account) const {
  // `\b` means the edge of a word only beside an atom that takes a word's character.
  const auto needs_no_edge = [&](const Edge& edge) {
    return edge.is_wide || edge.from == start || edge.to == finish ||
           edge.kind == Edge::Kind::optional ||
           (edge.is_open && (edge.count == 0 || !vocabulary_[edge.members].listed.empty() ||
                             vocabulary_[edge.members].base == SimpleClass::Base::word));
  };
  if ((last.kind == Edge::Kind::word_start && needs_no_edge(next)) ||
      (next.kind == Edge::Kind::word_end && needs_no_edge(last))) {
    return false;
  }
  // Context that takes anything, and leads to no anchor, says nothing.
  const auto says_nothing = [](const Edge& edge) {
    return edge.variant == context_role && edge.kind != Edge::Kind::text &&
           (edge.is_wide || edge.kind == Edge::Kind::optional || (edge.is_open && edge.count == 0));
  };
  if (last.from == start) {
    if (last.kind != Edge::Kind::line_start && next.to != finish && says_nothing(next))
      return false;
    charge_for_end(last, next, last.to, account);
    return true;
  }
  if (next.to == finish) {
    if (next.kind != Edge::Kind::line_end && says_nothing(last)) return false;
    charge_for_end(next, last, next.from, account);
    return true;
  }
  // Nothing would say where one run ends and the next starts.
  const bool is_greedy = (last.is_open && !last.is_lazy) || last.kind == Edge::Kind::nested;
  const bool stretches = next.is_open || next.kind == Edge::Kind::nested ||
                         next.kind == Edge::Kind::fields || next.kind == Edge::Kind::optional;
  if (is_greedy && stretches && takes(vocabulary_[last.members], alignment_.line, next.from))
    return false;
  if (last.is_lazy && next.is_wide) return false;
  if (last.members != 0 && next.members != 0 && last.kind != Edge::Kind::fields) {
    if (last.variant == next.variant) account.pay("adjacent_runs"_f);
    if (last.is_wide && next.is_wide) account.pay("adjacent_wide_runs"_f);
  }
  return true;
}

void Lattice::charge_for_whole(Path path, Account& account) const {
  const auto is_literal = [](const Edge* edge) {
    return edge->kind == Edge::Kind::text && !is_blank_text(edge->text);
  };
  if (std::ranges::none_of(path, &Edge::is_word)) {
    account.pay("no_word"_f);
    if (std::ranges::none_of(path, is_literal)) account.pay("no_mark_or_word"_f);
  }
  // Without its `$`, `^(\w+) (\w+)` would turn round the start of a longer row.
  const Edge& last = *path[path.size() - 2];
  if (alignment_.reorders && path.front()->kind == Edge::Kind::line_start &&
      path.back()->kind != Edge::Kind::line_end && last.to == alignment_.line.size() &&
      last.members != Vocabulary::any_class) {
    account.pay("leaves_row_open"_f);
  }
  if (!is_balanced(slice(alignment_.line, path.front()->to, path.back()->from)))
    account.pay("matches_unpaired"_f);
}

std::optional<Substitution> Lattice::substitution_of(Path path) const {
  if (!has_one_meaning(path)) return std::nullopt;
  Assembly assembly(vocabulary_);
  // A lookaround beside a word does not stand in for the word's edge.
  const auto borders_word = [&](const Edge& end, const Edge& inner, std::size_t at) {
    return (end.kind == Edge::Kind::not_after || end.kind == Edge::Kind::not_before) &&
           (inner.kind == Edge::Kind::text || inner.is_word) && is_word(sort_at(inner.text, 0)) &&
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
