// All that can be read from a world, and plain geometry on it that owes nothing to the engine's.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "carom/world.hpp"

namespace carom::test {

/// A fixed circle or polygon, where it stands.
struct Wall {
  explicit Wall(const FixedCircle& ring);
  explicit Wall(const FixedPolygon& polygon);

  Vec centre;
  /// Its own x axis.
  Vec axis;
  /// No point of it is faster.
  double speed = 0;
  bool isSensor = false;
  bool isOneWay = false;
  bool isSolid = false;
  /// Whether it can do work on a circle.
  bool drives = false;
  bool isZone = false;
  Traits traits;
  double thickness = 0;
  double ringRadius = 0;
  /// For an arc, the angle that it spans from its first vertex.
  std::optional<double> span;
  /// An arc's tips, or a polygon's vertices, ending with the first again if it is closed.
  std::vector<Vec> vertices;
  bool isFilled = true;

  /// Whether it parts an inside from an outside, as an open polygon does whose ends meet.
  [[nodiscard]] bool isLoop() const {
    return ringRadius > 0 ? !span : vertices[0] == vertices.back();
  }
  /// For a loop, by the even-odd rule.
  [[nodiscard]] bool surrounds(Vec point) const;
  /// To its outline, leaving out the thickness.
  [[nodiscard]] double distanceTo(Vec point) const;
  /// To what it covers, and zero within that.
  [[nodiscard]] double distanceToArea(Vec point) const;
  /// How deep a circle reaches into it. One too big for a ring counts as outside it.
  [[nodiscard]] double depthOf(const Circle& circle) const;
  /// Its largest coordinate, which says how finely it is drawn.
  [[nodiscard]] double extent() const;

 private:
  template <class Shape>
  void take(const Shape& shape);
};

struct Reading {
  explicit Reading(const World& world);

  Settings settings;
  double time;
  Stats stats;
  std::map<Id, Circle> circles;
  std::map<Id, Wall> walls;
  std::vector<Link> links;
  bool hasAttractor;

  /// Whether a circle and another shape can touch, by their masks and the links between them.
  [[nodiscard]] bool meet(Id circle, Id other) const;
  /// Where the end of a link is that is not `a`.
  [[nodiscard]] Vec farEndOf(const Link& link) const;
};

/// Calls `use` with a copy of the shape, whatever its kind.
template <class Use>
void withShape(const World& world, Id id, Use use) {
  const Kind kind = world.kindOf(id);
  if (kind == Kind::kCircle) use(world.circle(id));
  if (kind == Kind::kFixedCircle) use(world.fixedCircle(id));
  if (kind == Kind::kFixedPolygon) use(world.fixedPolygon(id));
  if (kind == Kind::kLink) use(world.link(id));
  if (kind == Kind::kAttractor) use(world.attractor(id));
}

inline Id add(World& world, const Circle& shape) { return world.addCircle(shape); }
inline Id add(World& world, const FixedCircle& shape) { return world.addFixedCircle(shape); }
inline Id add(World& world, const FixedPolygon& shape) { return world.addFixedPolygon(shape); }
inline Id add(World& world, const Link& link) { return world.addLink(link); }
inline Id add(World& world, const Attractor& attractor) { return world.addAttractor(attractor); }

/// Ascending.
std::vector<Id> idsOf(const World& world);
/// The settings and every field of every shape, as text.
std::string contentsOf(const World& world);

}  // namespace carom::test
