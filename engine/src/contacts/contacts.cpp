#include "contacts/contacts.hpp"

#include <algorithm>

#include "contacts/graph_archive.hpp"
#include "queries/circle_pairs.hpp"
#include "queries/heaps.hpp"

namespace carom {

void Contacts::hold(Run& run, Slot circle) {
  Stage& stage = run.stage;
  if (!stage.circles.bodies[circle].isFlying()) return wake(stage, circle);
  run.sense(circle);
  stage.setGait(circle, Gait::kHeld);
  graph_.admit(circle);
  graph_.bearingOf(circle).reviewedAt = stage.circles.bodies[circle].motion.position;
  stale_.add(circle);
  relist(stage, circle);
}

void Contacts::wake(Stage& stage, Slot circle) {
  if (stage.circles.bodies[circle].gait != Gait::kAsleep) return;
  Slots queue{circle};
  while (!queue.empty()) {
    const Slot next = queue.back();
    queue.pop_back();
    Body& body = stage.circles.bodies[next];
    if (body.gait != Gait::kAsleep || !body.isAlive()) continue;
    // Its stored motion is as true awake, and the sensors have yet to see all of it.
    body.gait = Gait::kHeld;
    graph_.wake(next, stage);
    alertFlights(stage, next);
    for (const Edge edge : graph_.edgesOf(next)) {
      const Pair& pair = graph_.pair(edge.pair);
      const Slot other = pair.besides(next);
      if (pair.isLasting() && other != kNoSlot &&
          (pair.other.kind == Partner::kLink || graph_.bearingOf(other).burden == 0)) {
        queue.push_back(other);
      }
    }
  }
}

void Contacts::wakeAround(Stage& stage, Slot circle, std::size_t most) {
  if (stage.circles.bodies[circle].gait != Gait::kAsleep) return;
  wake(stage, circle);
  Slots woken{circle};
  for (std::size_t next = 0; next < woken.size() && woken.size() < most; ++next) {
    for (const Edge edge : graph_.edgesOf(woken[next])) {
      const Pair& pair = graph_.pair(edge.pair);
      const Slot other = pair.besides(woken[next]);
      if (!pair.isLasting() || other == kNoSlot || graph_.isAwake(other)) continue;
      wake(stage, other);
      woken.push_back(other);
    }
  }
}

Row& Contacts::join(Run& run, const Encounter& encounter) {
  const auto [circle, other] = std::pair(encounter.circle, encounter.other);
  hold(run, circle);
  hold(run, encounter.second());
  Slot pair = graph_.find(circle, other);
  if (pair == kNoSlot)
    pair = graph_.addPair(circle, encounter.isTwo() ? other.slot : kNoSlot, other);
  graph_.setPassing(pair, false);
  Row& row = graph_.makeLasting(pair, run.stage);
  row.normal = row.a == circle ? encounter.normal : -encounter.normal;
  row.gap = encounter.gap * encounter.radius;
  return row;
}

void Contacts::forgetDrops() {
  if (!std::exchange(hasDropped_, false)) return;
  for (const Island& island : graph_.islands()) {
    for (const Slot circle : island.circles) graph_.bearingOf(circle).isDropped = false;
  }
}

void Contacts::disturb(const Stage& stage, Slot circle, bool isUrgent) {
  Pace& pace = graph_.islands()[graph_.islandOf(circle)].pace;
  pace.isCurved = false;
  disturbed_.push_back({circle, isUrgent});
  stale_.add(circle);
  alertFlights(stage, circle, true);
}

void Contacts::alertFlights(const Stage& stage, Slot circle, bool onlySteered) {
  if (graph_.heldCount() == stage.census.circles) return;
  const Disc fat = stage.circles.holds[circle].fat;
  const std::uint32_t mostPerChain = graph_.bearingOf(circle).isBuried ? kMostPerHeap : kNoSlot;
  for (const Slot other : stage.circlesNear(Region::disc(fat.centre, fat.radius), mostPerChain)) {
    if (!stage.circles.bodies[other].isFlying()) continue;
    if (!onlySteered || mayMeet(stage, stage.motionOf(other), stage.flightOf(other).gravity,
                                stage.radiusOf(other), circle, kSubstep)) {
      stale_.add(other);
    }
  }
}

const Row* Contacts::rowBetween(const Stage& stage, Slot circle, Other other) const {
  if (stage.circles.bodies[circle].isFlying()) return nullptr;
  const Slot pair = graph_.find(circle, other);
  return pair != kNoSlot && graph_.pair(pair).isLasting() ? &graph_.rowOf(pair) : nullptr;
}

double Contacts::pressureAround(const Encounter& encounter) const {
  const auto around = [&](Slot circle) {
    return graph_.isAwake(circle) ? graph_.islands()[graph_.islandOf(circle)].pressure : 0;
  };
  return std::max(around(encounter.circle), around(encounter.second()));
}

bool Contacts::isSqueezed(const Stage& stage, Slot circle) const {
  if (stage.circles.bodies[circle].isFlying()) return false;
  std::vector<bool> isSeen(stage.circles.size());
  isSeen[circle] = true;
  for (Slots queue{circle}; !queue.empty();) {
    const Slot next = queue.back();
    queue.pop_back();
    for (const Edge edge : graph_.edgesOf(next)) {
      if (!graph_.pair(edge.pair).isLasting()) continue;
      const Row& row = graph_.rowOf(edge.pair);
      if (!row.isLink() && row.gap < -kDeepOverlap * row.radius) return true;
      const Slot other = row.a == next ? row.b : row.a;
      if (!isSeen[other]) queue.push_back(other);
      isSeen[other] = true;
    }
  }
  return false;
}

bool Contacts::isOldTouch(const Stage& stage, const Encounter& encounter) const {
  const Slot circle = encounter.circle;
  const auto isFreshlyPressed = [&](Slot slot) {
    if (stage.circles.bodies[slot].isFlying()) return false;
    return graph_.bearingOf(slot).isDropped ||
           (graph_.isAwake(slot) && graph_.islands()[graph_.islandOf(slot)].deepest > kDeepOverlap);
  };
  // Side by side, with nothing to bring them closer, two shapes have not come to touch.
  const double noise = kRoundingOverlap * encounter.radius;
  const bool isBrought = encounter.gap > -kGraze &&
                         (encounter.pressure * kSubstep * kSubstep > noise ||
                          (!encounter.isTwo() && std::abs(encounter.passing) * kSubstep > noise));
  if (!isBrought && encounter.gap > -kDeepOverlap && encounter.approach * kSubstep <= noise &&
      !isFreshlyPressed(circle) && !isFreshlyPressed(encounter.second())) {
    return true;
  }
  if (stage.circles.bodies[circle].isFlying()) return false;
  return std::ranges::any_of(graph_.edgesOf(circle), [&](const Edge& edge) {
    const Other other = edge.other();
    if (other.kind != encounter.other.kind || other.slot != encounter.other.slot ||
        !graph_.pair(edge.pair).isLasting()) {
      return false;
    }
    const Row& row = graph_.rowOf(edge.pair);
    return row.isTouching &&
           (other.piece == encounter.other.piece || dot(row.normal, encounter.normal) > kSameTouch);
  });
}

std::vector<ShapeRef> Contacts::touchedBy(const Stage& stage, Slot circle) const {
  std::vector<ShapeRef> shapes;
  if (stage.circles.bodies[circle].isFlying()) return shapes;
  for (const Edge edge : graph_.edgesOf(circle)) {
    const Other other = edge.other();
    if (other.kind != Partner::kLink && graph_.pair(edge.pair).isLasting() &&
        graph_.rowOf(edge.pair).isTouching)
      shapes.push_back({other.slot, other.kind == Partner::kWall});
  }
  return shapes;
}

bool Contacts::isOn(const Stage& stage, Slot circle, ShapeRef other) const {
  return std::ranges::any_of(touchedBy(stage, circle), [&](ShapeRef shape) {
    return shape.slot == other.slot && shape.isFixed == other.isFixed;
  });
}

Outcome Contacts::beginTouch(Run& run, Row& row, const Encounter& encounter, double change) const {
  const bool isOld = isOldTouch(run.stage, encounter);
  if (!isOld && run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;
  row.isTouching = true;
  const Touch touch{
      row.a, {row.other.slot, row.isOnWall()}, encounter.normal, std::max(change, 0.0), true};
  run.collisionsLeft -= isOld ? 0 : 1;
  isOld ? run.noteGoingOn(touch) : run.report(touch);
  return Outcome::kDone;
}

void Contacts::renumber(const Renumbering& newSlots) {
  graph_.renumber(newSlots);
  stale_.clear();
  disturbed_.clear();
}

void Contacts::transfer(Archive& archive, const Stage& stage) {
  GraphArchive::transfer(archive, graph_, stage);
  archive(hasDropped_);
  stale_.transfer(archive, stage.circles.size());
  disturbed_.resize(archive.count(disturbed_.size(), sizeof(Slot)));
  for (auto& [circle, isUrgent] : disturbed_) {
    archive.slot(circle, stage.circles.size());
    archive(isUrgent);
  }
}

}  // namespace carom
