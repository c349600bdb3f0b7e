#include "step/timeline.hpp"

#include <algorithm>
#include <utility>

#include "carom/limits.hpp"
#include "contacts/edits.hpp"
#include "flight/phases.hpp"
#include "impacts/free_impact.hpp"
#include "queries/circle_pairs.hpp"
#include "stage/charges.hpp"
#include "stage/indexing.hpp"
#include "step/core_guard.hpp"
#include "step/held_planning.hpp"

namespace carom {
namespace {

constexpr std::size_t kFewHits = 8;

/// In looks at a neighbour: the work of an event or of a first plan, for each level in use.
std::int64_t workOfEvent(const Stage& stage) {
  return 16 * static_cast<std::int64_t>(stage.index.grid.occupiedLevels().size());
}

/// Whether a plan is a hit on something that has not changed since it was made.
bool isHitAhead(const Stage& stage, const Plan& plan) {
  if (plan.next == Next::kHitCircle)
    return stage.circles.bodies[plan.other].revision == plan.detail;
  return plan.next == Next::kHitWall &&
         plan.detail < stage.fixed[plan.other].outline.pieceCount() &&
         !stage.fixed[plan.other].manner.isSensor;
}

bool touchesOnly(const Stage& stage, Slot circle, Slot partner) {
  const Region near =
      Region::disc(stage.centreOf(circle), stage.radiusOf(circle) * (1 + kTouchGap));
  return std::ranges::none_of(stage.circlesNear(near), [&](Slot other) {
    return other != circle && other != partner &&
           overlapAt(stage, circle, near.from, other) > -kTouchGap;
  });
}

bool isMirrorOf(const Plan& plan, Slot slot) {
  return plan.next == Next::kHitCircle && plan.other == slot;
}

}  // namespace

Outcome Timeline::run(Run& run, double until) {
  Stage& stage = run.stage;
  planner_.plans.grow(stage.circles.size());
  movers_.reschedule(stage);
  isPlain_ = stage.settings.damping == 0 && stage.settings.friction == 0 &&
             stage.census.withMaterial + stage.census.sensors == 0 && !run.log.wantsHits();
  for (;;) {
    catchUp(run);
    if (run.workLeft < 0) return Outcome::kTooMuchWork;
    if (stage.isCrowded()) return Outcome::kCrowded;

    // Islands are solved again once all the impacts of this instant are over.
    const bool isStepping = contacts_.graph().awakeCount() > 0 || !planner_.awaiting.empty();
    const double solving = contacts_.hasDisturbed() ? stage.now : stepper_.nextStop();
    const double stop =
        std::min({until, solving, movers_.due(), isStepping ? planner_.substepEnd : kNever});
    Outcome outcome = runCalendar(run, stop);
    if (outcome != Outcome::kDone) return outcome;
    if (!contacts_.stalePlans().isEmpty() || run.workLeft < 0 || stage.isCrowded()) continue;

    // What is due just now is left for the next step, as a move may be renewed before that.
    const bool isOver = until - stop <= kTimeSlack;
    if (solving <= stop && (!isOver || contacts_.hasDisturbed())) {
      outcome = stepper_.solveAgain(sceneOf(run));
      if (!contacts_.hasDisturbed()) impacts_.completeHits(run, contacts_.graph());
    } else if (isOver) {
      return Outcome::kDone;
    } else if (movers_.due() <= stop) {
      movers_.attend(run, contacts_);
    } else {
      outcome = beginSubstep(run);
    }
    if (outcome != Outcome::kDone) return outcome;
  }
}

/// Takes events until the clock reads `until`, or one of them involves more than flight.
[[gnu::noinline]] Outcome Timeline::runCalendar(Run& run, double until) {
  Stage& stage = run.stage;
  for (;;) {
    const auto [time, slot] = planner_.take(stage, until);
    stage.now = time;
    if (slot == kNoSlot) return Outcome::kDone;
    const Outcome outcome = happen(run, slot);
    run.workLeft -= workOfEvent(stage);
    if (outcome != Outcome::kDone) return outcome;
    if (!contacts_.stalePlans().isEmpty() || run.workLeft < 0 || stage.isCrowded())
      return Outcome::kDone;
  }
}

/// Carries out a circle's plan, and makes new ones for the circles in flight that it changes.
[[gnu::always_inline]] inline Outcome Timeline::happen(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = planner_.plans[slot];
  const Body* const bodies = stage.circles.bodies.data();
  Outcome outcome = Outcome::kDone;
  bool hasCrossed = false;
  if (due.next == Next::kLeaveCell) {
    hasCrossed = planner_.leaveCell(stage, slot);
    if (!hasCrossed) outcome = planner_.leaveCellRarely(run, slot);
  } else if (due.next == Next::kHitCircle) {
    const Slot other = due.other;
    if (bodies[other].revision == due.detail) {
      const bool areFlying = bodies[slot].isFlying() && bodies[other].isFlying();
      const bool isAlone = !(mayHaveCompany(stage, slot) && takeCompany(stage, slot));
      FreeImpact free = FreeImpact::kUnusual;
      if (areFlying && isAlone && !stage.settings.table) [[likely]] {
        const bool isPlain = isPlain_ && bodies[slot].level + bodies[other].level == 0;
        free = isPlain ? collideFreely<true>(run, slot, other)
                       : collideFreely<false>(run, slot, other);
      }
      if (free == FreeImpact::kUnusual) outcome = hit(run, slot);
      if (bodies[other].revision != due.detail && contacts_.stalePlans().isEmpty()) [[likely]] {
        due.idle = planner_.plans[other].idle = 0;
        planner_.planPair(run, slot, other);
        return outcome;
      }
    }
  } else if (isHitAhead(stage, due)) {
    if (mayHaveCompany(stage, slot)) takeCompany(stage, slot);
    outcome = hit(run, slot);
    due.idle = 0;
  } else {
    outcome = happenAlone(run, slot);
  }
  if (bodies[slot].isFlying() && contacts_.stalePlans().isEmpty()) [[likely]] {
    planner_.plan(run, slot, hasCrossed);
  } else {
    contacts_.stalePlans().add(slot);
  }
  return outcome;
}

/// A quick test that a hit passes if anything else may happen in the same instant.
[[gnu::always_inline]] inline bool Timeline::mayHaveCompany(const Stage& stage, Slot slot) const {
  const Plan& due = planner_.plans[slot];
  const bool isMutual = due.next == Next::kHitCircle && isMirrorOf(planner_.plans[due.other], slot);
  const Slot mirror = isMutual ? due.other : slot;
  return due.isTied || planner_.plans[mirror].isTied ||
         planner_.plans.mayHaveDueBy(stage.now + kTimeSlack, mirror);
}

/// Takes the other hits of this instant from the calendar. Gives whether this one may not be alone.
[[gnu::noinline]] bool Timeline::takeCompany(const Stage& stage, Slot slot) {
  Calendar& plans = planner_.plans;
  const Plan& due = plans[slot];
  const Slot mirror =
      due.next == Next::kHitCircle && isMirrorOf(plans[due.other], slot) ? due.other : slot;
  company_.push_back(appointmentOf(slot));
  std::vector<Calendar::Entry> others;
  for (Calendar::Entry entry;
       (entry = plans.take(stage.now, stage.now + kTimeSlack)).slot != kNoSlot;) {
    others.push_back(entry);
  }
  // A few hits that merely coincide, as in a scene of two like halves, are quicker one by one.
  const Slot second = due.next == Next::kHitCircle ? due.other : slot;
  const auto isApart = [&](Calendar::Entry entry) {
    const Slot aim = plans[entry.slot].other;
    return entry.slot == mirror || (entry.slot != second && aim != slot && aim != second);
  };
  const Bodies& bodies = stage.circles.bodies;
  const bool isChance = others.size() <= kFewHits && !due.isTied && !plans[second].isTied &&
                        bodies[slot].isFlying() && bodies[second].isFlying() &&
                        std::ranges::all_of(others, isApart) && touchesOnly(stage, slot, second) &&
                        touchesOnly(stage, second, slot);
  for (const auto [time, other] : others) {
    if (!isChance && other != mirror && isHitAhead(stage, plans[other])) {
      company_.push_back(appointmentOf(other));
    } else {
      plans.schedule(other, time);
    }
  }
  if (company_.size() == 1 && !due.isTied && !plans[mirror].isTied) company_.clear();
  return !company_.empty();
}

Appointment Timeline::appointmentOf(Slot slot) const {
  const Plan& plan = planner_.plans[slot];
  if (plan.next == Next::kHitCircle) return {slot, {Partner::kCircle, plan.other}, Part::kFace};
  return {slot, {Partner::kWall, plan.other, plan.detail}, static_cast<Part>(plan.side)};
}

[[gnu::noinline]] Outcome Timeline::hit(Run& run, Slot slot) {
  const Appointment own = appointmentOf(slot);
  if (company_.empty() && contacts_.graph().awakeCount() == 0)
    return impacts_.meet(run, contacts_, own);

  const std::vector<Appointment> company = std::exchange(company_, {});
  const std::span<const Appointment> all = company.empty() ? std::span(&own, 1) : company;
  for (const Appointment& appointment : all) {
    if (contacts_.graph().awakeCount() > 0) stepper_.finishSteps(sceneOf(run), appointment);
    if (!company.empty()) contacts_.stalePlans().add(appointment.circle);
  }
  const Outcome outcome = company.empty() ? impacts_.meet(run, contacts_, own)
                                          : impacts_.meetTogether(run, contacts_, company);
  for (const Appointment& each : all) {
    retakePulls(run.stage, each.circle, each.partner(), (planner_.substepEnd - run.stage.now) / 2);
  }
  return outcome;
}

/// The events that are no meeting.
[[gnu::noinline]] Outcome Timeline::happenAlone(Run& run, Slot slot) {
  Stage& stage = run.stage;
  const Plan& due = planner_.plans[slot];
  const bool isAtWall = due.next == Next::kHitWall || due.next == Next::kHitCore;
  if (isAtWall && due.detail >= stage.fixed[due.other].outline.pieceCount()) return Outcome::kDone;
  planner_.countIdle(slot);
  if (stage.settings.table) contacts_.stalePlans().add(slot);
  if (due.next == Next::kLeaveCellAndLook) return planner_.leaveCellRarely(run, slot);
  if (due.next == Next::kTooFast) return run.blame(slot);
  if (due.next == Next::kHitWall || due.next == Next::kReach) {
    // It has come to a zone, or an attractor.
    contacts_.hold(run, slot);
    contacts_.disturb(stage, slot);
  } else if (due.next == Next::kHitCore) {
    if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;
    --run.collisionsLeft;
    if (const auto jam = stopAtCore(run, contacts_, appointmentOf(slot), planner_.substepEnd))
      movers_.halt(run, *jam);
  } else if (due.next == Next::kLeaveFatDisc) {
    const Motion motion = stage.motionOf(slot);
    if (!limits::allows(motion.position + motion.velocity * kSubstep)) return run.blame(slot);
    contacts_.relist(stage, slot);
  } else if (due.next == Next::kStop) {
    stage.circles.setRotation(slot, {stage.rotationOf(slot).angle, 0, stage.now});
    run.launch(slot, {stage.centreOf(slot), {}});
  }
  return Outcome::kDone;
}

/// Halts what is in a jam, takes up the edits, and makes the plans that are wanting.
void Timeline::catchUp(Run& run) {
  Stage& stage = run.stage;
  keepSubstepAhead(stage);
  for (const Jam& jam : stepper_.takeJams()) movers_.halt(run, jam);
  if (!stage.edits.circles().empty() || stage.edits.hasReshaped) {
    if (stage.edits.circles().size() > stage.census.circles / 2 + 64) planner_.plans.suspend();
    takeUpEdits(run, contacts_, planner_.substepEnd - stage.now <= kTimeSlack);
  }
  planner_.adapt(stage, contacts_.graph().heldCount() > 0);
  replan(run);
}

void Timeline::replan(Run& run) {
  Calendar& plans = planner_.plans;
  const Slots& slots = contacts_.stalePlans().circles();
  for (const Slot slot : slots) {
    plans[slot].isStale = true;
    const Body& body = run.stage.circles.bodies[slot];
    if (run.stage.settings.table && body.isFlying() && body.isAlive()) keepInPhase(run, slot);
  }
  for (const Slot slot : slots) {
    if (!std::exchange(plans[slot].isStale, false)) continue;
    const Body& body = run.stage.circles.bodies[slot];
    if (!body.isAlive() || body.gait == Gait::kAsleep) {
      plans.schedule(slot, kNever);
    } else if (body.isFlying()) {
      plans[slot].isSpecial = true;
      planner_.plan(run, slot);
    } else {
      planHeld(run, contacts_, impacts_.referee(), planner_, slot);
    }
  }
  contacts_.stalePlans().clear();
}

/// Substeps keep to the clock's own marks, so the motion is the same however time is sliced, and
/// whatever else is held.
void Timeline::keepSubstepAhead(const Stage& stage) {
  if (planner_.substepEnd >= stage.now) return;
  nextSubstep_ = static_cast<std::int64_t>(stage.now * kSubstepsPerSecond);
  while (static_cast<double>(nextSubstep_) / kSubstepsPerSecond < stage.now) ++nextSubstep_;
  planner_.substepEnd = static_cast<double>(nextSubstep_) / kSubstepsPerSecond;
}

Outcome Timeline::beginSubstep(Run& run) {
  Stepper::Scene scene = sceneOf(run);
  scene.end = static_cast<double>(nextSubstep_ + 1) / kSubstepsPerSecond;
  const Outcome outcome = stepper_.beginSubstep(scene, substepsBefore_ + nextSubstep_);
  // A circle that has no motion for it must be given one before the clock goes on.
  if (outcome != Outcome::kOutOfLimits) {
    ++nextSubstep_;
    planner_.substepEnd = scene.end;
  }
  for (const Slot slot : planner_.awaiting) {
    if (planner_.plans[slot].next == Next::kAwaitSubstep) contacts_.stalePlans().add(slot);
  }
  planner_.awaiting.clear();
  return outcome;
}

void Timeline::restart(Stage& stage) {
  impacts_.referee().streaks().shiftClock(-stage.now);
  movers_.shiftClock(-stage.now);
  stepper_.restart();
  // Ticks and reviews go on being counted, or a world that is tilted in every frame would have
  // none.
  substepsBefore_ = (substepsBefore_ + nextSubstep_) % kSubstepsPerReview;
  nextSubstep_ = 0;
  stage.restartClock();
  planner_ = {};
  stage.noteAll(kSteered);
  stage.noteHeld(kSurrounded);
}

void Timeline::reindex(Stage& stage, bool isAboutToStep) {
  forgetVoidPairs(stage, contacts_.graph());
  restart(stage);
  const Renumbering newSlots = rebuildIndex(stage, isAboutToStep);
  contacts_.renumber(newSlots);
  impacts_.referee().streaks().renumber(newSlots.circles);
}

void Timeline::transfer(Archive& archive, Stage& stage) {
  archive(nextSubstep_, substepsBefore_);
  planner_.substepEnd = static_cast<double>(nextSubstep_) / kSubstepsPerSecond;
  archive.require(nextSubstep_ >= 0 && planner_.substepEnd <= stage.now + 2 * kSubstep &&
                      substepsBefore_ >= 0 && substepsBefore_ < kSubstepsPerReview,
                  "a wrong time");
  planner_.transfer(archive, stage);
  contacts_.transfer(archive, stage);
  impacts_.referee().streaks().transfer(archive, stage.circles.size());
  stepper_.transfer(archive, stage);
  movers_.transfer(archive, stage.now);
}

}  // namespace carom
