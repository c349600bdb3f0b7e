file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(engine_tests ${test_sources})
target_link_libraries(engine_tests PRIVATE carom::carom GTest::gtest_main nlohmann_json::nlohmann_json)
target_compile_definitions(engine_tests PRIVATE CAROM_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
# The engine does the work; optimising the tests themselves only slows the build.
target_compile_options(engine_tests PRIVATE -O1)
gtest_discover_tests(engine_tests DISCOVERY_TIMEOUT 60)
