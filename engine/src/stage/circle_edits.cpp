#include "stage/circle_edits.hpp"

#include "stage/tie_edits.hpp"

namespace carom {
namespace {

Drive driveOf(const Circle& circle) {
  return {{circle.ax, circle.ay}, circle.gravityScale, circle.damping.value_or(kUnset)};
}

Build buildOf(const Circle& circle) {
  return {circle.puck,      circle.fixedRotation, circle.inertia.value_or(kUnset),
          circle.motorSpin, circle.motorTorque,   circle.charge};
}

/// A sleeper wakes when the pull on it changes, but that is found only while some charge is awake.
void noteCharged(Stage& stage) {
  for (Slot slot = 0; slot < stage.circles.builds.size(); ++slot) {
    if (stage.circles.builds[slot].charge != 0) return stage.edits.note(slot, kSteered);
  }
}

void setBuild(Stage& stage, Slot slot, const Build& build) {
  const Build old = stage.circles.buildOf(slot);
  if (build == old) return;
  if (slot >= stage.circles.builds.size()) stage.circles.builds.resize(slot + 1);
  stage.circles.builds[slot] = build;
  stage.census.count(old, -1);
  stage.census.count(build, 1);
  if (old.charge != 0 && build.charge == 0) noteCharged(stage);
}

/// All but its motion and its drive.
void storeTraits(Stage& stage, Slot slot, const Circle& circle) {
  stage.circles.bodies[slot].radius = circle.r;
  stage.circles.surfaces[slot] = Surface::of(circle.traits);
  stage.circles.masses[slot] = circle.mass();
  stage.circles.isMassGiven[slot] = circle.m ? 1 : 0;
  stage.circles.hasOwnMass = stage.circles.hasOwnMass || circle.m.has_value();
  setBuild(stage, slot, buildOf(circle));
}

}  // namespace

void appendCircle(Stage& stage, Id id, const Circle& circle) {
  const Slot slot = stage.circles.size();
  stage.circles.forEachArray([](auto& array) { array.emplace_back(); });
  stage.circles.ids[slot] = id;
  stage.circles.bodies[slot].motion = {{circle.cx, circle.cy}, {circle.vx, circle.vy}};
  stage.circles.bodies[slot].time = stage.now;
  stage.circles.setRotation(slot, {circle.angle, circle.spin, stage.now});
  if (stage.settings.table) stage.circles.holds.resize(slot + 1);
  if (stage.settings.table || circle.spinX != 0 || circle.spinY != 0)
    stage.storeTumble(slot, {circle.spinX, circle.spinY});
  storeTraits(stage, slot, circle);
  setDrive(stage, slot, driveOf(circle));
}

void addCircle(Stage& stage, Id id, const Circle& circle) {
  const Slot slot = stage.circles.size();
  appendCircle(stage, id, circle);
  stage.index.grid.add(stage.circles.bodies, slot, {{circle.cx, circle.cy}, circle.r});
  stage.census.count(stage.circles.surfaces[slot], 1);
  ++stage.census.circles;
  ++stage.index.upkeep.churn;
  stage.edits.note(slot, kPlaced | kDropped);
}

void setCircle(Stage& stage, Slot slot, const Circle& circle) {
  // Only what differs is touched, so that writing back what was read changes no bit of the motion.
  const Vec centre{circle.cx, circle.cy};
  const Surface old = stage.circles.surfaces[slot];
  const Build build = stage.circles.buildOf(slot);
  const Surface surface = Surface::of(circle.traits);
  const bool isResized = circle.r != stage.radiusOf(slot);
  if (circle.mass() != stage.circles.masses[slot] || surface.material != old.material ||
      circle.puck != build.isPuck || circle.fixedRotation != build.isRotationFixed ||
      circle.inertia != unlessUnset(build.inertia)) {
    stage.edits.note(slot, kSurrounded);
  }
  if (buildOf(circle) != build) stage.edits.note(slot, kSteered);
  stage.census.count(old, -1);
  stage.census.count(surface, 1);
  storeTraits(stage, slot, circle);
  stage.index.upkeep.churn += isResized ? 1 : 0;

  const Rotation rotation = stage.rotationOf(slot);
  if (circle.angle != rotation.angle || circle.spin != rotation.spin) {
    stage.circles.setRotation(slot, {circle.angle, circle.spin, stage.now});
    if (circle.spin != rotation.spin) stage.edits.note(slot, kSteered);
  }
  setTumble(stage, slot, {circle.spinX, circle.spinY});
  setDrive(stage, slot, driveOf(circle));
  setVelocity(stage, slot, {circle.vx, circle.vy});
  if (isResized || centre != stage.centreOf(slot) || surface.group != old.group ||
      surface.mask != old.mask) {
    placeCircle(stage, slot, centre);
    stage.edits.note(slot, kDropped);
  }
}

void removeCircle(Stage& stage, Slot slot) {
  while (!stage.circles.linksOf(slot).empty()) removeLink(stage, stage.circles.links[slot].back());
  setDrive(stage, slot, {});
  setBuild(stage, slot, {});
  stage.index.grid.remove(stage.circles.bodies, slot);
  stage.circles.bodies[slot].radius = 0;
  ++stage.circles.bodies[slot].revision;
  stage.census.count(stage.circles.surfaces[slot], -1);
  --stage.census.circles;
  ++stage.index.upkeep.churn;
  stage.edits.note(slot, kPlaced);
}

void placeCircle(Stage& stage, Slot slot, Vec centre) {
  stage.launch(slot, {centre, stage.motionOf(slot).velocity});
  stage.fileAsItStands(slot);
  stage.edits.note(slot, kPlaced);
}

void setVelocity(Stage& stage, Slot slot, Vec velocity) {
  const Motion motion = stage.motionOf(slot);
  if (velocity == motion.velocity) return;
  stage.launch(slot, {motion.position, velocity});
  stage.edits.note(slot, kSteered);
  if (stage.settings.stopSpeed == 0 || lengthSquared(velocity) <= lengthSquared(motion.velocity))
    return;
  // Long enough for the next frame's impulse to come, at eight frames a second.
  constexpr double kUrgedSeconds = 0.125;
  if (slot >= stage.circles.urgedUntil.size()) stage.circles.urgedUntil.resize(slot + 1);
  stage.circles.urgedUntil[slot] = stage.now + kUrgedSeconds;
}

void setDrive(Stage& stage, Slot slot, const Drive& drive) {
  const Drive old = stage.circles.driveOf(slot);
  if (drive == old) return;
  if (slot >= stage.circles.drives.size()) stage.circles.drives.resize(slot + 1);
  stage.circles.drives[slot] = drive;
  stage.census.count(old, -1);
  stage.census.count(drive, 1);
  stage.edits.note(slot, kSteered);
}

void setTumble(Stage& stage, Slot slot, Vec spin) {
  if (spin == stage.tumbleOf(slot)) return;
  stage.storeTumble(slot, spin);
  stage.edits.note(slot, kSteered);
}

void setTable(Stage& stage, const std::optional<Table>& table) {
  if (table) {
    stage.circles.holds.resize(stage.circles.size());
    stage.circles.tumbles.resize(stage.circles.size());
  }
  // What a flying circle had when it was last held is about to count again.
  for (Slot slot = 0; slot < stage.circles.holds.size(); ++slot) {
    if (stage.circles.bodies[slot].isFlying()) stage.circles.holds[slot] = {};
  }
  for (Tumble& tumble : stage.circles.tumbles) tumble = {tumble.spin, {}};
  stage.settings.table = table;
}

}  // namespace carom
