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

Float4 lanesOf(Vec vec, double rim = 0) {
  return Float4{static_cast<float>(vec.x), static_cast<float>(vec.y), static_cast<float>(rim), 0};
}

/// A steady pull is spread over the substeps as gravity is: all at once, it would shake the pile.
Float4 startVelocity(const Stage& stage, const Move& move, Slot slot) {
  return lanesOf(stage.circles.bodies[slot].motion.velocity - move.pull,
                 stage.circles.rotations[slot].spin * stage.radiusOf(slot));
}

}  // namespace

inline std::uint32_t SoftStep::particleOf(const Stage& stage, const Moves& moves, Slot slot,
                                          bool isFixed) {
  if (isFixed && !stage.fixed[slot].isMoving()) return kGround;
  Slot& index = (isFixed ? particleOfShape_ : particleOfCircle_)[slot];
  if (index != kNoSlot) return index;
  index = static_cast<Slot>(particles_.size());
  const Float4 velocity = isFixed ? lanesOf(stage.fixed[slot].motion.velocity)
                                  : startVelocity(stage, moves[slot], slot);
  particles_.push_back({velocity, Float4{}});
  coloursUsed_.push_back(0);
  if (isFixed) {
    drives_.push_back({Float4{}, velocity, 1, kNoSlot});
  } else {
    const Vec gain = stage.settings.gravity * weights_.glide + moves[slot].pull / substeps_;
    drives_.push_back({lanesOf(gain), velocity, static_cast<float>(weights_.kept), slot});
  }
  return index;
}

void SoftStep::pack(const Stage& stage, const Contacts& contacts, const Moves& moves) {
  particles_.assign(1, Particle{});
  drives_.assign(1, Drive{Float4{}, Float4{}, 1, kNoSlot});
  coloursUsed_.assign(1, 0);
  particleOfCircle_.assign(stage.circles.size(), kNoSlot);
  particleOfShape_.assign(stage.moving.empty() ? 0 : stage.fixed.size(), kNoSlot);

  // Contacts of one colour share no circle, so they can be solved side by side.
  std::array<std::uint32_t, kColours + 1> lanes{};
  places_.resize(contacts.size());
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    const Contact& contact = contacts[index];
    const std::uint32_t a = particleOf(stage, moves, contact.a, false);
    const std::uint32_t b = particleOf(stage, moves, contact.b, contact.isWall);
    const std::uint32_t used = coloursUsed_[a] | coloursUsed_[b];
    const std::uint32_t colour = std::countr_one(used);
    coloursUsed_[a] |= ~used & (used + 1);
    if (!contact.isWall) coloursUsed_[b] |= ~used & (used + 1);
    places_[index] = colour;
    lanes[colour] += colour < kColours ? 1 : 4;
  }
  std::uint32_t laneCount = 0;
  for (std::uint32_t& first : lanes) laneCount += (std::exchange(first, laneCount) + 3) / 4 * 4;

  batches_.assign(laneCount / 4, Batch{});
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
    batch.a[lane] = particleOfCircle_[contact.a];
    batch.b[lane] = particleOf(stage, moves, contact.b, contact.isWall);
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
    moves[contact.a].isHeld |= contact.total > 0;
    if (!contact.isWall) moves[contact.b].isHeld |= contact.total > 0;
  }

  // Only the change is taken from the floats, so the doubles keep their digits.
  for (std::size_t index = 0; index < particles_.size(); ++index) {
    const Slot slot = drives_[index].circle;
    if (slot == kNoSlot || !moves[slot].isHeld) continue;
    Move& move = moves[slot];
    const auto [velocity, shift] = particles_[index];
    const Float4 change = velocity - startVelocity(stage, move, slot);
    const double perRadius = 1 / stage.radiusOf(slot);
    move.velocity =
        stage.circles.bodies[slot].motion.velocity - move.pull + Vec{change[0], change[1]};
    move.spin = stage.circles.rotations[slot].spin + change[2] * perRadius;
    move.shift = {shift[0], shift[1]};
    move.turn = shift[2] * perRadius;
  }
}

}  // namespace carom
