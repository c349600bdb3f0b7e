// A workload as sections/native.mjs writes it, so that both builds start from the same bits.
// Each line is a word and its numbers:
//   settings GRAVITY_X GRAVITY_Y RESTITUTION FRICTION
//   circle CX CY R VX VY
//   ring CX CY R
//   polygon IS_CLOSED SPIN X Y X Y ...
//   rope A B X Y LENGTH, with the circles counted from 1, and a B of 0 for the point

#pragma once

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "carom/world.hpp"

struct Scene {
  carom::Settings settings;
  std::vector<carom::Circle> circles;
  std::vector<carom::FixedCircle> rings;
  std::vector<carom::FixedPolygon> polygons;
  std::vector<carom::Link> ropes;

  [[nodiscard]] carom::World load() const {
    carom::World world(settings);
    world.reserve(circles.size());
    for (const auto& circle : circles) world.addCircle(circle);
    for (const auto& ring : rings) world.addFixedCircle(ring);
    for (const auto& polygon : polygons) world.addFixedPolygon(polygon);
    for (const auto& rope : ropes) world.addLink(rope);
    return world;
  }
};

inline void readLine(const std::string& line, Scene& scene) {
  std::istringstream words(line);
  std::string kind;
  words >> kind;
  if (kind == "settings") {
    auto& settings = scene.settings;
    words >> settings.gravity.x >> settings.gravity.y >> settings.restitution >> settings.friction;
  } else if (kind == "circle") {
    auto& circle = scene.circles.emplace_back();
    words >> circle.cx >> circle.cy >> circle.r >> circle.vx >> circle.vy;
  } else if (kind == "ring") {
    auto& ring = scene.rings.emplace_back();
    words >> ring.cx >> ring.cy >> ring.r;
  } else if (kind == "polygon") {
    auto& polygon = scene.polygons.emplace_back();
    words >> polygon.isClosed >> polygon.spin;
    while (words && !words.eof()) words >> polygon.x.emplace_back() >> polygon.y.emplace_back();
  } else if (kind == "rope") {
    auto& rope = scene.ropes.emplace_back(carom::Link{.type = carom::LinkType::kRope});
    words >> rope.a >> rope.b.emplace() >> rope.x >> rope.y >> rope.length.emplace();
    if (rope.b == 0U) rope.b.reset();
  } else {
    words.setstate(std::ios::failbit);
  }
  if (!words) throw std::runtime_error("not a line of a workload: " + line);
}

inline Scene readScene(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot open " + path);
  Scene scene;
  for (std::string line; std::getline(file, line);) readLine(line, scene);
  return scene;
}
