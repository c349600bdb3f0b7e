#include "world/contents.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "carom/limits.hpp"
#include "stage/circle_edits.hpp"
#include "stage/stage_archive.hpp"
#include "world/checks.hpp"
#include "world/require.hpp"
#include "world/shapes.hpp"

namespace carom {
namespace {

void transfer(Archive& archive, Solver& solver) {
  // By the byte that is saved. A 2 is "contact", a former name of "auto", and is never written.
  constexpr std::array kSaved{Solver::kAuto, Solver::kExact, Solver::kAuto, Solver::kTutorial};
  auto byte = static_cast<std::uint8_t>(std::ranges::find(kSaved, solver) - kSaved.begin());
  archive.choice(byte, static_cast<std::uint8_t>(kSaved.size() - 1));
  solver = kSaved[byte];
}

void transfer(Archive& archive, Traits& traits) {
  archive(traits.restitution, traits.friction, traits.rollingResistance, traits.group, traits.mask,
          traits.data);
}

/// For a part that came with version 2.
template <class Part, class Fields>
void transferNewer(Archive& archive, std::optional<Part>& part, Fields fields) {
  if (archive.version < 2) return;
  bool isGiven = part.has_value();
  Part value = part.value_or(Part{});
  archive(isGiven);
  if (isGiven) fields(value);
  part = isGiven ? std::optional(value) : std::nullopt;
}

void transfer(Archive& archive, Circle& circle) {
  bool isTurned = circle.angle != 0 || circle.spin != 0 || circle.spinX != 0 || circle.spinY != 0;
  bool isSpecial = circle.m || Surface::of(circle.traits) != Surface{} || circle.ax != 0 ||
                   circle.ay != 0 || circle.gravityScale != 1 || circle.damping || circle.puck ||
                   circle.inertia || circle.fixedRotation || circle.motorSpin != 0 ||
                   circle.motorTorque != 0 || circle.charge != 0;
  archive(circle.cx, circle.cy, circle.r, circle.vx, circle.vy, isTurned, isSpecial);
  if (isTurned) archive(circle.angle, circle.spin);
  if (isTurned && archive.version >= 2) archive(circle.spinX, circle.spinY);
  if (!isSpecial) return;
  archive(circle.m, circle.ax, circle.ay, circle.gravityScale, circle.damping);
  transfer(archive, circle.traits);
  if (archive.version < 2) return;
  archive(circle.puck, circle.inertia, circle.fixedRotation, circle.motorSpin, circle.motorTorque,
          circle.charge);
}

template <class Shape>
void transferFixed(Archive& archive, Shape& shape) {
  archive(shape.cx, shape.cy, shape.r, shape.vx, shape.vy, shape.angle, shape.spin, shape.sensor,
          shape.oneWay, shape.kick, shape.surfaceSpeed, shape.gravity, shape.damping);
  transfer(archive, shape.traits);
  transferMove(archive, shape.move);
  transferNewer(archive, shape.table,
                [&](Patch& patch) { archive(patch.sliding, patch.rolling, patch.spinning); });
  if (archive.version >= 2) archive(shape.solid);
}

/// Walks one of the lists: each item's id, or 0 for a hole, and then whatever `transferItem` does.
class ListWalk {
 public:
  ListWalk(Archive& archive, const Simulation& simulation, bool withHoles)
      : archive_(archive), simulation_(simulation), withHoles_(withHoles) {}

  /// Gives the number of places. A list has at most three holes for each thing that it may hold.
  Slot begin(std::size_t places, std::size_t most, const char* things) {
    auto count = static_cast<Slot>(places);
    if (withHoles_) archive_(count);
    archive_.require(count <= 4 * most, things);
    archive_.require(!archive_.isReading() || count <= archive_.unread().size() / sizeof(Id),
                     "less than it claims");
    last_ = 0;
    living_ = 0;
    most_ = most;
    things_ = things;
    return count;
  }

  /// Gives whether the place holds anything. A hole that is read takes the id before it.
  bool next(Id id, bool isAlive) {
    id = isAlive ? id : 0;
    if (id != 0 || withHoles_) archive_(id);
    if (id == 0) return false;
    archive_.require(++living_ <= most_, things_);
    archive_.require(id > last_ && id < simulation_.nextId, "ids out of order");
    last_ = id;
    return true;
  }

  /// The same for the lists after the circles', whose ids must also be new.
  bool nextOther(Id id, bool isAlive) {
    if (!next(id, isAlive)) return false;
    archive_.require(!archive_.isReading() || !findAny(simulation_.stage, last_), "an id twice");
    return true;
  }

  [[nodiscard]] Id id() const { return last_; }

