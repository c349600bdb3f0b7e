// When a circle that gravity or damping acts on first touches a piece.
#pragma once

#include "geometry/flight.hpp"
#include "geometry/piece.hpp"
#include "geometry/straight_impact.hpp"
#include "support/list.hpp"

namespace carom {

/// A circle's flight, as seen from something that moves at the steady velocity `drift`.
struct Path {
  Motion start;
  Flight flight;
  Vec drift;

  [[nodiscard]] Motion at(double time) const {
    const Motion motion = flight.after(start, time);
    return {motion.position - drift * time, motion.velocity - drift};
  }
};

/// When a path with no drift first goes behind the line through `point`, if it does by `horizon`.
double timeToLine(const Path& path, Vec point, Vec normal, double horizon);

/// The first touch, if there is one by `horizon`. It misses no grazing hit.
Impact firstImpact(const Piece& piece, const Path& path, double radius, double horizon);

/// Appends every time before `horizon` at which touching the piece may begin or end.
void appendCrossings(const Piece& piece, const Path& path, double radius, double horizon,
                     List<double>& times);

}  // namespace carom
