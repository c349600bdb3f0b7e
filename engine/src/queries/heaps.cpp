#include "queries/heaps.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/limits.hpp"
#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"
#include "stage/circle_edits.hpp"

namespace carom {
namespace {

/// Places around a spot, nearest first, as a sunflower's seeds lie (Vogel's spiral).
struct Spiral {
  Vec spot;
  /// The square of how far out it has come, and its angle there.
  double reachSquared = 0;
  double angle = 0;

  Vec nextPlace(double radius) {
    // Seeds that each add c² to that square are at least 1.6·c apart.
    constexpr double kSpacing = 1.26;
    reachSquared += kSpacing * kSpacing * radius * radius;
    angle += 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    return spot + directionAt(angle) * std::sqrt(reachSquared);
  }
};

}  // namespace

bool isInHeap(const Stage& stage, Slot circle, std::span<const Slot> near) {
  if (near.size() <= kHeap) return false;
  const Body& own = stage.circles.bodies[circle];
  std::size_t count = 0;
  for (const Slot other : near) {
    const Body& body = stage.circles.bodies[other];
    count += countIf(lengthSquared(body.motion.position - own.motion.position) <
                     own.radius * body.radius);
  }
  return count > kHeap;
}

bool overlapsAnything(const Stage& stage, Slot circle, Vec centre, double least) {
  const double radius = stage.radiusOf(circle);
  const Region region = Region::disc(centre, radius * (1 - least));
  for (const std::uint32_t mostPerChain : {kMostPerHeap, kNoSlot}) {
    const std::span<Slot> near = stage.circlesNear(region, mostPerChain);
    for (const Slot other : near) {
      if (other != circle && overlapAt(stage, circle, centre, other) > least &&
          stage.meets(circle, other, false)) {
        return true;
      }
    }
    if (near.size() < kMostPerHeap) break;
  }
  return std::ranges::any_of(stage.piecesNear(stage.index.walls, region), [&](PieceRef ref) {
    const double depth = radius - closestOn(stage.pieceOf(ref), centre, radius).distance;
    return depth > least * radius + roundingAt(centre) && stage.isWallTo(circle, ref.shape) &&
           !isPassingThrough(stage.fixed[ref.shape], ref.piece, centre, radius, stage.now);
  });
}

void spreadHeaps(Stage& stage) {
  // In a corner most places are behind a wall. In a full box all are, and the search must end.
  constexpr int kTriesEach = 16;
  int tries = 16 * kTriesEach;
  Spiral spiral;
  Slots waiting(stage.edits.circles().rbegin(), stage.edits.circles().rend());
  while (!waiting.empty()) {
    const Slot circle = waiting.back();
    waiting.pop_back();
    const double radius = stage.radiusOf(circle);
    if ((stage.edits.changesOf(circle) & kDropped) == 0 || radius == 0) continue;
    const Vec centre = stage.centreOf(circle);
    const std::span<Slot> near = stage.circlesNear(Region::disc(centre, 0), kMostPerHeap);
    std::size_t count = 0;
    for (const Slot other : near) {
      if (stage.meets(circle, other, false)) near[count++] = other;
    }
    if (!isInHeap(stage, circle, near.first(count))) continue;

    if (spiral.reachSquared == 0 || lengthSquared(centre - spiral.spot) > spiral.reachSquared) {
      spiral = {centre};
      // They are quickest to take out of the index in the order in which it lists them.
      const std::span<Slot> all = stage.circlesNear(Region::disc(centre, 0));
      if (waiting.size() < stage.edits.circles().size())
        waiting.insert(waiting.end(), all.rbegin(), all.rend());
    }
    for (tries += kTriesEach; tries > 0; --tries) {
      const Vec place = spiral.nextPlace(radius);
      if (!limits::allows(place) || overlapsAnything(stage, circle, place) ||
          freeShareOf(stage, circle, 0, place - centre) <= 1) {
        continue;
      }
      placeCircle(stage, circle, place);
      break;
    }
  }
}

}  // namespace carom
