#include "solvers/contact/contact_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/straight_impact.hpp"
#include "index/neighbours.hpp"

namespace carom {
namespace {

/// Only a heap on one spot has more, and it needs no more to hold it while it is eased apart.
constexpr std::size_t kMostDeepContacts = 12;
/// The cosine within which two contacts with walls are the same one.
constexpr double kSameDirection = 0.9;
/// Radii a tick. Under load, what easing leaves of an overlap is handed to the spring this slowly.
constexpr double kAllowanceDecay = 0.005;

constexpr double kHorizon = kTick + kLookAhead;

/// Last tick's contacts are looked up in so many chains for each circle, the first being for walls.
constexpr std::uint32_t kChains = 8;

std::size_t chainOf(const Contact& contact) {
  return std::size_t{contact.a} * kChains + (contact.isWall ? 0 : 1 + contact.b % (kChains - 1));
}

}  // namespace

[[gnu::noinline]] void ContactFinder::find(Stage& stage, const Slots& awake, Moves& moves,
                                           Contacts& previous, Contacts& found, Slots& sleepers) {
  found.clear();
  for (const Slot slot : awake) {
    findCircles(stage, slot, moves, found, sleepers);
    findWalls(stage, slot, moves[slot], found);
  }

  firstPrevious_.resize(std::size_t{stage.circles.size()} * kChains, kNoSlot);
  for (Slot index = 0; index < previous.size(); ++index) {
    previous[index].next = std::exchange(firstPrevious_[chainOf(previous[index])], index);
  }
  for (Contact& contact : found) carryOver(stage, moves, previous, contact);
  for (const Contact& contact : previous) firstPrevious_[chainOf(contact)] = kNoSlot;
}

// Of two circles the faster one finds the pair, so it looks twice as far as it travels.
std::span<const Slot> ContactFinder::partnersOf(Stage& stage, Slot slot, const Move* moves) {
  const Body* const bodies = stage.circles.bodies.data();
  const auto [centre, velocity] = bodies[slot].motion;
  const double radius = bodies[slot].radius;
  const double travel = moves[slot].travel;
  const double reach = radius * (1 + kContactMargin);
  const double sight = reach + 2 * travel;

  // Most are too far, or find the pair themselves: they are sifted out without a branch. Travels
  // are in the order of their bits, and of equals the lower slot counts as the faster.
  const auto countIfPartner = [&, position = lanesOf(centre)](Slot other) {
    const Double2 offset = position - lanesOf(bodies[other].motion.position);
    const Double2 squares = offset * offset;
    const double farthest = sight + bodies[other].radius;
    return countIf(squares[0] + squares[1] <= farthest * farthest) &
           countIf(std::bit_cast<std::int64_t>(moves[other].travel) + countIf(other <= slot) <=
                   std::bit_cast<std::int64_t>(travel));
  };

  // Unless it is fast or large, a few cells of each level hold them all.
  Neighbours::Storage storage;
  Neighbours list(bodies, slot, storage);
  bool isNarrow = true;
  for (const std::uint32_t level : stage.grid.occupiedLevels()) {
    const CellTable<Body>& table = stage.grid.table(level);
    const CellBox box =
        table.lattice().boxAround(centre, sight + stage.grid.reachOf(level), table.extent());
    isNarrow = isNarrow && table.isNarrow(box) && !list.isFull();
    if (isNarrow) table.forEachHeadIn(box, [&](Slot head) { list.add(head); });
  }
  if (isNarrow) {
    Slot* const partners = partners_.data();
    std::size_t count = 0;
    for (std::uint32_t number = 1; number <= list.last() && !list.isFull(); ++number) {
      const Slot other = list[number];
      list.add(bodies[other].next);
      partners[count] = other;
      count += countIfPartner(other);
    }
    if (!list.isFull()) return {partners, count};
  }

  const Region region{centre, travel > radius ? centre + velocity * (2 * kTick) : centre,
                      reach + 2 * std::min(travel, radius), radius};
  const std::span<Slot> near = stage.circlesNear(region, kMostPerChain);
  if (near.size() >= kMostPerChain) stage.wastedLooks += static_cast<double>(near.size());
  std::size_t count = 0;
  for (const Slot other : near) {
    near[count] = other;
    count += countIfPartner(other);
  }
  return near.first(count);
}

void ContactFinder::findCircles(Stage& stage, Slot slot, const Moves& moves, Contacts& found,
                                Slots& sleepers) {
  const Body* const bodies = stage.circles.bodies.data();
  const auto [centre, velocity] = bodies[slot].motion;
  const double radius = bodies[slot].radius;
  const double stride = smallerOf(moves[slot].travel, radius);
  std::size_t deep = 0;
  for (const Slot other : partnersOf(stage, slot, moves.data())) {
    const Body& body = bodies[other];
    const double reach = radius + body.radius;
    const double smaller = smallerOf(radius, body.radius);
    const double margin = kContactMargin * smaller;
    const Vec offset = centre - body.motion.position;
    if (!stage.meets(slot, other, false)) continue;

    // A normal that is not the one they meet along would make them bounce off thin air.
    const double distance = length(offset);
    Vec normal = directionOf(offset, distance);
    double gap = distance - reach;
    const Vec closing = (velocity - body.motion.velocity) * kHorizon;
    bool willHit = false;
    if ((countIf(gap > 0) & countIf(gap + dot(closing, normal) < 0)) != 0) {
      const double impact = timeToReach(offset, closing, reach);
      willHit = impact <= 1;
      const double nearestAt = std::min(1.0, -dot(offset, closing) / lengthSquared(closing));
      const Vec then = offset + closing * (willHit ? impact : nearestAt);
      normal = directionOf(then, length(then));
      gap = dot(offset, normal) - reach;
    }
    if (!willHit && distance - reach > margin + stride) continue;
    if (gap < -kCore * smaller && ++deep > kMostDeepContacts) continue;

    if (moves[other].travel < 0) sleepers.push_back(other);
    found.push_back({.a = std::min(slot, other),
                     .b = std::max(slot, other),
                     .isWall = false,
                     .normal = normal * (2 * static_cast<int>(countIf(slot < other)) - 1),
                     .gap = gap,
                     .radius = static_cast<float>(smaller)});
  }
}

void ContactFinder::findWalls(const Stage& stage, Slot slot, Move& move, Contacts& found) {
  const auto [centre, velocity] = stage.circles.bodies[slot].motion;
  const double radius = stage.radiusOf(slot);
  const double margin = kContactMargin * radius + smallerOf(move.travel, radius);
  const Vec way = (velocity + stage.settings.gravity * kTick) * kHorizon;
  move.clearance = radius;
  move.debt = 0;
  move.isNearMovingWall = false;

  // In the thick of a pile, one look at its own cell shows that no wall is near.
  const Body& body = stage.circles.bodies[slot];
  if (body.level == 0 && radius + margin <= stage.scale.radius * (1 + kWallMargin) &&
      move.travel <= radius && !stage.walls.mayHaveAnyAt(body.cell)) {
    return;
  }

  touches_.clear();
  const Region region{centre, move.travel > radius ? centre + way : centre, radius + margin};
  for (const PieceRef ref : stage.piecesNear(stage.walls, region)) {
    if (!stage.meets(slot, ref.shape, true)) continue;
    const Piece piece = stage.pieceOf(ref);
    const Vec closing = way - stage.fixed[ref.shape].motion.velocity * kHorizon;
    const Bearing now = nearest(piece, centre, radius);
    const double gap = now.distance - radius;
    move.clearance = std::min(move.clearance, now.distance);
    move.isNearMovingWall = move.isNearMovingWall || stage.fixed[ref.shape].isMoving();
    const auto isVertex = [&](Part part) { return piece.isEdge() && part != Part::kFace; };

    const bool isPresent = gap <= 0 || (gap < margin && gap + dot(closing, now.normal) >= 0);
    const Outline& outline = stage.fixed[ref.shape].outline;
    if (isPresent && !outline.hidesEnd(ref.piece, now.part, now.normal)) {
      touches_.push_back({ref.shape, now.normal, gap, isVertex(now.part)});
    }
    const Impact impact = straightImpact(piece, {centre, closing}, radius);
    if (impact.time > 1) continue;
    const Vec then = centre + closing * impact.time;
    const Vec normal = bearingFrom(piece, impact.part, then).normal;
    if (isPresent && impact.part == now.part && dot(normal, now.normal) > kSameDirection) continue;
    if (outline.hidesEnd(ref.piece, impact.part, normal)) continue;
    touches_.push_back({ref.shape, normal, dot(centre - then, normal), isVertex(impact.part)});
  }

  for (const WallTouch& touch : touches_) {
    if (isCovered(touch, radius)) continue;
    found.push_back({.a = slot,
                     .b = touch.shape,
                     .isWall = true,
                     .normal = touch.normal,
                     .gap = touch.gap,
                     .radius = static_cast<float>(radius)});
  }
}

/// Whether another contact already keeps the circle off this one. Without this, every joint of a
/// level floor is a bump.
bool ContactFinder::isCovered(const WallTouch& touch, double radius) const {
  constexpr double kParallel = 1 - 1e-12;
  return std::ranges::any_of(touches_, [&](const WallTouch& other) {
    if (&other == &touch) return false;
    const double cosine = dot(other.normal, touch.normal);
    if (cosine > kParallel) return other.gap == touch.gap ? &other < &touch : other.gap < touch.gap;
    // A vertex that is no higher than the other's surface.
    return touch.isVertex && !other.isVertex && cosine > 0 &&
           other.gap + radius <= (touch.gap + radius) * cosine + 1e-6 * radius;
  });
}

void ContactFinder::carryOver(const Stage& stage, Moves& moves, const Contacts& previous,
                              Contact& contact) const {
  static constexpr Contact kNone{};
  const Contact* same = &kNone;
  bool wasTouching = false;
  Slot index = firstPrevious_[chainOf(contact)];
  if (contact.isWall) {
    // A circle that rolls from one shape to the next takes its weight along. The likest counts,
    // not the strongest: two walls that both took that one's impulse would double it in every tick.
    for (double likeness = kSameDirection; index != kNoSlot; index = previous[index].next) {
      const Contact& old = previous[index];
      const double cosine = dot(old.normal, contact.normal);
      wasTouching = wasTouching || (old.b == contact.b && old.isTouching && cosine > kSameTouch);
      if (cosine <= likeness) continue;
      likeness = cosine;
      same = &old;
    }
  } else {
    while (index != kNoSlot && previous[index].b != contact.b) index = previous[index].next;
    if (index != kNoSlot) same = &previous[index];
    wasTouching = same->isTouching;
  }
  const std::array olds{&kNone, same};
  const Contact& old = *olds[countIf(contact.gap < kContactMargin * contact.radius)];
  contact.isTouching =
      (countIf(wasTouching) & countIf(contact.gap < kPartedGap * contact.radius)) != 0;
  contact.push = old.push;
  contact.rub = old.rub;

  const float overlap = positivePart(static_cast<float>(-contact.gap));
  const auto eitherHas = [&](int flag) {
    return stage.circles.has(contact.a, flag) ||
           (!contact.isWall && stage.circles.has(contact.b, flag));
  };
  if (eitherHas(kPlaced)) {
    // What a drag or the last solver left touching has not hit.
    contact.isTouching |= !eitherHas(kFresh | kEased) &&
                          contact.gap < kDragOverlap * contact.radius &&
                          approachOf(stage, contact, moves) * kTick < kDragOverlap * contact.radius;
    contact.allowance = positivePart(overlap - positivePart(-old.endGap));
  } else if (old.allowance > 0) {
    const bool decays = stage.isUnderLoad && old.allowance < 1.5 * kLoadedOverlap * contact.radius;
    const auto allowance =
        static_cast<float>(old.allowance - (decays ? kAllowanceDecay * contact.radius : 0));
    contact.allowance = std::clamp(allowance, 0.0F, overlap);
  } else if (contact.isWall && old.total > 0) {
    const float lift = overlap - positivePart(-old.endGap);
    Move& move = moves[contact.a];
    const double weight =
        move.isInPile ? old.push / kTick : -dot(stage.settings.gravity, contact.normal);
    move.debt = std::max(move.debt, weight * positivePart(lift));
  }
}

}  // namespace carom
