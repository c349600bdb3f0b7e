#include "solvers/contact/contact_solver.hpp"

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "solvers/contact/containment.hpp"

namespace carom {
namespace {

/// Radii a tick. A weaker change of velocity is taken for a steady pull, and a stronger for a blow.
constexpr double kStrongestPull = 0.25;
/// Radii. A moving shape this deep in a circle may be crushing it. If it stays far deeper, it is.
constexpr double kPressedOverlap = 0.02;
constexpr double kCrushedOverlap = 0.25;
/// Springs are stiffened or eased after being wrong for this many ticks.
constexpr int kTicksToAdapt = 8;

bool beginsTouch(const Contact& contact) {
  return (countIf(contact.total > 0) | countIf(contact.gap <= 0)) > countIf(contact.isTouching);
}

Event hitOf(const Stage& stage, const Contact& contact, double time) {
  const Vec point = stage.centreOf(contact.a) - contact.normal * stage.radiusOf(contact.a);
  return {EventType::kHit,
          stage.circles.ids[contact.a],
          stage.idOf(contact.b, contact.isWall),
          time,
          point,
          contact.normal};
}

}  // namespace

Outcome ContactSolver::tick(Run& run) {
  Stage& stage = run.stage;
  for (const Slot shape : stage.moving) {
    if (sleep_.hasSleepers()) stage.markNear(shape, kDisturbed);
  }
  takeUpEdits(stage);
  findContacts(stage);

  flyFreely(stage);
  scratch_.bounces.note(stage, scratch_.found, moves_);
  scratch_.softStep.solve(stage, substeps_, scratch_.awake, scratch_.found, moves_);
  scratch_.bounces.apply(stage, scratch_.awake, scratch_.found, moves_);
  if (const Outcome outcome = guardWalls(run); outcome != Outcome::kDone) return outcome;
  if (const Outcome outcome = check(run); outcome != Outcome::kDone) return outcome;

  adaptSubsteps(stage);
  reportHits(run);
  commit(run);
  sleep_.settle(stage, scratch_.awake, moves_, contacts_);
  return Outcome::kDone;
}

void ContactSolver::notePull(const Stage& stage, Slot slot, Vec change) {
  if (slot >= moves_.size() || !moves_[slot].isHeld) return;
  if (length(change) * kTick < kStrongestPull * stage.radiusOf(slot)) moves_[slot].pull += change;
}

void ContactSolver::takeUpEdits(Stage& stage) {
  moves_.resize(stage.circles.size());
  sleep_.grow(stage.circles.size());
  sleep_.wake(stage.disturbed, contacts_);
  for (const Slot slot : stage.disturbed) stage.circles.set(slot, kDisturbed, false);
  stage.disturbed.clear();
}

void ContactSolver::renumber(const Renumbering& newSlots) {
  moves_.setSize(moveToNewSlots(moves_, newSlots.circles));
  renumberContacts(contacts_, newSlots);
  sleep_.renumber(newSlots);
  excused_.clear();
}

void ContactSolver::shareTouches(const Stage& stage, EventLog& log) const {
  if (!log.wantsHits()) return;
  for (const Contacts* contacts : {&contacts_, &sleep_.dormant()}) {
    for (const Contact& contact : *contacts) {
      if (!contact.isTouching) continue;
      log.noteTouch(hitOf(stage, contact, stage.epoch), contact.isWall, 0, contact.radius);
    }
  }
}

void ContactSolver::findContacts(Stage& stage) {
  const double fall = length(stage.settings.gravity) * kTick * kTick;
  Slots reached;
  do {
    sleep_.wake(std::exchange(reached, {}), contacts_);
    scratch_.awake.clear();
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      moves_[slot].travel = -1;
      if (sleep_.isAsleep(slot) || !stage.circles.bodies[slot].isAlive()) continue;
      moves_[slot].travel = length(stage.circles.bodies[slot].motion.velocity) * kTick + fall;
      scratch_.awake.push_back(slot);
    }
    scratch_.finder.find(stage, scratch_.awake, moves_, contacts_, scratch_.found, reached);
  } while (!reached.empty());
}

/// A circle that no contact pushes flies exactly.
void ContactSolver::flyFreely(const Stage& stage) {
  const Flight flight = stage.flight();
  const Flight::Weights weights = flight.weights(kTick);
  for (const Slot slot : scratch_.awake) {
    Move& move = moves_[slot];
    const Motion end = flight.after({{}, stage.circles.bodies[slot].motion.velocity}, weights);
    const double spin = stage.circles.rotations[slot].spin;
    move.velocity = end.velocity;
    move.shift = end.position;
    move.spin = spin * weights.kept;
    move.turn = spin * weights.glide;
    move.isHeld = move.isInPile = false;
  }
}

