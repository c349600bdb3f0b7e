#include "world/checks.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "carom/limits.hpp"

namespace carom {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

[[noreturn]] void throwJoined(std::initializer_list<const char*> parts) {
  std::string message;
  for (const char* part : parts) message += part;
  throw Error(message);
}

void checkPositive(const char* field, double value) {
  if (!(value > 0 && value <= kLargest)) refuse(field, "a positive number", value);
}

void checkNotNegative(const char* field, double value) {
  checkRange(field, value, 0, limits::kMagnitude);
}

void checkMaterial(double restitution, double friction, double rollingResistance,
                   double mostRestitution = 1) {
  checkRange("restitution", restitution, 0, mostRestitution);
  checkNotNegative("friction", friction);
  checkNotNegative("rollingResistance", rollingResistance);
}

void checkCommon(Vec centre, Vec velocity, const Traits& traits, double mostRestitution = 1) {
  checkMagnitude("cx", centre.x);
  checkMagnitude("cy", centre.y);
  checkMagnitude("vx", velocity.x);
  checkMagnitude("vy", velocity.y);
  checkMaterial(traits.restitution.value_or(1), traits.friction.value_or(0),
                traits.rollingResistance.value_or(0), mostRestitution);
}

void checkAngle(const char* field, double angle) {
  checkRange(field, angle, -limits::kFixedAngle, limits::kFixedAngle);
}

void checkStrength(const char* field, double value) {
  checkRange(field, value, -limits::kStrength, limits::kStrength);
}

void checkPositiveStrength(const char* field, std::optional<double> value) {
  checkPositive(field, value.value_or(1));
  checkRange(field, value.value_or(1), 0, limits::kStrength);
}

void checkPower(const char* field, double power) {
  if (!(power >= -2 && power <= 1 && power == std::floor(power)))
    refuse(field, "-2, -1, 0 or 1", power);
}

void checkSeconds(double seconds) {
  checkPositive("seconds", seconds);
  checkNotNegative("seconds", seconds);
}

void checkCloth(const Patch& cloth) {
  checkNotNegative("table.sliding", cloth.sliding.value_or(0));
  checkNotNegative("table.rolling", cloth.rolling.value_or(0));
  checkNotNegative("table.spinning", cloth.spinning.value_or(0));
}

void checkGravity(Vec gravity) {
  checkMagnitude("gravity.x", gravity.x);
  checkMagnitude("gravity.y", gravity.y);
}

FixedShape checkedFixed(const Manner& manner, const Traits& traits, Course course) {
  checkCommon(course.centre, course.rates.velocity, traits, limits::kFixedRestitution);
  checkAngle("angle", course.angle);
  checkRange("spin", course.rates.spin, -limits::kFixedSpin, limits::kFixedSpin);
  checkNotNegative("kick", manner.kick);
  checkMagnitude("surfaceSpeed", manner.surfaceSpeed);
  checkGravity(manner.gravity.value_or(Vec{}));
  checkNotNegative("damping", manner.damping.value_or(0));
  if (manner.isZone() && !manner.isSensor) {
    throwJoined(
        {manner.gravity ? "gravity" : "damping", " makes a zone, so the shape must be a sensor"});
  }
  if (manner.isSolid && (manner.isSensor || manner.isOneWay)) {
    throwJoined({"solid keeps circles out, so the shape cannot be ",
                 manner.isSensor ? "a sensor" : "oneWay"});
  }
  checkCloth(manner.patch.value_or(Patch{}));
  if (manner.patch && !manner.isSensor)
    throwJoined({"table makes a patch of cloth, so the shape must be a sensor"});
  if (const std::optional<Move> move = std::exchange(course.move, {})) {
    check(*move);
    course.begin(*move);
    checkMove(course);
  }
  return {.outline = {}, .manner = manner, .surface = Surface::of(traits), .course = course};
}

template <class Shape>
FixedShape checkedFixed(const Shape& shape) {
  return checkedFixed(
      {shape.sensor, shape.oneWay, shape.kick, shape.surfaceSpeed, shape.gravity, shape.damping,
       shape.table, shape.solid},
      shape.traits,
      {{shape.cx, shape.cy}, shape.angle, {{shape.vx, shape.vy}, shape.spin}, shape.move});
}

void checkHonoured(Solver solver, const Surface& surface) {
  checkHonoured(solver, "friction", surface.material.friction > 0);
  checkHonoured(solver, "rollingResistance", surface.material.rollingResistance > 0);
  checkHonoured(solver, "restitution under 1", surface.material.isLossy());
  checkHonoured(solver, "group or mask", surface.isFiltered());
}

}  // namespace

void refuse(const char* field, const char* rule, double value) {
  throwJoined({field, " must be ", rule, ", got ", numberText(value).c_str()});
}

void fail(const char* before, double value, const char* after) {
  throwJoined({before, numberText(value).c_str(), after});
}

