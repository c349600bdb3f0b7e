#include "linkages.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::test {
namespace {

double spanOf(const Link& link, const std::vector<Circle>& circles) {
  const Vec end = link.b ? centreOf(circles[*link.b - 1]) : Vec{link.x, link.y};
  return length(centreOf(circles[link.a - 1]) - end);
}

double restLengthOf(const Link& link, const Scene& scene) {
  return link.length.value_or(spanOf(link, scene.circles));
}

}  // namespace

void addChain(Scene& scene, const Circle& first, Vec pitch, int count) {
  for (int index = 0; index < count; ++index) {
    Circle& circle = scene.circles.emplace_back(first);
    circle.cx += pitch.x * index;
    circle.cy += pitch.y * index;
    const auto id = static_cast<Id>(scene.circles.size());
    if (index > 0) scene.links.push_back({.a = id - 1, .b = id});
  }
}

Scene hangingChain(int count, double endMass) {
  Scene scene{.settings = {.gravity = {0, -1000}}, .links = {{.a = 1}}};
  addChain(scene, {.cy = -10, .r = 4, .m = 1}, {0, -10}, count);
  scene.circles.back().m = endMass;
  return scene;
}

Scene squareNet(int side, double pitch, double r, const Link& like, bool isBraced) {
  Scene scene;
  const auto joinBack = [&](int places) {
    Link& link = scene.links.emplace_back(like);
    link.a = static_cast<Id>(scene.circles.size());
    link.b = link.a - places;
  };
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      scene.circles.push_back({.cx = column * pitch, .cy = row * pitch, .r = r, .m = 1});
      if (column > 0) joinBack(1);
      if (row > 0) joinBack(side);
      if (isBraced && row > 0 && column > 0) joinBack(side + 1);
    }
  }
  return scene;
}

Scene spokedWheel(int spokes, double radius) {
  Scene scene{.circles = {{.r = 10}}};
  for (int index = 0; index < spokes; ++index) {
    const Vec centre = heading(2 * std::numbers::pi * index / spokes) * radius;
    scene.circles.push_back({centre.x, centre.y, 10});
    const auto id = static_cast<Id>(index + 2);
    scene.links.push_back({.a = 1, .b = id});
    scene.links.push_back({.a = id, .b = index + 1 < spokes ? id + 1 : 2});
  }
  return scene;
}

void spinUp(Scene& scene, double spin) {
  for (Circle& circle : scene.circles) {
    circle.vx = -spin * circle.cy;
    circle.vy = spin * circle.cx;
  }
}

bool isSpringy(const Link& link) {
  return link.type == LinkType::kSpring && link.hertz <= kStiffestHertz;
}

double stiffnessOf(const Link& spring, const Circle& a, const Circle* b) {
  if (spring.stiffness) return *spring.stiffness;
  const double omega = 2 * std::numbers::pi * spring.hertz;
  return omega * omega / (1 / a.mass() + (b != nullptr ? 1 / b->mass() : 0));
}

double worstStretch(const Scene& scene, const std::vector<Circle>& circles) {
  double worst = 0;
  for (const Link& link : scene.links) {
    if (isSpringy(link)) continue;
    const double stretch = spanOf(link, circles) / restLengthOf(link, scene) - 1;
    if (std::isnan(stretch)) return INFINITY;
    worst = std::max(worst, link.type == LinkType::kRope ? stretch : std::abs(stretch));
  }
  return worst;
}

double energyOf(const Scene& scene, const std::vector<Circle>& circles) {
  double energy = energyOf(circles, scene.settings.gravity);
  for (const Link& link : scene.links) {
    if (!isSpringy(link)) continue;
    const double stretch = spanOf(link, circles) - restLengthOf(link, scene);
    const Circle* other = link.b ? &circles[*link.b - 1] : nullptr;
    energy += stiffnessOf(link, circles[link.a - 1], other) * stretch * stretch / 2;
  }
  return energy;
}

Vec momentumOf(const std::vector<Circle>& circles) {
  Vec momentum;
  for (const Circle& circle : circles) momentum += velocityOf(circle) * circle.mass();
  return momentum;
}

double angularMomentumOf(const std::vector<Circle>& circles) {
  double mass = 0;
  double aboutOrigin = 0;
  Vec moment;
  for (const Circle& circle : circles) {
    mass += circle.mass();
    moment += centreOf(circle) * circle.mass();
    aboutOrigin += circle.mass() * (cross(centreOf(circle), velocityOf(circle)) +
                                    circle.spin * circle.r * circle.r / 2);
  }
  return aboutOrigin - cross(moment / mass, momentumOf(circles));
}

}  // namespace carom::test
