#include "stage/stage.hpp"

#include <algorithm>
#include <utility>

#include "carom/limits.hpp"

namespace carom {

Rotation Stage::rotationOf(Slot circle) const {
  const Rotation& rotation = circles.rotations[circle];
  const double twist = hasOwnPull(circle) ? circles.holds[circle].twist : 0;
  if (rotation.spin == 0 && twist == 0) return {rotation.angle, 0, now};
  return rotation.at(now, twist, flight());
}

Vec Stage::tumbleAt(Slot circle, double time) const {
  if (circle >= circles.tumbles.size()) return {};
  const Tumble& tumble = circles.tumbles[circle];
  // Adding zero turns −0 into the 0 of a circle that has no entry.
  if (!settings.table) return tumble.spin + Vec{};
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

bool Stage::isExcused(Slot circle, Slot other, bool isFixed) const {
  return std::ranges::any_of(circles.linksOf(circle), [&](Slot slot) {
    const StoredLink& link = links[slot];
    return !link.link.collide && (isFixed ? link.shape == other && !fixed[other].manner.isSensor
                                          : (link.a == circle ? link.b : link.a) == other);
  });
}

Vec Stage::anchorOf(const StoredLink& link, double time) const {
  const Vec point = link.pointAt(time);
  return link.shape == kNoSlot ? point : fixed[link.shape].course.poseAt(time).place(point);
}

Vec Stage::anchorVelocityOf(const StoredLink& link, double time) const {
  if (link.shape == kNoSlot) return link.velocityAt(time);
  const Course& course = fixed[link.shape].course;
  return course.velocityAt(anchorOf(link, time), time) +
         turned(link.velocityAt(time), course.poseAt(time).heading);
}

Slots Stage::linksOn(Slot shape) const {
  Slots found;
  for (Slot slot = 0; census.drivenLinks > 0 && slot < links.size(); ++slot) {
    if (links[slot].isAlive() && links[slot].shape == shape) found.push_back(slot);
  }
  return found;
}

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

void Stage::storeTumble(Slot slot, Vec spin) {
  if (slot >= circles.tumbles.size()) circles.tumbles.resize(slot + 1);
  circles.tumbles[slot].spin = spin;
  circles.tumbles[slot].time = now;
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
    if (link.isAlive()) census.count(link, -1);
    link.link = link.shownAt(now);
    link.time = 0;
    if (link.isAlive()) census.count(link, 1);
  }
  for (double& until : circles.urgedUntil) until = std::max(0.0, until - now);
  epoch += std::exchange(now, 0);
}

}  // namespace carom