 private:
  Archive& archive_;
  const Simulation& simulation_;
  bool withHoles_;
  Id last_ = 0;
  std::size_t living_ = 0;
  std::size_t most_ = 0;
  const char* things_ = "";
};

void transferCircles(Archive& archive, Stage& stage, ListWalk& walk) {
  const bool isReading = archive.isReading();
  const Slot count =
      walk.begin(stage.circles.size(), limits::kCircles, "more circles than a world may");
  if (isReading) stage.circles.forEachArray([count](auto& array) { array.reserve(count); });
  for (Slot slot = 0; slot < count; ++slot) {
    Circle circle;
    if (isReading ? walk.next(0, false)
                  : walk.next(stage.circles.ids[slot], stage.circles.bodies[slot].isAlive())) {
      if (!isReading) circle = stage.circleAt(slot);
      transfer(archive, circle);
      if (isReading) check(circle);
    }
    if (isReading) appendCircle(stage, walk.id(), circle);
  }
}

void transferFixedShapes(Archive& archive, Stage& stage, ListWalk& walk) {
  const bool isReading = archive.isReading();
  std::size_t vertices = 0;
  const Slot count =
      walk.begin(stage.fixed.size(), limits::kVertices, "more shapes than a world may");
  for (Slot slot = 0; slot < count; ++slot) {
    FixedShape read;
    const FixedShape& stored = isReading ? read : stage.fixed[slot];
    if (walk.nextOther(stored.id, stored.isAlive())) {
      bool isCircle = stored.kind() == Kind::kFixedCircle;
      archive(isCircle);
      if (isCircle) {
        FixedCircle circle = fixedCircleOf(stored, stage.now);
        transferFixed(archive, circle);
        archive(circle.startAngle, circle.endAngle);
        if (isReading) read = checked(circle);
      } else {
        FixedPolygon polygon = fixedPolygonOf(stored, stage.now);
        transferFixed(archive, polygon);
        archive(polygon.isClosed);
        polygon.x.resize(archive.count(polygon.x.size(), sizeof(Vec)));
        polygon.y.resize(polygon.x.size());
        for (std::size_t index = 0; index < polygon.x.size(); ++index)
          archive(polygon.x[index], polygon.y[index]);
        if (isReading) read = checked(polygon);
      }
    }
    if (!isReading) continue;
    vertices += read.outline.vertices.size();
    archive.require(vertices <= limits::kVertices, "more vertices than a world may");
    read.id = walk.id();
    stage.fixed.push_back(std::move(read));
  }
}

void transferTies(Archive& archive, Stage& stage, ListWalk& walk) {
  const bool isReading = archive.isReading();
  const Slot links = walk.begin(stage.links.size(), limits::kLinks, "more links than a world may");
  for (Slot slot = 0; slot < links; ++slot) {
    StoredLink stored = isReading ? StoredLink{} : stage.links[slot];
    if (walk.nextOther(stored.id, stored.isAlive())) {
      Link link = stored.shownAt(stage.now);
      archive.choice(link.type, LinkType::kSpring);
      archive(link.a, link.b, link.x, link.y, link.length, link.hertz, link.dampingRatio,
              link.data);
      if (archive.version >= 2) {
        archive(link.stiffness, link.maxTension, link.collide);
        transferMove(archive, link.move);
      }
      if (isReading) stored = checked(stage, 0, link);
    }
    stored.id = walk.id();
    if (isReading) stage.links.push_back(stored);
  }

  const Slot attractors =
      walk.begin(stage.attractors.size(), limits::kAttractors, "more attractors than a world may");
  for (Slot slot = 0; slot < attractors; ++slot) {
    auto [id, attractor] = isReading ? StoredAttractor{} : stage.attractors[slot];
    if (!walk.nextOther(id, true)) continue;
    archive(attractor.cx, attractor.cy, attractor.strength, attractor.power, attractor.r,
            attractor.mask, attractor.data);
    if (!isReading) continue;
    check(attractor);
    stage.attractors.push_back({walk.id(), attractor});
  }
}

}  // namespace

void transferContents(Archive& archive, Simulation& simulation, bool withHoles) {
  Stage& stage = simulation.stage;
  Settings& settings = stage.settings;
  archive.bounded(simulation.time);
  archive(simulation.nextId, simulation.collisions);
  archive.require(simulation.time >= 0 && simulation.nextId > 0, "a wrong time or id");
  transfer(archive, settings.solver);
  archive(settings.gravity, settings.restitution, settings.friction, settings.damping,
          settings.stopSpeed, settings.maxCollisionsPerStep, settings.rollingResistance);
  transferNewer(archive, settings.table, [&](Table& table) {
    archive(table.g, table.sliding, table.rolling, table.spinning);
  });
  transferNewer(archive, settings.pairForce,
                [&](PairForce& force) { archive(force.strength, force.power); });
  check(settings);

  ListWalk walk(archive, simulation, withHoles);
  transferCircles(archive, stage, walk);
  archive.require(stage.census.charged <= limits::kCharged, "more charges than a world may");
  transferFixedShapes(archive, stage, walk);
  transferTies(archive, stage, walk);
  simulation.sensors.transfer(archive);
}

}  // namespace carom
