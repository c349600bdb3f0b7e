#include "reference.hpp"

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace {

/// A root of |d + w·t| = reach by the school formula: the first, or from inside the second.
double meeting(Vec d, Vec w, double reach, bool isInside) {
  const double a = dot(w, w);
  const double b = dot(d, w);
  const double discriminant = b * b - a * (dot(d, d) - reach * reach);
  if (discriminant <= 0 || (!isInside && b >= 0)) return INFINITY;
  return (-b + (isInside ? 1 : -1) * std::sqrt(discriminant)) / a;
}

struct Collision {
  double time;
  Circle* circle = nullptr;
  Circle* other = nullptr;
  /// With no other circle: a point on the line of the normal.
  Vec point{};

  void consider(const Collision& candidate) {
    if (candidate.time < time) *this = candidate;
  }
};

void considerEdge(Circle& circle, Vec from, Vec to, Collision& first) {
  const Vec centre = centreOf(circle);
  const Vec velocity = velocityOf(circle);
  for (const Vec vertex : {from, to}) {
    first.consider({meeting(centre - vertex, velocity, circle.r, false), &circle, nullptr, vertex});
  }
  Vec normal = leftOf(to - from) / length(to - from);
  if (dot(centre - from, normal) < 0) normal = -normal;
  if (dot(velocity, normal) >= 0) return;
  const double time = (circle.r - dot(centre - from, normal)) / dot(velocity, normal);
  const Vec foot = centre + velocity * time - normal * circle.r;
  if (time >= 0 && dot(foot - from, foot - to) <= 0) first.consider({time, &circle, nullptr, foot});
}

Collision firstCollision(Scene& scene, double seconds) {
  Collision first{seconds};
  for (Circle& circle : scene.circles) {
    for (Circle* other = scene.circles.data(); other != &circle; ++other) {
      first.consider({meeting(centreOf(circle) - centreOf(*other),
                              velocityOf(circle) - velocityOf(*other), circle.r + other->r, false),
                      &circle, other});
    }
    for (const FixedCircle& ring : scene.fixedCircles) {
      const Vec offset = centreOf(circle) - Vec{ring.cx, ring.cy};
      const bool isInside = length(offset) < ring.r;
      first.consider({meeting(offset, velocityOf(circle),
                              ring.r + (isInside ? -circle.r : circle.r), isInside),
                      &circle,
                      nullptr,
                      {ring.cx, ring.cy}});
    }
    for (const FixedPolygon& polygon : scene.fixedPolygons) {
      const std::size_t count = polygon.x.size();
      for (std::size_t index = polygon.isClosed ? 0 : 1; index < count; ++index) {
        const std::size_t before = (index + count - 1) % count;
        considerEdge(circle, {polygon.x[before], polygon.y[before]},
                     {polygon.x[index], polygon.y[index]}, first);
      }
    }
  }
  return first;
}

void accelerate(Circle& circle, Vec change) {
  circle.vx += change.x;
  circle.vy += change.y;
}

}  // namespace

int runByBruteForce(Scene& scene, double seconds) {
  for (int collisions = 0;; ++collisions) {
    const Collision first = firstCollision(scene, seconds);
    seconds -= first.time;
    for (Circle& circle : scene.circles) {
      circle.cx += circle.vx * first.time;
      circle.cy += circle.vy * first.time;
    }
    if (first.circle == nullptr) return collisions;

    Circle& a = *first.circle;
    const Vec line = centreOf(a) - (first.other != nullptr ? centreOf(*first.other) : first.point);
    const Vec normal = line / length(line);
    if (first.other == nullptr) {
      accelerate(a, normal * (-2 * dot(velocityOf(a), normal)));
      continue;
    }
    Circle& b = *first.other;
    const Vec impulse =
        normal * (2 * dot(velocityOf(b) - velocityOf(a), normal) / (1 / a.mass() + 1 / b.mass()));
    accelerate(a, impulse / a.mass());
    accelerate(b, -impulse / b.mass());
  }
}

Vec afterASecondAmongPegs(const Scene& scene) {
  const Vec gravity = scene.settings.gravity;
  Vec centre = centreOf(scene.circles[0]);
  Vec velocity = velocityOf(scene.circles[0]);
  constexpr double kLongest = 1e-4;
  double dt = kLongest;
  for (double left = 1; left > 0;) {
    dt = std::min(dt, left);
    const Vec next = centre + velocity * dt + gravity * (dt * dt / 2);
    Vec fromPeg;
    for (const FixedCircle& peg : scene.fixedCircles) {
      const Vec offset = next - Vec{peg.cx, peg.cy};
      const double reach = scene.circles[0].r + peg.r;
      if (lengthSquared(offset) < reach * reach && dot(offset, velocity) < 0) fromPeg = offset;
    }
    if (fromPeg == Vec{}) {
      centre = next;
      velocity += gravity * dt;
      left -= dt;
    } else if (dt > 1e-15) {
      dt /= 2;
    } else {
      velocity -= fromPeg * ((1 + scene.settings.restitution) * dot(fromPeg, velocity) /
                             lengthSquared(fromPeg));
      dt = kLongest;
    }
  }
  return centre;
}

}  // namespace carom::test
