// The motion comes from + − × ÷ alone. It is chaotic, so the order of the rules, and of the
// operations within them, is part of the result.

#include "step/tutorial.hpp"

#include "carom/limits.hpp"

namespace carom {
namespace {

struct FrameCircle {
  Slot slot;
  Id id;
  Vec centre;
  Vec velocity;
  double radius;
  double mass;
};

class Frame {
 public:
  explicit Frame(const Run& run) : run_(run) {
    const Circles& circles = run.stage.circles;
    for (Slot slot = 0; slot < circles.size(); ++slot) {
      const Body& body = circles.bodies[slot];
      if (!body.isAlive()) continue;
      balls.push_back({slot, circles.ids[slot], body.motion.position, body.motion.velocity,
                       body.radius, circles.masses[slot]});
    }
  }

  std::vector<FrameCircle> balls;
  std::int64_t collisions = 0;
  /// Each with whether it is between two circles.
  std::vector<std::pair<Event, bool>> hits;

  void run() {
    for (FrameCircle& ball : balls) ball.centre += ball.velocity / kTicksPerSecond;
    for (const FixedShape& shape : run_.stage.fixed) {
      if (shape.isAlive() && shape.kind() == Kind::kFixedPolygon) bounceOffPolygon(shape);
    }
    for (const FixedShape& shape : run_.stage.fixed) {
      if (shape.kind() != Kind::kFixedCircle) continue;
      for (FrameCircle& ball : balls) bounceOffRing(ball, shape);
    }
    for (std::size_t i = 0; i < balls.size(); ++i) {
      for (std::size_t j = i + 1; j < balls.size(); ++j) bounceOffEachOther(balls[i], balls[j]);
    }
  }

 private:
  void bounceOffPolygon(const FixedShape& shape) {
    const Vec origin = shape.course.centre;
    for (const Vec vertex : shape.outline.vertices) {
      for (FrameCircle& ball : balls) {
        const Vec d = ball.centre - (origin + vertex);
        if (dot(d, d) <= ball.radius * ball.radius && dot(ball.velocity, d) < 0) {
          reflect(ball, d, shape.id);
        }
      }
    }
    for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
      const Piece edge = shape.outline.piece(index, {origin});
      for (FrameCircle& ball : balls) bounceOffEdge(ball, edge, shape.id);
    }
  }

  /// A cross product with the edge is a height above it, or a speed away from it, times its length.
  void bounceOffEdge(FrameCircle& ball, const Piece& edge, Id id) {
    const Vec l = edge.to - edge.from;
    const Vec a = ball.centre - edge.from;
    const Vec b = ball.centre - edge.to;
    const bool isBeside = a.x * l.x > -a.y * l.y && b.x * l.x < -b.y * l.y;
    const double height = cross(a, l);
    const double rise = cross(ball.velocity, l);
    const bool isClosing = (height > 0 && rise < 0) || (height < 0 && rise > 0);
    if (isBeside && isClosing && height * height <= ball.radius * ball.radius * dot(l, l)) {
      accelerate(ball, leftOf(l) * 2 * rise / dot(l, l), id, false);
    }
  }

  void bounceOffRing(FrameCircle& ball, const FixedShape& ring) {
    const Vec d = ball.centre - ring.course.centre;
    const double q = dot(d, d);
    const double outward = dot(ball.velocity, d);
    const double size = ring.outline.ringRadius;
    const double outer = size + ball.radius;
    const double inner = size - ball.radius;
    if ((size * size <= q && q <= outer * outer && outward < 0) ||
        (inner * inner <= q && q <= size * size && outward > 0)) {
      reflect(ball, d, ring.id);
    }
  }

  void bounceOffEachOther(FrameCircle& a, FrameCircle& b) {
    const Vec d = b.centre - a.centre;
    const double reach = a.radius + b.radius;
    if (dot(d, d) > reach * reach) return;
    const double parting = dot(b.velocity - a.velocity, d);
    if (parting >= 0) return;
    b.velocity -= d * 2 * a.mass * parting / dot(d, d) / (a.mass + b.mass);
    accelerate(a, d * 2 * b.mass * parting / dot(d, d) / (a.mass + b.mass), b.id, true);
  }

  /// Reverses the part of the velocity that lies along d, which is d·(v·d) / (d·d).
  void reflect(FrameCircle& ball, Vec d, Id id) {
    accelerate(ball, -(d * 2 * dot(ball.velocity, d) / dot(d, d)), id, false);
  }

  void accelerate(FrameCircle& ball, Vec change, Id other, bool isCircle) {
    ball.velocity += change;
    ++collisions;
    if (!run_.log.wantsHits()) return;
    const Vec normal = directionOf(change, length(change));
    hits.push_back({Event{EventType::kHit, ball.id, other, run_.stage.epoch + kTick,
                          ball.centre - normal * ball.radius, normal, ball.mass * length(change)},
                    isCircle});
  }

  const Run& run_;
};

}  // namespace

Outcome tutorialTick(Run& run) {
  Frame frame(run);
  frame.run();
  if (frame.collisions > run.collisionsLeft) return Outcome::kTooManyCollisions;
  for (const FrameCircle& ball : frame.balls) {
    run.culprit = ball.slot;
    if (!limits::allows(ball.centre) || !limits::allows(ball.velocity))
      return Outcome::kOutOfLimits;
  }

  run.collisionsLeft -= frame.collisions;
  for (const auto& [hit, isBetweenCircles] : frame.hits)
    run.touches.begin(run.log, isBetweenCircles ? inOrder(hit) : hit, false);
  Stage& stage = run.stage;
  for (const FrameCircle& ball : frame.balls) {
    stage.circles.bodies[ball.slot].motion = {ball.centre, ball.velocity};
    stage.index.grid.refile(stage.circles.bodies, ball.slot, {ball.centre, ball.radius});
    Rotation& rotation = stage.circles.rotations[ball.slot];
    rotation.angle += rotation.spin / kTicksPerSecond;
  }
  return Outcome::kDone;
}

}  // namespace carom
