#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "carom/shapes.hpp"
#include "geometry/path.hpp"
#include "stage/course.hpp"
#include "stage/outline.hpp"
#include "stage/surface.hpp"

namespace carom {

/// How a fixed shape acts on circles, besides its surface.
struct Manner {
  bool isSensor = false;
  bool isOneWay = false;
  double kick = 0;
  double surfaceSpeed = 0;
  std::optional<Vec> gravity{};
  std::optional<double> damping{};
  std::optional<Patch> patch{};
  bool isSolid = false;

  friend bool operator==(const Manner&, const Manner&) = default;

  [[nodiscard]] bool isZone() const { return gravity || damping; }
};

/// Where the index has a fixed shape.
struct Filing {
  Vec centre;
  double angle = 0;
  /// It is found while no point of it has gone further than this from there.
  double margin = 0;
  /// How far a radian takes its farthest vertex. Zero if it is filed for every angle at once.
  double span = 0;
};

struct FixedShape {
  Id id = 0;
  /// Empty once removed.
  Outline outline;
  Manner manner{};
  Surface surface{};
  Course course{};
  Filing filing{};

  [[nodiscard]] bool isAlive() const { return !outline.vertices.empty(); }
  [[nodiscard]] bool isMoving() const { return course.ratesNow() != Rates{}; }
  [[nodiscard]] Kind kind() const {
    return outline.ringRadius > 0 ? Kind::kFixedCircle : Kind::kFixedPolygon;
  }

  [[nodiscard]] Piece pieceAt(std::uint32_t index, double now) const {
    return outline.piece(index, course.poseAt(now));
  }

  /// A flight that starts at `now`, as this shape sees it. A whole ring looks the same at any
  /// angle.
  [[nodiscard]] Path pathOf(const Motion& start, const Flight& flight, double now) const {
    Rates rates = course.ratesNow();
    if (outline.ringRadius > 0 && !outline.arc) rates.spin = 0;
    return {start, flight, rates, course.centreAt(now)};
  }

  /// How fast its belt runs to the left of the normal at which a circle touches the piece.
  [[nodiscard]] double beltSpeed(const Piece& piece, const ClosestPoint& closest,
                                 Vec centre) const {
    if (manner.surfaceSpeed == 0) return 0;
    const bool isForward = isInFront(piece, closest, centre) == (piece.kind != Piece::Kind::kEdge);
    return isForward ? manner.surfaceSpeed : -manner.surfaceSpeed;
  }

  [[nodiscard]] bool isFiledAt(double now) const {
    return length(course.centreAt(now) - filing.centre) +
               std::abs(course.angleAt(now) - filing.angle) * filing.span <=
           filing.margin;
  }

  /// Where a piece may be for as long as the shape is filed as it is.
  [[nodiscard]] Region regionOf(std::uint32_t index) const;
  /// The same for all of it, inside too.
  [[nodiscard]] Region area() const;
};

}  // namespace carom
