#include "step/stepper.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "contacts/sleep.hpp"
#include "contacts/tension.hpp"
#include "geometry/straight_impact.hpp"
#include "impacts/joint_impact.hpp"
#include "stage/charges.hpp"
#include "step/commit.hpp"

namespace carom {
namespace {

/// A pile is eased twice a tick. Its overlaps grow too slowly to need more.
constexpr int kSubstepsPerEasing = kSubstepsPerTick / 2;

/// Whether an island is solved anew for each blow that it takes. A large pile waits for the
/// substep.
bool isWorthSolvingAgain(const Island& island, bool isLinkageStruck = false) {
  const std::size_t solves = island.pace.solves;
  return solves < IslandSolver::solvesAllowed(island) &&
         (island.pace.method == Method::kDirect || isLinkageStruck ||
          solves * island.size() <= kPileBudget);
}

/// Whether the part of a circle's step that is over would have had other forces, and can be given
/// them.
bool mayFinishStep(const Stepper::Scene& scene, Slot circle) {
  const Graph& graph = scene.contacts.graph();
  const Stage& stage = scene.run.stage;
  if (!graph.isAwake(circle) || stage.now - stage.circles.bodies[circle].time < kShortestStep)
    return false;
  const Island& island = graph.islands()[graph.islandOf(circle)];
  return island.pace.isCurved && isWorthSolvingAgain(island);
}

/// Whether a circle could sink to its core in a wall that it is on, if the row were to fail.
bool mayReachCore(const Stage& stage, const Row& row, const Stride& stride, double seconds) {
  const Course& course = stage.fixed[row.other.slot].course;
  const Vec wall = course.velocityAt(stage.circles.bodies[row.a].motion.position, stage.now);
  const double speed = std::sqrt(std::max(lengthSquared(stride.start.velocity - wall),
                                          lengthSquared(stride.end.velocity - wall)));
  const double turn = std::abs(course.ratesNow().spin) * seconds;
  return (speed * (1 + turn) + length(wall) * turn) * seconds >
         row.gap + (1 - kCore - kMostEasing) * row.radius;
}

/// Whether strides that end now lead to where the circles are. Only those paths have been looked
/// along.
bool endsAsPlanned(const Stage& stage, const Island& island, std::span<const Stride> strides,
                   double seconds) {
  for (std::size_t place = 0; place < strides.size(); ++place) {
    const Slot circle = island.circles[place];
    const Vec planned =
        stage.circles.bodies[circle].motion.velocity + stage.motionOf(circle).velocity;
    const Vec solved = strides[place].start.velocity + strides[place].end.velocity;
    if (length(solved - planned) * seconds / 2 > kStraying * stage.radiusOf(circle)) return false;
  }
  return true;
}

/// When a circle of a cloth, which has taken a blow alone, would put one of its links too far out.
double timeToOverstretch(const Stage& stage, Slot circle) {
  double first = kNever;
  for (const Slot slot : stage.circles.linksOf(circle)) {
    const StoredLink& link = stage.links[slot];
    const Motion a = stage.motionOf(link.a);
    const Motion b = stage.farEndOf(link);
    const Vec offset = a.position - b.position;
    const Vec velocity = a.velocity - b.velocity;
    const auto consider = [&](double side) {
      const double most = link.lengthAt(stage.now) * (1 + side * kMostClothStretch);
      first = std::min(first,
                       timeToClose(side * (most * most - lengthSquared(offset)) / 2,
                                   -side * dot(offset, velocity), -side * lengthSquared(velocity)));
    };
    consider(1);
    if (link.link.type != LinkType::kRope) consider(-1);
  }
  return first;
}

}  // namespace

Outcome Stepper::beginSubstep(const Scene& scene, std::int64_t number) {
  const auto [run, contacts, referee, end] = scene;
  Graph& graph = contacts.graph();
  contacts.takeDisturbed();
  stops_.clear();
  for (Island& island : graph.islands()) {
    island.pace.solves = 0;
    advance(run, contacts, island.circles);
  }
  const bool isReview = number % kSubstepsPerReview == 0;
  if (number % kSubstepsPerTick == 0) releaseLoose(run, contacts, isReview);
  if (isReview) {
    putCalmToSleep(run, contacts);
    assert(graph.isValid(run.stage));
  }
  if (run.stage.census.charged > 0) {
    for (const Slot circle : findPairPulls(run.stage)) contacts.wake(run.stage, circle);
  }
  Outcome outcome = admission_.admitAll(run, contacts, referee);
  for (Slot index = 0; index < graph.islands().size(); ++index) {
    if (graph.islands()[index].circles.empty()) continue;
    outcome = std::max(outcome, solve(scene, index, number % kSubstepsPerEasing == 0));
  }
  if (contacts.hasDropped()) putStandingToSleep(run, contacts);
  contacts.forgetDrops();
  wakeRoused(scene);
  return outcome;
}

Outcome Stepper::solveAgain(const Scene& scene) {
  const auto [run, contacts, referee, end] = scene;
  Graph& graph = contacts.graph();
  const double now = run.stage.now;
  std::vector<Disturbance> due = contacts.takeDisturbed();
  for (; nextStop() <= now; stops_.erase(stops_.begin())) {
    const Slot circle = stops_.begin()->second;
    if (graph.isAwake(circle) && graph.islands()[graph.islandOf(circle)].pace.until <= now)
      due.push_back({circle, true});
  }
  // Islands merge as pairs are admitted, so each is known by one of its circles until that is over.
  Slots indices;
  for (const auto [circle, isUrgent] : due) {
    if (!graph.isAwake(circle)) continue;
    Island& island = graph.islands()[graph.islandOf(circle)];
    if (isUrgent || isWorthSolvingAgain(island, isInLinkage(run.stage, graph, circle))) {
      indices.push_back(graph.islandOf(circle));
    } else if (island.pace.method == Method::kSwept) {
      const double soonest = IslandSolver::shortestStepOf(island, end - now);
      const double stop = now + std::max(timeToOverstretch(run.stage, circle), soonest);
      if (stop < std::min(island.pace.until, end - kShortestStep)) stopAt(island, stop);
    }
  }
  const auto sortUnique = [&] {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  };
  sortUnique();
  Slots circles;
  for (Slot& index : indices) {
    const Slots& own = graph.islands()[index].circles;
    advance(run, contacts, own);
    circles.insert(circles.end(), own.begin(), own.end());
    index = own.front();
  }
  Outcome outcome = admission_.admitAround(run, contacts, referee, circles);
  for (Slot& index : indices) index = graph.islandOf(index);
  sortUnique();

  for (const Slot index : indices) {
    const Slots& own = graph.islands()[index].circles;
    outcome = std::max(outcome, solve(scene, index, false));
    for (const Slot circle : own) {
      contacts.stalePlans().add(circle);
      contacts.alertFlights(run.stage, circle, true);
    }
  }
  wakeRoused(scene);
  return outcome;
}

void Stepper::finishSteps(const Scene& scene, const Appointment& appointment) {
  Stage& stage = scene.run.stage;
  const Slot a = appointment.circle;
  const Slot b = appointment.partner();
  const double began = stage.circles.bodies[a].time;
  // Momentum is kept only if both take the same part of the step again.
  if (mayFinishStep(scene, a) &&
      (b == kNoSlot || (mayFinishStep(scene, b) && stage.circles.bodies[b].time == began)))
    retakePulls(stage, a, b, (began - stage.now) / 2);
  finishStep(scene, a);
  if (b != kNoSlot) finishStep(scene, b);
}

void Stepper::finishStep(const Scene& scene, Slot circle) {
  if (!mayFinishStep(scene, circle)) return;
  const auto [run, contacts, referee, end] = scene;
  const Slot index = contacts.graph().islandOf(circle);
  const Island& island = contacts.graph().islands()[index];
  const double seconds = run.stage.now - run.stage.circles.bodies[circle].time;
  for (const Slot member : island.circles) run.sense(member);
  const auto* solution =
      solver_.solveShorter({run.stage, contacts, referee, index, seconds, false});
  if (solution != nullptr && endsAsPlanned(run.stage, island, solution->strides, seconds)) {
    commit(run, contacts, island, solution->strides, solution->rolls, seconds);
  }
  contacts.disturb(run.stage, circle, true);
}

Outcome Stepper::solve(const Scene& scene, Slot index, bool isEasingDue) {
  const auto [run, contacts, referee, end] = scene;
  Stage& stage = run.stage;
  Island& island = contacts.graph().islands()[index];
  // What has just joined it may have been asleep, or in another island's step.
  const auto isBehind = [&](Slot circle) { return stage.circles.bodies[circle].time != stage.now; };
  if (std::ranges::any_of(island.circles, isBehind)) advance(run, contacts, island.circles);
  const double rest = std::max(end - stage.now, kShortestStep);
  const IslandSolver::Solution& solution =
      solver_.solve({stage, contacts, referee, index, rest, isEasingDue});
  island.pace.until = kNever;
  if (solution.eased != Eased::kNot) {
    for (const Slot circle : island.circles) {
      contacts.stalePlans().add(circle);
      contacts.alertFlights(stage, circle);
      if (stage.census.sensors > 0) run.sensors.catchUp(stage, run.log, circle);
    }
  }
  if (solution.eased == Eased::kPartly) {
    contacts.disturb(stage, island.circles.front(), true);
    return Outcome::kDone;
  }
  if (solution.jam) {
    roused_.insert(roused_.end(), solution.sleepers.begin(), solution.sleepers.end());
    if (solution.sleepers.empty()) jams_.push_back(*solution.jam);
    contacts.disturb(stage, solution.jam->circle, true);
    return Outcome::kDone;
  }

  if (stage.census.weakLinks > 0) {
    const auto [link, wait] = firstToBreak(stage, island, solution.seconds);
    if (wait < kBreakPrecision) {
      run.breakLink(link);
      contacts.disturb(stage, island.circles.front(), true);
      return Outcome::kDone;
    }
    // The solution is then that of a step that ends as the link is due to break.
    if (wait < solution.seconds) solver_.solve({stage, contacts, referee, index, wait, false});
  }

  const std::size_t roused = roused_.size();
  const Outcome outcome = takeFindings(scene, island, solution);
  // What has pushed against sleepers as if they were walls tries again when they are awake.
  if (roused_.size() > roused && island.pace.solves * island.size() <= kPileBudget) {
    contacts.disturb(stage, island.circles.front(), true);
    return outcome;
  }
  if (solution.seconds < rest - kShortestStep) stopAt(island, stage.now + solution.seconds);
  return std::max(
      outcome, commit(run, contacts, island, solution.strides, solution.rolls, solution.seconds));
}

Outcome Stepper::takeFindings(const Scene& scene, Island& island,
                              const IslandSolver::Solution& solution) {
  const auto [run, contacts, referee, end] = scene;
  const Stage& stage = run.stage;
  const Graph& graph = contacts.graph();
  const Findings& findings = solution.findings;
  island.deepest = findings.deepest;
  const bool isPile = island.pace.method != Method::kDirect;
  island.pressure = isPile ? findings.borne * kSubstepsPerSecond / (findings.contacts + 1) : 0;

  Outcome outcome = Outcome::kDone;
  for (const Slot place : findings.notable) {
    Row& row = island.rows[place];
    const Slot awake = graph.isAwake(row.a) ? row.a : row.b;
    if (row.isStruck ||
        (row.isOnWall() &&
         mayReachCore(stage, row, solution.strides[graph.placeOf(awake)], solution.seconds))) {
      contacts.stalePlans().add(awake);
    }
    if (row.isOnSleeper) {
      if (const Slot sleeper = sleeperRousedBy(stage, graph, row); sleeper != kNoSlot)
        roused_.push_back(sleeper);
    }
    const bool isStruck = row.isStruck;
    // A mechanism keeps the mark, to solve the same step again.
    row.isStruck = isStruck && !isPile;
    if (isStruck || !Findings::changesTouch(row)) continue;
    if (row.isTouching) {
      row.isTouching = false;
      run.noteParting(row.a, {row.other.slot, row.isOnWall()});
      continue;
    }
    const double change = row.load.normal * solution.seconds * kSubstepsPerSecond + row.blow;
    Encounter encounter = encounterOf(stage, row.a, row.other);
    encounter.approach = std::max(encounter.approach, change);
    outcome = std::max(outcome, contacts.beginTouch(run, row, encounter, change));
  }
  return outcome;
}

void Stepper::stopAt(Island& island, double time) {
  island.pace.until = time;
  stops_.emplace(time, island.circles.front());
}

void Stepper::wakeRoused(const Scene& scene) {
  for (const Slot circle : roused_) scene.contacts.wake(scene.run.stage, circle);
  roused_.clear();
}

void Stepper::restart() {
  stops_.clear();
  jams_.clear();
}

void Stepper::transfer(Archive& archive, const Stage& stage) {
  std::vector<std::pair<double, Slot>> stops(stops_.begin(), stops_.end());
  stops.resize(archive.count(stops.size(), sizeof(double)));
  for (auto& [time, circle] : stops) {
    archive.bounded(time);
    archive.slot(circle, stage.circles.size());
    archive.require(time >= stage.now, "a wrong time");
    stops_.emplace(time, circle);
  }
  jams_.resize(archive.count(jams_.size(), sizeof(Jam)));
  for (Jam& jam : jams_) {
    archive.slot(jam.shape, stage.fixed.size());
    archive.slot(jam.circle, stage.circles.size());
  }
}

}  // namespace carom
