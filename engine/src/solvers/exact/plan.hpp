#pragma once

#include <algorithm>
#include <cstdint>

#include "support/constants.hpp"
#include "support/lanes.hpp"
#include "support/slot.hpp"

namespace carom {

enum class Next : std::uint8_t {
  kLeaveCell,
  kHitCircle,
  /// And then look all round, not only at the new cells.
  kLeaveCellAndLook,
  kHitWall,
  kLookAgain,
  kStop,
  kTooFast
};

/// The first thing that will happen to a circle if nothing else does, in half a cache line.
struct alignas(32) Plan {
  double time = kNever;
  /// When it will hit `other`, if that is a circle. This outlasts the crossing of a cell, and is
  /// found afresh after anything else.
  double meeting = kNever;
  /// The circle or fixed shape that it will hit.
  Slot other = kNoSlot;
  /// That circle's revision, or which piece of that shape.
  std::uint32_t detail = 0;
  Next next = Next::kLookAgain;
  /// The `Part` of the piece, or the side of the cell: left, right, bottom, top.
  std::uint8_t side = 0;
  /// Events since its last collision.
  std::uint8_t idle = 0;
  /// Whether it may have more to look at than its neighbours: a wall, say.
  bool isSpecial = true;
  /// Collisions in a row that were tight, and that had no room at all.
  std::uint16_t tight = 0;
  std::uint16_t stuck : 13 = 0;
  /// Hops on a wall since any other collision, up to `kMostHops`.
  std::uint16_t hops : 3 = 0;
  static constexpr int kMostHops = 7;

  void endStreaks() { tight = stuck = hops = 0; }

  /// `travel` is how far the two closed since the circle's last collision, in radii.
  void countStreaks(double travel, bool isOverlapping = false) {
    // Towards being stuck, a collision of circles that overlap counts as this many.
    constexpr int kOverlapWeight = 32;
    tight = travel < kTightTravel ? tight % (2 * kStuckStreak) + 1 : 0;
    const int weight = isOverlapping ? kOverlapWeight : (travel < kRoundingOverlap ? 1 : 0);
    stuck = weight > 0 ? std::min<int>(stuck + weight, kStuckStreak) : stuck / 2;
  }

  /// Keeps the sooner of this meeting and the one that it knew of. It is a toss-up, and
  /// is known too late to branch on cheaply.
  void remember(double when, Slot circle, std::uint32_t revision) {
    const auto olds = everyLane<Double2>(meeting);
    const auto times = everyLane<Double2>(when);
    const auto isSooner = static_cast<std::uint32_t>((times < olds)[0]);
    other ^= (other ^ circle) & isSooner;
    detail ^= (detail ^ revision) & isSooner;
    meeting = lesser(olds, times)[0];
  }

  /// Makes the meeting what comes next if it is sooner than `wait`, and gives the new wait.
  double considerMeeting(double now, double wait) {
    if (meeting - now >= wait) return wait;
    next = Next::kHitCircle;
    return meeting - now;
  }
};

static_assert(sizeof(Plan) == 32);
static_assert(Plan{.stuck = kStuckStreak}.stuck == kStuckStreak);

}  // namespace carom
