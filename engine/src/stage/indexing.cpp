#include <algorithm>
#include <utility>

#include "stage/stage.hpp"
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

}  // namespace

std::span<Slot> Stage::circlesNear(const Region& region, std::uint32_t mostPerChain) const {
  found_.clear();
  index.grid.gather(circles.bodies, region, found_, mostPerChain);
  return found_;
}

std::span<Slot> Stage::circlesAround(Slot held, std::uint32_t mostPerChain) const {
  found_.clear();
  index.grid.gatherAround(circles.bodies, held, circles.holds[held].fat, found_, mostPerChain);
  return found_;
}

const std::vector<PieceRef>& Stage::piecesNear(const PieceIndex& pieces,
                                               const Region& region) const {
  const double filedWith = index.wallMargin;
  return pieces.near(
      {region.from, region.to, std::max(0.0, region.radius - filedWith), region.hole - filedWith});
}

// Pieces are filed with a common circle's fat disc around them, so that such a circle finds all
// that it could touch by looking in its own cell.
void Stage::file(Slot slot) {
  constexpr double kEntryBudget = 1 << 20;
  const FixedShape& shape = fixed[slot];
  // Until the cells have been cut for circles that are stepped, it will soon be filed again.
  const bool isFinal = upkeep_.wasForStep && upkeep_.circles > 0;
  const double mostCells =
      std::clamp(isFinal ? kEntryBudget / static_cast<double>(census.vertices) : 0, 32.0, 4096.0);
  const double margin = index.wallMargin + 2 * kCellSlack * index.scale.cellSize;
  for (std::uint32_t piece = 0; piece < shape.outline.pieceCount(); ++piece) {
    const Region region = shape.regionOf(piece).widened(margin);
    if (shape.manner.isSensor) index.sensorOutlines.add({slot, piece}, region, mostCells);
    if (!shape.manner.isSensor || shape.manner.isZone()) {
      index.walls.add({slot, piece}, region, mostCells);
    }
  }
  index.areas.add({slot, 0}, shape.area().widened(margin), 16);
}

void Stage::unfile(Slot slot) {
  for (PieceIndex* pieces : {&index.walls, &index.sensorOutlines, &index.areas}) {
    pieces->removeShape(slot);
  }
}

/// Each as its `filing` says.
void Stage::fileAllFixed() {
  index.wallMargin = index.scale.radius * (1 + (upkeep_.hasFatMargins ? kFatMargin : kSlop));
  const auto indexes = {&index.walls, &index.sensorOutlines, &index.areas};
  for (PieceIndex* pieces : indexes) *pieces = PieceIndex(index.scale.cellSize);
  moving.clear();
  for (Slot slot = 0; slot < fixed.size(); ++slot) {
    if (!fixed[slot].isAlive()) continue;
    file(slot);
    if (fixed[slot].course.isUnderWay()) moving.push_back(slot);
  }
  for (PieceIndex* pieces : indexes) pieces->refit();
}

/// Takes the census, and lists each circle's links.
void Stage::countAll() {
  const Upkeep upkeep = upkeep_;
  census = {};
  for (Slot slot = 0; slot < circles.size(); ++slot) {
    if (!circles.bodies[slot].isAlive()) continue;
    ++census.circles;
    census.driven += circles.driveOf(slot) != Drive{} ? 1 : 0;
    count(circles.surfaces[slot], 1);
    count(circles.buildOf(slot), 1);
  }
  for (const FixedShape& shape : fixed) count(shape, 1);
  circles.links.clear();
  for (Slot slot = 0; slot < links.size(); ++slot) {
    if (links[slot].isAlive()) count(links[slot], 1);
    attach(slot);
  }
  upkeep_ = upkeep;
}

void Stage::restartClock() {
  if (now == 0) return;
  for (Slot slot = 0; slot < circles.size(); ++slot) {
    const Rotation rotation = rotationOf(slot);
    circles.rotations[slot] = {rotation.angle, rotation.spin, 0};
    if (slot < circles.tumbles.size()) {
      Tumble& tumble = circles.tumbles[slot];
      tumble = {tumbleOf(slot), tumble.twist, 0, tumble.until - now, tumble.revision, tumble.push};
    }
    circles.bodies[slot].motion = motionOf(slot);
    circles.bodies[slot].time = 0;
  }
  for (FixedShape& shape : fixed) {
    shape.course = shape.course.at(now);
    shape.course.time = 0;
  }
  for (StoredLink& link : links) {
    if (!link.link.move) continue;
    if (link.isAlive()) count(link, -1);
    link.link = link.shownAt(now);
    link.time = 0;
    if (link.isAlive()) count(link, 1);
  }
  for (double& until : circles.urgedUntil) until = std::max(0.0, until - now);
  epoch += std::exchange(now, 0);
}

