// One program serves every target, as each would take long to link. INFEREX_FUZZ names the target.
#include <cstddef>
#include <cstdlib>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  static const char* const name = std::getenv("INFEREX_FUZZ");
  static const auto target = inferex::test::fuzz_target_named(name != nullptr ? name : "");
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
