// How a dialect writes what was typed in the syntax of another.
#include <utility>

#include "engine/convert/convert.h"
#include "engine/explain/problems.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Node;
using source::Span;

/// The text as its author meant it, which is as PCRE reads it, in the source's own dialect.
std::optional<std::string> as_meant(const source::Source& source, const std::string& text,
                                    Dialect from) {
  try {
    const source::Source meant = source::read(
        text, from,
        from == source.dialect ? source::Flags{.unicode = source.flags.unicode} : source::Flags());
    // An anchor's line breaks matter, whereas a class is better short.
    const Fidelity fidelity = meant.root.is_class() ? Fidelity::plain : Fidelity::exact;
    Conversion result = convert(meant, {source.dialect, fidelity});
    if (!result.obstacles.empty()) result = convert(meant, {source.dialect, Fidelity::plain});
    const bool fits =
        result.obstacles.empty() && (!result.pattern.needs_unicode_flag || source.flags.unicode);
    return fits ? std::optional(result.pattern.text) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_better(const source::Source& source, const std::string& regex) {
  try {
    return source::read(regex, source.dialect, source.flags).foreign.size() < source.foreign.size();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

/// The smallest change first: a backslash, another opening, the part alone, and then its group.
std::optional<Fix> native_spelling(const source::Source& source, const source::Foreign& foreign) {
  const auto typed = [&](Span part) { return encode_utf8(source.text_of(part)); };
  const Span span = foreign.span;
  const std::string text = typed(span);
  if (source.dialect == Dialect::vim) return std::nullopt;
  const Node* holder = nullptr;
  bool in_bracket = false;
  walk(source.root, [&](const Node& node) {
    const bool holds = node.span.start <= span.start && span.end <= node.span.end;
    in_bracket |= holds && node.kind == source::Kind::bracket && node.span != span;
    if (holds && node.kind != source::Kind::sequence) holder = &node;
  });
  std::vector<std::pair<Span, std::optional<std::string>>> edits;
  if (span.size() == 1) edits.emplace_back(span, "\\" + text);
  if (span.size() == 2 && text[0] == '\\' && !is_alphanumeric(source.text[span.start + 1]))
    edits.emplace_back(span, text.substr(1));
  if (text.starts_with("{,")) edits.emplace_back(span, "{0" + text.substr(1));
  if (text.starts_with("(?P<")) edits.emplace_back(span, "(?" + text.substr(3));
  if (text.starts_with("(?<") && text.ends_with('>'))
    edits.emplace_back(span, "(?P" + text.substr(2));
  if (text.starts_with("(?P="))
    edits.emplace_back(span, "\\k<" + text.substr(4, text.size() - 5) + ">");
  if (text.starts_with("\\k<"))
    edits.emplace_back(span, "(?P=" + text.substr(3, text.size() - 4) + ")");
  if (text == "(?:") edits.emplace_back(span, "(");
  if (in_bracket || text.starts_with("[:")) {
    auto items = as_meant(source, "[" + text + "]", Dialect::pcre);
    if (in_bracket && items && items->starts_with('['))
      items = items->starts_with("[^") ? std::nullopt
                                       : std::optional(items->substr(1, items->size() - 2));
    edits.emplace_back(span, items);
  } else if (text.starts_with('\\')) {
    edits.emplace_back(span, as_meant(source, text, Dialect::pcre));
  }
  if (holder != nullptr && holder->kind == source::Kind::mode &&
      source.dialect == Dialect::python && text.find('-') == std::string::npos)
    edits.emplace_back(Span{0, span.end}, text + typed({0, span.start}));
  if (holder != nullptr && holder->kind == source::Kind::repeat && foreign.refused)
    edits.emplace_back(holder->span, as_meant(source, typed(holder->span), source.dialect));
  for (const auto& [where, spelling] : edits) {
    if (!spelling) continue;
    std::string regex = replaced(source, where, *spelling);
    if (!is_better(source, regex)) continue;
    const bool moves =
        where.start != span.start && holder != nullptr && holder->kind == source::Kind::mode;
    return Fix{
        moves ? "Move " + text + " to the start" : "Write " + *spelling + " for " + typed(where),
        std::move(regex), foreign.refused && !moves};
  }
  return std::nullopt;
}

}  // namespace inferex
