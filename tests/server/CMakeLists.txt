inferex_test(server_test inferex_server)
target_sources(server_test PRIVATE process.cpp editor.cpp)
target_compile_definitions(server_test PRIVATE INFEREX_BINARY="$<TARGET_FILE:inferex>")
add_dependencies(server_test inferex)
