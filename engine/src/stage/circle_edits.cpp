#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "stage/stage.hpp"

namespace carom {

const Wedge* Stage::wedgeOf(Slot circle) const {
  if (!circles.has(circle, kWedged)) return nullptr;
  return &*std::ranges::find(wedges, circle, &Wedge::circle);
}

Vec Stage::wholeVelocityOf(Slot circle) const {
  const Vec velocity = motionOf(circle).velocity;
  const Wedge* wedge = wedgeOf(circle);
  if (wedge == nullptr) return velocity;
  // Energies add, whatever speed it has gained along the normal since.
  const double gained = dot(velocity, wedge->normal);
  const Vec whole =
      velocity +
      wedge->normal * (std::sqrt(gained * gained + wedge->speed * wedge->speed) - gained);
  // The solver sees only the part that is not put aside, so it cannot keep the sum within the
  // limit.
  return {std::clamp(whole.x, -limits::kMagnitude, limits::kMagnitude),
          std::clamp(whole.y, -limits::kMagnitude, limits::kMagnitude)};
}

Rotation Stage::rotationOf(Slot circle) const {
  const Rotation& rotation = circles.rotations[circle];
  if (rotation.spin == 0) return {rotation.angle, 0, now};
  const Flight::Weights weights = flight().weights(now - rotation.time);
  // Friction may have carried a spin at the limit just past it.
  return {rotation.angle + rotation.spin * weights.glide,
          std::clamp(rotation.spin * weights.kept, -limits::kSpin, limits::kSpin), now};
}

void Stage::addCircle(Id id, const Circle& circle) {
  const Slot slot = circles.size();
  circles.forEachArray([](auto& array) { array.push_back({}); });
  circles.ids[slot] = id;
  circles.bodies[slot].radius = circle.r;
  circles.bodies[slot].time = now;
  circles.bodies[slot].motion.position = {circle.cx, circle.cy};
  grid.add(circles.bodies, slot, {circle.cx, circle.cy});
  ++census.circles;
  ++churn_;
  markChanged(slot);
  setCircle(slot, circle);
}

void Stage::setCircle(Slot slot, const Circle& circle) {
  // Only what differs is touched, so that writing back what was read changes no bit of the motion.
  const Vec centre{circle.cx, circle.cy};
  const Vec velocity{circle.vx, circle.vy};
  const Surface surface = Surface::of(circle.traits);
  Surface& oldSurface = circles.surfaces[slot];
  const bool isResized = circle.r != radiusOf(slot);
  const bool isMoved = centre != centreOf(slot);
  const bool isRegrouped = surface.group != oldSurface.group || surface.mask != oldSurface.mask;
  const bool isRemade = circle.mass() != circles.masses[slot] ||
                        surface.restitution != oldSurface.restitution ||
                        surface.friction != oldSurface.friction;
  const Rotation rotation = rotationOf(slot);

  count(oldSurface, -1);
  count(surface, 1);
  oldSurface = surface;
  circles.masses[slot] = circle.mass();
  circles.hasOwnMass = circles.hasOwnMass || circle.m.has_value();
  circles.set(slot, kOwnMass, circle.m.has_value());
  circles.bodies[slot].radius = circle.r;
  churn_ += isResized ? 1 : 0;
  if (circle.angle != rotation.angle || circle.spin != rotation.spin) {
    circles.setRotation(slot, {circle.angle, circle.spin, now});
  }
  if (velocity != wholeVelocityOf(slot)) setVelocity(slot, velocity);
  if (isResized || isMoved || isRegrouped) {
    placeCircle(slot, centre);
    markChanged(slot);
  }
  if (isRemade || circle.spin != rotation.spin) mark(slot, kDisturbed);
}

void Stage::removeCircle(Slot slot) {
  release(slot);
  grid.remove(circles.bodies, slot);
  circles.bodies[slot].radius = 0;
  ++circles.bodies[slot].revision;
  count(circles.surfaces[slot], -1);
  --census.circles;
  ++churn_;
  mark(slot, kDisturbed);
}

void Stage::placeCircle(Slot slot, Vec centre) {
  anchor(slot, {centre, motionOf(slot).velocity});
  mark(slot, kPlaced);
  mark(slot, kUnsensed);
}

void Stage::setVelocity(Slot slot, Vec velocity) {
  if (circles.has(slot, kWedged)) {
    wedges.eraseIf([slot](const Wedge& wedge) { return wedge.circle == slot; });
    circles.set(slot, kWedged, false);
  }
  anchor(slot, {centreOf(slot), velocity});
}

void Stage::setSpin(Slot slot, double spin) {
  circles.setRotation(slot, {rotationOf(slot).angle, spin, now});
}

void Stage::addWedge(const Wedge& wedge, Vec velocity) {
  setVelocity(wedge.circle, velocity);
  wedges.push_back(wedge);
  circles.set(wedge.circle, kWedged, true);
}

void Stage::release(Slot slot) {
  if (circles.has(slot, kWedged)) setVelocity(slot, wholeVelocityOf(slot));
}

void Stage::mark(Slot slot, Flag flag) {
  if (circles.has(slot, flag) || (flag == kUnsensed && census.sensors == 0)) return;
  if (flag == kDisturbed) disturbed.push_back(slot);
  if (flag == kUnsettled) unsettled.push_back(slot);
  if (flag == kUnsensed) unsensed.push_back(slot);
  circles.set(slot, flag, true);
}

void Stage::markChanged(Slot slot) {
  for (const Flag flag : {kDisturbed, kPlaced, kUnsettled, kFresh, kUnsensed}) mark(slot, flag);
}

void Stage::anchor(Slot slot, const Motion& motion) {
  Body& body = circles.bodies[slot];
  body.motion = motion;
  body.time = now;
  ++body.revision;
  grid.refile(circles.bodies, slot, motion.position);
  mark(slot, kDisturbed);
}

void Stage::count(const Surface& surface, int change) {
  census.withMaterial += surface.hasMaterial() ? change : 0;
  census.lossy += surface.isLossy() ? change : 0;
  census.filtered += surface.isFiltered() ? change : 0;
}

}  // namespace carom
