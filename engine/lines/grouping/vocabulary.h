// What a reader of logs knows about single words. Words of other languages are all `unknown`, and
// are judged by how they vary.
#pragma once

#include <cstdint>
#include <string_view>

namespace inferex::grouping {

enum class Meaning : std::uint8_t {
  unknown,
  calendar,     ///< a month, a day of the week or a time zone
  unit,         ///< part of the value, if a number stands before it
  nothing,      ///< `null`, `n/a` and the like
  truth,        ///< `true` or `false`
  level,        ///< `INFO`, `warning`
  message,      ///< the key under which a structured log keeps its message
  preposition,  ///< a name may follow: `from`
  lead,         ///< a name often follows: `user`
  event,        ///< says what happened, so it is seldom a name: `started`, `up`
};

/// Case does not matter, except that calendar words start with a capital.
[[nodiscard]] Meaning meaning_of(std::string_view word);

}  // namespace inferex::grouping
