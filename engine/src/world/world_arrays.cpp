// Every circle at once, for drawing. It runs each frame, so it is built for speed.

#include <algorithm>
#include <array>
#include <cstring>

#include "carom/world.hpp"
#include "index/body_pair.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

/// Between the tutorial's frames a circle is shown flying on from the last one.
void smooth(const Stage& stage, double lag, CircleArrays& arrays) {
  std::size_t index = 0;
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    if (!stage.circles.bodies[slot].isAlive()) continue;
    arrays.cx[index] += arrays.vx[index] * lag;
    arrays.cy[index] += arrays.vy[index] * lag;
    arrays.angle[index++] += stage.circles.rotations[slot].spin * lag;
  }
}

/// Whatever the circles are doing.
void readEach(const Stage& stage, CircleArrays& arrays) {
  std::size_t index = 0;
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    const Body& body = stage.circles.bodies[slot];
    if (!body.isAlive()) continue;
    const Motion motion = stage.flightOf(slot).after(body.motion, stage.now - body.time);
    arrays.id[index] = stage.circles.ids[slot];
    arrays.cx[index] = motion.position.x;
    arrays.cy[index] = motion.position.y;
    arrays.r[index] = body.radius;
    arrays.vx[index] = motion.velocity.x;
    arrays.vy[index++] = motion.velocity.y;
  }
}

/// Two at a time, where at least two circles are stored with no holes, and all have flown straight.
void readPairs(const Stage& stage, CircleArrays& arrays) {
  std::ranges::copy(stage.circles.ids, arrays.id.begin());
  const std::array columns{arrays.cx.data(), arrays.cy.data(), arrays.vx.data(), arrays.vy.data(),
                           arrays.r.data()};
  const Body* const bodies = stage.circles.bodies.data();
  const double now = stage.now;
  for (Slot next = 0, count = stage.circles.size(); next < count; next += 2) {
    const Slot slot = std::min(next, count - 2);
    const BodyPair pair = BodyPair::at(now, bodies[slot], bodies[slot + 1]);
    const std::array values{pair.x, pair.y, pair.vx, pair.vy, pair.radius};
#pragma GCC unroll 5
    for (std::size_t column = 0; column < columns.size(); ++column) {
      std::memcpy(columns[column] + slot, &values[column], sizeof(Double2));
    }
  }
}

void readAngles(const Stage& stage, std::vector<double>& angles) {
  if (!stage.circles.hasTurned) {
    std::ranges::fill(angles, 0.0);
    return;
  }
  double* angle = angles.data();
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    const Rotation& stored = stage.circles.rotations[slot];
    if (!stage.circles.bodies[slot].isAlive()) continue;
    const bool isStill = stored.spin == 0 && !stage.hasOwnPull(slot);
    *angle++ = isStill ? stored.angle : stage.rotationOf(slot).angle;
  }
}

void readTumbles(const Stage& stage, CircleArrays& arrays) {
  arrays.spinX.resize(stage.circles.tumbles.empty() ? 0 : stage.census.circles);
  arrays.spinY.resize(arrays.spinX.size());
  std::size_t index = 0;
  for (Slot slot = 0; index < arrays.spinX.size(); ++slot) {
    if (!stage.circles.bodies[slot].isAlive()) continue;
    const Vec spin = stage.tumbleOf(slot);
    arrays.spinX[index] = spin.x;
    arrays.spinY[index++] = spin.y;
  }
}

}  // namespace

void World::read(CircleArrays& arrays) const {
  simulation_->repair();
  const Stage& stage = simulation_->stage;
  const std::size_t count = stage.census.circles;
  arrays.id.resize(count);
  for (auto* column : {&arrays.cx, &arrays.cy, &arrays.r, &arrays.vx, &arrays.vy, &arrays.angle}) {
    column->resize(count);
  }

  const bool isStraight = stage.flight().isUniform() && stage.circles.holds.empty();
  if (isStraight && count == stage.circles.size() && count >= 2) {
    readPairs(stage, arrays);
  } else {
    readEach(stage, arrays);
  }
  readAngles(stage, arrays.angle);
  readTumbles(stage, arrays);
  if (stage.settings.solver == Solver::kTutorial) smooth(stage, simulation_->lag, arrays);
}

}  // namespace carom
