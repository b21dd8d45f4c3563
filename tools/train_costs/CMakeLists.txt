find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(train_costs ${sources})
target_link_libraries(train_costs PRIVATE inferex_engine nlohmann_json::nlohmann_json CLI11::CLI11)
