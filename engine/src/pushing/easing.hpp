#pragma once

#include <cstddef>

#include "events/event_log.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Eases overlapping shapes apart, a little each tick, by moving them and changing no velocity.
class Easing {
 public:
  [[nodiscard]] bool hasWork(const Stage& stage) const {
    return !stage.unsettled.empty() && patience_ > 0;
  }

  /// Takes up what it gave up on, as an edit may have made room.
  void retry() {
    leastDepth_ = kNever;
    patience_ = kPatience;
  }

  /// Lets go of the circles that overlap nothing, so that it does not take up what a drag leaves.
  static void dismissSettled(Stage& stage);

  /// With a `log`, it reports new overlaps as hits.
  void tick(Stage& stage, EventLog* log);

 private:
  /// Ticks without progress after which there is taken to be no room.
  static constexpr int kPatience = 60;

  double leastDepth_ = kNever;
  int patience_ = kPatience;
  /// After a pause, the log no longer knows which overlaps are old.
  bool hasPaused_ = false;
};

}  // namespace carom
