find_package(benchmark REQUIRED)
add_executable(carom_benchmarks cases.cpp)
target_link_libraries(carom_benchmarks PRIVATE carom::carom benchmark::benchmark)
set_target_properties(carom_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
