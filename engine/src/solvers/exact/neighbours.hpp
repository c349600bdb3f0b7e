// The exact solver's innermost loop: which neighbour a circle meets first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "geometry/straight_impact.hpp"
#include "index/circle_grid.hpp"
#include "support/lanes.hpp"

namespace carom {

inline Double2 lanesOf(Vec vec) { return std::bit_cast<Double2>(vec); }

/// The circles around one circle, up to a limit.
class Neighbours {
 public:
  static constexpr std::uint32_t kMost = 64;
  using List = std::array<Slot, 2 * kMost>;

  /// Lists the first of each chain in the nine cells around the circle's own.
  [[gnu::always_inline]] Neighbours(const CellTable<Body>& table, const Body& body, Slot slot,
                                    List& list)
      : list_(list.data()), self_(slot) {
    add(body.next);
    table.forEachHeadAround(
        body.cell, [this](Slot head, bool isOwn) { isOwn ? addUnlessSelf(head) : add(head); });
  }

  void add(Slot other) {
    list_[count_] = other;
    count_ += countOf(other);
  }

  void addUnlessSelf(Slot other) { add(other == self_ ? kNoSlot : other); }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] bool isFull() const { return count_ >= kMost; }
  Slot operator[](std::uint32_t index) const { return list_[index]; }

 private:
  Slot* list_;
  Slot self_;
  std::uint32_t count_ = 0;
};

struct Meeting {
  double wait;
  Slot other;
};

/// Finds the soonest meeting under no forces, two neighbours at a time and with no branch.
class SoonestMeeting {
 public:
  SoonestMeeting(const Motion& motion, double radius, double now, Slot self)
      : position_(lanesOf(motion.position)),
        velocity_(lanesOf(motion.velocity)),
        radius_(everyLane<Double2>(radius)),
        now_(everyLane<Double2>(now)),
        others_{self, self} {}

  void consider(const Body* bodies, Slot first, Slot second) {
    const Body& a = bodies[first];
    const Body& b = bodies[second];
    const Double2 age = now_ - Double2{a.time, b.time};
    const Double2 velocityA = lanesOf(a.motion.velocity);
    const Double2 velocityB = lanesOf(b.motion.velocity);
    const Double2 offsetA = position_ - (lanesOf(a.motion.position) + velocityA * age[0]);
    const Double2 offsetB = position_ - (lanesOf(b.motion.position) + velocityB * age[1]);
    const Double2 relativeA = velocity_ - velocityA;
    const Double2 relativeB = velocity_ - velocityB;
    const Double2 waits =
        timeToReach(Double2{offsetA[0], offsetB[0]}, Double2{offsetA[1], offsetB[1]},
                    Double2{relativeA[0], relativeB[0]}, Double2{relativeA[1], relativeB[1]},
                    radius_ + Double2{a.radius, b.radius});
    others_ = waits < waits_ ? Whole2{first, second} : others_;
    waits_ = lesser(waits_, waits);
  }

  /// With nothing to meet, `other` is the circle itself.
  [[nodiscard]] Meeting result() const {
    const Double2 swapped{waits_[1], waits_[0]};
    const Whole2 others = swapped < waits_ ? Whole2{others_[1], others_[0]} : others_;
    return {lesser(waits_, swapped)[0], static_cast<Slot>(others[0])};
  }

 private:
  Double2 position_, velocity_, radius_, now_;
  Double2 waits_ = everyLane<Double2>(kNever);
  Whole2 others_;
};

}  // namespace carom
