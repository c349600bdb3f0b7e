#include "impacts/referee.hpp"

#include <algorithm>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

double reboundOf(const Encounter& encounter) {
  return carom::reboundOf(encounter.approach, encounter.material.restitution, encounter.kick);
}

bool isAnyHeld(const Stage& stage, const Encounter& encounter) {
  const Bodies& bodies = stage.circles.bodies;
  return !bodies[encounter.circle].isFlying() || !bodies[encounter.second()].isFlying();
}

// Under a pressure p a rebound w rises w² / 2p, and all its bounces take 2w / (p·(1 − e)).
bool isTooLow(const Encounter& encounter) {
  const double rebound = reboundOf(encounter);
  const double pressure = encounter.pressure;
  // Bounces off a wall that gives back more would never end, and must not start from rest.
  const bool endsInASubstep =
      encounter.material.restitution > 1 ||
      2 * rebound <= pressure * (1 - encounter.material.restitution) * kSubstep;
  return rebound * rebound <
         2 * pressure * encounter.radius * (endsInASubstep ? kUnseenRise : kLeastRise);
}

/// Whether the rebound of a held circle would be lost in what it bears, or in what its pile does.
bool isSmothered(const Stage& stage, const Contacts& contacts, const Encounter& encounter) {
  const double rebound = reboundOf(encounter);
  if (rebound <= 0 || (encounter.kick == 0 && encounter.approach <= tangentApproachOf(encounter)))
    return true;
  const Bodies& bodies = stage.circles.bodies;
  if (bodies[encounter.circle].isFlying() || bodies[encounter.second()].isFlying()) return false;
  if (rebound * rebound < 2 * contacts.pressureAround(encounter) * encounter.radius * kUnseenRise)
    return true;
  const Row* const row = contacts.rowBetween(stage, encounter.circle, encounter.other);
  if (row == nullptr || rebound >= 2 * row->load.normal) return false;
  // All its bounces would soon be over, unless they lose next to nothing. Then it must not show.
  const double pressure = row->load.normal * kSubstepsPerSecond;
  return rebound < pressure * (1 - encounter.material.restitution) * kTick ||
         rebound * rebound < 2 * pressure * encounter.radius * kUnseenRise;
}

}  // namespace

double Referee::lastTimeOf(const Stage& stage, Slot circle) const {
  const Body& body = stage.circles.bodies[circle];
  return body.isFlying() ? body.time : streaks_.lastTimeOf(circle);
}

StreakImpact Referee::impactOf(const Stage& stage, const Encounter& encounter) const {
  const bool isTwo = encounter.isTwo();
  const double elapsed = (stage.now - lastTimeOf(stage, encounter.circle)) +
                         (isTwo ? stage.now - lastTimeOf(stage, encounter.second()) : 0);
  // What comes back at a tangent, as in a half-pipe, has been far though it closes at no speed.
  const double closing =
      std::max({encounter.approach,
                isAnyHeld(stage, encounter) ? encounter.pressure * elapsed / 2 : 0, 0.0});
  return {.partner = stage.idOf(encounter.other.slot, !isTwo),
          .normal = encounter.normal,
          .travel = closing * elapsed / encounter.radius,
          .restitution = encounter.material.restitution,
          .isDriven = isDriven(stage),
          .isOverlapping = encounter.gap<-kDeepOverlap, .isPressed = encounter.pressure> 0,
          .isOnWall = !isTwo};
}

bool Referee::count(const Stage& stage, const Encounter& encounter, StreakImpact impact) {
  const double rebound = reboundOf(encounter);
  // A flight that leaves steeply cannot come down in a hop, and has nothing worth remembering.
  const bool mayHop = impact.isOnWall && (rebound < kTightTravel * std::abs(encounter.passing) ||
                                          rebound * rebound < 2 * encounter.pressure *
                                                                  encounter.radius * kTightTravel);
  if (!impact.isTight() && !isAnyHeld(stage, encounter) && !mayHop) return false;
  streaks_.expect(stage.circles.size());
  const auto countFor = [&](Slot circle) {
    // It may have been counted in this instant already, and not yet have set off.
    const bool isCounted = streaks_.lastTimeOf(circle) == stage.now;
    return streaks_.count(circle, isCounted ? stage.now : lastTimeOf(stage, circle), stage.now,
                          impact);
  };
  const bool goesOn = countFor(encounter.circle);
  impact.partner = stage.circles.ids[encounter.circle];
  return (!encounter.isTwo() || countFor(encounter.second())) && goesOn;
}

void Referee::judge(const Stage& stage, const Contacts& contacts, std::span<Meeting> meetings) {
  impacts_.clear();
  for (const Meeting& meeting : meetings) impacts_.push_back(impactOf(stage, meeting.encounter));
  for (std::size_t index = 0; index < meetings.size(); ++index) {
    const Encounter& at = meetings[index].encounter;
    meetings[index].verdict.isHit =
        !count(stage, at, impacts_[index]) && !contacts.isOldTouch(stage, at);
  }
  for (std::size_t index = 0; index < meetings.size(); ++index) {
    const Encounter& at = meetings[index].encounter;
    Verdict& verdict = meetings[index].verdict;
    const bool isHeld = isAnyHeld(stage, at);
    const bool isSpent = impacts_[index].isTight() && (streaks_.isSpent(at.circle, stage.now) ||
                                                       streaks_.isSpent(at.second(), stage.now));
    verdict.isDead =
        isSpent || isTooLow(at) ||
        (isHeld ? isSmothered(stage, contacts, at) : at.approach <= 0 && reboundOf(at) <= 0);
    verdict.lasts = verdict.isDead || (isHeld && at.gap < -kTouchGap);
  }
}

bool Referee::wouldRebound(const Stage& stage, const Contacts& contacts,
                           const Encounter& encounter) const {
  return encounter.approach > -tangentApproachOf(encounter) && !isTooLow(encounter) &&
         !isSmothered(stage, contacts, encounter) &&
         !streaks_.isSpent(encounter.circle, stage.now) &&
         !streaks_.isSpent(encounter.second(), stage.now);
}

}  // namespace carom
