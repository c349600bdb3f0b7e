#pragma once

#include <optional>

#include "stage/stage.hpp"

namespace carom {

std::optional<ShapeRef> find(const Stage& stage, Id id);

/// These throw if there is no such shape, or it is of another kind.
ShapeRef require(const Stage& stage, Id id);
Slot require(const Stage& stage, Id id, Kind kind);

inline Kind kindAt(const Stage& stage, ShapeRef shape) {
  return shape.isFixed ? stage.fixed[shape.slot].kind() : Kind::kCircle;
}

}  // namespace carom
