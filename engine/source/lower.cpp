// The inner tree has no anchors or lookaround, so the regex is lowered from right to left: each
// node is given the language of all that follows it, up to the end of the line. A lookahead is then
// an
// `&` with that, and a `$` keeps only its empty string.
#include "engine/source/lower.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace inferex::source {
namespace {

using Parts = std::vector<Regex>;

/// Each branch with an assertion copies all that follows, and each assertion deepens the tree.
constexpr std::size_t max_copies = 256;
constexpr std::size_t max_assertions = 200;

const Node& unwrapped(const Node& node) {
  return node.is_group(Group::plain) ? unwrapped(node.body()) : node;
}

bool looks_at_word(const Node& node, Group which) {
  return node.is_group(which) && unwrapped(node.body()).is_class() &&
         unwrapped(node.body()).members == chars::word();
}

/// `(?<=\w)(?!\w)|(?<!\w)(?=\w)`
bool spells_boundary(const Node& node) {
  const auto is_pair = [](const Node& branch, Group behind, Group ahead) {
    const auto items = items_of(branch);
    return items.size() == 2 && looks_at_word(items[0], behind) && looks_at_word(items[1], ahead);
  };
  return node.children.size() == 2 && is_pair(node.children[0], Group::behind, Group::not_ahead) &&
         is_pair(node.children[1], Group::not_behind, Group::ahead);
}

class Lowering {
 public:
  Lowering(const Source& source, const LowerOptions& options)
      : source_(source),
        options_(options),
        any_(Regex::set(cut(options.line_breaks ? ~CharSet() : chars::dot()))),
        any_text_(Regex::repeat(any_, 0, Regex::unbounded)) {}

  Lowered whole() {
    const Lowered end{options_.search ? any_text_ : Regex()};
    const auto [first, later] = followed(source_.root, {end, end});
    const bool known = source_.unknown.empty();
    if (!options_.search) return {first.regex, first.exact && known};
    const bool exact = first.exact && later.exact && known;
    if (first.regex == later.regex) return {Regex::concat({any_text_, later.regex}), exact};
    return {Regex::either({first.regex, Regex::concat({any_, any_text_, later.regex})}), exact};
  }

  /// With `roughly`, what the inner tree cannot hold is widened. Without, it gives nothing.
  std::optional<Regex> plain(const Node& node, bool roughly) {
    if (node.is_class()) {
      const bool is_dot = node.named == Named::any && !options_.line_breaks;
      return Regex::set(cut(is_dot ? chars::dot() : node.members));
    }
    const auto rough = [&](Regex wider) {
      return roughly ? std::optional(std::move(wider)) : std::nullopt;
    };
    switch (node.kind) {
      case Kind::sequence:
        return plain_sequence(node.children, roughly);
      case Kind::alternation:
        if (!roughly && spells_boundary(node)) return Regex::boundary();
        return plain_branches(node.children, roughly);
      case Kind::conditional:
        if (!roughly) return std::nullopt;
        return Regex::either(
            {plain_branches(std::span(node.children).subspan(1), true).value_or(any_text_),
             node.children.size() == 2 ? Regex() : Regex::nothing()});
      case Kind::repeat: {
        if (node.greed == Greed::possessive && !roughly) return std::nullopt;
        const auto body = plain(node.body(), roughly);
        if (!body) return std::nullopt;
        return Regex::repeat(*body, node.counts.min, node.counts.max);
      }
      case Kind::group:
        if (node.is_lookaround()) return rough({});
        if (node.group == Group::absent) return rough(any_text_);
        if (node.group == Group::prefix) return prefixes(node.body(), roughly);
        return node.group == Group::atomic && !roughly ? std::nullopt : plain(node.body(), roughly);
      case Kind::anchor:
        return !roughly && is_ascii_word_anchor(node) && node.anchor == Anchor::boundary
                   ? Regex::boundary()
                   : rough({});
      case Kind::reference:
        return roughly ? std::optional(referred(node)) : std::nullopt;
      case Kind::mode:
        return Regex();
      case Kind::special:
        if (node.special == Special::match_start || node.special == Special::match_end)
          return Regex();
        return rough(node.special == Special::verb ? Regex() : any_text_);
      default:
        return rough(any_text_);
    }
  }

