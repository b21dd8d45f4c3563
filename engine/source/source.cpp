#include "engine/source/source.h"

#include <algorithm>
#include <utility>

namespace inferex::source {

const Foreign* Source::refusal() const {
  const auto found = std::ranges::find_if(foreign, &Foreign::refused);
  return found == foreign.end() ? nullptr : &*found;
}

SyntaxError::SyntaxError(std::string found, Span where)
    : InputError("the regex has " + found + ", at character " + std::to_string(where.start + 1)),
      fault(std::move(found)),
      span(where) {}

}  // namespace inferex::source
