#include "solvers/contact/bounces.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

Vec relativeVelocity(const Stage& stage, const Contact& contact, const Moves& moves) {
  return moves[contact.a].velocity -
         (contact.isWall ? stage.fixed[contact.b].motion.velocity : moves[contact.b].velocity);
}

void exchange(const Stage& stage, const Contact& contact, Moves& moves, double push, double rub) {
  const auto give = [&](Slot slot, double share, double sign) {
    moves[slot].velocity += (contact.normal * push + leftOf(contact.normal) * rub) * (share * sign);
    moves[slot].spin -= kRimPerCentre * rub * share / stage.radiusOf(slot);
  };
  if (contact.isWall) return give(contact.a, 1, 1);
  const List<double>& masses = stage.circles.masses;
  give(contact.a, shareOf(masses[contact.a], masses[contact.b]), 1);
  give(contact.b, shareOf(masses[contact.b], masses[contact.a]), -1);
}

/// Where two walls push in one tick, a bounce can give back more than they took. A circle that has
/// met only walls that stand still is held to the energy that it came with.
void capEnergy(const Stage& stage, Slot slot, Move& move) {
  if (move.isInPile || move.isNearMovingWall) return;
  const auto doubled = [radius = stage.radiusOf(slot)](Vec velocity, double spin) {
    return lengthSquared(velocity) + spin * spin * radius * radius / kRimPerCentre;
  };
  const double most = std::max(
      0.0, doubled(stage.circles.bodies[slot].motion.velocity, stage.circles.rotations[slot].spin) +
               2 * dot(stage.settings.gravity, move.shift));
  const double energy = doubled(move.velocity, move.spin);
  if (energy <= most) return;
  const double scale = std::sqrt(most / energy);
  move.velocity = move.velocity * scale;
  move.spin *= scale;
}

}  // namespace

void Bounces::note(const Stage& stage, const Contacts& contacts, const Moves& moves) {
  bounces_.clear();
  const double fall = length(stage.settings.gravity) * kTick;
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    const Contact& contact = contacts[index];
    const double approach = approachOf(stage, contact, moves);
    if (approach <= fall + contact.push) continue;
    const Material material = stage.materialOf(contact.a, contact.b, contact.isWall);
    const double pull =
        length(moves[contact.a].pull) + (contact.isWall ? 0 : length(moves[contact.b].pull));
    if (material.restitution > 0) {
      bounces_.push_back({index, approach, 2 * (fall + pull) + contact.push, material});
    }
  }
}

void Bounces::apply(const Stage& stage, Contacts& contacts, Moves& moves) {
  // The speed that the fall to the wall has earned, and no more: u² = u₀² + 2·g·distance.
  const double kept = stage.flight().weights(kTick).kept;
  for (Bounce& bounce : bounces_) {
    const Contact& contact = contacts[bounce.contact];
    const double closed = contact.gap + contact.allowance - contact.endGap;
    const double pull = contact.isWall ? -dot(stage.settings.gravity, contact.normal) : 0;
    const double squared = bounce.approach * bounce.approach + 2 * pull * closed;
    bounce.approach = kept * std::sqrt(std::max(0.0, squared));
  }
  bounces_.eraseIf([&](const Bounce& bounce) {
    return contacts[bounce.contact].total == 0 || bounce.approach <= bounce.least;
  });

  // A contact that the last substep had only begun to stop is stopped first.
  for (int pass = 0; pass < 2; ++pass) {
    for (const Bounce& bounce : bounces_) {
      Contact& contact = contacts[bounce.contact];
      const double closing = -dot(relativeVelocity(stage, contact, moves), contact.normal);
      if (closing <= 0) continue;
      exchange(stage, contact, moves, closing, 0);
      contact.total += static_cast<float>(closing);
    }
  }

  // Poisson's rule, that a bounce is a share of the impulse that stopped it, gains no energy even
  // where several contacts bounce at once.
  for (Bounce& bounce : bounces_) {
    const Contact& contact = contacts[bounce.contact];
    const double parting = dot(relativeVelocity(stage, contact, moves), contact.normal);
    const double stopped = std::min<double>(bounce.approach, contact.total);
    bounce.push = std::max(0.0, bounce.material.restitution * stopped - std::max(0.0, parting));
  }
  for (const Bounce& bounce : bounces_)
    exchange(stage, contacts[bounce.contact], moves, bounce.push, 0);

  // Under load those impulses overstate the blow, and bounces side by side add up: each is cut back
  // until it parts no faster than it should.
  for (int pass = 0; pass < 2; ++pass) {
    for (Bounce& bounce : bounces_) {
      const Contact& contact = contacts[bounce.contact];
      const double parting = dot(relativeVelocity(stage, contact, moves), contact.normal);
      const double most = bounce.material.restitution * bounce.approach;
      bounce.excess = parting > most ? bounce.push * (1 - most / parting) : 0;
    }
    for (Bounce& bounce : bounces_) {
      exchange(stage, contacts[bounce.contact], moves, -bounce.excess, 0);
      bounce.push -= bounce.excess;
    }
  }

  for (const Bounce& bounce : bounces_) {
    Contact& contact = contacts[bounce.contact];
    const auto rim = [&](Slot slot) { return moves[slot].spin * stage.radiusOf(slot); };
    const double slip = dot(relativeVelocity(stage, contact, moves), leftOf(contact.normal)) -
                        rim(contact.a) - (contact.isWall ? 0 : rim(contact.b));
    exchange(stage, contact, moves, 0, frictionChange(slip, bounce.material.friction, bounce.push));
    contact.total += static_cast<float>(bounce.push);
    contact.push = contact.rub = 0;
  }
  for (const Bounce& bounce : bounces_) {
    const Slot slot = contacts[bounce.contact].a;
    capEnergy(stage, slot, moves[slot]);
  }
}

}  // namespace carom
