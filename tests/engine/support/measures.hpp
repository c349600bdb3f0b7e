// What the promises measure of a reading, by brute force.
#pragma once

#include <functional>

#include "reading.hpp"

namespace carom::test {

/// A double holds 16 digits. This allows for a few hundred roundings of a coordinate.
inline constexpr double kRounding = 1e-13;

/// How finely a place is known: by its coordinates, and by the clock at its speed.
double blurOf(const Circle& circle, const Reading& now);
double blurOf(const Wall& wall, const Reading& now);

/// How far a circle is from a shape that it meets, or infinity.
double gapBetween(const Reading& now, Id id, Id otherId);
/// Visits each pair that overlaps by more than so many blurs, with the depth in the smaller radius.
void forEachOverlap(const Reading& now, double blurs,
                    const std::function<void(Id, Id, double)>& visit);
double deepestOf(const Reading& now, double blurs);

/// Whether anything but gravity can do work on a circle. A link does while it is off its length.
bool isDriven(const Reading& now);
/// Whether every circle is clear of all else, and feels only the world's gravity and damping.
bool isAllInFlight(const Reading& now);

}  // namespace carom::test
