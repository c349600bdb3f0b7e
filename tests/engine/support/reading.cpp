#include "reading.hpp"

#include <algorithm>
#include <cmath>

#include "scenes.hpp"
#include "source_text.hpp"

namespace carom::test {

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
  if (ringRadius > 0) return std::abs(length(point - centre) - ringRadius);
  double least = length(point - vertices[0]);
  for (std::size_t index = 1; index < vertices.size(); ++index) {
    const Vec closest = closestOnSegment(vertices[index - 1] - point, vertices[index] - point, {});
    least = std::min(least, length(closest));
  }
  return least;
}

double Wall::distanceToArea(Vec point) const {
  return isFilled && surrounds(point) ? 0 : distanceTo(point);
}

double Wall::depthOf(const Circle& circle) const {
  if (ringRadius == 0 || circle.r < ringRadius) return circle.r - distanceTo(centreOf(circle));
  return circle.r + ringRadius - length(centreOf(circle) - centre);
}

double Wall::extent() const {
  double most = length(centre) + ringRadius;
  for (const Vec vertex : vertices) most = std::max(most, length(vertex));
  return most;
}

Reading::Reading(const World& world)
    : settings(world.settings()), time(world.time()), stats(world.stats()) {
  const auto wallOf = [](const auto& shape) {
    return Wall{{shape.cx, shape.cy}, {shape.vx, shape.vy}, shape.sensor, shape.traits};
  };
  for (const Id id : world.ids(Kind::kCircle)) circles.emplace(id, world.circle(id));
  for (const Id id : world.ids(Kind::kFixedCircle)) {
    const FixedCircle ring = world.fixedCircle(id);
    walls.emplace(id, wallOf(ring)).first->second.ringRadius = ring.r;
  }
  for (const Id id : world.ids(Kind::kFixedPolygon)) {
    const FixedPolygon polygon = world.fixedPolygon(id);
    Wall& wall = walls.emplace(id, wallOf(polygon)).first->second;
    wall.isFilled = polygon.isClosed;
    for (std::size_t index = 0; index < polygon.x.size(); ++index) {
      wall.vertices.push_back(wall.centre + Vec{polygon.x[index], polygon.y[index]});
    }
    if (polygon.isClosed) wall.vertices.push_back(wall.vertices[0]);
  }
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
