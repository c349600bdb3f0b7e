#include "pushing/crowd.hpp"

#include <algorithm>

#include "pushing/wall_guard.hpp"

namespace carom {
namespace {

/// Looks at a neighbour. This bounds a drag at some tens of milliseconds.
constexpr double kMostWork = 2e6;

/// How far to push two shapes that should be `reach` apart, and began `startDistance` apart.
template <class StartDistance>
double pushNeeded(double distance, double reach, double radius, StartDistance startDistance) {
  if (distance >= reach - kDragOverlap * radius) return 0;
  const double wanted = std::min(reach, startDistance());
  return wanted - distance > kRoundingOverlap * radius ? wanted - distance : 0;
}

}  // namespace

Crowd::Crowd(Stage& stage, ShapeRef hand)
    : stage_(stage),
      hand_(hand),
      handStart_(hand.isFixed ? stage.fixed[hand.slot].centreAt(stage.now) : Vec{}),
      workLeft_(kMostWork) {}

void Crowd::alert(Slot circle) {
  const bool* isQueued = isQueued_.find(circle);
  if (isQueued != nullptr && *isQueued) return;
  everQueued_ += isQueued == nullptr ? 1 : 0;
  isQueued_.set(circle, true);
  queue_.push_back(circle);
}

void Crowd::push(Slot circle, Vec shift) {
  const Place place{circle, stage_.centreOf(circle)};
  if (startIndex_.find(circle) == nullptr) {
    startIndex_.set(circle, starts_.size());
    starts_.push_back(place);
  }
  moves_.push_back(place);
  shove(stage_, circle, shift);
}

Vec Crowd::startOf(Slot circle) const {
  const std::size_t* index = startIndex_.find(circle);
  return index != nullptr ? starts_[*index].centre : stage_.centreOf(circle);
}

bool Crowd::leaveWalls(Slot circle) {
  const double radius = stage_.radiusOf(circle);
  const Vec centre = stage_.centreOf(circle);
  // The deepest first: leaving it often clears the edges next to it too.
  double deepest = 0;
  Vec normal;
  const auto& near = stage_.piecesNear(stage_.walls, Region::disc(centre, radius));
  spend(near.size() + 1);
  for (const PieceRef ref : near) {
    if (!stage_.meets(circle, ref.shape, true)) continue;
    const Bearing bearing = nearest(stage_.pieceOf(ref), centre, radius);
    const double depth = pushNeeded(bearing.distance, radius, radius, [&] {
      const bool isHand = hand_.isFixed && ref.shape == hand_.slot;
      const Piece piece = isHand ? stage_.fixed[ref.shape].outline.piece(ref.piece, handStart_)
                                 : stage_.pieceOf(ref);
      return nearest(piece, startOf(circle), radius).distance;
    });
    if (depth <= deepest) continue;
    deepest = depth;
    normal = bearing.normal;
  }
  if (deepest > 0) push(circle, normal * deepest);
  return deepest == 0;
}

Vec Crowd::wayOut(Slot circle, Slot other) const {
  if (circle == other || !stage_.meets(circle, other, false)) return {};
  const double radius = stage_.radiusOf(circle);
  const double otherRadius = stage_.radiusOf(other);
  const Vec offset = stage_.centreOf(circle) - stage_.centreOf(other);
  const double distance = length(offset);
  return directionOf(offset, distance) *
         pushNeeded(distance, radius + otherRadius, std::min(radius, otherRadius),
                    [&] { return length(startOf(circle) - startOf(other)); });
}

void Crowd::clearAround(Slot circle) {
  bool isClear = true;
  const Slot hand = hand_.isFixed ? kNoSlot : hand_.slot;
  if (circle != hand) {
    if (const Vec shift = hand_.isFixed ? Vec{} : wayOut(circle, hand); shift != Vec{}) {
      push(circle, shift);
      isClear = false;
    }
    isClear = leaveWalls(circle) && isClear;
  }
  const Slots& near =
      stage_.circlesNear(Region::disc(stage_.centreOf(circle), stage_.radiusOf(circle)));
  spend(near.size());
  for (const Slot other : near) {
    const Vec shift = other == hand ? Vec{} : wayOut(other, circle);
    if (shift == Vec{}) continue;
    push(other, shift);
    alert(other);
  }
  if (!isClear) alert(circle);
}

bool Crowd::makeWay() {
  // In a jam the same circles push each other back and forth for ever.
  std::size_t next = 0;
  for (; next < queue_.size() && next < 32 * everQueued_ + 64 && !isSpent(); ++next) {
    isQueued_.set(queue_[next], false);
    clearAround(queue_[next]);
  }
  const bool isDone = next == queue_.size();
  queue_.clear();
  isQueued_ = {};
  everQueued_ = 0;
  return isDone;
}

void Crowd::undo() {
  for (; !moves_.empty(); moves_.pop_back()) {
    stage_.placeCircle(moves_.back().circle, moves_.back().centre);
  }
}

void Crowd::undoAll() {
  moves_ = starts_;
  undo();
}

Slots Crowd::members() const {
  Slots circles;
  for (const Place& start : starts_) circles.push_back(start.circle);
  return circles;
}

}  // namespace carom
