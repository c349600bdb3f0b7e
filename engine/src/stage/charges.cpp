#include "stage/charges.hpp"

#include <algorithm>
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

std::optional<std::array<Vec, 2>> missedPulls(const Stage& stage, Slot a, Slot b, double seconds) {
  const Circles& circles = stage.circles;
  const bool arePulled =
      std::max(a, b) < circles.pairPulls.size() && stage.feelsCharges(a) && stage.feelsCharges(b);
  if (!arePulled) return std::nullopt;
  const PairForce law = stage.settings.pairForce.value_or(PairForce{});
  const auto forceAt = [&](Vec placeA, Vec placeB) {
    std::array pair{chargeOf(stage, a, placeA), chargeOf(stage, b, placeB)};
    addForces(pair, law.power);
    return vecOf(pair[0].force);
  };
  const Vec missed = (forceAt(placeAfter(stage, a, seconds), placeAfter(stage, b, seconds)) -
                      forceAt(circles.pairPulls[a].place, circles.pairPulls[b].place)) *
                     law.strength;
  return std::array{missed / solvableMass(circles.masses[a]),
                    -missed / solvableMass(circles.masses[b])};
}

void retakePairPull(Stage& stage, Slot a, Slot b, double seconds) {
  const auto missed = missedPulls(stage, a, b, seconds);
  if (!missed) return;
  for (const auto& [slot, pull] : {std::pair(a, (*missed)[0]), std::pair(b, (*missed)[1])}) {
    PairPull& stored = stage.circles.pairPulls[slot];
    stored = {stored.acceleration + pull, placeAfter(stage, slot, seconds)};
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