 private:
  /// The rest of the line, if the place is its start and if it is not.
  struct Rest {
    Lowered first;
    Lowered later;
  };

  [[nodiscard]] CharSet cut(const CharSet& members) const {
    return options_.ascii && members.intersects(chars::ascii()) ? members & chars::ascii()
                                                                : members;
  }

  [[nodiscard]] bool is_ascii_word_anchor(const Node& node) const {
    return node.anchor >= Anchor::boundary && node.anchor <= Anchor::word_end &&
           cut(node.members) == chars::word();
  }

  Regex taken(const Node& node) { return plain(node, true).value_or(any_text_); }

  Regex referred(const Node& reference) {
    // References within the group, or many of them, could multiply the work.
    if (is_referring_ || reference.flags.ignore_case || ++assertions_ > max_assertions)
      return any_text_;
    Parts ways;
    // In these, a reference to a group that took no part matches.
    if (source_.dialect == Dialect::javascript || source_.dialect == Dialect::html ||
        source_.dialect == Dialect::vim)
      ways.emplace_back();
    is_referring_ = true;
    walk(source_.root, [&](const Node& node) {
      if (node.is_group(Group::capture) && node.number == reference.number)
        ways.push_back(taken(node));
    });
    is_referring_ = false;
    return Regex::either(std::move(ways));
  }

  std::optional<Regex> prefixes(const Node& body, bool roughly) {
    const auto items = items_of(body);
    if (items.size() > max_nesting) return roughly ? std::optional(any_text_) : std::nullopt;
    Regex rest;
    for (std::size_t i = items.size(); i-- > 0;) {
      const auto one = plain(items[i], roughly);
      if (!one) return std::nullopt;
      rest = Regex::optional(Regex::concat({*one, rest}));
    }
    return rest;
  }

  std::optional<Regex> plain_branches(std::span<const Node> branches, bool roughly) {
    Parts ways;
    for (const Node& branch : branches) {
      auto way = plain(branch, roughly);
      if (!way) return std::nullopt;
      ways.push_back(std::move(*way));
    }
    return Regex::either(std::move(ways));
  }

  std::optional<Regex> plain_sequence(std::span<const Node> items, bool roughly) {
    Parts parts;
    for (const std::optional<Regex>& part : plain_items(items, roughly)) {
      if (!part) return std::nullopt;
      parts.push_back(*part);
    }
    return Regex::concat(std::move(parts));
  }

