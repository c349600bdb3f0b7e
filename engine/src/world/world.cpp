// The calls that change a world. Each checks everything first, and only then touches the stage.

#include "carom/world.hpp"

#include <limits>
#include <utility>

#include "pushing/carry.hpp"
#include "pushing/drag.hpp"
#include "stage/circle_edits.hpp"
#include "stage/fixed_edits.hpp"
#include "stage/tie_edits.hpp"
#include "world/checks.hpp"
#include "world/require.hpp"
#include "world/simulation.hpp"

namespace carom {
namespace {

void checkRoomForCircles(std::size_t count) {
  if (count > limits::kCircles) fail("a world holds at most ", limits::kCircles, " circles");
}

void checkRoomForCharge(const Stage& stage, const Circle& circle, double oldCharge) {
  if (circle.charge != 0 && oldCharge == 0 && stage.census.charged >= limits::kCharged)
    fail("a world holds at most ", limits::kCharged, " circles that have a charge");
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
    addFixed(simulation.stage, std::move(shape));
  });
}

/// A move that was read and is handed back goes on as it was, unless the place or the rates that
/// came with it have been changed: that replaces it.
void keepMove(Course& course, const Course& shown, const Rates& given) {
  if (!course.move || course.move != shown.move) return;
  if (course.centre == shown.centre && course.angle == shown.angle && given == shown.rates) {
    course.rates = shown.rates;
    return;
  }
  course.abandonMove();
  if (given.velocity.x != shown.rates.velocity.x) course.rates.velocity.x = given.velocity.x;
  if (given.velocity.y != shown.rates.velocity.y) course.rates.velocity.y = given.velocity.y;
  if (given.spin != shown.rates.spin) course.rates.spin = given.spin;
}

void setFixed(Simulation& simulation, Id id, FixedShape shape, const Rates& given) {
  simulation.repair();
  Stage& stage = simulation.stage;
  const Slot slot = require(stage, id, shape.kind());
  checkFits(stage, shape, stage.fixed[slot].outline.vertices.size());
  keepMove(shape.course, stage.fixed[slot].course.shownAt(stage.now), given);
  simulation.change([&] {
    if (!shape.manner.isSensor) simulation.sensors.forget(id, simulation.time, simulation.log);
    if (stage.settings.solver != Solver::kTutorial) carryCircles(stage, slot, shape);
    setFixed(stage, slot, std::move(shape));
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
  checkHonoured(stage.settings.solver, circle);
  checkRoomForCircles(stage.census.circles + 1);
  checkRoomForCharge(stage, circle, 0);
  return addShape(*simulation_, [&](Id id) { carom::addCircle(stage, id, circle); });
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

Id World::addLink(const Link& link) {
  Stage& stage = simulation_->stage;
  simulation_->repair();
  const StoredLink stored = checked(stage, simulation_->nextId, link);
  if (stage.census.links >= limits::kLinks)
    fail("a world holds at most ", limits::kLinks, " links");
  return addShape(*simulation_, [&](Id /*id*/) { carom::addLink(stage, stored); });
}

Id World::addAttractor(const Attractor& attractor) {
  Stage& stage = simulation_->stage;
  check(attractor);
  checkHonoured(stage.settings.solver, "an attractor");
  if (stage.attractors.size() >= limits::kAttractors) {
    fail("a world holds at most ", limits::kAttractors, " attractors");
  }
  return addShape(*simulation_, [&](Id id) { carom::addAttractor(stage, {id, attractor}); });
}

void World::reserve(std::size_t circles) {
  checkRoomForCircles(circles);
  Stage& stage = simulation_->stage;
  stage.circles.forEachArray([circles](auto& array) { array.reserve(circles); });
  stage.edits.reserve(circles);
}

void World::set(Id id, const Circle& circle) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const Slot slot = require(stage, id, Kind::kCircle);
  check(circle);
  checkHonoured(stage.settings.solver, circle);
  checkRoomForCharge(stage, circle, stage.circles.buildOf(slot).charge);
  simulation_->change([&] { setCircle(stage, slot, circle); });
}

void World::set(Id id, const FixedCircle& circle) {
  setFixed(*simulation_, id, checked(circle), {{circle.vx, circle.vy}, circle.spin});
}

void World::set(Id id, const FixedPolygon& polygon) {
  setFixed(*simulation_, id, checked(polygon), {{polygon.vx, polygon.vy}, polygon.spin});
}

void World::set(Id id, const Link& link) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const Slot slot = require(stage, id, Kind::kLink);
  const StoredLink stored = checked(stage, id, link);
  ++stage.revision;
  if (stored.link != stage.links[slot].shownAt(stage.now))
    simulation_->change([&] { setLink(stage, slot, stored); });
}

void World::set(Id id, const Attractor& attractor) {
  Stage& stage = simulation_->stage;
  simulation_->repair();
  const Slot slot = require(stage, id, Kind::kAttractor);
  check(attractor);
  ++stage.revision;
  if (attractor != stage.attractors[slot].attractor)
    simulation_->change([&] { setAttractor(stage, slot, attractor); });
}

void World::moveTo(Id id, const Target& target, double seconds) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const ShapeRef shape = require(stage, id);
  if (!shape.isFixed) fail("the shape with id ", id, " is not a fixed shape");
  check(Move{target, seconds});
  checkHonoured(stage.settings.solver, "moveTo");
  Course course = stage.fixed[shape.slot].course.shownAt(stage.now);
  course.begin({target, seconds});
  checkMove(course);
  simulation_->change([&] { setCourse(stage, shape.slot, course); });
}

