#include "step/commit.hpp"

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "stage/forces.hpp"

namespace carom {
namespace {

/// Whether damping has slowed a circle to `stopSpeed`. At the top of a throw it is a force that
/// has.
bool hasStopped(const Stage& stage, const Island& island, Slot circle, const Stride& stride) {
  const double squared = lengthSquared(stride.end.velocity);
  if (squared > stage.settings.stopSpeed * stage.settings.stopSpeed ||
      !(squared < (1 - kNewtonTolerance) * lengthSquared(stride.start.velocity)) ||
      stage.now < stage.circles.earliestStopOf(circle)) {
    return false;
  }
  const Vec centre = stage.circles.bodies[circle].motion.position;
  const Flight own = forcesOn(stage, {circle, {centre, {}}, false, stage.now, kSubstep});
  return own.damping > 0 && (!island.rows.empty() || own.gravity == Vec{});
}

}  // namespace

void advance(Run& run, Contacts& contacts, const Slots& circles) {
  Stage& stage = run.stage;
  if (stage.census.sensors > 0) {
    for (const Slot circle : circles) run.sense(circle);
  }
  Body* const bodies = stage.circles.bodies.data();
  const Hold* const holds = stage.circles.holds.data();
  Rotation* const rotations = stage.circles.hasTurned ? stage.circles.rotations.data() : nullptr;
  const Flight world = stage.flight();
  const double now = stage.now;
  // Nearly all were last stored at one time.
  double since = now;
  Flight::Weights by = world.weights(0);

  for (const Slot circle : circles) {
    Body& body = bodies[circle];
    const Hold& hold = holds[circle];
    if (body.time != since) [[unlikely]] {
      since = body.time;
      by = world.weights(now - since);
    }
    body.motion = Flight{hold.pull, world.damping}.after(body.motion, by);
    body.time = now;
    if (rotations != nullptr) {
      Rotation& rotation = rotations[circle];
      if (rotation.time == since) [[likely]] {
        rotation = rotation.at(now, hold.twist, by);
      } else {
        rotation = rotation.at(now, hold.twist, world);
      }
    }
    const Double2 end = lanesOf(body.motion.position) + lanesOf(body.motion.velocity) * kSubstep -
                        lanesOf(hold.fat.centre);
    const double room = hold.fat.radius - (1 + kMostEasing) * body.radius;
    if (dotOf(end, end) > room * std::abs(room)) contacts.relist(stage, circle);
  }
}

Outcome commit(Run& run, Contacts& contacts, const Island& island, std::span<const Stride> strides,
               std::span<const Roll> rolls, double seconds) {
  Stage& stage = run.stage;
  Circles& circles = stage.circles;
  const Flight::Weights weights = stage.flight().weights(seconds);
  const double perGlide = 1 / weights.glide;
  const bool mayStop =
      stage.settings.stopSpeed > 0 && std::ranges::none_of(island.rows, [&](const Row& row) {
        return row.isOnWall() && stage.fixed[row.other.slot].isMoving();
      });
  Outcome outcome = Outcome::kDone;
  for (std::size_t place = 0; place < strides.size(); ++place) {
    const Slot circle = island.circles[place];
    const Stride stride =
        mayStop && hasStopped(stage, island, circle, strides[place]) ? Stride{} : strides[place];
    Body& body = circles.bodies[circle];
    Hold& hold = circles.holds[circle];
    const Double2 start = lanesOf(stride.start.velocity);
    const Double2 finish = lanesOf(stride.end.velocity);
    const Double2 pull = (finish - start * weights.kept) * perGlide;
    const Double2 end = lanesOf(body.motion.position) + start * weights.glide + pull * weights.fall;
    const Whole2 isAllowed = (magnitude(end) <= limits::kMagnitude) &
                             (magnitude(start) <= limits::kMagnitude) &
                             (magnitude(finish) <= limits::kMagnitude);
    if ((isAllowed[0] & isAllowed[1]) == 0 || !(std::abs(stride.end.rim) < kNever)) [[unlikely]] {
      outcome = run.blame(circle);
      // The clock must not go on until it has a motion.
      contacts.disturb(stage, circle, true);
      continue;
    }
    const Double2 stray =
        (start - lanesOf(body.motion.velocity)) * weights.glide + pull * weights.fall;
    body.motion.velocity = stride.start.velocity;
    ++body.revision;
    hold.pull = vecOf(pull);
    if (circles.hasTurned || stride.end.rim != 0) {
      const double perRadius = 1 / body.radius;
      Rotation& rotation = circles.rotations[circle];
      if (stride.start.rim != rotation.spin * body.radius)
        rotation.spin = stride.start.rim * perRadius;
      rotation.time = body.time;
      hold.twist = (stride.end.rim - stride.start.rim * weights.kept) * perGlide * perRadius;
      circles.hasTurned = true;
    }
    const Double2 fromCentre = end - lanesOf(hold.fat.centre);
    const double margin = hold.fat.radius - body.radius;
    const double most = kStraying * body.radius;
    if (dotOf(stray, stray) > most * most || dotOf(fromCentre, fromCentre) > margin * margin) {
      contacts.stalePlans().add(circle);
    }
  }
  for (std::size_t place = 0; place < rolls.size(); ++place) {
    const Slot circle = island.circles[place];
    const Body& body = circles.bodies[circle];
    const Vec spin = stage.tumbleAt(circle, body.time);
    const Vec gain = spinOfRoll(rolls[place].end, body.radius) - spin * weights.kept;
    circles.tumbles[circle] = {spin, circles.buildOf(circle).isPuck ? Vec{} : gain * perGlide,
                               body.time};
    const auto [start, end] = strides[place];
    circles.tumbles[circle].push = (end.velocity - start.velocity - rolls[place].free) / seconds;
  }
  return outcome;
}

}  // namespace carom
