inferex_test(formats_test inferex_template)
target_include_directories(formats_test PRIVATE ${PROJECT_SOURCE_DIR})
