#include "reading.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenes.hpp"
#include "source_text.hpp"

namespace carom::test {

namespace {

/// From 0 to a whole turn.
double wrapped(double angle) {
  constexpr double kTurn = 2 * std::numbers::pi;
  return angle - kTurn * std::floor(angle / kTurn);
}

}  // namespace

template <class Shape>
void Wall::take(const Shape& shape) {
  speed = length({shape.vx, shape.vy}) + std::abs(shape.spin) * extent();
  if (shape.move) {
    const Target& to = shape.move->to;
    const Vec way{to.cx.value_or(shape.cx) - shape.cx, to.cy.value_or(shape.cy) - shape.cy};
    const double turn = std::abs(to.angle.value_or(shape.angle) - shape.angle);
    speed += (length(way) + turn * extent()) / std::max(shape.move->seconds, 1e-300);
  }
  isSensor = shape.sensor;
  isOneWay = shape.oneWay;
  isSolid = shape.solid;
  axis = heading(shape.angle);
  drives = isSensor ? shape.gravity.has_value()
                    : speed > 0 || shape.kick > 0 || shape.surfaceSpeed != 0 ||
                          shape.traits.restitution > 1;
  isZone = shape.gravity || shape.damping;
  traits = shape.traits;
}

Wall::Wall(const FixedCircle& ring) : centre{ring.cx, ring.cy}, ringRadius(ring.r) {
  if (ring.startAngle && ring.endAngle) {
    span = wrapped(*ring.endAngle - *ring.startAngle);
    isFilled = false;
    for (const double tip : {*ring.startAngle, *ring.endAngle}) {
      vertices.push_back(centre + heading(ring.angle + tip) * ring.r);
    }
  }
  take(ring);
}

Wall::Wall(const FixedPolygon& polygon)
    : centre{polygon.cx, polygon.cy}, thickness(polygon.r), isFilled(polygon.isClosed) {
  const Vec along = heading(polygon.angle);
  for (std::size_t index = 0; index < polygon.x.size(); ++index) {
    vertices.push_back(centre + (along * polygon.x[index] + leftOf(along) * polygon.y[index]));
  }
  if (polygon.isClosed) vertices.push_back(vertices[0]);
  take(polygon);
}

bool Wall::surrounds(Vec point) const {
  if (ringRadius > 0) return length(point - centre) < ringRadius;
  bool isInside = false;
  for (std::size_t index = 1; index < vertices.size(); ++index) {
    const Vec from = vertices[index - 1] - point;
    const Vec to = vertices[index] - point;
    if ((from.y > 0) == (to.y > 0)) continue;
    isInside ^= from.x + (to.x - from.x) * from.y / (from.y - to.y) > 0;
  }
  return isInside;
}

double Wall::distanceTo(Vec point) const {
  if (span) {
    const Vec start = vertices[0] - centre;
    const Vec offset = point - centre;
    if (wrapped(std::atan2(cross(start, offset), dot(start, offset))) > *span) {
      return std::min(length(point - vertices[0]), length(point - vertices[1]));
    }
  }
  if (ringRadius > 0) return std::abs(length(point - centre) - ringRadius);
  double least = length(point - vertices[0]);
  for (std::size_t index = 1; index < vertices.size(); ++index) {
    const Vec closest = closestOnSegment(vertices[index - 1] - point, vertices[index] - point, {});
    least = std::min(least, length(closest));
  }
  return least;
}

double Wall::distanceToArea(Vec point) const {
  return isFilled && surrounds(point) ? 0 : std::max(0.0, distanceTo(point) - thickness);
}

double Wall::depthOf(const Circle& circle) const {
  if (ringRadius == 0 || span || circle.r < ringRadius) {
    return circle.r + thickness - distanceTo(centreOf(circle));
  }
  return circle.r + ringRadius - length(centreOf(circle) - centre);
}

double Wall::extent() const {
  double most = length(centre) + ringRadius;
  for (const Vec vertex : vertices) most = std::max(most, length(vertex));
  return most;
}

Reading::Reading(const World& world)
    : settings(world.settings()),
      time(world.time()),
      stats(world.stats()),
      hasAttractor(!world.ids(Kind::kAttractor).empty()) {
  for (const Id id : world.ids(Kind::kCircle)) circles.emplace(id, world.circle(id));
  for (const Id id : world.ids(Kind::kFixedCircle)) walls.emplace(id, world.fixedCircle(id));
  for (const Id id : world.ids(Kind::kFixedPolygon)) walls.emplace(id, world.fixedPolygon(id));
  for (const Id id : world.ids(Kind::kLink)) links.push_back(world.link(id));
}

bool Reading::meet(Id circle, Id other) const {
  const Traits& a = circles.at(circle).traits;
  const bool isWall = walls.contains(other);
  const Traits& b = isWall ? walls.at(other).traits : circles.at(other).traits;
  const auto excuses = [&](const Link& link) {
    return !link.collide &&
           ((link.a == circle && link.b == other) || (link.a == other && link.b == circle));
  };
  return (a.group & b.mask) != 0 && (b.group & a.mask) != 0 &&
         ((isWall && walls.at(other).isSensor) || std::ranges::none_of(links, excuses));
}

Vec Reading::farEndOf(const Link& link) const {
  if (!link.b) return {link.x, link.y};
  if (circles.contains(*link.b)) return centreOf(circles.at(*link.b));
  const Wall& wall = walls.at(*link.b);
  return wall.centre + (wall.axis * link.x + leftOf(wall.axis) * link.y);
}

std::vector<Id> idsOf(const World& world) {
  std::vector<Id> ids;
  for (const Kind kind :
       {Kind::kCircle, Kind::kFixedCircle, Kind::kFixedPolygon, Kind::kLink, Kind::kAttractor}) {
    for (const Id id : world.ids(kind)) ids.push_back(id);
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::string contentsOf(const World& world) {
  std::string text = source(world.settings());
  for (const Id id : idsOf(world)) {
    withShape(world, id, [&](const auto& shape) { text += "\n" + source(shape); });
  }
  return text;
}

}  // namespace carom::test
