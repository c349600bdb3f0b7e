#include "step/island_solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mechanisms/blows.hpp"
#include "mechanisms/cuts.hpp"
#include "mechanisms/easing.hpp"
#include "mechanisms/midpoint.hpp"
#include "stage/cloth.hpp"
#include "stage/forces.hpp"
#include "stage/motor.hpp"

namespace carom {
namespace {

Outset outsetOf(const Job& job, std::size_t place) {
  const Slot circle = job.island.circles[place];
  return {circle,
          {job.positionOf(circle), job.strides[place].start.velocity},
          job.graph.hasRows(circle),
          job.time,
          job.seconds};
}

void applyFields(const Job& job) {
  const Flight world = job.stage.flight();
  const Flight::Weights weights = world.weights(job.seconds);
  const auto fly = [](Stride& stride, const Flight& flight, const Flight::Weights& by) {
    stride.end = {flight.after({{}, stride.start.velocity}, by).velocity,
                  stride.start.rim * by.kept};
  };
  if (!job.stage.hasForces()) {
    for (Stride& stride : job.strides) fly(stride, world, weights);
    return;
  }
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Flight own = forcesOn(job.stage, outsetOf(job, place));
    fly(job.strides[place], own, own.weights(job.seconds));
  }
}

/// It does nothing if the circle's rows have a say in it.
Motor freeMotorOf(const Job& job, Slot circle) {
  const bool isLoaded = !job.island.rows.empty() && Motor::isLoaded(job.stage, circle);
  return isLoaded ? Motor{} : Motor::of(job.stage, circle, job.seconds);
}

/// With the motors, which work before the cloth and after it, so that the stronger has its way.
void applyCloth(const Job& job) {
  const Stage& stage = job.stage;
  const double kept = stage.flight().weights(job.seconds).kept;
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Slot circle = job.island.circles[place];
    const double radius = stage.radiusOf(circle);
    auto& [start, end] = job.strides[place];
    // What rounding leaves of a stop would shrink in each step, and never be none.
    if (length(start.velocity) < kLeastParting * radius) start.velocity = {};
    Ball before = stage.ballOf(circle);
    before.velocity = start.velocity;
    before.roll = rollOf(stage.tumbleAt(circle, job.time), radius);
    // The cloth answers what the rows do too, which is taken to be what they last did.
    const Vec pushed =
        job.graph.hasRows(circle) ? stage.circles.tumbles[circle].push * job.seconds : Vec{};
    const Motor motor = freeMotorOf(job, circle);
    const double given = motor.gain(end.rim);
    const Ball free{end.velocity + pushed, before.roll * kept, (end.rim + given) / radius,
                    before.rimPerCentre, before.isPuck};
    const Ball after = rubbed(
        before, free, clothUnder(stage, circle, {job.positionOf(circle), start.velocity}, job.time),
        job.seconds);
    end = {after.velocity - pushed, after.spin * radius};
    end.rim += motor.gain(end.rim, given) - given;
    job.rolls[place] = {after.roll, end.velocity - start.velocity};
  }
}

void applyFreeMotors(const Job& job) {
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    double& rim = job.strides[place].end.rim;
    rim += freeMotorOf(job, job.island.circles[place]).gain(rim);
  }
}

/// Ends each stride as the circle would if it were free.
void applyForces(const Job& job) {
  applyFields(job);
  if (job.stage.settings.table) {
    applyCloth(job);
  } else if (job.stage.census.motors > 0) {
    applyFreeMotors(job);
  }
}

bool mayCut(const Island& island) {
  return island.pace.solves + 1 < IslandSolver::solvesAllowed(island);
}

void cutAtZones(Job& job) {
  const Stage& stage = job.stage;
  const bool hasPatches = stage.settings.table && stage.census.patches > 0;
  if (stage.census.zones == 0 && !hasPatches) return;
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Outset outset = outsetOf(job, place);
    const Path path{outset.motion, stage.flightOf(outset.circle)};
    const double time =
        std::min(timeToZoneEdge(stage, outset),
                 hasPatches ? timeToOtherCloth(stage, outset.circle, path, job.seconds) : kNever);
    if (time < job.seconds) job.seconds = std::max(time, kShortestStep);
  }
}

