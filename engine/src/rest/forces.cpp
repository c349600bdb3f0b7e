#include "rest/forces.hpp"

#include <algorithm>

namespace carom {
namespace {

/// Calls `visit(manner)` for each zone, in order, that a disc there would be in or on.
template <class Visit>
void forEachZone(const Stage& stage, Slot circle, Vec centre, double radius, double time,
                 Visit visit) {
  for (const PieceRef area : stage.piecesNear(stage.index.areas, Region::disc(centre, radius))) {
    const FixedShape& shape = stage.fixed[area.shape];
    if (shape.manner.isZone() && stage.meets(circle, area.shape, true) &&
        shape.outline.touches(centre, radius, shape.course.poseAt(time))) {
      visit(shape.manner);
    }
  }
}

/// The gravity and the damping that a circle finds on its way, after so many seconds.
Flight fieldAfter(const Stage& stage, Slot circle, const Motion& motion, double seconds) {
  Flight field = stage.flight();
  forEachZone(
      stage, circle, motion.position + motion.velocity * seconds, 0, stage.now + seconds,
      [&](const Manner& zone) {
        field = {zone.gravity.value_or(field.gravity), zone.damping.value_or(field.damping)};
      });
  return field;
}

/// Where a circle crosses the edge of a zone, each side acts for its share of the substep.
Flight averageField(const Stage& stage, Slot circle, const Motion& motion) {
  const Flight first = fieldAfter(stage, circle, motion, 0);
  const Flight last = fieldAfter(stage, circle, motion, kSubstep);
  if (first == last) return first;
  constexpr double kFinestStep = 1e-4;
  double share = 0.5;
  for (double step = 0.25; step > kFinestStep; step /= 2) {
    share += fieldAfter(stage, circle, motion, share * kSubstep) == first ? step : -step;
  }
  return {first.gravity * share + last.gravity * (1 - share),
          first.damping * share + last.damping * (1 - share)};
}

}  // namespace

bool needsHolding(const Stage& stage, Slot circle) {
  if (!stage.circles.linksOf(circle).empty()) return true;
  if (!stage.hasForces()) return false;
  const std::uint32_t group = stage.circles.surfaces[circle].group;
  bool isDriven = stage.circles.driveOf(circle) != Drive{} ||
                  std::ranges::any_of(stage.attractors, [&](const StoredAttractor& attractor) {
                    return attractor.pulls(group);
                  });
  if (!isDriven && stage.census.zones > 0) {
    forEachZone(stage, circle, stage.centreOf(circle), (1 + kTouchGap) * stage.radiusOf(circle),
                stage.now, [&](const Manner& /*zone*/) { isDriven = true; });
  }
  return isDriven;
}

Flight forcesOn(const Stage& stage, Slot circle, const Motion& motion) {
  const Drive drive = stage.circles.driveOf(circle);
  const Flight field =
      stage.census.zones > 0 ? averageField(stage, circle, motion) : stage.flight();
  Vec acceleration = field.gravity * drive.gravityScale + drive.acceleration;

  const Vec middle = motion.position + motion.velocity * (kSubstep / 2);
  for (const StoredAttractor& attractor : stage.attractors) {
    if (!attractor.pulls(stage.circles.surfaces[circle].group)) continue;
    acceleration += attractor.accelerationAlong(motion.position, middle, stage.radiusOf(circle));
  }
  return {acceleration, drive.damping == kUnset ? field.damping : drive.damping};
}

}  // namespace carom
