find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# A library, so that the tests can run the learner.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(english_learner STATIC ${sources})
target_link_libraries(english_learner PUBLIC inferex_engine PRIVATE nlohmann_json::nlohmann_json)

add_executable(train_english main.cpp)
target_link_libraries(train_english PRIVATE english_learner CLI11::CLI11)
set_source_files_properties(main.cpp suite.cpp PROPERTIES COMPILE_OPTIONS -O0)
