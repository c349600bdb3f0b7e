#pragma once

#include <array>
#include <vector>

#include "carom/shapes.hpp"
#include "support/archive.hpp"
#include "support/slot.hpp"

namespace carom {

/// An impact that came soon after the last, as its streak sees it.
struct TightImpact {
  Id partner;
  /// How far the two had closed since their last impacts, in radii.
  double travel;
  double restitution;
  /// Whether a moving wall or a kicker may be feeding it.
  bool isDriven;
  bool isOverlapping;
};

/// Ends collisions without end. Each circle has a bucket that tight impacts fill and time drains;
/// while it is full, the circle's meetings are lasting contacts. An impact fills it by what it
/// takes from the speeds, so by then there is little left to lose, whatever the restitution.
class Streaks {
 public:
  /// Radii. With less travel than this, there was no room between two impacts.
  static constexpr double kNoRoom = 1e-4;

  /// Radii. Elastic impacts that nothing feeds end by themselves wherever there is room.
  static double tightTravel(double restitution, bool isDriven) {
    return restitution < 1 || isDriven ? 0.1 : kNoRoom;
  }

  /// When a circle last had an impact that was counted or `end`ed here.
  [[nodiscard]] double lastTimeOf(Slot circle) const;
  [[nodiscard]] bool isSpent(Slot circle, double now) const { return levelOf(circle, now) >= 1; }
  /// Whether even its core has been hit too often.
  [[nodiscard]] bool isOverwhelmed(Slot circle, double now) const {
    return levelOf(circle, now) >= 3;
  }

  /// Counts an impact of a circle whose last one was at `lastTime`. Gives whether it only goes on
  /// from earlier ones with that partner: as a hop where they are `isPressed`, or else as a rattle.
  bool count(Slot circle, double lastTime, double now, const TightImpact& impact, bool isPressed);
  void countCoreHit(Slot circle, double now);
  /// For an impact that was not tight.
  void end(Slot circle, double now);

  /// Spares a large world the copies that growing to any one slot would leave behind.
  void expect(Slot circles) {
    if (streaks_.empty()) streaks_.reserve(circles);
  }
  void shiftClock(double by);
  void renumber(const Slots& newSlots) { moveToNewSlots(streaks_, newSlots); }
  void transfer(Archive& archive, Slot circles);

 private:
  static constexpr double kLongAgo = -1e9;

  struct Streak {
    double level = 0;
    double time = kLongAgo;
    std::array<Id, 2> partners{};
    bool hadNoRoom = false;
  };

  [[nodiscard]] double levelOf(Slot circle, double now) const;
  Streak& at(Slot circle);

  std::vector<Streak> streaks_;
};

}  // namespace carom
