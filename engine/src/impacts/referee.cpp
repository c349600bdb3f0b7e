#include "impacts/referee.hpp"

#include <algorithm>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

double reboundOf(const Encounter& encounter) {
  return carom::reboundOf(encounter.approach, encounter.material.restitution, encounter.kick);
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
  return row != nullptr && rebound < 2 * row->load.normal;
}

}  // namespace

Verdict Referee::judge(const Stage& stage, const Contacts& contacts, const Encounter& encounter) {
  const Bodies& bodies = stage.circles.bodies;
  const Slot circle = encounter.circle;
  const Slot second = encounter.second();
  const bool isTwo = encounter.isTwo();
  const bool isAnyHeld = !bodies[circle].isFlying() || !bodies[second].isFlying();
  const auto lastTimeOf = [&](Slot slot) {
    return bodies[slot].isFlying() ? bodies[slot].time : streaks_.lastTimeOf(slot);
  };
  const double elapsed =
      (stage.now - lastTimeOf(circle)) + (isTwo ? stage.now - lastTimeOf(second) : 0);
  // What comes back at a tangent, as in a half-pipe, has been far though it closes at no speed.
  const double closing =
      std::max({encounter.approach, isAnyHeld ? encounter.pressure * elapsed / 2 : 0, 0.0});
  StreakImpact impact{stage.idOf(encounter.other.slot, !isTwo),
                      encounter.normal,
                      closing * elapsed / encounter.radius,
                      encounter.material.restitution,
                      isDriven(stage),
                      encounter.gap<-kDeepOverlap, encounter.pressure> 0,
                      !isTwo};
  // A flight that leaves steeply cannot come down in a hop, and has nothing worth remembering.
  const bool mayHop =
      !isTwo && (reboundOf(encounter) < kTightTravel * std::abs(encounter.passing) ||
                 reboundOf(encounter) * reboundOf(encounter) <
                     2 * encounter.pressure * encounter.radius * kTightTravel);
  bool goesOn = false;
  if (impact.isTight() || isAnyHeld || mayHop) {
    streaks_.expect(stage.circles.size());
    goesOn = streaks_.count(circle, lastTimeOf(circle), stage.now, impact);
    impact.partner = stage.circles.ids[circle];
    if (isTwo) goesOn = streaks_.count(second, lastTimeOf(second), stage.now, impact) && goesOn;
  }

  const bool isSpent = impact.isTight() &&
                       (streaks_.isSpent(circle, stage.now) || streaks_.isSpent(second, stage.now));
  const bool isDead = isSpent || isTooLow(encounter) ||
                      (isAnyHeld ? isSmothered(stage, contacts, encounter)
                                 : encounter.approach <= 0 && reboundOf(encounter) <= 0);
  return {isDead, isDead || (isAnyHeld && encounter.gap < -kTouchGap),
          !goesOn && !contacts.isOldTouch(stage, encounter)};
}

bool Referee::wouldRebound(const Stage& stage, const Contacts& contacts,
                           const Encounter& encounter) const {
  return encounter.approach > -tangentApproachOf(encounter) && !isTooLow(encounter) &&
         !isSmothered(stage, contacts, encounter) &&
         !streaks_.isSpent(encounter.circle, stage.now) &&
         !streaks_.isSpent(encounter.second(), stage.now);
}

}  // namespace carom
