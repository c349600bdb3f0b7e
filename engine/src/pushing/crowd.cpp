#include "pushing/crowd.hpp"

#include <algorithm>
#include <utility>

#include "pushing/wall_guard.hpp"

namespace carom {
namespace {

/// Looks at a link. This bounds a drag at some tens of milliseconds.
constexpr double kMostWork = 4e6;
/// In a jam the same circles push each other back and forth for ever.
constexpr std::size_t kMostVisitsEach = 100;
constexpr double kLaxCrowd = 32;
/// Each of two neighbours moves by this much of their overlap. More than a half carries a push
/// through a crowd in far fewer passes.
constexpr double kOverRelaxation = 0.9;

}  // namespace

Crowd::Crowd(Stage& stage, ShapeRef hand)
    : stage_(stage),
      hand_(hand),
      handStart_(hand.isFixed ? stage.fixed[hand.slot].centreAt(stage.now) : Vec{}),
      leash_(0.25 * stage.scale.radius),
      workLeft_(kMostWork + stage.walls.work()) {}

Slot Crowd::memberOf(Slot circle) {
  if (const Slot* member = memberOfCircle_.find(circle)) return *member;
  const Vec centre = stage_.centreOf(circle);
  memberOfCircle_.set(circle, members_.size());
  members_.push_back({circle, stage_.radiusOf(circle), centre, centre, centre, centre});
  return members_.size() - 1;
}

void Crowd::stir(Slot member) {
  if (!std::exchange(members_[member].isStirred, true)) stirred_.push_back(member);
  if (!std::exchange(members_[member].isQueued, true)) queue_.push_back(member);
  members_[member].wasEverPushed = true;
}

void Crowd::moveHand(Vec centre) {
  const Slot hand = memberOf(hand_.slot);
  members_[hand].centre = centre;
  stir(hand);
}

void Crowd::alert(Slot circle, PieceRef piece) {
  const double radius = stage_.radiusOf(circle);
  const double gap =
      nearest(stage_.pieceOf(piece), stage_.centreOf(circle), radius).distance - radius;
  if (gap > margin() || !stage_.meets(circle, piece.shape, true)) return;
  link(memberOf(circle), kNoSlot, piece);
  if (gap < 0) stir(memberOf(circle));
}

void Crowd::link(Slot member, Slot other, PieceRef wall) {
  Member& self = members_[member];
  for (Slot at = self.firstLink; at != kNoSlot; at = links_[at].next) {
    spend(1);
    if (links_[at].member == other && links_[at].wall == wall) return;
  }
  double reach = self.radius;
  double smaller = self.radius;
  double startDistance = 0;
  if (other == kNoSlot) {
    const FixedShape& shape = stage_.fixed[wall.shape];
    const bool isHand = hand_.isFixed && wall.shape == hand_.slot;
    const Piece piece = isHand ? shape.outline.piece(wall.piece, handStart_) : stage_.pieceOf(wall);
    startDistance = nearest(piece, self.start, self.radius).distance;
  } else {
    reach += members_[other].radius;
    smaller = std::min(smaller, members_[other].radius);
    startDistance = length(self.start - members_[other].start);
  }

  // Drag after drag must not deepen an overlap without end. Under load, springs undo a little.
  const double wanted = std::min(reach, startDistance);
  const double deepest = stage_.isUnderLoad ? kStrainedOverlap : kDragOverlap;
  const double least =
      std::max(wanted - kDragOverlap * smaller,
               std::min(wanted - kRoundingOverlap * smaller, reach - deepest * smaller));
  links_.push_back({self.firstLink, other, wall, least, wanted, reach});
  self.firstLink = links_.size() - 1;
}

void Crowd::findLinks(Slot member) {
  const Slot circle = members_[member].circle;
  const Region region = Region::disc(members_[member].centre, members_[member].radius + margin());
  members_[member].isLinked = true;
  members_[member].linkedAt = region.from;
  spend(64);
  for (const Slot other : stage_.circlesNear(region)) {
    const double reach = region.radius + stage_.radiusOf(other);
    if (other == circle || lengthSquared(stage_.centreOf(other) - region.from) > reach * reach)
      continue;
    if (!stage_.meets(circle, other, false) || isSpent()) continue;
    link(memberOf(other), member, {});
    link(member, memberOf(other), {});
  }
  for (const PieceRef wall : stage_.piecesNear(stage_.walls, region)) {
    if (stage_.meets(circle, wall.shape, true) && !isSpent()) link(member, kNoSlot, wall);
  }
}

/// Puts a member on the stage, and gives whether the walls let it get there.
bool Crowd::commit(Slot member) {
  Member& self = members_[member];
  const Vec shift = self.centre - stage_.centreOf(self.circle);
  if (shift == Vec{}) return true;
  spend(16);
  const bool hasArrived = shove(stage_, self.circle, shift) == shift;
  // The sum can round to a neighbour of the place.
  if (hasArrived && stage_.centreOf(self.circle) != self.centre)
    stage_.placeCircle(self.circle, self.centre);
  self.centre = stage_.centreOf(self.circle);
  return hasArrived;
}

void Crowd::relax(Slot member) {
  const double leash = std::min(leash_, 0.25 * members_[member].radius);
  if (!members_[member].isLinked ||
      lengthSquared(members_[member].centre - members_[member].linkedAt) > leash * leash) {
    commit(member);
    findLinks(member);
  }
  Member& self = members_[member];
  const Slot hand = hand_.isFixed ? kNoSlot : hand_.slot;

  // Settling takes longer the bigger the crowd, so a few circles are held to a finer tolerance.
  const auto crowd = static_cast<double>(stirred_.size());
  const double laxity = std::min(1.0, crowd * crowd / (kLaxCrowd * kLaxCrowd));
  const auto leastOf = [laxity](const Link& link) {
    return std::max(link.least, std::min(link.wanted - kRoundingOverlap * link.reach,
                                         link.reach - laxity * (link.reach - link.least)));
  };
  self.isQueued = false;

  // The deepest wall alone: leaving it often clears the edges next to it too.
  Vec wayOut;
  for (Slot at = self.firstLink; at != kNoSlot; at = links_[at].next) {
    const Link& link = links_[at];
    if (link.member != kNoSlot) continue;
    const Bearing bearing = nearest(stage_.pieceOf(link.wall), self.centre, self.radius);
    const Vec way = bearing.normal * (link.wanted - bearing.distance);
    if (bearing.distance < leastOf(link) && lengthSquared(way) > lengthSquared(wayOut))
      wayOut = way;
    spend(4);
  }
  self.centre += wayOut;
  if (wayOut != Vec{}) stir(member);

  for (Slot at = self.firstLink; at != kNoSlot; at = links_[at].next) {
    const Link& link = links_[at];
    spend(1);
    if (link.member == kNoSlot) continue;
    Member& other = members_[link.member];
    const Vec offset = other.centre - self.centre;
    const double least = leastOf(link);
    if (least <= 0 || lengthSquared(offset) >= least * least) continue;
    const double distance = length(offset);
    const Vec push = directionOf(offset, distance) * (link.wanted - distance);
    if (other.circle == hand) {
      self.centre -= push;
      stir(member);
      continue;
    }
    const bool isWave = self.circle == hand || !other.hasPushed;
    other.centre += isWave ? push : push * kOverRelaxation;
    stir(link.member);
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
    member.isStirred = member.isQueued = member.hasPushed = false;
  }
  stirred_.clear();
  queue_.clear();
}

void Crowd::undo() {
  for (const Slot index : stirred_) {
    Member& member = members_[index];
    member.centre = member.kept;
    member.isLinked = false;
    if (stage_.centreOf(member.circle) != member.kept)
      stage_.placeCircle(member.circle, member.kept);
  }
  keep();
}

void Crowd::undoAll() {
  for (const Member& member : members_) {
    if (member.kept != member.start) stage_.placeCircle(member.circle, member.start);
  }
}

Slots Crowd::pushed() const {
  Slots circles;
  for (const Member& member : members_) {
    if (member.wasEverPushed) circles.push_back(member.circle);
  }
  return circles;
}

}  // namespace carom
