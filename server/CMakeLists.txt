find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(inferex_server STATIC ${sources})
inferex_unite_folders(inferex_server)
target_link_libraries(inferex_server PUBLIC inferex_engine inferex_protocol)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS INFEREX_VERSION="${PROJECT_VERSION}")

add_executable(inferex main.cpp)
target_link_libraries(inferex PRIVATE inferex_server CLI11::CLI11)
