# engine.mjs and engine.wasm, which tools/bundler folds into dist/carom.js, and their types.
add_executable(engine errors.cpp values.cpp world.cpp)
target_link_libraries(engine PRIVATE carom::carom embind)
set_target_properties(engine PROPERTIES
  SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ON)
# The names of types would serve only Embind's messages about types that were never bound.
target_compile_options(engine PRIVATE -Oz -fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
# Browsers optimise a function for its next call, so one that had swallowed the solvers would run a
# whole step slowly, and take long to compile.
set(inlining --one-caller-inline-max-function-size=40)
target_link_options(engine PRIVATE
  -Oz -fno-rtti -sBINARYEN_EXTRA_PASSES=${inlining} --profiling-funcs
  # The API hands over the wasm itself, so the glue fetches nothing and knows no environment.
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
  -sFILESYSTEM=0
  # Jest's jsdom has no TextDecoder, which -Oz would take for granted.
  -sTEXTDECODER=1
  -sEXPORTED_RUNTIME_METHODS=wasmMemory,stackSave,stackRestore,decrementExceptionRefcount,lengthBytesUTF8,stringToUTF8Array
  --emit-tsd engine.d.ts
  # No eval, so that a content security policy need only allow wasm.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # Running out of memory throws std::bad_alloc instead of ending every world.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0
  # Memory grows by a twentieth at a time, so that a large world holds little that it does not use.
  -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
  -sMALLOC=emmalloc -sINITIAL_HEAP=1MB -sSTACK_SIZE=256KB)

# In the order of their names, like functions lie together, and gzip better. Then the names go.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(TARGET engine POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND ${binaryen}/bin/wasm-opt engine.wasm -o engine.wasm
    -Oz --traps-never-happen ${inlining} --reorder-functions-by-name --strip-debug
    --enable-simd --enable-exception-handling --enable-bulk-memory --enable-nontrapping-float-to-int)