void checkMagnitude(const char* field, double value) {
  if (!limits::allows(value)) refuse(field, "a finite number within ±1e12", value);
}

void checkRange(const char* field, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throwJoined({field, " must be a number from ", numberText(least).c_str(), " to ",
               numberText(most).c_str(), ", got ", numberText(value).c_str()});
}

void checkRadius(double radius) {
  checkPositive("r", radius);
  checkRange("r", radius, limits::kMinRadius, limits::kMaxRadius);
}

void check(const Circle& circle) {
  checkCommon({circle.cx, circle.cy}, {circle.vx, circle.vy}, circle.traits);
  checkRadius(circle.r);
  checkPositive("m", circle.mass());
  if (!std::isfinite(circle.angle)) refuse("angle", "a finite number", circle.angle);
  checkRange("spin", circle.spin, -limits::kSpin, limits::kSpin);
  checkRange("spinX", circle.spinX, -limits::kSpin, limits::kSpin);
  checkRange("spinY", circle.spinY, -limits::kSpin, limits::kSpin);
  checkRange("inertia", circle.inertia.value_or(1), 1 / limits::kInertia, limits::kInertia);
  checkRange("motorSpin", circle.motorSpin, -limits::kSpin, limits::kSpin);
  checkRange("motorTorque", circle.motorTorque, 0, limits::kStrength);
  checkStrength("charge", circle.charge);
  checkMagnitude("ax", circle.ax);
  checkMagnitude("ay", circle.ay);
  checkMagnitude("gravityScale", circle.gravityScale);
  checkNotNegative("damping", circle.damping.value_or(0));
}

void check(const Attractor& attractor) {
  checkMagnitude("cx", attractor.cx);
  checkMagnitude("cy", attractor.cy);
  checkStrength("strength", attractor.strength);
  checkPower("power", attractor.power);
  checkPositive("r", attractor.r.value_or(1));
  checkNotNegative("r", attractor.r.value_or(1));
}

void check(const Link& link) {
  if (link.type > LinkType::kSpring)
    refuse("type", "one of the links", static_cast<double>(link.type));
  if (link.b == link.a)
    refuse("b", "another circle than a, as a link cannot join one to itself", link.a);
  checkMagnitude("x", link.x);
  checkMagnitude("y", link.y);
  checkRange("length", link.length.value_or(0), 0, limits::kLinkLength);
  checkRange("hertz", link.hertz, 1 / limits::kHertz, limits::kHertz);
  checkNotNegative("dampingRatio", link.dampingRatio);
  checkPositiveStrength("stiffness", link.stiffness);
  checkPositiveStrength("maxTension", link.maxTension);
  if (!link.move) return;
  const auto [to, seconds] = *link.move;
  if (to == LinkTarget{}) throwJoined({"a link's move must name x, y or length"});
  checkMagnitude("x", to.x.value_or(0));
  checkMagnitude("y", to.y.value_or(0));
  checkRange("length", to.length.value_or(0), 0, limits::kLinkLength);
  checkSeconds(seconds);
}

void check(const Move& move) {
  if (move.to == Target{}) throwJoined({"a move must name cx, cy or angle"});
  checkMagnitude("cx", move.to.cx.value_or(0));
  checkMagnitude("cy", move.to.cy.value_or(0));
  checkAngle("angle", move.to.angle.value_or(0));
  checkSeconds(move.seconds);
}

void checkMove(const Course& course) {
  if (limits::allows(course.rates.velocity) && std::abs(course.rates.spin) <= limits::kFixedSpin)
    return;
  refuse("seconds", "long enough for a speed within ±1e12 and a spin within ±1e6",
         course.move.value_or(Move{}).seconds);
}

void check(const Settings& settings) {
  if (settings.solver > Solver::kTutorial) {
    refuse("solver", "one of the solvers", static_cast<double>(settings.solver));
  }
  checkGravity(settings.gravity);
  checkMaterial(settings.restitution, settings.friction, settings.rollingResistance);
  checkNotNegative("damping", settings.damping);
  checkNotNegative("stopSpeed", settings.stopSpeed);
  checkRange("maxCollisionsPerStep", settings.maxCollisionsPerStep, 1, limits::kCollisionsPerStep);

  if (const std::optional<Table>& table = settings.table) {
    checkPositive("table.g", table->g);
    checkNotNegative("table.g", table->g);
    checkCloth({table->sliding, table->rolling, table->spinning});
    checkHonoured(settings.solver, "table");
  }
  if (const std::optional<PairForce>& force = settings.pairForce) {
    checkStrength("pairForce.strength", force->strength);
    checkPower("pairForce.power", force->power);
    checkHonoured(settings.solver, "pairForce");
  }
  checkHonoured(settings.solver, "gravity", settings.gravity != Vec{});
  checkHonoured(settings.solver, "damping", settings.damping > 0);
  checkHonoured(settings.solver, "stopSpeed", settings.stopSpeed > 0);
  checkHonoured(settings.solver,
                Surface{{settings.restitution, settings.friction, settings.rollingResistance}});
}

