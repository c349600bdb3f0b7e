#include "events/run.hpp"

#include <algorithm>
#include <utility>

#include "geometry/impulse.hpp"
#include "queries/queries.hpp"
#include "stage/tie_edits.hpp"

namespace carom {

void Run::follow(Slot circle) {
  followedUntil.resize(stage.circles.size());
  const double seen = std::max(sensedUntil, std::exchange(followedUntil[circle], stage.now));
  sensors.follow(stage, log, circle, std::max(seen, stage.circles.bodies[circle].time));
}

void Run::senseAll() {
  if (stage.census.sensors > 0) {
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      const Body& body = stage.circles.bodies[slot];
      if (body.isAlive() && (body.gait != Gait::kAsleep || !stage.moving.empty())) sense(slot);
    }
  }
  sensedUntil = stage.now;
  followedUntil.clear();
}

[[gnu::noinline]] void Run::recordHit(const Touch& touch) {
  const auto [other, isFixed] = touch.other;
  const double own = stage.circles.masses[touch.circle];
  const Event hit{EventType::kHit,
                  stage.circles.ids[touch.circle],
                  stage.idOf(other, isFixed),
                  stage.epoch + stage.now,
                  stage.centreOf(touch.circle) - touch.normal * stage.radiusOf(touch.circle),
                  touch.normal,
                  touch.change * (isFixed ? own : reducedMass(own, stage.circles.masses[other]))};
  touches.begin(log, isFixed ? hit : inOrder(hit), touch.lasts);
}

void Run::noteGoingOn(const Touch& touch) {
  if (!touches.isKept) return;
  const auto [a, b] = idsOf(stage, touch.circle, touch.other);
  const bool isKnown = touches.resume(a, b, touch.lasts ? kNever : stage.epoch + stage.now);
  // Two that have been said to part, and come to rest on each other after all, must be said to hit.
  const bool isPressed = touch.change * kSubstep > kRoundingOverlap * stage.radiusOf(touch.circle);
  if (!isKnown && touch.lasts && isPressed) recordHit(touch);
}

void Run::noteParting(Slot circle, ShapeRef other) {
  if (!touches.isKept || isWithinGap(stage, circle, other, kHopGap)) return;
  const auto [a, b] = idsOf(stage, circle, other);
  touches.end(a, b, stage.epoch + stage.now);
}

void Run::breakLink(Slot link) {
  const StoredLink& stored = stage.links[link];
  log.record({.type = EventType::kBreak,
              .a = stored.link.a,
              .b = stored.link.b.value_or(0),
              .time = stage.epoch + stage.now,
              .link = stored.id});
  removeLink(stage, link);
}

}  // namespace carom
