#pragma once

#include "scenes.hpp"

namespace carom::test {

/// A change of frame and of order, under which physics gives the same answer.
struct Disguise {
  const char* name = "as given";
  /// Where the x axis goes, times the scale.
  Vec axis{1, 0};
  double mirror = 1;
  Vec offset{};
  /// Whether each list of the scene is added last to first.
  bool isReversed = false;

  [[nodiscard]] double scale() const { return length(axis); }
  [[nodiscard]] bool isSlanted() const { return axis.x * axis.y != 0; }
  [[nodiscard]] Vec direction(Vec v) const { return axis * v.x + leftOf(axis) * (v.y * mirror); }
  [[nodiscard]] Vec place(Vec point) const { return direction(point) + offset; }
  [[nodiscard]] Disguise inverse() const;

  [[nodiscard]] Settings of(Settings settings) const;
  [[nodiscard]] Circle of(Circle circle) const;
  [[nodiscard]] FixedCircle of(FixedCircle ring) const;
  [[nodiscard]] FixedPolygon of(FixedPolygon polygon) const;
  [[nodiscard]] Link of(Link link) const;
  [[nodiscard]] Attractor of(Attractor attractor) const;
  /// It must name both of `cx` and `cy`, or neither.
  [[nodiscard]] Target of(Target target) const;
  [[nodiscard]] Event of(Event event) const;
  [[nodiscard]] Scene of(Scene scene) const;
  /// The id that a shape of the scene has in the disguised one, and the other way round.
  [[nodiscard]] Id idIn(const Scene& scene, Id id) const;
};

}  // namespace carom::test
