#pragma once

#include <optional>

#include "carom/shapes.hpp"
#include "geometry/pose.hpp"
#include "tuning.hpp"

namespace carom {

/// Where a fixed shape is, and where it is going.
struct Course {
  /// These, and the seconds of the move, are as they were at `time`.
  Vec centre;
  double angle = 0;
  Rates rates{};
  std::optional<Move> move{};
  double time = 0;
  /// It keeps its rates and its move, but stands still until there is room.
  bool isWaiting = false;

  [[nodiscard]] bool isUnderWay() const { return rates != Rates{} || move; }
  [[nodiscard]] Rates ratesNow() const { return isWaiting ? Rates{} : rates; }
  [[nodiscard]] double arrival() const {
    return move && !isWaiting ? time + move->seconds : kNever;
  }
  [[nodiscard]] [[gnu::always_inline]] Vec centreAt(double now) const {
    return centre + rates.velocity * runTime(now);
  }
  [[nodiscard]] double angleAt(double now) const { return angle + rates.spin * runTime(now); }

  [[nodiscard]] [[gnu::always_inline]] Pose poseAt(double now) const {
    if (const double turn = angleAt(now); turn != knownAngle) {
      knownAngle = turn;
      knownHeading = directionAt(turn);
    }
    return {centreAt(now), knownHeading};
  }

  [[nodiscard]] Vec velocityAt(Vec point, double now) const {
    return ratesNow().velocityAt(point - centreAt(now));
  }

  /// The same course, as it is at `now`.
  [[nodiscard]] Course at(double now) const;
  /// The same for showing: a move with only rounding left of it is over.
  [[nodiscard]] Course shownAt(double now) const;
  /// Takes up a move from where it is at `time`, in place of any other.
  void begin(const Move& next);
  /// Gives up its move, and the rates that came of it.
  void abandonMove();
  /// Ends its move, exactly on target.
  void arrive();

  [[nodiscard]] double runTime(double now) const { return isWaiting ? 0 : now - time; }

  /// The last sine and cosine taken.
  mutable double knownAngle = 0;
  mutable Vec knownHeading{1, 0};
};

}  // namespace carom
