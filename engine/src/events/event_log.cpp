#include "events/event_log.hpp"

#include <algorithm>
#include <utility>

#include "support/slot.hpp"

namespace carom {
namespace {

std::uint32_t indexOf(EventType type) { return static_cast<std::uint32_t>(type); }

}  // namespace

void EventLog::watch(EventType type, Id id) {
  const std::uint64_t key = keyOf(indexOf(type), id);
  watched_.insert(std::ranges::lower_bound(watched_, key), key);
  ++watchers_[indexOf(type)];
}

void EventLog::unwatch(EventType type, Id id) {
  if (!isWatched(type, id)) return;
  watched_.erase(std::ranges::lower_bound(watched_, keyOf(indexOf(type), id)));
  --watchers_[indexOf(type)];
}

bool EventLog::isWatched(EventType type, Id id) const {
  return std::ranges::binary_search(watched_, keyOf(indexOf(type), id));
}

bool EventLog::isWatched(const Event& event) const {
  const EventType type = event.type;
  return isWatched(type, 0) || isWatched(type, event.a) || isWatched(type, event.b) ||
         (event.link != 0 && isWatched(type, event.link));
}

// Each part follows from a hit, so for those every hit is kept until the step is over.
bool EventLog::record(const Event& event) {
  const bool isHit = event.type == EventType::kHit;
  if (!(isHit && wantsParts()) && !isWatched(event)) return true;
  if (isHit && addToEarlierHit(event)) return false;
  recorded_.push_back(event);
  return true;
}

void EventLog::recordBeforeLast(const Event& event) {
  if (isWatched(event)) recorded_.insert(recorded_.end() - 1, event);
}

/// The rounds of one impact may strike a pair more than once. That is one hit, with all its
/// impulse.
bool EventLog::addToEarlierHit(const Event& hit) {
  if (recorded_.empty() || hit.time - instant_ > kSameHit) {
    instant_ = hit.time;
    hitsOfInstant_.clear();
    listed_ = recorded_.size();
    return false;
  }
  for (; listed_ < recorded_.size(); ++listed_) {
    const Event& event = recorded_[listed_];
    if (event.type == EventType::kHit) hitsOfInstant_.emplace(keyOf(event.a, event.b), listed_);
  }
  for (auto [each, end] = hitsOfInstant_.equal_range(keyOf(hit.a, hit.b)); each != end; ++each) {
    Event& earlier = recorded_[each->second];
    if (dot(earlier.normal, hit.normal) <= kSameTouch) continue;
    earlier.impulse += hit.impulse;
    return true;
  }
  return false;
}

void EventLog::publish(double start, double end) {
  instant_ = -kNever;
  if (wantsParts()) std::erase_if(recorded_, [&](const Event& event) { return !isWatched(event); });
  // The stage's clock rounds differently from the world's.
  for (Event& event : recorded_) event.time = std::clamp(event.time, start, end);
  if (std::ranges::is_sorted(recorded_, {}, &Event::time)) return std::swap(published_, recorded_);

  // Sensors report each flight when it is over. Ties stay in the order recorded.
  std::vector<std::pair<double, std::size_t>> order(recorded_.size());
  for (std::size_t index = 0; index < order.size(); ++index) {
    order[index] = {recorded_[index].time, index};
  }
  std::ranges::sort(order);
  for (const auto& [time, index] : order) published_.push_back(recorded_[index]);
  recorded_.clear();
}

void EventLog::transfer(Archive& archive) {
  const Slot count = archive.count(recorded_.size(), 2 * sizeof(Id));
  for (Slot index = 0; index < count; ++index) {
    Event leave = archive.isReading() ? Event{EventType::kLeave} : recorded_[index];
    archive(leave.a, leave.b);
    if (archive.isReading()) record(leave);
  }
}

}  // namespace carom
