#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "support/constants.hpp"
#include "support/lanes.hpp"
#include "support/slot.hpp"

namespace carom {

/// One pending time for each circle, taken in order, with ties going to the lower slot.
///
/// Circles are dropped into a ring of time buckets, and only the bucket that is due is sorted: O(1)
/// for each event (Paul, J. Comput. Phys. 221, 2007). Whatever a bucket cannot take goes to a heap.
/// Nothing is ever removed: an entry is void if its circle's time is no longer the entry's. The
/// buckets' width adapts by itself, and affects the speed alone.
class Calendar {
 public:
  static constexpr std::uint8_t kBucketSize = 16;

  struct Entry {
    double time;
    Slot slot;
  };

  void grow(Slot count) {
    times_.resize(count, kNever);
    marks_.resize(count);
  }
  /// Stops sorting until the next `take`, which is quicker where most circles are being scheduled.
  void suspend() {
    waste_ = kSuspended;
    currentEnd_ = kNever;
  }

  void schedule(Slot slot, double time) {
    times_[slot] = time;
    const double position = time * bucketsPerSecond_;
    // Adding 2^52 leaves a number's whole part in its low bits, with no conversion.
    const auto mark = static_cast<std::uint32_t>(
        std::bit_cast<std::uint64_t>(position * kMarksPerBucket + 0x1p52));
    const Slot bucket = mark / kMarksPerBucket & mask_;
    const std::uint8_t size = sizes_[bucket];
    if (!(position >= currentEnd_ && position < currentEnd_ + kFarthestBucket) ||
        size == kBucketSize) [[unlikely]] {
      return setAside(slot, size);
    }
    marks_[slot] = mark;
    buckets_[bucket].slots[size] = slot;
    sizes_[bucket] = size + 1;
  }

  /// Removes and gives the earliest entry, or `kNoSlot` if none is due by `until`.
  [[gnu::always_inline]] Entry take(double now, double until) {
    if (waste_ > wasteLimit_) retune(now);
    for (;;) {
      while (next_ == batchSize_ &&
             currentEnd_ <=
                 lesser(until, heapTop_.time) * bucketsPerSecond_ + 1.0 / kMarksPerBucket)
        sortNextBucket(now);
      const bool isFromHeap = isBefore(heapTop_, batch_[next_]);
      const Entry first = isFromHeap ? heapTop_ : batch_[next_];
      if (first.time > until) return {until, kNoSlot};
      if (isFromHeap) [[unlikely]] {
        pop();
      } else {
        ++next_;
      }
      if (times_[first.slot] != first.time) continue;
      times_[first.slot] = kNever;
      return first;
    }
  }

  /// If the last entry taken was the first of its bucket, all of that bucket.
  [[nodiscard]] std::span<const Entry> freshBatch() const {
    return {batch_.data(), next_ == 1 ? batchSize_ : 0};
  }

 private:
  static constexpr std::uint32_t kMarksPerBucket = 1 << 10;
  /// Marks repeat after twice this many buckets.
  static constexpr double kFarthestBucket = 1 << 21;
  static constexpr double kLatest = 2 * kEpoch;
  static constexpr std::int32_t kSuspended = INT32_MAX;
  static constexpr Entry kNone{kNever, kNoSlot};

  struct alignas(64) Bucket {
    std::array<Slot, kBucketSize> slots;
  };

  static bool isBefore(const Entry& a, const Entry& b) {
    return a.time <= b.time && (a.time < b.time || a.slot < b.slot);
  }

  void setAside(Slot slot, std::uint8_t bucketSize);

  void pop();
  void sortNextBucket(double now);
  /// Fits the buckets to the pending times, none of which is before `now`.
  void retune(double now);

  std::vector<double> times_;
  /// The same times, rounded to 1/`kMarksPerBucket` of a bucket and cut to 32 bits.
  std::vector<std::uint32_t> marks_;
  std::vector<Bucket> buckets_;
  std::vector<std::uint8_t> sizes_{0};
  Slot mask_ = 0;
  double bucketsPerSecond_ = 0;

  /// The bucket that is due, sorted, with `kNone` after it.
  std::int64_t current_ = 0;
  double currentEnd_ = kNever;
  std::array<Entry, kBucketSize + 1> batch_{kNone};
  std::uint32_t batchSize_ = 0;
  std::uint32_t next_ = 0;

  std::vector<Entry> heap_;
  Entry heapTop_ = kNone;

  /// Work that better buckets would have saved.
  std::int32_t waste_ = kSuspended;
  std::int32_t wasteLimit_ = 0;
};

}  // namespace carom
