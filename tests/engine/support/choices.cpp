#include "choices.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "scenes.hpp"

namespace carom::test {

Choices::Choices(Bytes bytes, const Style& style) : bytes_(bytes), style_(style) {
  if (const std::size_t byte = below(256); byte >= 240) spoiltNumber_ = byte - 240;
}

std::size_t Choices::below(std::size_t count) {
  return next_ < bytes_.size() ? bytes_[next_++] % count : 0;
}

double Choices::number(double usual, std::initializer_list<double> extremes) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (numbers_++ == spoiltNumber_) return among({kInfinity, -kInfinity, std::nan("")});
  return style_.isWild && oneIn(8) ? among(extremes) : usual;
}

double Choices::signedNumber(double usual) {
  return number(usual, {1e12, -1e12, 0.999e12, 1e9, -1e6, 1e-9, -1e-160, 1e-300, 5e-324});
}

double Choices::step() {
  const std::size_t kind = below(8);
  const std::size_t byte = below(256);
  if (kind > 4) return static_cast<double>(byte * 157 % 256) / 15.97 - 8;
  const std::size_t size = (byte % 17 + 1) / 2;
  const double whole = static_cast<double>(size) * (byte % 17 % 2 == 0 && size > 0 ? -1 : 1);
  return kind < 4 ? whole : whole + std::array{1e-13, -1e-9, 1e-6, -1e-3}[byte / 64];
}

Style Choices::style() {
  const double unit = among({1.0, 1.0, 10.0, 1e-3, 0.03, 0.125, 700.0, 1e6});
  const double away = std::min(1e11, unit * among({0.0, 0.0, 0.0, 0.0, 100.0, 1e4, 1e6, 1e8}));
  Style style{unit, {away, -away / 2}, oneIn(8), oneIn(8)};
  style.isBusy = !style.isPlain && !oneIn(3);
  return style;
}

Vec Choices::point() {
  return {signedNumber(style_.origin.x + step() * style_.unit),
          signedNumber(style_.origin.y + step() * style_.unit)};
}

Vec Choices::velocity() {
  const double pace = style_.unit * among({0.0, 1.0, 1.0, 5.0, 5.0, 30.0, 1e-4, 1000.0});
  return {signedNumber(step() * pace + 0), signedNumber(step() * pace + 0)};
}

double Choices::radius() {
  const double size = among({1.0, 1.0, 1.0, 0.5, 0.5, 2.0, 0.37, 0.81, 1.3, 3.0, 0.1, 0.01});
  return number(size * style_.unit, {1e-9, 1e9, 1e-4, 1e4});
}

double Choices::seconds() {
  return number(among({1.0 / 60, 1.0 / 60, 1.0 / 60, 1.0 / 144, 0.0, 1e-7, 0.1, 0.1, 0.25, 1.0}),
                {5e-324, 1e-17, 1.0 / 60 - 1e-9});
}

double Choices::restitution() { return number(among({1.0, 1.0, 0.0, 0.3, 0.9}), {1e-300}); }
double Choices::friction() { return number(among({0.0, 0.0, 0.3, 1.0}), {1e12, 1e-300}); }
double Choices::damping() { return number(among({0.0, 0.0, 0.0, 0.5, 20.0}), {1e12, 1e5, 1e-300}); }

Vec Choices::acceleration() {
  const Vec direction = among<Vec>({{0, -1}, {0, -1}, {1, 0}, {0.3, -0.7}});
  const Vec pull = direction * style_.unit * among({50.0, 50.0, 1.0, 1000.0});
  return {signedNumber(pull.x), signedNumber(pull.y)};
}

