#pragma once

#include <algorithm>
#include <cstdint>

#include "events/event_log.hpp"
#include "events/sensors.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Why a solver came back.
enum class Outcome : std::uint8_t {
  kDone,
  kTooManyCollisions,
  kTooMuchWork,
  /// Going on would take the circle `Run::culprit` out of the limits.
  kOutOfLimits,
  /// The moving shape `Run::culprit` may be crushing something.
  kPressing,
  /// It is, whatever room there may seem to be.
  kCrushing,
  /// Collisions are piling up without end.
  kJammed,
  /// The index no longer suits the scene.
  kCrowded,
};

/// What a solver is given to work on for one step.
struct Run {
  Stage& stage;
  EventLog& log;
  Sensors& sensors;
  std::int64_t collisionsLeft;
  /// In looks at a neighbour. It ends a step that is endless for some other reason than collisions.
  std::int64_t workLeft;
  /// The clock's time up to which the sensors have seen every flight.
  double sensedUntil = 0;
  Slot culprit = kNoSlot;
  /// The radius of the circle that a culprit presses on.
  double pressedRadius = 0;

  /// Shows the sensors a circle's flight up to now.
  void sense(Slot circle) {
    if (stage.census.sensors > 0) followFlight(circle);
  }

  [[gnu::noinline]] void followFlight(Slot circle) {
    const Body& body = stage.circles.bodies[circle];
    const double start = std::max(sensedUntil, body.time);
    const Path path{stage.flight().after(body.motion, start - body.time), stage.flight(), {}};
    sensors.follow(stage, log, circle, path, start, stage.now - start);
  }
};

}  // namespace carom
