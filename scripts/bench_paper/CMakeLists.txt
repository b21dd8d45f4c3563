find_package(nlohmann_json REQUIRED)
add_executable(bench_paper main.cpp heap_meter.cpp)
target_link_libraries(bench_paper PRIVATE inferex_engine nlohmann_json::nlohmann_json)
