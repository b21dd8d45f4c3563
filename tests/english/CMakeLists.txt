inferex_test(english_test english_learner)
target_compile_definitions(english_test PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
