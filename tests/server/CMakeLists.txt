inferex_test(server_tests inferex_server)
target_sources(server_tests PRIVATE process.cpp editor.cpp)
target_compile_definitions(server_tests PRIVATE INFEREX_BINARY="$<TARGET_FILE:inferex>")
add_dependencies(server_tests inferex)