/// Whether circles are likely to be held, so that cells should have room for their fat margins.
bool Stage::expectsHolds() const {
  return settings.gravity != Vec{} || census.links > 0 || hasForces();
}

bool Stage::needsReindex(bool isAboutToStep) const {
  // Each rule waits for as much work as a rebuild takes, so rebuilds add a constant factor.
  const Upkeep& last = upkeep_;
  return (isAboutToStep && (!last.wasForStep || (expectsHolds() && !last.hasFatMargins))) ||
         last.churn > last.circles + last.vertices + census.links + 256 ||
         census.circles > 2 * last.circles || census.vertices > 2 * last.vertices + 16 ||
         isCrowded();
}

Renumbering Stage::closeHoles() {
  Renumbering newSlots{numberTheLiving(circles.bodies), numberTheLiving(fixed),
                       numberTheLiving(links)};
  circles.forEachArray([&](auto& array) { moveToNewSlots(array, newSlots.circles); });
  moveToNewSlots(circles.drives, newSlots.circles);
  moveToNewSlots(circles.urgedUntil, newSlots.circles);
  moveToNewSlots(circles.pairPulls, newSlots.circles);
  moveToNewSlots(circles.builds, newSlots.circles);
  moveToNewSlots(circles.holds, newSlots.circles);
  moveToNewSlots(circles.tumbles, newSlots.circles);
  moveToNewSlots(fixed, newSlots.fixed);
  moveToNewSlots(links, newSlots.links);
  for (StoredLink& link : links) {
    link.a = newSlots.circles[link.a];
    if (link.b != kNoSlot) link.b = newSlots.circles[link.b];
    if (link.shape != kNoSlot) link.shape = newSlots.fixed[link.shape];
  }
  const Edits old = std::exchange(edits, {});
  edits.reserve(old.circles().size());
  for (const Slot slot : old.circles()) {
    if (newSlots.circles[slot] != kNoSlot) edits.note(newSlots.circles[slot], old.changesOf(slot));
  }
  return newSlots;
}

Renumbering Stage::reindex(bool isAboutToStep) {
  index.grid = CircleGrid();
  Renumbering newSlots = closeHoles();
  countAll();

  const Scale oldScale = index.scale;
  const bool hasFatMargins = expectsHolds();
  index.scale = census.circles > 0 ? chooseScale(circles.bodies, hasFatMargins ? kFatMargin : 0)
                                   : scaleOfPieces(fixed, census.vertices);
  index.grid = CircleGrid(index.scale.cellSize);
  for (Slot slot = 0; slot < circles.size(); ++slot) {
    const Disc disc{centreOf(slot), radiusOf(slot)};
    if (slot < circles.holds.size()) circles.holds[slot].fat = disc;
    index.grid.add(circles.bodies, slot, disc);
  }
  index.grid.refit(circles.bodies);

  // Where no scale helps, as in a box filled past its capacity, it tries ever less often.
  const double mostWastedLooks =
      isCrowded() && index.scale == oldScale
          ? 4 * upkeep_.mostWastedLooks
          : 256.0 * static_cast<double>(census.circles + census.vertices + 256);
  upkeep_ = {0, census.circles, census.vertices, mostWastedLooks, isAboutToStep, hasFatMargins};
  index.wastedLooks = 0;
  for (Slot slot = 0; slot < fixed.size(); ++slot) chooseFiling(slot);
  fileAllFixed();
  return newSlots;
}

void Stage::salvage(Id id) {
  // `isMassGiven` grows last, so a circle is whole if it has that.
  std::size_t whole = circles.isMassGiven.size();
  if (whole > 0 && circles.ids[whole - 1] >= id) --whole;
  const auto shorten = [whole](auto& array) {
    while (array.size() > whole) array.pop_back();
  };
  circles.forEachArray(shorten);
  shorten(circles.drives);
  shorten(circles.builds);
  shorten(circles.holds);
  shorten(circles.tumbles);
  if (!fixed.empty() && fixed.back().id >= id) fixed.pop_back();
  if (!links.empty() && links.back().id >= id) links.pop_back();
  if (!attractors.empty() && attractors.back().id >= id) attractors.pop_back();
  index.reaches.forget();
  restartClock();
  for (Body& body : circles.bodies) body.gait = Gait::kFlying;
  edits = {};
}

}  // namespace carom
