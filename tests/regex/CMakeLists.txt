# The oracles run millions of times, so unlike the tests they are optimised.
add_library(regex_oracles STATIC oracles.cpp)
target_link_libraries(regex_oracles PUBLIC inferex_engine)

inferex_test(regex_test regex_oracles)
