// What a collision of either kind does to a circle.
#pragma once

#include "geometry/impulse.hpp"
#include "solvers/exact/plan.hpp"
#include "solvers/run.hpp"

namespace carom {

/// Starts a circle on a new flight.
[[gnu::always_inline]] inline void setOff(Run& run, Slot slot, Plan& plan, const Motion& motion) {
  Stage& stage = run.stage;
  run.sense(slot);
  Body& body = stage.circles.bodies[slot];
  body.motion = motion;
  body.time = stage.now;
  ++body.revision;
  plan.idle = 0;
  if (body.level > 0) stage.grid.refile(stage.circles.bodies, slot, motion.position);
}

[[gnu::noinline]] inline double rimSpeed(const Stage& stage, Slot slot) {
  return stage.rotationOf(slot).spin * stage.radiusOf(slot);
}

/// Turns a circle by what friction took from its centre along the tangent.
[[gnu::noinline]] inline void twist(Stage& stage, Slot slot, double change) {
  stage.setSpin(slot, (rimSpeed(stage, slot) - kRimPerCentre * change) / stage.radiusOf(slot));
}

}  // namespace carom
