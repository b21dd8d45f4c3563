add_executable(compile_catalogue main.cpp outlines.cpp rows.cpp)
target_include_directories(compile_catalogue PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(compile_catalogue PRIVATE inferex_automata)
