#include <algorithm>
#include <utility>

#include "stage/stage.hpp"
#include "support/constants.hpp"

namespace carom {
namespace {

template <class Shapes>
Slots numberTheLiving(const Shapes& shapes) {
  Slots newSlots;
  Slot count = 0;
  newSlots.reserve(shapes.size());
  for (const auto& shape : shapes) newSlots.push_back(shape.isAlive() ? count++ : kNoSlot);
  return newSlots;
}

/// For a stage with no circles: cells about as wide as the pieces are long.
Scale scaleOfPieces(const std::vector<FixedShape>& shapes, std::size_t vertices) {
  double total = 0;
  for (const FixedShape& shape : shapes) {
    for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
      const Piece piece = shape.outline.piece(index, {});
      total += length(piece.to - piece.from) + 2 * piece.ringRadius;
    }
  }
  return total > 0 ? Scale{std::max(1e-9, total / static_cast<double>(vertices)), 0} : Scale{};
}

}  // namespace

std::span<Slot> Stage::circlesNear(const Region& region, std::uint32_t mostPerChain) const {
  found_.clear();
  grid.gather(circles.bodies, region, found_, mostPerChain);
  return found_;
}

const List<PieceRef>& Stage::piecesNear(const PieceIndex& index, const Region& region) const {
  return index.near({region.from, region.to, std::max(0.0, region.radius - scale.radius),
                     region.hole - scale.radius});
}

// Pieces are filed with a common circle's radius around them, so that such a circle finds all that
// it could touch by looking in its own cell.
void Stage::file(Slot slot, double seconds) {
  FixedShape& shape = fixed[slot];
  shape.filedAt = shape.centreAt(now);
  shape.leash = length(shape.motion.velocity) * std::max(1.5 * seconds, kLeashTime);
  if (shape.isMoving()) shape.leash += scale.radius;

  constexpr double kEntryBudget = 1 << 20;
  const double mostCells = std::clamp(kEntryBudget / census.vertices, 32.0, 4096.0);
  const double margin =
      scale.radius * (1 + kWallMargin) + shape.leash + 2 * kCellSlack * scale.cellSize;
  PieceIndex& outlines = shape.isSensor ? sensorOutlines : walls;
  for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
    const Piece piece = shape.outline.piece(index, shape.filedAt);
    outlines.add({slot, index}, Region::around(piece, margin), mostCells);
  }
  areas.add({slot, 0}, shape.outline.bounds(shape.filedAt).widened(margin), 16);
}

void Stage::unfile(Slot slot) {
  (fixed[slot].isSensor ? sensorOutlines : walls).removeShape(slot);
  areas.removeShape(slot);
}

void Stage::restartClock() {
  if (now == 0) return;
  for (Slot slot = 0; slot < circles.size(); ++slot) {
    const Rotation rotation = rotationOf(slot);
    circles.rotations[slot] = {rotation.angle, rotation.spin, 0};
    circles.bodies[slot].motion = motionOf(slot);
    circles.bodies[slot].time = 0;
  }
  for (FixedShape& shape : fixed) {
    shape.motion.position = shape.centreAt(now);
    shape.time = 0;
  }
  for (Wedge& wedge : wedges) wedge.releaseTime -= now;
  epoch += std::exchange(now, 0);
}

bool Stage::needsReindex(bool isAboutToStep) const {
  // Each rule waits for as much work as a rebuild takes, so rebuilds add a constant factor.
  const std::size_t size = indexed_.circles + indexed_.vertices;
  return (isAboutToStep && !wasIndexedForStep_) || churn_ > size + 256 ||
         census.circles > 2 * indexed_.circles || census.vertices > 2 * indexed_.vertices + 16 ||
         isCrowded();
}

Renumbering Stage::closeHoles() {
  Renumbering newSlots{numberTheLiving(circles.bodies), numberTheLiving(fixed)};
  circles.forEachArray(
      [&](auto& array) { array.setSize(moveToNewSlots(array, newSlots.circles)); });
  fixed.erase(fixed.begin() + moveToNewSlots(fixed, newSlots.fixed), fixed.end());
  for (Wedge& wedge : wedges) wedge.circle = newSlots.circles[wedge.circle];
  for (Slots* list : {&disturbed, &unsettled, &unsensed}) {
    for (Slot& slot : *list) slot = newSlots.circles[slot];
    list->erase(kNoSlot);
  }
  return newSlots;
}

Renumbering Stage::reindex(bool isAboutToStep) {
  grid = CircleGrid();
  Renumbering newSlots = closeHoles();
  census = {.circles = circles.size()};
  for (const Surface& surface : circles.surfaces) count(surface, 1);
  for (const FixedShape& shape : fixed) count(shape, 1);

  const Scale oldScale = scale;
  scale = census.circles > 0 ? chooseScale(circles.bodies) : scaleOfPieces(fixed, census.vertices);
  grid = CircleGrid(scale.cellSize);
  for (Slot slot = 0; slot < circles.size(); ++slot) grid.add(circles.bodies, slot, centreOf(slot));
  grid.refit(circles.bodies);

  const auto indexes = {&walls, &sensorOutlines, &areas};
  for (PieceIndex* index : indexes) *index = PieceIndex(scale.cellSize);
  moving.clear();
  for (Slot slot = 0; slot < fixed.size(); ++slot) {
    file(slot, 0);
    if (fixed[slot].isMoving()) moving.push_back(slot);
  }
  for (PieceIndex* index : indexes) index->refit();

  // Where no scale helps, as in a box filled past its capacity, it tries ever less often.
  mostWastedLooks_ = isCrowded() && scale == oldScale
                         ? 4 * mostWastedLooks_
                         : 256.0 * static_cast<double>(census.circles + census.vertices + 256);
  indexed_ = census;
  churn_ = 0;
  wastedLooks = 0;
  wasIndexedForStep_ = isAboutToStep;
  return newSlots;
}

void Stage::dropFrom(Id id) {
  // `flags` grows last, so a circle is whole if it has them.
  std::size_t whole = circles.flags.size();
  if (whole > 0 && circles.ids[whole - 1] >= id) --whole;
  circles.forEachArray([whole](auto& array) { array.setSize(whole); });
  for (Slots* list : {&disturbed, &unsettled, &unsensed}) list->erase(whole);
  if (!fixed.empty() && fixed.back().id >= id) fixed.pop_back();
}

}  // namespace carom
