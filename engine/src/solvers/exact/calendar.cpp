#include "solvers/exact/calendar.hpp"

#include <algorithm>
#include <bit>

#include <cstring>

#include "support/lanes.hpp"
#include "support/sort.hpp"

namespace carom {
namespace {

constexpr double kEventsPerBucket = 7;
/// Keeps a mark under 2^52.
constexpr double kMostBucketsPerSecond = 1e9;

}  // namespace

[[gnu::noinline]] void Calendar::setAside(Slot slot, std::uint8_t bucketSize) {
  // A mark that has passed voids any entry that the circle has in a bucket.
  marks_[slot] = static_cast<std::uint32_t>(current_) * kMarksPerBucket;
  if (times_[slot] > kLatest || waste_ == kSuspended) return;
  waste_ += (heap_.size() > 16 ? 4 : 0) + (bucketSize == kBucketSize ? 64 : 0);
  heap_.push_back({times_[slot], slot});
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
  currentEnd_ = static_cast<double>(current_ + 1);
  std::array<Slot, kBucketSize>& slots = buckets_[bucket].slots;

  // A key is the mark within the bucket, over an index that makes it unique.
  std::array<Slot, kBucketSize> due;
  std::array<std::uint32_t, kBucketSize> keys{};
  std::uint32_t count = 0;
  std::uint8_t kept = 0;
  const double* const times = times_.data();
  const std::uint32_t* const marks = marks_.data();
  const std::uint32_t start = static_cast<std::uint32_t>(current_) * kMarksPerBucket;
  const std::uint32_t lapMask = mask_ * kMarksPerBucket;
  for (std::uint32_t index = 0, size = sizes_[bucket]; index < size; ++index) {
    // Each entry is due, or due on a later lap, or void. It is written, and then counted or not.
    const Slot slot = slots[index];
    const std::uint32_t ahead = marks[slot] - start;
    keys[count] = ahead * kBucketSize + count;
    due[count] = slots[kept] = slot;
    const auto isDue = static_cast<std::uint32_t>(ahead < kMarksPerBucket);
    count += isDue;
    kept += static_cast<std::uint32_t>((ahead & (lapMask | 1U << 31)) == 0) - isDue;
  }
  sizes_[bucket] = kept;
  waste_ = std::max<std::int32_t>(0, waste_ + 4 + kept - 2 * static_cast<std::int32_t>(count));

  // Each entry's place is the number of those before it, which takes no branch to count.
  std::array<Whole4, kBucketSize / 4> lanes;
  std::array<Whole4, kBucketSize / 4> counts{};
  std::memcpy(lanes.data(), keys.data(), sizeof lanes);
  for (std::uint32_t index = 0; index < count; ++index) {
    const auto key = everyLane<Whole4>(static_cast<std::int32_t>(keys[index]));
#pragma GCC unroll 4
    for (std::size_t group = 0; group < lanes.size(); ++group) counts[group] -= key < lanes[group];
  }
  std::array<std::uint32_t, kBucketSize> places;
  std::memcpy(places.data(), counts.data(), sizeof places);
  for (std::uint32_t index = 0; index < count; ++index) {
    batch_[places[index]] = {times[due[index]], due[index]};
  }

  // Only times that the keys could not tell apart are still out of order.
  for (std::uint32_t index = 1; index < count; ++index) {
    for (std::uint32_t at = index; at > 0 && isBefore(batch_[at], batch_[at - 1]); --at) {
      std::swap(batch_[at], batch_[at - 1]);
    }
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
  const double rate = waits.empty() ? 1 / kLatest : (pending / 4.0 + 1) / waits[waits.size() / 4];
  bucketsPerSecond_ = std::min(rate / kEventsPerBucket, kMostBucketsPerSecond);

  mask_ = std::bit_ceil(count / 4 + 1) - 1;
  buckets_.resize(mask_ + 1);
  sizes_.assign(mask_ + 1, 0);
  heap_.clear();
  heapTop_ = batch_[0] = kNone;
  batchSize_ = next_ = 0;
  current_ = static_cast<std::int64_t>(now * bucketsPerSecond_) - 1;
  currentEnd_ = static_cast<double>(current_ + 1);
  waste_ = 0;
  for (Slot slot = 0; slot < count; ++slot) schedule(slot, times_[slot]);
  waste_ = 0;
  wasteLimit_ = static_cast<std::int32_t>(4 * count + 512);
}

}  // namespace carom
