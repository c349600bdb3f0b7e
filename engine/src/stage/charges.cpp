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

std::vector<Charge> chargesAfter(const Stage& stage, double seconds) {
  std::vector<Charge> charges;
  for (Slot slot = 0; slot < stage.circles.builds.size(); ++slot) {
    if (!stage.feelsCharges(slot)) continue;
    const auto [centre, velocity] = stage.motionOf(slot);
    charges.push_back({lanesOf(centre + velocity * seconds), Double2{},
                       stage.circles.builds[slot].charge, stage.radiusOf(slot), slot});
  }
  return charges;
}

/// Two that pass through each other feel a spring while they overlap, as an attractor's circle
/// does.
double coreOf(const Charge& a, const Charge& b) { return lesser(a.radius, b.radius); }

template <int kPower>
void addForces(std::span<Charge> charges) {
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

}  // namespace

Slots findPairPulls(Stage& stage) {
  Circles& circles = stage.circles;
  std::vector<Charge> charges = chargesAfter(stage, kSubstep / 2);
  const auto isAsleep = [&](const Charge& own) {
    return circles.bodies[own.slot].gait == Gait::kAsleep;
  };
  if (std::ranges::all_of(charges, isAsleep)) return {};
  const auto [strength, power] = stage.settings.pairForce.value_or(PairForce{});
  constexpr std::array kByPower{addForces<-2>, addForces<-1>, addForces<0>, addForces<1>};
  kByPower[static_cast<std::size_t>(power + 2)](charges);

  circles.pairPulls.resize(circles.builds.size());
  Slots roused;
  for (const Charge& own : charges) {
    const Vec pull = vecOf(own.force) * strength / solvableMass(circles.masses[own.slot]);
    Vec& stored = circles.pairPulls[own.slot];
    if (isAsleep(own) && length(pull - stored) <= kTouchGap * length(stored)) continue;
    if (isAsleep(own)) roused.push_back(own.slot);
    stored = pull;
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
