inferex_test(server_tests inferex_server)
target_sources(server_tests PRIVATE process.cpp editor.cpp)
target_compile_definitions(server_tests PRIVATE INFEREX_BINARY="$<TARGET_FILE:inferex>")
add_dependencies(server_tests inferex)

# Debian's own Python is the one that sees Debian's python3-yaml.
find_program(SYSTEM_PYTHON3 python3 HINTS /usr/bin REQUIRED)
add_test(NAME edits COMMAND ${SYSTEM_PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/edits/run.py
  $<TARGET_FILE:inferex>)
