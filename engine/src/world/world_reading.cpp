// The calls that read a world. None changes what it will do next.

#include <algorithm>

#include "carom/world.hpp"
#include "geometry/impulse.hpp"
#include "queries/queries.hpp"
#include "world/checks.hpp"
#include "world/lookup.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

template <class Shape>
Shape copyOf(const Stage& stage, const FixedShape& stored) {
  const Vec centre = stored.centreAt(stage.now);
  return {.cx = centre.x,
          .cy = centre.y,
          .vx = stored.motion.velocity.x,
          .vy = stored.motion.velocity.y,
          .sensor = stored.isSensor,
          .traits = stored.surface.traits()};
}

const Stage& searchable(Simulation& simulation) {
  simulation.repair();
  return simulation.stage;
}

}  // namespace

double World::time() const { return simulation_->time; }
const Settings& World::settings() const { return simulation_->stage.settings; }
std::uint64_t World::revision() const { return simulation_->stage.fixedRevision; }
std::span<const Event> World::events() const { return simulation_->log.published(); }

bool World::has(Id id) const { return find(simulation_->stage, id).has_value(); }

Kind World::kindOf(Id id) const {
  return kindAt(simulation_->stage, require(simulation_->stage, id));
}

std::vector<Id> World::ids(Kind kind) const {
  const Stage& stage = simulation_->stage;
  std::vector<Id> ids;
  if (kind == Kind::kCircle) {
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      if (stage.circles.bodies[slot].isAlive()) ids.push_back(stage.circles.ids[slot]);
    }
  }
  for (const FixedShape& shape : stage.fixed) {
    if (shape.isAlive() && shape.kind() == kind) ids.push_back(shape.id);
  }
  return ids;
}

Circle World::circle(Id id) const {
  const Stage& stage = simulation_->stage;
  const Slot slot = require(stage, id, Kind::kCircle);
  const Vec centre = stage.centreOf(slot);
  const Vec velocity = stage.wholeVelocityOf(slot);
  const Rotation rotation = stage.rotationOf(slot);
  Circle circle{centre.x,       centre.y,      stage.radiusOf(slot),
                velocity.x,     velocity.y,    {},
                rotation.angle, rotation.spin, stage.circles.surfaces[slot].traits()};
  if (stage.circles.has(slot, kOwnMass)) circle.m = stage.circles.masses[slot];
  return circle;
}

FixedCircle World::fixedCircle(Id id) const {
  const Stage& stage = simulation_->stage;
  const FixedShape& stored = stage.fixed[require(stage, id, Kind::kFixedCircle)];
  auto circle = copyOf<FixedCircle>(stage, stored);
  circle.r = stored.outline.ringRadius;
  return circle;
}

FixedPolygon World::fixedPolygon(Id id) const {
  const Stage& stage = simulation_->stage;
  const FixedShape& stored = stage.fixed[require(stage, id, Kind::kFixedPolygon)];
  auto polygon = copyOf<FixedPolygon>(stage, stored);
  polygon.isClosed = stored.outline.isClosed;
  for (const Vec vertex : stored.outline.vertices) {
    polygon.x.push_back(vertex.x);
    polygon.y.push_back(vertex.y);
  }
  return polygon;
}

Stats World::stats() const {
  const Stage& stage = simulation_->stage;
  Stats stats{.collisions = simulation_->collisions, .solver = simulation_->solver()};
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    if (!stage.circles.bodies[slot].isAlive()) continue;
    const double mass = stage.circles.masses[slot];
    const Vec velocity = stage.wholeVelocityOf(slot);
    const double rim = stage.rotationOf(slot).spin * stage.radiusOf(slot);
    ++stats.circles;
    stats.kineticEnergy += mass * (lengthSquared(velocity) + rim * rim / kRimPerCentre) / 2;
    stats.potentialEnergy -= mass * dot(stage.settings.gravity, stage.centreOf(slot));
    stats.momentum += velocity * mass;
  }
  return stats;
}

std::vector<Id> World::queryPoint(Vec point, const Filter& filter) const {
  return queryCircle(point, 0, filter);
}

std::vector<Id> World::queryCircle(Vec centre, double r, const Filter& filter) const {
  checkMagnitude("x", centre.x);
  checkMagnitude("y", centre.y);
  checkRange("r", r, 0, limits::kMagnitude);
  return shapesInDisc(searchable(*simulation_), centre, r, filter);
}

std::vector<Id> World::queryRect(Vec corner, Vec opposite, const Filter& filter) const {
  checkMagnitude("x1", corner.x);
  checkMagnitude("y1", corner.y);
  checkMagnitude("x2", opposite.x);
  checkMagnitude("y2", opposite.y);
  const Region box{corner, opposite};
  return shapesInRect(searchable(*simulation_), box.low(), box.high(), filter);
}

std::optional<CastHit> World::cast(const Cast& cast) const {
  checkMagnitude("x", cast.x);
  checkMagnitude("y", cast.y);
  checkMagnitude("dx", cast.dx);
  checkMagnitude("dy", cast.dy);
  checkRange("r", cast.r, 0, limits::kMaxRadius);
  return firstOnTheWay(searchable(*simulation_), cast);
}

}  // namespace carom
