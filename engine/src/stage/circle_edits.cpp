#include <algorithm>

#include "carom/limits.hpp"
#include "stage/stage.hpp"

namespace carom {
namespace {

Drive driveOf(const Circle& circle) {
  return {{circle.ax, circle.ay}, circle.gravityScale, circle.damping.value_or(kUnset)};
}

Build buildOf(const Circle& circle) {
  return {circle.puck,      circle.fixedRotation, circle.inertia.value_or(kUnset),
          circle.motorSpin, circle.motorTorque,   circle.charge};
}

}  // namespace

Rotation Stage::rotationOf(Slot circle) const {
  const Rotation& rotation = circles.rotations[circle];
  const double twist = hasOwnPull(circle) ? circles.holds[circle].twist : 0;
  if (rotation.spin == 0 && twist == 0) return {rotation.angle, 0, now};
  return rotation.at(now, twist, flight());
}

Vec Stage::tumbleAt(Slot circle, double time) const {
  if (circle >= circles.tumbles.size()) return {};
  const Tumble& tumble = circles.tumbles[circle];
  if (!settings.table) return tumble.spin;
  const Vec spin = Flight{tumble.twist, settings.damping}
                       .after({{}, tumble.spin}, std::max(0.0, time - tumble.time))
                       .velocity;
  return {std::clamp(spin.x, -limits::kSpin, limits::kSpin),
          std::clamp(spin.y, -limits::kSpin, limits::kSpin)};
}

Ball Stage::ballOf(Slot circle) const {
  return {motionOf(circle).velocity, rollOf(tumbleOf(circle), radiusOf(circle)),
          rotationOf(circle).spin, rimPerCentreOf(circle), circles.buildOf(circle).isPuck};
}

Circle Stage::circleAt(Slot slot) const {
  const auto [centre, velocity] = motionOf(slot);
  const Rotation rotation = rotationOf(slot);
  const Drive drive = circles.driveOf(slot);
  const Vec tumble = tumbleOf(slot);
  const Build build = circles.buildOf(slot);
  return {.cx = centre.x,
          .cy = centre.y,
          .r = radiusOf(slot),
          .vx = velocity.x,
          .vy = velocity.y,
          .m = unlessUnset(circles.isMassGiven[slot] != 0 ? circles.masses[slot] : kUnset),
          .angle = rotation.angle,
          .spin = rotation.spin,
          .ax = drive.acceleration.x,
          .ay = drive.acceleration.y,
          .gravityScale = drive.gravityScale,
          .damping = unlessUnset(drive.damping),
          .traits = circles.surfaces[slot].traits(),
          .spinX = tumble.x,
          .spinY = tumble.y,
          .puck = build.isPuck,
          .inertia = unlessUnset(build.inertia),
          .fixedRotation = build.isRotationFixed,
          .motorSpin = build.motorSpin,
          .motorTorque = build.motorTorque,
          .charge = build.charge};
}

/// All but its motion and its drive.
void Stage::store(Slot slot, const Circle& circle) {
  circles.bodies[slot].radius = circle.r;
  circles.surfaces[slot] = Surface::of(circle.traits);
  circles.masses[slot] = circle.mass();
  circles.isMassGiven[slot] = circle.m ? 1 : 0;
  circles.hasOwnMass = circles.hasOwnMass || circle.m.has_value();
  setBuild(slot, buildOf(circle));
}

void Stage::setBuild(Slot slot, const Build& build) {
  const Build old = circles.buildOf(slot);
  if (build == old) return;
  if (slot >= circles.builds.size()) circles.builds.resize(slot + 1);
  circles.builds[slot] = build;
  count(old, -1);
  count(build, 1);
  if (old.charge != 0 && build.charge == 0) noteCharged();
}

/// A sleeper wakes when the pull on it changes, but that is found only while some charge is awake.
void Stage::noteCharged() {
  for (Slot slot = 0; slot < circles.builds.size(); ++slot) {
    if (circles.builds[slot].charge != 0) return edits.note(slot, kSteered);
  }
}

void Stage::count(const Build& build, int change) {
  census.motors += build.motorTorque > 0 ? change : 0;
  census.charged += build.charge != 0 ? change : 0;
}

void Stage::appendCircle(Id id, const Circle& circle) {
  const Slot slot = circles.size();
  circles.forEachArray([](auto& array) { array.emplace_back(); });
  circles.ids[slot] = id;
  circles.bodies[slot].motion = {{circle.cx, circle.cy}, {circle.vx, circle.vy}};
  circles.bodies[slot].time = now;
  circles.setRotation(slot, {circle.angle, circle.spin, now});
  if (settings.table) circles.holds.resize(slot + 1);
  if (settings.table || circle.spinX != 0 || circle.spinY != 0)
    storeTumble(slot, {circle.spinX, circle.spinY});
  store(slot, circle);
  setDrive(slot, driveOf(circle));
}

void Stage::addCircle(Id id, const Circle& circle) {
  const Slot slot = circles.size();
  appendCircle(id, circle);
  index.grid.add(circles.bodies, slot, {{circle.cx, circle.cy}, circle.r});
  count(circles.surfaces[slot], 1);
  ++census.circles;
  ++upkeep_.churn;
  edits.note(slot, kPlaced | kDropped);
}

void Stage::setCircle(Slot slot, const Circle& circle) {
  // Only what differs is touched, so that writing back what was read changes no bit of the motion.
  const Vec centre{circle.cx, circle.cy};
  const Surface old = circles.surfaces[slot];
  const Build build = circles.buildOf(slot);
  const Surface surface = Surface::of(circle.traits);
  const bool isResized = circle.r != radiusOf(slot);
  if (circle.mass() != circles.masses[slot] || surface.material != old.material ||
      circle.puck != build.isPuck || circle.fixedRotation != build.isRotationFixed ||
      circle.inertia != unlessUnset(build.inertia)) {
    edits.note(slot, kSurrounded);
  }
  if (buildOf(circle) != build) edits.note(slot, kSteered);
  count(old, -1);
  count(surface, 1);
  store(slot, circle);
  upkeep_.churn += isResized ? 1 : 0;

  const Rotation rotation = rotationOf(slot);
  if (circle.angle != rotation.angle || circle.spin != rotation.spin) {
    circles.setRotation(slot, {circle.angle, circle.spin, now});
    if (circle.spin != rotation.spin) edits.note(slot, kSteered);
  }
  setTumble(slot, {circle.spinX, circle.spinY});
  setDrive(slot, driveOf(circle));
  setVelocity(slot, {circle.vx, circle.vy});
  if (isResized || centre != centreOf(slot) || surface.group != old.group ||
      surface.mask != old.mask) {
    placeCircle(slot, centre);
    edits.note(slot, kDropped);
  }
}

void Stage::removeCircle(Slot slot) {
  while (!circles.linksOf(slot).empty()) removeLink(circles.links[slot].back());
  setDrive(slot, {});
  setBuild(slot, {});
  index.grid.remove(circles.bodies, slot);
  circles.bodies[slot].radius = 0;
  ++circles.bodies[slot].revision;
  count(circles.surfaces[slot], -1);
  --census.circles;
  ++upkeep_.churn;
  edits.note(slot, kPlaced);
}

void Stage::placeCircle(Slot slot, Vec centre) {
  launch(slot, {centre, motionOf(slot).velocity});
  fileAsItStands(slot);
  edits.note(slot, kPlaced);
}

void Stage::setVelocity(Slot slot, Vec velocity) {
  const Motion motion = motionOf(slot);
  if (velocity == motion.velocity) return;
  launch(slot, {motion.position, velocity});
  edits.note(slot, kSteered);
  if (settings.stopSpeed == 0 || lengthSquared(velocity) <= lengthSquared(motion.velocity)) return;
  // Long enough for the next frame's impulse to come, at eight frames a second.
  constexpr double kUrgedSeconds = 0.125;
  if (slot >= circles.urgedUntil.size()) circles.urgedUntil.resize(slot + 1);
  circles.urgedUntil[slot] = now + kUrgedSeconds;
}

void Stage::setDrive(Slot slot, const Drive& drive) {
  const Drive old = circles.driveOf(slot);
  if (drive == old) return;
  if (slot >= circles.drives.size()) circles.drives.resize(slot + 1);
  circles.drives[slot] = drive;
  census.driven += (drive != Drive{} ? 1 : 0) - (old != Drive{} ? 1 : 0);
  edits.note(slot, kSteered);
}

void Stage::setTumble(Slot slot, Vec spin) {
  if (spin == tumbleOf(slot)) return;
  storeTumble(slot, spin);
  edits.note(slot, kSteered);
}

void Stage::storeTumble(Slot slot, Vec spin) {
  if (slot >= circles.tumbles.size()) circles.tumbles.resize(slot + 1);
  circles.tumbles[slot].spin = spin;
  circles.tumbles[slot].time = now;
}

void Stage::setTable(const std::optional<Table>& table) {
  if (table) {
    circles.holds.resize(circles.size());
    circles.tumbles.resize(circles.size());
  }
  for (Tumble& tumble : circles.tumbles) tumble = {tumble.spin, {}};
  settings.table = table;
}

void Stage::noteAll(int changes) {
  edits.reserve(circles.size());
  for (Slot slot = 0; slot < circles.size(); ++slot) edits.note(slot, changes);
}

void Stage::noteHeld(int changes) {
  for (Slot slot = 0; slot < circles.holds.size(); ++slot) {
    if (!circles.bodies[slot].isFlying()) edits.note(slot, changes);
  }
}

void Stage::setGait(Slot slot, Gait gait) {
  Body& body = circles.bodies[slot];
  Motion motion = motionOf(slot);
  Rotation rotation = rotationOf(slot);
  if (slot >= circles.holds.size()) circles.holds.resize(slot + 1);
  Hold& hold = circles.holds[slot];
  if (!hasOwnPull(slot)) hold = {settings.gravity, 0, {}};
  if (body.isFlying()) hold.fat = {motion.position, body.radius};
  if (gait == Gait::kAsleep) {
    motion.velocity = hold.pull = {};
    rotation.spin = hold.twist = 0;
    if (settings.table) circles.tumbles[slot] = {{}, {}, now};
  }
  body.gait = gait;
  circles.rotations[slot] = rotation;
  launch(slot, motion);
  if (gait == Gait::kFlying) fileAsItStands(slot);
}

void Stage::fileFat(Slot slot, Disc fat) {
  circles.holds[slot].fat = fat;
  index.grid.refile(circles.bodies, slot, fat);
}

/// It has just been launched.
void Stage::fileAsItStands(Slot slot) {
  const Body& body = circles.bodies[slot];
  const Disc disc{body.motion.position, body.radius};
  if (!body.isFlying()) circles.holds[slot].fat = disc;
  index.grid.refile(circles.bodies, slot, disc);
}

void Stage::count(const Surface& surface, int change) {
  census.withMaterial += surface.material != Material{} ? change : 0;
  census.rolling += surface.material.rollingResistance > 0 ? change : 0;
  census.filtered += surface.isFiltered() ? change : 0;
}

}  // namespace carom