bool isStruck(const IslandSolver::Task& task, const Row& row) {
  const Encounter encounter = encounterOf(task.stage, row.a, row.other);
  const double closing = std::max(encounter.approach, 0.0) * task.seconds / encounter.radius;
  return encounter.gap <= 2 * closing + kClosedGap &&
         task.referee.wouldRebound(task.stage, task.contacts, encounter);
}

/// Whether a pile has just been put down under a load, and so has next to no loads to start
/// from. Parts of it may have been solved already, as they were found.
bool isCold(const Job& job) {
  return job.island.pressure < kStandingPull * length(job.stage.settings.gravity) &&
         std::ranges::all_of(job.island.circles,
                             [&](Slot circle) { return job.graph.bearingOf(circle).isDropped; });
}

void forgetLoads(Graph& graph, Island& island) {
  for (Row& row : island.rows) {
    row.load = {};
    row.blow = 0;
  }
  graph.revise(island);
}

}  // namespace

std::size_t IslandSolver::solvesAllowed(const Island& island) {
  if (island.pace.method != Method::kDirect) return kMostPileSteps;
  return std::max(kLeastSteps, kMechanismBudget / (island.size() + kSolveOverhead));
}

double IslandSolver::shortestStepOf(const Island& island, double seconds) {
  const auto allowed = static_cast<double>(solvesAllowed(island));
  return std::max(kSubstep / kMostSteps, seconds / std::max(1.0, allowed - island.pace.solves));
}

Job IslandSolver::begin(const Task& task) {
  Graph& graph = task.contacts.graph();
  Island& island = graph.islands()[task.island];
  if (task.island >= workspaces_.size() && !island.rows.empty())
    workspaces_.resize(task.island + 1);
  solution_.strides.resize(island.circles.size());
  solution_.rolls.resize(task.stage.settings.table ? island.circles.size() : 0);
  solution_.eased = Eased::kNot;
  linkage_.system.takeFactorisations();
  Job job{task.stage,
          graph,
          island,
          solution_.strides,
          solution_.rolls,
          task.stage.circles.bodies[island.circles[0]].time,
          0};
  restart(job, task);
  return job;
}

/// Where friction locks and lets go, one solve can take hundreds of factorisations. It then counts
/// as many solves, or the budget would not bound the time of a frame.
void IslandSolver::chargeEffort(Island& island) {
  const std::size_t more = linkage_.system.takeFactorisations() / kFactorisationsPerSolve;
  island.pace.solves += static_cast<std::uint32_t>(std::min(more, solvesAllowed(island)));
}

/// Starts each stride from its circle's stored motion.
void IslandSolver::restart(Job& job, const Task& task) {
  const Circles& circles = task.stage.circles;
  Stride* stride = job.strides.data();
  for (const Slot circle : job.island.circles) {
    const Body& body = circles.bodies[circle];
    stride->start = stride->end = {
        body.motion.velocity, circles.hasTurned ? circles.rotations[circle].spin * body.radius : 0};
    ++stride;
  }
  job.seconds = task.seconds;
  solution_.findings.clear();
  solution_.jam.reset();
  solution_.sleepers.clear();
}

const IslandSolver::Solution& IslandSolver::solve(const Task& task) {
  Job job = begin(task);
  Pace& pace = job.island.pace;
  if (!std::exchange(pace.isCurved, false)) pace.loadTime = kNever;
  if (job.island.rows.empty()) {
    pace.method = Method::kDirect;
    if (mayCut(job.island)) cutAtZones(job);
    applyForces(job);
    pace.isCurved = !task.stage.attractors.empty();
  } else {
    solveRows(task, job, workspaces_[task.island]);
    if (solution_.jam) forgetLoads(task.contacts.graph(), job.island);
  }
  chargeEffort(job.island);
  pace.isCurved =
      pace.isCurved || (pace.method == Method::kDirect && task.stage.census.charged > 0);
  ++pace.solves;
  solution_.seconds = job.seconds;
  return solution_;
}

