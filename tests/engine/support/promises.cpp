#include "promises.hpp"

#include <algorithm>
#include <cmath>

#include "linkages.hpp"
#include "measures.hpp"
#include "scenes.hpp"
#include "source_text.hpp"

namespace carom::test {
namespace {

/// Radii from the origin, within which nothing tunnels.
constexpr double kFarthest = 1e9;

bool isFinite(Vec vec) { return std::isfinite(vec.x) && std::isfinite(vec.y); }

/// Whether its centre is inside one, by more than `margin` radii.
bool isInSolid(const Reading& now, Id id, double margin) {
  const Circle& circle = now.circles.at(id);
  return std::ranges::any_of(now.walls, [&](const auto& entry) {
    const Wall& wall = entry.second;
    const double depth =
        wall.distanceTo(centreOf(circle)) * (wall.surrounds(centreOf(circle)) ? 1 : -1);
    return wall.isSolid && now.meet(id, entry.first) && depth + wall.thickness > margin * circle.r;
  });
}

/// The source of a shape, but for the rates that a move sets anew when it is loaded.
template <class Shape>
std::string savedSource(Shape shape) {
  if constexpr (requires { shape.sensor; }) {
    if (shape.move) shape.vx = shape.vy = shape.spin = 0;
  }
  return source(shape);
}

}  // namespace

void checkSavesAndLoads(const World& world) {
  try {
    World loaded(world.settings());
    std::map<Id, Id> newIds;
    std::vector<Id> ids = idsOf(world);
    // An edit may have tied a link to a later circle.
    std::stable_partition(ids.begin(), ids.end(),
                          [&](Id id) { return world.kindOf(id) != Kind::kLink; });
    for (const Id id : ids) {
      withShape(world, id, [&](auto shape) {
        if constexpr (requires { shape.b; }) {
          shape.a = newIds.at(shape.a);
          if (shape.b) shape.b = newIds.at(*shape.b);
        }
        const std::string saved = savedSource(shape);
        withShape(loaded, newIds[id] = add(loaded, shape), [&](const auto& copy) {
          require(savedSource(copy) == saved, "loading keeps every field", id);
        });
      });
    }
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
  // A tick or a substep that ends in this step may have begun in the last.
  double last =
      before.time - (before.settings.solver == Solver::kTutorial ? 1.0 / 60 : kSubstep) - 1e-9;
  for (const Event& event : events) {
    require(event.time >= last && event.time <= after.time, "events are in order", event.time);
    last = event.time;
    require(event.type != EventType::kBlocked ||
                (after.circles.contains(event.a) && after.walls.contains(event.b)),
            "a halt names its shapes", event.a);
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
    // Its only way out may lie across a wall.
    if (isInSolid(before, id, -1e-3)) continue;
    for (const auto& [wallId, wall] : before.walls) {
      if (wall.isSensor || wall.isOneWay || !wall.isLoop() || !before.meet(id, wallId)) continue;

      if (wall.ringRadius > 0 && circle.r >= wall.ringRadius) continue;
      // A centre that was put on the wall, as finely as a drag can tell, is on neither side.
      if (wall.distanceTo(start) <= 1e-3 * circle.r + blurOf(wall, before)) continue;
      require(wall.surrounds(start) == after.walls.at(wallId).surrounds(end),
              "nothing crosses a wall", id);
    }
  }
}

void checkSolidsAreEmpty(const Reading& now) {
  for (const auto& [id, circle] : now.circles) {
    const bool isFar = length(centreOf(circle)) > kFarthest * circle.r;
    require(isFar || !isInSolid(now, id, 1), "no circle stays inside a solid", id);
  }
}

void checkNoNewOverlap(const Reading& before, const Reading& after) {
  // What is deeper than a pile rests, or a drag leaves, was put there and may have no room.
  if (before.settings.solver == Solver::kTutorial || deepestOf(before, 0) > 2 * kRestOverlap)
    return;
  for (const auto& [id, circle] : before.circles) {
    if (isInSolid(before, id, -1e-3)) return;
  }
  const double deepest = deepestOf(after, 1);
  require(
      deepest == 0 || after.stats.collisions > before.stats.collisions || !isAllInFlight(before),
      "flight makes no overlap", deepest);

  // A lasting contact is made for loads of up to 10,000 times a circle's weight, under a
  // gravity or a spring that moves it by little of its radius in a substep.
  if (isDriven(before)) return;
  double sprung = 0;
  for (const Link& link : before.links) {
    if (isSpringy(link, before))
      sprung += stiffnessOf(link, before) * std::abs(stretchOf(link, before));
  }
  for (const auto& [id, circle] : before.circles) {
    for (const auto& [otherId, other] : before.circles) {
      const double pull =
          length(before.settings.gravity) * std::abs(other.gravityScale) + sprung / circle.mass();
      if (other.mass() > 1e4 * circle.mass() || pull * kSubstep * kSubstep > 0.01 * circle.r)
        return;
    }
  }
  require(deepest <= kPileOverlap, "a contact makes no deep overlap", deepest);
}

void checkTouching(const World& world, const Reading& now) {
  for (const auto& [id, circle] : now.circles) {
    const std::vector<Id> touched = world.touching(id);
    require(std::ranges::is_sorted(touched), "touching is ascending", id);
    for (const Id other : touched) {
      require(gapBetween(now, id, other) < circle.r / 20 + blurOf(circle, now),
              "what is touched is near", id);
      require(std::ranges::count(world.touching(other), id) == 1, "touching is mutual", id);
    }
  }
  forEachOverlap(now, 1, [&](Id id, Id other, double /*depth*/) {
    require(std::ranges::count(world.touching(id), other) == 1, "what overlaps touches", id);
  });
}

void checkDrag(const Reading& before, const Reading& after) {
  for (const auto& [id, circle] : before.circles) {
    const Vec change = velocityOf(after.circles.at(id)) - velocityOf(circle);
    require(change == Vec{}, "a drag changes no velocity", id);
  }
  std::map<std::pair<Id, Id>, double> old;
  forEachOverlap(before, 0, [&](Id a, Id b, double depth) { old[{a, b}] = depth; });
  forEachOverlap(after, 1, [&](Id a, Id b, double depth) {
    require(depth <= std::max(old[{a, b}] + 1e-3,
                              before.settings.gravity == Vec{} ? 0.02 : kPileOverlap),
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

void TouchLedger::check(std::span<const Event> events, const World& world, const Reading& now) {
  for (const Event& event : events) {
    if (event.type != EventType::kHit && event.type != EventType::kPart) continue;
    const bool isNews = event.type == EventType::kHit ? open_.emplace(event.a, event.b).second
                                                      : open_.erase({event.a, event.b}) == 1;
    require(isNews, "hit and part take turns", event.a);
  }
  for (const auto& [a, b] : open_) {
    require(world.has(a) && world.has(b), "what is removed has parted", a);
    const Circle& circle = now.circles.at(a);
    require(!(gapBetween(now, a, b) > circle.r / 20 + blurOf(circle, now)),
            "what has not parted is near", a);
  }
}

void SensorLedger::note(std::span<const Event> events) {
  for (const Event& event : events) {
    if (event.type != EventType::kEnter && event.type != EventType::kLeave) continue;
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
      const bool meets = now.meet(id, wallId);
      const double margin = 1e-6 * circle.r + blurOf(circle, now) + blurOf(wall, now);
      require(inside_.contains({id, wallId}) ? meets && gap <= margin : !meets || gap >= -margin,
              "sensors know what is in them", id);
    }
  }
}

}  // namespace carom::test
