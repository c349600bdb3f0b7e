#include "stage/fixed_edits.hpp"

#include <algorithm>
#include <utility>

#include "stage/indexing.hpp"
#include "tuning.hpp"

namespace carom {
namespace {

void setListed(Slots& ascending, Slot slot, bool isListed) {
  const auto at = std::ranges::lower_bound(ascending, slot);
  if ((at != ascending.end() && *at == slot) == isListed) return;
  if (isListed) {
    ascending.insert(at, slot);
  } else {
    ascending.erase(at);
  }
}

/// Of the circles that a fixed shape could touch as it is filed, or for a sensor or a solid could
/// hold.
void noteNear(Stage& stage, Slot slot, int changes) {
  const FixedShape& shape = stage.fixed[slot];
  // A ball looks for patches of cloth along the whole of its phase.
  if (shape.manner.patch) stage.noteAll(kSteered);
  for (const Slot link : stage.linksOn(slot)) stage.edits.note(stage.links[link].a, kSurrounded);
  const bool isFilled = shape.manner.isSensor || shape.manner.isSolid;
  for (std::uint32_t piece = 0; piece < (isFilled ? 1 : shape.outline.pieceCount()); ++piece) {
    const Region region = isFilled ? shape.area() : shape.regionOf(piece);
    for (const Slot circle : stage.circlesNear(region.widened(kSlop * stage.index.scale.radius))) {
      stage.edits.note(circle, changes);
    }
  }
}

void countFixed(Stage& stage, const FixedShape& shape, int change) {
  stage.census.count(shape, change);
  stage.index.upkeep.churn += shape.outline.vertices.size();
}

}  // namespace

void addFixed(Stage& stage, FixedShape shape) {
  const auto slot = static_cast<Slot>(stage.fixed.size());
  stage.fixed.emplace_back().id = shape.id;
  setFixed(stage, slot, std::move(shape));
}

void setFixed(Stage& stage, Slot slot, FixedShape shape) {
  FixedShape& old = stage.fixed[slot];
  const Course shown = old.course.shownAt(stage.now);
  Course& course = shape.course;
  course.time = stage.now;
  ++stage.revision;
  if (shape.outline == old.outline && shape.manner == old.manner && shape.surface == old.surface &&
      course.centre == shown.centre && course.angle == shown.angle) {
    if (course.rates != shown.rates || course.move != shown.move) setCourse(stage, slot, course);
    return;
  }

  if (old.isAlive()) removeFixed(stage, slot);
  shape.id = old.id;
  old = std::move(shape);
  countFixed(stage, old, 1);
  setListed(stage.moving, slot, old.course.isUnderWay());
  chooseFiling(stage, slot);
  fileFixed(stage, slot);
  noteNear(stage, slot, old.manner.isSensor ? kSurrounded : kSurrounded | kPlaced | kDropped);
}

void removeFixed(Stage& stage, Slot slot) {
  noteNear(stage, slot, kSurrounded);
  unfileFixed(stage, slot);
  countFixed(stage, stage.fixed[slot], -1);
  setListed(stage.moving, slot, false);
  stage.fixed[slot] = {.id = stage.fixed[slot].id, .outline = {}};
  stage.edits.hasReshaped = true;
  ++stage.revision;
}

void placeFixed(Stage& stage, Slot slot, Vec centre) {
  noteNear(stage, slot, kSurrounded);
  Course& course = stage.fixed[slot].course;
  course = course.at(stage.now);
  course.abandonMove();
  course.centre = centre;
  setListed(stage.moving, slot, course.isUnderWay());
  unfileFixed(stage, slot);
  chooseFiling(stage, slot);
  fileFixed(stage, slot);
  noteNear(stage, slot, kSurrounded);
  ++stage.revision;
}

void setCourse(Stage& stage, Slot slot, const Course& course) {
  stage.fixed[slot].course = course;
  ++stage.revision;
  setListed(stage.moving, slot, course.isUnderWay());
  noteNear(stage, slot, kSurrounded);
  keepFiled(stage, slot);
}

void keepFiled(Stage& stage, Slot slot) {
  FixedShape& shape = stage.fixed[slot];
  const Filing old = shape.filing;
  const bool isFiled =
      shape.isFiledAt(stage.now) && shape.isFiledAt(stage.now + kTick + kTimeSlack);
  chooseFiling(stage, slot);
  if (isFiled && old.margin <= 8 * (shape.filing.margin + stage.index.scale.cellSize)) {
    shape.filing = old;
    return;
  }
  unfileFixed(stage, slot);
  fileFixed(stage, slot);
  noteNear(stage, slot, kSurrounded);
}

}  // namespace carom
