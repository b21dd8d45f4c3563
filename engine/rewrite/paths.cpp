#include "engine/rewrite/paths.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"

namespace inferex::rewriting {

bool is_literal_word(const Edge& edge) {
  return edge.kind == Edge::Kind::text && edge.text.size() > 1 && is_letter(sort_at(edge.text, 0));
}

bool is_about_a_value(const Edge& last, const Edge& edge, const Alignment& alignment) {
  const auto is_kept = [&](const Alignment::Segment& segment) {
    return segment.is_kept && !segment.is_renamed && segment.begin <= edge.from &&
           edge.from < segment.end;
  };
  return last.count > 0 || last.is_open || edge.count > 0 ||
         std::ranges::any_of(alignment.segments, is_kept);
}

float risk_of(std::span<const Edge* const> path, const Alignment& alignment,
              const Vocabulary& vocabulary) {
  if (std::ranges::any_of(path, [](const Edge* edge) { return is_literal_word(*edge); }))
    return costs::changes_by_word;
  const bool drops_marks =
      !alignment.reorders && std::ranges::any_of(alignment.segments, [&](const auto& segment) {
        const auto text = alignment.line.substr(segment.begin, segment.end - segment.begin);
        const auto retypes = [&](const Alignment::Output& output) {
          return output.text.find(text) != std::string_view::npos;
        };
        return !segment.is_kept && text.find_first_not_of(' ') != std::string_view::npos &&
               std::ranges::none_of(alignment.outputs, retypes);
      });
  const auto is_class = [](const Edge* edge) { return edge->count > 0 || edge->is_open; };
  const auto first = std::ranges::find_if(path, is_class);
  const auto last = std::find_if(path.rbegin(), std::make_reverse_iterator(first), is_class).base();
  const auto details = std::count_if(first, last, [&](const Edge* edge) {
    if (edge->from < alignment.begin || edge->to > alignment.end) return false;
    return edge->kind == Edge::Kind::text
               ? sort_at(edge->text, 0) == Sort::mark
               : !edge->is_wide && vocabulary[edge->members].base == SimpleClass::Base::digit;
  });
  const float by_shape = costs::changes_by_shape *
                         std::pow(costs::share_for_each_detail,
                                  static_cast<float>(std::max<std::ptrdiff_t>(details, 1) - 1));
  return std::clamp(by_shape, costs::changes_by_rare_shape,
                    drops_marks ? costs::changes_by_mark : costs::changes_by_shape);
}

std::uint64_t hash_of(const Substitution& substitution) {
  const std::hash<std::string> of_text;
  std::uint64_t hash = 0;
  for (const Substitution::Atom& atom : substitution.pattern) {
    hash = mixed_in(hash, static_cast<std::uint64_t>(atom.kind) + of_text(atom.text));
    hash = mixed_in(hash, std::hash<std::bitset<128>>()(atom.members.ascii));
    hash = mixed_in(hash, atom.count * 4 + (atom.is_open ? 2 : 0) + (atom.is_lazy ? 1 : 0));
  }
  for (const Substitution::Part& part : substitution.replacement) {
    hash = mixed_in(mixed_in(hash, part.group + of_text(part.text)),
                    static_cast<std::uint64_t>(part.letter_case));
  }
  return hash;
}

}  // namespace inferex::rewriting
