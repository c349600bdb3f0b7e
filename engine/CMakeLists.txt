# What runs for every collision or contact is built for speed. In wasm, the rest is built for size.
set(hot_sources
  src/geometry/curved_impact.cpp
  src/geometry/flight.cpp
  src/geometry/straight_impact.cpp
  src/index/circle_grid.cpp
  src/index/lattice.cpp
  src/index/piece_index.cpp
  src/solvers/contact/bounces.cpp
  src/solvers/contact/contact_finder.cpp
  src/solvers/contact/contact_solver.cpp
  src/solvers/contact/containment.cpp
  src/solvers/contact/sleep.cpp
  src/solvers/contact/soft_step.cpp
  src/solvers/contact/soft_step_packing.cpp
  src/solvers/exact/calendar.cpp
  src/solvers/exact/circle_collisions.cpp
  src/solvers/exact/exact_solver.cpp
  src/solvers/exact/planning.cpp
  src/solvers/exact/read_ahead.cpp
  src/solvers/exact/special_planning.cpp
  src/solvers/exact/wall_collisions.cpp
  src/world/world_arrays.cpp)
set(cold_sources
  src/events/event_log.cpp
  src/events/sensors.cpp
  src/index/scale.cpp
  src/pushing/crowd.cpp
  src/pushing/drag.cpp
  src/pushing/easing.cpp
  src/pushing/wall_guard.cpp
  src/queries/cast.cpp
  src/queries/overlap.cpp
  src/solvers/exact/wedging.cpp
  src/solvers/tutorial_solver.cpp
  src/stage/circle_edits.cpp
  src/stage/fixed_edits.cpp
  src/stage/fixed_shape.cpp
  src/stage/indexing.cpp
  src/support/key_set.cpp
  src/support/list.cpp
  src/world/checks.cpp
  src/world/lookup.cpp
  src/world/simulation.cpp
  src/world/world.cpp
  src/world/world_reading.cpp)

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
foreach(group hot cold)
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
  target_compile_options(carom_hot PRIVATE -O2 -fno-vectorize -fno-unroll-loops -fignore-exceptions)
  target_compile_options(carom_cold PRIVATE -Oz)
else()
  set_target_properties(carom carom_hot carom_cold PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
