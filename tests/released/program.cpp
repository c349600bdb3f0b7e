// Written against release 1.0, and never to be edited: it must build and pass in every later one.
// It fills the structs in order, as well as by name.

#include <carom/world.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

namespace {

void expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("failed: %s\n", what);
  std::exit(1);
}

bool near(double value, double known) { return std::abs(value - known) < 1e-9; }

void structsKeepTheirOrder() {
  carom::World world({carom::Solver::kExact, {0, -2}, 0.5, 0.25, 0.125, 0, 1000});
  const carom::Settings& settings = world.settings();
  expect(settings.gravity.y == -2 && settings.restitution == 0.5 && settings.friction == 0.25 &&
             settings.damping == 0.125 && settings.maxCollisionsPerStep == 1000,
         "settings");

  const carom::Traits traits{0.75, 0.5, 2, 6, 77};
  const carom::Circle circle = world.circle(world.addCircle({1, 2, 3, 4, 5, 6, 0.5, 8, traits}));
  expect(circle.cx == 1 && circle.cy == 2 && circle.r == 3 && circle.vx == 4 && circle.vy == 5 &&
             circle.mass() == 6 && circle.angle == 0.5 && near(circle.spin, 8),
         "a circle");
  expect(circle.traits.restitution == 0.75 && circle.traits.friction == 0.5 &&
             circle.traits.group == 2 && circle.traits.mask == 6 && circle.traits.data == 77,
         "traits");

  const auto ring = world.fixedCircle(world.addFixedCircle({1, 2, 30, 4, 5, true, traits}));
  expect(ring.r == 30 && ring.vy == 5 && ring.sensor && ring.traits.data == 77, "a fixed circle");

  const carom::Id id = world.addFixedPolygon({{50, 60, 70}, {0, 9, 0}, true, 1, 2, 3, 4, true});
  const carom::FixedPolygon polygon = world.fixedPolygon(id);
  expect(polygon.x[2] == 70 && polygon.y[1] == 9 && polygon.isClosed && polygon.cy == 2 &&
             polygon.vy == 4 && polygon.sensor && world.kindOf(id) == carom::Kind::kFixedPolygon,
         "a polygon");
}

/// Equal masses meet after a second and swap velocities; the second then meets a wall after three.
void aGameRuns() {
  carom::World world;
  world.reserve(2);
  const carom::Id cue = world.addCircle({.cx = 0, .cy = 0, .r = 1, .m = 2});
  const carom::Id ball = world.addCircle({.cx = 12, .cy = 0, .r = 1, .m = 2});
  const carom::Id wall = world.addSegment({33, -5}, {33, 5});
  world.applyImpulse(cue, {20, 0});
  world.watch(carom::EventType::kHit, ball);

  const auto hit = world.cast({0, 0, 20, 0, 1, {}, {&cue, 1}});
  expect(hit && hit->id == ball && near(hit->fraction, 0.5), "a cast");

  carom::World preview = world;
  world.step(4);
  preview.step(4);
  expect(world.events().size() == 2 && world.events()[1].b == wall, "two hits");
  expect(near(world.events()[0].time, 1) && near(world.events()[0].impulse, 20), "the first hit");
  expect(preview.circle(ball).cx == world.circle(ball).cx, "a copy");

  carom::CircleArrays arrays;
  world.read(arrays);
  expect(near(arrays.cx[0], 10) && near(arrays.cx[1], 22) && near(arrays.vx[1], -10), "the ends");
  expect(world.stats().collisions == 2 && near(world.stats().kineticEnergy, 100), "the stats");
  expect(world.queryPoint({22, 0}, {carom::Kind::kCircle}).at(0) == ball, "a query");
  expect(near(world.dragTo(ball, {50, 0}).x, 32), "a drag");

  carom::Circle circle = world.circle(cue);
  circle.r = -3;
  std::string message;
  try {
    world.set(cue, circle);
  } catch (const carom::Error& error) {
    message = error.what();
  }
  expect(message == "r must be a positive number, got -3", "an error");
  expect(world.remove(cue) && world.ids(carom::Kind::kCircle).size() == 1, "a removal");
}

}  // namespace

int main() {
  structsKeepTheirOrder();
  aGameRuns();
  std::puts("passed");
}
