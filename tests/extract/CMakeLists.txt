find_program(PYTHON3 python3 REQUIRED)
add_test(NAME extract COMMAND ${CMAKE_COMMAND} -E env
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/train_extract:${PROJECT_SOURCE_DIR}/tools/bench_speed
  ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:inferex>)
