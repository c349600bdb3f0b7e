#include "stage/lookup.hpp"

#include <algorithm>
#include <functional>

namespace carom {
namespace {

// Slots are in the order of ids, so a binary search finds it.
template <class Item, class IdOf>
Slot slotWith(Id id, const std::vector<Item>& items, IdOf idOf) {
  const auto at = std::ranges::lower_bound(items, id, {}, idOf);
  return at != items.end() && std::invoke(idOf, *at) == id ? static_cast<Slot>(at - items.begin())
                                                           : kNoSlot;
}

}  // namespace

std::optional<Thing> findAny(const Stage& stage, Id id) {
  Slot slot = slotWith(id, stage.circles.ids, std::identity());
  if (slot != kNoSlot && stage.circles.bodies[slot].isAlive()) return Thing{Kind::kCircle, slot};
  slot = slotWith(id, stage.fixed, &FixedShape::id);
  if (slot != kNoSlot && stage.fixed[slot].isAlive()) return Thing{stage.fixed[slot].kind(), slot};
  slot = slotWith(id, stage.links, &StoredLink::id);
  if (slot != kNoSlot && stage.links[slot].isAlive()) return Thing{Kind::kLink, slot};
  slot = slotWith(id, stage.attractors, &StoredAttractor::id);
  return slot != kNoSlot ? std::optional(Thing{Kind::kAttractor, slot}) : std::nullopt;
}

std::optional<ShapeRef> find(const Stage& stage, Id id) {
  const std::optional<Thing> thing = findAny(stage, id);
  if (!thing || thing->kind > Kind::kFixedPolygon) return std::nullopt;
  return ShapeRef{thing->slot, thing->kind != Kind::kCircle};
}

}  // namespace carom