FixedShape checked(const FixedCircle& circle) {
  FixedShape shape = checkedFixed(circle);
  checkRadius(circle.r);
  shape.outline = {std::vector<Vec>(1), circle.r};
  if (circle.startAngle && circle.endAngle) {
    checkAngle("startAngle", *circle.startAngle);
    checkAngle("endAngle", *circle.endAngle);
    if (circle.solid) throwJoined({"solid needs a whole ring, and an arc has no inside"});
    shape.outline.arc = Arc::between(*circle.startAngle, *circle.endAngle);
  } else if (circle.startAngle || circle.endAngle) {
    throwJoined({"an arc needs both startAngle and endAngle, got only ",
                 circle.startAngle ? "startAngle" : "endAngle"});
  }
  return shape;
}

FixedShape checked(const FixedPolygon& polygon) {
  FixedShape shape = checkedFixed(polygon);
  checkRange("r", polygon.r, 0, limits::kMaxRadius);
  const auto count = static_cast<double>(polygon.x.size());
  if (polygon.x.size() != polygon.y.size()) {
    throwJoined({"x and y must have the same length, got ", numberText(count).c_str(), " and ",
                 numberText(static_cast<double>(polygon.y.size())).c_str()});
  }
  checkRange("the number of vertices in x and y", count, 1, limits::kVertices);
  if (polygon.solid && !polygon.isClosed) throwJoined({"solid needs a polygon that isClosed"});
  Outline& outline = shape.outline = {{}, 0, polygon.r, polygon.isClosed};
  outline.vertices.reserve(polygon.x.size());
  for (std::size_t index = 0; index < polygon.x.size(); ++index) {
    const Vec vertex{polygon.x[index], polygon.y[index]};
    if (!limits::allows(vertex)) {
      const bool isX = !limits::allows(vertex.x);
      const std::string field = (isX ? "x[" : "y[") + numberText(static_cast<double>(index)) + "]";
      checkMagnitude(field.c_str(), isX ? vertex.x : vertex.y);
    }
    outline.vertices.push_back(vertex);
  }
  return shape;
}

void checkHonoured(Solver solver, const char* feature, bool isUsed) {
  if (solver == Solver::kTutorial && isUsed) {
    throwJoined({"the \"tutorial\" solver cannot honour ", feature});
  }
}

void checkHonoured(Solver solver, const Circle& circle) {
  if (solver != Solver::kTutorial) return;
  checkHonoured(solver, Surface::of(circle.traits));
  checkHonoured(solver, "ax or ay", circle.ax != 0 || circle.ay != 0);
  checkHonoured(solver, "spinX or spinY", circle.spinX != 0 || circle.spinY != 0);
  checkHonoured(solver, "puck", circle.puck);
  checkHonoured(solver, "inertia", circle.inertia.has_value());
  checkHonoured(solver, "fixedRotation", circle.fixedRotation);
  checkHonoured(solver, "motorSpin or motorTorque",
                circle.motorSpin != 0 || circle.motorTorque != 0);
  checkHonoured(solver, "charge", circle.charge != 0);
  checkHonoured(solver, "gravityScale", circle.gravityScale != 1);
  checkHonoured(solver, "damping", circle.damping.value_or(0) > 0);
}

void checkHonoured(Solver solver, const Stage& stage) {
  if (solver != Solver::kTutorial) return;
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
    if (stage.circles.bodies[slot].isAlive()) checkHonoured(solver, stage.circleAt(slot));
  }
  for (const FixedShape& shape : stage.fixed) checkHonoured(solver, shape);
  checkHonoured(solver, "a link", stage.census.links > 0);
  checkHonoured(solver, "an attractor", !stage.attractors.empty());
}

void checkHonoured(Solver solver, const FixedShape& shape) {
  if (solver != Solver::kTutorial) return;
  checkHonoured(solver, shape.surface);
  checkHonoured(solver, "restitution over 1", shape.surface.material.restitution > 1);
  checkHonoured(solver, "solid", shape.manner.isSolid);
  checkHonoured(solver, "a sensor", shape.manner.isSensor);
  checkHonoured(solver, "moveTo", shape.course.move.has_value());
  checkHonoured(solver, "vx or vy on a fixed shape", shape.course.rates.velocity != Vec{});
  checkHonoured(solver, "spin on a fixed shape", shape.course.rates.spin != 0);
  checkHonoured(solver, "angle on a fixed shape", shape.course.angle != 0);
  checkHonoured(solver, "r on a polygon", shape.outline.thickness > 0);
  checkHonoured(solver, "startAngle and endAngle", shape.outline.arc.has_value());
  checkHonoured(solver, "oneWay", shape.manner.isOneWay);
  checkHonoured(solver, "kick", shape.manner.kick > 0);
  checkHonoured(solver, "surfaceSpeed", shape.manner.surfaceSpeed != 0);
}

}  // namespace carom
