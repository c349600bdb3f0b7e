#pragma once

#include <cstdint>
#include <vector>

#include "support/constants.hpp"
#include "support/slot.hpp"

namespace carom {

/// One pending time for each circle, taken in order, with ties going to the lower slot.
///
/// Times are dropped unsorted into a ring of buckets, and only the bucket that is due is sorted, in
/// a small heap: O(1) for each event (Paul, J. Comput. Phys. 221, 2007). The buckets' width adapts
/// by itself, and affects the speed alone.
class Calendar {
 public:
  struct Entry {
    double time;
    Slot slot;
  };

  void grow(Slot count);
  /// Fits the buckets to the times that are pending, none of which is before `now`.
  void retune(double now);

  void schedule(Slot slot, double time) {
    const Slot node = slot + bucketCount_;
    unlink(node);
    nodes_[node] = {time, node, node};
    if (time > 2 * kEpoch) return;
    const std::int64_t bucket = bucketAt(time);
    if (bucket <= current_) return push({time, slot});
    const Slot head = static_cast<Slot>(bucket) & (bucketCount_ - 1);
    const Slot next = nodes_[head].next;
    nodes_[node].next = next;
    nodes_[node].previous = head;
    nodes_[next].previous = node;
    nodes_[head].next = node;
  }

  /// Removes and gives the earliest entry, or `kNoSlot` if none is due by `until`.
  Entry take(double now, double until) {
    for (;;) {
      if (waste_ > wasteLimit_) retune(now);
      if (due_.empty()) {
        if (current_ >= bucketAt(until)) return {until, kNoSlot};
        pourNextBucket();
        continue;
      }
      const Entry first = due_.front();
      if (first.time > until) return {until, kNoSlot};
      pop();
      // A circle that was scheduled again left its old entry in the heap.
      double& time = nodes_[first.slot + bucketCount_].time;
      if (time != first.time) continue;
      time = kNever;
      return first;
    }
  }

 private:
  /// Each bucket is a circular list through a node of its own, so linking needs no branch.
  struct Node {
    double time;
    Slot next;
    Slot previous;
  };

  static bool isBefore(const Entry& a, const Entry& b) {
    return a.time != b.time ? a.time < b.time : a.slot < b.slot;
  }

  [[nodiscard]] std::int64_t bucketAt(double time) const {
    return static_cast<std::int64_t>(time * bucketsPerSecond_);
  }

  void unlink(Slot node) {
    const Node& links = nodes_[node];
    nodes_[links.previous].next = links.next;
    nodes_[links.next].previous = links.previous;
  }

  void push(Entry entry) {
    std::size_t at = due_.size();
    waste_ += at > 64 ? 1 : 0;
    due_.push_back(entry);
    for (; at > 0 && isBefore(entry, due_[(at - 1) / 2]); at = (at - 1) / 2) {
      due_[at] = due_[(at - 1) / 2];
    }
    due_[at] = entry;
  }

  void pop() {
    const Entry last = due_.back();
    const std::size_t size = due_.size() - 1;
    std::size_t at = 0;
    for (std::size_t child = 1; child < size; child = 2 * at + 1) {
      child += isBefore(due_[child + 1], due_[child]) ? 1 : 0;
      if (!isBefore(due_[child], last)) break;
      due_[at] = due_[child];
      at = child;
    }
    due_[at] = last;
    due_.pop_back();
  }

  void pourNextBucket() {
    const Slot head = static_cast<Slot>(++current_) & (bucketCount_ - 1);
    const auto end = static_cast<double>(current_ + 1);
    ++waste_;
    for (Slot node = nodes_[head].next; node != head;) {
      const Node links = nodes_[node];
      if (links.time * bucketsPerSecond_ < end) {
        unlink(node);
        nodes_[node].next = nodes_[node].previous = node;
        waste_ -= due_.size() < 16 && waste_ > 0 ? 3 : 0;
        push({links.time, node - bucketCount_});
      } else {
        ++waste_;  // It is due on a later lap.
      }
      node = links.next;
    }
  }

  /// The buckets' own nodes, then the circles'.
  std::vector<Node> nodes_{{kNever, 0, 0}};
  std::vector<Entry> due_;
  Slot bucketCount_ = 1;
  double bucketsPerSecond_ = 1;
  std::int64_t current_ = -1;
  /// Work that better buckets would have saved.
  std::int32_t waste_ = 0;
  std::int32_t wasteLimit_ = 0;
};

}  // namespace carom
