#include "engine/fields/quotes.h"

#include <utility>

#include "engine/dialects/syntax.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"

namespace inferex {
namespace {

/// Stands for the lookbehind while the tree is printed. No dialect escapes these marks.
constexpr std::string_view hole = ":;,!,;:";

Regex quote() { return Regex::literal(U"\""); }

bool is_quoted_or_bare(const Regex& regex) {
  if (regex.kind() != Regex::Kind::either || regex.children().size() != 2) return false;
  const auto quoted = factors_of(regex.children()[0]);
  return quoted.size() == 3 && quoted[0] == quote() && quoted[2] == quote() &&
         !characters_used(regex.children()[1]).contains('"');
}

/// Replaces each such capture with what `change` makes of it, its quoted text and its bare text.
template <class Change>
Regex map_quoted(const Regex& grouped, const Change& change) {
  return map_captures(grouped, [&](const Regex& capture) {
    const auto forms = capture.body().children();
    return is_quoted_or_bare(capture.body()) ? change(capture, factors_of(forms[0])[1], forms[1])
                                             : capture;
  });
}

}  // namespace

Regex quoted_or_bare(const Regex& in_quotes, const Regex& bare) {
  return Regex::either({Regex::concat({quote(), in_quotes, quote()}), bare});
}

Pattern print_groups(const Regex& grouped, const PrintOptions& options) {
  Pattern plain = print(grouped, options);
  const Regex maybe = Regex::optional(quote());
  const Regex holed = map_quoted(grouped, [&](const Regex& capture, Regex text, Regex bare) {
    const Regex mark = Regex::literal(std::u32string(hole.begin(), hole.end()));
    const Regex body = Regex::either({Regex::concat({mark, std::move(text)}), std::move(bare)});
    return Regex::concat({maybe, Regex::capture(std::string(capture.name()), body), maybe});
  });
  if (holed == grouped || plain.text.find(hole) != std::string::npos) return plain;
  const printing::Syntax& syntax = printing::syntax_of(options.dialect);
  if (!syntax.lookahead) {
    plain.notes.push_back("Where only some values are quoted, the group holds the quotes, since " +
                          std::string(syntax.title) + " cannot look behind.");
    return plain;
  }
  PrintOptions unchecked = options;
  unchecked.samples = {};
  Pattern pattern = print(holed, unchecked);
  pattern.notes = std::move(plain.notes);
  for (std::size_t at = 0; (at = pattern.text.find(hole, at)) != std::string::npos;)
    pattern.text.replace(at, hole.size(), options.dialect == Dialect::vim ? "\"@<=" : "(?<=\")");
  // It no longer insists that the quotes pair.
  const Regex meaning =
      without_captures(map_quoted(grouped, [&](const Regex&, Regex text, Regex bare) {
        return Regex::either({Regex::concat({quote(), std::move(text), maybe}),
                              Regex::concat({maybe, std::move(bare), maybe})});
      }));
  pattern.meaning = print(meaning, options).meaning.value_or(meaning);
  return pattern;
}

}  // namespace inferex
