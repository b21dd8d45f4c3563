find_program(PYTHON3 python3 REQUIRED)

foreach(part accuracy programs use)
  add_test(NAME rewrite_${part} COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}.py
    $<TARGET_FILE:inferex>)
endforeach()
