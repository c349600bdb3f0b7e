// A ball on a cloth, after Leckie and Greenspan (2006), as pooltool has it.
#pragma once

#include "carom/settings.hpp"
#include "geometry/flight.hpp"

namespace carom {

/// How a ball is going, and how it answers a push.
struct Ball {
  Vec velocity;
  /// The velocity at which its spin about x and y would roll it.
  Vec roll;
  /// About the vertical, in radians a second.
  double spin = 0;
  /// What a push along its surface does to that surface's speed, over what it does to the centre's.
  double rimPerCentre = 0;
  bool isPuck = false;
};

inline Vec rollOf(Vec spinXY, double radius) { return leftOf(spinXY) * -radius; }
inline Vec spinOfRoll(Vec roll, double radius) { return leftOf(roll) / radius; }

/// A stretch in which the cloth changes each of a ball's motions at a steady rate.
struct Phase {
  Vec pull;
  Vec rollGain;
  double twist = 0;
  double seconds = 0;
};

/// On a level table. It first ends whatever motion of the ball has only rounding left to it.
Phase beginPhase(Ball& ball, const Table& table, double damping, double stopSpeed);

/// The cloth's part of a short step, for a ball that other forces have brought to `end`.
Ball rubbed(const Ball& start, Ball end, const Table& table, double seconds);

}  // namespace carom
