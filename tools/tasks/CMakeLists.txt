find_package(nlohmann_json REQUIRED)

add_library(inferex_tasks STATIC task.cpp)
target_include_directories(inferex_tasks PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inferex_tasks
  PUBLIC inferex_template inferex_pcre PRIVATE nlohmann_json::nlohmann_json)
