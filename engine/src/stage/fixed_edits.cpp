#include <algorithm>
#include <utility>

#include "stage/stage.hpp"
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

}  // namespace

void Stage::addFixed(FixedShape shape) {
  const auto slot = static_cast<Slot>(fixed.size());
  fixed.emplace_back().id = shape.id;
  setFixed(slot, std::move(shape));
}

void Stage::setFixed(Slot slot, FixedShape shape) {
  FixedShape& old = fixed[slot];
  const Course shown = old.course.shownAt(now);
  Course& course = shape.course;
  course.time = now;
  ++revision;
  if (shape.outline == old.outline && shape.manner == old.manner && shape.surface == old.surface &&
      course.centre == shown.centre && course.angle == shown.angle) {
    if (course.rates != shown.rates || course.move != shown.move) setCourse(slot, course);
    return;
  }

  if (old.isAlive()) removeFixed(slot);
  shape.id = old.id;
  old = std::move(shape);
  count(old, 1);
  setListed(moving, slot, old.course.isUnderWay());
  chooseFiling(slot);
  file(slot);
  noteNear(slot, old.manner.isSensor ? kSurrounded : kSurrounded | kPlaced | kDropped);
}

void Stage::removeFixed(Slot slot) {
  noteNear(slot, kSurrounded);
  unfile(slot);
  count(fixed[slot], -1);
  setListed(moving, slot, false);
  fixed[slot] = {.id = fixed[slot].id, .outline = {}};
  edits.hasReshaped = true;
  ++revision;
}

void Stage::placeFixed(Slot slot, Vec centre) {
  noteNear(slot, kSurrounded);
  Course& course = fixed[slot].course;
  course = course.at(now);
  course.abandonMove();
  course.centre = centre;
  setListed(moving, slot, course.isUnderWay());
  unfile(slot);
  chooseFiling(slot);
  file(slot);
  noteNear(slot, kSurrounded);
  ++revision;
}

void Stage::setCourse(Slot slot, const Course& course) {
  fixed[slot].course = course;
  ++revision;
  setListed(moving, slot, course.isUnderWay());
  noteNear(slot, kSurrounded);
  keepFiled(slot);
}

void Stage::keepFiled(Slot slot) {
  FixedShape& shape = fixed[slot];
  const Filing old = shape.filing;
  const bool isFiled = shape.isFiledAt(now) && shape.isFiledAt(now + kTick + kTimeSlack);
  chooseFiling(slot);
  if (isFiled && old.margin <= 8 * (shape.filing.margin + index.scale.cellSize)) {
    shape.filing = old;
    return;
  }
  unfile(slot);
  file(slot);
  noteNear(slot, kSurrounded);
}

void Stage::chooseFiling(Slot slot) {
  FixedShape& shape = fixed[slot];
  const Rates rates = shape.course.rates;
  Filing& filing = shape.filing;
  filing = {shape.course.centreAt(now), shape.course.angleAt(now), 0, shape.outline.span()};
  // A small or quick rotor is filed once for all that it sweeps, and never again.
  const double turn = std::abs(rates.spin) * kFiledTime;
  if (turn > 0.5 || (turn > 0 && filing.span < 4 * index.scale.cellSize)) filing.span = 0;
  filing.margin = length(rates.velocity) * kFiledTime + turn * filing.span;
  if (filing.margin > 0) filing.margin += index.scale.radius;
}

/// Of the circles that a fixed shape could touch as it is filed, or for a sensor or a solid could
/// hold.
void Stage::noteNear(Slot slot, int changes) {
  const FixedShape& shape = fixed[slot];
  // A ball looks for patches of cloth along the whole of its phase.
  if (shape.manner.patch) noteAll(kSteered);
  for (const Slot link : linksOn(slot)) edits.note(links[link].a, kSurrounded);
  const bool isFilled = shape.manner.isSensor || shape.manner.isSolid;
  for (std::uint32_t piece = 0; piece < (isFilled ? 1 : shape.outline.pieceCount()); ++piece) {
    const Region region = isFilled ? shape.area() : shape.regionOf(piece);
    for (const Slot circle : circlesNear(region.widened(kSlop * index.scale.radius))) {
      edits.note(circle, changes);
    }
  }
}

void Stage::count(const FixedShape& shape, int change) {
  count(shape.surface, change);
  census.sensors += shape.manner.isSensor ? change : 0;
  census.zones += shape.manner.isZone() ? change : 0;
  census.patches += shape.manner.patch ? change : 0;
  census.solids += shape.manner.isSolid ? change : 0;
  census.kickers += shape.manner.kick > 0 || shape.surface.material.restitution > 1 ? change : 0;
  census.vertices += change * shape.outline.vertices.size();
  upkeep_.churn += shape.outline.vertices.size();
}

}  // namespace carom
