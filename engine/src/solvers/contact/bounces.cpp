#include "solvers/contact/bounces.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

/// A bounce this dull gives back a quarter of the energy at most, which leaves ample room for
/// error.
constexpr double kDullRestitution = 0.5;
/// Contacts times passes, and passes, that bracing may take.
constexpr std::size_t kBraceBudget = 1 << 13;
constexpr std::size_t kMostBraces = 128;
/// Radii a tick. A contact that is this little short of its speed needs no bracing.
constexpr double kLeastLack = 1e-3;

Vec relativeVelocity(const Stage& stage, const Contact& contact, const Moves& moves) {
  return moves[contact.a].velocity -
         (contact.isWall ? stage.fixed[contact.b].motion.velocity : moves[contact.b].velocity);
}

[[gnu::noinline]] double partingOf(const Stage& stage, const Contact& contact, const Moves& moves) {
  return dot(relativeVelocity(stage, contact, moves), contact.normal);
}

[[gnu::noinline]] void exchange(const Stage& stage, const Contact& contact, Moves& moves,
                                double push, double rub) {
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

void Bounces::apply(const Stage& stage, const Slots& awake, Contacts& contacts, Moves& moves) {
  keepThoseThatHit(stage, contacts);
  finishStopping(stage, contacts, moves);
  const bool isLively = std::ranges::any_of(bounces_, [](const Bounce& bounce) {
    return bounce.material.restitution > kDullRestitution;
  });
  if (isLively) findSupports(stage, awake, contacts, moves);
  rebound(stage, contacts, moves);
  if (isLively) {
    brace(stage, contacts, moves);
    takeBackGains(stage, contacts, moves);
  }
  rub(stage, contacts, moves);
  for (const Bounce& bounce : bounces_) {
    const Slot slot = contacts[bounce.contact].a;
    capEnergy(stage, slot, moves[slot]);
  }
}

void Bounces::keepThoseThatHit(const Stage& stage, const Contacts& contacts) {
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
}

/// The last substep may only have begun to stop a contact.
void Bounces::finishStopping(const Stage& stage, Contacts& contacts, Moves& moves) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const Bounce& bounce : bounces_) {
      Contact& contact = contacts[bounce.contact];
      const double closing = -partingOf(stage, contact, moves);
      if (closing <= 0) continue;
      exchange(stage, contact, moves, closing, 0);
      contact.total += static_cast<float>(closing);
    }
  }
}

/// By Poisson's rule, a bounce is a share of the impulse that stopped the contact.
void Bounces::rebound(const Stage& stage, const Contacts& contacts, Moves& moves) {
  for (Bounce& bounce : bounces_) {
    const Contact& contact = contacts[bounce.contact];
    bounce.stoppedAt = partingOf(stage, contact, moves);
    const double stopped = std::min<double>(bounce.approach, contact.total);
    bounce.push =
        std::max(0.0, bounce.material.restitution * stopped - std::max(0.0, bounce.stoppedAt));
  }
  for (const Bounce& bounce : bounces_) {
    exchange(stage, contacts[bounce.contact], moves, bounce.push, 0);
  }

  // Under load those impulses overstate the blow, and bounces side by side add up: each is cut back
  // until it parts no faster than it should.
  for (int pass = 0; pass < 2; ++pass) {
    for (Bounce& bounce : bounces_) {
      const Contact& contact = contacts[bounce.contact];
      const double parting = partingOf(stage, contact, moves);
      const double most = bounce.material.restitution * bounce.approach;
      bounce.excess = parting > most ? bounce.push * (1 - most / parting) : 0;
    }
    for (Bounce& bounce : bounces_) {
      exchange(stage, contacts[bounce.contact], moves, -bounce.excess, 0);
      bounce.push -= bounce.excess;
    }
  }
}

