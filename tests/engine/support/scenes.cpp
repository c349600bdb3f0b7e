#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::test {

World Scene::world() const {
  World world(settings);
  for (const Circle& circle : circles) world.addCircle(circle);
  for (const FixedCircle& circle : fixedCircles) world.addFixedCircle(circle);
  for (const FixedPolygon& polygon : fixedPolygons) world.addFixedPolygon(polygon);
  for (const Link& link : links) world.addLink(link);
  for (const Attractor& attractor : attractors) world.addAttractor(attractor);
  return world;
}

FixedPolygon box(double halfWidth, double halfHeight) {
  return {{-halfWidth, halfWidth, halfWidth, -halfWidth},
          {-halfHeight, -halfHeight, halfHeight, halfHeight},
          true};
}

FixedPolygon regular(int sides, double radius) {
  FixedPolygon polygon{.isClosed = true};
  for (int index = 0; index < sides; ++index) {
    const Vec vertex = heading(2 * std::numbers::pi * index / sides) * radius;
    polygon.x.push_back(vertex.x);
    polygon.y.push_back(vertex.y);
  }
  return polygon;
}

FixedPolygon bin(double width, double height) {
  FixedPolygon walls = box(width / 2, height / 2);
  for (double& y : walls.y) y += height / 2;
  return walls;
}

FixedPolygon ground() { return {{-1e4, 1e4}, {0, 0}}; }

Scene gas(int side, double packing, std::uint64_t seed) {
  Random random(seed);
  const double pitch = 4 * std::sqrt(std::numbers::pi / packing);
  const double half = side * pitch / 2;
  Scene scene{.fixedPolygons = {box(half, half)}};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      scene.circles.push_back({(column + 0.5) * pitch - half, (row + 0.5) * pitch - half, 4,
                               random(-120, 120), random(-120, 120)});
    }
  }
  return scene;
}

Scene pile(int columns, int rows, std::uint64_t seed) {
  Random random(seed);
  Scene scene{.settings = {.gravity = {0, -500}, .restitution = 0.1, .friction = 0.3},
              .fixedPolygons = {box(6.5 * columns, 6.5 * rows)}};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      scene.circles.push_back({(column + 0.5) * 13 - 6.5 * columns + random(-0.4, 0.4),
                               (row + 0.5) * 13 - 6.5 * rows, random(4, 6)});
    }
  }
  return scene;
}

std::vector<Circle> heap(int count, int columns, double r, double height) {
  Random random(1);
  std::vector<Circle> circles;
  for (int index = 0; index < count; ++index) {
    const int row = index / columns;
    circles.push_back({((index % columns - (columns - 1) / 2.0) * 2.2 + random(-0.075, 0.075)) * r,
                       height + (1.1 + 2.1 * row) * r, random(0.8, 1) * r});
  }
  return circles;
}

Scene jumble(int circles, std::uint64_t seed) {
  Random random(seed);
  Scene scene{.fixedCircles = {{0, 0, 200}}};
  for (int index = 0; index < 4; ++index) {
    scene.fixedCircles.push_back({random(-130, 130), random(-130, 130), random(2, 30)});
    const Vec at{random(-100, 100), random(-100, 100)};
    scene.fixedPolygons.push_back({{at.x, at.x + random(-60, 60)}, {at.y, at.y + random(-60, 60)}});
  }
  while (static_cast<int>(scene.circles.size()) < circles) {
    const double size = random(0, 1);
    const Circle circle{random(-125, 125), random(-125, 125), 1 + 22 * size * size * size * size,
                        random(-150, 150), random(-150, 150), random(1, 20)};
    const Vec centre = centreOf(circle);
    bool isClear = true;
    for (const Circle& other : scene.circles) {
      isClear &= length(centre - centreOf(other)) > circle.r + other.r;
    }
    for (const FixedCircle& ring : scene.fixedCircles) {
      isClear &= std::abs(length(centre - Vec{ring.cx, ring.cy}) - ring.r) > circle.r;
    }
    for (const FixedPolygon& edge : scene.fixedPolygons) {
      const Vec closest = closestOnSegment({edge.x[0], edge.y[0]}, {edge.x[1], edge.y[1]}, centre);
      isClear &= length(centre - closest) > circle.r;
    }
    if (isClear) scene.circles.push_back(circle);
  }
  return scene;
}

