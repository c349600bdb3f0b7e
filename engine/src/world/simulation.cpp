#include "world/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/queries.hpp"
#include "stage/circle_edits.hpp"
#include "stage/indexing.hpp"
#include "stage/lookup.hpp"
#include "step/tutorial.hpp"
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

void Simulation::step(double dt) {
  const double start = time;
  const auto allowed = static_cast<std::int64_t>(stage.settings.maxCollisionsPerStep);
  repair();
  keepTouches();
  Run run{stage, log, sensors, touches, allowed, workAllowed(stage), stage.now};
  stage.epoch = time - lag - stage.now;
  lag += dt;
  const auto finish = [&](bool isWhole) {
    collisions += allowed - run.collisionsLeft;
    time = isWhole ? start + dt : std::max(start, start + (dt - lag));
    if (!isWhole) lag = std::max(0.0, lag - dt);
  };

  Outcome outcome = Outcome::kDone;
  try {
    outcome = stage.settings.solver == Solver::kTutorial ? runTutorial(run) : runTimeline(run);
  } catch (...) {
    lag -= stage.now - run.sensedUntil;
    finish(false);
    dropDerived();
    throw;
  }
  finish(outcome == Outcome::kDone);
  reviewTouches();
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

/// Before a step: starts or stops keeping them, and ends those that edits have ended.
void Simulation::keepTouches() {
  if (!log.wantsParts()) {
    if (touches.isKept) touches = {};
    return;
  }
  for (Slot circle = 0; !touches.isKept && circle < stage.circles.size(); ++circle) {
    for (const ShapeRef other : timeline.contacts().touchedBy(stage, circle)) {
      const auto [a, b] = idsOf(stage, circle, other);
      touches.adopt(a, b);
    }
  }
  touches.isKept = true;
  if (!stage.edits.circles().empty()) reviewTouches();
}

void Simulation::reviewTouches() {
  if (!touches.isKept) return;
  touches.review(log, time, [&](Id a, Id b) {
    const std::optional<ShapeRef> circle = find(stage, a);
    const std::optional<ShapeRef> other = find(stage, b);
    if (!circle || circle->isFixed || !other) return true;
    return !isWithinGap(stage, circle->slot, *other, kHopGap) &&
           !(timeline.contacts().isOn(stage, circle->slot, *other) &&
             isWithinGap(stage, circle->slot, *other, kPartedGap));
  });
}

Outcome Simulation::runTimeline(Run& run) {
  for (;;) {
    if (needsReindex(stage, true) || stage.now >= kEpoch) reindex(true);
    run.sensedUntil = stage.now;
    const double end = stage.now + lag;
    const Outcome outcome = timeline.run(run, std::min(end, kEpoch));
    run.senseAll();
    lag = end - stage.now;
    if (outcome != Outcome::kCrowded && (outcome != Outcome::kDone || end <= kEpoch))
      return outcome;
  }
}

Outcome Simulation::runTutorial(Run& run) {
  if (needsReindex(stage, true)) reindex(true);
  stage.edits.clear();
  while (lag >= kTick - kTimeSlack) {
    if (const Outcome outcome = tutorialTick(run); outcome != Outcome::kDone) return outcome;
    stage.epoch += kTick;
    lag -= kTick;
    if (std::abs(lag) < kTimeSlack) lag = 0;
  }
  return Outcome::kDone;
}

void Simulation::configure(const Settings& settings) {
  const Settings& old = stage.settings;
  if ((settings.solver == Solver::kTutorial) != (old.solver == Solver::kTutorial)) {
    dropDerived();
  } else if (settings.gravity != old.gravity || settings.damping != old.damping ||
             settings.stopSpeed != old.stopSpeed || settings.table != old.table ||
             settings.pairForce != old.pairForce) {
    timeline.restart(stage);
  } else if (Material{settings.restitution, settings.friction, settings.rollingResistance} !=
             stage.worldMaterial()) {
    stage.noteHeld(kSurrounded);
  }
  if (settings.table != old.table) setTable(stage, settings.table);
  stage.settings = settings;
  repair();
}

void Simulation::clear() {
  sensors.forgetAll(time, log);
  Stage empty;
  empty.settings = stage.settings;
  empty.revision = stage.revision + 1;
  stage = std::move(empty);
  dropDerived();
}

void Simulation::reindex(bool isAboutToStep) { timeline.reindex(stage, isAboutToStep); }

void Simulation::dropDerived() {
  // None of this allocates.
  salvage(stage, nextId);
  timeline = {};
  isIndexLost_ = true;
}

void Simulation::repair() {
  if (!isIndexLost_) return;
  reindex(false);
  // Nothing knows any longer what overlaps what.
  stage.noteAll(kPlaced);
  isIndexLost_ = false;
}

}  // namespace carom
