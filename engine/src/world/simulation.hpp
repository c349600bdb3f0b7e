#pragma once

#include <cstdint>

#include "events/event_log.hpp"
#include "events/sensors.hpp"
#include "stage/indexing.hpp"
#include "stage/stage.hpp"
#include "step/timeline.hpp"

namespace carom {

/// All the state of a world. It keeps the world's time, rebuilds the index when that pays, and
/// turns whatever cuts a step short into an error.
class Simulation {
 public:
  Stage stage;
  EventLog log;
  Sensors sensors;
  Touches touches;
  Timeline timeline;
  double time = 0;
  /// How far `time` is ahead of the stage: rounding, or the part of a tutorial's frame still to
  /// run.
  double lag = 0;
  std::uint64_t collisions = 0;
  Id nextId = 1;

  /// Runs a change to the stage. If memory runs out on the way, all that can be derived from the
  /// shapes is dropped, and is built again when it is next needed.
  template <class Change>
  void change(Change change) {
    repair();
    try {
      change();
      if (needsReindex(stage, false)) reindex(false);
    } catch (...) {
      dropDerived();
      throw;
    }
  }

  /// Makes sure that the index can be used.
  void repair();
  void configure(const Settings& settings);
  void clear();
  void step(double dt);
  /// Leaves nothing but the shapes, as they are now.
  void dropDerived();

 private:
  Outcome runTimeline(Run& run);
  Outcome runTutorial(Run& run);
  void reindex(bool isAboutToStep);
  void keepTouches();
  void reviewTouches();

  bool isIndexLost_ = false;
};

}  // namespace carom
