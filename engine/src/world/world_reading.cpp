// The calls that read a world. None changes what it will do next.

#include <algorithm>

#include "carom/world.hpp"
#include "contacts/tension.hpp"
#include "geometry/impulse.hpp"
#include "queries/queries.hpp"
#include "stage/charges.hpp"
#include "world/checks.hpp"
#include "world/require.hpp"
#include "world/shapes.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

const Stage& searchable(Simulation& simulation) {
  simulation.repair();
  return simulation.stage;
}

}  // namespace

double World::time() const { return simulation_->time; }
const Settings& World::settings() const { return simulation_->stage.settings; }
std::uint64_t World::revision() const { return simulation_->stage.revision; }
std::span<const Event> World::events() const { return simulation_->log.published(); }

bool World::has(Id id) const { return findAny(simulation_->stage, id).has_value(); }

Kind World::kindOf(Id id) const { return requireAny(simulation_->stage, id).kind; }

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
  for (const StoredLink& link : stage.links) {
    if (kind == Kind::kLink && link.isAlive()) ids.push_back(link.id);
  }
  for (const StoredAttractor& attractor : stage.attractors) {
    if (kind == Kind::kAttractor) ids.push_back(attractor.id);
  }
  return ids;
}

Circle World::circle(Id id) const {
  const Stage& stage = simulation_->stage;
  return stage.circleAt(require(stage, id, Kind::kCircle));
}

FixedCircle World::fixedCircle(Id id) const {
  const Stage& stage = simulation_->stage;
  return fixedCircleOf(stage.fixed[require(stage, id, Kind::kFixedCircle)], stage.now);
}

FixedPolygon World::fixedPolygon(Id id) const {
  const Stage& stage = simulation_->stage;
  return fixedPolygonOf(stage.fixed[require(stage, id, Kind::kFixedPolygon)], stage.now);
}

Link World::link(Id id) const {
  const Stage& stage = simulation_->stage;
  return stage.links[require(stage, id, Kind::kLink)].shownAt(stage.now);
}

double World::tensionOf(Id link) const {
  const Stage& stage = searchable(*simulation_);
  return tensionIn(stage, simulation_->timeline.contacts().graph(),
                   require(stage, link, Kind::kLink));
}

Attractor World::attractor(Id id) const {
  const Stage& stage = simulation_->stage;
  return stage.attractors[require(stage, id, Kind::kAttractor)].attractor;
}

std::vector<Id> World::linksOf(Id id) const {
  const Stage& stage = searchable(*simulation_);
  std::vector<Id> ids;
  const std::optional<ShapeRef> shape = find(stage, id);
  if (!shape) return ids;
  const Slots onShape = shape->isFixed ? stage.linksOn(shape->slot) : Slots{};
  for (const Slot link : shape->isFixed ? onShape : stage.circles.linksOf(shape->slot))
    ids.push_back(stage.links[link].id);
  return ids;
}

std::vector<Id> World::touching(Id id) const {
  const Stage& stage = searchable(*simulation_);
  return shapesTouching(stage, require(stage, id), [&](Slot circle, ShapeRef other) {
    return simulation_->timeline.contacts().isOn(stage, circle, other);
  });
}

Stats World::stats() const {
  const Stage& stage = simulation_->stage;
  Stats stats{.collisions = simulation_->collisions};
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    if (!stage.circles.bodies[slot].isAlive()) continue;
    const double mass = stage.circles.masses[slot];
    const double radius = stage.radiusOf(slot);
    const auto [centre, velocity] = stage.motionOf(slot);
    const double rim = stage.rotationOf(slot).spin * radius;
    ++stats.circles;
    const bool isBall = stage.settings.table && !stage.circles.buildOf(slot).isPuck;
    const double rims = rim * rim + (isBall ? lengthSquared(stage.tumbleOf(slot) * radius) : 0);
    stats.kineticEnergy += mass * (lengthSquared(velocity) + rims * stage.inertiaOf(slot)) / 2;
    stats.momentum += velocity * mass;
    stats.potentialEnergy -=
        mass * dot(stage.settings.gravity, centre) * stage.circles.driveOf(slot).gravityScale;
    for (const StoredAttractor& attractor : stage.attractors) {
      if (!attractor.pulls(stage.circles.surfaces[slot].group)) continue;
      stats.potentialEnergy += mass * attractor.potentialAt(centre, radius);
    }
  }
  for (const StoredLink& spring : stage.links) {
    if (!spring.isAlive() || spring.link.type != LinkType::kSpring) continue;
    const bool isTwo = spring.b != kNoSlot;
    const double own = stage.circles.masses[spring.a];
    const double mass = isTwo ? reducedMass(own, stage.circles.masses[spring.b]) : own;
    const double stretch = length(stage.centreOf(spring.a) - stage.farEndOf(spring).position) -
                           spring.lengthAt(stage.now);
    const double speed = spring.omegaFor(mass) * stretch;
    stats.potentialEnergy += mass * speed * speed / 2;
  }
  stats.potentialEnergy += pairPotentialOf(stage);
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
