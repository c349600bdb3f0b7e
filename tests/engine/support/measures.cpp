#include "measures.hpp"

#include <algorithm>
#include <cmath>

#include "linkages.hpp"
#include "scenes.hpp"

namespace carom::test {

double blurOf(const Circle& circle, const Reading& now) {
  return kRounding * (length(centreOf(circle)) + circle.r + length(velocityOf(circle)) * now.time);
}

double blurOf(const Wall& wall, const Reading& now) {
  return kRounding * (wall.extent() + wall.speed * now.time);
}

void forEachOverlap(const Reading& now, double blurs,
                    const std::function<void(Id, Id, double)>& visit) {
  for (const auto& [id, circle] : now.circles) {
    for (const auto& [otherId, other] : now.circles) {
      if (otherId >= id || !now.meet(id, otherId)) continue;
      const double depth = circle.r + other.r - length(centreOf(circle) - centreOf(other)) -
                           blurs * (blurOf(circle, now) + blurOf(other, now));
      if (depth > 0) visit(id, otherId, depth / std::min(circle.r, other.r));
    }
    for (const auto& [wallId, wall] : now.walls) {
      if (wall.isSensor || wall.isOneWay || !now.meet(id, wallId)) continue;
      const double depth = wall.depthOf(circle) - blurs * (blurOf(circle, now) + blurOf(wall, now));
      if (depth > 0) visit(id, wallId, depth / circle.r);
    }
  }
}

double deepestOf(const Reading& now, double blurs) {
  double deepest = 0;
  forEachOverlap(now, blurs, [&](Id, Id, double depth) { deepest = std::max(deepest, depth); });
  return deepest;
}

double stretchOf(const Link& link, const Reading& now) {
  const Vec end = now.farEndOf(link);
  const double stretch = length(centreOf(now.circles.at(link.a)) - end) - link.length.value_or(0);
  return link.type == LinkType::kRope ? std::max(stretch, 0.0) : stretch;
}

double stiffnessOf(const Link& spring, const Reading& now) {
  return stiffnessOf(
      spring, now.circles.at(spring.a),
      spring.b && now.circles.contains(*spring.b) ? &now.circles.at(*spring.b) : nullptr);
}

bool isSpringy(const Link& link, const Reading& now) {
  if (link.type != LinkType::kSpring || !link.stiffness) return isSpringy(link);
  Link stiffest = link;
  stiffest.stiffness.reset();
  stiffest.hertz = kStiffestHertz;
  return *link.stiffness <= stiffnessOf(stiffest, now);
}

bool isDriven(const Reading& now) {
  bool drives = now.hasAttractor;
  for (const auto& [id, wall] : now.walls) {
    drives |= wall.drives;
    for (const auto& [other, circle] : now.circles)
      drives |= wall.isSolid && wall.distanceToArea(centreOf(circle)) == 0;
  }
  for (const auto& [id, circle] : now.circles) {
    drives |=
        circle.ax != 0 || circle.ay != 0 || circle.motorTorque > 0 ||
        (circle.fixedRotation && (circle.spin != 0 || circle.spinX != 0 || circle.spinY != 0)) ||
        (circle.charge != 0 && now.settings.pairForce);
  }
  for (const Link& link : now.links) {
    const double size = std::max(link.length.value_or(0), now.circles.at(link.a).r);
    drives |=
        link.move || (link.b && now.walls.contains(*link.b) && now.walls.at(*link.b).speed > 0);
    drives |= !isSpringy(link, now) && std::abs(stretchOf(link, now)) > kLinkStretch * size;
  }
  return drives;
}

double gapBetween(const Reading& now, Id id, Id otherId) {
  const Circle& circle = now.circles.at(id);
  if (now.walls.contains(otherId)) {
    const Wall& wall = now.walls.at(otherId);
    return wall.isSensor || !now.meet(id, otherId) ? INFINITY : -wall.depthOf(circle);
  }
  const Circle& other = now.circles.at(otherId);
  if (id == otherId || !now.meet(id, otherId)) return INFINITY;
  return length(centreOf(circle) - centreOf(other)) - circle.r - other.r;
}

bool isAllInFlight(const Reading& now) {
  bool isFree = now.links.empty() && !(now.settings.table && now.settings.gravity != Vec{});
  for (const auto& [id, circle] : now.circles) {
    isFree &= circle.gravityScale == 1 && !circle.damping;
    for (const auto& [other, unused] : now.circles)
      isFree &= gapBetween(now, id, other) > circle.r / 20;
    for (const auto& [other, wall] : now.walls) {
      isFree &= !wall.isZone && gapBetween(now, id, other) > circle.r / 20;
    }
  }
  return isFree;
}

}  // namespace carom::test
