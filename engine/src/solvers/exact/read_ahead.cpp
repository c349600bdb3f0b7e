#include "solvers/exact/read_ahead.hpp"

#include <utility>

#include "solvers/exact/room.hpp"
#include "support/prefetch.hpp"

namespace carom {
namespace {

/// Appends to a list that has room, without a branch.
class Appender {
 public:
  Appender(Slots& list, std::size_t most) : first_(list.withRoomFor(most + 1)) {}

  void add(Slot slot, bool isWanted) {
    first_[size_] = slot;
    size_ += isWanted ? 1 : 0;
  }
  void operator()(Slot head) { add(head, countOf(head) != 0); }

  [[nodiscard]] std::span<const Slot> all() const { return {first_, size_}; }
  /// What is added next overwrites what this gives.
  std::span<const Slot> takeAll() { return {first_, std::exchange(size_, 0)}; }

 private:
  Slot* first_;
  std::size_t size_ = 0;
};

}  // namespace

[[gnu::noinline]] void ReadAhead::operator()(const Stage& stage, const Calendar& plans,
                                             std::span<const Slot> due) {
  const Body* const bodies = stage.circles.bodies.data();
  Appender crossing(crossing_, due.size());
  Appender looking(looking_, 2 * due.size());
  for (const Slot slot : due) {
    const Plan& plan = plans[slot];
    crossing.add(slot, plan.next == Next::kLeaveCell);
    looking.add(slot, plan.next != Next::kLeaveCell);
    looking.add(plan.other, plan.next == Next::kHitCircle);
  }

  for (const Slot slot : crossing.all()) prefetch(bodies[slot].next);
  for (const Slot slot : looking.all()) {
    prefetch(bodies[slot].next);
    prefetch(plans[slot].other);
    prefetch(stage.circles.masses[slot]);
  }

  if (cells_.size() < 18 * due.size()) cells_.resize(18 * due.size());
  const Slot** cell = cells_.data();
  const auto want = [&](const Slot& head) { *cell++ = &head; };
  for (const Slot slot : crossing.all()) {
    const Body& body = bodies[slot];
    const CellTable<Body>& table = stage.grid.table(body.level);
    const Cell step = stepThrough(plans[slot].side);
    want(table.head(body.cell));
    want(table.head(body.cell + step));
    table.forEachHeadAhead(body.cell + step, step, want);
  }
  for (const Slot slot : looking.all()) {
    stage.grid.table(bodies[slot].level).forEachHeadAround(bodies[slot].cell, want);
  }
  const std::span<const Slot*> heads(cells_.data(), cell);
  for (const Slot* head : heads) prefetch(*head);
  for (const Slot slot : crossing.all()) {
    stage.walls.forEachHeadAt(bodies[slot].cell + stepThrough(plans[slot].side), prefetch<Slot>);
  }
  Appender neighbours(neighbours_, heads.size());
  for (const Slot* head : heads) neighbours(*head);

  for (int link = 0; link < 2; ++link) {
    for (const Slot slot : neighbours.all()) prefetch(bodies[slot].next);
    for (const Slot slot : neighbours.takeAll()) neighbours(bodies[slot].next);
  }
}

}  // namespace carom