Settings Choices::settings() {
  Settings settings{.solver = among({Solver::kExact, Solver::kAuto, Solver::kAuto}),
                    .maxCollisionsPerStep = number(among({3e3, 3e3, 3e3, 10.0}), {1.0})};
  if (style_.isPlain) {
    if (oneIn(2)) settings.solver = Solver::kTutorial;
    return settings;
  }
  if (oneIn(2)) settings.gravity = acceleration();
  settings.restitution = restitution();
  settings.friction = friction();
  settings.damping = damping();
  settings.stopSpeed = number(among({0.0, 0.0, 0.5}) * style_.unit, {1e12, 1e-300});
  if (sometimes(4)) settings.rollingResistance = friction();
  if (sometimes(5)) {
    const double g = number(among({50.0, 1000.0}) * style_.unit, {1e12, 1e-300});
    settings.table = {g, friction(), friction() / 20, damping()};
  }
  if (sometimes(5)) settings.pairForce = PairForce{number(step() * style_.unit, {1e36})};
  return settings;
}

Traits Choices::traits() {
  Traits traits{.data = static_cast<std::uint32_t>(below(2))};
  if (style_.isPlain) return traits;
  if (oneIn(8)) traits.restitution = restitution();
  if (oneIn(8)) traits.friction = friction();
  if (sometimes(12)) traits.rollingResistance = friction();
  if (oneIn(12)) {
    traits.group = among({1U, 2U, 3U, 0U, 1U << 31});
    traits.mask = among({kAllGroups, 1U, 2U, 0U});
  }
  return traits;
}

Circle Choices::circle() {
  const Vec centre = point();
  const Vec motion = velocity();
  Circle circle{centre.x, centre.y, radius(), motion.x, motion.y};
  if (oneIn(4)) circle.m = number(among({1.0, 1e-3, 30.0, 1e6}), {1e308, 5e-324, 1e100, 1e-100});
  if (oneIn(4)) {
    circle.angle = number(step(), {1e308});
    circle.spin = number(10 * step(), {1e24, -1e24});
  }
  circle.traits = traits();
  if (sometimes(12)) {
    const Vec pull = acceleration();
    circle.ax = pull.x;
    circle.ay = pull.y;
  }
  if (sometimes(12)) circle.gravityScale = signedNumber(among({0.0, -1.0, 0.5, 3.0}));
  if (sometimes(12)) circle.damping = damping();
  if (sometimes(6)) {
    circle.spinX = number(10 * step(), {1e24, -1e24});
    circle.spinY = number(10 * step(), {1e24, 1e-300});
  }
  circle.puck = sometimes(8);
  if (sometimes(8)) circle.inertia = number(among({1.0, 0.1, 5.0}), {1e-6, 1e6});
  circle.fixedRotation = sometimes(10);
  if (sometimes(12)) {
    circle.motorSpin = number(step(), {1e24});
    circle.motorTorque = number(among({1.0, 100.0}) * std::pow(style_.unit, 4), {1e36, 1e-300});
  }
  if (sometimes(6)) circle.charge = number(step() * style_.unit * style_.unit, {1e36, -1e-300});
  return circle;
}

template <class Shape>
void Choices::finish(Shape& shape) {
  if (!style_.isPlain && oneIn(8)) {
    const Vec motion = velocity();
    shape.vx = motion.x;
    shape.vy = motion.y;
  }
  shape.sensor = !style_.isPlain && oneIn(8);
  shape.traits = traits();
  if (sometimes(4)) shape.angle = signedNumber(step());
  if (sometimes(4)) shape.spin = number(among({1.0, -0.3, 6.0, -60.0}), {1e6, -1e4, 1e-300});
  shape.oneWay = sometimes(8);
  if (sometimes(10)) shape.kick = number(among({5.0, 0.01, 200.0}) * style_.unit, {1e12, 1e-300});
  if (sometimes(10)) shape.surfaceSpeed = signedNumber(step() * style_.unit);
  if (shape.sensor && sometimes(2)) shape.gravity = acceleration();
  if (shape.sensor && sometimes(2)) shape.damping = damping();
  if (shape.sensor && sometimes(2)) shape.table = Patch{friction(), friction()};
  if (sometimes(16)) shape.traits.restitution = among({1.2, 2.0});
}

