#pragma once

#include "events/event_log.hpp"
#include "stage/stage.hpp"
#include "support/key_set.hpp"
#include "support/list.hpp"

namespace carom {

/// Knows which circles are in which sensors. It only looks on: solvers hand it each stretch of
/// flight once it is over, so sensors change no motion and work alike under every solver.
class Sensors {
 public:
  /// Reports what a circle entered and left on a flight that began at the clock's `start`.
  void follow(const Stage& stage, EventLog& log, Slot circle, const Path& path, double start,
              double seconds);

  /// Reports what edits and pushes have put in and out of sensors.
  void catchUp(Stage& stage, EventLog& log);

  /// Reports that a shape which is being removed leaves, or is left by, all that it was with.
  void forget(Id id, double time, EventLog& log);
  void forgetAll(double time, EventLog& log);

 private:
  void report(Id circle, Id sensor, bool isInside, double time, EventLog& log);

  /// Each pair twice, as circle and sensor and as sensor and circle.
  KeySet byCircle_, bySensor_;
  List<double> times_;
};

}  // namespace carom
