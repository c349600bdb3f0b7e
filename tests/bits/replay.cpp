// Reads calls, a name and its numbers on each line, and writes what it is asked to record as raw
// doubles. `replay` in calls.mjs does the same through the wasm.

#include <cstdio>
#include <initializer_list>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "carom/world.hpp"

namespace {

using namespace carom;

void write(std::initializer_list<double> numbers) {
  std::fwrite(numbers.begin(), sizeof(double), numbers.size(), stdout);
}

void step(World& world, double dt) {
  world.step(dt);
  for (const Event& event : world.events()) write({event.time, event.impulse});
}

void record(const World& world) {
  for (const Id id : world.ids(Kind::kCircle)) {
    const Circle circle = world.circle(id);
    write({circle.cx, circle.cy, circle.vx, circle.vy, circle.angle, circle.spin});
  }
  const Stats stats = world.stats();
  write({world.time(), stats.kineticEnergy, static_cast<double>(stats.collisions)});
}

FixedPolygon polygonOf(const std::vector<double>& n) {
  FixedPolygon polygon{.isClosed = true};
  for (std::size_t index = 0; index < n.size(); index += 2) {
    polygon.x.push_back(n[index]);
    polygon.y.push_back(n[index + 1]);
  }
  return polygon;
}

void call(World& world, const std::string& name, const std::vector<double>& n) {
  const auto id = [&] { return static_cast<Id>(n[0]); };
  if (name == "configure") {
    world.configure({static_cast<Solver>(static_cast<int>(n[0])), {n[1], n[2]}, n[3], n[4], n[5]});
  }
  if (name == "circle") world.addCircle({n[0], n[1], n[2], n[3], n[4]});
  if (name == "ring") world.addFixedCircle({n[0], n[1], n[2], n[3], n[4], n[5] != 0});
  if (name == "polygon") world.addFixedPolygon(polygonOf(n));
  if (name == "resize") {
    Circle circle = world.circle(id());
    circle.r = n[1];
    world.set(id(), circle);
  }
  if (name == "remove") world.remove(id());
  if (name == "push") world.applyImpulse(id(), {n[1], n[2]});
  if (name == "drag") world.dragTo(id(), {n[1], n[2]});
  if (name == "step") step(world, n[0]);
  if (name == "record") record(world);
}

}  // namespace

int main() {
  World world;
  for (const EventType type : {EventType::kHit, EventType::kEnter, EventType::kLeave}) {
    world.watch(type);
  }
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    call(world, name, {std::istream_iterator<double>(words), {}});
  }
}
