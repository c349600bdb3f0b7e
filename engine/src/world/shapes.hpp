// Fixed shapes as the public structs show them. `checked` goes the other way.
#pragma once

#include "carom/shapes.hpp"
#include "stage/fixed_shape.hpp"

namespace carom {

template <class Shape>
Shape publicShapeOf(const FixedShape& stored, double now) {
  const Course course = stored.course.shownAt(now);
  const Manner& manner = stored.manner;
  return {.cx = course.centre.x,
          .cy = course.centre.y,
          .vx = course.rates.velocity.x,
          .vy = course.rates.velocity.y,
          .angle = course.angle,
          .spin = course.rates.spin,
          .oneWay = manner.isOneWay,
          .kick = manner.kick,
          .surfaceSpeed = manner.surfaceSpeed,
          .sensor = manner.isSensor,
          .gravity = manner.gravity,
          .damping = manner.damping,
          .move = course.move,
          .traits = stored.surface.traits(),
          .table = manner.patch,
          .solid = manner.isSolid,
          .isBlocked = course.isWaiting};
}

inline FixedCircle fixedCircleOf(const FixedShape& stored, double now) {
  auto circle = publicShapeOf<FixedCircle>(stored, now);
  circle.r = stored.outline.ringRadius;
  if (const std::optional<Arc>& arc = stored.outline.arc) {
    circle.startAngle = arc->startAngle;
    circle.endAngle = arc->endAngle;
  }
  return circle;
}

inline FixedPolygon fixedPolygonOf(const FixedShape& stored, double now) {
  auto polygon = publicShapeOf<FixedPolygon>(stored, now);
  polygon.isClosed = stored.outline.isClosed;
  polygon.r = stored.outline.thickness;
  for (const Vec vertex : stored.outline.vertices) {
    polygon.x.push_back(vertex.x);
    polygon.y.push_back(vertex.y);
  }
  return polygon;
}

}  // namespace carom
