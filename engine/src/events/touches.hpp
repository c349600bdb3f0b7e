#pragma once

#include <cstdint>
#include <functional>
#include <map>

#include "events/event_log.hpp"

namespace carom {

/// The pairs that have had a hit and have yet to part. It only looks on, and is kept only while
/// somebody watches for parts. Each pair is a circle's id, of two the lower, and the other's.
class Touches {
 public:
  /// Whether it has been keeping up. One that has not is empty.
  bool isKept = false;

  /// Records the hit. If the pair has not parted since its last, it does so first.
  void begin(EventLog& log, const Event& hit, bool lasts);
  /// Takes in a touch whose hit came before anybody watched.
  void adopt(Id a, Id b) { partings_.emplace(keyOf(a, b), kNever); }
  /// For two that meet with no new hit, and so had not truly parted. Gives false if it is too late
  /// to take that back.
  bool resume(Id a, Id b, double until);
  void end(Id a, Id b, double time);
  /// Records the parts that are known, and now those of the pairs that `areApart`.
  void review(EventLog& log, double time, const std::function<bool(Id, Id)>& areApart);

  void transfer(Archive& archive);

 private:
  /// When each parted, if it has. A later round of the same impact may yet undo that.
  std::map<std::uint64_t, double> partings_;
};

}  // namespace carom