void IslandSolver::solveRows(const Task& task, Job& job, Workspace& workspace) {
  Pace& pace = job.island.pace;
  const Method last = pace.method;
  pace.method = workspace.makeup.chooseMethod(task.stage, job.graph, job.island);
  // Its packs would still have the loads of its last step as a pile.
  if (last == Method::kDirect && pace.method != last) task.contacts.graph().revise(job.island);
  bool isSolved = true;

  if (pace.method == Method::kDirect) {
    solveMechanism(task, job, workspace);
  } else {
    isSolved =
        solvePile(task, job, workspace, isCold(job) ? Sweeps::Law::kCone : Sweeps::Law::kCoulomb);
  }

  if (solution_.eased == Eased::kPartly) return;

  // A wall that nothing stops can lever rigid circles out at any speed, and friction can lock some
  // that have room to leave (Painlevé's paradox). So they give way, and only what is still stuck is
  // a jam.
  const bool mayBeLocked =
      (!task.stage.moving.empty() || task.stage.census.belts > 0) && solution_.sleepers.empty() &&
      (workspace.makeup.hasFriction() || (job.island.circles.size() > 1 && !solution_.jam));
  if (mayBeLocked && (solution_.jam || isFlung(job, solution_.findings, isSolved))) {
    if (pace.method == Method::kDirect)
      pace.method = workspace.makeup.hasLinks() ? Method::kMixed : Method::kSwept;
    forgetLoads(task.contacts.graph(), job.island);
    restart(job, task);
    solvePile(task, job, workspace, Sweeps::Law::kFrictionless);
  } else if (!isSolved && !std::exchange(pace.isStubborn, true)) {
    pace.linksJudged = 0;
    if (workspace.makeup.chooseMethod(task.stage, job.graph, job.island) == pace.method) return;
    restart(job, task);
    solveRows(task, job, workspace);
  }
}

const IslandSolver::Solution* IslandSolver::solveShorter(const Task& task) {
  const Job job = begin(task);
  ++job.island.pace.solves;
  applyForces(job);
  solution_.seconds = job.seconds;
  if (job.island.rows.empty()) return &solution_;
  linkage_.measure(job);
  MidpointStep step(job, linkage_, workspaces_[task.island].ordering);
  if (!step.solve()) return nullptr;
  step.accept();
  return &solution_;
}

/// Puts the linkage's places right, and then its velocities.
void IslandSolver::prepareLinkage(const Task& task, const Job& job, Workspace& workspace) {
  linkage_.measure(job);
  for (const Joint& joint : linkage_.joints) joint.row->isStruck = false;
  solution_.eased =
      std::max(solution_.eased, ease(job, linkage_, workspace.ordering, task.isEasingDue));
  if (solution_.eased == Eased::kPartly) return;
  if (job.island.pace.isStuck && task.isEasingDue) stiffen(job, linkage_, workspace.ordering);
  for (const Joint& joint : linkage_.joints) {
    Row& row = *joint.row;
    const double approach =
        dot(joint.wallVelocity - relativeVelocity(job, joint, &Stride::start), joint.normal);
    const bool isKicker = row.isOnWall() && job.stage.fixed[row.other.slot].manner.kick > 0;
    row.isStruck = !row.isLink() &&
                   (isKicker || approach * row.material.restitution > 2 * row.load.normal) &&
                   isStruck(task, row);
    row.blow = 0;
    row.normal = joint.normal;
    row.gap = joint.gap;
  }
  absorbBlows(job, linkage_, workspace.ordering);
}

// Halves the step until it is accurate enough. The loss of a smooth motion then falls sixty-fold;
// one that hardly falls is a true loss, as where links lock, and no shorter step would spare it.
void IslandSolver::stepLinkage(const Task& task, Job& job, Workspace& workspace) {
  Pace& pace = job.island.pace;
  const double first = job.seconds;

  for (double lastLoss = kNever;; ++pace.solves) {
    const bool isDriven = !job.stage.moving.empty() || job.stage.census.drivenLinks > 0;
    if (job.seconds != task.seconds && isDriven) linkage_.measure(job);
    applyForces(job);
    MidpointStep step(job, linkage_, workspace.ordering);
    const bool isSolved = step.solve();
    chargeEffort(job.island);
    const bool isTooLong = !isSolved || step.loss() > kMostLoss;
    const bool isFutile = pace.isStuck || (isSolved && step.loss() > lastLoss / 2);
    if (isTooLong && !isFutile && job.seconds / 2 >= shortestStepOf(job.island, task.seconds)) {
      if (isSolved) lastLoss = step.loss();
      job.seconds /= 2;
      continue;
    }
    if (!isSolved) {
      job.seconds = first;
      return stepRoughly(job, workspace);
    }
    if (isFutile) {
      pace.longestStep = kSubstep;
    } else if (job.seconds < first) {
      pace.longestStep = job.seconds;
    } else if (step.loss() < kMostLoss / 8) {
      pace.longestStep = std::min(kSubstep, pace.longestStep * 1.25);
    }
    return step.accept();
  }
}

