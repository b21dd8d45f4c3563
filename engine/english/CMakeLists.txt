# Compiles the model's text files in.
foreach(part grammar things changes fillers weights ranking repairs synonyms)
  file(READ model/${part}.txt ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS model/${part}.txt)
endforeach()
configure_file(model_text.cpp.in model_text.cpp @ONLY)
target_sources(inferex_english PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/model_text.cpp)
