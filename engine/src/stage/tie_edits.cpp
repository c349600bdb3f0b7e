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
  ++census.links;
  ++revision;
}

void Stage::removeLink(Slot slot) {
  StoredLink& link = links[slot];
  for (const Slot end : {link.a, link.b}) {
    if (end == kNoSlot) continue;
    std::erase(circles.links[end], slot);
    edits.note(end, kSurrounded);
  }
  link.a = link.b = kNoSlot;
  --census.links;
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
