// Every circle at once, for drawing. It runs each frame, so it is built for speed.

#include <algorithm>

#include "carom/world.hpp"
#include "pushing/wall_guard.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

/// Between ticks a circle is shown flying on from the last one, though not into a wall.
void smooth(const Stage& stage, double lag, bool stopsAtWalls, CircleArrays& arrays) {
  std::size_t index = 0;
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    const Body& body = stage.circles.bodies[slot];
    if (!body.isAlive()) continue;
    Vec shift = Vec{arrays.vx[index], arrays.vy[index]} * lag;
    const double give = kContactMargin * body.radius;
    if (stopsAtWalls && lengthSquared(shift) > give * give) {
      shift = shift * std::min(1.0, firstObstacle(stage, slot, body.radius - give, shift).fraction);
    }
    arrays.cx[index] += shift.x;
    arrays.cy[index] += shift.y;
    arrays.angle[index++] += stage.circles.rotations[slot].spin * lag;
  }
}

}  // namespace

void World::read(CircleArrays& arrays) const {
  simulation_->repair();
  const Stage& stage = simulation_->stage;
  arrays.id.resize(stage.census.circles);
  for (auto* column : {&arrays.cx, &arrays.cy, &arrays.r, &arrays.vx, &arrays.vy, &arrays.angle}) {
    column->resize(stage.census.circles);
  }

  // In locals, as the compiler must otherwise suppose that each store changes them.
  const Flight flight = stage.flight();
  const bool isUniform = flight.isUniform() || stage.now == 0;
  const double now = stage.now;
  const Body* const bodies = stage.circles.bodies.data();
  const Rotation* const rotations = stage.circles.rotations.data();
  const Id* const ids = stage.circles.ids.data();
  Id* const id = arrays.id.data();
  double* const cx = arrays.cx.data();
  double* const cy = arrays.cy.data();
  double* const r = arrays.r.data();
  double* const vx = arrays.vx.data();
  double* const vy = arrays.vy.data();
  double* const angle = arrays.angle.data();
  const bool hasWedges = !stage.wedges.empty();

  std::size_t index = 0;
  for (Slot slot = 0, end = stage.circles.size(); slot < end; ++slot) {
    const Body& body = bodies[slot];
    if (!body.isAlive()) continue;
    Motion motion = isUniform ? body.coastedTo(now) : flight.after(body.motion, now - body.time);
    if (hasWedges) motion.velocity = stage.wholeVelocityOf(slot);
    id[index] = ids[slot];
    cx[index] = motion.position.x;
    cy[index] = motion.position.y;
    r[index] = body.radius;
    vx[index] = motion.velocity.x;
    vy[index] = motion.velocity.y;
    angle[index++] =
        rotations[slot].spin == 0 ? rotations[slot].angle : stage.rotationOf(slot).angle;
  }
  if (simulation_->lag > 0) {
    smooth(stage, simulation_->lag, simulation_->solver() != Solver::kTutorial, arrays);
  }
}

}  // namespace carom
