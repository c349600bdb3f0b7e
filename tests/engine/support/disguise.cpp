#include "disguise.hpp"

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace {

void assign(double& x, double& y, Vec value) {
  x = value.x;
  y = value.y;
}

template <class Shape>
void reframe(const Disguise& disguise, Shape& shape) {
  assign(shape.cx, shape.cy, disguise.place({shape.cx, shape.cy}));
  assign(shape.vx, shape.vy, disguise.direction({shape.vx, shape.vy}));
  shape.r *= disguise.scale();
  shape.angle *= disguise.mirror;
  shape.spin *= disguise.mirror;
}

template <class Shape>
void reframeFixed(const Disguise& disguise, Shape& shape) {
  reframe(disguise, shape);
  shape.kick *= disguise.scale();
  shape.surfaceSpeed *= disguise.scale() * disguise.mirror;
  if (shape.gravity) shape.gravity = disguise.direction(*shape.gravity);
  if (shape.move) shape.move->to = disguise.of(shape.move->to);
}

}  // namespace

Disguise Disguise::inverse() const {
  Disguise back{name, Vec{axis.x, -axis.y * mirror} / lengthSquared(axis), mirror, {}, isReversed};
  back.offset = -back.direction(offset);
  return back;
}

Settings Disguise::of(Settings settings) const {
  settings.gravity = direction(settings.gravity);
  settings.stopSpeed *= scale();
  return settings;
}

Circle Disguise::of(Circle circle) const {
  reframe(*this, circle);
  assign(circle.ax, circle.ay, direction({circle.ax, circle.ay}));
  if (circle.m) *circle.m *= lengthSquared(axis);
  return circle;
}

FixedCircle Disguise::of(FixedCircle ring) const {
  reframeFixed(*this, ring);
  if (ring.startAngle && ring.endAngle) {
    const double turn = std::atan2(axis.y, axis.x);
    ring.startAngle = turn + mirror * *ring.startAngle;
    ring.endAngle = turn + mirror * *ring.endAngle;
    if (mirror < 0) std::swap(ring.startAngle, ring.endAngle);
  }
  return ring;
}

FixedPolygon Disguise::of(FixedPolygon polygon) const {
  reframeFixed(*this, polygon);
  for (std::size_t index = 0; index < polygon.x.size(); ++index) {
    assign(polygon.x[index], polygon.y[index], direction({polygon.x[index], polygon.y[index]}));
  }
  // A mirror swaps the sides of each edge, and walking the other way swaps them back.
  if (mirror < 0) {
    std::ranges::reverse(polygon.x);
    std::ranges::reverse(polygon.y);
  }
  return polygon;
}

Link Disguise::of(Link link) const {
  if (!link.b) assign(link.x, link.y, place({link.x, link.y}));
  if (link.length) *link.length *= scale();
  return link;
}

Attractor Disguise::of(Attractor attractor) const {
  assign(attractor.cx, attractor.cy, place({attractor.cx, attractor.cy}));
  attractor.strength *= std::pow(scale(), 1 - attractor.power);
  if (attractor.r) *attractor.r *= scale();
  return attractor;
}

Target Disguise::of(Target target) const {
  if (target.cx && target.cy) assign(*target.cx, *target.cy, place({*target.cx, *target.cy}));
  if (target.angle) *target.angle *= mirror;
  return target;
}

Event Disguise::of(Event event) const {
  event.point = place(event.point);
  event.normal = direction(event.normal) / scale();
  event.impulse *= scale() * lengthSquared(axis);
  return event;
}

Scene Disguise::of(Scene scene) const {
  const auto disguiseAll = [this](auto& list) {
    for (auto& item : list) item = of(item);
    if (isReversed) std::reverse(list.begin(), list.end());
  };
  scene.settings = of(scene.settings);
  disguiseAll(scene.circles);
  disguiseAll(scene.fixedCircles);
  disguiseAll(scene.fixedPolygons);
  disguiseAll(scene.links);
  disguiseAll(scene.attractors);
  for (Link& link : scene.links) {
    link.a = idIn(scene, link.a);
    if (link.b) link.b = idIn(scene, *link.b);
  }
  return scene;
}

Id Disguise::idIn(const Scene& scene, Id id) const {
  if (!isReversed) return id;
  std::size_t first = 1;
  for (const std::size_t count :
       {scene.circles.size(), scene.fixedCircles.size(), scene.fixedPolygons.size(),
        scene.links.size(), scene.attractors.size()}) {
    if (id < first + count) return static_cast<Id>(2 * first + count - 1 - id);
    first += count;
  }
  return id;
}

}  // namespace carom::test
