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

/// No less than the length, without a square root.
double boundOf(Vec vec) { return std::abs(vec.x) + std::abs(vec.y); }

/// With no damping, and in a frame that does not turn, f‴ is 0 for a line and 3·v·a for a circle.
[[gnu::always_inline]] inline Gap gapOnParabola(const Boundary& boundary, const Path& path,
                                                double time, double window) {
  const Vec a = path.flight.gravity;
  const Vec first = path.start.velocity - path.rates.velocity;
  const Vec v = first + a * time;
  const Vec d = path.start.position - boundary.origin + (first + v) * (time / 2);
  const Vec n = boundary.normal;
  const double side = boundary.side;
  if (n != Vec{})
    return {side * (dot(n, d) - boundary.reach), side * dot(n, v), side * dot(n, a), 0};
  return {side * (dot(d, d) - boundary.reach * boundary.reach) / 2, side * dot(d, v),
          side * (dot(v, v) + dot(d, a)), 3 * (std::abs(dot(v, a)) + dot(a, a) * window)};
}

// The circle's acceleration a only decays, as a' = −λa, which bounds each derivative over the
// window. A frame that turns at ω adds the Coriolis and centrifugal terms to each.
[[gnu::noinline]] Gap gapAt(const Boundary& boundary, const Path& path, double time,
                            double window) {
  auto [position, v] = path.slidAt(time);
  Vec a = path.flight.acceleration(v + path.rates.velocity);
  const double damping = path.flight.damping;
  const Vec n = boundary.normal;
  const double side = boundary.side;
  const bool isLine = n != Vec{};

  double topAcceleration = boundOf(a);
  double topSpeed = boundOf(v) + topAcceleration * (damping * window < 1 ? window : 1 / damping);
  double topJerk = damping * (isLine ? std::abs(dot(n, a)) : topAcceleration);
  if (const double spin = path.rates.spin; spin != 0) {
    const Vec arm = position - path.pivot;
    const double w = std::abs(spin);
    const double swing = w * (boundOf(arm) + topSpeed * window);
    topJerk = (damping + 3 * w) * topAcceleration + w * w * (3 * topSpeed + swing);
    topAcceleration += w * (2 * topSpeed + swing);
    topSpeed += swing;
    const Vec heading = directionAt(spin * time);
    a = turnedBack(a - leftOf(v) * (2 * spin) - arm * (spin * spin), heading);
    v = turnedBack(v - leftOf(arm) * spin, heading);
    position = path.pivot + turnedBack(arm, heading);
  }

  const Vec d = position - boundary.origin;
  if (isLine) {
    return {side * (dot(n, d) - boundary.reach), side * dot(n, v), side * dot(n, a), topJerk};
  }
  return {side * (dot(d, d) - boundary.reach * boundary.reach) / 2, side * dot(d, v),
          side * (dot(v, v) + dot(d, a)),
          3 * topSpeed * topAcceleration + topJerk * (boundOf(d) + topSpeed * window)};
}

struct Root {
  double time = kNever;
  /// If not, the search gave up there.
  bool isFound = true;
};

/// When the gap next closes. Within a window w, Taylor's theorem keeps the gap above the parabola
/// f + f'·h + (f'' − jerk·w/3)·h²/2, so stepping to that parabola's root can skip no touch. The
/// window follows the step, which makes the bound tight and the last steps converge fast.
[[gnu::noinline]] Root nextRoot(const Boundary& boundary, const Path& path, double time,
                                double horizon) {
  constexpr int kMostRootSteps = 256;
  const double widest = 1 / std::abs(path.rates.spin);
  const bool isParabola = path.flight.damping == 0 && path.rates.spin == 0;
  double window = horizon - time;
  double depth = 0;
  for (int step = 0; step < kMostRootSteps && time <= horizon; ++step) {
    window = std::min({window, widest, horizon - time});
    const Gap gap = isParabola ? gapOnParabola(boundary, path, time, window)
                               : gapAt(boundary, path, time, window);
    if (step == 0) depth = std::min(gap.size, 0.0);
    // At rest against it, with gravity along the tangent, f, f' and f'' are all zero, and only a
    // gap as wide as its rounding lets the step be more than nothing.
    const bool isLevel = gap.rate >= 0 && gap.acceleration >= 0 && gap.jerk > 0;
    const double scale = boundary.reach * (boundary.normal == Vec{} ? boundary.reach : 1);
    const double size = std::max(gap.size - depth, isLevel ? 1e-16 * scale : 0);
    const double least = gap.acceleration - gap.jerk * window / 3;
    // A pull that is so slight would underflow, and seem to close the gap at once.
    const double safe = timeToClose(size, gap.rate, std::abs(least) > kLeastLength ? least : 0);
    if (safe > window) {
      if (window >= horizon - time) return {};
      time += window;
      window *= 2;
      continue;
    }
    // The bound differs from the gap by under jerk·w·h²/3, so once that is rounding, this is the
    // root.
    const bool isClosing = gap.rate < 0 || (gap.rate == 0 && gap.acceleration < 0);
    const bool isExact = gap.jerk * window * safe * safe <= 1e-16 * scale || time + safe == time;
    if (gap.jerk == 0 || (isClosing && isExact)) return {time + safe};
    time += safe;
    window = std::max(2 * safe, window / 4);
  }
  return {time <= horizon ? time : kNever, false};
}

