// When things that move in straight lines first touch.
//
// Rounding leaves shapes overlapping by 1e-16, so all of these follow Bannerman's rule: what
// overlaps and approaches touches now, and what overlaps and parts is left alone.
#pragma once

#include "geometry/flight.hpp"
#include "geometry/piece.hpp"
#include "support/constants.hpp"
#include "support/lanes.hpp"

namespace carom {

/// When a point at d, moving at w, comes within `reach` of the origin. Works on lanes too.
///
/// |d + w·t|² = reach² is a·t² + 2b·t + c = 0. The earlier root is taken as c / (−b + √(b² − ac)),
/// which does not cancel, and b² − ac as a·reach² − (d × w)², which stays precise from afar.
template <class Number>
Number timeToReach(Number dx, Number dy, Number wx, Number wy, Number reach) {
  const Number zero{};
  const Number b = dx * wx + dy * wy;
  const Number c = dx * dx + dy * dy - reach * reach;
  const Number miss = dx * wy - dy * wx;
  const Number discriminant = (wx * wx + wy * wy) * (reach * reach) - miss * miss;
  const Number time = greater(c, zero) / (squareRoot(discriminant) - b);
  return ((b < zero) & (discriminant > zero)) ? time : everyLane<Number>(kNever);
}

inline double timeToReach(Vec offset, Vec velocity, double reach) {
  return timeToReach(offset.x, offset.y, velocity.x, velocity.y, reach);
}

/// When gap + rate·t + acceleration·t²/2 first falls to zero.
double timeToClose(double gap, double rate, double acceleration);

struct Impact {
  double time = kNever;
  Part part = Part::kFace;
};

/// When a circle, or with no radius a ray, meets a piece that stands still.
Impact straightImpact(const Piece& piece, const Motion& circle, double radius);

}  // namespace carom
