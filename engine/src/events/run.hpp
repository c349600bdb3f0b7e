#pragma once

#include <cstdint>
#include <vector>

#include "events/event_log.hpp"
#include "events/sensors.hpp"
#include "events/touches.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Why a run came back.
enum class Outcome : std::uint8_t {
  kDone,
  kTooManyCollisions,
  kTooMuchWork,
  /// Going on would take the circle `Run::culprit` out of the limits.
  kOutOfLimits,
  /// The index no longer suits the scene.
  kCrowded,
};

/// Two shapes that have just begun to touch.
struct Touch {
  Slot circle;
  ShapeRef other;
  /// Towards the circle.
  Vec normal;
  /// What it changed their relative velocity by, along the normal.
  double change = 0;
  /// Whether they stay together, or all but.
  bool lasts = false;
};

/// As events name a pair: a circle, and of two the lower, comes first.
inline std::pair<Id, Id> idsOf(const Stage& stage, Slot circle, ShapeRef other) {
  const Id own = stage.circles.ids[circle];
  const Id its = stage.idOf(other.slot, other.isFixed);
  return other.isFixed || own < its ? std::pair(own, its) : std::pair(its, own);
}

/// One step: what it works on, what it may spend, and where it records what happens.
struct Run {
  Stage& stage;
  EventLog& log;
  Sensors& sensors;
  Touches& touches;
  std::int64_t collisionsLeft;
  /// In looks at a neighbour. It ends a step that is endless for some other reason than collisions.
  std::int64_t workLeft;
  /// The clock's time up to which the sensors have seen every motion.
  double sensedUntil = 0;
  /// By slot: the same, where they have seen more of one circle.
  std::vector<double> followedUntil{};
  Slot culprit = kNoSlot;

  /// Shows the sensors a circle's motion up to now. This comes before any change to it.
  void sense(Slot circle) {
    if (stage.census.sensors > 0) follow(circle);
  }

  void senseAll();
  /// Starts a circle on a new motion, from now.
  void launch(Slot circle, const Motion& motion) {
    sense(circle);
    stage.launch(circle, motion);
  }

  void report(const Touch& touch) {
    if (log.wantsHits()) recordHit(touch);
  }

  /// For a meeting that only goes on from the last hit.
  void noteGoingOn(const Touch& touch);
  /// For two whose contact has opened. They have parted, unless they touch elsewhere.
  void noteParting(Slot circle, ShapeRef other);
  void breakLink(Slot link);

  Outcome blame(Slot circle) {
    culprit = circle;
    return Outcome::kOutOfLimits;
  }

 private:
  void follow(Slot circle);
  void recordHit(const Touch& touch);
};

}  // namespace carom
