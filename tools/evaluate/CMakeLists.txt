find_package(CLI11 REQUIRED)
add_executable(evaluate main.cpp)
target_link_libraries(evaluate PRIVATE inferex_engine inferex_tasks CLI11::CLI11)
# CLI11 takes far longer to optimise than to run.
target_compile_options(evaluate PRIVATE -O0)
