// The engine's tolerances and rates. The engine has no unit of length, so lengths are in radii.
#pragma once

#include <cstdint>
#include <limits>

namespace carom {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// Time

inline constexpr double kTicksPerSecond = 60;
inline constexpr double kTick = 1 / kTicksPerSecond;
/// Seconds. A remainder this close to a tick counts as one, or `step(1)` would run 59.
inline constexpr double kTickSlack = 1e-9;
/// Seconds. The solvers' clock restarts from zero here, so it always resolves 1e-13 s.
inline constexpr double kEpoch = 1024;

// The spatial index

/// Cells. A circle is filed anew only this far past its cell's edge, so it cannot dither there.
inline constexpr double kCellSlack = 1.0 / 4096;
/// Circles a cell. Fewer means more crossings, and more means more neighbours to look at.
inline constexpr double kCirclesPerCell = 0.4;
/// Circles. Only a heap on one spot has more in a cell, and a search for overlaps stops here.
inline constexpr std::uint32_t kMostPerChain = 256;
/// Diameters. Wider cells would hold too many of the edges of a finely drawn wall.
inline constexpr double kWidestCell = 8;
/// Radii. Walls are listed in the cells from which a common circle comes this near them.
inline constexpr double kWallMargin = 0.25;
/// Seconds. A moving fixed shape is filed with room to travel this long.
inline constexpr double kLeashTime = 4 * kTick;

// Overlaps and pushing

/// Radii. Whatever else gives way, this inner part of a circle never enters a wall.
inline constexpr double kCore = 0.5;
/// Radii. A shallower overlap is rounding, and is not eased apart.
inline constexpr double kRoundingOverlap = 1e-9;
/// Radii. Under load, a shallower overlap is left to the contact solver's springs.
inline constexpr double kLoadedOverlap = 0.1;
/// Radii. The deepest new overlap that a drag leaves.
inline constexpr double kDragOverlap = 0.005;

/// The cosine within which a circle's touches of one shape are the same touch.
inline constexpr double kSameTouch = 0.75;

// The exact solver

/// Of the speed. Every collision parts at least this fast, so rounding cannot repeat it.
inline constexpr double kLeastParting = 1e-12;
/// Radii. A circle that is pressed against a wall rests on it in hops this high.
inline constexpr double kHop = 1e-7;
/// Radii. A collision is tight if the last one was less than this much closing ago.
inline constexpr double kTightTravel = 1e-2;
/// So many tight collisions in a row are a streak.
inline constexpr std::uint16_t kStreak = 16;
/// Radii. In a streak, two circles that closed by less than this bounce elastically.
inline constexpr double kCollapseTravel = 1e-3;
/// Radii. A circle with less play than this between two walls is wedged.
inline constexpr double kWedgePlay = 1e-4;
/// Radii. The play that a wedged circle is given, which leaves it room to hop.
inline constexpr double kWedgeSlack = 10 * kHop;
/// So many collisions in a row with no room at all between them, and a circle is stuck.
inline constexpr std::uint16_t kStuckStreak = 4096;
/// Seconds. A circle that a collision leaves under `stopSpeed` goes on this long, to get clear.
inline constexpr double kStopGrace = 1e-3;
/// Radii. Two shapes that part by less than this between collisions are resting on each other.
inline constexpr double kRestingGap = 1e-3;

// The contact solver

inline constexpr int kFewestSubsteps = 8;
inline constexpr int kMostSubsteps = 32;
/// Spring periods a substep. At a half, piles never come to rest.
inline constexpr double kSpringFrequency = 0.25;
inline constexpr double kSpringDampingRatio = 10;
/// Radii. Shapes this close get a contact, however slow they are.
inline constexpr double kContactMargin = 0.1;
/// Radii. A touch ends when the gap is wider than this.
inline constexpr double kPartedGap = 0.02;
/// Radii. Springs squashed further than this are stiffened.
inline constexpr double kStrainedOverlap = 0.05;
/// Radii a second, and ticks. An island that stays this slow for this long falls asleep.
inline constexpr double kSleepSpeed = 0.05;
/// In the gaps of a pile, some loose circle is always creeping.
inline constexpr double kPileSleepSpeed = 0.4;
inline constexpr int kSleepTicks = 30;

}  // namespace carom
