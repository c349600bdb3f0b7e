#include "events/touches.hpp"

#include <algorithm>

namespace carom {

void Touches::begin(EventLog& log, const Event& hit, bool lasts) {
  const bool isNew = log.record(hit);
  if (!isKept) return;
  const auto [entry, isFirst] = partings_.emplace(keyOf(hit.a, hit.b), kNever);
  if (isNew && !isFirst)
    log.recordBeforeLast({EventType::kPart, hit.a, hit.b, std::min(entry->second, hit.time)});
  entry->second = lasts ? kNever : hit.time;
}

bool Touches::resume(Id a, Id b, double until) {
  const auto entry = partings_.find(keyOf(a, b));
  if (entry != partings_.end()) entry->second = until;
  return entry != partings_.end();
}

void Touches::end(Id a, Id b, double time) {
  const auto entry = partings_.find(keyOf(a, b));
  if (entry != partings_.end()) entry->second = std::min(entry->second, time);
}

void Touches::review(EventLog& log, double time, const std::function<bool(Id, Id)>& areApart) {
  std::erase_if(partings_, [&](const auto& entry) {
    const auto a = static_cast<Id>(entry.first >> 32);
    const auto b = static_cast<Id>(entry.first);
    if (entry.second == kNever && !areApart(a, b)) return false;
    log.record({EventType::kPart, a, b, entry.second == kNever ? time : entry.second});
    return true;
  });
}

void Touches::transfer(Archive& archive) {
  archive(isKept);
  auto next = partings_.begin();
  for (Slot left = archive.count(partings_.size(), sizeof(std::uint64_t)); left > 0; --left) {
    std::uint64_t key = archive.isReading() ? 0 : (next++)->first;
    archive(key);
    partings_.emplace(key, kNever);
  }
}

}  // namespace carom
