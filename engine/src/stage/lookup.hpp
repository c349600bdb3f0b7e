#pragma once

#include <optional>

#include "stage/stage.hpp"

namespace carom {

/// Where anything that has an id is kept.
struct Thing {
  Kind kind;
  Slot slot;
};

std::optional<Thing> findAny(const Stage& stage, Id id);
/// A circle or a fixed shape.
std::optional<ShapeRef> find(const Stage& stage, Id id);

}  // namespace carom
