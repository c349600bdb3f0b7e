# What runs for every collision or contact is built for speed. In wasm, the rest is built for size.
set(hot_sources
  src/geometry/curved_impact.cpp
  src/geometry/flight.cpp
  src/geometry/straight_impact.cpp
  src/index/circle_grid.cpp
  src/solvers/contact/contact_finder.cpp
  src/solvers/contact/contact_solver.cpp
  src/solvers/contact/soft_step.cpp
  src/solvers/contact/soft_step_packing.cpp
  src/solvers/exact/calendar.cpp
  src/solvers/exact/collisions.cpp
  src/solvers/exact/exact_solver.cpp
  src/solvers/exact/planning.cpp
  src/world/world_arrays.cpp)
set(cold_sources
  src/events/event_log.cpp
  src/events/sensors.cpp
  src/index/lattice.cpp
  src/index/piece_index.cpp
  src/index/scale.cpp
  src/pushing/crowd.cpp
  src/pushing/drag.cpp
  src/pushing/easing.cpp
  src/pushing/wall_guard.cpp
  src/queries/cast.cpp
  src/queries/overlap.cpp
  src/solvers/contact/bounces.cpp
  src/solvers/contact/containment.cpp
  src/solvers/contact/sleep.cpp
  src/solvers/exact/wedging.cpp
  src/solvers/tutorial_solver.cpp
  src/stage/circle_edits.cpp
  src/stage/fixed_edits.cpp
  src/stage/fixed_shape.cpp
  src/stage/indexing.cpp
  src/world/checks.cpp
  src/world/lookup.cpp
  src/world/number_text.cpp
  src/world/simulation.cpp
  src/world/world.cpp
  src/world/world_reading.cpp)

add_library(carom STATIC ${hot_sources} ${cold_sources})
add_library(carom::carom ALIAS carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
# A fused multiply-add rounds differently. The flag is public because the headers' inline functions
# are shared with the program, whose copy the linker may keep.
target_compile_options(carom PUBLIC -ffp-contract=off PRIVATE -fno-fast-math -fno-math-errno)

if(EMSCRIPTEN)
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(${hot_sources} PROPERTIES
    COMPILE_OPTIONS "-O2;-fno-vectorize;-fno-unroll-loops")
else()
  set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
