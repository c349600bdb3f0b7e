#include <algorithm>
#include <cmath>

#include "linkages.hpp"
#include "measures.hpp"
#include "promises.hpp"
#include "scenes.hpp"

namespace carom::test {
namespace {

/// Contacts are solved in single precision, with 7 digits: a hundred roundings of that.
constexpr double kSingleRounding = 1e-5;

bool onlyFlies(const Reading& before, const Reading& after) {
  return after.stats.collisions == before.stats.collisions && isAllInFlight(before) &&
         isAllInFlight(after);
}

double springEnergyOf(const Reading& now) {
  double energy = 0;
  for (const Link& link : now.links) {
    if (isSpringy(link, now))
      energy += stiffnessOf(link, now) * std::pow(stretchOf(link, now), 2) / 2;
  }
  return energy;
}

/// How far a circle may be moved with no speed: out of overlaps, and to the lengths of links.
double easingLeftIn(const Reading& now) {
  double way = 0;
  forEachOverlap(now, 0, [&](Id id, Id, double depth) { way += depth * now.circles.at(id).r; });
  for (const Link& link : now.links) {
    if (!isSpringy(link, now)) way += std::abs(stretchOf(link, now));
  }
  return way;
}

}  // namespace

void EnergyLedger::check(const Reading& before, const Reading& after) {
  const Vec gravity = before.settings.gravity;
  const double kinetic = std::max(before.stats.kineticEnergy, after.stats.kineticEnergy);
  const double sprungBefore = springEnergyOf(before);
  const double sprungAfter = springEnergyOf(after);
  const double lively = kinetic + std::max(sprungBefore, sprungAfter);
  // Easing lifts circles and stretches springs, and from deep down that has no bound.
  const bool hasPotential =
      gravity != Vec{} ||
      std::ranges::any_of(before.links, [&](const Link& link) { return isSpringy(link, before); });
  if (isDriven(before) || (hasPotential && deepestOf(before, 0) > kPileOverlap)) {
    stored_ = kEnergyDrift * lively;
    return;
  }

  double gain = after.stats.kineticEnergy - before.stats.kineticEnergy + sprungAfter - sprungBefore;
  const auto hits = static_cast<double>(after.stats.collisions - before.stats.collisions + 1);
  double rounding = hits * kRounding * kinetic;
  // A held circle may rise out of what it had sunk into, and be half a substep off its velocity.
  double held = stored_ + kSingleRounding * lively;
  const double sunk = easingLeftIn(before);
  for (const Link& link : before.links) {
    if (!isSpringy(link, before)) continue;
    const double way = 2 * (sunk + blurOf(after.circles.at(link.a), after));
    held += stiffnessOf(link, before) * way * (std::abs(stretchOf(link, before)) + way);
  }
  for (const auto& [id, circle] : before.circles) {
    const Circle& later = after.circles.at(id);
    const Vec weight = gravity * (circle.mass() * circle.gravityScale);
    const double speeds = length(velocityOf(circle)) + length(velocityOf(later));
    gain -= dot(weight, centreOf(later) - centreOf(circle));
    rounding += hits * length(weight) * (blurOf(circle, after) + blurOf(later, after));
    // A pile at rest has the speeds that would close the rounding of its gaps in a substep.
    held += circle.mass() * std::pow(blurOf(circle, after) / kSubstep, 2);
    held += length(weight) * (sunk + kLeastRise * circle.r + speeds * kSubstep / 2);
  }
  if (onlyFlies(before, after) || before.settings.solver == Solver::kTutorial) {
    require(gain <= rounding, "flight gains no energy", gain / rounding);
  } else {
    require(gain <= rounding + held, "collisions gain no energy", gain / (rounding + held));
  }
  stored_ = isAllInFlight(after) ? 0 : std::clamp(stored_ - gain, 0.0, kEnergyDrift * lively);
}

}  // namespace carom::test
