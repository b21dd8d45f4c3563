// A regex with named groups as two programs that parse logs want it.
#pragma once

#include <string>
#include <vector>

#include "engine/fields/grouped.h"

namespace inferex {

struct Export {
  /// For fail2ban, a line for each form of message.
  std::string text;
  std::vector<std::string> notes;
};

/// A `failregex`: `<HOST>` for the client's address, and no timestamp, since fail2ban cuts that out
/// before it matches. Throws InputError if no field holds an address.
[[nodiscard]] Export for_fail2ban(const Grouped& grouped);

/// `%{IP:client}` where one of grok's own patterns takes a field's values, and else a named group.
[[nodiscard]] Export for_grok(const Grouped& grouped);

}  // namespace inferex
