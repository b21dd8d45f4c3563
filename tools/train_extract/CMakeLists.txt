find_package(nlohmann_json REQUIRED)
add_executable(train_extract main.cpp)
target_link_libraries(train_extract PRIVATE inferex_engine nlohmann_json::nlohmann_json)
