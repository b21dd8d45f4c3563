add_subdirectory(english)

find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
# The archive comes first: every shared library adds to start-up.
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(inferex_engine STATIC ${sources})
target_include_directories(inferex_engine PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
target_include_directories(inferex_engine SYSTEM PUBLIC ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(inferex_engine PUBLIC ${UTF8PROC_LIBRARY})
