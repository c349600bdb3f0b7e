# What runs for every collision or contact is built for speed. In wasm, the rest is built for size.
set(hot_sources
  src/flight/calendar.cpp
  src/flight/crossing.cpp
  src/flight/planning.cpp
  src/flight/read_ahead.cpp
  src/flight/special_planning.cpp
  src/geometry/curved_impact.cpp
  src/geometry/flight.cpp
  src/geometry/piece.cpp
  src/geometry/pose.cpp
  src/geometry/straight_impact.cpp
  src/index/circle_grid.cpp
  src/index/lattice.cpp
  src/index/piece_index.cpp
  src/queries/wall_guard.cpp
  src/rest/effort.cpp
  src/rest/graph.cpp
  src/rest/island_solver.cpp
  src/rest/neighbours.cpp
  src/rest/packed_rows.cpp
  src/rest/preparing.cpp
  src/rest/sweeping.cpp
  src/step/held_planning.cpp
  src/step/impacts.cpp
  src/step/timeline.cpp
  src/support/archive.cpp
  src/world/world_arrays.cpp)
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)
list(REMOVE_ITEM cold_sources ${hot_sources} src/world/number_text.cpp)

add_library(carom STATIC src/world/number_text.cpp)
add_library(carom::carom ALIAS carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# A fused multiply-add rounds differently. The flag is public because the headers' inline functions
# are shared with the program, whose copy the linker may keep.
target_compile_options(carom PUBLIC -ffp-contract=off)

# Each group is compiled as one file, which inlines across it and builds far faster than link-time
# optimisation.
option(CAROM_UNITY "Compile the engine as two files" ON)
foreach(group cold hot)
  add_library(carom_${group} OBJECT ${${group}_sources})
  set_target_properties(carom_${group} PROPERTIES UNITY_BUILD ${CAROM_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_compile_features(carom_${group} PRIVATE cxx_std_20)
  target_include_directories(carom_${group} PRIVATE include src)
  target_compile_options(carom_${group} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
  target_compile_options(carom_${group} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
  target_sources(carom PRIVATE $<TARGET_OBJECTS:carom_${group}>)
endforeach()

if(EMSCRIPTEN)
  # Only running out of memory throws in the hot code, which keeps its lists in the world.
  target_compile_options(carom_hot PRIVATE -O2 -fno-vectorize -fno-unroll-loops -fignore-exceptions -mllvm -inline-threshold=100)
  target_compile_options(carom_cold PRIVATE -Oz)
else()
  set_target_properties(carom carom_hot carom_cold PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
