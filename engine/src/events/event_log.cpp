#include "events/event_log.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/constants.hpp"
#include "support/sort.hpp"

namespace carom {
namespace {

constexpr double kTouchMemorySeconds = 0.25;

std::uint32_t indexOf(EventType type) { return static_cast<std::uint32_t>(type); }

}  // namespace

void EventLog::watch(EventType type, Id id) {
  const std::uint64_t key = keyOf(indexOf(type), id);
  watched_.push_back(key);
  auto* const place = std::lower_bound(watched_.begin(), watched_.end() - 1, key);
  std::copy_backward(place, watched_.end() - 1, watched_.end());
  *place = key;
  ++watchers_[indexOf(type)];
}

void EventLog::unwatch(EventType type, Id id) {
  if (!isWatched(type, id)) return;
  auto* const place = std::ranges::lower_bound(watched_, keyOf(indexOf(type), id));
  std::copy(place + 1, watched_.end(), place);
  watched_.pop_back();
  --watchers_[indexOf(type)];
}

bool EventLog::isWatched(EventType type, Id id) const {
  return std::ranges::binary_search(watched_, keyOf(indexOf(type), id));
}

void EventLog::record(Event event, bool isBetweenCircles) {
  const EventType type = event.type;
  if (!isWatched(type, 0) && !isWatched(type, event.a) && !isWatched(type, event.b)) return;
  if (isBetweenCircles && event.b < event.a) {
    std::swap(event.a, event.b);
    event.normal = Vec{} - event.normal;
  }
  recorded_.push_back(event);
}

bool EventLog::noteTouch(const Event& hit, bool isWall, double speed, double radius) {
  if (hit.time > recentSince_ + kTouchMemorySeconds) {
    olderTouches_ = std::exchange(recentTouches_, {});
    recentSince_ = hit.time;
  }
  std::uint64_t key = keyOf(std::min(hit.a, hit.b), std::max(hit.a, hit.b));
  Touch last = lastTouch(key);
  // A circle can rest on one edge of a shape and hit another, so that pair has a second key.
  if (isWall && dot(last.normal, hit.normal) < kSameTouch) {
    const Touch second = lastTouch(std::rotl(key, 32));
    if (dot(second.normal, hit.normal) >= kSameTouch || second.time < last.time) {
      key = std::rotl(key, 32);
      last = second;
    }
  }
  recentTouches_.set(key, {hit.time, speed, hit.normal});

  const double elapsed = hit.time - last.time;
  return speed == 0 ? elapsed > 1.5 * kTick
                    : std::max(speed, last.speed) * elapsed > kRestingGap * radius;
}

EventLog::Touch EventLog::lastTouch(std::uint64_t key) const {
  const Touch* last = recentTouches_.find(key);
  if (last == nullptr) last = olderTouches_.find(key);
  return last != nullptr ? *last : Touch{-kNever, 0, {}};
}

void EventLog::publish(double start, double end) {
  // The solvers' clock rounds differently from the world's, and a tick may begin before the step.
  for (Event& event : recorded_) event.time = std::clamp(event.time, start, end);
  if (std::ranges::is_sorted(recorded_, {}, &Event::time)) return std::swap(published_, recorded_);

  List<std::pair<double, std::size_t>> order;
  order.reserve(recorded_.size());
  for (const Event& event : recorded_) order.push_back({event.time, order.size()});
  sort(order);
  for (const auto& [time, index] : order) published_.push_back(recorded_[index]);
  recorded_.clear();
}

}  // namespace carom
