find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
# The archive comes first: every shared library adds to start-up.
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_8_LIBRARY NAMES libpcre2-8.a pcre2-8 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(Threads REQUIRED)

# What programs link: every layer, and the root from which their own headers are included.
add_library(inferex_engine INTERFACE)
target_include_directories(inferex_engine INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

# Makes a folder a library that can include only its own headers and those of the layers named.
# Its include path holds a link to that one folder, so any other include fails to compile.
function(inferex_layer name)
  if(CMAKE_HOST_WIN32) # where making a link takes a privilege
    set(view ${PROJECT_SOURCE_DIR})
  else()
    set(view ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${view}/engine)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${view}/engine/${name} SYMBOLIC)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(inferex_${name} STATIC ${sources})
  inferex_unite_folders(inferex_${name})
  target_include_directories(inferex_${name} PUBLIC ${view})
  list(TRANSFORM ARGN PREPEND inferex_)
  target_link_libraries(inferex_${name} PUBLIC ${ARGN})
  target_link_libraries(inferex_engine INTERFACE inferex_${name})
endfunction()

inferex_layer(text)
inferex_layer(pcre text)
inferex_layer(regex text)
inferex_layer(automata regex)
inferex_layer(source pcre regex)
inferex_layer(dialects automata source)
inferex_layer(formats automata)
inferex_layer(template formats)
inferex_layer(search automata)
inferex_layer(paper search template)
inferex_layer(model search template)
inferex_layer(english formats)
inferex_layer(lines template)
inferex_layer(convert dialects)
inferex_layer(explain convert template)
inferex_layer(extract dialects formats pcre)
inferex_layer(untidy lines)
inferex_layer(fields dialects pcre untidy)
inferex_layer(infer english fields explain lines model paper)
inferex_layer(repair infer)
inferex_layer(audit infer)
inferex_layer(rewrite dialects)

target_include_directories(inferex_text SYSTEM PUBLIC ${UTF8PROC_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(inferex_text PUBLIC ${UTF8PROC_LIBRARY} tsl::robin_map Threads::Threads)
target_include_directories(inferex_pcre SYSTEM PUBLIC ${PCRE2_INCLUDE_DIR})
target_link_libraries(inferex_pcre PUBLIC ${PCRE2_8_LIBRARY})

add_subdirectory(english)

file(GLOB rows CONFIGURE_DEPENDS formats/catalogue/*.txt)
add_custom_command(OUTPUT catalogue_tables.cpp
  COMMAND compile_catalogue catalogue_tables.cpp ${rows}
  DEPENDS compile_catalogue ${rows} VERBATIM)
target_sources(inferex_formats PRIVATE catalogue_tables.cpp)
