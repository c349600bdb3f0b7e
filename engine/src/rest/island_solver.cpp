#include "rest/island_solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "carom/limits.hpp"
#include "response/impulse.hpp"
#include "rest/forces.hpp"

namespace carom {

void Findings::clear() {
  for (Slots* list : {&restless, &touched, &parted, &roused}) list->clear();
  jam.reset();
  isOutOfOrder = false;
}

Pressure pressureOn(const Row& row, const Island& island, const Stage& stage) {
  const double borne = std::max(row.impulse[0], row.usual[0]) * kSubstepsPerSecond;
  return {0, island.pressure, borne + std::abs(dot(stage.settings.gravity, vecOf(row.normal)))};
}

[[gnu::noinline]] bool isBlow(const Row& row, const Island& island, const Stage& stage,
                              const Streaks& streaks, double approach, double kick) {
  const double noise = kRoundingOverlap * row.radius * kSubstepsPerSecond;
  const double rebound = reboundOf(approach, row.restitution, kick);
  return approach > -noise && rebound > noise &&
         !isTooSlow(rebound, row.restitution, row.radius, pressureOn(row, island, stage)) &&
         !streaks.isSpent(row.a, stage.now) && !streaks.isSpent(row.b, stage.now);
}

void IslandSolver::begin(const Stage& stage) {
  weights_ = stage.flight().weights(kSubstep);
  gravity_ = length(stage.settings.gravity);
  particles.resize(stage.circles.holds.size());
  shifts_.resize(particles.size());
  leaving.clear();
  velocities_.resize(particles.size() + 1);
  velocities_.back() = Float4{};
}

[[gnu::noinline]] void IslandSolver::load(Stage& stage, std::span<const Slot> slots) {
  const Body* const bodies = stage.circles.bodies.data();
  const Hold* const holds = stage.circles.holds.data();
  const double* const masses = stage.circles.masses.data();
  Rotation* const rotations = stage.circles.hasTurned ? stage.circles.rotations.data() : nullptr;
  Particle* const all = particles.data();
  const Flight world = stage.flight();
  const Flight::Weights weights = weights_;
  const bool hasForces = stage.hasForces();
  const double now = stage.now;
  for (const Slot circle : slots) {
    const Body& body = bodies[circle];
    const Hold& hold = holds[circle];
    const Motion motion =
        Flight{hold.pull, world.damping}.after(body.motion, world.weights(now - body.time));
    const Double2 position = lanesOf(motion.position);
    const Double2 start = lanesOf(motion.velocity);
    const double radius = body.radius;
    double rim = 0;
    Double2 unheld = lanesOf(world.after(motion, weights).velocity);
    double kept = weights.kept;
    double damping = world.damping;
    if (body.gait == Gait::kAsleep) [[unlikely]] {
      unheld = Double2{};
      velocities_[circle] = Float4{};
    } else {
      if (rotations != nullptr) {
        rotations[circle] = rotations[circle].at(now, hold.twist, world);
        rim = rotations[circle].spin * radius;
      }
      if (hasForces) [[unlikely]] {
        const Motion present{vecOf(position), vecOf(start)};
        const Flight own = forcesOn(stage, circle, present);
        const Flight::Weights by = own.weights(kSubstep);
        unheld = lanesOf(own.after(present, by).velocity);
        kept = by.kept;
        damping = own.damping;
      }
    }
    all[circle] = {.velocity = unheld,
                   .rim = rim * kept,
                   .radius = radius,
                   .middle = position + start * (kSubstep / 2),
                   .start = start,
                   .unheld = unheld,
                   .unheldRim = rim * kept,
                   .startRim = rim,
                   .position = position,
                   .mass = solvableMass(masses[circle]),
                   .damping = damping};

    const Double2 end = position + start * kSubstep - lanesOf(hold.fat.centre);
    const double room = hold.fat.radius - (1 + kMostShift) * radius;
    if (dotOf(end, end) > room * std::abs(room)) leaving.push_back(circle);
  }
}

void IslandSolver::findForces(const Job& job) {
  prepare(job, Phase::kForces);
  if (hasBlow_) absorbBlows(job);
  if (!findings.jam) iterate(job);
}

Outcome IslandSolver::solve(Run& run, Graph& graph, const Streaks& streaks, Island& island,
                            bool isWhole) {
  findings.clear();
  isShifted_ = hasMovingWall_ = false;
  if (island.rowCount() > 0) {
    const Job job{run.stage, graph, streaks, island};
    findForces(job);
    if (findings.jam && findings.roused.empty()) slipOut(run.stage, job);
    if (findings.jam) {
      for (std::vector<Row>& rows : island.rows) {
        for (Row& row : rows) row.impulse = row.impulse[0] < row.usual[0] ? row.impulse : row.usual;
      }
      return Outcome::kDone;
    }
    if (isCold_) {
      for (std::vector<Row>& rows : island.rows) {
        for (Row& row : rows) row.usual = row.impulse;
      }
    }
    // Where the overlaps are only the slop of a pile, they can wait.
    const bool isDue = !isPacked_ || isCrushed() || isDueEvery(4, run.stage);
    if (isWhole && isDue) depenetrate(job);
  } else {
    island.pressure = 0;
    island.isOverlapping = false;
  }
  return commit(run, island);
}

Outcome IslandSolver::commit(Run& run, const Island& island) {
  Stage& stage = run.stage;
  Circles& circles = stage.circles;
  const double perGlide = 1 / weights_.glide;
  const double stopSpeed = hasMovingWall_ ? 0 : stage.settings.stopSpeed;
  Outcome outcome = Outcome::kDone;
  for (const Slot circle : island.circles) {
    Particle& particle = particles[circle];
    Double2 position = particle.position;
    if (isShifted_) position += std::exchange(shifts_[circle], Double2{});

    // At the top of a throw it is a force that has slowed it, not damping.
    if (stopSpeed > 0 && particle.damping > 0 && stage.now >= circles.earliestStopOf(circle)) {
      const double squared = dotOf(particle.velocity, particle.velocity);
      const bool isCoasting =
          island.rowCount() > 0 || forcesOn(stage, circle, {vecOf(position), {}}).gravity == Vec{};
      if (squared <= stopSpeed * stopSpeed && isCoasting &&
          squared < (1 - 1e-9) * dotOf(particle.start, particle.start)) {
        particle.velocity = particle.start = Double2{};
        particle.rim = particle.startRim = 0;
      }
    }

    const Double2 pull = (particle.velocity - particle.start * weights_.kept) * perGlide;
    const Double2 end = position + particle.start * weights_.glide + pull * weights_.fall;
    const Whole2 isAllowed = (magnitude(end) <= limits::kMagnitude) &
                             (magnitude(particle.velocity) <= limits::kMagnitude) &
                             (magnitude(particle.start) <= limits::kMagnitude);
    if ((isAllowed[0] & isAllowed[1]) == 0 || !(std::abs(particle.rim) < kNever)) [[unlikely]] {
      outcome = run.blame(circle);
      continue;
    }

    Body& body = circles.bodies[circle];
    Hold& hold = circles.holds[circle];
    body.motion = {vecOf(position), vecOf(particle.start)};
    body.time = stage.now;
    ++body.revision;
    hold.pull = vecOf(pull);
    if (circles.hasTurned || particle.rim != 0) {
      const double perRadius = 1 / particle.radius;
      Rotation& rotation = circles.rotations[circle];
      if (particle.startRim != rotation.spin * particle.radius)
        rotation.spin = particle.startRim * perRadius;
      rotation.time = stage.now;
      hold.twist = (particle.rim - particle.startRim * weights_.kept) * perGlide * perRadius;
      circles.hasTurned = true;
    }

    const Double2 stray = pull * weights_.fall;
    const Double2 fromCentre = end - lanesOf(hold.fat.centre);
    const double margin = hold.fat.radius - particle.radius;
    const double most = kStraying * particle.radius;
    if (dotOf(stray, stray) > most * most || dotOf(fromCentre, fromCentre) > margin * margin) {
      findings.restless.push_back(circle);
    }
  }
  return outcome;
}

}  // namespace carom
