#include "pushing/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/wall_guard.hpp"
#include "stage/circle_edits.hpp"

namespace carom {
namespace {

/// Looks at a limit. This bounds a drag at some tens of milliseconds.
constexpr double kMostWork = 4e6;
/// In a jam the same circles push each other back and forth for ever.
constexpr std::size_t kMostVisitsEach = 400;
constexpr double kLaxCrowd = 32;
/// Each of two neighbours moves by this much of their overlap. More than a half carries a push
/// through a crowd in far fewer passes.
constexpr double kOverRelaxation = 0.9;

}  // namespace

Crowd::Crowd(Stage& stage, ShapeRef hand)
    : stage_(stage),
      hand_(hand),
      handStart_(hand.isFixed ? stage.fixed[hand.slot].course.poseAt(stage.now) : Pose{}),
      leeway_(0.25 * stage.index.scale.radius),
      workLeft_(kMostWork),
      memberOfCircle_(stage.scratchBySlot) {
  memberOfCircle_.resize(stage.circles.size());
}

Slot Crowd::memberOf(Slot circle) {
  Slot& member = memberOfCircle_[circle];
  if (member < members_.size() && members_[member].circle == circle) return member;
  member = static_cast<Slot>(members_.size());
  const Vec centre = stage_.centreOf(circle);
  members_.push_back({circle, stage_.radiusOf(circle), centre, centre, centre, centre});
  return member;
}

void Crowd::stir(Slot member) {
  if (!std::exchange(members_[member].isStirred, true)) stirred_.push_back(member);
  if (!std::exchange(members_[member].isQueued, true)) queue_.push_back(member);
}

void Crowd::moveHand(Vec centre) {
  const Slot hand = memberOf(hand_.slot);
  members_[hand].centre = centre;
  stir(hand);
}

void Crowd::alert(Slot circle, PieceRef piece) {
  const double radius = stage_.radiusOf(circle);
  const double gap =
      closestOn(stage_.pieceOf(piece), stage_.centreOf(circle), radius).distance - radius;
  if (gap > margin() || !stage_.meets(circle, piece.shape, true)) return;
  addLimit(memberOf(circle), kNoSlot, piece);
  if (gap < 0) stir(memberOf(circle));
}

void Crowd::addLimit(Slot member, Slot other, PieceRef wall) {
  Member& self = members_[member];
  for (Slot at = self.firstLimit; at != kNoSlot; at = limits_[at].next) {
    spend(1);
    if (limits_[at].member == other && limits_[at].wall == wall) return;
  }
  double reach = self.radius;
  double smaller = self.radius;
  double startDistance = 0;
  if (other == kNoSlot) {
    const FixedShape& shape = stage_.fixed[wall.shape];
    const bool isHand = hand_.isFixed && wall.shape == hand_.slot;
    const Piece piece = isHand ? shape.outline.piece(wall.piece, handStart_) : stage_.pieceOf(wall);
    const ClosestPoint closest = closestOn(piece, self.start, self.radius);
    startDistance = closest.distance;
    // A one-way wall counts only where the circle is in front of it, and was not in it to begin
    // with.
    if (shape.manner.isOneWay &&
        (!isInFront(piece, closest, self.start) || startDistance < (1 - kDeepOverlap) * reach ||
         (!isHand &&
          isPassingThrough(shape, wall.piece, stage_.centreOf(self.circle), reach, stage_.now)))) {
      return;
    }
  } else {
    reach += members_[other].radius;
    smaller = std::min(smaller, members_[other].radius);
    startDistance = length(self.start - members_[other].start);
  }

  // Drag after drag must not deepen an overlap without end. Under load, some is there already.
  const double wanted = std::min(reach, startDistance);
  const double deepest = stage_.settings.gravity != Vec{} ? kSlop + kDragOverlap : kDragOverlap;
  const double least =
      std::max(wanted - kDragOverlap * smaller,
               std::min(wanted - kRoundingOverlap * smaller, reach - deepest * smaller));
  limits_.push_back({self.firstLimit, other, wall, least, wanted, reach});
  self.firstLimit = limits_.size() - 1;
}

void Crowd::findLimits(Slot member) {
  const Slot circle = members_[member].circle;
  const Region region = Region::disc(members_[member].centre, members_[member].radius + margin());
  members_[member].isListed = true;
  members_[member].listedAt = region.from;
  spend(64);
  for (const Slot other : stage_.circlesNear(region)) {
    const double reach = region.radius + stage_.radiusOf(other);
    if (other == circle || lengthSquared(stage_.centreOf(other) - region.from) > reach * reach)
      continue;
    if (!stage_.meets(circle, other, false) || isSpent()) continue;
    addLimit(memberOf(other), member, {});
    addLimit(member, memberOf(other), {});
  }
  for (const PieceRef wall : stage_.piecesNear(stage_.index.walls, region)) {
    if (!stage_.isWallTo(circle, wall.shape) || isSpent()) continue;
    if (Region::around(stage_.pieceOf(wall), 0).touches(region.from, region.radius))
      addLimit(member, kNoSlot, wall);
  }
}

/// Puts a member on the stage, and gives whether the walls let it get there.
bool Crowd::commit(Slot member) {
  Member& self = members_[member];
  const Vec shift = self.centre - stage_.centreOf(self.circle);
  if (shift == Vec{}) return true;
  spend(16);
  const Vec allowed = guarded(stage_, self.circle, shift);
  const bool hasArrived = allowed == shift;
  if (!hasArrived) self.centre = stage_.centreOf(self.circle) + allowed;
  placeCircle(stage_, self.circle, self.centre);
  return hasArrived;
}

double Crowd::laxity() const {
  const auto crowd = static_cast<double>(stirred_.size());
  return std::min(1.0, crowd * crowd / (kLaxCrowd * kLaxCrowd));
}

/// A pull runs outward as a push does. It comes back from a point as a second wave, which
/// moves the hand too, and leaves a chain whole (Aristidou and Lasenby, 2011).
void Crowd::pullLinked(Slot member) {
  for (const Slot slot : stage_.circles.linksOf(members_[member].circle)) {
    const StoredLink& link = stage_.links[slot];
    if (link.link.type == LinkType::kSpring) continue;
    const Slot end = link.a == members_[member].circle ? link.b : link.a;
    const Slot other = end == kNoSlot ? member : memberOf(end);
    Member& self = members_[member];
    Member& partner = members_[other];
    const Vec offset =
        (end == kNoSlot ? stage_.anchorOf(link, stage_.now) : partner.centre) - self.centre;
    const double distance = length(offset);

    // A link that was already out of true need get no better.
    const double before =
        length((end == kNoSlot ? stage_.anchorOf(link, stage_.now) : partner.start) - self.start);
    const double shortest =
        link.link.type == LinkType::kRod ? std::min(link.lengthAt(stage_.now), before) : 0;
    const double excess =
        distance - std::clamp(distance, shortest, std::max(link.lengthAt(stage_.now), before));
    spend(8);
    if (std::abs(excess) <=
        std::max(kTouchGap * self.radius, laxity() * kClothPlay * link.lengthAt(stage_.now)))
      continue;
    const Vec pull = directionOf(offset, distance) * excess;
    const bool isWave = !partner.hasPushed || (self.isHeldBack && !partner.isHeldBack);
    const double own = end == kNoSlot ? 1 : (isWave ? 0 : kOverRelaxation);
    partner.isHeldBack = partner.isHeldBack || self.isHeldBack || end == kNoSlot;
    self.centre += pull * own;
    if (own > 0) stir(member);
    if (end == kNoSlot) continue;
    partner.centre -= pull * (own > 0 ? own : 1);
    stir(other);
  }
}

void Crowd::relax(Slot member) {
  const double leeway = std::min(leeway_, 0.25 * members_[member].radius);
  if (!members_[member].isListed ||
      lengthSquared(members_[member].centre - members_[member].listedAt) > leeway * leeway) {
    commit(member);
    findLimits(member);
  }
  members_[member].isQueued = false;
  pullLinked(member);
  Member& self = members_[member];
  const Slot hand = hand_.isFixed ? kNoSlot : hand_.slot;

  const auto leastOf = [laxity = laxity()](const Limit& limit) {
    return std::max(limit.least, std::min(limit.wanted - kRoundingOverlap * limit.reach,
                                          limit.reach - laxity * (limit.reach - limit.least)));
  };

  // The deepest wall alone: leaving it often clears the edges next to it too.
  Vec wayOut;
  for (Slot at = self.firstLimit; at != kNoSlot; at = limits_[at].next) {
    const Limit& limit = limits_[at];
    if (limit.member != kNoSlot) continue;
    const ClosestPoint closest = closestOn(stage_.pieceOf(limit.wall), self.centre, self.radius);
    const Vec way = closest.normal * (limit.wanted - closest.distance);
    if (closest.distance < leastOf(limit) && lengthSquared(way) > lengthSquared(wayOut))
      wayOut = way;
    spend(4);
  }
  self.centre += wayOut;
  if (wayOut != Vec{}) stir(member);

  for (Slot at = self.firstLimit; at != kNoSlot; at = limits_[at].next) {
    const Limit& limit = limits_[at];
    spend(1);
    if (limit.member == kNoSlot) continue;
    Member& other = members_[limit.member];
    const Vec offset = other.centre - self.centre;
    const double least = leastOf(limit);
    if (least <= 0 || lengthSquared(offset) >= least * least) continue;
    const double distance = length(offset);
    const Vec push = directionOf(offset, distance) * (limit.wanted - distance);
    if (other.circle == hand) {
      self.centre -= push;
      stir(member);
      continue;
    }
    const bool isWave = self.circle == hand || !other.hasPushed;
    other.centre += isWave ? push : push * kOverRelaxation;
    stir(limit.member);
    spend(4);
    if (isWave) continue;
    self.centre -= push * kOverRelaxation;
    stir(member);
  }
  self.hasPushed = true;
}

bool Crowd::makeWay() {
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    if (isSpent() || next > kMostVisitsEach * (stirred_.size() + 1)) return false;
    relax(queue_[next]);
  }
  return !isSpent() && std::ranges::all_of(stirred_, [&](Slot member) { return commit(member); });
}

void Crowd::keep() {
  for (const Slot index : stirred_) {
    Member& member = members_[index];
    member.kept = member.centre;
    member.isStirred = member.isQueued = member.hasPushed = member.isHeldBack = false;
  }
  stirred_.clear();
  queue_.clear();
}

void Crowd::undo() {
  for (const Slot index : stirred_) {
    Member& member = members_[index];
    member.centre = member.kept;
    member.isListed = false;
    if (stage_.centreOf(member.circle) != member.kept)
      placeCircle(stage_, member.circle, member.kept);
  }
  keep();
}

}  // namespace carom
