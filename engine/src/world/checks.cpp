#include "world/checks.hpp"

#include <cmath>
#include <limits>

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

void checkRadius(double radius) {
  checkPositive("r", radius);
  checkRange("r", radius, limits::kMinRadius, limits::kMaxRadius);
}

void checkMaterial(double restitution, double friction) {
  checkRange("restitution", restitution, 0, 1);
  checkRange("friction", friction, 0, limits::kMagnitude);
}

template <class Shape>
void checkCommon(const Shape& shape) {
  checkMagnitude("cx", shape.cx);
  checkMagnitude("cy", shape.cy);
  checkMagnitude("vx", shape.vx);
  checkMagnitude("vy", shape.vy);
  checkMaterial(shape.traits.restitution.value_or(1), shape.traits.friction.value_or(0));
}

template <class Shape>
FixedShape stored(const Shape& shape, Outline&& outline) {
  return {.outline = std::move(outline),
          .isSensor = shape.sensor,
          .surface = Surface::of(shape.traits),
          .motion = {{shape.cx, shape.cy}, {shape.vx, shape.vy}}};
}

void refuseInTutorial(const char* field, bool isUsed) {
  if (isUsed) throwJoined({"the \"tutorial\" solver cannot honour ", field});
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

void check(const Circle& circle) {
  checkCommon(circle);
  checkRadius(circle.r);
  checkPositive("m", circle.mass());
  if (!std::isfinite(circle.angle)) refuse("angle", "a finite number", circle.angle);
  checkRange("spin", circle.spin, -limits::kSpin, limits::kSpin);
}

void check(const Settings& settings) {
  if (settings.solver > Solver::kTutorial) {
    refuse("solver", "one of the solvers", static_cast<double>(settings.solver));
  }
  checkMagnitude("gravity.x", settings.gravity.x);
  checkMagnitude("gravity.y", settings.gravity.y);
  checkMaterial(settings.restitution, settings.friction);
  checkRange("damping", settings.damping, 0, limits::kMagnitude);
  checkRange("stopSpeed", settings.stopSpeed, 0, limits::kMagnitude);
  checkRange("maxCollisionsPerStep", settings.maxCollisionsPerStep, 1, limits::kCollisionsPerStep);

  const bool hasGravity = settings.gravity != Vec{};
  if (settings.solver == Solver::kExact && hasGravity && settings.damping > 0 &&
      settings.stopSpeed > 0) {
    throwJoined({"the \"exact\" solver cannot honour stopSpeed together with gravity"});
  }
  if (settings.solver != Solver::kTutorial) return;
  refuseInTutorial("gravity", hasGravity);
  refuseInTutorial("damping", settings.damping > 0);
  refuseInTutorial("stopSpeed", settings.stopSpeed > 0);
  checkHonoured(settings.solver, Surface{settings.restitution, settings.friction});
}

FixedShape checked(const FixedCircle& circle) {
  checkCommon(circle);
  checkRadius(circle.r);
  return stored(circle, {List<Vec>(1), circle.r});
}

FixedShape checked(const FixedPolygon& polygon) {
  checkCommon(polygon);
  const auto count = static_cast<double>(polygon.x.size());
  if (polygon.x.size() != polygon.y.size()) {
    throwJoined({"x and y must have the same length, got ", numberText(count).c_str(), " and ",
                 numberText(static_cast<double>(polygon.y.size())).c_str()});
  }
  checkRange("the number of vertices in x and y", count, 1, limits::kVertices);
  Outline outline{{}, 0, polygon.isClosed};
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
  return stored(polygon, std::move(outline));
}

void checkHonoured(Solver solver, const Surface& surface) {
  if (solver != Solver::kTutorial) return;
  refuseInTutorial("friction", surface.friction > 0);
  refuseInTutorial("restitution under 1", surface.isLossy());
  refuseInTutorial("group or mask", surface.isFiltered());
}

void checkHonoured(Solver solver, const FixedShape& shape) {
  if (solver != Solver::kTutorial) return;
  checkHonoured(solver, shape.surface);
  refuseInTutorial("a sensor", shape.isSensor);
  refuseInTutorial("vx or vy on a fixed shape", shape.isMoving());
}

}  // namespace carom
