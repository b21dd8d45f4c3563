#pragma once

#include <string_view>

namespace inferex::test {

/// Takes any bytes. Throws std::logic_error when a promise is broken.
using FuzzTarget = void (*)(std::string_view input);

/// The names are those of the folders in tests/fuzz/inputs. Throws for any other.
[[nodiscard]] FuzzTarget fuzz_target_named(std::string_view name);

}  // namespace inferex::test
