#include "pushing/easing.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/impulse.hpp"
#include "pushing/wall_guard.hpp"

namespace carom {
namespace {

constexpr int kPassesPerTick = 6;
/// A pass eases an overlap by at most this many radii, and this share of its depth. With no room,
/// the share spreads circles evenly, where equal pushes would leave them in clumps.
constexpr double kGentlePush = 0.02;
constexpr double kShareOfDepth = 0.1;
/// Radii. Pushing a little too far ends in a few passes what would otherwise only converge.
constexpr double kMostOvershoot = 0.005;
/// Radii. What a drag leaves behind is eased without a hit.
constexpr double kDeeperThanDrags = 4 * kDragOverlap;
/// A heap on one spot is taken apart a handful of overlaps at a time.
constexpr std::size_t kMostOverlaps = 16;

struct Overlap {
  Slot other;
  bool isFixed;
  /// Towards the circle.
  Vec normal;
  double depth;
  double radius;
};

/// A direction for two circles on the very same spot, different for each pair.
Vec directionFor(Id a, Id b) {
  const std::uint32_t hash = (a * 0x9e3779b1U + b) * 0x85ebca6bU;
  const Vec offset{(hash >> 16) - 32767.5, (hash & 0xffff) - 32767.5};
  return offset / length(offset);
}

class Pass {
 public:
  Pass(Stage& stage, EventLog* log)
      : stage_(stage),
        tolerance_(stage.isUnderLoad ? kLoadedOverlap : kRoundingOverlap),
        log_(log) {}

  double depthSum = 0;
  bool knowsOldOverlaps = true;

  [[nodiscard]] bool isSpent() const {
    return work_ > 1e5 + 32.0 * static_cast<double>(stage_.census.circles);
  }

  bool overlapsAnything(Slot circle) {
    overlaps_.clear();
    findCircles(circle);
    findWalls(circle);
    return !overlaps_.empty();
  }

  /// Eases one circle, and gives whether it overlapped anything.
  bool ease(Slot circle) {
    const bool isOverlapping = overlapsAnything(circle);
    if (log_ != nullptr && log_->wantsHits()) report(circle);
    stage_.circles.set(circle, kFresh, false);

    for (const Overlap& overlap : overlaps_) {
      depthSum += overlap.depth / overlap.radius;
      if (overlap.depth > kDeeperThanDrags * overlap.radius) {
        stage_.circles.set(circle, kEased, true);
        if (!overlap.isFixed) stage_.circles.set(overlap.other, kEased, true);
      }
      if (!overlap.isFixed) pushApart(circle, overlap);
    }
    if (isOverlapping) leaveWalls(circle);
    return isOverlapping;
  }

  void leaveWalls(Slot circle) {
    const std::size_t kept = overlaps_.size();
    findWalls(circle);
    // The sum, less what earlier walls have given: one between two ends up midway, not in turns.
    Vec shift;
    for (std::size_t index = kept; index < overlaps_.size(); ++index) {
      const Overlap& wall = overlaps_[index];
      shift += wall.normal * std::max(0.0, wall.depth - std::max(0.0, dot(shift, wall.normal)));
    }
    const bool isPinched = std::any_of(overlaps_.begin() + kept, overlaps_.end(), [&](auto& wall) {
      return dot(wall.normal, overlaps_[kept].normal) < -0.5;
    });
    overlaps_.resize(kept);
    if (shift != Vec{}) shove(stage_, circle, isPinched ? shift / 2 : shift);
  }

 private:
  [[nodiscard]] bool isDeep(double depth, double radius, Vec centre) const {
    return depth > tolerance_ * radius + 1e-15 * (std::abs(centre.x) + std::abs(centre.y));
  }

  void findCircles(Slot circle) {
    const Vec centre = stage_.centreOf(circle);
    const double radius = stage_.radiusOf(circle);
    const std::span<Slot> near = stage_.circlesNear(Region::disc(centre, radius), kMostPerChain);
    work_ += static_cast<double>(near.size());
    for (const Slot other : near) {
      const Vec offset = centre - stage_.centreOf(other);
      const double reach = radius + stage_.radiusOf(other);
      if (lengthSquared(offset) >= reach * reach || other == circle) continue;
      const double distance = length(offset);
      const double smaller = std::min(radius, stage_.radiusOf(other));
      if (!isDeep(reach - distance, smaller, centre) || !stage_.meets(circle, other, false))
        continue;
      const Vec normal = distance > kLeastLength
                             ? offset / distance
                             : directionFor(stage_.circles.ids[circle], stage_.circles.ids[other]);
      overlaps_.push_back({other, false, normal, reach - distance, smaller});
      if (overlaps_.size() == kMostOverlaps) return;
    }
  }

