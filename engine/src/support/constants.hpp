// The tolerances and rates that several parts share. The engine has no unit of length, so lengths
// are in radii.
#pragma once

#include <cstdint>
#include <limits>

namespace carom {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// Time

inline constexpr double kTicksPerSecond = 60;
inline constexpr double kTick = 1 / kTicksPerSecond;
inline constexpr int kSubstepsPerTick = 8;
inline constexpr double kSubstepsPerSecond = kTicksPerSecond * kSubstepsPerTick;
inline constexpr double kSubstep = 1 / kSubstepsPerSecond;
/// Seconds. Times this close are the same but for the rounding of a sum of frames.
inline constexpr double kTimeSlack = 1e-9;
/// Seconds. The stage's clock restarts from zero here, so it always resolves 1e-13 s.
inline constexpr double kEpoch = 1024;

// The spatial index

/// Cells. A circle is filed anew only this far past its cell's edge, so it cannot dither there.
inline constexpr double kCellSlack = 1.0 / 4096;
/// Circles a cell. Fewer means more crossings, and more means more neighbours to look at.
inline constexpr double kCirclesPerCell = 0.4;
/// Diameters. Wider cells would hold too many of the edges of a finely drawn wall.
inline constexpr double kWidestCell = 8;
/// Radii. Where circles may be held, cells have room for this fat margin around the largest.
inline constexpr double kFatMargin = 0.5;
/// Seconds. A moving fixed shape is filed with room to travel this long.
inline constexpr double kFiledTime = 4 * kTick;

// Touches and overlaps

/// Radii. A shallower overlap is rounding. A deeper one is a lasting contact, and is moved apart.
inline constexpr double kRoundingOverlap = 1e-9;
/// Radii. Shapes this close are touching.
inline constexpr double kTouchGap = 1e-3;
/// Radii. The deepest new overlap that a drag leaves.
inline constexpr double kDragOverlap = 0.005;
/// Radii. Under load, a shallower overlap is left alone, so that a pile can come to rest.
inline constexpr double kSlop = 0.01;
/// Radii. A deeper overlap is not the slop of a pile or a drag: something was put or forced there.
inline constexpr double kDeepOverlap = 0.025;
/// Radii. Whatever else gives way, this inner part of a circle never enters a wall.
inline constexpr double kCore = 0.7;

}  // namespace carom
