#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "events/event_log.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Knows which circles are in which sensors. It only looks on: it is handed each stretch of motion
/// once that is over, so sensors change no motion.
class Sensors {
 public:
  /// Reports what a circle entered and left on its stored motion, from the clock's `start` to now.
  void follow(const Stage& stage, EventLog& log, Slot circle, double start);

  /// Reports what an edit has put a circle in or out of.
  void catchUp(const Stage& stage, EventLog& log, Slot circle);

  /// Reports that a shape which is being removed leaves, or is left by, all that it was with.
  void forget(Id id, double time, EventLog& log);
  void forgetAll(double time, EventLog& log);

  void transfer(Archive& archive);

 private:
  void report(Id circle, Id sensor, bool isInside, double time, EventLog& log);

  /// Each pair twice, as circle and sensor and as sensor and circle.
  std::set<std::uint64_t> byCircle_, bySensor_;
  std::vector<double> times_;
};

}  // namespace carom