  /// One for each item. Some lookaround is plain by what stands beside it.
  std::vector<std::optional<Regex>> plain_items(std::span<const Node> items, bool roughly) {
    std::vector<std::optional<Regex>> parts(items.size(), Regex());
    std::u32string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto is_text = [&](std::size_t at) {
        return at < items.size() && items[at].kind == Kind::character &&
               !items[at].flags.ignore_case;
      };
      if (!is_text(i)) {
        parts[i] = plain(items[i], roughly);
        continue;
      }
      text += items[i].character;
      if (!is_text(i + 1)) parts[i] = Regex::literal(std::exchange(text, {}));
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!items[i].is_lookaround()) continue;
      // `(?!a)[a-z]` is one class.
      const auto refused = items[i].group == Group::not_ahead && i + 1 < items.size() &&
                                   unwrapped(items[i + 1]).kind != Kind::character
                               ? plain(items[i].body(), false)
                               : std::nullopt;
      const auto members = refused ? as_class(parts[i + 1].value_or(Regex())) : std::nullopt;
      if (const auto left_out = refused ? as_class(*refused) : std::nullopt; members && left_out) {
        parts[i] = Regex();
        parts[i + 1] = Regex::set(*members - *left_out);
      } else if (!roughly && is_beside_word(items, i)) {
        parts[i] = Regex::boundary();
      }
    }
    return parts;
  }

  /// Next to a word character, one lookaround is enough for a `\b`.
  bool is_beside_word(std::span<const Node> items, std::size_t at) {
    const bool behind = looks_at_word(items[at], Group::not_behind);
    if ((!behind && !looks_at_word(items[at], Group::not_ahead))) return false;
    const std::size_t reach = std::min(behind ? items.size() - at - 1 : at, max_assertions);
    for (std::size_t step = 1; step <= reach; ++step) {
      const Regex side = taken(items[behind ? at + step : at - step]);
      if (!chars::word().includes(behind ? first_characters(side) : last_characters(side))) break;
      if (!may_be_empty(side)) return true;
    }
    return false;
  }

  template <class Change>
  static Rest changed(const Rest& rest, bool exact, const Change& change) {
    const Lowered later{change(rest.later.regex), exact && rest.later.exact};
    const bool same = rest.first.regex == rest.later.regex;
    return {{same ? later.regex : change(rest.first.regex), exact && rest.first.exact}, later};
  }

  [[nodiscard]] Rest after(const Regex& part, bool exact, const Rest& rest) const {
    const Lowered later{Regex::concat({part, rest.later.regex}), exact && rest.later.exact};
    if (part == Regex()) return {{rest.first.regex, exact && rest.first.exact}, later};
    if (!may_be_empty(part) || part == Regex::nothing()) return {later, later};
    const bool first_exact = later.exact && rest.first.exact;
    if (rest.first.regex == rest.later.regex) return {{later.regex, first_exact}, later};
    const Regex none = part.holds(Regex::Kind::boundary) ? Regex::both({part, Regex()}) : Regex();
    return {{Regex::either({later.regex, Regex::concat({none, rest.first.regex})}),
             first_exact && !shuns_start_},
            later};
  }

  Rest followed(const Node& node, const Rest& rest) {
    if (node.kind == Kind::sequence) return followed_items(node.children, rest);
    if (const auto part = plain(node, false)) return after(*part, true, rest);
    if (++assertions_ > max_assertions) return after(taken(node), false, rest);
    if (node.kind == Kind::anchor) return at_anchor(node, rest);
    if (node.is_lookaround()) return looking(node, rest);
    if (node.is_group(Group::plain) || node.is_group(Group::capture) || node.is_group(Group::reset))
      return followed(node.body(), rest);
    if (node.kind == Kind::repeat && node.greed == Greed::possessive) {
      if (!node.body().is_class() || node.counts.max != Regex::unbounded)
        return after(taken(node), false, rest);
      const Regex more = Regex::negation(Regex::concat({taken(node.body()), any_text_}));
      return after(taken(node), true,
                   changed(rest, true, [&](const Regex& r) { return Regex::both({more, r}); }));
    }
    const bool is_optional = node.kind == Kind::repeat && node.counts == Bounds{0, 1};
    if (!is_optional && node.kind != Kind::alternation) {
      // `(*ACCEPT)` can end the match anywhere.
      const bool accepts = node.kind == Kind::special && node.name == "ACCEPT";
      return accepts ? Rest{{any_text_, false}, {any_text_, false}}
                     : after(taken(node), false, rest);
    }
    const bool is_last = rest.later.regex == Regex() || rest.later.regex == any_text_;
    if (!is_last) copies_ *= node.children.size() + (is_optional ? 1 : 0);
    if (copies_ > max_copies) {
      copies_ = max_copies;
      return after(taken(node), false, rest);
    }
    Parts firsts;
    Parts laters;
    Rest all;
    const auto add = [&](const Rest& way) {
      firsts.push_back(way.first.regex);
      laters.push_back(way.later.regex);
      all.first.exact &= way.first.exact;
      all.later.exact &= way.later.exact;
    };
    for (const Node& child : node.children) add(followed(child, rest));
    if (is_optional) add(rest);
    all.first.regex = Regex::either(std::move(firsts));
    all.later.regex = Regex::either(std::move(laters));
    return all;
  }

  Rest followed_items(std::span<const Node> items, Rest rest) {
    const auto parts = plain_items(items, false);
    // The plain parts are joined a run at a time, since one by one would take quadratic time.
    Parts run;
    bool exact = true;
    const auto join = [&] {
      std::ranges::reverse(run);
      rest = after(Regex::concat(std::exchange(run, {})), std::exchange(exact, true), rest);
    };
    for (std::size_t i = items.size(); i-- > 0;) {
      if (const auto& part = parts[i]; part || assertions_ > max_assertions) {
        run.push_back(part ? *part : taken(items[i]));
        exact &= part.has_value();
        continue;
      }
      join();
      rest = followed(items[i], rest);
    }
    join();
    return rest;
  }

  Rest at_anchor(const Node& node, const Rest& rest) {
    const bool by_line = options_.line_breaks &&
                         (node.anchor == Anchor::line_start || node.anchor == Anchor::line_end);
    if (by_line) return after({}, false, rest);
    switch (node.anchor) {
      case Anchor::start:
      case Anchor::line_start:
      case Anchor::search_start:
        return {rest.first, {Regex::nothing()}};
      case Anchor::end:
      case Anchor::line_end:
      case Anchor::last_break: {
        const bool lenient = options_.line_breaks && node.anchor == Anchor::last_break;
        const Regex left = lenient ? Regex::optional(Regex::set(node.members)) : Regex();
        return changed(rest, true, [&](const Regex& r) {
          if (r == Regex() || r == any_text_) return Regex(left);
          if (r == Regex::nothing()) return r;
          if (lenient || is_boolean(r) || r.holds(Regex::Kind::boundary))
            return Regex::both({left, r});
          return may_be_empty(r) ? Regex() : Regex::nothing();
        });
      }
      default:
        break;
    }
    if (!is_ascii_word_anchor(node)) return after({}, false, rest);
    const Regex word_next = Regex::concat({Regex::set(chars::word()), any_text_});
    const Regex boundary = Regex::concat({Regex::boundary(), any_text_});
    const Regex condition = node.anchor == Anchor::not_boundary ? Regex::negation(boundary)
                            : node.anchor == Anchor::word_start
                                ? Regex::both({boundary, word_next})
                                : Regex::both({boundary, Regex::negation(word_next)});
    Rest result = changed(rest, true, [&](const Regex& r) { return Regex::both({condition, r}); });
    // Python's `\B` does not match in an empty text.
    if (source_.dialect == Dialect::python && may_be_empty(result.first.regex)) {
      result.first.regex = Regex::both({Regex::concat({any_, any_text_}), result.first.regex});
      shuns_start_ = true;
    }
    return result;
  }

  Rest looking(const Node& node, const Rest& rest) {
    if (node.group >= Group::behind) {
      // At the start there is nothing behind.
      Rest result = after({}, false, rest);
      if (width(node.body()).min == 0) return result;
      result.first = node.group == Group::behind ? Lowered{Regex::nothing()} : rest.first;
      shuns_start_ |= node.group == Group::behind;
      return result;
    }
    const Rest ahead = followed(node.body(), {{any_text_}, {any_text_}});
    const bool negated = node.group == Group::not_ahead;
    shuns_start_ |= negated && ahead.first.regex != ahead.later.regex;
    const auto both = [&](const Lowered& look, const Lowered& then) -> Lowered {
      if (negated && !look.exact) return {then.regex, false};
      return {Regex::both({negated ? Regex::negation(look.regex) : look.regex, then.regex}),
              look.exact && then.exact};
    };
    return {both(ahead.first, rest.first), both(ahead.later, rest.later)};
  }

  const Source& source_;
  LowerOptions options_;
  Regex any_;
  Regex any_text_;
  std::size_t copies_ = 1;
  std::size_t assertions_ = 0;
  bool is_referring_ = false;
  /// Whether some part matches less at the start of the line than later on.
  bool shuns_start_ = false;
};

}  // namespace

Lowered lower(const Source& source, const LowerOptions& options) {
  return Lowering(source, options).whole();
}

Regex text_taken(const Source& source, const Node& node, bool ascii) {
  return Lowering(source, {.ascii = ascii}).plain(node, true).value_or(any_text());
}

}  // namespace inferex::source
