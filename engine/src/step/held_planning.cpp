// The plan of a held circle that may not be quiet in this substep. It looks only at its own pairs.

#include <algorithm>

#include "carom/limits.hpp"
#include "queries/circle_pairs.hpp"
#include "step/timeline.hpp"

namespace carom {
namespace {

/// Radii. One that slides along a level wall only grazes the ends of the next, and must not feel
/// them.
constexpr double kGraze = 1e-10;

/// Of the smaller radius. Two circles whose contact is failing are stopped at this overlap.
constexpr double kDeepestBetweenCircles = 0.5;

/// Radii a substep. Stopping them can go on for ever, and is then given up below this speed.
constexpr double kCreep = 0.04;

/// The distance at which the core is guarded. What is already deeper may sink only a little more.
double guardedDistance(double core, double distance, double radius) {
  if (distance > core - 1e-6 * radius) return core;
  return distance - (distance > 0.1 * radius ? kTouchGap * radius : 0);
}

}  // namespace

[[gnu::noinline]] void Timeline::planHeld(Run& run, Slot slot) {
  const Stage& stage = run.stage;
  Plan& plan = planner_.plans[slot];
  const Motion motion = stage.motionOf(slot);
  const Disc fat = stage.circles.holds[slot].fat;
  const double radius = stage.radiusOf(slot);
  const double rest = planner_.substepEnd - stage.now;

  double wait = 0;
  plan.next = Next::kLeaveFatDisc;
  const double room = fat.radius - radius - length(motion.position - fat.centre);
  const Flight flight = stage.flightOf(slot);
  if (room > 0 && limits::allows(motion.position + motion.velocity * kSubstep)) {
    const double farthest = (length(motion.velocity) + length(flight.gravity) * rest / 2) * rest;
    const Piece rim = Piece::ring(fat.centre, fat.radius);
    wait = farthest < room ? kNever : firstImpact(rim, {motion, flight}, radius, rest).time;
  }

  for (const auto [key, pair] : rest_.graph.nodes[slot].edges) {
    const double horizon = std::min(wait, rest);
    const Slot other = Other::slotOf(key);
    bool isOnCore = false;
    if (Other::kindOf(key) == Partner::kCircle) {
      if (!mayMeet(stage, motion, flight.gravity, radius, other, horizon)) continue;
      const double time = timeToMeetCircle(stage, slot, pair, horizon, isOnCore);
      if (time >= wait || time > rest) continue;
      wait = time;
      plan.aim(Next::kHitCircle, other, stage.circles.bodies[other].revision);
    } else if (Other::kindOf(key) == Partner::kWall) {
      const WallImpact impact = timeToMeetWall(stage, slot, pair, horizon, isOnCore);
      if (impact.time >= wait) continue;
      wait = impact.time;
      plan.aim(impact.isTouch ? Next::kHitWall : Next::kLookAgain, other,
               rest_.graph.pairs[pair].other.piece);
      plan.side = static_cast<std::uint8_t>(impact.part);
    } else {
      continue;
    }
    plan.isOnCore = isOnCore;
  }
  run.workLeft -= static_cast<std::int64_t>(rest_.graph.nodes[slot].edges.size());
  planner_.plans.schedule(
      slot, wait <= rest ? std::min(timeAfter(stage.now, wait), planner_.substepEnd) : kNever);
}

double Timeline::timeToMeetCircle(const Stage& stage, Slot slot, Slot id, double horizon,
                                  bool& isOnCore) {
  Graph& graph = rest_.graph;
  const Pair& pair = graph.pairs[id];
  const Slot other = pair.besides(slot);
  const Path path = relativePath(stage, slot, other);
  const double distance = length(path.start.position);
  const Vec normal = directionOf(path.start.position, distance);
  const double approach = -dot(path.start.velocity, normal);
  const double closing =
      (std::max(approach, 0.0) + std::max(0.0, -dot(path.flight.gravity, normal)) * horizon / 2) *
      horizon;
  double reach = stage.radiusOf(slot) + stage.radiusOf(other);
  if (distance - reach > closing || closing == 0) return kNever;

  if (pair.isLasting()) {
    const Row& row = graph.rowOf(id);
    if (!isBlow(row, graph.homeOf(pair), stage, rest_.streaks, approach, 0)) {
      reach -= kDeepestBetweenCircles * row.radius;
      reach = guardedDistance(reach, distance, row.radius);
      const bool isOverwhelmed = rest_.streaks.isOverwhelmed(slot, stage.now) ||
                                 rest_.streaks.isOverwhelmed(other, stage.now);
      if (distance - reach > closing || reach <= 0 ||
          (isOverwhelmed && closing * kSubstep < kCreep * row.radius * horizon))
        return kNever;
      isOnCore = true;
    }
  }
  return timeToOrigin(path, reach, horizon);
}

WallImpact Timeline::timeToMeetWall(const Stage& stage, Slot slot, Slot id, double horizon,
                                    bool& isOnCore) {
  Graph& graph = rest_.graph;
  const Pair& pair = graph.pairs[id];
  const PieceRef ref{pair.other.slot, pair.other.piece};
  const FixedShape& shape = stage.fixed[ref.shape];
  const Motion motion = stage.motionOf(slot);
  const Flight flight = stage.flightOf(slot);
  const double radius = stage.radiusOf(slot);
  const Piece piece = stage.pieceOf(ref);
  const ClosestPoint closest = closestOn(piece, motion.position, radius);
  const Vec velocity = motion.velocity - shape.course.velocityAt(motion.position, stage.now);

  double reach = radius * (1 - kGraze) - roundingAt(motion.position);
  if (pair.isLasting() && !isBlow(graph.rowOf(id), graph.homeOf(pair), stage, rest_.streaks,
                                  -dot(velocity, closest.normal), shape.manner.kick)) {
    // A ring too small to hold the whole circle lets go of its core too.
    if (closest.part == Part::kOutside && closest.distance < 0) return {};
    reach = guardedDistance(kCore * radius, closest.distance, radius);
    isOnCore = true;
  }
  if (!shape.isMoving()) {
    const double farthest = (length(velocity) + length(flight.gravity) * horizon / 2) * horizon;
    if (closest.distance - reach > farthest) return {};
  }
  return timeToWall(stage, ref, motion, flight, reach, horizon);
}

}  // namespace carom
