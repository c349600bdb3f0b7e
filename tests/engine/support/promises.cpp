#include "promises.hpp"

#include <algorithm>
#include <cmath>

#include "scenes.hpp"

namespace carom::test {
namespace {

/// A double holds 16 digits. This allows for a few hundred roundings of a coordinate.
constexpr double kRounding = 1e-13;
/// Radii from the origin, within which nothing tunnels.
constexpr double kFarthest = 1e9;

bool isFinite(Vec vec) { return std::isfinite(vec.x) && std::isfinite(vec.y); }

/// How finely a circle's place is known: by its coordinates, and by the clock at its speed.
double blurOf(const Circle& circle, const Reading& now) {
  return kRounding * (length(centreOf(circle)) + circle.r + length(velocityOf(circle)) * now.time);
}

double blurOf(const Wall& wall, const Reading& now) {
  return kRounding * (wall.extent() + length(wall.velocity) * now.time);
}

/// Calls `visit(a, b, depth)` for each pair that overlaps, with the depth in the smaller radius.
template <class Visit>
void forEachOverlap(const Reading& now, double blurs, Visit visit) {
  for (const auto& [id, circle] : now.circles) {
    for (const auto& [otherId, other] : now.circles) {
      if (otherId >= id || !meet(circle.traits, other.traits)) continue;
      const double depth = circle.r + other.r - length(centreOf(circle) - centreOf(other)) -
                           blurs * (blurOf(circle, now) + blurOf(other, now));
      if (depth > 0) visit(id, otherId, depth / std::min(circle.r, other.r));
    }
    for (const auto& [wallId, wall] : now.walls) {
      if (wall.isSensor || !meet(circle.traits, wall.traits)) continue;
      const double depth = wall.depthOf(circle) - blurs * (blurOf(circle, now) + blurOf(wall, now));
      if (depth > 0) visit(id, wallId, depth / circle.r);
    }
  }
}

double deepestOf(const Reading& now, double blurs) {
  double deepest = 0;
  forEachOverlap(now, blurs, [&](Id, Id, double depth) { deepest = std::max(deepest, depth); });
  return deepest;
}

bool hasPaddle(const Reading& now) {
  return std::any_of(now.walls.begin(), now.walls.end(), [](const auto& entry) {
    return !entry.second.isSensor && entry.second.velocity != Vec{};
  });
}

/// A jam keeps `auto` in the contact solver for half a second at least, so a shorter step shows it.
bool wasExact(const Reading& before, const Reading& after) {
  return before.stats.solver == Solver::kExact && after.stats.solver == Solver::kExact &&
         (before.settings.solver == Solver::kExact || after.time - before.time < 0.4);
}

}  // namespace

void checkSavesAndLoads(const World& world) {
  try {
    World loaded(world.settings());
    for (const Id id : idsOf(world)) {
      withShape(world, id, [&](const auto& shape) { add(loaded, shape); });
    }
    require(contentsOf(loaded) == contentsOf(world), "loading keeps every field");
  } catch (const Error& error) {
    throw Broken{"every number is finite and within the limits", error.what()};
  }
}

void checkArrays(const World& world, const Reading& now) {
  CircleArrays arrays;
  world.read(arrays);
  require(arrays.id == world.ids(Kind::kCircle), "the arrays list every circle");
  for (std::size_t index = 0; index < arrays.id.size(); ++index) {
    const Circle& circle = now.circles.at(arrays.id[index]);
    const Vec lead = Vec{arrays.cx[index], arrays.cy[index]} - centreOf(circle);
    require(length(lead) <= length(velocityOf(circle)) / 60 + blurOf(circle, now) + 1e-150 &&
                arrays.r[index] == circle.r && std::isfinite(arrays.angle[index]) &&
                Vec{arrays.vx[index], arrays.vy[index]} == velocityOf(circle),
            "the arrays are at most a tick ahead", arrays.id[index]);
  }
}

void checkEvents(std::span<const Event> events, const Reading& before, const Reading& after) {
  // A tick that ends in this step may have begun in the last.
  double last = before.time - 1.0 / 60 - 1e-9;
  for (const Event& event : events) {
    require(event.time >= last && event.time <= after.time, "events are in order", event.time);
    last = event.time;
    if (event.type != EventType::kHit) continue;
    require(
        after.circles.contains(event.a) &&
            (after.circles.contains(event.b) ? event.a < event.b : after.walls.contains(event.b)),
        "a hit names its shapes", event.a);
    require(event.impulse >= 0, "no impulse is negative", event.impulse);
    require(isFinite(event.point) && std::abs(length(event.normal) - 1) < 1e-9,
            "a hit has a point and a unit normal", length(event.normal));
  }
}

void checkNothingCrosses(const Reading& before, const Reading& after) {
  for (const auto& [id, circle] : before.circles) {
    const Vec start = centreOf(circle);
    const Vec end = centreOf(after.circles.at(id));
    if (std::max(length(start), length(end)) > kFarthest * circle.r) continue;
    for (const auto& [wallId, wall] : before.walls) {
      if (wall.isSensor || !wall.isLoop() || !meet(circle.traits, wall.traits)) continue;
      if (wall.ringRadius > 0 && circle.r >= wall.ringRadius) continue;
      // A centre that was put on the wall, as finely as a drag can tell, is on neither side.
      if (wall.distanceTo(start) <= 1e-3 * circle.r + blurOf(wall, before)) continue;
      require(wall.surrounds(start) == after.walls.at(wallId).surrounds(end),
              "nothing crosses a wall", id);
    }
  }
}

void EnergyLedger::check(const Reading& before, const Reading& after) {
  const Vec gravity = before.settings.gravity;
  const double kinetic = std::max(before.stats.kineticEnergy, after.stats.kineticEnergy);
  // Easing lifts circles, and what they then gain by falling has no bound.
  if (hasPaddle(before) || (gravity != Vec{} && deepestOf(before, 0) > 1e-9)) {
    stored_ = std::max(stored_, kinetic);
    return;
  }

  double gain = after.stats.kineticEnergy - before.stats.kineticEnergy;
  double liftByRadii = 0;
  double rounding = 0;
  for (const auto& [id, circle] : before.circles) {
    const Circle& later = after.circles.at(id);
    gain -= circle.mass() * dot(gravity, centreOf(later) - centreOf(circle));
    liftByRadii += circle.mass() * length(gravity) * circle.r;
    rounding += circle.mass() * length(gravity) * (blurOf(circle, after) + blurOf(later, after));
  }
  const auto hits = static_cast<double>(after.stats.collisions - before.stats.collisions + 1);
  if (wasExact(before, after) || before.stats.solver == Solver::kTutorial) {
    // Each collision rounds, and may start a hop of 1e-7 radii.
    const double allowed = hits * (kRounding * kinetic + rounding + 1e-7 * liftByRadii);
    require(gain <= allowed, "exact collisions gain no energy", gain / allowed);
  } else {
    // Not derived: where shapes start deep in each other, the soft step has been seen to gain 2%.
    const double share = before.circles.size() > 1 && deepestOf(before, 0) > 0.1 ? 0.05 : 1e-3;
    const double allowed = stored_ + share * kinetic + 0.1 * liftByRadii + rounding;
    require(gain <= allowed, "contacts gain no energy", gain / allowed);
    stored_ = std::max(0.0, stored_ - gain);
  }
}

void checkNoNewOverlap(const Reading& before, const Reading& after) {
  if (!wasExact(before, after) || deepestOf(before, 0) > 1e-9) return;
  // A paddle that stops is dragged home, and a wedged circle is given 1e-6 radii of play.
  const double deepest = deepestOf(after, 1);
  require(deepest <= (hasPaddle(before) ? 0.02 : 1e-5), "no new overlap", deepest);
}

void checkDrag(const Reading& before, const Reading& after) {
  for (const auto& [id, circle] : before.circles) {
    const Vec change = velocityOf(after.circles.at(id)) - velocityOf(circle);
    require(change == Vec{}, "a drag changes no velocity", id);
  }
  std::map<std::pair<Id, Id>, double> old;
  forEachOverlap(before, 0, [&](Id a, Id b, double depth) { old[{a, b}] = depth; });
  const bool isLoaded = before.settings.gravity != Vec{};
  forEachOverlap(after, 1, [&](Id a, Id b, double depth) {
    require(depth <= std::max(old[{a, b}] + 1e-3, isLoaded ? 0.051 : 0.02),
            "a drag makes no deep overlap", depth);
  });
}

void checkQueries(const World& world, const Reading& now, Vec point, Vec other, double radius) {
  const std::vector<Id> atPoint = world.queryPoint(point);
  const std::vector<Id> inDisc = world.queryCircle(point, radius);
  const std::vector<Id> inRect = world.queryRect(point, other);
  const Vec way = other - point;
  const auto hit =
      limits::allows(way) ? world.cast({point.x, point.y, way.x, way.y, radius}) : std::nullopt;
  require(!hit || (hit->fraction >= 0 && hit->fraction <= 1 && isFinite(hit->point) &&
                   isFinite(hit->normal) && world.has(hit->id)),
          "a cast gives a real hit");
  const Vec stop = point + way * (hit ? hit->fraction : 1);

  const double blur = kRounding * (length(point) + length(other) + radius) + 1e-150;
  const auto agrees = [](const std::vector<Id>& ids, Id id, double gap, double margin) {
    const bool isListed = std::binary_search(ids.begin(), ids.end(), id);
    require(isListed ? gap <= margin : gap >= -margin, "queries agree with brute force", id);
  };
  for (const auto& [id, circle] : now.circles) {
    const Vec centre = centreOf(circle);
    const double margin = blur + blurOf(circle, now);
    const double gap = length(centre - point) - circle.r;
    agrees(atPoint, id, gap, margin);
    agrees(inDisc, id, gap - radius, margin);
    const Vec closest{std::clamp(centre.x, std::min(point.x, other.x), std::max(point.x, other.x)),
                      std::clamp(centre.y, std::min(point.y, other.y), std::max(point.y, other.y))};
    agrees(inRect, id, length(centre - closest) - circle.r, margin);
    if (gap <= radius + margin || !limits::allows(way)) continue;
    const double miss = length(closestOnSegment(point, stop, centre) - centre) - circle.r - radius;
    require(!(miss < -margin), "a cast passes through no circle", id);
  }
  for (const auto& [id, wall] : now.walls) {
    agrees(inDisc, id, wall.distanceToArea(point) - radius, blur + blurOf(wall, now));
  }
}

void SensorLedger::note(std::span<const Event> events) {
  for (const Event& event : events) {
    if (event.type == EventType::kHit) continue;
    const bool isNews = event.type == EventType::kEnter ? inside_.emplace(event.a, event.b).second
                                                        : inside_.erase({event.a, event.b}) == 1;
    require(isNews, "enter and leave take turns", event.a);
  }
}

void SensorLedger::check(const Reading& now) const {
  for (const auto& [circle, sensor] : inside_) {
    require(
        now.circles.contains(circle) && now.walls.contains(sensor) && now.walls.at(sensor).isSensor,
        "what is removed has left", circle);
  }
  for (const auto& [id, circle] : now.circles) {
    for (const auto& [wallId, wall] : now.walls) {
      if (!wall.isSensor) continue;
      const double gap = wall.distanceToArea(centreOf(circle)) - circle.r;
      const bool meets = meet(circle.traits, wall.traits);
      const double margin = 1e-6 * circle.r + blurOf(circle, now) + blurOf(wall, now);
      require(inside_.contains({id, wallId}) ? meets && gap <= margin : !meets || gap >= -margin,
              "sensors know what is in them", id);
    }
  }
}

}  // namespace carom::test
