add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC inferex_server)

inferex_test(fuzz_replay fuzz_targets)
target_compile_definitions(fuzz_replay PRIVATE INFEREX_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")

# Always compiled, so that it is linted; linked only where libFuzzer supplies `main`.
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(INFEREX_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
