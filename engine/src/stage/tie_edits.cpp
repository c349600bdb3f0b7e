#include <algorithm>

#include "stage/stage.hpp"

namespace carom {

/// Lists a link with its circles.
void Stage::attach(Slot link) {
  for (const Slot end : {links[link].a, links[link].b}) {
    if (end == kNoSlot) continue;
    if (end >= circles.links.size()) circles.links.resize(end + 1);
    Slots& own = circles.links[end];
    own.insert(std::ranges::lower_bound(own, link), link);
  }
}

void Stage::count(const StoredLink& link, int change) {
  census.links += change;
  census.drivenLinks += link.link.move || link.shape != kNoSlot ? change : 0;
  census.weakLinks += link.link.maxTension ? change : 0;
  census.looseLinks += link.link.collide ? 0 : change;
}

bool Stage::isExcused(Slot circle, Slot other, bool isFixed) const {
  return std::ranges::any_of(circles.linksOf(circle), [&](Slot slot) {
    const StoredLink& link = links[slot];
    return !link.link.collide && (isFixed ? link.shape == other && !fixed[other].manner.isSensor
                                          : (link.a == circle ? link.b : link.a) == other);
  });
}

Vec Stage::anchorOf(const StoredLink& link, double time) const {
  const Vec point = link.pointAt(time);
  return link.shape == kNoSlot ? point : fixed[link.shape].course.poseAt(time).place(point);
}

Vec Stage::anchorVelocityOf(const StoredLink& link, double time) const {
  if (link.shape == kNoSlot) return link.velocityAt(time);
  const Course& course = fixed[link.shape].course;
  return course.velocityAt(anchorOf(link, time), time) +
         turned(link.velocityAt(time), course.poseAt(time).heading);
}

Slots Stage::linksOn(Slot shape) const {
  Slots found;
  for (Slot slot = 0; census.drivenLinks > 0 && slot < links.size(); ++slot) {
    if (links[slot].isAlive() && links[slot].shape == shape) found.push_back(slot);
  }
  return found;
}

void Stage::addLink(const StoredLink& link) {
  links.push_back({link.id});
  setLink(static_cast<Slot>(links.size() - 1), link);
}

void Stage::setLink(Slot slot, const StoredLink& link) {
  // Moving its point, as a hand does in every frame, leaves no hole to be closed.
  if (links[slot].isAlive()) {
    removeLink(slot);
    --upkeep_.churn;
  }
  links[slot] = link;
  attach(slot);
  for (const Slot end : {link.a, link.b}) {
    if (end != kNoSlot) edits.note(end, kSurrounded);
  }
  count(link, 1);
  ++revision;
}

void Stage::removeLink(Slot slot) {
  StoredLink& link = links[slot];
  for (const Slot end : {link.a, link.b}) {
    if (end == kNoSlot) continue;
    std::erase(circles.links[end], slot);
    edits.note(end, kSurrounded);
  }
  count(link, -1);
  link.a = link.b = link.shape = kNoSlot;
  ++upkeep_.churn;
  ++revision;
}

void Stage::addAttractor(const StoredAttractor& attractor) {
  // Circles in flight look out for attractors only once there are any.
  if (attractors.empty()) noteAll(kSteered);
  attractors.push_back(attractor);
  noteReached(attractor);
}

void Stage::setAttractor(Slot slot, const Attractor& attractor) {
  noteReached(attractors[slot]);
  attractors[slot].attractor = attractor;
  noteReached(attractors[slot]);
}

void Stage::removeAttractor(Slot slot) {
  noteReached(attractors[slot]);
  attractors.erase(attractors.begin() + slot);
}

void Stage::noteReached(const StoredAttractor& attractor) {
  index.reaches.forget();
  ++revision;
  if (!attractor.attractor.r) return noteAll(kSteered);
  for (const Slot circle : circlesNear(attractor.reach().widened(kSlop * index.scale.radius))) {
    edits.note(circle, kSteered);
  }
}

}  // namespace carom
