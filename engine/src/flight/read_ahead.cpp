#include "flight/read_ahead.hpp"

#include "flight/room.hpp"
#include "support/prefetch.hpp"

namespace carom {
namespace {

/// Few chains are longer.
constexpr int kLinks = 2;

/// Lists, with no branch, the slots that `slotOf` gives, leaving out `kNoSlot`. The list may be the
/// one that is being read.
template <class Items, class SlotOf>
void listEach(const Items& items, Slots& list, SlotOf slotOf) {
  list.resize(items.size());
  Slot* const slots = list.data();
  std::size_t size = 0;
  for (const auto item : items) {
    slots[size] = slotOf(item);
    size += countOf(slots[size]);
  }
  list.resize(size);
}

Slot onlyIf(bool condition, Slot slot) { return slot | (countIf(condition) - 1); }

}  // namespace

// A loop that waits for memory does nothing else, so that the processor can see far ahead in it.
[[gnu::noinline]] void ReadAhead::operator()(const Stage& stage, const Calendar& plans,
                                             std::span<const Slot> due) {
  const Body* const bodies = stage.circles.bodies.data();
  listEach(due, crossing_,
           [&](Slot slot) { return onlyIf(plans[slot].next == Next::kLeaveCell, slot); });
  listEach(due, looking_,
           [&](Slot slot) { return onlyIf(plans[slot].next != Next::kLeaveCell, slot); });
  listEach(looking_, others_, [&](Slot slot) {
    return onlyIf(plans[slot].next == Next::kHitCircle, plans[slot].other);
  });
  for (const Slot slot : others_) looking_.push_back(slot);
  for (const Slot slot : others_) prefetch(plans[slot].other);
  for (const Slot slot : crossing_) prefetch(bodies[slot].next);
  for (const Slot slot : looking_) prefetch(bodies[slot].next);
  if (stage.circles.hasOwnMass) {
    for (const Slot slot : looking_) prefetch(stage.circles.masses[slot]);
  }

  heads_.resize(5 * crossing_.size() + 9 * looking_.size());
  const Slot** end = heads_.data();
  const auto want = [&](const Slot& head) { *end++ = &head; };
  wallHeads_.clear();
  for (const Slot slot : crossing_) {
    const Body& body = bodies[slot];
    const CellTable<Body>& table = stage.index.grid.table(body.level);
    const Cell step = stepThrough(plans[slot].side);
    want(table.head(body.cell));
    want(table.head(body.cell + step));
    table.forEachHeadAhead(body.cell + step, step, want);
    stage.index.walls.forEachHeadAt(body.cell + step,
                                    [&](const Slot& head) { wallHeads_.push_back(&head); });
  }
  for (const Slot slot : looking_) {
    stage.index.grid.table(bodies[slot].level).forEachHeadAround(bodies[slot].cell, want);
  }
  for (const Slot* head : wallHeads_) prefetch(*head);
  for (const Slot* head : heads_) prefetch(*head);

  listEach(heads_, others_, [](const Slot* head) { return *head; });
  for (int link = 0; link < kLinks; ++link) {
    if (link > 0) listEach(others_, others_, [&](Slot slot) { return bodies[slot].next; });
    for (const Slot slot : others_) prefetch(bodies[slot].next);
  }
}

}  // namespace carom