void World::moveLinkTo(Id id, const LinkTarget& target, double seconds) {
  Link moved = link(id);
  moved.move = {target, seconds};
  set(id, moved);
}

bool World::remove(Id id) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const std::optional<Thing> thing = findAny(stage, id);
  if (!thing) return false;
  simulation_->change([&] {
    simulation_->sensors.forget(id, time(), simulation_->log);
    if (thing->kind == Kind::kCircle) return removeCircle(stage, thing->slot);
    if (thing->kind == Kind::kLink) return removeLink(stage, thing->slot);
    if (thing->kind == Kind::kAttractor) return removeAttractor(stage, thing->slot);
    for (const Slot link : stage.linksOn(thing->slot)) removeLink(stage, link);
    removeFixed(stage, thing->slot);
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
  if (settings.solver != simulation_->stage.settings.solver)
    checkHonoured(settings.solver, simulation_->stage);
  simulation_->change([&] { simulation_->configure(settings); });
}

void World::applyImpulse(Id id, Vec impulse) {
  simulation_->repair();
  Stage& stage = simulation_->stage;
  const Slot slot = require(stage, id, Kind::kCircle);
  const Vec change = impulse / stage.circles.masses[slot];
  const Vec velocity = stage.motionOf(slot).velocity + change;
  constexpr const char* kRule = "a finite number that leaves the speed within ±1e12";
  if (!limits::allows(velocity.x)) refuse("x", kRule, impulse.x);
  if (!limits::allows(velocity.y)) refuse("y", kRule, impulse.y);
  if (change == Vec{}) return;
  simulation_->change([&] { setVelocity(stage, slot, velocity); });
}

Vec World::dragTo(Id id, Vec target) {
  simulation_->repair();
  const ShapeRef shape = require(simulation_->stage, id);
  checkMagnitude("x", target.x);
  checkMagnitude("y", target.y);
  Vec end;
  simulation_->change([&] { end = drag(simulation_->stage, shape, target); });
  return end;
}

void World::watch(EventType type, std::optional<Id> id) {
  if (id) requireAny(simulation_->stage, *id);
  simulation_->log.watch(type, id.value_or(0));
}

void World::unwatch(EventType type, std::optional<Id> id) {
  simulation_->log.unwatch(type, id.value_or(0));
}

}  // namespace carom
