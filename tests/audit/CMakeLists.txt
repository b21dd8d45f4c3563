find_program(SYSTEM_PYTHON3 python3 HINTS /usr/bin REQUIRED)
add_test(NAME audit COMMAND ${SYSTEM_PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
  $<TARGET_FILE:inferex>)
