// For clang-tidy alone: the names of Embind's that web/bindings uses. The real headers need a wasm
// target and a newer Clang than many systems have.

#pragma once

#include <cstddef>
#include <vector>

namespace emscripten {

class val {
 public:
  val();
  template <class Value>
  explicit val(const Value& value);
  val(const val& other);
  ~val();

  static val object();
  static val u8string(const char* text);
  static val module_property(const char* name);

  [[nodiscard]] bool isUndefined() const;
  template <class Value>
  Value as() const;
  template <class Result, class... Arguments>
  Result call(const char* method, Arguments&&... arguments) const;
  template <class Value>
  val operator()(const Value& argument) const;
  val operator[](const char* name) const;
  void set(const char* name, const val& value);
};

template <class Item>
const Item* typed_memory_view(std::size_t size, const Item* items);

template <class Item>
std::vector<Item> convertJSArrayToNumberVector(const val& array);

}  // namespace emscripten

#define EMSCRIPTEN_DECLARE_VAL_TYPE(name) using name = emscripten::val;
