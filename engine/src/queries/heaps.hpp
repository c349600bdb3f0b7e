// Circles that are dropped on one spot.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// A circle that is deep in more than so many others is in a heap.
inline constexpr std::size_t kHeap = 8;
/// Circles. A cell with more may hold a heap, which a search must not walk through.
inline constexpr std::uint32_t kMostPerHeap = 32;

/// Whether a circle is deep in more than `kHeap` of these, counting itself.
bool isInHeap(const Stage& stage, Slot circle, std::span<const Slot> near);

/// Whether a circle would overlap another, or a wall, by more than `least` radii if it were there.
bool overlapsAnything(const Stage& stage, Slot circle, Vec centre, double least = kRoundingOverlap);

/// Radii. Under gravity, circles that are put down touching are joined at once, so that a pile that
/// is loaded stands as a whole.
inline double leastOverlapOfDropped(const Stage& stage) {
  return stage.settings.gravity == Vec{} ? kRoundingOverlap : -kTouchGap;
}

/// Moves each newly dropped circle that is in a heap to a free place nearby that no wall cuts off,
/// if there is one. Easing a heap of n apart would take n² pairs.
void spreadHeaps(Stage& stage);

}  // namespace carom
