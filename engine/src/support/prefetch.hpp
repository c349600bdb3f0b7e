#pragma once

namespace carom {

/// Starts to bring a number's cache line in. Wasm has no instruction for that, so this is a load
/// that nothing waits for.
template <class Number>
[[gnu::always_inline]] inline void prefetch(const Number& number) {
  [[maybe_unused]] const Number copy = *static_cast<const volatile Number*>(&number);
}

}  // namespace carom
