#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"

TEST_CASE("the fuzzers' seeds, and the inputs on which they found a fault, pass") {
  for (const auto& folder : std::filesystem::directory_iterator(INFEREX_FUZZ_INPUTS)) {
    const auto target = inferex::test::fuzz_target_named(folder.path().filename().string());
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      INFO(file.path().string());
      std::ostringstream input;
      input << std::ifstream(file.path(), std::ios::binary).rdbuf();
      CHECK_NOTHROW(target(input.str()));
    }
  }
}
