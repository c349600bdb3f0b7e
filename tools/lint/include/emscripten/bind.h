// For clang-tidy alone, as val.h is.

#pragma once

#include "val.h"

namespace emscripten {

template <class Type>
class class_ {
 public:
  explicit class_(const char* name);
  template <class... Arguments>
  class_& constructor();
  class_& function(const char* name, ...);
};

template <class Type>
class value_object {
 public:
  explicit value_object(const char* name);
  value_object& field(const char* name, ...);
};

template <class Type>
class enum_ {
 public:
  explicit enum_(const char* name);
  enum_& value(const char* name, Type value);
};

void function(const char* name, ...);
void constant(const char* name, ...);

template <class Type>
void register_optional();

template <class Type>
void register_type(const char* name);

}  // namespace emscripten

#define EMSCRIPTEN_BINDINGS(name) void bind_##name()
