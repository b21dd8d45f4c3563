# scripts/platforms runs this, and the folder's other tests, on the other builds.
find_program(PYTHON3 python3 REQUIRED)
add_test(NAME streams COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/streams.py
  $<TARGET_FILE:inferex>)
