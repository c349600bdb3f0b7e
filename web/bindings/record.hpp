// Shapes and settings cross to and from JavaScript as a row of doubles in wasm memory, which costs
// one call and no garbage. web/api/record.ts has the same order.
#pragma once

#include <cstdint>
#include <optional>

#include "carom/world.hpp"

namespace carom::web {

struct ShapeRecord {
  double cx, cy, vx, vy, r, m, angle, spin, restitution, friction, group, mask, sensor, isClosed;
  /// NaN is a value to refuse, so it cannot also mean that a field was left out.
  double hasM, hasRestitution, hasFriction;
  double kind;

  [[nodiscard]] Traits traits() const {
    return {given(hasRestitution, restitution), given(hasFriction, friction),
            static_cast<std::uint32_t>(group), static_cast<std::uint32_t>(mask)};
  }

  [[nodiscard]] Circle circle() const {
    return {cx, cy, r, vx, vy, given(hasM, m), angle, spin, traits()};
  }

  [[nodiscard]] FixedCircle fixedCircle() const {
    return {cx, cy, r, vx, vy, sensor != 0, traits()};
  }

  /// `vertices` is every x, then every y.
  [[nodiscard]] FixedPolygon fixedPolygon(const std::vector<double>& vertices, int xCount) const {
    const auto middle = vertices.begin() + xCount;
    return {{vertices.begin(), middle},
            {middle, vertices.end()},
            isClosed != 0,
            cx,
            cy,
            vx,
            vy,
            sensor != 0,
            traits()};
  }

  void put(const Circle& circle) {
    putCommon(circle);
    r = circle.r;
    m = circle.mass();
    hasM = circle.m ? 1 : 0;
    angle = circle.angle;
    spin = circle.spin;
  }

  void put(const FixedCircle& circle) {
    putCommon(circle);
    r = circle.r;
    sensor = circle.sensor ? 1 : 0;
  }

  void put(const FixedPolygon& polygon) {
    putCommon(polygon);
    isClosed = polygon.isClosed ? 1 : 0;
    sensor = polygon.sensor ? 1 : 0;
  }

 private:
  static std::optional<double> given(double isGiven, double value) {
    return isGiven != 0 ? std::optional(value) : std::nullopt;
  }

  template <class Shape>
  void putCommon(const Shape& shape) {
    cx = shape.cx;
    cy = shape.cy;
    vx = shape.vx;
    vy = shape.vy;
    restitution = shape.traits.restitution.value_or(0);
    hasRestitution = shape.traits.restitution ? 1 : 0;
    friction = shape.traits.friction.value_or(0);
    hasFriction = shape.traits.friction ? 1 : 0;
    group = shape.traits.group;
    mask = shape.traits.mask;
  }
};

}  // namespace carom::web
