#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "carom/reports.hpp"
#include "support/archive.hpp"
#include "tuning.hpp"

namespace carom {

/// A hit between two circles, as it is reported: with the lower id first.
inline Event inOrder(Event hit) {
  if (hit.a < hit.b) return hit;
  std::swap(hit.a, hit.b);
  hit.normal = Vec{} - hit.normal;
  return hit;
}

/// Keeps the events that somebody watches for, and nothing when nobody does.
class EventLog {
 public:
  /// Id 0 stands for every shape.
  void watch(EventType type, Id id);
  void unwatch(EventType type, Id id);
  /// Watches for all that another log does.
  void watchLike(const EventLog& other) {
    watched_ = other.watched_;
    watchers_ = other.watchers_;
  }

  [[nodiscard]] bool wantsParts() const {
    return watchers_[static_cast<int>(EventType::kPart)] > 0;
  }
  [[nodiscard]] bool wantsHits() const { return watchers_[0] > 0 || wantsParts(); }

  /// Gives whether it is new, and not more of a hit of the same instant.
  bool record(const Event& event);
  /// The same, for one that must come just before the last.
  void recordBeforeLast(const Event& event);

  /// Begins a step: the last one's events are no longer published.
  void withdraw() { published_.clear(); }
  /// Ends a step: what was recorded becomes `published`, in time order.
  void publish(double start, double end);
  [[nodiscard]] std::span<const Event> published() const { return published_; }

  /// The leaves that removals have recorded since the last step.
  void transfer(Archive& archive);

 private:
  bool addToEarlierHit(const Event& hit);
  [[nodiscard]] bool isWatched(EventType type, Id id) const;
  [[nodiscard]] bool isWatched(const Event& event) const;

  /// Type and id, sorted, once for each watch.
  std::vector<std::uint64_t> watched_;
  std::array<std::uint32_t, 6> watchers_{};
  std::vector<Event> recorded_;
  std::vector<Event> published_;
  /// The time of the last hits, and their places by their pairs, as far as those have been listed.
  double instant_ = -kNever;
  std::multimap<std::uint64_t, std::size_t> hitsOfInstant_;
  std::size_t listed_ = 0;
};

}  // namespace carom
