#include "pushing/drag.hpp"

#include <algorithm>

#include "carom/limits.hpp"
#include "geometry/curved_impact.hpp"
#include "pushing/crowd.hpp"
#include "queries/wall_guard.hpp"
#include "stage/fixed_edits.hpp"

namespace carom {
namespace {

/// Radii. A stride reaches this far into a circle, which leaves no doubt which way to push it.
constexpr double kBite = 0.4;
/// Radii. A hand this close to a wall is on it, and a drag ends this close to where it must.
constexpr double kPrecision = 1e-3;

/// The same in a large crowd, where each stride that fails is costly.
constexpr double kCrowdPrecision = 0.15;
/// Strides that may be taken back. A hand that has more is only crawling.
constexpr int kMostFailures = 24;

/// A drag goes in strides. One that the crowd cannot make way for is taken back and shortened.
class Sweep {
 public:
  Sweep(Stage& stage, ShapeRef hand) : stage_(stage), hand_(hand), crowd_(stage, hand) {}

  [[nodiscard]] Vec centre() const {
    return hand_.isFixed ? stage_.fixed[hand_.slot].course.centreAt(stage_.now)
                         : stage_.centreOf(hand_.slot);
  }

  void to(Vec target) {
    if (!hand_.isFixed) target = withinLinks(withinChains(target));
    smallest_ = hand_.isFixed ? stage_.index.scale.cellSize : stage_.radiusOf(hand_.slot);
    double longest = 2 * std::max(smallest_, stage_.index.scale.cellSize);
    int failures = 0;
    while (centre() != target && !crowd_.isSpent()) {
      const Vec start = centre();
      const Vec way = hand_.isFixed ? target - start : alongWalls(target - start);
      const double size = length(way);
      const bool isStraight = way == target - start;
      if (size == 0 || (!isStraight && size < kPrecision * smallest_)) return;

      const double stride = strideAlong(way / size, std::min(size, longest));
      const Vec end = isStraight && stride == size ? target : start + way * (stride / size);
      // Sliding round a curved wall can overshoot the point nearest the target.
      if (moveTo(end) && dot(centre() - start, (target - start) + (target - centre())) > 0) {
        crowd_.keep();
        // Links may have held it back, nearly all the way.
        if (centre() != end &&
            length(centre() - start) < std::max(kPrecision * smallest_, stride / 16))
          return;
        longest = 2 * std::max(stride, std::min(longest, smallest_));
        continue;
      }
      const double precision = std::max(kPrecision, crowd_.laxity() * kCrowdPrecision);
      crowd_.undo();
      if (hand_.isFixed) placeFixed(stage_, hand_.slot, start);
      longest = stride / 3;
      if (longest < precision * smallest_ || ++failures == kMostFailures) return;
    }
  }

 private:
  /// The nearest to a place that a circle's rods and ropes to points let it be.
  [[nodiscard]] Vec withinLinks(Vec place) const {
    for (const Slot slot : stage_.circles.linksOf(hand_.slot)) {
      const StoredLink& link = stage_.links[slot];
      const double distance = length(place - stage_.anchorOf(link, stage_.now));
      if (link.b != kNoSlot || link.link.type == LinkType::kSpring ||
          (link.link.type == LinkType::kRope && distance <= link.lengthAt(stage_.now))) {
        continue;
      }
      place = stage_.anchorOf(link, stage_.now) +
              directionOf(place - stage_.anchorOf(link, stage_.now), distance) *
                  link.lengthAt(stage_.now);
    }
    return place;
  }

  /// No chain lets it further from a point than its links add up to. Pulling towards a place beyond
  /// that would only crawl along the rim.
  [[nodiscard]] Vec withinChains(Vec place) const {
    if (stage_.circles.linksOf(hand_.slot).empty()) return place;
    std::vector<double> reaches(stage_.circles.size(), kNever);
    reaches[hand_.slot] = 0;
    Slots queue{hand_.slot};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Slot circle = queue[next];
      for (const Slot slot : stage_.circles.linksOf(circle)) {
        const StoredLink& link = stage_.links[slot];
        if (link.link.type == LinkType::kSpring) continue;
        const Slot other = link.a == circle ? link.b : link.a;
        const double reach = reaches[circle] + link.lengthAt(stage_.now);
        if (other == kNoSlot) {
          const Vec offset = place - stage_.anchorOf(link, stage_.now);
          const double most = std::max(reach, length(centre() - stage_.anchorOf(link, stage_.now)));
          if (length(offset) > most)
            place = stage_.anchorOf(link, stage_.now) + offset * (most / length(offset));
        } else if (reaches[other] == kNever) {
          reaches[other] = reach;
          queue.push_back(other);
        }
      }
    }
    return place;
  }

