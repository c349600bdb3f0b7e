// Lists of numbers cross as typed arrays, under the names that TypeScript is to know them by.
#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <iterator>
#include <vector>

namespace carom::web {

EMSCRIPTEN_DECLARE_VAL_TYPE(Uint8Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Uint32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Float64Array)
/// A typed or a plain array.
EMSCRIPTEN_DECLARE_VAL_TYPE(Numbers)
/// Made without a copy in wasm memory, for which there may be no room.
EMSCRIPTEN_DECLARE_VAL_TYPE(Text)

/// It lasts until the items move or the memory grows, which empties it.
template <class Items>
emscripten::val viewOf(const Items& items) {
  return emscripten::val(emscripten::typed_memory_view(std::size(items), std::data(items)));
}

template <class Items>
emscripten::val copyOf(const Items& items) {
  return viewOf(items).template call<emscripten::val>("slice");
}

template <class Item>
std::vector<Item> vectorOf(const emscripten::val& array) {
  return emscripten::convertJSArrayToNumberVector<Item>(array);
}

}  // namespace carom::web
