#pragma once

#include <memory>
#include <type_traits>

namespace carom {

/// As `value = {}`, without the code that assigns each member.
template <class Value>
void renew(Value& value) {
  static_assert(std::is_nothrow_default_constructible_v<Value>);
  std::destroy_at(&value);
  std::construct_at(&value);
}

}  // namespace carom
