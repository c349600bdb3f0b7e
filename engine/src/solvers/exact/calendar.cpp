#include "solvers/exact/calendar.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "support/lanes.hpp"
#include "support/sort.hpp"

namespace carom {
namespace {

constexpr double kEventsPerBucket = 7;
/// Keeps a bucket's number exact in a double.
constexpr double kMostBucketsPerSecond = 1e12;

}  // namespace

void Calendar::push(Entry entry) {
  waste_ += heap_.size() > 16 ? 4 : 0;
  heap_.push_back(entry);
  std::ranges::push_heap(heap_, [](const Entry& a, const Entry& b) { return isBefore(b, a); });
  heapTop_ = heap_.front();
}

void Calendar::pop() {
  std::ranges::pop_heap(heap_, [](const Entry& a, const Entry& b) { return isBefore(b, a); });
  heap_.pop_back();
  heapTop_ = heap_.empty() ? kNone : heap_.front();
}

void Calendar::sortNextBucket(double now) {
  if (waste_ > wasteLimit_) retune(now);
  const Slot bucket = static_cast<Slot>(++current_) & mask_;
  const auto start = static_cast<double>(current_);
  std::array<Slot, kBucketSize>& slots = buckets_[bucket].slots;

  std::array<Slot, kBucketSize> due;
  std::array<float, kBucketSize> phases{};
  std::uint32_t count = 0;
  std::uint8_t kept = 0;
  for (std::uint32_t index = 0, size = sizes_[bucket]; index < size; ++index) {
    const Slot slot = slots[index];
    const double number = lesser(times_[slot], kLatest) * bucketsPerSecond_;
    const auto whole = static_cast<std::int64_t>(number);
    due[count] = slot;
    phases[count] = static_cast<float>(number - start);
    count += whole == current_ ? 1 : 0;
    // It is due on a later lap.
    slots[kept] = slot;
    kept += static_cast<int>(whole > current_) &
            static_cast<int>((static_cast<Slot>(whole) & mask_) == bucket);
  }
  sizes_[bucket] = kept;
  waste_ = std::max<std::int32_t>(0, waste_ + 4 + kept - 2 * static_cast<std::int32_t>(count));

  // Each entry's place is the number of those before it, which takes no branch to count.
  std::array<Float4, kBucketSize / 4> lanes;
  std::array<Whole4, kBucketSize / 4> counts{};
  std::memcpy(lanes.data(), phases.data(), sizeof lanes);
  for (std::uint32_t index = 0; index < count; ++index) {
#pragma GCC unroll 4
    for (std::size_t group = 0; group < lanes.size(); ++group)
      counts[group] -= phases[index] < lanes[group];
  }
  std::array<std::uint32_t, kBucketSize> places;
  std::memcpy(places.data(), counts.data(), sizeof places);
  std::uint32_t filled = 0;
  for (std::uint32_t index = 0; index < count; ++index) {
    batch_[places[index]] = {times_[due[index]], due[index]};
    filled |= 1U << places[index];
  }

  // Ties leave a gap, and the heap knows how to break them.
  if (filled != (1U << count) - 1) {
    for (; count > 0; --count) push({times_[due[count - 1]], due[count - 1]});
  }
  batch_[count] = kNone;
  batchSize_ = count;
  next_ = 0;
}

void Calendar::retune(double now) {
  const auto count = static_cast<Slot>(times_.size());

  // The soonest quarter of a sample gives the rate of events.
  const Slot stride = count / 256 | 1;
  Slot pending = 0;
  std::vector<double> waits;
  for (const double time : times_) {
    if (time > now && time < kLatest && pending++ % stride == 0) waits.push_back(time - now);
  }
  sort(waits);
  const double rate = waits.empty() ? 0 : (pending / 4.0 + 1) / waits[waits.size() / 4];
  bucketsPerSecond_ = std::min(rate / kEventsPerBucket, kMostBucketsPerSecond);

  mask_ = std::bit_ceil(count / 4 + 1) - 1;
  buckets_.resize(mask_ + 1);
  sizes_.assign(mask_ + 1, 0);
  heap_.clear();
  heapTop_ = batch_[0] = kNone;
  batchSize_ = next_ = 0;
  current_ = bucketAt(now) - 1;
  waste_ = 0;
  for (Slot slot = 0; slot < count; ++slot) schedule(slot, times_[slot]);
  waste_ = 0;
  wasteLimit_ = static_cast<std::int32_t>(4 * count + 512);
}

}  // namespace carom
