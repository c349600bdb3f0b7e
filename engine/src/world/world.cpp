// The calls that change a world. Each checks everything first, and only then touches the stage.

#include "carom/world.hpp"

#include <limits>
#include <utility>

#include "pushing/drag.hpp"
#include "world/checks.hpp"
#include "world/lookup.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

void checkRoomForCircles(std::size_t count) {
  if (count > limits::kCircles) fail("a world holds at most ", limits::kCircles, " circles");
}

void checkFits(const Stage& stage, const FixedShape& shape, std::size_t replacedVertices) {
  if (stage.census.vertices - replacedVertices + shape.outline.vertices.size() >
      limits::kVertices) {
    fail("a world holds at most ", limits::kVertices, " vertices");
  }
  checkHonoured(stage.settings.solver, shape);
}

template <class Add>
Id addShape(Simulation& simulation, Add add) {
  const Id id = simulation.nextId;
  if (id == std::numeric_limits<Id>::max()) fail("this world has used all its ", id - 1, " ids");
  simulation.change([&] { add(id); });
  return simulation.nextId++;
}

Id addFixed(Simulation& simulation, FixedShape shape) {
  checkFits(simulation.stage, shape, 0);
  return addShape(simulation, [&](Id id) {
    shape.id = id;
    simulation.stage.addFixed(std::move(shape));
  });
}

void setFixed(Simulation& simulation, Id id, FixedShape shape) {
  simulation.repair();
  Stage& stage = simulation.stage;
  const Slot slot = require(stage, id, shape.kind());
  checkFits(stage, shape, stage.fixed[slot].outline.vertices.size());
  simulation.change([&] {
    if (!shape.isSensor) simulation.sensors.forget(id, simulation.time, simulation.log);
    stage.setFixed(slot, std::move(shape));
  });
}

}  // namespace

World::World(const Settings& settings) : simulation_(std::make_unique<Simulation>()) {
  configure(settings);
}

World::World(const World& other) : simulation_(std::make_unique<Simulation>(*other.simulation_)) {
  simulation_->log = {};
}

World& World::operator=(const World& other) { return *this = World(other); }
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Id World::addCircle(const Circle& circle) {
  Stage& stage = simulation_->stage;
  check(circle);
  checkHonoured(stage.settings.solver, Surface::of(circle.traits));
  checkRoomForCircles(stage.census.circles + 1);
  return addShape(*simulation_, [&](Id id) { stage.addCircle(id, circle); });
}

Id World::addFixedCircle(const FixedCircle& circle) {
  return addFixed(*simulation_, checked(circle));
}

Id World::addFixedPolygon(const FixedPolygon& polygon) {
  return addFixed(*simulation_, checked(polygon));
}

Id World::addSegment(Vec from, Vec to, const Traits& traits) {
  return addFixedPolygon({.x = {from.x, to.x}, .y = {from.y, to.y}, .traits = traits});
}

void World::reserve(std::size_t circles) {
  checkRoomForCircles(circles);
  Stage& stage = simulation_->stage;
  stage.circles.forEachArray([circles](auto& array) { array.reserve(circles); });
  stage.disturbed.reserve(circles);
  stage.unsettled.reserve(circles);
}

void World::set(Id id, const Circle& circle) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const Slot slot = require(stage, id, Kind::kCircle);
  check(circle);
  checkHonoured(stage.settings.solver, Surface::of(circle.traits));
  simulation_->change([&] { stage.setCircle(slot, circle); });
}

void World::set(Id id, const FixedCircle& circle) { setFixed(*simulation_, id, checked(circle)); }

void World::set(Id id, const FixedPolygon& polygon) {
  setFixed(*simulation_, id, checked(polygon));
}

bool World::remove(Id id) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const std::optional<ShapeRef> shape = find(stage, id);
  if (!shape) return false;
  simulation_->change([&] {
    simulation_->sensors.forget(id, time(), simulation_->log);
    shape->isFixed ? stage.removeFixed(shape->slot) : stage.removeCircle(shape->slot);
  });
  return true;
}

void World::clear() { simulation_->clear(); }

void World::step(double dt) {
  simulation_->log.withdraw();
  checkRange("dt", dt, 0, limits::kStepSeconds);
  simulation_->step(dt);
}

void World::configure(const Settings& settings) {
  check(settings);
  const Stage& stage = simulation_->stage;
  if (settings.solver != stage.settings.solver) {
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      if (!stage.circles.bodies[slot].isAlive()) continue;
      checkHonoured(settings.solver, stage.circles.surfaces[slot]);
    }
    for (const FixedShape& shape : stage.fixed) {
      if (shape.isAlive()) checkHonoured(settings.solver, shape);
    }
  }
  simulation_->change([&] { simulation_->configure(settings); });
}

void World::applyImpulse(Id id, Vec impulse) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const Slot slot = require(stage, id, Kind::kCircle);
  const Vec change = impulse / stage.circles.masses[slot];
  const Vec velocity = stage.wholeVelocityOf(slot) + change;
  constexpr const char* kRule = "a finite number that leaves the speed within ±1e12";
  if (!limits::allows(velocity.x)) refuse("x", kRule, impulse.x);
  if (!limits::allows(velocity.y)) refuse("y", kRule, impulse.y);
  if (change == Vec{}) return;
  simulation_->change([&] {
    stage.setVelocity(slot, velocity);
    simulation_->notePull(slot, change);
  });
}

Vec World::dragTo(Id id, Vec target) {
  simulation_->repair();
  const ShapeRef shape = require(simulation_->stage, id);
  checkMagnitude("x", target.x);
  checkMagnitude("y", target.y);
  Vec end;
  simulation_->change([&] {
    Easing::dismissSettled(simulation_->stage);
    end = drag(simulation_->stage, shape, target);
  });
  return end;
}

void World::watch(EventType type, std::optional<Id> id) {
  if (id) require(simulation_->stage, *id);
  simulation_->log.watch(type, id.value_or(0));
}

void World::unwatch(EventType type, std::optional<Id> id) {
  simulation_->log.unwatch(type, id.value_or(0));
}

}  // namespace carom
