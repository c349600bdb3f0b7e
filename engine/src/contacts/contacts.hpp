#pragma once

#include <utility>
#include <vector>

#include "contacts/encounter.hpp"
#include "contacts/graph.hpp"
#include "contacts/neighbours.hpp"
#include "events/run.hpp"
#include "stage/stale_plans.hpp"

namespace carom {

/// A circle whose island must be solved again before the clock goes on.
struct Disturbance {
  Slot circle;
  /// Whether the island has no motion at all from now on. Otherwise it may make do with the old
  /// one.
  bool isUrgent;
};

/// The circles that do not fly, and who touches whom from when to when. It moves nothing.
class Contacts {
 public:
  Graph& graph() { return graph_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  StalePlans& stalePlans() { return stale_; }

  /// Makes sure that a circle is held and awake.
  void hold(Run& run, Slot circle);
  /// Wakes a sleeper, and all that it touches but for those of a pile.
  void wake(Stage& stage, Slot circle);
  /// Also wakes the nearest of its pile. A change that is small for each may still move a small
  /// pile.
  void wakeAround(Stage& stage, Slot circle, std::size_t most);
  void relist(Stage& stage, Slot circle) { search_.relist(stage, graph_, circle, stale_); }
  /// Makes a contact last, holding its circles, and gives its row.
  Row& join(Run& run, const Encounter& encounter);

  /// Marks a held circle as just put there, until the drops are forgotten after their first solve.
  void noteDropped(Slot circle) { graph_.bearingOf(circle).isDropped = hasDropped_ = true; }
  [[nodiscard]] bool hasDropped() const { return hasDropped_; }
  void forgetDrops();

  /// For a held circle whose motion has changed within a step.
  void disturb(const Stage& stage, Slot circle, bool isUrgent = false);
  [[nodiscard]] bool hasDisturbed() const { return !disturbed_.empty(); }
  std::vector<Disturbance> takeDisturbed() { return std::exchange(disturbed_, {}); }
  /// Circles in flight plan against held ones, and not the other way round. One that is
  /// `onlySteered` matters just to those that it may now meet within the substep.
  void alertFlights(const Stage& stage, Slot circle, bool onlySteered = false);

  /// The row of two shapes, if they have one.
  [[nodiscard]] const Row* rowBetween(const Stage& stage, Slot circle, Other other) const;
  /// That of the island of either, if both are held.
  [[nodiscard]] double pressureAround(const Encounter& encounter) const;
  /// What it has a contact with whose touch has begun, and has not ended.
  [[nodiscard]] std::vector<ShapeRef> touchedBy(const Stage& stage, Slot circle) const;
  [[nodiscard]] bool isOn(const Stage& stage, Slot circle, ShapeRef other) const;
  /// Whether any of the circles that rows join to this one is deep in what it touches.
  [[nodiscard]] bool isSqueezed(const Stage& stage, Slot circle) const;

  /// Whether a touch is no news: the circle is on that shape already, or nothing brought them
  /// together but a drag or rounding.
  [[nodiscard]] bool isOldTouch(const Stage& stage, const Encounter& encounter) const;
  /// Notes that the shapes of a row now touch, and reports the hit if that is news.
  Outcome beginTouch(Run& run, Row& row, const Encounter& encounter, double change) const;

  void renumber(const Renumbering& newSlots);
  void transfer(Archive& archive, const Stage& stage);

 private:
  Graph graph_;
  NeighbourSearch search_;
  StalePlans stale_;
  std::vector<Disturbance> disturbed_;
  bool hasDropped_ = false;
};

}  // namespace carom
