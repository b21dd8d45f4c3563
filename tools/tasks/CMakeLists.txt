find_package(nlohmann_json REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

add_library(inferex_tasks STATIC pcre.cpp task.cpp)
target_include_directories(inferex_tasks PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(inferex_tasks SYSTEM PUBLIC ${PCRE2_INCLUDE_DIR})
target_link_libraries(inferex_tasks
  PUBLIC inferex_template ${PCRE2_LIBRARY} PRIVATE nlohmann_json::nlohmann_json)