FixedCircle Choices::fixedCircle() {
  const Vec centre = oneIn(2) ? point() : style_.origin;
  const double size = among({12.0, 12.0, 10.0, 5.0, 3.0, 2.0, 1.0, 1.00001, 0.8, 0.3});
  FixedCircle ring{centre.x, centre.y, number(size * style_.unit, {1e-9, 1e9})};
  finish(ring);
  if (sometimes(3)) {
    const double start = step();
    ring.startAngle = number(start, {1e-300});
    ring.endAngle = start + among({3.0, std::numbers::pi, 6.0, 1.0, 0.01, -1.0});
  }
  ring.solid = sometimes(4) && !ring.startAngle && !ring.sensor && !ring.oneWay;
  return ring;
}

FixedPolygon Choices::fixedPolygon() {
  const double unit = style_.unit;
  FixedPolygon polygon;
  switch (below(4)) {
    case 0: {
      const double halfWidth = unit * among({10.0, 9.0, 4.0, 1.0});
      polygon = box(halfWidth, unit * among({10.0, 9.0, 2.0, 1.0}));
      break;
    }
    case 1: {
      // A wedge, down to a needle.
      const double opening = unit * among({6.0, 2.0, 1.01, 1.0, 1e-6});
      const double tip = unit * among({10.0, 100.0, 1e4});
      polygon = {{-opening, 0, opening}, {9 * unit, -tip, 9 * unit}, !oneIn(4)};
      break;
    }
    default:
      polygon.isClosed = !oneIn(3);
      for (std::size_t left = among({2, 3, 3, 4, 5, 6, 1}); left > 0; --left) {
        const bool repeats = !polygon.x.empty() && oneIn(8);
        polygon.x.push_back(repeats ? polygon.x.back() : signedNumber(step() * unit));
        polygon.y.push_back(repeats ? polygon.y.back() : signedNumber(step() * unit));
      }
  }
  const Vec centre = oneIn(4) ? point() : style_.origin;
  polygon.cx = centre.x;
  polygon.cy = centre.y;
  finish(polygon);
  if (sometimes(4)) polygon.r = radius();
  polygon.solid = sometimes(4) && polygon.isClosed && !polygon.sensor && !polygon.oneWay;
  return polygon;
}

Link Choices::link() {
  Link link{.type = among({LinkType::kRod, LinkType::kRope, LinkType::kSpring})};
  if (oneIn(2)) link.length = number(std::abs(step()) * style_.unit, {1e12, 1e-300});
  if (link.type == LinkType::kSpring) {
    link.hertz = number(among({2.0, 0.1, 30.0, 1000.0}), {1e6, 1e-6});
    link.dampingRatio = friction();
  }
  if (oneIn(4))
    link.maxTension = number(among({1.0, 300.0, 1e5}) * std::pow(style_.unit, 3), {1e36, 1e-300});
  if (link.type == LinkType::kSpring && oneIn(3))
    link.stiffness = number(among({10.0, 1e4, 1e9}) * style_.unit * style_.unit, {1e36, 1e-300});
  link.collide = !oneIn(4);
  return link;
}

Attractor Choices::attractor() {
  const Vec centre = point();
  Attractor attractor{centre.x, centre.y, 0, among({-2.0, -1.0, 0.0, 1.0})};
  const double strength = among({50.0, -50.0, 1000.0}) * std::pow(style_.unit, 1 - attractor.power);
  attractor.strength = signedNumber(std::clamp(strength, -1e12, 1e12));
  if (oneIn(2)) attractor.r = number(5 * style_.unit, {1e-9, 1e9});
  attractor.mask = among({kAllGroups, kAllGroups, 2U});
  return attractor;
}

LinkTarget Choices::linkTarget(bool hasPoint) {
  LinkTarget target;
  if (hasPoint && oneIn(2)) target.x = signedNumber(style_.origin.x + step() * style_.unit);
  if (!target.x || oneIn(2)) target.length = number(std::abs(step()) * style_.unit, {1e12, 1e-300});
  return target;
}

Target Choices::target() {
  Target target;
  const std::size_t named = 1 + below(7);
  if ((named & 1U) != 0) target.cx = signedNumber(style_.origin.x + step() * style_.unit);
  if ((named & 2U) != 0) target.cy = signedNumber(style_.origin.y + step() * style_.unit);
  if ((named & 4U) != 0) target.angle = signedNumber(step());
  return target;
}

}  // namespace carom::test
