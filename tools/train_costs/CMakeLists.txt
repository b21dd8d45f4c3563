find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(train_costs ${sources})
target_link_libraries(train_costs PRIVATE inferex_tasks inferex_engine CLI11::CLI11 Threads::Threads)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(descent.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
