find_program(PYTHON3 python3 REQUIRED)

inferex_test(host_literal_test inferex_server)

add_executable(print_cases print_cases.cpp)
target_link_libraries(print_cases PRIVATE inferex_server)

add_test(NAME dialects COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
  $<TARGET_FILE:print_cases> $<TARGET_FILE:inferex>)
set_tests_properties(dialects PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME fields COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/fields.py $<TARGET_FILE:inferex>)

add_test(NAME dialects_in_use COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/in_use.py
  $<TARGET_FILE:inferex>)

add_executable(run_cases run_cases.cpp)
target_link_libraries(run_cases PRIVATE inferex_convert)

add_test(NAME dialects_reading COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/reading.py
  $<TARGET_FILE:run_cases>)
set_tests_properties(dialects_reading PROPERTIES SKIP_RETURN_CODE 77)
