# It measures memory through /proc and glibc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_executable(bench_paper main.cpp)
target_link_libraries(bench_paper PRIVATE inferex_paper inferex_tasks)
