#include "stage/ties.hpp"

#include <algorithm>

#include "geometry/flight.hpp"
#include "tuning.hpp"

namespace carom {
namespace {

/// The acceleration over the distance: strength × distance^(power − 1).
double pullPerDistance(const Attractor& attractor, double distance) {
  double pull = attractor.strength;
  for (auto power = static_cast<int>(attractor.power); power < 1; ++power) pull /= distance;
  return pull;
}

}  // namespace

double StoredLink::valueAt(double now, double start,
                           std::optional<double> LinkTarget::*part) const {
  if (!link.move) return start;
  return isMovingAt(now) ? start + rateAt(now, start, part) * (now - time)
                         : (link.move->to.*part).value_or(start);
}

double StoredLink::rateAt(double now, double start, std::optional<double> LinkTarget::*part) const {
  if (!link.move || !isMovingAt(now)) return 0;
  return ((link.move->to.*part).value_or(start) - start) / link.move->seconds;
}

Vec StoredLink::pointAt(double now) const {
  return {valueAt(now, link.x, &LinkTarget::x), valueAt(now, link.y, &LinkTarget::y)};
}

double StoredLink::lengthAt(double now) const {
  return std::max(0.0, valueAt(now, link.length.value_or(0), &LinkTarget::length));
}

Vec StoredLink::velocityAt(double now) const {
  return {rateAt(now, link.x, &LinkTarget::x), rateAt(now, link.y, &LinkTarget::y)};
}

double StoredLink::reelingAt(double now) const {
  return rateAt(now, link.length.value_or(0), &LinkTarget::length);
}

Link StoredLink::shownAt(double now) const {
  Link shown = link;
  if (!shown.move) return shown;
  shown.x = pointAt(now).x;
  shown.y = pointAt(now).y;
  shown.length = lengthAt(now);
  shown.move->seconds -= now - time;
  if (!isMovingAt(now)) shown.move.reset();
  return shown;
}

Vec StoredAttractor::accelerationAt(Vec centre, double radius) const {
  const Vec way = Vec{attractor.cx, attractor.cy} - centre;
  const double distance = length(way);
  if (distance > attractor.r.value_or(kNever)) return {};
  return way * pullPerDistance(attractor, std::max(distance, radius));
}

// Taken halfway, as in Verlet's method, the pull keeps an orbit's energy from drifting. But in a
// close pass, or over the edge of its reach, it changes too much for that. There the pull is the
// central one that does exactly the work that the potential gives up (LaBudde and Greenspan): a =
// −k·(x₀ + x₁)/2, with k = 2·(U₁ − U₀)/(x₁² − x₀²). It scales the middle by 1/(1 + k·h²/4).
Vec StoredAttractor::accelerationAlong(const Motion& motion, double seconds, double radius) const {
  constexpr double kClosePass = 0.02;
  constexpr int kHalvings = 44;
  const double quarter = seconds * seconds / 4;
  const Vec start = motion.position;
  const Vec middle = start + motion.velocity * (seconds / 2);
  const Vec centre{attractor.cx, attractor.cy};
  const Vec halfway = accelerationAt(middle, radius);
  const double distance = length(start - centre);
  const double travel = 2 * length(middle + halfway * quarter - start);
  if (travel <= kClosePass * distance &&
      travel <= std::abs(distance - attractor.r.value_or(kNever))) {
    return halfway;
  }

  const double before = potentialAt(start, radius);
  const auto scaleAt = [&](double share) { return attractor.strength > 0 ? share : 1 / share; };
  double share = 0.5;
  double step = 0.25;
  for (int left = kHalvings; left > 0; --left, step /= 2) {
    const Vec end = centre + (middle - centre) * (2 * scaleAt(share)) - (start - centre);
    const double rise = dot(end - start, end + start - centre * 2);
    // On a circular orbit that quotient is all rounding.
    const double k =
        std::abs(rise) > 1e-7 * distance * distance
            ? 2 * (potentialAt(end, radius) - before) / rise
            : dot(accelerationAt(start, radius), centre - start) / (distance * distance);
    share += (scaleAt(share) * (1 + k * quarter) < 1) == (attractor.strength > 0) ? step : -step;
  }
  return (middle - centre) * ((scaleAt(share) - 1) / quarter);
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
