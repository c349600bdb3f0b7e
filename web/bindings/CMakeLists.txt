# engine.mjs and engine.wasm, which tools/bundler folds into dist/carom.js.
add_executable(engine bindings.cpp)
target_link_libraries(engine PRIVATE carom::carom embind)
set_target_properties(engine PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(engine PRIVATE -Oz)
target_link_options(engine PRIVATE
  # Browsers optimise a function for its next call, so one that had swallowed the solvers would run
  # a whole step slowly, and take long to compile.
  -Oz -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40
  # The API hands over the compiled wasm itself, so the glue needs to know no environment.
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
  -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=wasmMemory
  # No eval, so that a content security policy need only allow wasm.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # Running out of memory throws std::bad_alloc instead of ending every world.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0
  # Memory grows by a twentieth at a time, so that a large world holds little that it does not use.
  -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
  -sMALLOC=emmalloc -sINITIAL_HEAP=1MB -sSTACK_SIZE=256KB)

# unpacker.wasm, which needs no glue.
add_executable(unpacker unpacker.cpp)
set_target_properties(unpacker PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(unpacker PRIVATE -Os -fno-vectorize)
target_link_options(unpacker PRIVATE -Os --no-entry -sEXPORTED_FUNCTIONS=_packedAddress,_unpack -sINITIAL_HEAP=0)