Scene fairground(int loose) {
  Scene scene{
      {.gravity = {0, -400}, .restitution = 0.5, .friction = 0.3, .rollingResistance = 0.01}};
  scene.circles = {{-60, 60, 5},
                   {-40, 60, 5, 0, 0, 300},
                   {-20, 60, 5},
                   {.cx = 70, .cy = -60, .r = 6, .ax = -30, .gravityScale = -0.5, .damping = 0.4},
                   {.cx = 0, .cy = -95, .r = 5, .traits = {.restitution = 0, .data = 7}}};
  for (const Circle& circle : heap(loose, 14, 5, 66)) scene.circles.push_back(circle);
  scene.fixedCircles = {
      {.cx = 40, .cy = 10, .r = 10, .kick = 150},
      {.cx = -50, .r = 25, .spin = 2, .startAngle = 0, .endAngle = 4},
      {.cy = -70, .r = 40, .sensor = true, .gravity = Vec{50, -100}, .damping = 2}};
  scene.fixedPolygons = {
      box(100, 100),
      {.x = {-20, 20}, .y = {0, 0}, .cy = 20, .spin = -5, .r = 2},
      {.x = {30, 95}, .y = {-30, -30}, .oneWay = true, .surfaceSpeed = -40},
      {.x = {0, 40}, .y = {0, 0}, .cx = -90, .cy = -60, .move = Move{{-60, -50, 0.7}, 1.5}}};
  scene.links = {{.a = 1, .x = -80, .y = 60},
                 {.a = 1, .b = 2, .type = LinkType::kRope, .length = 25},
                 {.a = 2, .b = 3, .type = LinkType::kSpring, .hertz = 3, .dampingRatio = 0.1}};
  scene.attractors = {{.cx = 70, .cy = 40, .strength = 1e4, .power = -1, .r = 30}};
  return scene;
}

Vec heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

void watchAll(World& world) {
  for (const EventType type :
       {EventType::kHit, EventType::kEnter, EventType::kLeave, EventType::kBlocked}) {
    world.watch(type);
  }
}

void runFrames(World& world, int frames) {
  for (int frame = 0; frame < frames; ++frame) world.step();
}

std::vector<Circle> circlesOf(const World& world) {
  std::vector<Circle> circles;
  for (const Id id : world.ids(Kind::kCircle)) circles.push_back(world.circle(id));
  return circles;
}

double energyOf(const std::vector<Circle>& circles, Vec gravity) {
  double energy = 0;
  for (const Circle& circle : circles) {
    const double rim = circle.spin * circle.r;
    energy += circle.mass() * (lengthSquared(velocityOf(circle)) / 2 + rim * rim / 4 -
                               circle.gravityScale * dot(gravity, centreOf(circle)));
  }
  return energy;
}

double energyOf(const World& world) { return energyOf(circlesOf(world), world.settings().gravity); }

double rmsSpeed(const std::vector<Circle>& circles) {
  double sum = 0;
  for (const Circle& circle : circles) sum += lengthSquared(velocityOf(circle));
  return std::sqrt(sum / static_cast<double>(circles.size()));
}

double rmsSpeed(const World& world) { return rmsSpeed(circlesOf(world)); }

double deepestOverlap(const World& world) {
  std::vector<Circle> circles = circlesOf(world);
  std::ranges::sort(circles, {}, [](const Circle& circle) { return circle.cx - circle.r; });
  double deepest = 0;
  for (std::size_t i = 0; i < circles.size(); ++i) {
    for (std::size_t j = i + 1; j < circles.size(); ++j) {
      const double reach = circles[i].r + circles[j].r;
      if (circles[j].cx - circles[i].cx > reach) break;
      const double depth = reach - length(centreOf(circles[i]) - centreOf(circles[j]));
      deepest = std::max(deepest, depth / std::min(circles[i].r, circles[j].r));
    }
  }
  return deepest;
}

double reachOutOfBox(const std::vector<Circle>& circles, double halfWidth, double halfHeight) {
  double furthest = -halfWidth;
  for (const Circle& circle : circles) {
    furthest = std::max({furthest, std::abs(circle.cx) + circle.r - halfWidth,
                         std::abs(circle.cy) + circle.r - halfHeight});
  }
  return furthest;
}

double reachOutOfBox(const World& world, double halfWidth, double halfHeight) {
  return reachOutOfBox(circlesOf(world), halfWidth, halfHeight);
}

Vec closestOnSegment(Vec from, Vec to, Vec point) {
  if (from == to) return from;
  return from + (to - from) *
                    std::clamp(dot(point - from, to - from) / lengthSquared(to - from), 0.0, 1.0);
}

bool isSameMotion(const World& a, const World& b) {
  const std::vector<Circle> first = circlesOf(a);
  const std::vector<Circle> second = circlesOf(b);
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [](const Circle& x, const Circle& y) {
                      return centreOf(x) == centreOf(y) && velocityOf(x) == velocityOf(y) &&
                             x.angle == y.angle && x.spin == y.spin;
                    });
}

std::vector<Event> eventsOver(World& world, int frames) {
  std::vector<Event> events;
  for (int frame = 0; frame < frames; ++frame) {
    world.step();
    events.insert(events.end(), world.events().begin(), world.events().end());
  }
  return events;
}

}  // namespace carom::test
