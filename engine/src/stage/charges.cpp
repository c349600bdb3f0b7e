#include "stage/charges.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace carom {
namespace {

struct Charge {
  Double2 centre;
  Double2 force;
  double charge;
  double radius;
  Slot slot;
};

Charge chargeOf(const Stage& stage, Slot slot, Vec place) {
  return {lanesOf(place), Double2{}, stage.circles.builds[slot].charge, stage.radiusOf(slot), slot};
}

Vec placeAfter(const Stage& stage, Slot slot, double seconds) {
  const auto [centre, velocity] = stage.motionOf(slot);
  return centre + velocity * seconds;
}

std::vector<Charge> chargesAfter(const Stage& stage, double seconds) {
  std::vector<Charge> charges;
  for (Slot slot = 0; slot < stage.circles.builds.size(); ++slot) {
    if (!stage.feelsCharges(slot)) continue;
    charges.push_back(chargeOf(stage, slot, placeAfter(stage, slot, seconds)));
  }
  return charges;
}

/// Two that pass through each other feel a spring while they overlap, as an attractor's circle
/// does.
double coreOf(const Charge& a, const Charge& b) { return lesser(a.radius, b.radius); }

template <int kPower>
void addForcesOfPower(std::span<Charge> charges) {
  for (std::size_t first = 0; first < charges.size(); ++first) {
    Charge own = charges[first];
    for (Charge& other : charges.subspan(first + 1)) {
      const Double2 way = other.centre - own.centre;
      const double squared = greater(dotOf(way, way), coreOf(own, other) * coreOf(own, other));
      const double distance = kPower % 2 == 0 ? std::sqrt(squared) : 1;
      const Double2 force =
          way * (own.charge * other.charge / (distance * (kPower < 0 ? squared : 1)));
      own.force += force;
      other.force -= force;
    }
    charges[first].force = own.force;
  }
}

void addForces(std::span<Charge> charges, double power) {
  constexpr std::array kByPower{addForcesOfPower<-2>, addForcesOfPower<-1>, addForcesOfPower<0>,
                                addForcesOfPower<1>};
  kByPower[static_cast<std::size_t>(power + 2)](charges);
}

}  // namespace

void retakePulls(Stage& stage, Slot circle, Slot partner, double seconds) {
  std::vector<PairPull>& pulls = stage.circles.pairPulls;
  const auto isPulled = [&](Slot slot) { return slot < pulls.size() && stage.feelsCharges(slot); };
  if (!isPulled(circle)) return;
  const PairForce law = stage.settings.pairForce.value_or(PairForce{});
  const Vec place = placeAfter(stage, circle, seconds);
  const auto missedFrom = [&](Slot other, Vec itsPlace) {
    std::array taken{chargeOf(stage, circle, pulls[circle].place),
                     chargeOf(stage, other, pulls[other].place)};
    std::array due{chargeOf(stage, circle, place), chargeOf(stage, other, itsPlace)};
    addForces(taken, law.power);
    addForces(due, law.power);
    return vecOf(due[0].force - taken[0].force) * law.strength;
  };
  const auto retake = [&](Slot slot, Vec force, Vec at) {
    pulls[slot] = {pulls[slot].acceleration + force / solvableMass(stage.circles.masses[slot]), at};
  };
  if (partner == kNoSlot) {
    Vec missed;
    for (Slot other = 0; other < pulls.size(); ++other) {
      if (other != circle && isPulled(other)) missed += missedFrom(other, pulls[other].place);
    }
    retake(circle, missed, place);
  } else if (isPulled(partner)) {
    const Vec itsPlace = placeAfter(stage, partner, seconds);
    const Vec missed = missedFrom(partner, itsPlace);
    retake(circle, missed, place);
    retake(partner, -missed, itsPlace);
  }
}

Slots findPairPulls(Stage& stage) {
  Circles& circles = stage.circles;
  std::vector<Charge> charges = chargesAfter(stage, kSubstep / 2);
  const auto isAsleep = [&](const Charge& own) {
    return circles.bodies[own.slot].gait == Gait::kAsleep;
  };
  if (std::ranges::all_of(charges, isAsleep)) return {};
  const auto [strength, power] = stage.settings.pairForce.value_or(PairForce{});
  addForces(charges, power);

  circles.pairPulls.resize(circles.builds.size());
  Slots roused;
  for (const Charge& own : charges) {
    const Vec pull = vecOf(own.force) * strength / solvableMass(circles.masses[own.slot]);
    const Vec stored = circles.pairPulls[own.slot].acceleration;
    if (isAsleep(own) && length(pull - stored) <= kTouchGap * length(stored)) continue;
    if (isAsleep(own)) roused.push_back(own.slot);
    circles.pairPulls[own.slot] = {pull, vecOf(own.centre)};
  }
  return roused;
}

double pairPotentialOf(const Stage& stage) {
  const std::vector<Charge> charges = chargesAfter(stage, 0);
  const auto [strength, power] = stage.settings.pairForce.value_or(PairForce{});
  double sum = 0;
  for (auto own = charges.begin(); own != charges.end(); ++own) {
    const StoredAttractor well{0, {own->centre[0], own->centre[1], strength * own->charge, power}};
    for (auto other = own + 1; other != charges.end(); ++other) {
      sum += other->charge * well.potentialAt(vecOf(other->centre), coreOf(*own, *other));
    }
  }
  return sum;
}

}  // namespace carom
