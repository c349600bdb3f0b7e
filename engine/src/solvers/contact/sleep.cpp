#include "solvers/contact/sleep.hpp"

#include <algorithm>
#include <cmath>

#include "support/sort.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kTicksBetweenChecks = 8;
/// Seconds. Under weak gravity a circle is at rest only if slower than so short a fall makes it,
/// and with none, only if it stands still.
constexpr double kShortFall = 0.1;

template <class Predicate>
void moveContacts(Contacts& from, Contacts& to, Predicate shouldMove) {
  from.eraseIf([&](const Contact& contact) {
    const bool isMoved = shouldMove(contact);
    if (isMoved) to.push_back(contact);
    return isMoved;
  });
}

}  // namespace

void Sleep::wake(const Slots& slots, Contacts& contacts) {
  Slots islands;
  for (const Slot slot : slots) {
    states_[slot].ticksAtRest = 0;
    if (isAsleep(slot)) islands.push_back(states_[slot].island);
  }
  if (islands.empty()) return;
  sortUnique(islands);
  for (State& state : states_) {
    if (!std::ranges::binary_search(islands, state.island)) continue;
    state = {};
    --sleepers_;
  }
  moveContacts(dormant_, contacts, [&](const Contact& contact) { return !isAsleep(contact.a); });
}

void Sleep::settle(Stage& stage, const Slots& awake, const Moves& moves, Contacts& contacts) {
  const double fallSpeed = length(stage.settings.gravity) * kShortFall;
  bool isAnyReady = false;
  for (const Slot slot : awake) {
    const Body& body = stage.circles.bodies[slot];
    const double rim = stage.circles.rotations[slot].spin * body.radius;
    const double squared = std::max(lengthSquared(body.motion.velocity), rim * rim);
    const auto isUnder = [&](double radii) {
      const double slow = std::min(radii * body.radius, fallSpeed);
      return squared <= slow * slow;
    };
    State& state = states_[slot];
    state.isAnchored = isUnder(kSleepSpeed);
    const bool isAtRest = moves[slot].isInPile ? isUnder(kPileSleepSpeed) : state.isAnchored;
    state.ticksAtRest = isAtRest ? std::min(state.ticksAtRest + 1, kSleepTicks) : 0;
    isAnyReady = isAnyReady || state.ticksAtRest == kSleepTicks;
  }
  if (++ticks_ % kTicksBetweenChecks != 0 || !isAnyReady) return;

  // Of two islands, the more restless circle becomes the root, so a root speaks for its island.
  islands_.reset(awake, stage.circles.size());
  for (const Contact& contact : contacts) {
    if (contact.isWall) continue;
    Slot root = islands_.rootOf(contact.a);
    Slot other = islands_.rootOf(contact.b);
    if (states_[other].ticksAtRest < states_[root].ticksAtRest) std::swap(root, other);
    islands_.join(root, other);
    states_[root].isAnchored |= states_[other].isAnchored;
  }
  for (const Slot slot : awake) {
    State& root = states_[islands_.rootOf(slot)];
    if (root.ticksAtRest < kSleepTicks || !root.isAnchored) continue;
    if (root.island == kAwake) root.island = ++lastIsland_;
    states_[slot].island = root.island;
    ++sleepers_;
    stage.circles.bodies[slot].motion.velocity = {};
    stage.circles.rotations[slot].spin = 0;
  }
  moveContacts(contacts, dormant_, [&](const Contact& contact) { return isAsleep(contact.a); });
}

void Sleep::renumber(const Renumbering& newSlots) {
  states_.setSize(moveToNewSlots(states_, newSlots.circles));
  renumberContacts(dormant_, newSlots);
}

void renumberContacts(Contacts& contacts, const Renumbering& newSlots) {
  for (Contact& contact : contacts) {
    contact.a = newSlots.circles[contact.a];
    contact.b = (contact.isWall ? newSlots.fixed : newSlots.circles)[contact.b];
  }
  contacts.eraseIf(
      [](const Contact& contact) { return contact.a == kNoSlot || contact.b == kNoSlot; });
}

}  // namespace carom