Outcome ContactSolver::guardWalls(Run& run) {
  const Stage& stage = run.stage;
  for (const Slot slot : scratch_.awake) {
    run.culprit = keepOutOfWalls(stage, slot, moves_[slot]);
    if (run.culprit != kNoSlot) return Outcome::kCrushing;
  }
  if (stage.moving.empty()) return Outcome::kDone;
  for (const Contact& contact : scratch_.found) {
    if (!contact.isWall || contact.endGap > -kPressedOverlap * contact.radius) continue;
    if (dot(stage.fixed[contact.b].motion.velocity, contact.normal) <= 0) continue;
    run.culprit = contact.b;
    if (std::ranges::find(excused_, contact.b) == excused_.end()) return Outcome::kPressing;
    if (std::max<double>(contact.endGap, contact.gap + contact.allowance) <
        -kCrushedOverlap * contact.radius)
      return Outcome::kCrushing;
  }
  return Outcome::kDone;
}

Outcome ContactSolver::check(Run& run) {
  for (const Slot slot : scratch_.awake) {
    const Move& move = moves_[slot];
    const Vec end = run.stage.circles.bodies[slot].motion.position + move.shift;
    run.culprit = slot;
    if (!limits::allows(end) || !limits::allows(move.velocity)) return Outcome::kOutOfLimits;
  }
  const auto touches = std::ranges::count_if(scratch_.found, beginsTouch);
  if (touches > run.collisionsLeft) return Outcome::kTooManyCollisions;
  run.collisionsLeft -= touches;
  return Outcome::kDone;
}

/// A spring's squash goes with the square of the substep, so deep piles, heavy circles on light
/// ones and small circles under strong gravity all get the stiffness that they need.
void ContactSolver::adaptSubsteps(const Stage& stage) {
  std::uint32_t strained = 0;
  std::uint32_t loaded = countIf(!sleep_.dormant().empty() && stage.isUnderLoad);
  // A pile that woke on softer springs than it fell asleep on would sag.
  std::uint32_t squashed = loaded;
  for (const Contact& contact : scratch_.found) {
    const double radius = contact.radius;
    const std::uint32_t steady =
        countIf(std::abs(contact.gap + contact.allowance - contact.endGap) < 0.004 * radius);
    strained |= steady & countIf(-contact.endGap > kStrainedOverlap * radius);
    squashed |= steady & countIf(-contact.endGap >= kStrainedOverlap / 2 * radius);
    loaded |= countIf(contact.isTouching) & countIf(contact.push * kTick > 1e-6 * radius);
  }
  ticksUnloaded_ = loaded != 0 ? 0 : std::min(ticksUnloaded_ + 1, kSleepTicks);

  const int wish = strained != 0 ? 1 : (squashed != 0 ? 0 : -1);
  ticksStrained_ = wish * ticksStrained_ > 0 ? ticksStrained_ + wish : wish;
  if (std::abs(ticksStrained_) < kTicksToAdapt) return;
  substeps_ =
      std::clamp(substeps_ + wish * (substeps_ / kFewestSubsteps), kFewestSubsteps, kMostSubsteps);
  ticksStrained_ = 0;
}

void ContactSolver::reportHits(Run& run) {
  const Stage& stage = run.stage;
  for (Contact& contact : scratch_.found) {
    if (!beginsTouch(contact)) continue;
    contact.isTouching = true;
    if (!run.log.wantsHits()) continue;

    const double approach = approachOf(stage, contact, moves_);
    const double delay = approach > 0 ? std::clamp(contact.gap / approach, 0.0, kTick) : 0;
    Event hit = hitOf(stage, contact, stage.epoch + delay);
    hit.point += stage.circles.bodies[contact.a].motion.velocity * delay;
    hit.impulse = contact.total * massOf(stage, contact);
    run.log.record(hit, !contact.isWall);
  }
}

void ContactSolver::commit(Run& run) {
  Stage& stage = run.stage;
  const Settings& settings = stage.settings;
  const double stopSquared = settings.damping > 0 ? settings.stopSpeed * settings.stopSpeed : 0;
  for (const Slot slot : scratch_.awake) {
    Move& move = moves_[slot];
    move.pay(move.debt);
    Motion& motion = stage.circles.bodies[slot].motion;
    if (stage.census.sensors > 0) {
      const Path path = move.isHeld ? Path{{motion.position, move.shift / kTick}, {}, {}}
                                    : Path{motion, stage.flight(), {}};
      run.sensors.follow(stage, run.log, slot, path, 0, kTick);
    }
    // At the top of a throw it is gravity that has slowed it, not damping.
    const double squared = lengthSquared(move.velocity);
    const bool stops = squared <= stopSquared && squared < lengthSquared(motion.velocity) &&
                       stopSquared > 0 && (move.isHeld || settings.gravity == Vec{});
    motion = {motion.position + move.shift, stops ? Vec{} : move.velocity};
    const double angle = stage.circles.rotations[slot].angle + move.turn;
    stage.circles.setRotation(slot, {angle, stops ? 0 : move.spin, 0});
    move.pull = {};
    stage.circles.set(slot, kPlaced, false);
    stage.circles.set(slot, kEased, false);
    stage.grid.follow(stage.circles.bodies, slot);
  }
  for (const Slot slot : stage.moving) {
    stage.fixed[slot].motion.position = stage.fixed[slot].centreAt(kTick);
  }
  std::swap(contacts_, scratch_.found);
  excused_.clear();
}

}  // namespace carom
