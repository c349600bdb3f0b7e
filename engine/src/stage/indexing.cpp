#include "stage/indexing.hpp"

#include <algorithm>
#include <utility>

#include "stage/tie_edits.hpp"
#include "tuning.hpp"

namespace carom {
namespace {

template <class Things>
Slots numberTheLiving(const Things& things) {
  Slots newSlots(things.size());
  Slot count = 0;
  for (Slot slot = 0; slot < things.size(); ++slot) {
    newSlots[slot] = things[slot].isAlive() ? count++ : kNoSlot;
  }
  return newSlots;
}

/// For a stage with no circles: cells about as wide as the pieces are long.
Scale scaleOfPieces(const std::vector<FixedShape>& shapes, std::size_t vertices) {
  double total = 0;
  for (const FixedShape& shape : shapes) {
    for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
      const Piece piece = shape.outline.piece(index, {});
      total += length(piece.to - piece.from) + 2 * piece.radius;
    }
  }
  return total > 0 ? Scale{std::max(1e-9, total / static_cast<double>(vertices)), 0} : Scale{};
}

/// Whether circles are likely to be held, so that cells should have room for their fat margins.
bool expectsHolds(const Stage& stage) {
  return stage.settings.gravity != Vec{} || stage.census.links > 0 || stage.hasForces();
}

Renumbering closeHoles(Stage& stage) {
  Renumbering newSlots{numberTheLiving(stage.circles.bodies), numberTheLiving(stage.fixed),
                       numberTheLiving(stage.links)};
  stage.circles.forEachArray([&](auto& array) { moveToNewSlots(array, newSlots.circles); });
  moveToNewSlots(stage.circles.drives, newSlots.circles);
  moveToNewSlots(stage.circles.urgedUntil, newSlots.circles);
  moveToNewSlots(stage.circles.pairPulls, newSlots.circles);
  moveToNewSlots(stage.circles.builds, newSlots.circles);
  moveToNewSlots(stage.circles.holds, newSlots.circles);
  moveToNewSlots(stage.circles.tumbles, newSlots.circles);
  moveToNewSlots(stage.fixed, newSlots.fixed);
  moveToNewSlots(stage.links, newSlots.links);
  for (StoredLink& link : stage.links) {
    link.a = newSlots.circles[link.a];
    if (link.b != kNoSlot) link.b = newSlots.circles[link.b];
    if (link.shape != kNoSlot) link.shape = newSlots.fixed[link.shape];
  }
  const Edits old = std::exchange(stage.edits, {});
  stage.edits.reserve(old.circles().size());
  for (const Slot slot : old.circles()) {
    if (newSlots.circles[slot] != kNoSlot)
      stage.edits.note(newSlots.circles[slot], old.changesOf(slot));
  }
  return newSlots;
}

}  // namespace

void chooseFiling(Stage& stage, Slot slot) {
  FixedShape& shape = stage.fixed[slot];
  const Rates rates = shape.course.rates;
  Filing& filing = shape.filing;
  filing = {shape.course.centreAt(stage.now), shape.course.angleAt(stage.now), 0,
            shape.outline.span()};
  // A small or quick rotor is filed once for all that it sweeps, and never again.
  const double turn = std::abs(rates.spin) * kFiledTime;
  if (turn > 0.5 || (turn > 0 && filing.span < 4 * stage.index.scale.cellSize)) filing.span = 0;
  filing.margin = length(rates.velocity) * kFiledTime + turn * filing.span;
  if (filing.margin > 0) filing.margin += stage.index.scale.radius;
}

// Pieces are filed with a common circle's fat disc around them, so that such a circle finds all
// that it could touch by looking in its own cell.
void fileFixed(Stage& stage, Slot slot) {
  constexpr double kEntryBudget = 1 << 20;
  const FixedShape& shape = stage.fixed[slot];
  // Until the cells have been cut for circles that are stepped, it will soon be filed again.
  const bool isFinal = stage.index.upkeep.wasForStep && stage.index.upkeep.circles > 0;
  const double mostCells = std::clamp(
      isFinal ? kEntryBudget / static_cast<double>(stage.census.vertices) : 0, 32.0, 4096.0);
  const double margin = stage.index.wallMargin + 2 * kCellSlack * stage.index.scale.cellSize;
  for (std::uint32_t piece = 0; piece < shape.outline.pieceCount(); ++piece) {
    const Region region = shape.regionOf(piece).widened(margin);
    if (shape.manner.isSensor) stage.index.sensorOutlines.add({slot, piece}, region, mostCells);
    if (!shape.manner.isSensor || shape.manner.isZone()) {
      stage.index.walls.add({slot, piece}, region, mostCells);
    }
  }
  stage.index.areas.add({slot, 0}, shape.area().widened(margin), 16);
}

