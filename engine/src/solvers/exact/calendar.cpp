#include "solvers/exact/calendar.hpp"

#include <algorithm>
#include <bit>

#include "support/sort.hpp"

namespace carom {
namespace {

constexpr double kEventsPerBucket = 2;
/// Keeps a bucket's number exact in a double.
constexpr double kMostBucketsPerSecond = 1e12;

}  // namespace

void Calendar::grow(Slot count) {
  // The first time, with room for the buckets that `retune` will add.
  if (nodes_.size() == 1) nodes_.reserve(count + std::bit_ceil(count + 1));
  for (auto node = static_cast<Slot>(nodes_.size()); node < bucketCount_ + count; ++node) {
    nodes_.push_back({kNever, node, node});
  }
}

void Calendar::retune(double now) {
  const Slot count = static_cast<Slot>(nodes_.size()) - bucketCount_;

  // The soonest quarter of a sample gives the rate of events.
  const Slot stride = count / 256 | 1;
  Slot pending = 0;
  std::vector<double> waits;
  for (Slot slot = 0; slot < count; ++slot) {
    const double wait = nodes_[slot + bucketCount_].time - now;
    if (wait > 0 && wait < kEpoch && pending++ % stride == 0) waits.push_back(wait);
  }
  sort(waits);
  const double rate = waits.empty() ? 0 : (pending / 4.0 + 1) / waits[waits.size() / 4];
  bucketsPerSecond_ = std::min(rate / kEventsPerBucket, kMostBucketsPerSecond);

  const Slot bucketCount = std::bit_ceil(count + 1);
  if (bucketCount > bucketCount_) nodes_.insert(nodes_.begin(), bucketCount - bucketCount_, {});
  bucketCount_ = std::max(bucketCount, bucketCount_);
  for (Slot node = 0; node < nodes_.size(); ++node)
    nodes_[node].next = nodes_[node].previous = node;
  due_.clear();
  current_ = bucketAt(now) - 1;
  for (Slot slot = 0; slot < count; ++slot) schedule(slot, nodes_[slot + bucketCount_].time);
  waste_ = 0;
  wasteLimit_ = static_cast<std::int32_t>(4 * count + 256);
}

}  // namespace carom