Boundary faceOf(const Piece& edge, double side, double reach) {
  const Vec along = edge.to - edge.from;
  return {edge.from, leftOf(along) * (side / length(along)), reach};
}

/// Calls `visit(part, boundary)` for each line and circle on which a centre is `reach` from the
/// piece's own line. Each counts only where that part is the closest.
template <class Visit>
void forEachBoundary(const Piece& piece, double reach, Visit visit) {
  if (piece.isRound()) {
    visit(Part::kOutside, Boundary{piece.centre, {}, piece.radius + reach});
    if (reach < piece.radius)
      visit(Part::kInside, Boundary{piece.centre, {}, piece.radius - reach, -1});
    if (piece.kind == Piece::Kind::kRing) return;
  } else if (piece.kind == Piece::Kind::kEdge) {
    for (const double side : {1.0, -1.0}) visit(Part::kFace, faceOf(piece, side, reach));
  }
  visit(Part::kFrom, Boundary{piece.from, {}, reach});
  if (piece.kind != Piece::Kind::kPoint) visit(Part::kTo, Boundary{piece.to, {}, reach});
}

bool isBehind(const Boundary& boundary, const Path& path) {
  const Vec d = path.start.position - boundary.origin;
  const double size = boundary.normal == Vec{} ? dot(d, d) - boundary.reach * boundary.reach
                                               : dot(boundary.normal, d) - boundary.reach;
  return boundary.side * size < 0;
}

/// A parabola crosses a circle at most four times; the rest allows for damping and rounding. A
/// turning piece crosses a path again with each turn.
int mostCrossings(const Path& path, double horizon) {
  return 8 + static_cast<int>(std::min(std::abs(path.rates.spin) * horizon, kMostSearchedTurn));
}

/// When the path first crosses the boundary inwards where that is a touch of this part.
[[gnu::noinline]] double timeToTouch(const Piece& piece, Part part, const Boundary& boundary,
                                     const Path& path, bool startsBehind, bool isOneWay,
                                     double horizon) {
  const bool isEnd = part == Part::kFrom || part == Part::kTo;
  bool isBehindNow = startsBehind;
  double time = 0;
  for (int left = mostCrossings(path, horizon); left > 0; --left, isBehindNow = !isBehindNow) {
    const Root root = nextRoot(isBehindNow ? boundary.flipped() : boundary, path, time, horizon);
    time = root.time;
    if (time == kNever || !root.isFound) return time;
    if (isBehindNow) continue;
    const Vec centre = path.at(time);
    if (isEnd ? !isOneWay || closestPart(piece, centre, 0) == part : piece.spans(centre)) {
      // The boundary's own normal, as a ray's centre is on the very line.
      const Vec normal =
          part == Part::kFace ? boundary.normal : (centre - boundary.origin) * boundary.side;
      if (!isOneWay || isInFront(piece, {normal, 0, 0, part}, centre)) return time;
    }
  }
  return path.rates.spin != 0 && time > 0 ? time : kNever;
}

