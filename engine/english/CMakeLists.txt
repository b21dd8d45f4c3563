# Compiles the model's text files in.
foreach(part grammar things fillers weights)
  file(READ model/${part}.txt ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS model/${part}.txt)
endforeach()
configure_file(model_text.h.in model_text.h @ONLY)
target_include_directories(inferex_english PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
