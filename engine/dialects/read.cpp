#include "engine/dialects/read.h"

#include <utility>
#include <vector>

#include "engine/regex/properties.h"
#include "engine/source/lower.h"
#include "engine/text/errors.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;
using Parts = std::vector<Regex>;

CharSet high_units() { return CharSet::range(0xD800, 0xDBFF); }
CharSet low_units() { return CharSet::range(0xDC00, 0xDFFF); }

/// Turns a tree over UTF-16 units into one over characters.
Regex with_pairs_joined(const Regex& regex, bool in_run) {
  if (regex.kind() == Kind::set) {
    const bool takes_pairs = in_run && regex.members().includes(high_units() | low_units());
    return takes_pairs ? regex : Regex::set(regex.members() - chars::astral());
  }
  if (regex.kind() != Kind::concat && regex.kind() != Kind::literal) {
    const bool is_run = regex.max() == Regex::unbounded && regex.min() <= 1;
    return map_children(regex,
                        [is_run](const Regex& child) { return with_pairs_joined(child, is_run); });
  }
  Parts parts;
  const auto add = [&](Regex part) {
    const auto low = as_class(part);
    const auto high = parts.empty() ? std::nullopt : as_class(parts.back());
    if (!low || !high || !low_units().includes(*low) || !high_units().includes(*high))
      return parts.push_back(std::move(part));
    std::vector<CharSet::Range> pairs;
    for (const auto& [first, last] : high->ranges()) {
      for (char32_t unit = first; unit <= last; ++unit) {
        for (const auto& range : low->ranges())
          pairs.push_back({of_surrogates(unit, range.first), of_surrogates(unit, range.last)});
      }
    }
    parts.back() = Regex::set(CharSet::of_ranges(std::move(pairs)));
  };
  for (const Regex& part : factors_of(regex)) {
    for (const char32_t& unit : part.text()) add(Regex::literal({&unit, 1}));
    if (part.kind() != Kind::literal) add(with_pairs_joined(part, false));
  }
  return Regex::concat(std::move(parts));
}

/// ERE's `\b` follows the locale, and is printed only for lines on which that makes no difference.
void make_boundaries_ascii(source::Node& node) {
  if (node.anchor == source::Anchor::boundary) node.members = chars::word();
  for (source::Node& child : node.children) make_boundaries_ascii(child);
}

}  // namespace
}  // namespace inferex::printing

namespace inferex {

Regex read_pattern(const Pattern& pattern, Dialect dialect, const Hazards& hazards) {
  using namespace printing;
  const source::Flags flags{.unicode =
                                dialect == Dialect::javascript && pattern.needs_unicode_flag};
  const bool reads_units =
      hazards.astral && source::Source{.dialect = dialect, .flags = flags}.reads_units();
  std::u32string text;
  for (const char32_t c : decode_utf8(pattern.text)) {
    if (reads_units && is_astral(c)) text += high_surrogate(c);
    text += reads_units && is_astral(c) ? low_surrogate(c) : c;
  }
  source::Source source = source::read(std::move(text), dialect, flags);
  if (!source.foreign.empty()) throw InputError(source.foreign[0].message);
  if (dialect == Dialect::ere) make_boundaries_ascii(source.root);
  const auto [regex, exact] = source::lower(source, {.line_breaks = hazards.line_breaks});
  if (!exact)
    throw InputError("the regex has a lookbehind, or a lookahead or an anchor in a repeat");
  return reads_units ? with_pairs_joined(regex, false) : regex;
}

}  // namespace inferex
