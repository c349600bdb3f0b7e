#pragma once

#include <cstdint>

#include "support/lanes.hpp"
#include "support/slot.hpp"
#include "tuning.hpp"

namespace carom {

enum class Next : std::uint8_t {
  kLeaveCell,
  kHitCircle,
  /// And then look all round, not only at the new cells.
  kLeaveCellAndLook,
  kHitWall,
  /// The wall that it rests on, with its core.
  kHitCore,
  kLookAgain,
  /// Nothing, until the held circles near it have their motions for the next substep.
  kAwaitSubstep,
  kLeaveFatDisc,
  /// It comes within reach of an attractor.
  kReach,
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
  /// Whether it may meet something else in the same instant.
  bool isTied = false;
  /// Whether it is waiting to be made anew.
  bool isStale = false;

  /// Keeps the sooner of this meeting and the one that it knew of. It is a toss-up, and
  /// is known too late to branch on cheaply.
  void remember(double when, Slot circle, std::uint32_t revision) {
    noteRival(when, meeting);
    const auto olds = everyLane<Double2>(meeting);
    const auto times = everyLane<Double2>(when);
    const auto isSooner = static_cast<std::uint32_t>((times < olds)[0]);
    other ^= (other ^ circle) & isSooner;
    detail ^= (detail ^ revision) & isSooner;
    meeting = lesser(olds, times)[0];
  }

  /// Makes a hit what comes next.
  void aim(Next hit, Slot slot, std::uint32_t which) {
    next = hit;
    other = slot;
    detail = which;
  }

  /// Notes a tie if two times are one instant.
  void noteRival(double one, double another) { isTied |= std::abs(one - another) <= kTimeSlack; }

  /// Makes the meeting what comes next if it is sooner than `wait`, and gives the new wait.
  double considerMeeting(double now, double wait) {
    if (next == Next::kHitWall) noteRival(meeting - now, wait);
    if (meeting - now >= wait) return wait;
    next = Next::kHitCircle;
    return meeting - now;
  }
};

static_assert(sizeof(Plan) == 32);

}  // namespace carom
