#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "carom/reports.hpp"
#include "support/key_table.hpp"
#include "support/list.hpp"

namespace carom {

/// Keeps the events that somebody watches for, and nothing when nobody does.
class EventLog {
 public:
  /// Id 0 stands for every shape.
  void watch(EventType type, Id id);
  void unwatch(EventType type, Id id);

  [[nodiscard]] bool wantsHits() const { return watchers_[0] > 0; }

  /// A hit may name its circles in either order.
  void record(Event event, bool isBetweenCircles = false);

  /// Notes that the two of a hit are touching, having closed or parted at up to `speed`, and gives
  /// whether that touch is new. With a speed of 0 they overlap, and are looked at every tick.
  bool noteTouch(const Event& hit, bool isWall, double speed, double radius);

  /// Begins a step: the last one's events are no longer published.
  void withdraw() { published_.clear(); }
  /// Ends a step: what was recorded becomes `published`, in time order.
  void publish(double start, double end);
  [[nodiscard]] std::span<const Event> published() const { return published_; }

 private:
  struct Touch {
    double time;
    double speed;
    Vec normal;
  };

  [[nodiscard]] Touch lastTouch(std::uint64_t key) const;
  [[nodiscard]] bool isWatched(EventType type, Id id) const;

  /// Type and id, sorted, once for each watch.
  List<std::uint64_t> watched_;
  std::array<std::uint32_t, 3> watchers_{};
  List<Event> recorded_;
  List<Event> published_;
  /// Touches are forgotten a table at a time.
  KeyTable<Touch> recentTouches_;
  KeyTable<Touch> olderTouches_;
  double recentSince_ = 0;
};

}  // namespace carom
