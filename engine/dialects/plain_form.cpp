#include "engine/dialects/plain_form.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/automata/backtracking.h"
#include "engine/automata/elimination.h"
#include "engine/dialects/conjunction.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;

bool is_condition(const Regex& regex) {
  return regex.kind() == Kind::both || regex.kind() == Kind::negation;
}

/// `.*(.*a.*&.*b.*).*` says no more than its middle.
Regex without_idle_padding(const Regex& sequence) {
  for (const Regex& part : sequence.children()) {
    if (is_condition(part) && interchangeable(part, sequence)) return part;
  }
  return sequence;
}

bool repeats_a_group(const Regex& regex) {
  if (regex.kind() == Kind::repeat) return !regex.body().children().empty();
  return std::any_of(regex.children().begin(), regex.children().end(), repeats_a_group);
}

/// Rewrites each condition that gets neither longer nor harder to read by it.
Regex simplify(const Regex& regex) {
  if (!is_boolean(regex)) return regex;
  Regex node = map_children(regex, simplify);
  if (node.kind() == Kind::concat) return without_idle_padding(node);
  if (node.kind() == Kind::both) node = merge_frames(node);
  if (!is_condition(node)) return node;
  const auto plain = plain_equivalent(node, printed_size(node));
  return plain && !repeats_a_group(*plain) ? *plain : node;
}

class Rewriter {
 public:
  explicit Rewriter(Allowance allowance) : allowance_(allowance) {}

  /// For a regex that spans the whole line.
  [[nodiscard]] std::optional<Regex> line(const Regex& regex) const {
    const bool splits =
        regex.kind() == Kind::either || (allowance_.lookahead && is_condition(regex));
    auto plain = splits ? each_child(regex, &Rewriter::line) : at_end(regex);
    if (!plain && allowance_.lookahead && !splits) plain = lifted(regex);
    return plain ? plain : through_dfa(regex, allowance_.max_size);
  }

 private:
  using Rewrite = std::optional<Regex> (Rewriter::*)(const Regex&) const;

  [[nodiscard]] std::optional<Regex> at_end(const Regex& regex) const {
    if (!allowance_.lookahead || regex.kind() == Kind::repeat) return inside(regex);
    return each_child(regex, &Rewriter::at_end);
  }

  [[nodiscard]] std::optional<Regex> inside(const Regex& regex) const {
    if (is_condition(regex)) return plain_equivalent(regex, allowance_.max_size);
    return each_child(regex, &Rewriter::inside);
  }

  [[nodiscard]] std::optional<Regex> each_child(const Regex& regex, Rewrite rewrite) const {
    if (!is_boolean(regex)) return regex;
    std::vector<Regex> children;
    for (const Regex& child : regex.children()) {
      const bool more_follows = regex.kind() == Kind::concat && &child != &regex.children().back();
      auto plain = more_follows ? inside(child) : (this->*rewrite)(child);
      if (!plain) return std::nullopt;
      children.push_back(std::move(*plain));
    }
    return with_children(regex, std::move(children));
  }

  /// Where separators fix each field's span, `(a&b),c` is `a,c&b,c`: each copy of the line checks
  /// one condition of each field, and so stays short.
  [[nodiscard]] std::optional<Regex> lifted(const Regex& regex) const {
    std::vector<Regex> copies;
    for (std::size_t index = 0;; ++index) {
      bool found = false;
      const Regex copy = keep_condition(regex, index, found);
      if (!found) break;
      const auto plain = inside(copy);
      if (!plain) return std::nullopt;
      copies.push_back(*plain);
    }
    Regex conjunction = Regex::both(std::move(copies));
    if (is_condition(conjunction) && interchangeable(conjunction, regex)) return conjunction;
    return std::nullopt;
  }

  /// Keeps of each conjunction its alphabet and the condition at `index`.
  static Regex keep_condition(const Regex& regex, std::size_t index, bool& found) {
    if (regex.kind() != Kind::both) {
      return map_children(regex,
                          [&](const Regex& child) { return keep_condition(child, index, found); });
    }
    const CharSet allowed = characters_used(regex);
    if (index >= regex.children().size())
      return Regex::repeat(Regex::set(allowed), 0, Regex::unbounded);
    found = true;
    return restricted_to(allowed, regex.children()[index]);
  }

  Allowance allowance_;
};

}  // namespace

std::optional<Regex> plain_form(const Regex& regex, Allowance allowance) {
  const auto plain = Rewriter(allowance).line(simplify(normal_form(regex)));
  if (!plain) return std::nullopt;
  Regex safe = normal_form(*plain);
  if (!backtracks_exponentially(safe)) return safe;
  safe = with_safe_loops(safe, /*may_add_conditions=*/false);
  if (backtracks_exponentially(safe)) return std::nullopt;
  return safe;
}

}  // namespace inferex::printing
