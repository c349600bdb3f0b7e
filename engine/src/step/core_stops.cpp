// The last resort where a contact is failing: an event keeps the circle's core out.

#include <algorithm>
#include <utility>

#include "response/impulse.hpp"
#include "step/timeline.hpp"

namespace carom {
namespace {

/// A core that has hit walls so often in one substep is caught between them.
constexpr std::uint32_t kMostWallStops = 48;

}  // namespace

/// Their accelerations no longer close them either, or they would be stopped again at once.
void Timeline::stopAtCircle(Stage& stage, const Meeting& meeting) {
  Circles& circles = stage.circles;
  Vec& own = circles.holds[meeting.circle].pull;
  Vec& other = circles.holds[meeting.other.slot].pull;
  const Vec change = meeting.normal * std::max(0.0, dot(other - own, meeting.normal));
  const double share = shareOf(circles.masses[meeting.circle], circles.masses[meeting.other.slot]);
  own += change * share;
  other -= change * (1 - share);
}

void Timeline::stopAtWall(Run& run, const Meeting& meeting, Slot shape) {
  Stage& stage = run.stage;
  const Slot circle = meeting.circle;
  Vec& pull = stage.circles.holds[circle].pull;
  const double pulled = std::max(0.0, -dot(pull, meeting.normal));
  pull += meeting.normal * pulled;
  // Where the wall's own curve presses on it, it is turned away enough to hop for a while.
  constexpr double kHop = kSubstep / 16;
  Motion motion = stage.motionOf(circle);
  const double speed = length(motion.velocity);
  const double lift = std::clamp((meeting.pressure - pulled) * kHop / 2, 0.0, speed / 4);
  const Vec turned = motion.velocity + meeting.normal * lift;
  // Only a wall that moves can add to its speed.
  const double wallSpeed = length(stage.fixed[shape].course.velocityAt(motion.position, stage.now));
  if (lift > 0)
    motion.velocity = turned * std::min(1.0, std::max(speed, 2 * wallSpeed) / length(turned));
  stage.launch(circle, motion);

  Node& node = rest_.graph.nodes[circle];
  if (std::exchange(node.stoppedIn, nextSubstep_) != nextSubstep_) node.wallStops = 0;
  // Solving its island again would only bring that pull back.
  if (node.wallStops > 0) rest_.forgoSolving(circle);
  if (++node.wallStops < kMostWallStops) return;
  pull = {};
  stage.launch(circle, {stage.centreOf(circle), {}});
  if (stage.fixed[shape].isMoving()) rest_.jams.push_back({shape, circle});
}

}  // namespace carom