void Bounces::findSupports(const Stage& stage, const Slots& awake, const Contacts& contacts,
                           const Moves& moves) {
  islands_.reset(awake, stage.circles.size());
  for (const Contact& contact : contacts) {
    if (contact.isWall || contact.total == 0) continue;
    const Slot root = islands_.rootOf(contact.a);
    islands_.join(root, islands_.rootOf(contact.b));
  }
  accounts_.resize(stage.circles.size());
  for (const Slot slot : awake) accounts_[slot] = {};

  supports_.clear();
  const Bounce* next = bounces_.begin();
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    const Contact& contact = contacts[index];
    if (next != bounces_.end() && next->contact == index) {
      ++next;
    } else if (contact.total > 0) {
      supports_.push_back(
          {index, approachOf(stage, contact, moves), 0, {0, 0}, partingOf(stage, contact, moves)});
      if (!contact.isWall) continue;
      double& ground = accountOf(contact).ground;
      ground = std::min(ground, stage.materialOf(contact.a, contact.b, true).restitution);
    }
  }
}

// A bounce off a circle that rests on something drives it into that support, and would be lost.
// In truth the blow goes to the ground and comes back, losing 1 − e of itself there and 1 − e here:
// so supports are held, and the bounce is raised to what is left, if it has less. With no ground,
// that only mends bounces that have undone each other, as a circle's two in one tick can.
void Bounces::brace(const Stage& stage, const Contacts& contacts, Moves& moves) {
  const std::size_t passes =
      std::clamp<std::size_t>(kBraceBudget / (bounces_.size() + supports_.size()), 2, kMostBraces);
  bool isLacking = true;
  for (std::size_t pass = 0; pass < passes && isLacking; ++pass) {
    isLacking = false;
    for (List<Bounce>* list : {&supports_, &bounces_}) {
      for (Bounce& bounce : *list) {
        const Contact& contact = contacts[bounce.contact];
        const double own = bounce.material.restitution;
        double ground = accountOf(contact).ground;
        if (ground == kNever && list == &supports_) continue;
        if (ground == kNever) ground = own;
        const double stopped = std::clamp<double>(bounce.approach, 0, contact.total);
        const double lack =
            std::max(0.0, own + ground - 1) * stopped - partingOf(stage, contact, moves);
        if (lack * kTick <= kLeastLack * contact.radius) continue;
        exchange(stage, contact, moves, lack, 0);
        bounce.push += lack;
        isLacking = true;
      }
    }
  }
}

// An impulse does the work of itself times the mean of the parting speeds before and after. A
// contact that was pushed while it parted has made energy, and its island's bounces must give back
// that much less. Energy is convex in the bounces, so cutting them in proportion is enough.
void Bounces::takeBackGains(const Stage& stage, const Contacts& contacts, Moves& moves) {
  for (const List<Bounce>* list : {&bounces_, &supports_}) {
    for (const Bounce& bounce : *list) {
      const Contact& contact = contacts[bounce.contact];
      const double mass = massOf(stage, contact);
      const double parting = partingOf(stage, contact, moves);
      Account& account = accountOf(contact);
      account.gain += mass * (contact.total + bounce.push) * (parting - bounce.approach);
      account.fromBounces += mass * bounce.push * (parting + bounce.stoppedAt);
    }
  }

  for (List<Bounce>* list : {&bounces_, &supports_}) {
    for (Bounce& bounce : *list) {
      const Contact& contact = contacts[bounce.contact];
      const Account& account = accountOf(contact);
      const double share = account.gain / account.fromBounces;
      if (!(account.gain > 0 && share > 0)) continue;
      const double excess = bounce.push * std::min(share, 1.0);
      exchange(stage, contact, moves, -excess, 0);
      bounce.push -= excess;
    }
  }
}

void Bounces::rub(const Stage& stage, Contacts& contacts, Moves& moves) {
  for (const Bounce& bounce : bounces_) {
    Contact& contact = contacts[bounce.contact];
    const auto rim = [&](Slot slot) { return moves[slot].spin * stage.radiusOf(slot); };
    const double slip = dot(relativeVelocity(stage, contact, moves), leftOf(contact.normal)) -
                        rim(contact.a) - (contact.isWall ? 0 : rim(contact.b));
    exchange(stage, contact, moves, 0, frictionChange(slip, bounce.material.friction, bounce.push));
    contact.total += static_cast<float>(bounce.push);
    contact.push = contact.rub = 0;
  }
}

}  // namespace carom
