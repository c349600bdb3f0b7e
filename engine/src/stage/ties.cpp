#include "stage/ties.hpp"

#include <algorithm>

#include "geometry/flight.hpp"
#include "support/constants.hpp"

namespace carom {
namespace {

/// The acceleration over the distance: strength × distance^(power − 1).
double pullPerDistance(const Attractor& attractor, double distance) {
  double pull = attractor.strength;
  for (auto power = static_cast<int>(attractor.power); power < 1; ++power) pull /= distance;
  return pull;
}

}  // namespace

Vec StoredAttractor::accelerationAt(Vec centre, double radius) const {
  const Vec way = Vec{attractor.cx, attractor.cy} - centre;
  const double distance = length(way);
  if (distance > attractor.r.value_or(kNever)) return {};
  return way * pullPerDistance(attractor, std::max(distance, radius));
}

double StoredAttractor::potentialAt(Vec centre, double radius) const {
  const double distance =
      std::min(length(Vec{attractor.cx, attractor.cy} - centre), attractor.r.value_or(kNever));
  const double outer = std::max(distance, radius);
  const double pull = pullPerDistance(attractor, outer);
  const double atOuter = attractor.power == -1 ? attractor.strength * logarithm(outer)
                                               : pull * outer * outer / (attractor.power + 1);
  // Within the radius the pull is a spring's.
  return atOuter - pull * (outer - distance) * (outer + distance) / 2;
}

}  // namespace carom