void IslandSolver::stepRoughly(const Job& job, Workspace& workspace) {
  linkage_.measure(job);
  applyForces(job);
  MidpointStep step(job, linkage_, workspace.ordering);
  step.solveRoughly();
  step.accept();
  job.island.pace.isCurved = false;
  job.island.pace.longestStep = kSubstep;
}

void IslandSolver::solveMechanism(const Task& task, Job& job, Workspace& workspace) {
  const auto isJammed = [&] {
    if (!task.stage.moving.empty()) solution_.jam = findJam(job, solution_.sleepers);
    return solution_.jam.has_value();
  };
  prepareLinkage(task, job, workspace);
  if (solution_.eased == Eased::kPartly) return;
  if (std::ranges::any_of(job.island.rows, [](const Row& row) { return row.blow > 0; }) &&
      isJammed())
    return;

  if (mayCut(job.island)) {
    job.seconds = longestStepOf(job, linkage_.joints, shortestStepOf(job.island, task.seconds));
    cutAtZones(job);
  }
  stepLinkage(task, job, workspace);
  for (Slot place = 0; place < job.island.rows.size(); ++place) {
    solution_.findings.note(job.island.rows[place], place);
  }
  isJammed();
}

/// Gives false if the sweeps did not meet their tolerance.
bool IslandSolver::solvePile(const Task& task, Job& job, Workspace& workspace, Sweeps::Law law) {
  Island& island = job.island;
  const bool isMixed = island.pace.method == Method::kMixed;
  Pile::Block block;
  if (isMixed) {
    prepareLinkage(task, job, workspace);
    if (solution_.eased == Eased::kPartly) return true;
    beginProjection(job, linkage_, workspace.ordering);
    block = [this](std::span<Float4> velocities) { project(linkage_.system, velocities); };
  }
  const auto measure = [&] {
    applyForces(job);
    for (const Slot place : pile_.measure(job, workspace.packing)) {
      island.rows[place].isStruck = isStruck(task, island.rows[place]);
    }
  };
  measure();
  const double shortest = shortestStepOf(island, task.seconds);
  const double longest = std::min(pile_.longestStep(),
                                  isMixed ? longestStepOf(job, linkage_.joints, shortest) : kNever);
  if (const double seconds = std::max(longest, shortest); seconds < task.seconds - kShortestStep) {
    job.seconds = evenStep(task.seconds, seconds);
    measure();
  }

  const bool isSolved = pile_.solve(job, workspace.packing, law, block, solution_.findings);
  const double deepest = solution_.findings.deepest;
  const bool isEasing = deepest > kUrgentOverlap || task.isEasingDue || pile_.isStretched();
  const bool isStrained = !isSolved || law == Sweeps::Law::kFrictionless;
  if (!task.stage.moving.empty() && (isStrained || (task.isEasingDue && deepest > kJamOverlap))) {
    solution_.jam = findJam(job, solution_.sleepers);
    if (solution_.jam) return true;
  }

  if (isEasing && !island.pace.isStuck) {
    const double slop = task.stage.settings.solver == Solver::kExact ? kFineSlop : kSlop;
    pile_.ease(job, workspace.packing, block, solution_.findings.borne > 0 ? slop : 0);
  }
  if (isMixed) {
    linkage_.measure(job);
    MidpointStep step(job, linkage_, workspace.ordering);
    if (!step.solve()) step.solveRoughly();
    step.accept();
    island.pace.isCurved = false;
  }
  return isSolved;
}

}  // namespace carom