void unfileFixed(Stage& stage, Slot slot) {
  for (PieceIndex* pieces : {&stage.index.walls, &stage.index.sensorOutlines, &stage.index.areas}) {
    pieces->removeShape(slot);
  }
}

void fileAllFixed(Stage& stage) {
  stage.index.wallMargin =
      stage.index.scale.radius * (1 + (stage.index.upkeep.hasFatMargins ? kFatMargin : kSlop));
  const auto indexes = {&stage.index.walls, &stage.index.sensorOutlines, &stage.index.areas};
  for (PieceIndex* pieces : indexes) *pieces = PieceIndex(stage.index.scale.cellSize);
  stage.moving.clear();
  for (Slot slot = 0; slot < stage.fixed.size(); ++slot) {
    if (!stage.fixed[slot].isAlive()) continue;
    fileFixed(stage, slot);
    if (stage.fixed[slot].course.isUnderWay()) stage.moving.push_back(slot);
  }
  for (PieceIndex* pieces : indexes) pieces->refit();
}

void countAll(Stage& stage) {
  stage.census = Census::of(stage.circles, stage.fixed, stage.links);
  stage.circles.links.clear();
  for (Slot slot = 0; slot < stage.links.size(); ++slot) attachLink(stage, slot);
}

bool needsReindex(const Stage& stage, bool isAboutToStep) {
  // Each rule waits for as much work as a rebuild takes, so rebuilds add a constant factor.
  const Upkeep& last = stage.index.upkeep;
  return (isAboutToStep && (!last.wasForStep || (expectsHolds(stage) && !last.hasFatMargins))) ||
         last.churn > last.circles + last.vertices + stage.census.links + 256 ||
         stage.census.circles > 2 * last.circles ||
         stage.census.vertices > 2 * last.vertices + 16 || stage.isCrowded();
}

Renumbering rebuildIndex(Stage& stage, bool isAboutToStep) {
  stage.index.grid = CircleGrid();
  Renumbering newSlots = closeHoles(stage);
  countAll(stage);

  const Scale oldScale = stage.index.scale;
  const bool hasFatMargins = expectsHolds(stage);
  stage.index.scale = stage.census.circles > 0
                          ? chooseScale(stage.circles.bodies, hasFatMargins ? kFatMargin : 0)
                          : scaleOfPieces(stage.fixed, stage.census.vertices);
  stage.index.grid = CircleGrid(stage.index.scale.cellSize);
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    const Disc disc{stage.centreOf(slot), stage.radiusOf(slot)};
    if (slot < stage.circles.holds.size()) stage.circles.holds[slot].fat = disc;
    stage.index.grid.add(stage.circles.bodies, slot, disc);
  }
  stage.index.grid.refit(stage.circles.bodies);

  // Where no scale helps, as in a box filled past its capacity, it tries ever less often.
  const double mostWastedLooks =
      stage.isCrowded() && stage.index.scale == oldScale
          ? 4 * stage.index.upkeep.mostWastedLooks
          : 256.0 * static_cast<double>(stage.census.circles + stage.census.vertices + 256);
  stage.index.upkeep = {0,
                        stage.census.circles,
                        stage.census.vertices,
                        mostWastedLooks,
                        isAboutToStep,
                        hasFatMargins};
  stage.index.wastedLooks = 0;
  for (Slot slot = 0; slot < stage.fixed.size(); ++slot) chooseFiling(stage, slot);
  fileAllFixed(stage);
  return newSlots;
}

void salvage(Stage& stage, Id id) {
  // `isMassGiven` grows last, so a circle is whole if it has that.
  std::size_t whole = stage.circles.isMassGiven.size();
  if (whole > 0 && stage.circles.ids[whole - 1] >= id) --whole;
  const auto shorten = [whole](auto& array) {
    while (array.size() > whole) array.pop_back();
  };
  stage.circles.forEachArray(shorten);
  shorten(stage.circles.drives);
  shorten(stage.circles.builds);
  shorten(stage.circles.holds);
  shorten(stage.circles.tumbles);
  if (!stage.fixed.empty() && stage.fixed.back().id >= id) stage.fixed.pop_back();
  if (!stage.links.empty() && stage.links.back().id >= id) stage.links.pop_back();
  if (!stage.attractors.empty() && stage.attractors.back().id >= id) stage.attractors.pop_back();
  stage.index.reaches.forget();
  stage.restartClock();
  for (Body& body : stage.circles.bodies) body.gait = Gait::kFlying;
  stage.edits = {};
}

}  // namespace carom
