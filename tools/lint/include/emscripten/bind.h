// For clang-tidy alone: the two names of Embind's that web/bindings uses. The real header needs a
// wasm target and a newer Clang than many systems have.

#pragma once

namespace emscripten {

template <typename Result, typename... Arguments>
void function(const char* name, Result (*call)(Arguments...));

}  // namespace emscripten

#define EMSCRIPTEN_BINDINGS(name) void bind_##name()
