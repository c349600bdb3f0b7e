#include "errors.hpp"

#include <string>

#include "carom/error.hpp"

using emscripten::val;

/// JavaScript prints the number, which saves linking the standard library's tables for it.
std::string carom::numberText(double value) {
  return val::module_property("numberText")(value).as<std::string>();
}

/// Embind's only use of printf is to name a type that was never bound, which costs 2 KB.
extern "C" int siprintf(char* text, const char* /*format*/, ...) {  // NOLINT(cert-dcl50-cpp)
  *text = 0;
  return 0;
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
