#include "engine/regex/print.h"

#include "engine/regex/printing/search_order.h"
#include "engine/regex/printing/syntax.h"
#include "engine/regex/printing/writer.h"
#include "engine/regex/properties.h"

namespace inferex {
namespace {

Pattern print_unanchored(const Regex& regex, const PrintOptions& options) {
  const Regex ordered = printing::longest_first(regex);
  Pattern pattern = printing::write(ordered, {.start = false, .end = false}, options);
  const bool longest_wins = options.dialect == Dialect::ere;
  if (longest_wins ||
      printing::search_takes_whole(pattern.meaning.value_or(ordered), options.samples)) {
    return pattern;
  }
  pattern = printing::write(ordered, {.start = false}, options);
  pattern.notes.emplace_back("The end anchor stays, since a search would stop inside a sample.");
  return pattern;
}

}  // namespace

Pattern print(const Regex& regex, const PrintOptions& options) {
  if (is_boolean(regex))
    throw Inexpressible("conditions joined by \"and\" or \"not\" cannot be printed");
  return options.anchors ? printing::write(regex, {}, options) : print_unanchored(regex, options);
}

}  // namespace inferex
