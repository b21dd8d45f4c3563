find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_path(SPDLOG_INCLUDE_DIR spdlog/spdlog.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(inferex_protocol STATIC ${sources})
target_include_directories(inferex_protocol PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(inferex_protocol SYSTEM PRIVATE
  ${ASIO_INCLUDE_DIR} ${SPDLOG_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(inferex_protocol
  PUBLIC nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE ${UTF8PROC_LIBRARY})
if(WIN32)
  target_link_libraries(inferex_protocol PRIVATE ws2_32 mswsock)
endif()
# spdlog and fmt are compiled into this one file, so that the program needs no shared library.
set_source_files_properties(log.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)