  void findWalls(Slot circle) {
    const Vec centre = stage_.centreOf(circle);
    const double radius = stage_.radiusOf(circle);
    const auto& near = stage_.piecesNear(stage_.walls, Region::disc(centre, radius));
    work_ += static_cast<double>(near.size());
    for (const PieceRef ref : near) {
      const Bearing bearing = nearest(stage_.pieceOf(ref), centre, radius);
      const double depth = radius - bearing.distance;
      if (isDeep(depth, radius, centre) && stage_.meets(circle, ref.shape, true)) {
        overlaps_.push_back({ref.shape, true, bearing.normal, depth, radius});
      }
    }
  }

  void report(Slot circle) {
    const Circles& circles = stage_.circles;
    for (const Overlap& overlap : overlaps_) {
      const Vec point =
          stage_.centreOf(circle) - overlap.normal * (stage_.radiusOf(circle) - overlap.depth / 2);
      const Event hit{EventType::kHit,
                      circles.ids[circle],
                      stage_.idOf(overlap.other, overlap.isFixed),
                      stage_.epoch + stage_.now,
                      point,
                      overlap.normal};
      // A deep overlap is an old one, though the log may have lost sight of it in a heap.
      const int causes =
          knowsOldOverlaps && overlap.depth < kCore * overlap.radius ? kFresh | kEased : kFresh;
      const bool isFresh =
          circles.has(circle, causes) || (!overlap.isFixed && circles.has(overlap.other, causes));
      if (log_->noteTouch(hit, overlap.isFixed, 0, overlap.radius) && isFresh)
        log_->record(hit, !overlap.isFixed);
    }
  }

  void pushApart(Slot circle, const Overlap& overlap) {
    const Slot other = overlap.other;

    const double push =
        std::min(overlap.depth + std::min(overlap.depth, kMostOvershoot * overlap.radius),
                 kGentlePush * overlap.radius + kShareOfDepth * overlap.depth);
    // Even a heavy circle gives a little, or a light one against a wall would never get room.
    const double share =
        std::clamp(shareOf(stage_.circles.masses[circle], stage_.circles.masses[other]), 0.1, 0.9);
    shove(stage_, circle, overlap.normal * (push * share));
    shove(stage_, other, overlap.normal * (push * (share - 1)));
    stage_.mark(other, kUnsettled);
    work_ += 16;
  }

  Stage& stage_;
  double tolerance_;
  EventLog* log_;
  /// In looks at a neighbour.
  double work_ = 0;
  List<Overlap> overlaps_;
};

}  // namespace

void Easing::dismissSettled(Stage& stage) {
  Pass pass(stage, nullptr);
  stage.unsettled.eraseIf([&](Slot circle) {
    if (pass.isSpent() || (stage.circles.bodies[circle].isAlive() && pass.overlapsAnything(circle)))
      return false;
    stage.circles.set(circle, kUnsettled, false);
    stage.circles.set(circle, kFresh, false);
    return true;
  });
}

void Easing::tick(Stage& stage, EventLog* log) {
  Slots& queue = stage.unsettled;

  Pass pass(stage, log);
  pass.knowsOldOverlaps = !hasPaused_;
  std::size_t next = 0;
  for (int round = 0; round < kPassesPerTick; ++round) {
    for (const std::size_t end = queue.size(); next < end && !pass.isSpent(); ++next) {
      const Slot circle = queue[next];
      if (stage.circles.bodies[circle].isAlive() && pass.ease(circle)) {
        queue.push_back(circle);
      } else {
        stage.circles.set(circle, kUnsettled, false);
        // A flight that was planned in an overlap may end as deep in it again.
        if (log == nullptr) continue;
        stage.mark(circle, kDisturbed);
        stage.circles.set(circle, kEased, false);
      }
    }
  }
  queue.setSize(std::shift_left(queue.begin(), queue.end(), static_cast<std::ptrdiff_t>(next)) -
                queue.begin());
  if (queue.empty()) queue = Slots();

  // Where there is no room, circles overlap each other rather than the walls.
  for (const Slot circle : queue) {
    if (stage.circles.bodies[circle].isAlive()) pass.leaveWalls(circle);
  }

  // A large heap must spread a long way before its overlaps get any shallower.
  const double depth = pass.depthSum / static_cast<double>(std::max<std::size_t>(next, 1));
  const bool hasProgressed = depth < 0.99 * leastDepth_;
  if (hasProgressed) leastDepth_ = depth;
  patience_ = hasProgressed ? kPatience + static_cast<int>(queue.size() / 4) : patience_ - 1;
  hasPaused_ = patience_ == 0;
}

}  // namespace carom
