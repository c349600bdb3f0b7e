// C++ exceptions become JavaScript errors here.
#pragma once

#include <emscripten/val.h>

#include <functional>
#include <type_traits>

namespace carom::web {

/// Hands the message of the exception being handled to the module's `onError`.
void reportException();

/// Embind frees a call's arguments only if the call returns. So one that fails reports why and
/// returns a blank, and `attempt` in web/api/engine.ts then throws the error.
template <auto kCall, class Result, class Self, class... Arguments>
Result callGuarded(Self& self, Arguments... arguments) {
  try {
    return std::invoke(kCall, self, arguments...);
  } catch (...) {
    reportException();
  }
  if constexpr (std::is_base_of_v<emscripten::val, Result>) {
    return Result(emscripten::val());
  } else {
    return Result();
  }
}

template <auto kCall, class Result, class Self, class... Arguments>
constexpr auto guardFor(Result (Self::* /*unused*/)(Arguments...)) {
  return &callGuarded<kCall, Result, Self, Arguments...>;
}

template <auto kCall, class Result, class Self, class... Arguments>
constexpr auto guardFor(Result (Self::* /*unused*/)(Arguments...) const) {
  return &callGuarded<kCall, Result, Self, Arguments...>;
}

template <auto kCall, class Result, class Self, class... Arguments>
constexpr auto guardFor(Result (* /*unused*/)(Self&, Arguments...)) {
  return &callGuarded<kCall, Result, Self, Arguments...>;
}

/// A method, or a function that takes its object first, as Embind is to be given it.
template <auto kCall>
inline constexpr auto guarded = guardFor<kCall>(kCall);

}  // namespace carom::web
