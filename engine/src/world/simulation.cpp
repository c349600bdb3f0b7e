#include "world/simulation.hpp"

#include <algorithm>
#include <utility>

#include "carom/limits.hpp"
#include "pushing/drag.hpp"
#include "solvers/tutorial_solver.hpp"
#include "world/checks.hpp"

namespace carom {
namespace {

/// Looks at a neighbour that a step may take for each collision that it may have. The floor keeps a
/// low limit on collisions from refusing ordinary flight.
std::int64_t workAllowed(const Stage& stage) {
  const double collisions = std::max(stage.settings.maxCollisionsPerStep, 1e5);
  return static_cast<std::int64_t>(128 * collisions) +
         1024 * static_cast<std::int64_t>(stage.census.circles + stage.census.vertices);
}

}  // namespace

Solver Simulation::solver() const {
  const Settings& settings = stage.settings;
  if (settings.solver != Solver::kAuto) return settings.solver;
  const bool isLossy =
      stage.worldMaterial().isLossy() || settings.damping > 0 || stage.census.lossy > 0;
  return isJammed_ || (settings.gravity != Vec{} && isLossy) ? Solver::kContact : Solver::kExact;
}

void Simulation::step(double dt) {
  const double start = time;
  const auto allowed = static_cast<std::int64_t>(stage.settings.maxCollisionsPerStep);
  repair();
  // One that an edit has set moving could get there before the next chores.
  stopShapesAtLimits();
  Run run{stage, log, sensors, allowed, workAllowed(stage)};
  stage.epoch = time - lag - stage.now;
  lag += dt;
  const auto finish = [&](bool isWhole) {
    collisions += allowed - run.collisionsLeft;
    time = isWhole ? start + dt : std::max(start, start + (dt - lag));
    if (!isWhole) lag = std::max(0.0, lag - dt);
  };

  Outcome outcome = Outcome::kDone;
  try {
    outcome = advance(run);
  } catch (...) {
    lag -= stage.now - run.sensedUntil;
    finish(false);
    dropDerived();
    throw;
  }
  finish(outcome == Outcome::kDone);
  log.publish(start, time);

  if (outcome == Outcome::kOutOfLimits) {
    fail("circle ", stage.circles.ids[run.culprit],
         " would pass the limit of ±1e12 on coordinates and speeds");
  }
  if (outcome != Outcome::kDone) {
    fail(outcome == Outcome::kTooManyCollisions
             ? "the step would pass maxCollisionsPerStep, which is "
             : "the step would take more work than maxCollisionsPerStep allows, which is ",
         stage.settings.maxCollisionsPerStep);
  }
}

Outcome Simulation::advance(Run& run) {
  for (;;) {
    run.sensedUntil = stage.now;
    if (solver() != running_) handOver();
    if (stage.needsReindex(true) || stage.now >= kEpoch) reindex(true);
    run.sensedUntil = stage.now;
    stage.isUnderLoad = running_ == Solver::kContact && stage.settings.gravity != Vec{};
    sensors.catchUp(stage, log);

    const bool isExact = running_ == Solver::kExact;
    if (isExact ? lag <= 0 : lag < kTick - kTickSlack) return Outcome::kDone;
    const Outcome outcome = isExact ? runExact(run) : runTick(run);
    if (outcome == Outcome::kPressing || outcome == Outcome::kCrushing) {
      stopIfCrushing(run, outcome == Outcome::kCrushing);
    } else if (outcome == Outcome::kJammed) {
      isJammed_ = true;
    } else if (outcome != Outcome::kDone && outcome != Outcome::kCrowded) {
      return outcome;
    }
  }
}

/// Runs the exact solver to the end of the step, or to the next chores. These keep to the solver's
/// own clock, so the motion is the same however time is sliced.
Outcome Simulation::runExact(Run& run) {
  const auto hasChores = [&] { return easing_.hasWork(stage) || !stage.moving.empty(); };
  if (hasChores() && nextChores_ <= stage.now) {
    if (easing_.hasWork(stage)) easing_.tick(stage, &log);
    keepMovingShapesFiled();
    sensors.catchUp(stage, log);
    nextChores_ = stage.now + kTick;
  }
  const double end = stage.now + lag;
  const double until = std::min({end, kEpoch, hasChores() ? nextChores_ : kNever});
  const Outcome outcome = exact_.run(run, until);
  if (stage.census.sensors > 0) {
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      if (stage.circles.bodies[slot].isAlive()) run.sense(slot);
    }
  }
  run.sensedUntil = stage.now;
  lag = end - stage.now;
  return outcome;
}