  /// What is left of a circle's way once the walls that it touches have taken their part.
  [[nodiscard]] Vec alongWalls(Vec way) const {
    const double radius = stage_.radiusOf(hand_.slot);
    const double reach = radius * (1 + kPrecision);
    std::vector<Vec> normals;
    for (const PieceRef ref :
         stage_.piecesNear(stage_.index.walls, Region::disc(centre(), reach))) {
      const ClosestPoint closest = closestOn(stage_.pieceOf(ref), centre(), radius);
      if (closest.distance <= reach && stage_.isWallTo(hand_.slot, ref.shape) &&
          !isPassingThrough(stage_.fixed[ref.shape], ref.piece, centre(), radius, stage_.now)) {
        normals.push_back(closest.normal);
      }
    }
    const auto isOpen = [&](Vec direction, double slope) {
      return std::ranges::all_of(normals, [&](Vec normal) {
        return dot(direction, normal) >= -slope * length(direction);
      });
    };
    if (isOpen(way, 0)) return way;
    // The slope lets it over the joints of a floor, where a vertex touches at a slight angle.
    Vec best;
    for (const Vec normal : normals) {
      const Vec along = leftOf(normal) * cross(normal, way);
      if (isOpen(along, 0.05) && lengthSquared(along) > lengthSquared(best)) best = along;
    }
    return best;
  }

  /// How far the hand may go in one stride, up to `most`.
  double strideAlong(Vec direction, double most) {
    // No stride ends on the far side of a circle's centre.
    const auto limitBy = [&](Slot circle, double free, double depth) {
      if (free > most || !stage_.meets(circle, hand_.slot, hand_.isFixed)) return;
      const double radius = stage_.radiusOf(circle);
      smallest_ = std::min(smallest_, radius);
      most = std::min(most, free + kBite * std::max(radius - depth, kPrecision * radius));
    };
    if (hand_.isFixed) {
      forEachNearHand(most, [&](PieceRef ref, Slot circle) {
        const Piece piece = stage_.pieceOf(ref);
        const Motion seen{stage_.centreOf(circle), -direction};
        const double radius = stage_.radiusOf(circle);
        limitBy(
            circle,
            firstImpact(piece, {seen}, radius, most, stage_.fixed[ref.shape].manner.isOneWay).time,
            std::max(0.0, radius - closestOn(piece, seen.position, radius).distance));
      });
      return most;
    }

    const double radius = stage_.radiusOf(hand_.slot);
    const double free = most * freeShareOf(stage_, hand_.slot, radius, direction * most);
    most = std::min(most, free > kPrecision * radius ? free : kBite * radius);
    const std::span<Slot> near =
        stage_.circlesNear({centre(), centre() + direction * most, radius});
    crowd_.spend(near.size() + 1);
    for (const Slot circle : near) {
      const double reach = radius + stage_.radiusOf(circle);
      if (circle == hand_.slot) continue;
      limitBy(circle, timeToReach(centre() - stage_.centreOf(circle), direction, reach), 0);
    }
    return most;
  }

  template <class Visit>
  void forEachNearHand(double margin, Visit visit) {
    const FixedShape& shape = stage_.fixed[hand_.slot];
    for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
      const PieceRef piece{hand_.slot, index};
      const Region region = Region::around(stage_.pieceOf(piece), margin);
      const std::span<Slot> near = stage_.circlesNear(region);
      // Filing the piece anew costs by its length too.
      const double cells =
          (length(region.to - region.from) + 6 * region.radius) / stage_.index.scale.cellSize;
      crowd_.spend(4 * near.size() + 16 + static_cast<std::size_t>(8 * std::min(cells, 1024.0)));
      for (const Slot circle : near) visit(piece, circle);
    }
  }

  bool moveTo(Vec end) {
    if (!limits::allows(end)) return false;
    if (hand_.isFixed) {
      placeFixed(stage_, hand_.slot, end);
      crowd_.spend(512);
      forEachNearHand(crowd_.margin(),
                      [&](PieceRef piece, Slot circle) { crowd_.alert(circle, piece); });
    } else {
      crowd_.moveHand(withinLinks(end));
    }
    return crowd_.makeWay();
  }

  Stage& stage_;
  ShapeRef hand_;
  Crowd crowd_;
  /// The radius of the smallest circle met, which says how finely to stop.
  double smallest_ = 0;
};

}  // namespace

Vec drag(Stage& stage, ShapeRef hand, Vec target) {
  if (hand.isFixed && stage.fixed[hand.slot].manner.isSensor) {
    placeFixed(stage, hand.slot, target);
    return target;
  }
  Sweep sweep(stage, hand);
  sweep.to(target);
  return sweep.centre();
}

}  // namespace carom
