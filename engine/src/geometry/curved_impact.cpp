#include "geometry/curved_impact.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

/// A line through `origin`, or with no `normal` a circle around it. Its gap function f, with d the
/// offset from the origin, is side·(normal·d − reach) or side·(|d|² − reach²) / 2.
struct Boundary {
  Vec origin;
  Vec normal;
  double reach;
  double side = 1;

  [[nodiscard]] Boundary flipped() const { return {origin, normal, reach, -side}; }
};

struct Gap {
  double size;
  double rate;
  double acceleration;
  /// No |f'''| in the coming window is larger.
  double jerk;
};

// The circle's acceleration a only decays, as a' = −λa, which bounds each term of f'''.
Gap gapAt(const Boundary& boundary, const Path& path, double time, double window) {
  const Motion now = path.at(time);
  const Vec d = now.position - boundary.origin;
  const Vec v = now.velocity;
  const Vec a = path.flight.acceleration(v + path.drift);
  const double damping = path.flight.damping;
  const double side = boundary.side;
  if (const Vec n = boundary.normal; n != Vec{}) {
    return {side * (dot(n, d) - boundary.reach), side * dot(n, v), side * dot(n, a),
            damping * std::abs(dot(n, a))};
  }
  const double topSpeed = length(v) + length(a) * std::min(window, 1 / damping);
  return {side * (dot(d, d) - boundary.reach * boundary.reach) / 2, side * dot(d, v),
          side * (dot(v, v) + dot(d, a)),
          length(a) * (3 * topSpeed + damping * (length(d) + topSpeed * window))};
}

/// When the gap next closes. Within a window w, Taylor's theorem keeps the gap above the parabola
/// f + f'·h + (f'' − jerk·w/3)·h²/2, so stepping to that parabola's root can skip no touch. The
/// window follows the step, which makes the bound tight and the last steps converge fast.
double nextRoot(const Boundary& boundary, const Path& path, double time, double horizon) {
  constexpr int kMostSteps = 256;
  double window = horizon - time;
  double depth = 0;
  for (int step = 0; step < kMostSteps && time <= horizon; ++step) {
    const Gap gap = gapAt(boundary, path, time, window);
    if (step == 0) depth = std::min(gap.size, 0.0);
    // At rest against a circle, with gravity along the tangent, f, f' and f'' are all zero, and
    // only a gap as wide as its rounding lets the step be more than nothing.
    const bool isLevel = gap.rate >= 0 && gap.acceleration >= 0 && boundary.normal == Vec{};
    const double rounding = isLevel ? 1e-16 * boundary.reach * boundary.reach : 0;
    const double safe = timeToClose(std::max(gap.size - depth, rounding), gap.rate,
                                    gap.acceleration - gap.jerk * window / 3);
    if (safe > window) {
      if (time + window >= horizon) return kNever;
      time += window;
      window = std::min(2 * window, horizon - time);
      continue;
    }
    const bool isClosing = gap.rate < 0 || (gap.rate == 0 && gap.acceleration < 0);
    if (gap.jerk == 0 || (isClosing && time + safe == time)) return time + safe;
    time += safe;
    window = std::min(std::max(2 * safe, window / 4), horizon - time);
  }
  return time <= horizon ? time : kNever;
}

bool isBehind(const Boundary& boundary, const Path& path) {
  return gapAt(boundary, path, 0, 0).size < 0;
}

Boundary faceOf(const Piece& edge, double side, double reach) {
  const Vec along = edge.to - edge.from;
  return {edge.from, leftOf(along) * (side / length(along)), reach};
}

/// A face is a line, and counts only where the centre is beside the edge.
double timeToFace(const Piece& edge, const Boundary& face, const Path& path, bool startsBehind,
                  double horizon) {
  double time = 0;
  if (startsBehind) time = nextRoot(face.flipped(), path, 0, horizon);
  time = nextRoot(face, path, time, horizon);
  if (time == kNever) return kNever;
  return nearestPart(edge, path.at(time).position, 0) == Part::kFace ? time : kNever;
}

}  // namespace

double timeToLine(const Path& path, Vec point, Vec normal, double horizon) {
  if (path.flight.damping > 0) return nextRoot({point, normal, 0}, path, 0, horizon);
  const double time =
      timeToClose(dot(path.start.position - point, normal), dot(path.start.velocity, normal),
                  dot(path.flight.gravity, normal));
  return time <= horizon ? time : kNever;
}

Impact firstImpact(const Piece& piece, const Path& path, double radius, double horizon) {
  const Flight& flight = path.flight;
  if (flight.gravity == Vec{} && (flight.damping == 0 || path.drift == Vec{})) {
    const Impact impact =
        straightImpact(piece, {path.start.position, path.start.velocity - path.drift}, radius);
    return {flight.timeToGlide(impact.time), impact.part};
  }

  // A circle that already overlaps is stopped from sinking deeper.
  const Bearing start = nearest(piece, path.start.position, radius);
  const double reach = std::min(radius, start.distance);
  if (start.part == Part::kInside) {
    return {nextRoot({piece.from, {}, piece.ringRadius - reach, -1}, path, 0, horizon), start.part};
  }

  Impact first;
  const auto consider = [&](double time, Part part) {
    if (time < first.time) first = {time, part};
    horizon = std::min(horizon, time);
  };
  if (piece.isEdge()) {
    for (const double side : {1.0, -1.0}) {
      const Boundary face = faceOf(piece, side, reach);
      // A centre on the very line is on neither side, and is free to move away.
      const bool startsBehind = start.part == Part::kFace
                                    ? start.distance == 0 || dot(face.normal, start.normal) < 0
                                    : isBehind(face, path);
      consider(timeToFace(piece, face, path, startsBehind, horizon), Part::kFace);
    }
    consider(nextRoot({piece.to, {}, reach}, path, 0, horizon), Part::kTo);
  }
  consider(nextRoot({piece.from, {}, piece.ringRadius + reach}, path, 0, horizon), Part::kFrom);
  return first;
}

void appendCrossings(const Piece& piece, const Path& path, double radius, double horizon,
                     List<double>& times) {
  const auto append = [&](Boundary boundary) {
    if (isBehind(boundary, path)) boundary = boundary.flipped();
    // A parabola crosses a circle at most four times; the rest allows for damping and rounding.
    double time = 0;
    for (int crossing = 0; crossing < 8; ++crossing) {
      time = nextRoot(boundary, path, time, horizon);
      if (time == kNever) return;
      times.push_back(time);
      boundary = boundary.flipped();
    }
  };
  append({piece.from, {}, piece.ringRadius + radius});
  if (!piece.isEdge()) return;
  append({piece.to, {}, radius});
  append(faceOf(piece, 1, radius));
  append(faceOf(piece, -1, radius));
}

}  // namespace carom
