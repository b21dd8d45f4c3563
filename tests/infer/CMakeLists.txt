find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

inferex_test(infer_test inferex_engine ${PCRE2_LIBRARY})
target_include_directories(infer_test SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
