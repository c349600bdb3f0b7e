#include "errors.hpp"

#include <string>

#include "carom/error.hpp"

using emscripten::val;

/// JavaScript prints the number, which saves linking the standard library's tables for it.
std::string carom::numberText(double value) {
  return val::module_property("numberText")(value).as<std::string>();
}

void carom::web::reportException() {
  const val onError = val::module_property("onError");
  try {
    throw;
  } catch (const Error& error) {
    onError(val::u8string(error.what()));
  } catch (...) {
    // The standard library throws only for want of memory, which needs no message.
    onError(val());
  }
}