// A circle that slides along a tangent only grazes an arc's tip, and starts on the inner side's
// very boundary, so rounding may hide both. It cannot hide that the centre passes the tip.
double timeToSlideIn(const Piece& arc, Part end, const Path& path, double reach, bool isAtEnd,
                     double horizon) {
  const Vec tip = arc.centreOf(end);
  const Boundary gate{tip, end == Part::kFrom ? -arc.alongAt(end) : arc.alongAt(end), 0};
  const double near = reach * (1 + kGraze) + 1e-14 * boundOf(tip);
  bool isBehindNow = !isAtEnd && isBehind(gate, path);
  double time = 0;
  for (int left = mostCrossings(path, horizon); left > 0; --left, isBehindNow = !isBehindNow) {
    const Root root = nextRoot(isBehindNow ? gate.flipped() : gate, path, time, horizon);
    time = root.time;
    if (time == kNever || !root.isFound) break;
    const Vec centre = path.at(time);
    if (!isBehindNow && lengthSquared(centre - tip) <= near * near && arc.encloses(centre, reach))
      return time;
  }
  return kNever;
}

}  // namespace

double timeToLine(const Path& path, Vec point, Vec normal, double horizon) {
  return nextRoot({point, normal, 0}, path, 0, horizon).time;
}

double timeToOrigin(const Path& path, double reach, double horizon) {
  if (!path.isStraight()) return nextRoot({{}, {}, reach}, path, 0, horizon).time;
  return path.flight.timeToGlide(timeToReach(path.start.position, path.start.velocity, reach));
}

Impact firstImpact(const Piece& piece, const Path& path, double radius, double horizon,
                   bool isOneWay) {
  const Vec centre = path.start.position;
  if (path.isStraight() && piece.kind != Piece::Kind::kArc && !isOneWay) {
    const Impact impact = straightImpact(piece, path.slidAt(0), radius);
    return {path.flight.timeToGlide(impact.time), impact.part};
  }

  // A peg has one boundary, and a circle that is clear of it needs no closer look.
  if (const double reach = piece.radius + radius;
      piece.kind == Piece::Kind::kRing && !isOneWay &&
      lengthSquared(centre - piece.centre) > reach * reach) {
    return {nextRoot({piece.centre, {}, reach}, path, 0, horizon).time, Part::kOutside};
  }

  // A circle that already overlaps is stopped from sinking deeper, unless it is passing through.
  const ClosestPoint start = closestOn(piece, centre, radius);
  const bool isPassing = isOneWay && (start.distance < (1 - kDeepOverlap) * radius ||
                                      !isInFront(piece, start, centre));
  const double reach = (isPassing ? radius : std::min(radius, start.distance)) + piece.thickness;
  Impact first;
  forEachBoundary(piece, reach, [&](Part part, const Boundary& boundary) {
    // A whole ring has one side to be hit from, unless it lets circles out.
    if (piece.kind == Piece::Kind::kRing && part != (isOneWay ? Part::kOutside : start.part))
      return;
    // Rounding must not put it behind what it is closest to. A centre on the very line of an edge
    // is on neither side, and is free to move away.
    const bool isFacing =
        part == Part::kFace
            ? start.part == part && dot(boundary.normal, start.normal) > 0 && reach > 0
            : start.part == part;
    const bool isEnd = part == Part::kFrom || part == Part::kTo;
    const bool startsBehind = (isPassing || !(isFacing || isEnd)) &&
                              (isBehind(boundary, path) || start.distance + piece.thickness == 0);
    const double time = timeToTouch(piece, part, boundary, path, startsBehind, isOneWay, horizon);
    if (time < first.time) first = {time, part};
    horizon = std::min(horizon, time);
  });
  if (piece.kind != Piece::Kind::kArc || piece.from == piece.to || isOneWay) return first;
  for (const Part end : {Part::kFrom, Part::kTo}) {
    const double time = timeToSlideIn(piece, end, path, reach, start.part == end, horizon);
    if (time < first.time) first = {time, Part::kInside};
  }
  return first;
}

void appendCrossings(const Piece& piece, const Path& path, double radius, double horizon,
                     std::vector<double>& times) {
  forEachBoundary(piece, radius + piece.thickness, [&](Part /*part*/, Boundary boundary) {
    if (isBehind(boundary, path)) boundary = boundary.flipped();
    double time = 0;
    for (int left = mostCrossings(path, horizon); left > 0; --left) {
      const Root root = nextRoot(boundary, path, time, horizon);
      time = root.time;
      if (time == kNever) return;
      times.push_back(time);
      if (root.isFound) boundary = boundary.flipped();
    }
  });
}

}  // namespace carom
