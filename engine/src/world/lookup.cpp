#include "world/lookup.hpp"

#include <algorithm>
#include <array>

#include "world/checks.hpp"

namespace carom {

// Slots are in the order of ids, so a binary search finds it.
std::optional<ShapeRef> find(const Stage& stage, Id id) {
  const List<Id>& ids = stage.circles.ids;
  if (const auto at = std::ranges::lower_bound(ids, id); at != ids.end() && *at == id) {
    const auto slot = static_cast<Slot>(at - ids.begin());
    if (stage.circles.bodies[slot].isAlive()) return ShapeRef{slot, false};
  }
  const auto at = std::ranges::lower_bound(stage.fixed, id, {}, &FixedShape::id);
  if (at == stage.fixed.end() || at->id != id || !at->isAlive()) return std::nullopt;
  return ShapeRef{static_cast<Slot>(at - stage.fixed.begin()), true};
}

ShapeRef require(const Stage& stage, Id id) {
  const std::optional<ShapeRef> shape = find(stage, id);
  if (!shape) fail("there is no shape with id ", id);
  return *shape;
}

Slot require(const Stage& stage, Id id, Kind kind) {
  constexpr std::array kNotOfKind{" is not a circle", " is not a fixedCircle",
                                  " is not a fixedPolygon"};
  const ShapeRef shape = require(stage, id);
  if (kindAt(stage, shape) != kind)
    fail("the shape with id ", id, kNotOfKind[static_cast<int>(kind)]);
  return shape.slot;
}

}  // namespace carom