Outcome Simulation::runTick(Run& run) {
  keepMovingShapesFiled();
  const bool isContact = running_ == Solver::kContact;
  const Outcome outcome = isContact ? contact_.tick(run) : tutorialTick(run);
  if (outcome != Outcome::kDone) return outcome;
  stage.epoch += kTick;
  lag -= kTick;
  if (std::abs(lag) < kTickSlack) lag = 0;
  if (!isContact) return outcome;

  // After the tick, so that it has seen every overlap, and reported it as a hit.
  if (easing_.hasWork(stage)) easing_.tick(stage, nullptr);
  if (contact_.isUnloaded() && stage.unsettled.empty()) isJammed_ = false;
  return outcome;
}

void Simulation::stopShapesAtLimits() {
  for (const Slot slot : Slots(stage.moving)) {
    if (!limits::allows(stage.fixed[slot].centreAt(stage.now + 2 * kTick))) {
      stage.setFixedVelocity(slot, {});
    }
  }
}

void Simulation::keepMovingShapesFiled() {
  stopShapesAtLimits();
  for (const Slot slot : stage.moving) stage.keepFiled(slot, kTick);
}

/// A moving shape that has no room ahead closes what is left of the gap, and stops.
void Simulation::stopIfCrushing(Run& run, bool isCertain) {
  const Slot shape = run.culprit;
  const Vec velocity = stage.fixed[shape].motion.velocity;
  const bool isExact = running_ == Solver::kExact;
  const Vec ahead =
      velocity * (isExact ? kContactMargin * run.pressedRadius / length(velocity) : kTick);
  const Slots crushed = crushedBy(stage, shape, ahead);
  if (crushed.empty() && !isCertain) {
    if (!isExact) contact_.excuse(shape);
    return;
  }
  stage.setFixedVelocity(shape, {});
  drag(stage, {shape, true}, stage.fixed[shape].centreAt(stage.now) + ahead);
  // Squeezing has heated them without bound, and now they are held fast.
  for (const Slot circle : crushed) stage.setVelocity(circle, {});
}

void Simulation::handOver() {
  const Solver last = std::exchange(running_, solver());
  if (last == Solver::kContact) contact_.shareTouches(stage, log);
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    if (!stage.circles.bodies[slot].isAlive()) continue;
    stage.release(slot);
    stage.mark(slot, kPlaced);
    // The solvers that tick leave overlaps behind.
    if (last == Solver::kContact || last == Solver::kTutorial) stage.mark(slot, kUnsettled);
  }
  easing_.retry();
  contact_ = {};
  restartSolver();
  // The last solver, or the world before it was cleared, may have used up any leash.
  nextChores_ = 0;
}

void Simulation::configure(const Settings& settings) {
  if (settings == stage.settings) return;
  const Settings& old = stage.settings;
  const bool changesMotion = settings.gravity != old.gravity || settings.damping != old.damping ||
                             settings.stopSpeed != old.stopSpeed;
  const bool changesContacts = changesMotion || settings.friction != old.friction;
  if (settings.solver != old.solver) isJammed_ = false;
  if (running_ == Solver::kExact ? changesMotion : changesContacts) restartSolver();
  stage.settings = settings;
}

void Simulation::clear() {
  sensors.forgetAll(time, log);
  Stage empty;
  empty.settings = stage.settings;
  empty.fixedRevision = stage.fixedRevision + 1;
  stage = std::move(empty);
  dropDerived();
  isJammed_ = false;
}

void Simulation::notePull(Slot circle, Vec change) {
  if (running_ == Solver::kContact) contact_.notePull(stage, circle, change);
}

/// Has the solver look at every circle afresh, on a clock that starts now.
void Simulation::restartSolver() {
  nextChores_ -= stage.now;
  stage.restartClock();
  exact_ = {};
  stage.disturbed.reserve(stage.circles.size());
  for (Slot slot = stage.circles.size(); slot-- > 0;) stage.mark(slot, kDisturbed);
}

void Simulation::reindex(bool isAboutToStep) {
  if (running_ == Solver::kContact) {
    contact_.takeUpEdits(stage);
    contact_.renumber(stage.reindex(isAboutToStep));
  } else {
    restartSolver();
    stage.reindex(isAboutToStep);
  }
}

void Simulation::dropDerived() {
  stage.dropFrom(nextId);
  running_ = Solver::kAuto;
  isIndexLost_ = true;
  // Neither allocates.
  exact_ = {};
  contact_ = {};
}

void Simulation::repair() {
  if (!isIndexLost_) return;
  reindex(false);
  isIndexLost_ = false;
}

}  // namespace carom
