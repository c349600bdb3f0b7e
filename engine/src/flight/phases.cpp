#include "flight/phases.hpp"

#include <algorithm>

#include "stage/cloth.hpp"

namespace carom {

void keepInPhase(Run& run, Slot ball) {
  Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[ball];
  Tumble& tumble = stage.circles.tumbles[ball];
  if (tumble.revision == body.revision && tumble.until - stage.now > kSameHit) return;

  const Vec centre = stage.centreOf(ball);
  Ball state = stage.ballOf(ball);
  const Table cloth = clothUnder(stage, ball, {centre, state.velocity}, stage.now);
  const double urged = stage.circles.earliestStopOf(ball) - stage.now;
  const bool mayStop = stage.settings.damping > 0 && urged <= kSameHit;
  Phase phase =
      beginPhase(state, cloth, stage.settings.damping, mayStop ? stage.settings.stopSpeed : 0);
  if (urged > kSameHit) phase.seconds = std::min(phase.seconds, urged);
  const Path path{{centre, state.velocity}, {phase.pull, stage.settings.damping}};
  const bool isGoing = state.velocity != Vec{} || phase.seconds < kNever;
  if (stage.census.patches > 0 && isGoing) {
    const double sight = std::min(phase.seconds, kClothSight);
    phase.seconds =
        std::min(sight, std::max(timeToOtherCloth(stage, ball, path, sight), kTimeSlack));
  }

  const Vec spin = state.isPuck ? stage.tumbleOf(ball) : spinOfRoll(state.roll, body.radius);
  stage.circles.setRotation(ball, {stage.rotationOf(ball).angle, state.spin, stage.now});
  run.launch(ball, path.start);
  stage.circles.holds[ball].pull = phase.pull;
  stage.circles.holds[ball].twist = phase.twist;
  tumble = {spin, spinOfRoll(phase.rollGain, body.radius), stage.now, stage.now + phase.seconds,
            body.revision};
}

}  // namespace carom
