find_program(PYTHON3 python3 REQUIRED)
add_test(NAME manual COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:inferex>)
