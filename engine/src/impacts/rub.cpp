#include "impacts/rub.hpp"

#include "impacts/free_impact.hpp"

namespace carom {

Rub rubOf(const Stage& stage, const Encounter& encounter) {
  const Slot a = encounter.circle;
  const Slot b = encounter.second();
  const bool isTwo = encounter.isTwo();
  const Double2 masses{stage.circles.masses[a], stage.circles.masses[b]};
  Rub rub{isTwo ? shareOf(masses, swapped(masses)) : Double2{1, 0}};
  if (encounter.material.friction == 0) return rub;
  rub.rims = rub.shares * Double2{stage.rimPerCentreOf(a), stage.rimPerCentreOf(b)};
  const Vec other = isTwo ? stage.motionOf(b).velocity : encounter.surface;
  rub.slip = cross(encounter.normal, stage.motionOf(a).velocity - other) - rimOf(stage, a) -
             (isTwo ? rimOf(stage, b) : 0);
  if (!stage.settings.table) return rub;

  // The front of a rolling ball goes down as fast as it rolls, and its back goes up.
  const auto rollFor = [&](Slot circle) {
    return stage.circles.buildOf(circle).isPuck
               ? Vec{}
               : rollOf(stage.tumbleOf(circle), stage.radiusOf(circle));
  };
  const Vec slip{rub.slip, dot(encounter.normal, rollFor(a) + (isTwo ? rollFor(b) : Vec{}))};
  rub.slip = length(slip);
  rub.way = directionOf(slip, rub.slip);
  return rub;
}

void rubUpright(Stage& stage, const Encounter& encounter, const Rub& rub, double impulse) {
  if (impulse == 0) return;
  const auto turn = [&](Slot circle, double share) {
    if (stage.circles.buildOf(circle).isPuck) return;
    const Vec change = spinOfRoll(encounter.normal * (impulse * share), stage.radiusOf(circle));
    stage.storeTumble(circle, stage.tumbleOf(circle) + change);
  };
  turn(encounter.circle, rub.rims[0]);
  if (encounter.isTwo()) turn(encounter.second(), rub.rims[1]);
}

}  // namespace carom
