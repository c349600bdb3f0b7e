// Between the contacts and the batches that are solved.

#include <algorithm>
#include <bit>

#include "geometry/impulse.hpp"
#include "solvers/contact/soft_step.hpp"

namespace carom {
namespace {

/// Every fixed shape that stands still, and the filling of unused lanes.
constexpr std::uint32_t kGround = 0;
/// A contact for which no colour is left has a batch to itself.
constexpr std::uint32_t kColours = 32;

Float4 floatsOf(Vec vec) {
  return Float4{static_cast<float>(vec.x), static_cast<float>(vec.y), 0, 0};
}

/// A steady pull is spread over the substeps as gravity is: all at once, it would shake the pile.
Vec startVelocity(const Stage& stage, const Move& move, Slot slot) {
  return stage.circles.bodies[slot].motion.velocity - move.pull;
}

float startRim(const Stage& stage, Slot slot) {
  return static_cast<float>(stage.circles.rotations[slot].spin * stage.radiusOf(slot));
}

}  // namespace

void SoftStep::addParticles(const Stage& stage, const Slots& awake, const Moves& moves) {
  const std::size_t most = 1 + stage.moving.size() + awake.size();
  particles_.resize(most);
  drives_.resize(most);
  Slot count = 0;
  const auto add = [&](Slot circle, Vec velocity, float rim, float kept, Vec gain) {
    particles_[count] = {floatsOf(velocity), rim, rim, 0, circle};
    drives_[count] = {Float4{kept, kept, 0, 0}, floatsOf(gain), floatsOf(velocity)};
    return count++;
  };
  add(kNoSlot, {}, 0, 0, {});
  particleOfShape_.assign(stage.moving.empty() ? 0 : stage.fixed.size(), kGround);
  for (const Slot shape : stage.moving) {
    particleOfShape_[shape] = add(kNoSlot, stage.fixed[shape].motion.velocity, 0, 1, {});
  }
  for (const Slot slot : awake) {
    if (particleOfCircle_[slot] == kNoSlot) continue;
    particleOfCircle_[slot] =
        add(slot, startVelocity(stage, moves[slot], slot), startRim(stage, slot),
            static_cast<float>(weights_.kept),
            stage.settings.gravity * weights_.glide + moves[slot].pull / substeps_);
  }
  particles_.resize(count);
}

void SoftStep::pack(const Stage& stage, const Slots& awake, const Contacts& contacts,
                    const Moves& moves) {
  // Only circles that have a contact become particles.
  particleOfCircle_.assign(stage.circles.size(), kNoSlot);
  for (const Contact& contact : contacts) {
    particleOfCircle_[contact.a] = particleOfCircle_[contact.isWall ? contact.a : contact.b] = 0;
  }
  addParticles(stage, awake, moves);
  coloursUsed_.assign(particles_.size(), 0);
  const auto particleOf = [&](Slot slot, bool isFixed) {
    if (!isFixed) return particleOfCircle_[slot];
    return stage.moving.empty() ? kGround : particleOfShape_[slot];
  };

  // Contacts of one colour share no circle, so they can be solved side by side.
  std::array<std::uint32_t, kColours + 1> lanes{};
  places_.resize(contacts.size());
  ends_.resize(2 * contacts.size());
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    const Contact& contact = contacts[index];
    const std::uint32_t a = ends_[2 * index] = particleOf(contact.a, false);
    const std::uint32_t b = ends_[2 * index + 1] = particleOf(contact.b, contact.isWall);
    const std::uint32_t used = coloursUsed_[a] | coloursUsed_[b];
    const std::uint32_t colour = std::countr_one(used);
    coloursUsed_[a] |= ~used & (used + 1);
    if (!contact.isWall) coloursUsed_[b] |= ~used & (used + 1);
    places_[index] = colour;
    lanes[colour] += colour < kColours ? 1 : 4;
  }
  std::uint32_t laneCount = 0;
  for (std::uint32_t& first : lanes) laneCount += (std::exchange(first, laneCount) + 3) / 4 * 4;

  Batch empty{};
  empty.a.fill(&particles_[kGround]);
  empty.b = empty.a;
  batches_.assign(laneCount / 4, empty);
  const auto perSubstep = static_cast<float>(1.0 / substeps_);
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    const Contact& contact = contacts[index];
    const std::uint32_t colour = places_[index];
    places_[index] = lanes[colour];
    lanes[colour] += colour < kColours ? 1 : 4;
    Batch& batch = batches_[places_[index] / 4];
    const std::uint32_t lane = places_[index] % 4;
    const double share =
        contact.isWall ? 1
                       : shareOf(stage.circles.masses[contact.a], stage.circles.masses[contact.b]);
    batch.a[lane] = &particles_[ends_[2 * index]];
    batch.b[lane] = &particles_[ends_[2 * index + 1]];
    batch.nx[lane] = static_cast<float>(contact.normal.x);
    batch.ny[lane] = static_cast<float>(contact.normal.y);
    batch.shareA[lane] = static_cast<float>(share);
    batch.shareB[lane] = static_cast<float>(1 - share);
    batch.friction[lane] =
        static_cast<float>(stage.materialOf(contact.a, contact.b, contact.isWall).friction);
    batch.gap[lane] = batch.startGap[lane] = static_cast<float>(contact.gap) + contact.allowance;
    batch.push[lane] = contact.push * perSubstep;
    batch.rub[lane] = contact.rub * perSubstep;
  }
}

void SoftStep::unpack(const Stage& stage, Contacts& contacts, Moves& moves) const {
  const auto substeps = static_cast<float>(substeps_);
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    Contact& contact = contacts[index];
    const Batch& batch = batches_[places_[index] / 4];
    const std::uint32_t lane = places_[index] % 4;
    contact.endGap = batch.gap[lane];
    contact.push = batch.push[lane] * substeps;
    contact.rub = batch.rub[lane] * substeps;
    contact.total = batch.total[lane];
    const bool isHeld = contact.total > 0;
    moves[contact.a].isHeld |= isHeld;
    if (contact.isWall) continue;
    moves[contact.b].isHeld |= isHeld;
    moves[contact.a].isInPile = moves[contact.b].isInPile = true;
  }

  // Only the change is taken from the floats, so the doubles keep their digits.
  for (const Particle& particle : particles_) {
    const Slot slot = particle.circle;
    if (slot == kNoSlot || !moves[slot].isHeld) continue;
    Move& move = moves[slot];
    const Vec start = startVelocity(stage, move, slot);
    const Float4 change = particle.motion - floatsOf(start);
    const double perRadius = 1 / stage.radiusOf(slot);
    move.velocity = start + Vec{change[0], change[1]};
    move.shift = {change[2], change[3]};
    move.spin =
        stage.circles.rotations[slot].spin + (particle.rim - startRim(stage, slot)) * perRadius;
    move.turn = particle.turn * perRadius;
  }
}

}  // namespace carom
