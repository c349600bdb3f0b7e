#include "stage/tie_edits.hpp"

#include <algorithm>

namespace carom {
namespace {

void noteReached(Stage& stage, const StoredAttractor& attractor) {
  stage.index.reaches.forget();
  ++stage.revision;
  if (!attractor.attractor.r) return stage.noteAll(kSteered);
  for (const Slot circle :
       stage.circlesNear(attractor.reach().widened(kSlop * stage.index.scale.radius))) {
    stage.edits.note(circle, kSteered);
  }
}

}  // namespace

void attachLink(Stage& stage, Slot link) {
  for (const Slot end : {stage.links[link].a, stage.links[link].b}) {
    if (end == kNoSlot) continue;
    if (end >= stage.circles.links.size()) stage.circles.links.resize(end + 1);
    Slots& own = stage.circles.links[end];
    own.insert(std::ranges::lower_bound(own, link), link);
  }
}

void addLink(Stage& stage, const StoredLink& link) {
  stage.links.push_back({link.id});
  setLink(stage, static_cast<Slot>(stage.links.size() - 1), link);
}

void setLink(Stage& stage, Slot slot, const StoredLink& link) {
  // Moving its point, as a hand does in every frame, leaves no hole to be closed.
  if (stage.links[slot].isAlive()) {
    removeLink(stage, slot);
    --stage.index.upkeep.churn;
  }
  stage.links[slot] = link;
  attachLink(stage, slot);
  for (const Slot end : {link.a, link.b}) {
    if (end != kNoSlot) stage.edits.note(end, kSurrounded);
  }
  stage.census.count(link, 1);
  ++stage.revision;
}

void removeLink(Stage& stage, Slot slot) {
  StoredLink& link = stage.links[slot];
  for (const Slot end : {link.a, link.b}) {
    if (end == kNoSlot) continue;
    std::erase(stage.circles.links[end], slot);
    stage.edits.note(end, kSurrounded);
  }
  stage.census.count(link, -1);
  link.a = link.b = link.shape = kNoSlot;
  ++stage.index.upkeep.churn;
  ++stage.revision;
}

void addAttractor(Stage& stage, const StoredAttractor& attractor) {
  // Circles in flight look out for attractors only once there are any.
  if (stage.attractors.empty()) stage.noteAll(kSteered);
  stage.attractors.push_back(attractor);
  noteReached(stage, attractor);
}

void setAttractor(Stage& stage, Slot slot, const Attractor& attractor) {
  noteReached(stage, stage.attractors[slot]);
  stage.attractors[slot].attractor = attractor;
  noteReached(stage, stage.attractors[slot]);
}

void removeAttractor(Stage& stage, Slot slot) {
  noteReached(stage, stage.attractors[slot]);
  stage.attractors.erase(stage.attractors.begin() + slot);
}

}  // namespace carom
