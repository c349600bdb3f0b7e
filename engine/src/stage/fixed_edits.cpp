#include <algorithm>
#include <utility>

#include "stage/stage.hpp"
#include "support/constants.hpp"

namespace carom {

void Stage::addFixed(FixedShape shape) {
  const auto slot = static_cast<Slot>(fixed.size());
  fixed.emplace_back().id = shape.id;
  setFixed(slot, std::move(shape));
}

void Stage::setFixed(Slot slot, FixedShape shape) {
  FixedShape& old = fixed[slot];
  const Vec velocity = shape.motion.velocity;
  const bool isOnlySteered = shape.outline == old.outline && shape.isSensor == old.isSensor &&
                             shape.surface == old.surface &&
                             shape.motion.position == old.centreAt(now);
  ++fixedRevision;
  if (isOnlySteered) {
    if (velocity != old.motion.velocity) setFixedVelocity(slot, velocity);
    return;
  }

  if (old.isAlive()) removeFixed(slot);
  shape.id = old.id;
  shape.time = now;
  old = std::move(shape);
  count(old, 1);
  if (old.isMoving()) moving.push_back(slot);
  file(slot, 0);
  markAround(slot);
  if (old.isSensor) return;
  for (const Flag flag : {kPlaced, kUnsettled, kFresh}) markNear(slot, flag);
}

void Stage::removeFixed(Slot slot) {
  markAround(slot);
  unfile(slot);
  count(fixed[slot], -1);
  moving.erase(slot);
  fixed[slot].outline = {};
  ++fixedRevision;
}

void Stage::placeFixed(Slot slot, Vec centre) {
  markAround(slot);
  fixed[slot].motion.position = centre;
  fixed[slot].time = now;
  unfile(slot);
  file(slot, 0);
  markAround(slot);
  ++fixedRevision;
}

void Stage::setFixedVelocity(Slot slot, Vec velocity) {
  FixedShape& shape = fixed[slot];
  const bool wasMoving = shape.isMoving();
  shape.motion = {shape.centreAt(now), velocity};
  shape.time = now;
  ++fixedRevision;
  if (wasMoving && !shape.isMoving()) moving.erase(slot);
  if (!wasMoving && shape.isMoving()) moving.push_back(slot);
  if (!shape.isSensor) markNear(slot, kDisturbed);
  keepFiled(slot, kTick);
}

void Stage::keepFiled(Slot slot, double seconds) {
  const FixedShape& shape = fixed[slot];
  const bool isOnLeash = shape.isOnLeashAt(now) && shape.isOnLeashAt(now + seconds);
  const double needed = length(shape.motion.velocity) * std::max(seconds, kLeashTime);
  if (isOnLeash && shape.leash <= 8 * (needed + scale.cellSize)) return;
  unfile(slot);
  file(slot, seconds);
  if (!shape.isSensor) markNear(slot, kDisturbed);
}

void Stage::markNear(Slot slot, Flag flag) {
  const FixedShape& shape = fixed[slot];
  const double margin = shape.leash + kContactMargin * scale.radius;
  for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
    const Region region = Region::around(shape.outline.piece(index, shape.filedAt), margin);
    for (const Slot circle : circlesNear(region)) mark(circle, flag);
  }
}

/// Marks the circles that the shape's coming or going affects.
void Stage::markAround(Slot slot) {
  const FixedShape& shape = fixed[slot];
  if (!shape.isSensor) return markNear(slot, kDisturbed);
  for (const Slot circle : circlesNear(shape.outline.bounds(shape.centreAt(now)))) {
    mark(circle, kUnsensed);
  }
}

void Stage::count(const FixedShape& shape, int change) {
  count(shape.surface, change);
  census.sensors += shape.isSensor ? change : 0;
  census.vertices += change * shape.outline.vertices.size();
  churn_ += shape.outline.vertices.size();
}

}  // namespace carom
