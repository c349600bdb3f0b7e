file(GLOB driver CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/engine/support/*.cpp)
# These two need the libraries of the tests.
list(FILTER driver EXCLUDE REGEX "/(data|trial)\\.cpp$")
add_executable(fuzz_engine engine.cpp ${driver})
target_link_libraries(fuzz_engine PRIVATE carom::carom)
target_link_options(fuzz_engine PRIVATE -fsanitize=fuzzer)

# Only the engine's branches steer the search. Tracing comparisons is no help with doubles.
foreach(group carom_hot carom_cold)
  target_compile_options(${group} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endforeach()
