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

/// How much longer a link is than it would be if nothing pulled. A slack rope is not shorter.
double stretchOf(const Link& link, const Reading& now);
double stiffnessOf(const Link& spring, const Reading& now);
bool isSpringy(const Link& link, const Reading& now);

/// Whether anything but gravity and springs can do work on a circle. A rod or a rope does where an
/// edit has left it further off its length than it could get by itself.
bool isDriven(const Reading& now);
/// Whether every circle is clear of all else, and feels only the world's gravity and damping.
bool isAllInFlight(const Reading& now);

}  // namespace carom::test
