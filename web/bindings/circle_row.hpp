// The one fast path. A value type costs a call into wasm for each field, which is too slow for
// circles, that come by the thousand. So a circle crosses as a row of doubles, of which
// web/api/circle-row.ts keeps a view. It finds each field's place by name.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "carom/shapes.hpp"

namespace carom::web {

template <class AnyCircle, class Visit>
constexpr void forEachField(AnyCircle& circle, Visit visit) {
  visit("cx", circle.cx);
  visit("cy", circle.cy);
  visit("r", circle.r);
  visit("vx", circle.vx);
  visit("vy", circle.vy);
  visit("m", circle.m);
  visit("angle", circle.angle);
  visit("spin", circle.spin);
  visit("group", circle.traits.group);
  visit("mask", circle.traits.mask);
  visit("restitution", circle.traits.restitution);
  visit("friction", circle.traits.friction);
  visit("rollingResistance", circle.traits.rollingResistance);
  visit("ax", circle.ax);
  visit("ay", circle.ay);
  visit("gravityScale", circle.gravityScale);
  visit("damping", circle.damping);
  visit("spinX", circle.spinX);
  visit("spinY", circle.spinY);
  visit("puck", circle.puck);
  visit("inertia", circle.inertia);
  visit("fixedRotation", circle.fixedRotation);
  visit("motorSpin", circle.motorSpin);
  visit("motorTorque", circle.motorTorque);
  visit("charge", circle.charge);
  // JavaScript never sets this, but a snapshot from C++ may hold it.
  visit("tag", circle.traits.data);
}

/// Each field takes two numbers: its value, and 1 unless it is left out. NaN could not say that, as
/// it is a value to refuse.
class CircleRow {
 public:
  static constexpr std::size_t kFields = [] {
    std::size_t count = 0;
    const Circle circle;
    forEachField(circle, [&](const char* /*name*/, const auto& /*field*/) { ++count; });
    return count;
  }();

  std::array<double, 2 * kFields> numbers{};

  void put(const Circle& circle) {
    // A mass that is left out still has a value to show.
    const double mass = circle.mass();
    double* at = numbers.data();
    forEachField(circle, [&](const char* /*name*/, const auto& field) {
      const std::optional<double> value = field;
      *at++ = value.value_or(mass);
      *at++ = value ? 1 : 0;
    });
  }

  [[nodiscard]] Circle circle() const {
    Circle circle;
    const double* at = numbers.data();
    forEachField(circle, [&](const char* /*name*/, auto& field) {
      if (at[1] != 0) field = at[0];
      at += 2;
    });
    return circle;
  }
};

}  // namespace carom::web
